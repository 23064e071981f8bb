"""Many rows of a PostgreSQL table, with their cells whole, for the search for personal data."""

import time
from collections.abc import Iterator, Sequence

import psycopg
from psycopg import sql

from ...catalog.connection import Connection
from ...catalog.records import Column, Table
from ...errors import SemcatError
from ..source import LONGEST_CELL, STATEMENT_SECONDS, Batches, Cells, Overloaded
from . import pools, sampling
from .connections import reading

_FIRST_ROWS, _MOST_ROWS, _CHARACTERS = 50, 10_000, 4_000_000  # of one fetch


def rows(
    connection: Connection, table: Table, columns: Sequence[Column], most: int | None
) -> Batches:
    try:
        for pool in _pools(connection, table, columns, most):
            with reading(connection):
                yield from _fetched(connection, columns, pool, most)
    except psycopg.errors.QueryCanceled:
        raise Overloaded(f"a query took over {STATEMENT_SECONDS} s") from None
    except psycopg.Error as error:
        # A view may fail only in a later row than the sample's.
        is_own = table.kind == "view" and not isinstance(error, psycopg.OperationalError)
        raise (Overloaded if is_own else SemcatError)(sampling.cause(error)) from None


def _pools(
    connection: Connection, table: Table, columns: Sequence[Column], most: int | None
) -> Sequence[pools.Pool]:
    """Each is read in a transaction of its own, so that no lock or snapshot is held for long."""
    if table.kind == "view":
        return [pools.of_view(table, columns, most and max(most, table.row_count or 0))]
    with reading(connection):
        layout = pools.layout(connection, table, is_whole=most is None)
    if most is None:
        return layout.stretches(columns)
    return [layout.pool(columns, pools.PAGES * pools.WIDEN, sampling.SEED)]


def _fetched(
    connection: Connection, columns: Sequence[Column], pool: pools.Pool, most: int | None
) -> Iterator[list[Cells]]:
    drawn = sql.SQL("SELECT {} FROM {} AS pool").format(
        sql.SQL(", ".join(sampling.cells(connection, columns, LONGEST_CELL + 1))),
        sampling.draw(pool, most) if most else pool.query,
    )
    connection.execute(sql.SQL("DECLARE searched NO SCROLL CURSOR FOR {}").format(drawn))
    count, deadline = _FIRST_ROWS, time.monotonic() + STATEMENT_SECONDS
    while True:
        fetched = sampling.fetch(connection, sql.SQL("FETCH {} FROM searched").format(count))
        batch = [sampling.legible(connection, cells) for cells in zip(*fetched, strict=True)]
        if batch:
            yield batch
        if len(fetched) < count:
            return
        if pool.is_endless and time.monotonic() > deadline:
            raise Overloaded(f"reading it took over {STATEMENT_SECONDS} s")
        size = sum(sum(map(len, filter(None, cells))) for cells in batch)
        count = max(1, min(_MOST_ROWS, _CHARACTERS * count // (size + 1)))
