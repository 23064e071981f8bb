"""A table's page, with the panel of one of its columns."""

from collections import defaultdict

from flask import Blueprint, render_template, request

from .database import PAGE_SIZE, page, row, rows

blueprint = Blueprint("table", __name__)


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
