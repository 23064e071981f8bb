"""Plain reads and writes of any declared table, whose declaration gives the columns and types.

Keywords choose rows by their columns: one value, any of a list, or None for all. In a table of
results by column, `table_id` chooses the rows of those tables' columns.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pgvector import HalfVector
from psycopg.types import TypeInfo
from psycopg.types.json import Jsonb
from sqlalchemy import Boolean, Column, Integer, Table
from sqlalchemy.dialects import postgresql

from .. import schema
from ..connection import Connection, one

Rows = Iterable[Sequence[Any]]
Ids = Sequence[int] | None  # None means all

_DIALECT = postgresql.dialect()  # type: ignore[no-untyped-call]
# What psycopg wants in place of arrays and tuples.
_ADAPTERS: dict[str, Callable[[Any], Any]] = {"halfvec": HalfVector, "text[]": list}


def select(connection: Connection, table: Table, /, *names: str, **where: Any) -> list[Any]:
    """The named columns, or all, in no particular order."""
    columns = [table.c[name] for name in names] or list(table.c)
    condition, values = _condition(table, where)
    query = f"SELECT {_listed(c.name for c in columns)} FROM {table} WHERE {condition}"
    # Binary is quicker, but would turn a real's 0.9 into 0.899999976.
    return connection.execute(query, values, binary="real" not in map(_type, columns)).fetchall()


def copy(connection: Connection, table: Table, rows: Rows, /, **shared: Any) -> None:
    """Binary COPY. A row has the declared columns in order, less identities and `shared` ones."""
    _know_vectors(connection)
    own = [column for column in table.c if column.name not in shared and not column.identity]
    columns = own + [table.c[name] for name in shared]
    types = [_type(column) for column in columns]
    adapters = [(place, _ADAPTERS[kind]) for place, kind in enumerate(types) if kind in _ADAPTERS]
    statement = f"COPY {table} ({_listed(c.name for c in columns)}) FROM STDIN (FORMAT BINARY)"
    with connection.cursor().copy(statement) as stream:
        stream.set_types(types)
        for row in rows:
            values = [*row, *shared.values()]
            for place, adapt in adapters:
                if values[place] is not None:
                    values[place] = adapt(values[place])
            stream.write_row(values)


def replace(connection: Connection, table: Table, rows: Rows, /, **where: Any) -> None:
    """Deletes the chosen rows and copies in these, which share each keyword that is one value."""
    delete(connection, table, **where)
    copy(connection, table, rows, **{k: v for k, v in where.items() if isinstance(v, int | str)})


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Inserts rows, or updates those whose primary key is there. Other columns are left alone."""
    if rows:
        names, new = _listed(rows[0]), _listed(rows[0], "excluded.")
        key = _listed(column.name for column in table.primary_key)
        connection.execute(
            f"""INSERT INTO {table} ({names})
                SELECT {names} FROM jsonb_populate_recordset(NULL::{table}, %s)
                ON CONFLICT ({key}) DO UPDATE SET ({names}) = ROW({new})""",
            [Jsonb(rows)],
        )


def update(connection: Connection, table: Table, new: Mapping[str, Any], /, **where: Any) -> None:
    condition, values = _condition(table, where)
    connection.execute(
        f"""UPDATE {table} SET ({_listed(new)}) = (
              SELECT {_listed(new)} FROM jsonb_populate_record(NULL::{table}, %s))
            WHERE {condition}""",
        [Jsonb(new), *values],
    )


def update_each(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row has its primary key, which is one column, and new values for some others."""
    if rows:
        (key,) = table.primary_key
        names = [name for name in rows[0] if name != key.name]
        connection.execute(
            f"""UPDATE {table} t SET ({_listed(names)}) = ROW({_listed(names, "new.")})
                FROM jsonb_populate_recordset(NULL::{table}, %s) new
                WHERE t.{key.name} = new.{key.name}""",
            [Jsonb(rows)],
        )


def delete(connection: Connection, table: Table, /, **where: Any) -> None:
    condition, values = _condition(table, where)
    connection.execute(f"DELETE FROM {table} WHERE {condition}", values)


def new_ids(connection: Connection, table: Table, count: int) -> list[int]:
    (key,) = table.primary_key
    query = "SELECT nextval(pg_get_serial_sequence(%s, %s)) FROM generate_series(1, %s)"
    return [row[0] for row in connection.execute(query, [table.fullname, key.name, count])]


def vectors(
    connection: Connection, query: str, parameters: Any = None, dtype: Any = np.float32
) -> tuple[list[int], NDArray[Any]]:
    """The result of a query for (bigint, halfvec) rows, streamed: the ids, and one matrix."""
    _know_vectors(connection)
    ids, packed = [], bytearray()
    with connection.cursor().copy(f"COPY ({query}) TO STDOUT (FORMAT BINARY)", parameters) as rows:
        rows.set_types(["int8", "halfvec"])
        for identifier, vector in rows.rows():
            ids.append(identifier)
            packed += vector.to_numpy().data
    matrix = np.frombuffer(packed, np.float16).reshape(len(ids), -1 if ids else 0)
    return ids, matrix.astype(dtype, copy=False)


def refresh_statistics(connection: Connection) -> None:
    """Of keys and flags. The embedded server seldom runs long enough for autovacuum to do this."""
    targets = [
        f"{table} ({names})"
        for table in schema.metadata.tables.values()
        if (names := _listed(c.name for c in table.c if isinstance(c.type, Integer | Boolean)))
    ]
    connection.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(targets)}")


def _condition(table: Table, where: Mapping[str, Any]) -> tuple[str, list[Any]]:
    terms, values = ["true"], []
    for name, value in where.items():
        if value is None:
            continue
        is_of_columns = name == "table_id" and name not in table.c
        kind = _type((schema.columns if is_of_columns else table).c[name])
        is_one = isinstance(value, int | str)
        term = f'"{name}" = %s' if is_one else f'"{name}" = ANY(%b::{kind}[])'
        if is_of_columns:
            term = f"{table}.column_id IN (SELECT column_id FROM {schema.columns} WHERE {term})"
        terms.append(term)
        values.append(value if is_one else list(value))
    return " AND ".join(terms), values


def _listed(names: Iterable[str], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{name}"' for name in names)


def _type(column: Column[Any]) -> str:
    return column.type.compile(_DIALECT).lower().partition(" collate ")[0]


def _know_vectors(connection: Connection) -> None:
    from pgvector.psycopg.halfvec import register_halfvec_info

    if not connection.adapters.types.get("halfvec"):
        name = one(connection, "SELECT pgvector_schema() || '.halfvec'")
        found = TypeInfo.fetch(connection, name)
        assert found
        register_halfvec_info(connection, found)
