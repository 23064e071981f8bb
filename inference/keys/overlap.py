"""How many of a column's values are among a key's."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from ..shares import MAJORITY, MOSTLY
from .sketches import DENSE
from .tables import Column

_FEWEST_EXPECTED = 5


class Link(NamedTuple):
    """Columns of one table, and those of another, or of the same, that may hold their values."""

    from_table_id: int
    to_table_id: int
    from_column_ids: tuple[int, ...]
    to_column_ids: tuple[int, ...]

    @classmethod
    def of(cls, row: Sequence[Any]) -> Self:
        """From a stored row that begins with these fields, whose ids are lists."""
        return cls(row[0], row[1], tuple(row[2]), tuple(row[3]))


class Overlap(NamedTuple):
    """Of `tried` distinct values, `found` were in the `seen` share of a key's table.

    `repeated` of those were there twice.
    """

    tried: int
    found: int
    seen: float = 1
    repeated: int = 0

    @property
    def is_conclusive(self) -> bool:
        """Whether enough was seen to tell if the values are in the key."""
        return bool(self.tried) and (self.seen == 1 or self.tried * self.seen >= _FEWEST_EXPECTED)

    @property
    def containment(self) -> float:
        """The share that was found. Where only part of the key was seen, the highest likely."""
        expected = self.tried * self.seen
        if not (self.is_conclusive and self.found):
            return 0
        return min(1, (self.found + 2 * math.sqrt(expected * (1 - self.seen))) / expected)

    @property
    def is_convincing(self) -> bool:
        """Whether many values were expected in the part of the key that was seen, and are."""
        expected = self.tried * self.seen
        return expected >= 2 * _FEWEST_EXPECTED and self.found >= MOSTLY * expected

    @property
    def rules_out(self) -> bool:
        """Most values are missing, or the key is none."""
        is_missing = self.is_conclusive and self.containment < MAJORITY
        return is_missing or self.repeated > max(0.05 * self.found, 1)

    @property
    def evidence(self) -> str:
        if not self.tried:
            return "no values to check"
        where = "the key" if self.seen == 1 else f"a {self.seen:.0%} sample of the key"
        return f"{self.found} of {self.tried} sampled values are in {where}"


def sketched(column: Column, key: Column) -> Overlap:
    return Overlap(len(column.hashes), len(column.hashes & key.hashes), key.seen)


def may_overlap(column: Column, key: Column) -> bool:
    """False if the sketches alone rule it out."""
    ours, theirs = column.sketch, key.sketch
    if not column.hashes or not (key.hashes or key.seen):  # no values, or none that could be read
        return True
    if key.seen == 1:  # the commonest case, of millions, so it is spelled out
        return 2 * len(column.hashes & key.hashes) >= len(column.hashes)
    if len(column.hashes) * key.seen >= 2 * _FEWEST_EXPECTED:
        return sketched(column, key).containment >= MAJORITY
    if (ours.form in DENSE) != (theirs.form in DENSE):
        return "code" in (ours.form, theirs.form)
    return (ours.form == "time") == (theirs.form == "time")
