"""How far one table's rows agree with another's, and how far beyond chance, as features."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..keys.overlap import Link
from ..scoring import Features
from .candidates import MOST, Listed
from .sketches import ColumnSketch, TableSketch

_FEWEST_EXPECTED = 10  # rows in both samples, for them to say anything
_NEARLY_UNIQUE = 0.95


class RowOverlap(NamedTuple):
    """Of `tried` rows, `found` were in the `seen` share of another table, and `equal` unchanged.

    `repeated` were there more often than here. `agreeing` counts found rows by compared column.
    `is_whole` says that every row was tried.
    """

    tried: int
    found: int
    equal: int
    repeated: int
    agreeing: Sequence[int]
    seen: float = 1
    is_whole: bool = False

    @property
    def is_all_equal(self) -> bool:
        return self.is_whole and self.equal == self.tried


@dataclass(frozen=True, eq=False)
class Sketched:
    listed: Listed
    sketch: TableSketch
    key: Sequence[int]  # the ids of its primary key's columns

    @cached_property
    def values(self) -> dict[ColumnSketch, set[int]]:
        return self.sketch.values()

    @property
    def seen(self) -> float:
        return min(1, self.sketch.sampled_rows / self.listed.rows)

    def uniqueness(self, column: ColumnSketch) -> float:
        return column.distinct / self.sketch.sampled_rows


@dataclass(frozen=True, eq=False)
class Comparison:
    """Of a table with one that it may repeat."""

    table: Sketched
    other: Sketched

    @cached_property
    def aligned(self) -> dict[ColumnSketch, ColumnSketch]:
        """Columns with the same header, and then renamed ones by their values."""
        ours, theirs = self.table.values, self.other.values
        named = {c.header: c for c in theirs if c.form != "unread"}
        pairs = {c: named.pop(c.header) for c in ours if c.header in named and c.form != "unread"}
        if left := [c for c in ours if c not in pairs and ours[c]]:
            owners = {value: c for c in reversed(named.values()) for value in theirs[c]}
            for column in left:
                votes = Counter(owners[value] for value in ours[column] & owners.keys())
                for best, count in sorted(votes.items(), key=lambda v: (-v[1], v[0].end))[:1]:
                    if count >= MOST * column.distinct and best.header in named:
                        pairs[column] = named.pop(best.header)
        return pairs

    @property
    def is_possible(self) -> bool:
        ours, theirs = len(self.table.values), len(self.other.values)
        if len(self.aligned) < max(MOST * ours, min(2, theirs)):
            return False
        return self.other.seen < 1 or self.share_found(None) >= MOST / 2

    @property
    def is_blind(self) -> bool:
        """Whether the samples are too small to meet, even if the rows are the same."""
        expected = self.table.sketch.sampled_rows * self.other.seen
        return self.other.seen < 1 and expected < _FEWEST_EXPECTED and not self.equal_samples

    @cached_property
    def contained(self) -> dict[ColumnSketch, float]:
        """The share of each column's sampled values that the other's sample has."""
        ours, theirs = self.table.values, self.other.values
        return {
            c: len(ours[c] & theirs[o]) / len(ours[c]) if ours[c] else float(not theirs[o])
            for c, o in self.aligned.items()
        }

    @cached_property
    def sought(self) -> list[ColumnSketch]:
        """The columns by which a row is found: a key, or failing that all of them."""
        by_ids = {c.column_id: own for own, o in self.aligned.items() for c in (own, o)}
        keys = [
            [by_ids[i] for i in key]
            for key in (self.other.key, self.table.key)
            if key and by_ids.keys() >= {*key}
        ]
        unique = [
            [c]
            for c, o in self.aligned.items()
            if min(self.table.uniqueness(c), self.other.uniqueness(o)) >= _NEARLY_UNIQUE
            if self.table.values[c]
        ]
        choices = [*keys, *unique] or [list(self.aligned)]
        if self.other.seen < 1:
            return choices[0]
        # A text finds its row even in a copy that was numbered anew.
        return max(choices, key=lambda k: (min(map(self.contained.__getitem__, k)), _is_text(k)))

    @cached_property
    def compared(self) -> list[ColumnSketch]:
        return [column for column in self.aligned if column not in self.sought]

    @property
    def link(self) -> Link:
        """The sought columns, and then the compared."""
        columns = [*self.sought, *self.compared]
        ids = tuple(c.column_id for c in columns), tuple(self.aligned[c].column_id for c in columns)
        return Link(self.table.listed.table_id, self.other.listed.table_id, *ids)

    @cached_property
    def equal_samples(self) -> RowOverlap | None:
        ours, rows = self.table.sketch, self.table.sketch.sampled_rows
        if not ours.digest or ours.digest != self.other.sketch.digest:
            return None
        return RowOverlap(rows, rows, rows, 0, [rows] * len(self.compared), 1, self.table.seen == 1)

    def share_found(self, rows: RowOverlap | None) -> float:
        if rows:
            return min(1, rows.found / (rows.tried * rows.seen))
        return min(1, min(self.contained[column] for column in self.sought) / self.other.seen)

    def features(self, rows: RowOverlap | None) -> Features:
        """From compared rows, or else from sets of values alone."""
        table, other, found = self.table, self.other, self.share_found(rows)
        bits = {c: -math.log2(max(c.chance, o.chance)) for c, o in self.aligned.items()}
        if rows:
            rates = zip(self.compared, rows.agreeing, strict=True)
            agreed = {c: _beyond(n / max(1, rows.found), c.chance) for c, n in rates}
        else:  # where a value recurs, or numbers are dense, sets meet though rows do not
            telling = {c for c in bits if c.form != "dense" and table.values[c]}
            bits = {c: n * table.uniqueness(c) * (c in telling) for c, n in bits.items()}
            agreed = {c: min(1, self.contained[c] / other.seen) for c in self.compared}

        def weighed(columns: Iterable[ColumnSketch]) -> tuple[float, float]:
            """A row's bits of information that agree, and that differ."""
            parts = [(bits[c] * agreed[c], bits[c] * (1 - agreed[c])) for c in columns]
            return sum(part[0] for part in parts), sum(part[1] for part in parts)

        same, differing = weighed(agreed)
        same_text, differing_text = weighed(c for c in agreed if c.form == "text")
        same_rare, _ = weighed(c for c in agreed if 2 * table.uniqueness(c) > 1)
        found_by = sum(bits[column] for column in self.sought)
        met = rows.found if rows else table.sketch.sampled_rows * other.seen * found
        varied = [agreed[column] for column in agreed if bits[column]]
        ours, theirs = ({w for w in t.listed.words if w.isalpha()} for t in (table, other))
        spread = min(other.uniqueness(self.aligned[c]) * table.sketch.sampled_rows / c.distinct
                     if c.distinct else 1 for c in self.sought)  # fmt: skip
        return {
            "rows were compared": bool(rows),
            "rows found": found,
            "rows that met": met,
            "found rows that are equal": rows.equal / max(1, rows.found) if rows else 0,
            "found rows that the other repeats": rows.repeated / max(1, rows.found) if rows else 0,
            "as unique in the other": spread,
            "columns that find a row": len(self.sought),
            "bits that find a row": found_by,
            "a text finds a row": _is_text(self.sought),
            "bits that agree": same,
            "bits that agree in all rows": (same + found_by * _is_text(self.sought)) * met,
            "bits that agree in rare values": same_rare,
            "bits of text that agree": same_text,
            "share of bits that differ": differing / max(1, same + differing),
            "share of text that differs": differing_text / max(1, same_text + differing_text),
            "columns that differ": 1 - sum(varied) / len(varied) if varied else 0,
            "a constant differs": any(c.chance == 1 and not self.contained[c] for c in bits),
            "columns shared": len(self.aligned),
            "its columns shared": len(self.aligned) / len(table.values),
            "the other's columns shared": len(self.aligned) / len(other.values),
            "headers alike": sum(c.header == o.header for c, o in self.aligned.items()) / len(bits),
            "names alike": len(ours & theirs) / max(1, min(len(ours), len(theirs))),
            "names differ in a number": ours == theirs and table.listed.words != other.listed.words,
            "named as a copy": table.listed.is_stale,
        }


def _is_text(columns: Sequence[ColumnSketch]) -> bool:
    return any(column.form == "text" for column in columns)


def _beyond(rate: float, chance: float) -> float:
    """Cohen's kappa: 0 for what chance gives, and 1 for full agreement."""
    return max(0, (rate - chance) / (1 - chance)) if chance < 1 else rate
