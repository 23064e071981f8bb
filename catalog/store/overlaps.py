"""Reads and writes of tables' sketches, and of the overlaps found from them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from .. import schema
from ..connection import Connection, one
from . import bulk
from .bulk import Ids

# Tables of so few columns, such as (id, name), are alike by accident unless they are named alike.
_MOST_GENERIC_COLUMNS = 3
_MOST_HOLDERS = 30


def listed(connection: Connection, table_ids: Ids) -> list[Any]:
    """The fields of inference.overlaps.candidates.Listed."""
    return connection.execute(
        """SELECT table_id, ARRAY[s.name, schema_name, table_name] AS place,
                  greatest(row_count, sampled_rows) AS rows, row_count_is_estimate,
                  declared_key <> '{}' AS is_keyed, coalesce(r.declared, false) AS is_declared,
                  coalesce(r.inferred, false) AS is_inferred, headers, tokens
           FROM table_sketches k JOIN tables t USING (table_id) JOIN sources s USING (source_id),
           -- Copies seem to refer to one another, which makes neither of them the live one.
           LATERAL (SELECT bool_or(declared) AS declared,
                           bool_or(cardinality <> 'one_to_one' AND NOT EXISTS (
                             SELECT FROM table_sketches o WHERE o.table_id = from_table_id
                             AND (o.headers @> k.headers OR o.headers <@ k.headers))) AS inferred
                    FROM relationships JOIN tables f ON f.table_id = from_table_id
                    WHERE to_table_id = t.table_id AND from_table_id <> to_table_id
                      AND NOT f.retired) r
           WHERE NOT t.retired AND (%(ids)s::bigint[] IS NULL OR table_id = ANY(%(ids)s))""",
        {"ids": table_ids},
        binary=True,
    ).fetchall()


def sketches(connection: Connection, table_ids: Collection[int]) -> list[Any]:
    return connection.execute(
        """SELECT table_id, coalesce(k.column_ids, '{}') AS key,
                  sampled_rows, digest, columns, hashes, layout
           FROM table_sketches
           LEFT JOIN (SELECT * FROM current_keys WHERE table_id = ANY(%(ids)s)) k USING (table_id)
           WHERE table_id = ANY(%(ids)s)""",
        {"ids": list(table_ids)},
        binary=True,
    ).fetchall()


def sharing_tokens(connection: Connection, table_ids: Sequence[int]) -> list[int]:
    """These tables, and for each of their tokens some others that hold it."""
    query = """SELECT array_agg(DISTINCT o.table_id)
               FROM (SELECT DISTINCT unnest(tokens) AS token FROM table_sketches
                     WHERE table_id = ANY(%s)) own,
               LATERAL (SELECT table_id FROM table_sketches WHERE tokens @> ARRAY[token]
                        ORDER BY sampled_rows DESC, table_id LIMIT %s) o"""
    # Every look-up in a GIN index reads the whole list of its pending insertions.
    connection.execute("SELECT gin_clean_pending_list('table_sketches_tokens')")
    return [*table_ids, *(one(connection, query, [list(table_ids), _MOST_HOLDERS]) or ())]


def with_families(connection: Connection, table_ids: Collection[int]) -> list[int]:
    """These tables, their originals, and all that repeat any of those."""
    query = """WITH repeats AS NOT MATERIALIZED (
                 SELECT * FROM found_overlaps WHERE kind <> 'same_layout'),
               own (id) AS (SELECT unnest(%(ids)s::bigint[])
                            UNION SELECT other_table_id FROM repeats WHERE table_id = ANY(%(ids)s))
               TABLE own UNION SELECT table_id FROM repeats JOIN own ON id = other_table_id"""
    return [row.id for row in connection.execute(query, {"ids": list(table_ids)})]


def put(
    connection: Connection, table_ids: Ids, found: bulk.Rows, doubts: Mapping[int, float]
) -> None:
    """Replaces these tables' overlaps, and then regroups the layouts that they have or had."""
    values = {"ids": table_ids, "doubted": list(doubts), "doubts": list(doubts.values())}
    is_own = "(%(ids)s::bigint[] IS NULL OR table_id = ANY(%(ids)s))"
    layouts = one(
        connection,
        f"""SELECT array_agg(DISTINCT layout) FROM table_sketches
            WHERE {is_own} OR table_id IN (
              SELECT table_id FROM found_overlaps WHERE other_table_id = ANY(%(ids)s))""",
        values,
    )
    connection.execute(
        "DELETE FROM table_sketches WHERE table_id IN (SELECT table_id FROM tables WHERE retired)"
    )
    bulk.replace(connection, schema.found_overlaps, found, table_id=table_ids)
    connection.execute(
        f"""UPDATE table_sketches s SET doubt = new.doubt
            FROM (SELECT table_id, coalesce(d.doubt, 0) AS doubt FROM table_sketches
                  LEFT JOIN unnest(%(doubted)s::bigint[], %(doubts)s::real[]) d (table_id, doubt)
                    USING (table_id) WHERE {is_own}) new
            WHERE s.table_id = new.table_id AND s.doubt <> new.doubt""",
        values,
    )
    connection.execute(
        """DELETE FROM found_overlaps o USING table_sketches s
           WHERE o.table_id = s.table_id AND kind = 'same_layout' AND layout = ANY(%s::bigint[])""",
        [layouts],
    )
    connection.execute(
        """INSERT INTO found_overlaps
           SELECT table_id, first, 'same_layout', 1 - doubt,
                  'the same columns, ' || CASE WHEN doubt < 0.5 THEN 'and mostly other rows'
                                               ELSE 'but its rows could not be told apart' END,
                  NULL, NULL, CASE WHEN doubt < 0.5 THEN false END
           FROM (SELECT table_id, doubt, first_value(table_id) OVER (
                          PARTITION BY layout, CASE WHEN cardinality(headers) <= %s
                                               THEN regexp_replace(table_name, '\\d', '', 'g') END
                          ORDER BY length(table_name), s.name COLLATE "C", schema_name COLLATE "C",
                                   table_name COLLATE "C") AS first
                 FROM table_sketches k JOIN tables t USING (table_id)
                 JOIN sources s USING (source_id)
                 WHERE layout = ANY(%s::bigint[])
                   AND NOT EXISTS (SELECT FROM found_overlaps WHERE table_id = k.table_id)) grouped
           WHERE table_id <> first""",
        [_MOST_GENERIC_COLUMNS, layouts],
    )
