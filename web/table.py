"""A table's page, with the panel of one of its columns."""

from collections import defaultdict
from typing import Any

from flask import Blueprint, render_template, request

from ..catalog.store.decisions import history
from .database import PAGE_SIZE, connection, page, row, rows

blueprint = Blueprint("table", __name__)

_EDITS = 8
_VIEWS = "SELECT * FROM semcat.entity_tables WHERE table_id = %(id)s ORDER BY view_name"
_OWN = "(source, schema_name, table_name) = (%(source)s, %(schema_name)s, %(table_name)s)"
_EDITED = f"SELECT DISTINCT edit_id FROM semcat.edits WHERE {_OWN} ORDER BY 1 DESC LIMIT {_EDITS}"


@blueprint.get("/tables/<int:table_id>")
def show(table_id: int) -> str:
    found = row("SELECT * FROM semcat.tables WHERE table_id = %(id)s", id=table_id)
    # PostgreSQL allows a table 1,600 columns at most.
    every = rows(
        "SELECT * FROM semcat.columns WHERE table_id = %(id)s ORDER BY position", id=table_id
    )
    ids = [column.column_id for column in every]
    asked = request.args.get("column", type=int)
    columns = page(
        "SELECT * FROM semcat.columns WHERE table_id = %(id)s ORDER BY position {page}",
        default=ids.index(asked) // PAGE_SIZE + 1 if asked in ids else 1,
        id=table_id,
    )
    shown = {column.column_id: column for column in columns.rows}
    chosen = (
        shown.get(asked) or shown.get(found.subject_column_id) or next(iter(columns.rows), None)
    )
    candidates = defaultdict(list)
    for candidate in rows(
        """SELECT * FROM semcat.ontology_candidates WHERE column_id = ANY(%(ids)s)
           ORDER BY ontology, rank, term_iri""",
        ids=list(shown),
    ):
        candidates[candidate.column_id].append(candidate)
    return render_template(
        "table.html",
        table=found,
        every=every,
        columns=columns,
        chosen=chosen,
        candidates=candidates,
        key=rows(
            "SELECT * FROM semcat.keys WHERE table_id = %(id)s ORDER BY position", id=table_id
        ),
        keyed=rows(
            """SELECT table_name, entity_type FROM semcat.tables
               WHERE (source, schema_name) = (%(source)s, %(schema_name)s)
               ORDER BY 1 LIMIT 1000""",
            **found._asdict(),
        ),
        views=rows(_VIEWS, id=table_id),
        is_pending=_is_pending(found),
        history=history(connection(), _EDITS, [e[0] for e in rows(_EDITED, **found._asdict())]),
        decisions=rows(
            """SELECT * FROM semcat.decisions WHERE column_id = %(id)s AND kind <> 'term'
               ORDER BY kind, value""",
            id=chosen and chosen.column_id,
        ),
        similar_columns=rows(
            "SELECT * FROM semcat.similar_columns(%(id)s, 5)", id=chosen and chosen.column_id
        ),
        similar_tables=rows(
            """SELECT s.*, t.type_id, t.top_type_id FROM semcat.similar_tables(%(id)s, 5) s
               JOIN semcat.tables t USING (table_id) ORDER BY s.score DESC, s.table_name""",
            id=table_id,
        ),
        relationships=page(
            """SELECT * FROM (
                   SELECT * FROM semcat.joins WHERE from_table_id = %(id)s UNION
                   SELECT * FROM semcat.joins WHERE to_table_id = %(id)s) r
               ORDER BY from_table_id <> %(id)s, from_table, from_column_ids, to_column_ids
               {page}""",
            size=10,
            parameter="relationships",
            id=table_id,
        ),
    )


def _is_pending(table: Any) -> bool:
    """Whether its type or views were decided after the last run that inferred anything."""
    query = f"""SELECT FROM semcat.edits WHERE {_OWN} AND kind IN ('entity_type', 'view_member')
                AND made_at > (SELECT max(r.finished_at) FROM semcat.coverage
                               JOIN semcat.runs r USING (run_id)) LIMIT 1"""
    return bool(rows(query, **table._asdict()))
