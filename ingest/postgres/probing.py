"""Asks a database how many sampled values or rows are in another table. No value leaves it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import psycopg
from psycopg import sql

from ...catalog.connection import Connection, cause_of, one
from ...catalog.records import Column, Table
from ...errors import SemcatError
from ...inference.keys.overlap import Overlap
from ...inference.keys.sketches import NO_REFERENCE
from ...inference.overlaps.comparison import RowOverlap
from ...inference.samples import is_number_type
from ..source import LONGEST_CELL, Overloaded
from .connections import reading
from .pools import Layout, layout
from .sampling import cells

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
         SELECT {values} FROM (SELECT DISTINCT ARRAY[{cells}] AS cells FROM {table} t) grouped
         WHERE btrim(cells[{last}]) <> ALL({blanks}::text[]) AND array_position(cells, NULL) IS NULL
         ORDER BY hashtext(array_to_string(cells, ' ')), cells LIMIT {most}),
       found AS MATERIALIZED ({found})
       SELECT (SELECT count(*) FROM sampled) AS tried, count(*) AS found,
              count(*) FILTER (WHERE times > 1) AS repeated
       FROM found WHERE times > 0"""
)
_LOOKED_UP = sql.SQL(
    """SELECT (SELECT count(*) FROM (
                     SELECT FROM {keys} k WHERE ({theirs}) = ({ours}) LIMIT 2) m) AS times
       FROM sampled"""
)
_SCANNED = sql.SQL(
    """SELECT times FROM sampled JOIN (
         SELECT {theirs}, count(*) FROM {keys} k
         WHERE (({theirs}) IN (SELECT {ours} FROM sampled)) IS TRUE GROUP BY {theirs}
       ) m ({ours}, times) USING ({ours})"""
)

# `place` stands for the sought cells and `cells` for the others. Hashes leave little to sort.
_ROWS = sql.SQL(
    """WITH drawn AS MATERIALIZED (
         SELECT *, count(*) OVER () AS total FROM {table} t
         ORDER BY hashint8(row_number() OVER ()) LIMIT {most}),
       sampled AS MATERIALIZED (
         SELECT *, count(*) OVER (PARTITION BY place) AS times
         FROM (SELECT total, {our_place} AS place, {our_cells} AS cells FROM drawn) hashed),
       theirs AS MATERIALIZED (SELECT {their_place} AS place, {their_cells} AS cells FROM {others}),
       found AS MATERIALIZED (
         SELECT s.cells, t.cells AS other_cells, t.times > s.times AS is_repeated,
                e.place IS NOT NULL AS is_equal
         FROM sampled s JOIN (SELECT place, min(cells) AS cells, count(*) AS times
                              FROM theirs GROUP BY place) t ON t.place = s.place
         LEFT JOIN (SELECT DISTINCT * FROM theirs) e ON (e.place, e.cells) = (s.place, s.cells))
       SELECT (SELECT count(*) FROM drawn) AS tried, count(*) AS found,
              count(*) FILTER (WHERE is_equal) AS equal,
              count(*) FILTER (WHERE is_repeated) AS repeated,
              ARRAY(SELECT count(*) FILTER (WHERE is_equal OR cells[i] = other_cells[i])
                    FROM generate_series(1, {compared}) i LEFT JOIN found ON true
                    GROUP BY i ORDER BY i) AS agreeing,
              (SELECT max(total) FROM drawn) AS total
       FROM found"""
)
_ROWS_LOOKED_UP = sql.SQL(
    """(SELECT DISTINCT {ours} FROM drawn) s ({names}),
       LATERAL (SELECT * FROM {keys} k WHERE ({theirs}) = ({names}) LIMIT 2) k"""
)
_ROWS_SCANNED = sql.SQL("{keys} k WHERE ({place} IN (SELECT place FROM sampled)) IS TRUE")


@contextmanager
def _probing(connection: Connection) -> Iterator[None]:
    try:
        with reading(connection):
            yield
    except psycopg.Error as error:
        kind = Overloaded if isinstance(error, psycopg.OperationalError) else SemcatError
        raise kind(cause_of(error)) from None


