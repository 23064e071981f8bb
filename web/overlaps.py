"""The tables that repeat one another."""

from collections import Counter

from flask import Blueprint, render_template

from .database import cached_rows, page_of
from .display import asked

blueprint = Blueprint("overlaps", __name__)

# Those that waste the most come first.
_KINDS = {
    "copy": "is a copy of",
    "subset": "is a subset of",
    "view_of": "is a view of",
    "extends": "extends",
    "same_layout": "has the layout of",
}


@blueprint.get("/overlaps")
def listing() -> str:
    # A filter would not shorten the view's work, so it is read once for them all.
    every = cached_rows(
        """SELECT * FROM semcat.table_overlaps
           ORDER BY array_position(%(kinds)s::text[], kind), is_redundant IS NOT TRUE, other_source,
                    other_schema_name, other_table_name, source, schema_name, table_name""",
        kinds="{" + ",".join(_KINDS) + "}",
    )
    source, name, kind = asked("source"), asked("name").lower(), asked("kind")
    found = [
        row
        for row in every
        if source in ("", row.source, row.other_source)
        and (name in row.table_name.lower() or name in row.other_table_name.lower())
    ]
    shown = [row for row in found if kind in ("", row.kind)]
    return render_template(
        "overlaps.html",
        kinds=_KINDS,
        counts=Counter(row.kind for row in found),
        total=len(shown),
        page=page_of(shown),
    )
