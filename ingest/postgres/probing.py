"""Asks a database how many of some columns' sampled values are in a key. No value leaves it."""

import math
from collections.abc import Iterable, Sequence

import psycopg
from psycopg import sql

from ...catalog.connection import Connection, cause_of, one
from ...catalog.records import Column, Table
from ...errors import SemcatError
from ...inference.keys.overlap import Overlap
from ...inference.keys.sketches import NO_REFERENCE
from ..source import Overloaded
from .connections import reading
from .pools import layout

# With an index each value costs a few pages. Without, the key's table is read, up to 128 MB of it,
# and more values make up for seeing only a part.
_COLUMN_PAGES, _KEY_PAGES = 128, 16_384
_INDEXED_VALUES, _SCANNED_VALUES = 200, 2000

_INTEGERS = ("smallint", "integer", "bigint", "numeric", "double precision")
_TEXTS = ("text", "character varying", "citext")
_AS_INTEGER = r"CASE WHEN cell ~ '^-?[0-9]{1,18}(\.0+)?$' THEN cell::numeric::bigint END"
_AS_UUID = "CASE WHEN cell ~* '^[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$' THEN cell::uuid END"
_CONVERSIONS = {
    **dict.fromkeys(_INTEGERS, _AS_INTEGER),
    **dict.fromkeys(_TEXTS, "cell"),
    "uuid": _AS_UUID,
    "character": "cell::bpchar",
}

# An index that begins with all of the key's columns.
_IS_INDEXED = """
    SELECT true FROM pg_index i
    JOIN pg_class c ON c.oid = i.indexrelid JOIN pg_am m ON m.oid = c.relam
    WHERE i.indrelid = %(table)s::regclass AND i.indisvalid AND i.indpred IS NULL
      AND m.amname = 'btree' AND i.indkey[0:cardinality(%(names)s::name[]) - 1] @> ARRAY(
        SELECT attnum FROM pg_attribute WHERE attrelid = i.indrelid AND attname = ANY(%(names)s))
    LIMIT 1"""
_PROBE = sql.SQL(
    """WITH sampled AS MATERIALIZED (
         SELECT {values}, max(rows) OVER () > 1 AS recurs
         FROM (SELECT ARRAY[{cells}] AS cells, count(*) AS rows FROM {table} t GROUP BY 1) grouped
         WHERE btrim(cells[{last}]) <> ALL({blanks}::text[]) AND array_position(cells, NULL) IS NULL
         ORDER BY hashtext(array_to_string(cells, ' ')), cells LIMIT {most}),
       found AS MATERIALIZED ({found})
       SELECT (SELECT count(*) FROM sampled) AS tried, count(*) AS found,
              count(*) FILTER (WHERE times > 1) AS repeated, {span} AS span,
              (SELECT bool_or(recurs) FROM sampled) AS recurs
       FROM found WHERE times > 0"""
)
_LOOKED_UP = sql.SQL(
    """SELECT v0, (SELECT count(*) FROM (
                     SELECT FROM {keys} k WHERE ({theirs}) = ({ours}) LIMIT 2) m) AS times
       FROM sampled"""
)
_SCANNED = sql.SQL(
    """SELECT v0, times FROM sampled JOIN (
         SELECT {theirs}, count(*) FROM {keys} k
         WHERE (({theirs}) IN (SELECT {ours} FROM sampled)) IS TRUE GROUP BY {theirs}
       ) m ({ours}, times) USING ({ours})"""
)
_SPAN = sql.SQL(
    """(max(v0)::float8 - min(v0) + 1)
       / (SELECT max(k.c0)::float8 - min(k.c0) + 1 FROM {keys} k)"""
)


def probe(
    connection: Connection,
    table: Table,
    columns: Sequence[Column],
    key_table: Table,
    keys: Sequence[Column],
) -> Overlap:
    """Its cost does not grow with either table. A row with a null in these columns is left out."""
    try:
        with reading(connection):
            return _probe(connection, table, columns, key_table, keys)
    except psycopg.Error as error:
        kind = Overloaded if isinstance(error, psycopg.OperationalError) else SemcatError
        raise kind(cause_of(error)) from None


def _probe(
    connection: Connection,
    table: Table,
    columns: Sequence[Column],
    key_table: Table,
    keys: Sequence[Column],
) -> Overlap:
    theirs = layout(connection, key_table)
    names = {"table": key_table.relation.as_string(), "names": [key.identifier for key in keys]}
    is_indexed = (
        theirs.can_use_indexes
        and all(key.base_type in _CONVERSIONS for key in keys)
        and one(connection, _IS_INDEXED, names)
    )
    pool = theirs.pool(keys, math.inf if is_indexed else _KEY_PAGES, seed=2)
    found = (_LOOKED_UP if is_indexed else _SCANNED).format(
        keys=pool.query,
        ours=_listed(f"v{i}" for i in range(len(keys))),
        theirs=_listed(
            f"k.c{i}" + "::text" * (key.base_type not in _CONVERSIONS) for i, key in enumerate(keys)
        ),
    )
    is_integer = len(keys) == 1 and keys[0].base_type in _INTEGERS
    query = _PROBE.format(
        values=_listed(f"{_as_type_of(key, i)} AS v{i}" for i, key in enumerate(keys)),
        cells=_listed(f"c{i}::text" for i in range(len(columns))),
        last=len(columns),
        table=layout(connection, table).pool(columns, _COLUMN_PAGES, seed=1).query,
        blanks=["", *NO_REFERENCE],
        most=_INDEXED_VALUES if pool.share == 1 else _SCANNED_VALUES,
        found=found,
        span=_SPAN.format(keys=pool.query) if is_integer else 0,
    )
    row = connection.execute(query).fetchall()[0]
    span = min(1, row.span or 0)
    if theirs.is_filtered:
        span = 0  # the key's range is not known
        if row.found < row.tried * pool.share and not row.repeated:
            return Overlap(0, 0, recurs=bool(row.recurs))  # the rest may be in hidden rows
    return Overlap(row.tried, row.found, pool.share, row.repeated, span, bool(row.recurs))


def _as_type_of(key: Column, place: int) -> str:
    """So that the key's index can be used. A value that cannot be converted is not found."""
    return _CONVERSIONS.get(key.base_type, "cell").replace("cell", f"cells[{place + 1}]")


def _listed(parts: Iterable[str]) -> sql.SQL:
    return sql.SQL(", ".join(parts))
