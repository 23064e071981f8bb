"""Which of a live database's tables and columns are stored ones under a new name."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple, TypeVar

from ...catalog.connection import Connection
from ...catalog.records import Column, Source, Table
from ...catalog.store import overlaps, relationships
from ...errors import SemcatError
from ...inference.overlaps.sketches import ColumnSketch, TableSketch, sketch
from ...inference.samples import CELL_CHARACTERS, TableSample
from ...ingest.source import Cells, SourceReader, column_sample

Number = TypeVar("Number")
Name = TypeVar("Name")
TableName = tuple[str, str]

_ROWS, _MOST_RIVALS = 10_000, 5
_FEWEST_VALUES = 3  # any two flags have the same values


class Renames(NamedTuple):
    """By each table's new name: its old one, and its columns' old identifiers by their new."""

    tables: dict[TableName, TableName]
    columns: dict[TableName, dict[str, str]]


def by_number(stored: Sequence[Table], listed: Sequence[Table]) -> Renames:
    """From PostgreSQL's OIDs and column numbers, which a rename leaves the same."""
    old, new = {t.hint: t.name for t in stored if not t.retired}, {t.hint: t.name for t in listed}
    by_name, found = {table.name: table for table in stored}, Renames({}, {})
    renames = _renumbered(old, new)
    for now in listed:
        if now.name in renames and by_name[renames[now.name]].is_like(now):
            found.tables[now.name] = renames[now.name]
        before = by_name.get(found.tables.get(now.name, now.name))
        if before and before.hint == now.hint:
            numbers = ({c.number: c.identifier for c in t.columns} for t in (before, now))
            found.columns[now.name] = _renumbered(*numbers)
    return found


def by_values(
    connection: Connection,
    reader: SourceReader,
    source: Source,
    stored: Sequence[Table],
    listed: Sequence[Table],
) -> Renames:
    """Where nothing lasts through a rename: one that is new has the values of one that is gone.

    A table must also have the same columns, and a column the same place and type.
    """
    by_name, found = {t.name: t for t in stored if not t.retired}, Renames({}, {})
    gone: dict[object, list[Table]] = {}
    for name in sorted(by_name.keys() - {table.name for table in listed}):
        gone.setdefault(_layout(by_name[name]), []).append(by_name[name])
    pairs = []
    for now in (table for table in listed if table.columns and source.covers(table.path)):
        if before := by_name.get(now.name):
            places = [
                (old, new)
                for old, new in zip(before.columns, now.columns, strict=False)
                if old.data_type == new.data_type
                if old.identifier not in now.identifiers
                if new.identifier not in before.identifiers
            ]
            olds, news = _values(connection, reader, before, now, places)
            found.columns[now.name] = {
                new.identifier: old.identifier
                for (old, new), had, has in zip(places, olds, news, strict=False)
                if len(had) >= _FEWEST_VALUES and _are_kept(had, has)
            }
        elif len(rivals := gone.get(_layout(now), [])) <= _MOST_RIVALS:
            for rival in rivals:
                places = list(zip(rival.columns, now.columns, strict=True))
                olds, news = _values(connection, reader, rival, now, places)
                has_none = rival.kind == "view" or rival.row_count == 0
                if has_none or (olds and all(map(_are_kept, olds, news))):
                    pairs.append((now.name, rival.name))
    times = Counter(chain(*pairs))
    found.tables.update(pair for pair in pairs if times[pair[0]] == times[pair[1]] == 1)
    return found


def _layout(table: Table) -> object:
    return table.kind, *((column.identifier, column.data_type) for column in table.columns)


def _are_kept(had: set[int], has: set[int]) -> bool:
    """A quarter will do, since rows change, and those read of a large table shift as it grows."""
    return 4 * len(had & has) >= len(had)


def _values(
    connection: Connection,
    reader: SourceReader,
    before: Table,
    now: Table,
    places: Sequence[tuple[Column, Column]],
) -> tuple[list[set[int]], list[set[int]]]:
    """Hashes of the old columns' last sample, and of many rows of the new. Or else nothing."""
    columns = [new for _, new in places]
    if not places or now.kind != "table" or not all(column.readable for column in columns):
        return [], []
    for row in overlaps.sketches(connection, [before.table_id]):
        own = [ColumnSketch(*column) for column in row.columns]
        had = TableSketch(row.sampled_rows, row.digest, own, row.hashes, row.layout).values()
        parts: list[Sequence[Cells]] = []
        with suppress(SemcatError):
            parts += reader.rows(now, columns, _ROWS)
        if parts:
            cells = (chain(*each) for each in zip(*parts, strict=True))
            cut = (tuple(cell and cell[:CELL_CHARACTERS] for cell in each) for each in cells)
            sample = TableSample("", tuple(map(column_sample, columns, cut)))
            ids, secret = range(len(columns)), relationships.secret(connection)
            has = sketch(sample, "", _ROWS, ids, [None] * len(ids), secret).values()
            by_id = {column.column_id: values for column, values in had.items()}
            return [by_id.get(old.column_id, set()) for old, _ in places], [*has.values()]
    return [], []


def _renumbered(old: Mapping[Number, Name], new: Mapping[Number, Name]) -> dict[Name, Name]:
    """From names by OID or column number, the old name of each that has a new one.

    A restore hands the numbers out anew, which can shift them along a row of names that stay. So
    the old name must be gone, or the new one unknown, or the two swapped.
    """
    changed = {new[n]: old[n] for n in old.keys() & new.keys() if old[n] != new[n]}
    both = set(old.values()) & set(new.values())
    return {
        name: was
        for name, was in changed.items()
        if not {name, was} <= both or changed.get(was) == name
    }
