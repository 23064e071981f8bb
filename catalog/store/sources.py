"""Reads and writes of sources, and reads of their tables."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any

import psycopg
from psycopg import sql
from psycopg.rows import dict_row

from ...errors import SemcatError
from .. import schema
from ..connection import Connection, one
from ..readers import BlockedError, Readers
from ..records import Column, Source, Table
from . import bulk
from .bulk import Ids

_DROPS_PER_TRANSACTION = 100


def known(connection: Connection) -> list[Source]:
    rows = sorted(
        bulk.select(connection, schema.sources, *(field.name for field in fields(Source)))
    )
    return [Source(*row._replace(include=(*row.include,), exclude=(*row.exclude,))) for row in rows]


def save(connection: Connection, source: Source) -> Source:
    source_id = one(
        connection,
        """INSERT INTO sources (name, kind, location, include, exclude, is_local)
           VALUES (%(name)s, %(kind)s, %(location)s, %(include)s, %(exclude)s, %(is_local)s)
           ON CONFLICT (name) DO UPDATE SET (location, include, exclude, is_local, scanned_at) =
             (excluded.location, excluded.include, excluded.exclude, excluded.is_local, now())
           RETURNING source_id""",
        vars(source) | {"include": list(source.include), "exclude": list(source.exclude)},
    )
    return replace(source, source_id=source_id)


def has_tables_here(connection: Connection, source: Source) -> bool:
    """Whether the catalog's own database has a table with the name of one of this source's."""
    query = """SELECT true FROM tables t JOIN pg_namespace n ON nspname = relation_schema::name
               JOIN pg_class ON (relnamespace, relname) = (n.oid, relation_name::name)
               WHERE source_id = %s AND NOT retired LIMIT 1"""
    return bool(one(connection, query, [source.source_id]))


def loaded_relations(connection: Connection) -> set[str]:
    query = "SELECT relname FROM pg_class WHERE relnamespace = 'semcat_data'::regnamespace"
    return {row.relname for row in connection.execute(query)}


def mounts(connection: Connection, source: Source) -> set[str]:
    """The sub-folders that earlier scans found to be mount points."""
    query = "SELECT mounts FROM sources WHERE source_id = %s"
    return set(one(connection, query, [source.source_id]))


def remove(connection: Connection, source: Source) -> None:
    """Forgets a source and drops the tables loaded from it. Decisions stay."""
    loaded = [table for table in bare_tables_of(connection, source) if table.origin]
    readers = Readers(connection)
    try:
        # A reader of any table is found before the first one goes.
        readers.between([table.relation for table in loaded], lambda: None)
        for start in range(0, len(loaded), _DROPS_PER_TRANSACTION):
            some = loaded[start : start + _DROPS_PER_TRANSACTION]
            relations = [table.relation for table in some]
            with connection.transaction():
                readers.between(relations, partial(drop, connection, relations))
                bulk.delete(connection, schema.tables, table_id=[t.table_id for t in some])
    except BlockedError as error:
        raise SemcatError(
            f"{source.name} was not removed: its tables are {error}. Run this again when that"
            " transaction has ended."
        ) from None
    bulk.delete(connection, schema.sources, source_id=source.source_id)


def drop(connection: Connection, relations: Sequence[sql.Identifier]) -> None:
    try:
        connection.execute(sql.SQL("DROP TABLE IF EXISTS {}").format(sql.SQL(", ").join(relations)))
    except psycopg.errors.DependentObjectsStillExist as error:
        raise SemcatError(
            f"A loaded table has to be dropped, but {error.diag.message_detail}. Drop what depends"
            " on it, and run this again."
        ) from None


def tables_of(connection: Connection, source: Source) -> list[Table]:
    """Retired ones too."""
    return with_columns(connection, bare_tables_of(connection, source))


def bare_tables_of(connection: Connection, source: Source) -> list[Table]:
    """As `tables_of`, without their columns, which are most of the cost."""
    rows = bulk.select(connection, schema.sources, "source_id", name=source.name)
    return _bare_tables(connection, source_id=[row.source_id for row in rows])


def tables(connection: Connection, table_ids: Ids = None) -> list[Table]:
    """The given tables, or all, in an order that does not depend on how they were scanned."""
    return with_columns(connection, _bare_tables(connection, retired=False, table_id=table_ids))


def table_ids(connection: Connection) -> list[int]:
    """In the order of `tables`."""
    return [table.table_id for table in _bare_tables(connection, retired=False)]


def covered(connection: Connection, *chosen: Source) -> list[int]:
    """The ids of these sources' tables that their filters let in."""
    return [
        table.table_id
        for source in chosen
        for table in bare_tables_of(connection, source)
        if not table.retired and source.covers(table.path)
    ]


def with_columns(connection: Connection, bare: Sequence[Table]) -> list[Table]:
    columns = defaultdict(list)
    for row in connection.cursor(row_factory=dict_row).execute(
        f"""SELECT table_id, {", ".join(field.name for field in fields(Column))} FROM columns
            WHERE NOT retired AND table_id = ANY(%s) ORDER BY position""",
        [[table.table_id for table in bare]],
    ):
        table_id = row.pop("table_id")
        columns[table_id].append(Column(**row))
    return [replace(table, columns=tuple(columns[table.table_id])) for table in bare]


def _bare_tables(connection: Connection, **where: Any) -> list[Table]:
    names = [field.name for field in fields(Table) if field.name != "columns"]
    rows = bulk.select(connection, schema.tables, *names, **where)
    source_names = dict(bulk.select(connection, schema.sources, "source_id", "name"))
    return sorted(
        (Table(**row._asdict(), columns=()) for row in rows if row.source_id in source_names),
        key=lambda table: (source_names[table.source_id], table.name),
    )
