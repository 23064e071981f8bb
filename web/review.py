"""The review queue, and the one address that takes a steward's decisions."""

from typing import Any

import psycopg
from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for

from .database import cached_rows, connection, page, row, rows

blueprint = Blueprint("review", __name__)

_PARTS = {
    "suggested": "value IS NOT NULL",
    "unknown": "value IS NULL",
    "sensitive": "sensitivity <> 'none'",
}


@blueprint.get("/review")
def queue() -> str:
    condition = _PARTS.get(request.args.get("only", ""), "true")
    # The view is in order, and a lateral join keeps it.
    items = page(
        f"""SELECT q.*, c.data_type, c.distinct_ratio, c.null_ratio, c.mean_length,
                   (SELECT entity_type FROM semcat.tables WHERE table_id = q.table_id)
            FROM (SELECT * FROM semcat.review_queue WHERE {condition} {{page}}) q,
            LATERAL (SELECT * FROM semcat.columns WHERE column_id = q.column_id OFFSET 0) c""",
        read=cached_rows,
    )
    return render_template("review.html", page=items)


@blueprint.app_template_global()
def type_names() -> list[Any]:
    return rows("SELECT name, description FROM semcat.column_types ORDER BY name")


@blueprint.post("/columns/<int:column_id>/decisions")
def decide(column_id: int) -> Any:
    """Answers the queue's script with no content, and a plain form with the column's page."""
    column = row("SELECT table_id FROM semcat.columns WHERE column_id = %(id)s", id=column_id)
    action, kind, value = (request.form[name].strip() for name in ("do", "kind", "value"))
    if action not in ("accept", "reject", "undo"):
        abort(400, "A decision is to accept, reject or undo.")
    try:
        with connection().transaction():
            steward = current_app.config["STEWARD"]
            rows("SELECT set_config('semcat.steward', %(name)s, true)", name=steward)
            call = f"SELECT semcat.{action}(%(id)s, %(kind)s, %(value)s)"
            rows(call, id=column_id, kind=kind, value=value)
    except psycopg.errors.InvalidParameterValue as refusal:
        abort(400, f"{refusal.diag.message_primary}.")
    if request.accept_mimetypes.best == "application/json":
        return "", 204
    place = {"table_id": column.table_id, "column": column_id}
    return redirect(url_for("table.show", **place, _anchor=f"c{column_id}"), 303)
