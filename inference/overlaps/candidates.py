"""Which of two tables is the original, and which few tables are worth comparing with each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..text import split, word_lists

# The share of a derived table's rows, and of its columns, that the other must have.
MOST = 2 / 3

_STALE = word_lists(__file__)["stale"]
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)\D?([01]\d)\D?([0-3]\d)")
_CANDIDATES = 6
# Of a token that more tables than this hold, only the likeliest originals are followed.
_MOST_HOLDERS, _LEADERS = 20, 2


@dataclass(frozen=True, eq=False)
class Listed:
    """A sketched table, less the bulk of its sketch. `place` is its source, schema and name."""

    table_id: int
    place: Sequence[str]
    rows: int
    is_estimate: bool
    has_declared_key: bool
    is_declared_target: bool
    is_inferred_target: bool
    headers: Sequence[int]
    tokens: Sequence[int]

    @cached_property
    def words(self) -> list[str]:
        return split(self.place[2])

    @cached_property
    def is_stale(self) -> bool:
        return not _STALE.isdisjoint([*split(self.place[1]), *self.words])

    @cached_property
    def rank(self) -> tuple[Any, ...]:
        """The lowest is the live table: keyed, referred to, undated or latest, large and plain."""
        date = _DATE.search(" ".join(self.place[1:]))
        return (
            not self.has_declared_key,
            not self.is_declared_target,
            self.is_stale,
            -int("".join(date.groups()) if date else 10**8),
            not self.is_inferred_target,
            -self.rows,
            -len(self.headers),
            len(self.place[2]),
            len(self.place[1]),
            *self.place,
        )


def pairs(tables: Iterable[Listed]) -> list[tuple[Listed, Listed]]:
    """Tables, each with one that it may repeat. Those that share the rarest tokens come first."""
    ranked = sorted(tables, key=lambda table: table.rank)
    holders = defaultdict(list)
    for i, table in enumerate(ranked):
        for token in table.tokens:
            holders[token].append(i)
    found = []
    for i, table in enumerate(ranked):
        strength: dict[int, int] = defaultdict(int)
        share_values, headers = set[int](), set(table.headers)
        for token in table.tokens:
            if len(own := holders[token]) > 1:
                followed = own if len(own) <= _MOST_HOLDERS else own[:_LEADERS]
                share_values.update(followed if token < 0 else ())
                rarity = 2**20 // len(own)  # whole numbers add up alike in any order
                for j in followed:
                    strength[j] += rarity
        likely = sorted(
            (-strength[j], i, j)
            for j in strength
            if j in share_values
            or len(headers.intersection(ranked[j].headers)) >= MOST * len(headers)
            if j != i and _may_repeat(table, ranked[j])
        )
        found += likely[:_CANDIDATES]
    return [(ranked[i], ranked[j]) for _, i, j in sorted(found)]


def _may_repeat(table: Listed, other: Listed) -> bool:
    if len(other.headers) < MOST * len(table.headers) or other.rows < MOST * table.rows:
        return False
    if other.rank < table.rank:
        return True
    # The livelier of two is derived only if the other is too large or too wide to repeat it. A list
    # with a key of its own is no projection of the reports that quote it.
    is_narrow = len(table.headers) < MOST * len(other.headers) and table.rows <= other.rows
    is_narrow &= not (table.has_declared_key or table.is_inferred_target)
    return not table.is_declared_target and (is_narrow or table.rows < MOST * other.rows)
