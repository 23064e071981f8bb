"""The review queue, a group of its items, and what scans and decisions changed."""

from typing import Any

from flask import Blueprint, abort, render_template, request

from ..catalog.store import decisions, queue
from .database import PAGE_SIZE, connection, page, rows

blueprint = Blueprint("review", __name__)

KINDS = {
    "sensitivity": "Personal data",
    "relationship": "Foreign key",
    "primary_key": "Primary key",
    "entity_type": "Table type",
    "semantic_type": "Column type",
    "term": "Term",
    "category": "Category",
    "overlap": "Overlap",
    "view_member": "Entity view",
    "alignment": "Alignment",
    "type_name": "Type's name",
    "type_parent": "Type's parent",
}
_EDITS = 25


@blueprint.get("/review")
def items() -> str:
    """A page begins after a given item, since those before it leave as they are decided."""
    priority, last = request.args.get("priority", type=float), request.args.get("after", type=int)
    after = None if priority is None or last is None else (priority, last)
    filters = {name: request.args.get(name) for name in queue.FILTERS}
    found = queue.groups(connection(), PAGE_SIZE + 1, after, **filters).fetchall()
    return render_template(
        "review.html",
        items=found[:PAGE_SIZE],
        has_next=len(found) > PAGE_SIZE,
        columns=_columns(found),
        kinds=[(kind, KINDS[kind]) for kind in queue.KINDS],
    )


@blueprint.get("/review/<int(signed=True):group_id>")
def group(group_id: int) -> str:
    found = rows("SELECT * FROM semcat.review_groups WHERE group_id = %(id)s", id=group_id)
    if not found:
        abort(404, "These have been decided, or a scan has grouped them anew.")
    members = queue.members(connection(), group_id)
    return render_template("group.html", items=found, members=members, columns=_columns(found))


@blueprint.get("/changes")
def changes() -> str:
    edits = page("SELECT DISTINCT edit_id FROM semcat.edits ORDER BY 1 DESC {page}", _EDITS)
    runs = page(
        """SELECT r.*, c.counts
           FROM (SELECT * FROM semcat.runs
                 WHERE command NOT IN ('review', 'type') OR failure_count > 0
                    OR run_id IN (SELECT run_id FROM semcat.changes)
                 ORDER BY run_id DESC {page}) r, LATERAL (
               SELECT json_agg(json_build_array(change, count) ORDER BY change DESC) AS counts
               FROM (SELECT change, count(*) FROM semcat.changes
                     WHERE run_id = r.run_id GROUP BY 1) counted) c
           ORDER BY run_id DESC""",
        size=10,
        parameter="runs",
    )
    history = decisions.history(connection(), _EDITS, [edit.edit_id for edit in edits.rows])
    return render_template("changes.html", edits=edits, history=history, runs=runs)


@blueprint.get("/changes/runs/<int:run_id>")
def run(run_id: int) -> str:
    found = page(
        """SELECT * FROM semcat.changes WHERE run_id = %(id)s AND change = %(change)s
           ORDER BY source, schema_name, table_name, column_id {page}""",
        id=run_id,
        change=request.args.get("change", ""),
    )
    return render_template("run.html", page=found, run_id=run_id)


@blueprint.get("/changes/edits/<int:edit_id>")
def edit(edit_id: int) -> str:
    query = "SELECT * FROM semcat.edits WHERE edit_id = %(id)s ORDER BY step {page}"
    return render_template("edit.html", page=page(query, id=edit_id), edit_id=edit_id)


@blueprint.app_template_global()
def choices(kind: str) -> list[Any]:
    """The values that a steward may set, each with what it means."""
    return rows(
        {
            "semantic_type": "SELECT name, description FROM semcat.column_types ORDER BY 1",
            "entity_type": "SELECT name, path FROM semcat.taxonomy ORDER BY 1",
            "category": "SELECT name, title FROM semcat.categories ORDER BY 2",
        }[kind]
    )


@blueprint.app_template_filter()
def kind_title(kind: str) -> str:
    return KINDS[kind]


def _columns(items: list[Any]) -> dict[int, Any]:
    query = "SELECT * FROM semcat.columns WHERE column_id = ANY(%(ids)s)"
    return {c.column_id: c for c in rows(query, ids=[item.column_id for item in items])}
