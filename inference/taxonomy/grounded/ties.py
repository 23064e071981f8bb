"""The tables that each table is tied to, by its keys and by its names."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from ..model import TableFeatures
from ..names import WORDS
from .titles import Title, Words

_MOST_TIES, _MOST_NAMESAKES = 8, 50


@dataclass
class Tie:
    """`positions` are those of the columns that refer to the other table, or are named for it."""

    positions: list[int] = field(default_factory=list)
    is_key: bool = False


class Ties(NamedTuple):
    """For each table: its ties by the other table's index, and how many tables are tied to it."""

    tables: Sequence[TableFeatures]
    titles: Sequence[Title]
    of: list[dict[int, Tie]]
    incoming: Counter[int]

    def counts(self, index: int) -> dict[str, int]:
        """What says most of a table's role."""
        table, title, ties = self.tables[index], self.titles[index], self.of[index]
        referring = {position for tie in ties.values() for position in tie.positions}
        others = [
            header
            for position, header in enumerate(title.headers)
            if position not in referring and header != ("id",)
            if WORDS["bookkeeping"].isdisjoint(header)
        ]
        return {
            "ties": len(ties),
            "tables tied to it": self.incoming[index],
            "tables in its name": sum(shared(self.titles[i].words, title.words) == 1 for i in ties),
            "other columns": len(others),
            "columns in its key": len(table.key),
            "references in its key": len(referring & {*table.key}),
            "rows": len(str(table.rows or "")),
        }


def find_ties(tables: Sequence[TableFeatures], titles: Sequence[Title]) -> Ties:
    """Names count as well as keys, since an empty table has few keys to be found."""
    places = {table.table_id: index for index, table in enumerate(tables)}
    endings: dict[tuple[Hashable, Words], list[int]] = defaultdict(list)
    for index in sorted(range(len(tables)), key=lambda i: (len(titles[i].words), tables[i].name)):
        words = _less_generic(titles[index].words)
        for start in range(len(words)):
            endings[tables[index].schema, words[start:]].append(index)

    def named(index: int, words: Words) -> int | None:
        """Of the tables whose names end so, the one whose name begins most like this one's."""
        own = titles[index].words
        found = endings.get((tables[index].schema, words), ())[:_MOST_NAMESAKES]
        best = max(found, key=lambda i: _likeness(titles[i].words, words, own), default=None)
        return None if best is None or titles[best].words == own else best

    found = []
    for index, (table, title) in enumerate(zip(tables, titles, strict=True)):
        ties: dict[int | None, Tie] = defaultdict(Tie)
        for positions, table_id in table.references:
            ties[places.get(table_id)].positions.extend(positions)
            ties[places.get(table_id)].is_key = True
        keyed = {position for positions, _ in table.references for position in positions}
        for position, header in enumerate(title.headers):
            is_key = WORDS["key_endings"].intersection(header[-1:])
            if position not in keyed and (is_key or not table.rows):
                ties[named(index, header[:-1] if is_key else header)].positions.append(position)
        beginnings = (title.words[:end] for end in reversed(range(1, len(title.words))))
        nearest = next((i for b in beginnings if (i := named(index, b)) is not None), None)
        others = dict.fromkeys(i for i in (nearest, *ties) if i is not None and i != index)
        found.append({other: ties[other] for other in [*others][:_MOST_TIES]})
    return Ties(tables, titles, found, Counter(other for ties in found for other in ties))


def _less_generic(words: Words) -> Words:
    """`order_header` is referred to as an `order`."""
    return words[:-1] if words[1:] and words[-1] in WORDS["generic_heads"] else words


def _likeness(name: Words, ending: Words, own: Words) -> tuple[int, int]:
    """The words before the ending should be ones that the referring table's name begins with."""
    before = _less_generic(name)[: -len(ending)]
    return alike(before, own) - len(before), alike(before, own)


def alike(name: Words, other: Words) -> int:
    """How many first words two names have in common."""
    return len([*takewhile(bool, map(eq, name, other))])


def shared(name: Words, words: Words) -> float:
    """The share of a name's words that are among these."""
    name = _less_generic(name)
    return sum(word in words for word in name) / max(len(name), 1)
