"""Bounded, seeded samples of a PostgreSQL table, whose cost does not grow with the table."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import psycopg
from psycopg import sql
from psycopg.rows import tuple_row

from ...catalog.connection import Connection, cause_of
from ...catalog.records import Column, Table
from ...errors import SemcatError
from ...inference.samples import CELL_CHARACTERS, SAMPLE_ROWS, ColumnSample, TableSample
from ..source import (
    ENOUGH_VALUES,
    LOCK_SECONDS,
    SLOW_VIEW,
    STATEMENT_SECONDS,
    Cells,
    SampledTable,
    column_sample,
    names_only,
)
from . import encodings, pools
from .connections import reading
from .pools import Pool

# A view is tried on its first rows. If it has more, it gets a little time to show the rest.
_VIEW_ROWS, _VIEW_SECONDS = 5000, STATEMENT_SECONDS
_LONG_VIEW_ROWS, _LONG_VIEW_SECONDS = 50_000, 2
SEED = 1

_CAUSES = {
    "55P03": f"another session kept it locked for over {LOCK_SECONDS} s. Scan again later",
    "42501": "permission to read it was denied. Grant SELECT, or leave it out with --exclude",
}


@dataclass(frozen=True)
class _Drawn:
    """A sample from `seen` rows, which stand for `weight`. `unread` says why it is not fair."""

    columns: Sequence[ColumnSample]
    seen: int
    weight: float
    is_estimate: bool = False
    is_filtered: bool = False
    unread: str = ""


def read(connection: Connection, table: Table) -> SampledTable:
    """Raises a SemcatError that says why, if the table cannot be read."""
    readable = [column for column in table.columns if column.readable]
    if table.kind == "names" or not table.columns:
        return names_only(table)
    if not readable:
        raise SemcatError(_CAUSES["42501"])
    started = time.monotonic()
    try:
        drawn = (_of_view if table.kind == "view" else _of_table)(connection, table, readable)
    except psycopg.errors.QueryCanceled:
        raise SemcatError(_why_cancelled(table, time.monotonic() - started)) from None
    except psycopg.Error as error:
        raise SemcatError(cause(error)) from None
    unread = "row security may hide rows from this role" if drawn.is_filtered else drawn.unread
    found = (
        [replace(column, unread=unread) for column in drawn.columns] if unread else drawn.columns
    )
    sampled = dict(zip(readable, found, strict=True))
    columns = tuple(sampled.get(column) or column_sample(column) for column in table.columns)
    sample = TableSample(table.table_name, columns, table.comment, drawn.is_filtered)
    if unread:
        return SampledTable(table, sample)
    return SampledTable(table, sample, max(drawn.seen, round(drawn.weight)), drawn.is_estimate)


def cause(error: psycopg.Error) -> str:
    return _CAUSES.get(error.sqlstate or "", cause_of(error))


def draw(pool: Pool, rows: int, totals: str = "") -> sql.Composed:
    """The lowest of exponential draws, which picks each row in proportion to its weight."""
    return sql.SQL(
        """(SELECT {totals} *,
                   -ln(0.5 - hashint8extended(row_number() OVER (), {seed}) / {hashes}::float8)
                     / weight AS draw
            FROM {pool} AS pool ORDER BY draw LIMIT {rows})"""
    ).format(
        totals=sql.SQL(totals),
        pool=pool.query,
        seed=SEED,
        hashes=2**64 * 1.000001,  # so that no logarithm is of zero
        rows=rows,
    )


def cells(connection: Connection, columns: Sequence[Column], limit: int) -> list[str]:
    """SQL for at least so many characters of each. substr reads only the start of a long value."""
    # SQL_ASCII counts bytes, of which a character has up to four.
    room = 4 * limit if encodings.is_converted_here(connection) else limit
    starts = (
        f"substr(c{i}, 1, {limit})" if column.base_type == "bytea" else f"c{i}"
        for i, column in enumerate(columns)
    )
    return [f"substr({start}::text, 1, {room})" for start in starts]


def legible(connection: Connection, found: Cells, limit: int | None = None) -> Cells:
    if not encodings.is_converted_here(connection):
        return found
    return [cell and encodings.legible(cell)[:limit] for cell in found]


def fetch(connection: Connection, query: sql.Composed) -> list[tuple[Any, ...]]:
    return connection.cursor(row_factory=tuple_row).execute(query).fetchall()


def _why_cancelled(table: Table, seconds: float) -> str:
    if table.kind == "view" and seconds >= _VIEW_SECONDS:
        return SLOW_VIEW
    if seconds >= STATEMENT_SECONDS:
        return f"reading it took over {STATEMENT_SECONDS} s. Leave it out with --exclude"
    return "another session cancelled the query. Scan again later"


def _of_table(connection: Connection, table: Table, columns: Sequence[Column]) -> _Drawn:
    with reading(connection):
        layout, pages = pools.layout(connection, table), pools.PAGES
        while True:  # pages may be empty after deletes
            pool = layout.pool(columns, pages, SEED)
            drawn, pages = _rows(connection, columns, pool), pages * pools.WIDEN
            if drawn.seen >= SAMPLE_ROWS or not pool.can_grow:
                break
        drawn = _filled(connection, columns, drawn, partial(layout.pool, pages=pages, seed=SEED))
    if pool.can_grow or not layout.is_complete:
        # ANALYZE has counted more pages than the sample has, but may never have run.
        drawn = replace(drawn, weight=layout.rows or drawn.weight, is_estimate=True)
    return replace(drawn, is_filtered=layout.is_filtered)


def _of_view(connection: Connection, view: Table, columns: Sequence[Column]) -> _Drawn:
    def first(rows: int, seconds: float, is_filtered: bool) -> _Drawn:
        pool_of = partial(pools.of_view, view, rows=rows + 1)
        with reading(connection, seconds):
            pools.require_few_locks(connection, view)
            if not is_filtered:
                connection.execute("SET LOCAL row_security = off")
            drawn = _filled(
                connection, columns, _rows(connection, columns, pool_of(columns)), pool_of
            )
        unread = f"only the view's first {rows:,} rows were drawn from" * (drawn.seen > rows)
        return replace(drawn, is_filtered=is_filtered, unread=unread)

    # With row_security off the server refuses a query that any policy would filter: whether as this
    # role or as a view's owner, and beneath however many views and functions.
    try:
        drawn = first(_VIEW_ROWS, _VIEW_SECONDS, is_filtered=False)
    except psycopg.errors.InsufficientPrivilege:
        return first(_VIEW_ROWS, _VIEW_SECONDS, is_filtered=True)
    if drawn.unread:
        with suppress(psycopg.DatabaseError):  # such as a timeout, or a later row's failing cast
            return first(_LONG_VIEW_ROWS, _LONG_VIEW_SECONDS, is_filtered=False)
    return drawn


def _rows(connection: Connection, columns: Sequence[Column], pool: Pool) -> _Drawn:
    query = sql.SQL("SELECT seen, total, {} FROM {} AS drawn ORDER BY draw").format(
        sql.SQL(", ".join(cells(connection, columns, CELL_CHARACTERS))),
        draw(pool, SAMPLE_ROWS, "count(*) OVER () AS seen, sum(weight) OVER () AS total,"),
    )
    rows = fetch(connection, query)
    by_column = list(zip(*rows, strict=True))[2:] or [()] * len(columns)
    samples = [
        column_sample(column, tuple(legible(connection, own, CELL_CHARACTERS)))
        for column, own in zip(columns, by_column, strict=True)
    ]
    return _Drawn(samples, *(rows[0][:2] if rows else (0, 0)))


def _filled(
    connection: Connection,
    columns: Sequence[Column],
    drawn: _Drawn,
    pool_of: Callable[[Sequence[Column]], Pool],
) -> _Drawn:
    """With more cells for the mostly empty columns, from more of the table than the rows were."""
    samples = list(drawn.columns)
    places = [i for i, sample in enumerate(samples) if len(sample.present) < ENOUGH_VALUES]
    if not places or drawn.seen <= SAMPLE_ROWS:
        return drawn
    sparse = [columns[i] for i in places]
    lists = (
        f"(array_agg({cell}) FILTER (WHERE {cell} <> ''))[:{2 * ENOUGH_VALUES}]"
        for cell in cells(connection, sparse, CELL_CHARACTERS)
    )
    query = sql.SQL("SELECT {} FROM {} AS pool").format(
        sql.SQL(", ".join(lists)), pool_of(sparse).query
    )
    for i, more in zip(places, fetch(connection, query)[0], strict=True):
        own, found = set(samples[i].values), legible(connection, more or (), CELL_CHARACTERS)
        samples[i] = replace(samples[i], extra=tuple(c for c in found if c and c not in own))
    return replace(drawn, columns=samples)
