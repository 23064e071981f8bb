"""What the templates use to word numbers, colour types and make links."""

from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from flask import g, request

from . import database

# Neighbours in this list are far apart on the colour wheel.
_HUES = (255, 160, 55, 310, 205, 15, 125, 280, 90, 345, 182, 230)


def hue(top_type_id: int | None) -> int:
    """A top type has the same colour on every page."""
    if "hues" not in g:
        tops = database.rows("SELECT type_id FROM semcat.taxonomy WHERE depth = 1 ORDER BY 1")
        g.hues = {row.type_id: _HUES[i % len(_HUES)] for i, row in enumerate(tops)}
    return int(g.hues.get(top_type_id, _HUES[0]))


def here(**changes: Any) -> str:
    """This page's address, with some parameters changed. None takes one away."""
    parameters = {k: v for k, v in (request.args.to_dict() | changes).items() if v is not None}
    return f"{request.script_root}{request.path}?{urlencode(parameters)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def percent(part: float, whole: float = 1) -> str:
    """Only all is 100%, and only none is 0%."""
    hundredths = part / whole * 100 if whole else 0
    return f"{min(max(hundredths, 1), 99) if 0 < part < whole else hundredths:.0f}%"


def place(row: Any) -> str:
    return " / ".join(filter(None, [row.source, row.schema_name]))


def profile(column: Any) -> str:
    """What can be said of a column's cells without showing one."""
    facts = [
        column.distinct_ratio and f"{percent(column.distinct_ratio)} distinct",
        column.null_ratio and f"{percent(column.null_ratio)} empty",
        column.mean_length and f"length {column.mean_length:.0f}",
    ]
    return ", ".join(filter(None, facts))


def moment(when: datetime) -> str:
    return f"{when.astimezone():%Y-%m-%d %H:%M}"


FILTERS = {
    "counted": counted,
    "moment": moment,
    "number": "{:,}".format,
    "percent": percent,
    "place": place,
    "profile": profile,
}
GLOBALS = {"here": here, "hue": hue}