def values(
    connection: Connection,
    table: Table,
    columns: Sequence[Column],
    key_table: Table,
    keys: Sequence[Column],
) -> Overlap:
    """Its cost does not grow with either table. Values with a null among them are left out."""
    with _probing(connection):
        theirs = layout(connection, key_table)
        is_convertible = all(key.base_type in _CONVERSIONS for key in keys)
        is_indexed = is_convertible and _is_indexed(connection, key_table, theirs, keys)
        pool = theirs.pool(keys, math.inf if is_indexed else _KEY_PAGES, seed=2)
        found = (_LOOKED_UP if is_indexed else _SCANNED).format(
            keys=pool.query,
            ours=_listed(f"v{i}" for i in range(len(keys))),
            theirs=_listed(
                f"k.c{i}" + "::text" * (key.base_type not in _CONVERSIONS)
                for i, key in enumerate(keys)
            ),
        )
        query = _PROBE.format(
            values=_listed(f"{_as_type_of(key, i)} AS v{i}" for i, key in enumerate(keys)),
            cells=_listed(f"c{i}::text" for i in range(len(columns))),
            last=len(columns),
            table=layout(connection, table).pool(columns, _COLUMN_PAGES, seed=1).query,
            blanks=["", *NO_REFERENCE],
            most=_INDEXED_VALUES if pool.share == 1 else _SCANNED_VALUES,
            found=found,
        )
        row = connection.execute(query).fetchall()[0]
    if theirs.is_filtered and row.found < row.tried * pool.share and not row.repeated:
        return Overlap(0, 0)  # the rest may be in hidden rows
    return Overlap(row.tried, row.found, pool.share, row.repeated)


def rows(
    connection: Connection,
    table: Table,
    columns: Sequence[Column],
    other: Table,
    others: Sequence[Column],
    sought: int,
) -> RowOverlap:
    with _probing(connection):
        ours, theirs = layout(connection, table), layout(connection, other)
        types = [{c.base_type, o.base_type} for c, o in zip(columns, others[:sought], strict=False)]
        is_indexed = all(
            len(pair) == 1 or pair <= {*_INTEGERS[:3]} or pair <= {*_TEXTS[:2]} for pair in types
        ) and _is_indexed(connection, other, theirs, others[:sought])
        own = ours.pool(columns, _COLUMN_PAGES, seed=1)
        pool = theirs.pool(others, math.inf if is_indexed else _KEY_PAGES, seed=2)
        our_place, our_cells = _hashes(connection, columns, sought)
        their_place, their_cells = _hashes(connection, others, sought)
        query = _ROWS.format(
            table=own.query,
            most=_SCANNED_VALUES,
            our_place=our_place,
            our_cells=our_cells,
            their_place=their_place,
            their_cells=their_cells,
            compared=len(columns) - sought,
            others=(_ROWS_LOOKED_UP if is_indexed else _ROWS_SCANNED).format(
                keys=pool.query,
                place=their_place,
                ours=_listed(f"c{i}" for i in range(sought)),
                theirs=_listed(f"k.c{i}" for i in range(sought)),
                names=_listed(f"v{i}" for i in range(sought)),
            ),
        )
        tried, found, equal, repeated, agreeing, total = connection.execute(query).fetchall()[0]
    is_whole = own.share == 1 and ours.is_complete and tried == total
    return RowOverlap(tried, found, equal, repeated, agreeing, pool.share, is_whole)


def _hashes(connection: Connection, columns: Sequence[Column], sought: int) -> list[sql.SQL]:
    """Of the sought cells, and of the others. 1.50 is 1.5, and a null is empty."""
    texts = [
        f"trim_scale(c{i}::text::numeric)::text" if is_number_type(column.base_type) else cell
        for (i, column), cell in zip(
            enumerate(columns), cells(connection, columns, LONGEST_CELL), strict=True
        )
    ]
    hashes = [f"""hashtextextended(coalesce({text}, '') COLLATE "C", 0)""" for text in texts]
    parts = hashes[:sought], hashes[sought:]
    return [sql.SQL(f"ARRAY[{', '.join(part)}]::bigint[]") for part in parts]


def _is_indexed(connection: Connection, table: Table, own: Layout, keys: Sequence[Column]) -> bool:
    names = {"table": table.relation.as_string(), "names": [key.identifier for key in keys]}
    return own.can_use_indexes and bool(one(connection, _IS_INDEXED, names))


def _as_type_of(key: Column, place: int) -> str:
    """So that the key's index can be used. A value that cannot be converted is not found."""
    return _CONVERSIONS.get(key.base_type, "cell").replace("cell", f"cells[{place + 1}]")


def _listed(parts: Iterable[str]) -> sql.SQL:
    return sql.SQL(", ".join(parts))
