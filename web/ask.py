"""The question box: the tables that a question needs, as `semcat context` finds them."""

from flask import Blueprint, abort, render_template

from ..errors import SemcatError
from . import diagram
from .database import connection, page_of, rows, tables_by_id
from .display import asked

blueprint = Blueprint("ask", __name__)


@blueprint.get("/ask")
def question() -> str:
    if not asked("q"):
        return render_template("ask.html", needed=None)
    from ..pipeline import context  # its libraries are slow to load

    try:
        needed = context.answer(connection(), asked("q"), source=asked("source") or None)["tables"]
    except SemcatError as error:
        abort(400, str(error))
    ids = [table["table_id"] for table in needed]
    keys = rows(
        """SELECT * FROM semcat.joins
           WHERE from_table_id = ANY(%(ids)s) AND to_table_id = ANY(%(ids)s)
           ORDER BY confidence, from_table, to_table, relationship_id""",
        ids=ids,
    )
    links = {(key.from_table_id, key.to_table_id): key.confidence for key in keys}
    return render_template(
        "ask.html",
        needed=page_of(needed),
        tables=tables_by_id(ids),
        keys=page_of(keys, parameter="key_page"),
        links=links,
        drawing=keys and diagram.draw(ids, links),
    )
