"""What assistants are told, read from the public views alone, so that a reader can."""

from collections.abc import Sequence
from typing import Any

from psycopg.rows import dict_row

from ..connection import Connection

Record = dict[str, Any]


def records(connection: Connection, query: str, /, **values: Any) -> list[Record]:
    return connection.cursor(row_factory=dict_row).execute(query, values).fetchall()


def version(connection: Connection) -> Any:
    """Changes whenever a run ends, a table comes or goes, or a steward decides."""
    return connection.execute(
        """SELECT * FROM
             (SELECT count(finished_at) AS runs, max(finished_at) AS ran FROM semcat.runs) r,
             (SELECT count(*) AS decisions, max(decided_at) AS decided FROM semcat.decisions) d,
             (SELECT array_agg((source, table_count)::text ORDER BY source) AS sources
              FROM semcat.sources) s"""
    ).fetchone()


def all_tables(connection: Connection) -> list[Any]:
    return connection.execute(
        """SELECT table_id, source, schema_name, table_name, coalesce(headers, '{}') AS headers,
                  array_remove(ARRAY[source, schema_name, entity_type, top_type, left(comment, 500)]
                               || types || categories || comments, NULL) AS about
           FROM semcat.tables LEFT JOIN (
             SELECT table_id, array_agg(column_name ORDER BY position) AS headers,
                    array_agg(semantic_type) AS types, array_agg(category) AS categories,
                    array_agg(left(comment, 500)) AS comments
             FROM semcat.columns GROUP BY 1) c USING (table_id)
           ORDER BY source COLLATE "C", schema_name COLLATE "C", table_name COLLATE "C" """
    ).fetchall()


def all_keys(connection: Connection) -> list[Any]:
    return connection.execute(
        """SELECT from_table_id, to_table_id, confidence >= 0.98 AS is_sure
           FROM semcat.relationships WHERE position = 1"""
    ).fetchall()


def tables(connection: Connection, table_ids: Sequence[int]) -> list[Record]:
    """In the order given. `sql_name` has the schema and the name that a query must use."""
    query = """
        SELECT source, schema_name, table_name, table_id,
               CASE WHEN relation IS NULL THEN kind ELSE 'postgres' END AS dialect,
               coalesce(parse_ident(relation), ARRAY[schema_name, table_name]) AS sql_name,
               row_count, entity_type, table_role, table_description AS description,
               left(comment, 500) AS comment
        FROM semcat.tables JOIN (SELECT source, kind FROM semcat.sources) s USING (source)
        WHERE table_id = ANY(%(ids)s) ORDER BY array_position(%(ids)s::bigint[], table_id)"""
    return records(connection, query, ids=list(table_ids))


def columns(connection: Connection, table_ids: Sequence[int]) -> list[Record]:
    query = """
        SELECT table_id, column_name, identifier, data_type, semantic_type,
               column_id IN (SELECT column_id FROM semcat.keys WHERE table_id = ANY(%(ids)s))
                 AS primary_key,
               sensitivity, data_category, special_category, left(comment, 500) AS comment
        FROM semcat.columns WHERE table_id = ANY(%(ids)s) ORDER BY position"""
    return records(connection, query, ids=list(table_ids))


def joins(connection: Connection, table_ids: Sequence[int], both_ends: bool) -> list[Record]:
    """The keys with one end, or both, among these tables. Columns go by their names in SQL."""
    identifiers = """ARRAY(SELECT (SELECT identifier FROM semcat.columns WHERE column_id = id)
                           FROM unnest({0}_column_ids) AS id) AS {0}_columns"""
    query = f"""
        SELECT from_table_id, from_source, from_schema, from_table, {identifiers.format("from")},
               to_table_id, to_source, to_schema, to_table, {identifiers.format("to")},
               cardinality, condition, confidence, declared, decided_by
        FROM semcat.joins
        WHERE from_table_id = ANY(%(ids)s) {"AND" if both_ends else "OR"} to_table_id = ANY(%(ids)s)
        ORDER BY array_position(%(ids)s::bigint[], from_table_id), from_table, from_columns,
                 to_table, relationship_id"""
    return records(connection, query, ids=list(table_ids))
