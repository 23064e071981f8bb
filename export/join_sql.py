"""The parts of a join that are spelled otherwise in each database, and PostgreSQL's spelling."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Protocol

# Types that compare with one another as they are.
_FAMILIES = {
    "numeric": r"smallint|integer|bigint|numeric(\(.*\))?|real|double precision",
    "uuid": "uuid",
    "text": r"text|character( varying)?(\(\d+\))?",
    "timestamp": r"date|timestamp[^\[]*",
}
# What text must look like to be read as such a type, in which 007 is 7. Other text matches nothing.
_SPELLINGS = {"numeric": r"-?[0-9]{1,99}([.]0+)?", "uuid": "([0-9a-f]{4}-?){7}[0-9a-f]{4}"}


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


def _family(data_type: str) -> str:
    return next((f for f, types in _FAMILIES.items() if re.fullmatch(types, data_type)), data_type)
