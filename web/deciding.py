"""The addresses that take decisions. None overwrites what its page did not show."""

from collections.abc import Callable
from functools import wraps
from types import SimpleNamespace
from typing import Any
from urllib.parse import urldefrag

import psycopg
from flask import Blueprint, abort, current_app, g, redirect, request, url_for

from ..catalog.store import decisions, overview, queue
from ..errors import SemcatError
from ..pipeline.review import NOT_SPREAD, READER, deciding
from .database import connection, row, rows
from .display import moment

blueprint = Blueprint("deciding", __name__)

_CHANGED = "This has changed since the page was loaded. Reload it to see how."


@blueprint.app_template_global()
def rights() -> Any:
    """What this login may do, and the latest edit that the page can show."""
    if "rights" not in g:
        latest = rows("SELECT edit_id FROM semcat.edits ORDER BY 1 DESC LIMIT 1") or [[0]]
        g.rights = SimpleNamespace(**decisions.rights(connection())._asdict(), latest=latest[0][0])
    return g.rights


def _edit(address: str) -> Callable[[Callable[..., object]], Any]:
    """Runs it as one edit. The answer to a script is that edit's id, and to a form its page."""

    def register(action: Callable[..., object]) -> Any:
        @blueprint.post(address)
        @wraps(action)
        def view(**ids: int) -> Any:
            if not rights().decides:
                abort(403, READER)
            decisions.sign(connection(), current_app.config["STEWARD"])
            try:
                with connection().transaction():
                    rows("SELECT set_config('lock_timeout', '10s', true)")
                    action(**ids)
                    edit_id = _unrivalled()
            except SemcatError as refusal:
                abort(400, str(refusal))
            except psycopg.errors.LockNotAvailable:
                abort(503, "Another steward's transaction is still open. Try again.")
            if request.accept_mimetypes.best == "application/json":
                return {"undo": url_for(".undo", edit_id=edit_id)}
            return _back()

        return view

    return register


def _unrivalled() -> int:
    """The edit in hand, which is the latest, since it holds the lock."""
    edit = row("SELECT edit_id, reverts FROM semcat.edits ORDER BY 1 DESC LIMIT 1")
    since = None if edit.reverts else request.form.get("since", type=int)
    for rival in rows("SELECT * FROM semcat.rival_edits(%(id)s, %(n)s)", id=edit[0], n=since):
        abort(
            409,
            f"{rival.made_by} decided on this at {moment(rival.made_at)}, after the page was"
            " loaded. Reload it to see how.",
        )
    return int(edit.edit_id)


@blueprint.app_template_global()
def referrer() -> str:
    """The explorer's page that the request came from, if any."""
    page = urldefrag(request.referrer or "").url
    return page if page.startswith(url_for("pages.overview", _external=True)) else ""


def _back() -> Any:
    anchor = request.form.get("anchor", "")
    return redirect((referrer() or url_for("pages.overview")) + f"#{anchor}" * bool(anchor), 303)


def _fields() -> tuple[str, str, str | None]:
    action, kind = request.form["do"], request.form["kind"]
    if action not in ("accept", "reject", "withdraw"):
        abort(400, "A decision is to accept, reject or withdraw.")
    value = request.form.get("value")
    return action, kind, value and " ".join(value.split()) if request.form.get("typed") else value


def _rule(target_id: int, action: str, kind: str, value: str | None) -> None:
    if action != "withdraw":
        decisions.decide(connection(), target_id, kind, value, action)
    elif not decisions.undo(connection(), target_id, kind, value):
        abort(409, _CHANGED)


def _require_as_shown(column: Any, kind: str) -> None:
    """A decision on sensitivity holds for what was found when it was made."""
    shown = request.form.get("shown")
    if kind in ("sensitivity", "category") and shown not in (None, finding(column)):
        abort(409, _CHANGED)


@blueprint.app_template_filter()
def finding(column: Any) -> str:
    return f"{column.sensitivity} {column.category if column.sensitivity else None}"


@_edit("/columns/<int:column_id>/decisions")
def column(column_id: int) -> None:
    action, kind, value = _fields()
    found = row("SELECT * FROM semcat.columns WHERE column_id = %(id)s", id=column_id)
    if kind not in decisions.COLUMN_KINDS:
        abort(400, f"A column has no {kind} to decide.")
    _require_as_shown(found, kind)
    _rule(column_id, action, kind, value)


@_edit("/tables/<int:table_id>/decisions")
def table(table_id: int) -> None:
    """A key is given by `own` and `other` column ids, and an overlap by the `other` table's."""
    action, kind, value = _fields()
    own, other = (request.form.getlist(name, type=int) for name in ("own", "other"))
    calls = {
        "primary_key": "decide_key(%(id)s, %(own)s::bigint[], %(do)s)",
        "relationship": "decide_relationship(%(own)s::bigint[], %(other)s::bigint[], %(do)s)",
        "overlap": "decide_overlap(%(id)s, (%(other)s::bigint[])[1], %(value)s, %(do)s)",
    }
    if kind not in decisions.TABLE_KINDS:
        abort(400, f"A table has no {kind} to decide.")
    if kind not in calls or action == "withdraw":
        return _rule(table_id, action, kind, value)
    if kind != "overlap" and not own:
        abort(400, "Choose the key's columns.")
    if kind == "relationship" and not other:
        other = _key_named(table_id, value or "")
    with decisions.checked():
        rows(
            f"SELECT semcat.{calls[kind]}",
            id=table_id,
            own=own,
            other=other,
            value=value,
            do=action,
        )
    return None


def _key_named(table_id: int, name: str) -> list[int]:
    """A table's key, or TABLE.COLUMN. Of tables with one name, that in the same schema is meant."""
    own = row("SELECT * FROM semcat.tables WHERE table_id = %(id)s", id=table_id)
    keys = rows(
        """SELECT column_id FROM semcat.keys
           WHERE (source, schema_name, table_name) = (%(source)s, %(schema)s, %(name)s)
           ORDER BY position""",
        source=own.source,
        schema=own.schema_name,
        name=name,
    )
    return [key.column_id for key in keys or [overview.find_column(connection(), name)]]


@_edit("/groups/<int(signed=True):group_id>/decisions")
def group(group_id: int) -> None:
    action, kind, value = _fields()
    members = queue.members(connection(), group_id)
    if len(members) != request.form.get("size", type=int) or action == "withdraw":
        abort(409, _CHANGED)
    for member in members:
        _require_as_shown(member, kind)
        own = member.value if kind in decisions.LINK_KINDS else value
        if kind not in decisions.LINK_KINDS and (member.value or "") != request.form["guess"]:
            abort(409, _CHANGED)
        is_of_table = kind in decisions.TABLE_KINDS
        _rule(member.table_id if is_of_table else member.column_id, action, kind, own)


@_edit("/edits/<int:edit_id>/undo")
def undo(edit_id: int) -> None:
    decisions.revert(connection(), edit_id)


@blueprint.post("/apply")
def apply() -> Any:
    """Does now what the next scan would do about the decisions."""
    if not rights().applies:
        abort(403, "Only the catalog's owner can do that. The next scan applies the decisions.")
    with deciding(connection(), decisions.TABLE_KINDS) as run:
        pass
    if NOT_SPREAD in run.notes:
        abort(409, "Another semcat command is running. The decisions are saved: try later.")
    return _back()
