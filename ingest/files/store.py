"""Creates a table in PostgreSQL and copies its rows in."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import psycopg
from psycopg import sql

from ...errors import SemcatError
from . import limits
from .batches import Block
from .columns import column_names
from .tables import TypedRows, TypedTable


class RowTooWideError(Exception):
    """A row does not fit a PostgreSQL page."""


def store(
    connection: psycopg.Connection[Any], table: TypedTable, schema: str, relation: str
) -> int:
    """Returns the number of rows stored."""
    target = sql.Identifier(schema, relation).as_string(connection)
    names = [sql.Identifier(name).as_string(connection) for name in column_names(table.headers)]
    columns = ", ".join(map(" ".join, zip(names, table.data_types, strict=True)))
    rows = 0
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TABLE {target} ({columns})")
        for batch in _read_ahead(table.batches()):
            # The server's own messages quote cells, so they are neither shown nor chained.
            try:
                rows += _copy(cursor, target, names, batch)
            except (psycopg.DataError, psycopg.errors.ProgramLimitExceeded) as error:
                if error.sqlstate == "54000" and len(names) > limits.SURE_COLUMNS + 1:
                    raise RowTooWideError from None
                raise SemcatError(
                    f"PostgreSQL cannot store a value after row {rows:,} "
                    f"({type(error).__name__}). Correct the file."
                ) from None
    return rows


def _copy(
    cursor: psycopg.Cursor[Any], target: str, names: list[str], batch: TypedRows | Block
) -> int:
    """One COPY a batch: psycopg would otherwise buffer all that the server is too slow to take.

    Without FREEZE, a snapshot from before a reload would find the new table empty.
    """
    if isinstance(batch, Block):
        columns = ", ".join(names[: batch.width])
        options = f"FREEZE, FORMAT csv, ENCODING 'UTF8', DELIMITER {sql.quote(batch.delimiter)}"
        if batch.empty_is_null:
            options += f", FORCE_NULL ({columns})"
        with cursor.copy(f"COPY {target} ({columns}) FROM STDIN ({options})") as copy:
            copy.write(batch.data)
    elif batch:
        columns = ", ".join(names[: len(batch[0])])
        with cursor.copy(f"COPY {target} ({columns}) FROM STDIN (FREEZE)") as copy:
            for row in batch:
                copy.write_row(row)
    else:
        return 0
    return cursor.rowcount


def _read_ahead(batches: Iterable[TypedRows | Block]) -> Iterator[TypedRows | Block]:
    """Prepares each batch of a long table while the server stores the one before."""
    remaining = iter(batches)
    yield next(remaining, [])
    batch = next(remaining, None)
    if batch is not None:
        with ThreadPoolExecutor(1) as thread:
            while batch is not None:
                following = thread.submit(next, remaining, None)
                yield batch
                batch = following.result()
