"""The parts of a join as databases other than PostgreSQL spell them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from sqlglot import exp, parse_one

from ..errors import SemcatError
from ..inference.samples import is_number_type
from ..ingest.databases.cells import base_type
from ..ingest.databases.dialects import grammar
from .quoting import quoter

_AS_NUMBER = {
    "mysql": "CASE WHEN {0} REGEXP '^-?[0-9]+([.]0+)?$' THEN CAST({0} AS DECIMAL(65)) END",
    "sqlite": "{0}",  # beside a column of numbers, text is read as one only if all of it is one
    "oracle": "TO_NUMBER({0} DEFAULT NULL ON CONVERSION ERROR)",
    "bigquery": "SAFE_CAST({0} AS NUMERIC)",
}


@dataclass(frozen=True)
class OtherSql:
    kind: str

    def quoted(self, name: str) -> str:
        if not name.isprintable():
            raise SemcatError(f"The name {name!a} has a character that cannot be printed safely.")
        return quoter(self.kind)(name)

    def comparable(self, data_types: Mapping[str, str]) -> list[str]:
        """MySQL would take '7 dwarfs' for 7, and DuckDB would fail on it."""
        bases = {side: base_type(data_type) for side, data_type in data_types.items()}
        collations = {side: kind.partition(" collate ")[2] for side, kind in data_types.items()}
        if {*bases.values()} == {"text"} and len({*collations.values()}) > 1:
            goal = max(collations.values())
            converted = f"CONVERT({{}} USING {goal.partition('_')[0]}) COLLATE {goal}"
            if re.fullmatch(r"\w+", goal):
                return [s if own == goal else converted.format(s) for s, own in collations.items()]
        if len({is_number_type(base) or base for base in bases.values()}) == 1:
            return list(bases)
        is_number = any(map(is_number_type, bases.values()))
        template = _AS_NUMBER.get(grammar(self.kind), "TRY_CAST({0} AS DECIMAL(38, 9))")
        if not is_number:
            template = (
                f"CAST({{0}} AS {'CHAR' if grammar(self.kind) == 'mysql' else 'VARCHAR(999)'})"
            )
        return [
            side
            if is_number_type(base) or (base == "text" and not is_number)
            else template.format(side)
            for side, base in bases.items()
        ]

    def condition(self, alias: str, condition: str) -> str:
        found = parse_one(condition, dialect="postgres")
        column, text = f"{alias}.{self.quoted(found.this.name)}", found.expression.name
        if isinstance(found, exp.EQ):
            return f"{column} = {exp.Literal.string(text).sql(grammar(self.kind))}"
        if self.kind == "sqlite":  # which has no regular expressions
            words = re.findall(r"\w+", re.sub(r"\[\^\[:alnum:]_?]", " ", text))
            bare = f"replace(replace(lower({column}), '_', ''), ' ', '')"
            return f"' ' || {bare} GLOB '*[^a-z0-9]{''.join(words)}'"
        lower, pattern = f"lower({column})", found.expression
        if grammar(self.kind) == "mysql":  # MariaDB lacks REGEXP_LIKE
            return f"{lower} REGEXP {pattern.sql('mysql')}"
        return exp.RegexpLike(this=exp.var(lower), expression=pattern).sql(grammar(self.kind))
