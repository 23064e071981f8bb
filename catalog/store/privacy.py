"""Reads and writes of whose rows a table holds, and of what is sensitive in it."""

from collections.abc import Mapping, Sequence
from typing import Any

from .. import schema
from ..connection import Connection
from . import bulk

_BY_NAMES = 's.name COLLATE "C", t.schema_name COLLATE "C", t.table_name COLLATE "C"'


def put_categories(connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
    """Only if they differ, so that jobs do not wait for one another here."""
    stored = [row._asdict() for row in bulk.select(connection, schema.categories)]
    bulk.upsert(connection, schema.categories, [row for row in rows if row not in stored])


def subjects(connection: Connection) -> list[Any]:
    """Ordered by names. `is_person` is null unless a steward gave the table its entity type."""
    return connection.execute(
        f"""SELECT j.*, (
                     SELECT bool_or(v.top_type = 'Person') FROM decisions d, semcat.tables v
                     WHERE (d.source, d.schema_name, d.table_name, d.column_name, d.kind, d.verdict)
                         = (s.name, t.schema_name, t.table_name, '', 'entity_type', 'accept')
                       AND v.table_id = t.table_id) AS is_person
            FROM table_subjects j JOIN tables t USING (table_id) JOIN sources s USING (source_id)
            WHERE NOT t.retired ORDER BY {_BY_NAMES}"""
    ).fetchall()


def keys(connection: Connection, of_views: float) -> list[Any]:
    """Declared and inferred, ordered by names. Then each view, with each table that it reads.

    A key leads to people no more than any of its columns does: (tenant_id, created_by) hardly.
    """
    reads = connection.execute(
        """SELECT v.table_id, t.table_id AS target, ARRAY[]::bigint[] AS own,
                  ARRAY[]::bigint[] AS theirs, 1 AS confidence, %s::float8 AS leads
           FROM tables v, unnest(v.reads) AS hint JOIN tables t USING (hint)
           WHERE t.source_id = v.source_id AND NOT t.retired""",
        [of_views],
    ).fetchall()
    references = connection.execute(
        f"""SELECT r.from_table_id, r.to_table_id, from_column_ids, to_column_ids, r.confidence,
                   own.leads
            FROM current_relationships r JOIN LATERAL (
              SELECT min(leads) AS leads, array_agg(position ORDER BY position) AS positions
              FROM columns JOIN assessments USING (column_id)
              WHERE column_id = ANY(from_column_ids)) own ON own.leads IS NOT NULL
            JOIN tables t ON t.table_id = r.from_table_id
            JOIN sources s USING (source_id) JOIN tables u ON u.table_id = r.to_table_id
            ORDER BY {_BY_NAMES}, own.positions,
                     u.schema_name COLLATE "C", u.table_name COLLATE "C" """
    ).fetchall()
    return references + reads


def assessed(connection: Connection, whole: Sequence[int], waiting: Sequence[int]) -> list[Any]:
    """The columns of the first tables, and the undecided ones of the second, with their verdicts.

    Their tables are locked, so that no per-table job replaces them meanwhile.
    """
    ids = {"whole": list(whole), "all": [*whole, *waiting]}
    connection.execute(
        "SELECT FROM tables WHERE table_id = ANY(%(all)s) ORDER BY table_id FOR NO KEY UPDATE", ids
    )
    return connection.execute(
        """SELECT table_id, a.*, y.sensitivity, y.probability, y.reason AS told
           FROM columns c JOIN assessments a USING (column_id) JOIN typings y USING (column_id)
           WHERE table_id = ANY(%(all)s) AND NOT retired
             AND (y.sensitivity IS NULL OR table_id = ANY(%(whole)s))""",
        ids,
    ).fetchall()
