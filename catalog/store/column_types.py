"""Semantic types, sensitivity, clusters, and the order of the review queue."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from .. import schema
from ..connection import Connection
from . import bulk
from .bulk import Ids
from .embeddings import Index

# Columns of one cluster and one type form a group, and a decision on one spreads to the rest. So a
# group's uncertainty adds up for its most typical column, and counts less for each further one.
# It is in whole thousandths, so that its sums do not depend on the order of the rows.
_RANK = """
    WITH fresh AS (
        SELECT column_id, coalesce(k.cluster_id, 0) AS cluster_id, k.closeness,
               coalesce(semantic_type, '') AS semantic_type,
               source, schema_name, table_name, position,
               CASE WHEN NOT (type_is_accepted OR decided_by = 'steward' AND semantic_type IS NULL)
                    THEN ((1 - coalesce(confidence, 0.3))
                          * CASE sensitivity WHEN 'none' THEN 1000 ELSE 2000 END)::integer
               END AS uncertainty
        FROM semcat.columns LEFT JOIN cluster_members k USING (column_id) WHERE {chosen}),
    kept AS (
        SELECT cluster_id, semantic_type, count(*) AS size, count(uncertainty) AS open,
               sum(uncertainty) AS total
        FROM priorities GROUP BY 1, 2)
    INSERT INTO priorities (column_id, cluster_id, semantic_type, uncertainty, others, priority)
    SELECT column_id, cluster_id, semantic_type, uncertainty,
           coalesce(open, 0) + count(uncertainty) OVER alike - (uncertainty IS NOT NULL)::integer,
           (coalesce(total, 0) + coalesce(sum(uncertainty) OVER alike, 0))::float8 / 1000
           / (coalesce(size, 0) + row_number() OVER alike) ^ 2
    FROM fresh LEFT JOIN kept USING (cluster_id, semantic_type)
    WINDOW alike AS (
        PARTITION BY cluster_id, semantic_type
        ORDER BY uncertainty IS NOT NULL, closeness * uncertainty DESC NULLS LAST,
                 source COLLATE "C", schema_name COLLATE "C", table_name COLLATE "C", position
        ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)"""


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


def rank_for_review(connection: Connection, table_ids: Ids = None) -> None:
    """Ranks all columns, or puts those of the given tables behind the others of their groups."""
    bulk.delete(connection, schema.priorities, table_id=table_ids)
    chosen = "true" if table_ids is None else "table_id = ANY(%(tables)s)"
    connection.execute(_RANK.format(chosen=chosen), {"tables": list(table_ids or ())})


@contextmanager
def noting_flags(connection: Connection, run_id: int, column_ids: Sequence[int]) -> Iterator[None]:
    """Notes which of these columns the block flags as sensitive, or reopens a decision on."""
    query = """SELECT table_id, column_id, 'new personal data', sensitivity FROM semcat.columns
               WHERE column_id = ANY(%(ids)b::bigint[]) AND sensitivity <> 'none'
               UNION
               SELECT table_id, column_id, 'decision reopened',
                      format('%%s %%s %%sed by %%s', kind, value, verdict, decided_by)
               FROM semcat.decisions WHERE column_id = ANY(%(ids)b::bigint[]) AND is_reopened"""

    parameters = {"ids": list(column_ids)}
    before = set(connection.execute(query, parameters))
    yield
    if new := set(connection.execute(query, parameters)) - before:
        bulk.copy(connection, schema.changes, sorted(new), run_id=run_id)
