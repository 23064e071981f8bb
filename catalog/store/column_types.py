"""Semantic types, sensitivity, and clusters."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from .. import schema
from ..connection import Connection
from . import bulk
from .bulk import Ids
from .embeddings import Index


def put_types(connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
    """Replaces all types, built-in and users'."""
    names = [row["name"] for row in rows]
    connection.execute("DELETE FROM column_types WHERE name <> ALL(%s)", [names])
    bulk.upsert(connection, schema.column_types, rows)


def parents(connection: Connection) -> dict[str, str | None]:
    return dict(bulk.select(connection, schema.column_types, "name", "parent"))


def semantic_types(connection: Connection, table_ids: Sequence[int]) -> dict[int, str | None]:
    """By column id, with stewards' decisions."""
    query = "SELECT column_id, semantic_type FROM semcat.columns WHERE table_id = ANY(%s)"
    return dict(connection.execute(query, [list(table_ids)]).fetchall())


def assessments(connection: Connection) -> dict[int, tuple[str | None, str | None]]:
    """By id, every column's semantic type and sensitivity, with stewards' decisions."""
    rows = connection.execute("SELECT column_id, semantic_type, sensitivity FROM semcat.columns")
    return {row.column_id: row[1:] for row in rows}


def typed_columns(
    connection: Connection, index: Index, table_ids: Ids = None, column_ids: Ids = None
) -> list[Any]:
    """Embedded columns, ordered by names, with the classifier's own typing as `own_...`."""
    chosen = "c.table_id = ANY(%(tables)s)" if table_ids is not None else "true"
    chosen += " AND column_id = ANY(%(columns)s)" if column_ids is not None else ""
    return connection.execute(
        f"""SELECT column_id, c.table_name, c.column_name, c.data_type, c.semantic_type,
                   y.semantic_type AS own_type, y.confidence AS own_confidence,
                   y.sensitivity AS own_sensitivity, y.evidence AS own_evidence
            FROM semcat.columns c JOIN typings y USING (column_id)
            JOIN column_embeddings e USING (column_id)
            WHERE e.index_id = %(index)s AND {chosen}
            ORDER BY source COLLATE "C", schema_name COLLATE "C", table_name COLLATE "C",
                     position""",
        {
            "index": index.index_id,
            "tables": list(table_ids or ()),
            "columns": list(column_ids or ()),
        },
    ).fetchall()


def fit_into_clusters(connection: Connection, index: Index, table_ids: Sequence[int]) -> None:
    """Puts these tables' columns with the nearest centre."""
    bulk.delete(connection, schema.cluster_members, table_id=table_ids)
    connection.execute(
        """WITH centres AS MATERIALIZED (SELECT cluster_id, widened(centre) AS centre FROM clusters)
           INSERT INTO cluster_members (column_id, cluster_id, closeness)
           SELECT column_id, nearest.*
           FROM (SELECT column_id, widened(embedding) AS embedding
                 FROM semcat.columns JOIN column_embeddings USING (column_id)
                 WHERE table_id = ANY(%s) AND index_id = %s OFFSET 0) e,
                LATERAL (SELECT cluster_id, cosine(centre, e.embedding) FROM centres
                         ORDER BY 2 DESC, 1 LIMIT 1) nearest""",
        [list(table_ids), index.index_id],
    )


@contextmanager
def noting_flags(connection: Connection, run_id: int, column_ids: Sequence[int]) -> Iterator[None]:
    """Notes which of these columns the block flags, retypes, or reopens a decision on."""
    query = """SELECT table_id, column_id, 'new personal data', sensitivity FROM semcat.columns
               WHERE column_id = ANY(%(ids)b::bigint[]) AND sensitivity <> 'none'
               UNION
               SELECT table_id, column_id, 'type suggested', g.semantic_type
               FROM suggestions g JOIN typings y USING (column_id) JOIN columns USING (column_id)
               WHERE column_id = ANY(%(ids)b::bigint[])
                 AND g.semantic_type IS DISTINCT FROM y.semantic_type
               UNION
               SELECT table_id, column_id, 'decision reopened',
                      format('%%s %%s %%sed by %%s', kind, value, verdict, decided_by)
               FROM semcat.decisions WHERE column_id = ANY(%(ids)b::bigint[]) AND is_reopened"""

    parameters = {"ids": list(column_ids)}
    before = set(connection.execute(query, parameters))
    yield
    if new := set(connection.execute(query, parameters)) - before:
        bulk.copy(connection, schema.changes, sorted(new, key=str), run_id=run_id)
