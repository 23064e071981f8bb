"""Reads and writes of sketches, keys and relationships."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .. import schema
from ..connection import Connection, one
from . import bulk
from .bulk import Ids

# When a table is fitted into a large catalog, this many other tables may be looked at again.
_MOST_REVISITED = 100

_AMONG = "(%(ids)s::bigint[] IS NULL OR t.table_id = ANY(%(ids)s)) AND NOT t.retired"


def secret(connection: Connection) -> bytes:
    """What this catalog's sketches are hashed with."""
    return bytes(bulk.select(connection, schema.sketch_key)[0].key)


def put_sketches(connection: Connection, table_ids: Sequence[int], rows: bulk.Rows) -> None:
    """As `bulk.replace`, in text: psycopg takes longer over the tokens than finding them did."""
    bulk.delete(connection, schema.sketches, table_id=table_ids)
    statement = f"COPY sketches ({', '.join(schema.sketches.c.keys())}) FROM STDIN"
    with connection.cursor().copy(statement) as stream:
        for *fields, offers, seeks in rows:
            arrays = (f"{{{','.join(map(str, tokens))}}}" for tokens in (offers, seeks))
            stream.write_row((*fields, *arrays))


def affected(connection: Connection, table_ids: Sequence[int]) -> list[int]:
    """These tables, those that referred to them or declare so, and those that now might."""
    # Every look-up in a GIN index reads the whole list of its pending insertions.
    for index in ("sketches_offers", "sketches_seeks"):
        connection.execute("SELECT gin_clean_pending_list(%s)", [index])
    with _indexes_only(connection):
        seekers = connection.execute(
            f"""SELECT table_id FROM ({_holders("offers", "seeks", _MOST_REVISITED)}) h,
                     unnest(holders) AS table_id
                GROUP BY 1 ORDER BY min(cardinality(holders)), 1 LIMIT {_MOST_REVISITED}""",
            {"ids": list(table_ids)},
        ).fetchall()
    referring = connection.execute(
        """SELECT from_table_id FROM relationships WHERE to_table_id = ANY(%(ids)s)
           UNION SELECT t.table_id FROM tables u JOIN tables t USING (source_id)
           WHERE u.table_id = ANY(%(ids)s) AND t.foreign_keys @> jsonb_build_array(
                   jsonb_build_object('schema', u.schema_name, 'table', u.table_name))""",
        {"ids": list(table_ids)},
    ).fetchall()
    return sorted({*table_ids, *(row[0] for row in seekers + referring)})


def near(connection: Connection, table_ids: Sequence[int], most_keys: int) -> list[int]:
    """These tables, and those that offer a token which they seek."""
    query = (
        f"SELECT ARRAY(SELECT unnest(holders) FROM ({_holders('seeks', 'offers', most_keys)}) h)"
    )
    with _indexes_only(connection):
        return sorted({*table_ids, *one(connection, query, {"ids": list(table_ids)})})


def tables(connection: Connection, table_ids: Ids) -> list[Any]:
    """Ordered by names."""
    return connection.execute(
        f"""SELECT table_id, ARRAY[s.name, schema_name, table_name] AS place, row_count,
                   ARRAY(SELECT name FROM columns c WHERE c.table_id = t.table_id AND NOT retired
                         ORDER BY position) AS headers
            FROM tables t JOIN sources s USING (source_id) WHERE {_AMONG}
            ORDER BY ARRAY[s.name, schema_name, table_name] COLLATE "C" """,
        {"ids": table_ids},
    ).fetchall()


def sketches(connection: Connection, table_ids: Ids) -> Iterator[Any]:
    return connection.cursor().stream(
        f"""SELECT t.table_id, column_id, position - 1 AS place, is_unique,
                   quote_ident(identifier) AS identifier,
                   form, hashes, sampled, filled, variety, low, high, offers, seeks
            FROM sketches k JOIN tables t USING (table_id) JOIN columns c USING (column_id)
            WHERE {_AMONG} AND NOT c.retired ORDER BY 1, 3""",
        {"ids": table_ids},
        binary=True,
        size=1000,
    )


