"""Attributes as stewards would have them: two columns aligned, or parted."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import networkx as nx

from ..text import header_text
from .column_names import identifier
from .names import unique

Pairs = Sequence[tuple[int, int]]


class Placed(NamedTuple):
    column_id: int
    table_id: int
    header: str
    attribute: str


def realign(
    placed: Iterable[Placed], aligned: Pairs, parted: Pairs, reserved: Collection[str]
) -> dict[int, str]:
    """Each column's attribute. `placed` are all those of the attributes that the pairs are in."""
    columns = {column.column_id: column for column in sorted(placed)}
    names = {i: column.attribute for i, column in columns.items()}
    taken = dict.fromkeys(reserved, 1)
    graph = nx.Graph([pair for pair in sorted(aligned) if columns.keys() >= set(pair)])
    groups = {i: group for group in nx.connected_components(graph) for i in group}

    def own_name(column_id: int) -> str:
        return identifier(header_text(columns[column_id].header) or "column")

    def set_apart(*ids: int) -> None:
        names.update(dict.fromkeys(ids, unique(own_name(ids[0]), taken, "_")))

    for group in nx.connected_components(graph):
        sizes = Counter(names.values())
        kept, *others = sorted({names[i] for i in group}, key=lambda name: (-sizes[name], name))
        names.update(dict.fromkeys(group, kept))
        tables = {columns[i].table_id for i in group}
        for i in _of(names, kept):
            if i not in group and columns[i].table_id in tables:
                set_apart(i)
        # What was aligned with either means the same too, unless one table has both.
        for rest in (_of(names, name) for name in others):
            if {columns[i].table_id for i in _of(names, kept)}.isdisjoint(
                columns[i].table_id for i in rest
            ):
                names.update(dict.fromkeys(rest, kept))
    for pair in sorted(parted):
        if columns.keys() >= set(pair) and (name := names[pair[0]]) == names[pair[1]]:
            stays, goes = sorted(pair, key=lambda i: (i not in groups, own_name(i) != name, i))
            alike = [
                i for i in _of(names, name) if own_name(i) == own_name(goes) != own_name(stays)
            ]
            bound = groups.get(goes, set()) - groups.get(stays, set())
            set_apart(goes, *bound, *(i for i in alike if i not in groups))
    return names


def _of(names: Mapping[int, str], name: str) -> list[int]:
    return [column_id for column_id, own in names.items() if own == name]
