"""The parts of a join that are spelled otherwise in each database."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Protocol

from ..errors import SemcatError
from ..inference.samples import is_number_type
from ..ingest.databases.cells import base_type
from ..ingest.databases.dialects import grammar
from .quoting import quoter

# Types that compare with one another as they are.
_FAMILIES = {
    "numeric": r"smallint|integer|bigint|numeric(\(.*\))?|real|double precision",
    "uuid": "uuid",
    "text": r"text|character( varying)?(\(\d+\))?",
    "timestamp": r"date|timestamp[^\[]*",
}
# What text must look like to be read as such a type, in which 007 is 7. Other text matches nothing.
_SPELLINGS = {"numeric": r"-?[0-9]{1,99}([.]0+)?", "uuid": "([0-9a-f]{4}-?){7}[0-9a-f]{4}"}
_AS_NUMBER = {
    "mysql": "CASE WHEN {0} REGEXP '^-?[0-9]+([.]0+)?$' THEN CAST({0} AS DECIMAL(65)) END",
    "sqlite": "{0}",  # beside a column of numbers, text is read as one only if all of it is one
    "oracle": "TO_NUMBER({0} DEFAULT NULL ON CONVERSION ERROR)",
    "bigquery": "SAFE_CAST({0} AS NUMERIC)",
}


class Sql(Protocol):
    def quoted(self, name: str) -> str: ...

    def comparable(self, data_types: Mapping[str, str]) -> list[str]:
        """Two columns, converted if need be in a way that no cell can make fail."""

    def condition(self, alias: str, condition: str) -> str:
        """A polymorphic key's, which is stored in PostgreSQL's spelling."""


@dataclass(frozen=True)
class PostgresSql:
    reserved: Collection[str]

    def quoted(self, name: str) -> str:
        """As quote_ident, but what would drive a terminal or break a line is escaped."""
        if re.fullmatch("[a-z_][a-z0-9_]*", name) and name not in self.reserved:
            return name
        name = name.replace('"', '""')
        if name.isprintable():
            return f'"{name}"'
        escaped = (c if c.isprintable() and c != "\\" else f"\\+{ord(c):06X}" for c in name)
        return f'U&"{"".join(escaped)}"'

    def comparable(self, data_types: Mapping[str, str]) -> list[str]:
        families = {side: _family(data_type) for side, data_type in data_types.items()}
        if len(set(families.values())) == 1:
            return list(families)
        for goal, spelling in _SPELLINGS.items():
            if goal in families.values():
                return [
                    side
                    if family == goal
                    else f"CASE WHEN {side}::text ~* '^{spelling}$' THEN {side}::text::{goal} END"
                    for side, family in families.items()
                ]
        return [f"{side}::text" for side in families]

    def condition(self, alias: str, condition: str) -> str:
        return f"{alias}.{condition}"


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
        from sqlglot import exp, parse_one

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


def _family(data_type: str) -> str:
    return next((f for f, types in _FAMILIES.items() if re.fullmatch(types, data_type)), data_type)
