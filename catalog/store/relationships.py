"""Reads and writes of sketches, probes and relationships."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

from .. import schema
from ..connection import Connection
from . import bulk
from .bulk import Ids

# A token that more keys than this offer tells them apart too little to be worth following.
_MOST_KEYS = 60
# When a table is fitted into a large catalog, this many other columns may be looked at again.
_MOST_REVISITED = 300


def put_sketches(connection: Connection, table_ids: Sequence[int], rows: bulk.Rows) -> None:
    """As `bulk.replace`, in text: psycopg takes longer over the tokens than finding them did."""
    bulk.delete(connection, schema.sketches, table_id=table_ids)
    statement = f"COPY sketches ({', '.join(schema.sketches.c.keys())}) FROM STDIN"
    with connection.cursor().copy(statement) as stream:
        for *fields, words, offers, seeks in rows:
            arrays = (f"{{{','.join(map(str, tokens))}}}" for tokens in (offers, seeks))
            stream.write_row((*fields, list(words), *arrays))


def affected(connection: Connection, table_ids: Sequence[int]) -> list[int]:
    """The columns of these tables, those that referred to them, and those that now might."""
    # Every look-up in a GIN index reads the whole list of its pending insertions.
    for index in ("sketches_offers", "sketches_seeks"):
        connection.execute("SELECT gin_clean_pending_list(%s)", [index])
    offered = "SELECT DISTINCT unnest(offers) AS token FROM sketches WHERE table_id = ANY(%(ids)s)"
    with _indexes_only(connection):
        rows = connection.execute(
            f"""SELECT column_id FROM columns WHERE table_id = ANY(%(ids)s)
                UNION SELECT unnest(from_column_ids) FROM relationships
                WHERE to_table_id = ANY(%(ids)s) AND NOT declared
                UNION (SELECT column_id
                       FROM ({_holders(offered, "seeks", _MOST_REVISITED)}) h,
                            unnest(holders) AS column_id
                       GROUP BY 1 ORDER BY min(cardinality(holders)), 1 LIMIT {_MOST_REVISITED})""",
            {"ids": list(table_ids)},
        )
    return [row.column_id for row in rows]


def pairs(connection: Connection, column_ids: Ids) -> list[tuple[int, list[int]]]:
    """For each column with no declared reference, the keys that offer a token which it seeks."""
    if column_ids is None:
        keys = f"""SELECT token, array_agg(column_id) AS holders
                   FROM sketches, unnest(offers) AS token
                   GROUP BY token HAVING count(*) <= {_MOST_KEYS}"""
    else:
        keys = _holders("SELECT DISTINCT token FROM sought", "offers", _MOST_KEYS)
    with nullcontext() if column_ids is None else _indexes_only(connection):
        return connection.execute(
            f"""WITH sought AS MATERIALIZED (
                  SELECT column_id, unnest(seeks) AS token
                  FROM sketches JOIN columns USING (column_id)
                  WHERE NOT foreign_key
                    AND (%(ids)s::bigint[] IS NULL OR column_id = ANY(%(ids)s))),
                keys AS MATERIALIZED ({keys})
                SELECT column_id, array_agg(DISTINCT key)
                FROM sought JOIN keys USING (token), unnest(holders) AS key
                WHERE key <> column_id GROUP BY column_id ORDER BY column_id""",
            {"ids": column_ids},
            binary=True,
        ).fetchall()


def sketches(connection: Connection, column_ids: Sequence[int]) -> list[Any]:
    return connection.execute(
        """SELECT k.column_id, ARRAY[s.name, t.schema_name, t.table_name, c.identifier] AS place,
                  t.row_count, k.table_id, t.source_id, t.digest,
                  form, hashes, is_whole, is_key, is_main_key, is_marked, words
           FROM sketches k JOIN columns c USING (column_id) JOIN tables t ON t.table_id = k.table_id
           JOIN sources s USING (source_id)
           WHERE k.column_id = ANY(%b::bigint[]) AND NOT c.retired AND NOT t.retired""",
        [list(column_ids)],
        binary=True,
    ).fetchall()


def forget_retired(connection: Connection) -> None:
    connection.execute(
        "DELETE FROM sketches WHERE table_id IN (SELECT table_id FROM tables WHERE retired)"
    )


def put(connection: Connection, table_ids: Ids, column_ids: Ids, inferred: bulk.Rows) -> None:
    """Replaces what these columns were inferred to refer to, and these tables' declared keys."""
    ids = {"tables": table_ids, "columns": column_ids}
    connection.execute(
        """DELETE FROM relationships
           WHERE %(columns)s::bigint[] IS NULL
              OR CASE WHEN declared THEN ARRAY[from_table_id, to_table_id] && %(tables)s::bigint[]
                      ELSE from_column_ids && %(columns)s::bigint[] END""",
        ids,
    )
    connection.cursor().executemany(
        """INSERT INTO relationships
           SELECT c.table_id, k.table_id, ARRAY[c.column_id], ARRAY[k.column_id], %(confidence)s,
                  false, %(evidence)s,
                  CASE WHEN c.is_unique THEN 'one_to_one' ELSE 'many_to_one' END
           FROM columns c, columns k
           WHERE (c.column_id, k.column_id) = (%(column_id)s, %(key_id)s)""",
        [row._asdict() for row in inferred],  # type: ignore[attr-defined]
    )
    connection.execute(
        """INSERT INTO relationships
           SELECT t.table_id, u.table_id, own.ids, own.keys, 1, true, 'declared as a foreign key',
                  CASE WHEN own.is_unique OR t.declared_key <> '{}' AND t.declared_key <@ f.columns
                       THEN 'one_to_one' ELSE 'many_to_one' END
           FROM tables t
           CROSS JOIN jsonb_to_recordset(t.foreign_keys)
                   AS f (columns text[], schema text, "table" text, keys text[])
           JOIN tables u ON (u.source_id, u.schema_name, u.table_name)
                          = (t.source_id, f.schema, f."table")
           JOIN LATERAL (
             SELECT array_agg(c.column_id ORDER BY n) AS ids, bool_or(c.is_unique) AS is_unique,
                    array_agg(k.column_id ORDER BY n) AS keys
             FROM unnest(f.columns, f.keys) WITH ORDINALITY AS pair (own, key, n)
             JOIN columns c ON (c.table_id, c.identifier) = (t.table_id, pair.own)
             JOIN columns k ON (k.table_id, k.identifier) = (u.table_id, pair.key)
           ) own ON cardinality(own.ids) = cardinality(f.columns)
           WHERE NOT t.retired AND (%(tables)s::bigint[] IS NULL OR t.table_id = ANY(%(tables)s)
                                    OR u.table_id = ANY(%(tables)s))
           ON CONFLICT DO NOTHING""",
        ids,
    )


def _holders(tokens: str, side: str, most: int) -> str:
    """A query for the columns that offer or seek each token, unless there are more than `most`."""
    return f"""SELECT * FROM (
                 SELECT token, ARRAY(SELECT column_id FROM sketches WHERE {side} @> ARRAY[token]
                                     LIMIT {most + 1}) AS holders
                 FROM ({tokens}) t OFFSET 0) h
               WHERE cardinality(holders) <= {most}"""


@contextmanager
def _indexes_only(connection: Connection) -> Iterator[None]:
    """The planner expects so many holders of any token that it would scan for the first few."""
    with connection.transaction(force_rollback=True):
        connection.execute("SET LOCAL enable_seqscan = off; SET LOCAL jit = off")
        yield
