"""Fitting a source's listing to what is stored, so that ids and decisions follow each table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ...errors import SemcatError
from .. import schema
from ..connection import Connection
from ..readers import Readers
from ..records import Column, Source, Table
from . import bulk, decisions, settings

Place = tuple[str, str, str]  # a schema, a table, and a column or ""

# A table may have many decisions of these kinds, so those that a rename brings replace no others.
_KINDS_THAT_ADD_UP = ("relationship", "overlap", "alignment", "view_member")


class Change(NamedTuple):
    table_id: int
    column_id: int | None
    change: str
    detail: str | None = None


@dataclass(frozen=True)
class TableUpdate:
    """A table as it is now, and the stored one whose ids it takes.

    `was` is another stored table, if that one was renamed to this name: ids stay with a name that
    is known, and decisions follow the rows. `renamed` maps identifiers to those of `was or before`.
    """

    now: Table
    before: Table | None = None
    renamed: Mapping[str, str] = field(default_factory=dict)
    was: Table | None = None

    @cached_property
    def stored_identifiers(self) -> dict[str, str]:
        """For each column that was renamed from a name now free to one not in use, the old one."""
        if self.was or not self.before:
            return {}
        free = self.before.identifiers ^ self.now.identifiers
        return {new: old for new, old in self.renamed.items() if {new, old} <= free}


def record(
    connection: Connection, run_id: int, source: Source, updates: Sequence[TableUpdate]
) -> list[int]:
    """Stores the tables, marks them as due for analysis and returns their ids."""
    with connection.transaction():
        tables = _with_ids(connection, updates)
        changes: list[Change] = []
        for update, table in zip(updates, tables, strict=True):
            changes += _changes(update, table)
        bulk.upsert(connection, schema.tables, [_table_row(source, t) for t in tables])
        reshaped = [
            table
            for table, update in zip(tables, updates, strict=True)
            if not update.before or update.before.columns != table.columns
        ]
        _store_columns(connection, reshaped)
        bulk.copy(connection, schema.changes, changes, run_id=run_id)
        _move_decisions(connection, source, updates)
    return [table.table_id for table in tables]


def retire(connection: Connection, run_id: int, tables: Sequence[Table]) -> None:
    """Hides tables that are gone. Their ids, decisions and loaded rows wait for their return."""
    ids = [table.table_id for table in tables]
    with connection.transaction():
        connection.execute(
            """UPDATE tables SET retired = true, digest = NULL, error = NULL, version = version + 1
               WHERE table_id = ANY(%s)""",
            [ids],
        )
        bulk.delete(connection, schema.table_embeddings, table_id=ids)
        bulk.delete(connection, schema.column_embeddings, table_id=ids)
        changes = [Change(table_id, None, "table dropped") for table_id in ids]
        bulk.copy(connection, schema.changes, changes, run_id=run_id)


def forget_column_names(connection: Connection, table_id: int) -> None:
    """They were cells. The catalog-wide job does the rest, for entity views and search."""
    connection.execute(
        """WITH dropped AS (DELETE FROM columns WHERE table_id = %(id)s AND retired),
           renamed AS (
             UPDATE changes SET detail = NULL WHERE table_id = %(id)s AND change = 'column renamed')
           UPDATE entity_views v SET withdrawn = withdrawn || ARRAY(
             SELECT name FROM entity_view_columns c WHERE c.view_name = v.view_name AND is_attribute
               AND (m.columns ? name OR NOT v.attributes ? name))
           FROM entity_members m WHERE (m.view_name, m.table_id) = (v.view_name, %(id)s)""",
        {"id": table_id},
    )
    settings.put(connection, recompute=True)


def _with_ids(connection: Connection, updates: Sequence[TableUpdate]) -> list[Table]:
    """A column has the id of the one that it was renamed from, or that once had its name."""
    known = [update.before.table_id for update in updates if update.before]
    rows = bulk.select(
        connection, schema.columns, "table_id", "identifier", "column_id", table_id=known
    )
    stored = {(row.table_id, row.identifier): row.column_id for row in rows}

    def id_of(update: TableUpdate, column: Column) -> int | None:
        identifier = update.stored_identifiers.get(column.identifier, column.identifier)
        return stored.get((update.before.table_id, identifier)) if update.before else None

    count = sum(not id_of(u, column) for u in updates for column in u.now.columns)
    columns = iter(bulk.new_ids(connection, schema.columns, count))
    count = sum(not u.before for u in updates)
    tables = iter(bulk.new_ids(connection, schema.tables, count))
    return [
        replace(
            u.now,
            table_id=u.before.table_id if u.before else next(tables),
            version=u.before.version + 1 if u.before else 1,
            columns=tuple(
                replace(column, column_id=id_of(u, column) or next(columns))
                for column in u.now.columns
            ),
        )
        for u in updates
    ]


def _table_row(source: Source, table: Table) -> dict[str, object]:
    # A live table's rows are counted by the job that samples it.
    theirs = ("columns", "digest", "deep", "" if table.origin else "row_count")
    row = {name: value for name, value in vars(table).items() if name not in theirs}
    return row | {"source_id": source.source_id}


def _store_columns(connection: Connection, tables: Sequence[Table]) -> None:
    rows = [
        vars(column) | {"table_id": table.table_id, "position": position, "retired": False}
        for table in tables
        for position, column in enumerate(table.columns, 1)
    ]
    for table in tables:
        if table.version > 1:
            _retire_other_columns(connection, table)
    bulk.upsert(connection, schema.columns, rows)


def _retire_other_columns(connection: Connection, table: Table) -> None:
    connection.execute(
        """WITH gone AS (
             SELECT column_id, identifier = ANY(%s) AS name_is_taken FROM columns
             WHERE table_id = %s AND column_id <> ALL(%s)),
           displaced AS (
             DELETE FROM columns
             WHERE column_id IN (SELECT column_id FROM gone WHERE name_is_taken)),
           hidden AS (
             UPDATE columns SET retired = true
             WHERE column_id IN (SELECT column_id FROM gone WHERE NOT name_is_taken))
           DELETE FROM column_embeddings WHERE column_id IN (SELECT column_id FROM gone)""",
        [
            [column.identifier for column in table.columns],
            table.table_id,
            [column.column_id for column in table.columns],
        ],
    )


def _changes(update: TableUpdate, now: Table) -> Iterator[Change]:
    before, was = update.before, update.was or update.before
    if not was or was.retired:
        yield Change(now.table_id, None, "table added")
    if was and was.name != now.name:
        yield Change(now.table_id, None, "table renamed", f"was {was.path}")
    if not before:
        return
    gone = {column.column_id: column for column in before.columns}
    for column in now.columns:
        if former := update.renamed.get(column.identifier):
            yield Change(now.table_id, column.column_id, "column renamed", f"was {former}")
        old = gone.pop(column.column_id, None)
        if not old:
            yield Change(now.table_id, column.column_id, "column added")
        elif old.data_type != column.data_type:
            detail = f"{old.data_type} to {column.data_type}"
            yield Change(now.table_id, column.column_id, "column retyped", detail)
    yield from (Change(now.table_id, column_id, "column dropped") for column_id in gone)


def _move_decisions(connection: Connection, source: Source, updates: Sequence[TableUpdate]) -> None:
    """What takes over a name gets its decisions too, as after a drop and a create."""
    holders = {update.now.name: update.now for update in updates}
    renames = {
        was.name: (was, u)
        for u in updates
        if (was := u.was or u.before) and (was.name != u.now.name or u.renamed)
    }

    def places(place: Place) -> list[Place]:
        name, old = place[:2], place[2]
        if name not in renames:
            return [place]
        (was, update), holder = renames[name], holders.get(name)
        now, renamed = update.now, update.renamed
        new = next((new for new in renamed if renamed[new] == old), old)
        if new == old and old in renamed:  # it was dropped, and another has its name
            return [place]
        if holder is now:
            stays = old in now.identifiers and renamed.get(old) != new
        else:
            stays = bool(holder and holder.is_like(was))
        return [(*now.name, new), *[place] * stays]

    if renames:
        _put_decisions(connection, source.name, places)


def _put_decisions(
    connection: Connection, source: str, places: Callable[[Place], Sequence[Place]]
) -> None:
    """Puts each decision in the places given for its own, replacing those of its kind there."""
    others = Readers(connection)
    if not others.attempt(lambda: connection.execute("SELECT lock_decisions()"), others.seconds):
        raise SemcatError(
            f"decisions cannot follow a rename, because a steward's transaction stayed open for"
            f" {others.seconds:g} s. Have it committed or rolled back, and scan again"
        )
    moves = [
        (row, [(source, *new, *row[4:]) for new in places(row[1:4])])
        for row in bulk.select(connection, schema.decisions, source=source)
        if row.kind not in decisions.LINK_KINDS
    ]
    moves += [
        (row, _moved_link(connection, row, source, places))
        for row in decisions.links(connection, source)
    ]
    arriving = {new[:6]: new for row, rows in moves for new in rows if new[:6] != row[:6]}
    taken = {
        new[:5]
        for row, rows in moves
        for new in rows
        if new[:4] != row[:4] and row.kind not in _KINDS_THAT_ADD_UP
    }
    for row, rows in moves:
        if row[:5] in taken or row[:6] in arriving or all(new[:6] != row[:6] for new in rows):
            key = {
                column.name: getattr(row, column.name) for column in schema.decisions.primary_key
            }
            bulk.delete(connection, schema.decisions, **key)
    bulk.copy(connection, schema.decisions, arriving.values())


def _moved_link(
    connection: Connection, row: Any, source: str, places: Callable[[Place], Sequence[Place]]
) -> list[tuple[Any, ...]]:
    """A decision whose value holds names, as it is with the renamed, and with their successors.

    An overlap is a fact about rows, so it is not left to a successor.
    """

    def sides(table: list[str] | None, columns: list[str] | None) -> list[decisions.Named]:
        if not table or table[0] != source:
            return [(table, columns)]
        (*moved, _), *stays = places((table[1], table[2], ""))
        renamed = columns and [places((table[1], table[2], name))[0][2] for name in columns]
        return [([source, *moved], renamed), *[(table, columns)] * len(stays)]

    before = (list(row[:3]), row.columns), (row.other, row.other_columns)
    own, other = (sides(*side) for side in before)
    stored, rows = row[: len(schema.decisions.c)], []
    for end in (0,) if row.kind == "overlap" else (0, -1):
        after = own[end], other[end]
        # One that the rename would turn on itself waits under its old names.
        value = after != before and decisions.rewritten(connection, row, *after)
        rows.append((*(own[end][0] or ()), "", row.kind, value, *stored[6:]) if value else stored)
    return rows