def likely_keys(connection: Connection, table_ids: Ids) -> list[Any]:
    """A table's one, if a steward accepted it, and otherwise those that none rejected."""
    return connection.execute(
        f"""WITH decided AS MATERIALIZED (TABLE decided_keys)
            SELECT table_id, column_ids, confidence FROM (
              SELECT table_id, column_ids, 1::real AS confidence FROM decided
              WHERE verdict = 'accept'
              UNION ALL
              SELECT table_id, column_ids, confidence FROM keys k WHERE NOT EXISTS (
                SELECT FROM decided d WHERE d.table_id = k.table_id
                  AND (verdict = 'accept'
                       OR d.column_ids @> k.column_ids AND d.column_ids <@ k.column_ids))
            ) k JOIN tables t USING (table_id) WHERE {_AMONG}
            ORDER BY confidence DESC, column_ids""",
        {"ids": table_ids},
    ).fetchall()


def declared(connection: Connection, table_ids: Ids) -> list[Any]:
    """The foreign keys of these tables, to tables that are in the catalog."""
    return connection.execute(
        f"""SELECT t.table_id, u.table_id AS target, own.ids, own.keys
            FROM tables t
            CROSS JOIN jsonb_to_recordset(t.foreign_keys)
                    AS f (columns text[], schema text, "table" text, keys text[])
            JOIN tables u ON (u.source_id, u.schema_name, u.table_name, u.retired)
                           = (t.source_id, f.schema, f."table", false)
            JOIN LATERAL (
              SELECT array_agg(c.column_id ORDER BY n) AS ids,
                     array_agg(k.column_id ORDER BY n) AS keys
              FROM unnest(f.columns, f.keys) WITH ORDINALITY AS pair (own, key, n)
              JOIN columns c ON (c.table_id, c.identifier) = (t.table_id, pair.own)
              JOIN columns k ON (k.table_id, k.identifier) = (u.table_id, pair.key)
            ) own ON cardinality(own.ids) = cardinality(f.columns)
            WHERE {_AMONG} AND t.foreign_keys <> '[]' ORDER BY 3, 4""",
        {"ids": table_ids},
    ).fetchall()


def trusted(connection: Connection, table_ids: Ids, redone: Sequence[int]) -> list[Any]:
    """These tables' foreign keys that stewards accepted, and all of those that are not `redone`."""
    return connection.execute(
        f"""SELECT from_table_id, to_table_id, from_column_ids, to_column_ids
            FROM current_relationships JOIN tables t ON table_id = from_table_id
            WHERE {_AMONG} AND (decided_by = 'steward' OR table_id <> ALL(%(redone)s::bigint[]))
            ORDER BY 3, 4""",
        {"ids": table_ids, "redone": list(redone)},
    ).fetchall()


def forget_retired(connection: Connection) -> None:
    connection.execute(
        "DELETE FROM sketches WHERE table_id IN (SELECT table_id FROM tables WHERE retired)"
    )


def put(connection: Connection, table_ids: Ids, rows: Sequence[Sequence[Any]]) -> None:
    """Replaces these tables' foreign keys. One that waits for its sketches keeps the inferred."""
    connection.execute(
        """DELETE FROM relationships r USING tables t
           WHERE t.table_id = from_table_id
             AND (%(ids)s::bigint[] IS NULL OR t.table_id = ANY(%(ids)s))
             AND (declared OR retired OR fingerprint <> '' AND analysed = version
                  OR EXISTS (SELECT FROM sketches k WHERE k.table_id = t.table_id))""",
        {"ids": table_ids},
    )
    names = schema.relationships.c.keys()
    bulk.upsert(connection, schema.relationships, [dict(zip(names, r, strict=True)) for r in rows])


def _holders(ours: str, theirs: str, most: int) -> str:
    """A query for the tables that have each of our tokens, unless more than `most` columns do."""
    return f"""SELECT * FROM (
                 SELECT ARRAY(SELECT table_id FROM sketches WHERE {theirs} @> ARRAY[token]
                              LIMIT {most + 1}) AS holders
                 FROM (SELECT DISTINCT unnest({ours}) AS token FROM sketches
                       WHERE table_id = ANY(%(ids)s)) t OFFSET 0) h
               WHERE cardinality(holders) <= {most}"""


@contextmanager
def _indexes_only(connection: Connection) -> Iterator[None]:
    """The planner expects so many holders of any token that it would scan for the first few."""
    with connection.transaction(force_rollback=True):
        connection.execute("SET LOCAL enable_seqscan = off; SET LOCAL jit = off")
        yield
