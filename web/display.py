"""What the templates use to word numbers, colour types and make links."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from flask import g, request
from markupsafe import Markup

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


def refiltered(**changes: Any) -> str:
    """As `here`, on the first page of each list. A pager's parameter ends in "page"."""
    return here(**{name: None for name in request.args if name.endswith("page")} | changes)


def asked(name: str) -> str:
    """A filter's value. Spaces around typed words mean nothing, but a chosen name is exact."""
    value = request.args.get(name, "")
    return value.strip() if name in ("name", "q") else value


def source_choices() -> list[Any]:
    return database.rows("SELECT source AS value, source AS label FROM semcat.sources ORDER BY 1")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def percent(part: float, whole: float = 1) -> str:
    """Only all is 100%, and only none is 0%."""
    hundredths = part / whole * 100 if whole else 0
    return f"{min(max(hundredths, 1), 99) if 0 < part < whole else hundredths:.0f}%"


def apart(names: Iterable[str | None], separator: str = " / ") -> Markup:
    """Each in its own direction, so that right-to-left names do not change places."""
    return Markup(separator).join(Markup("<bdi>%s</bdi>") % name for name in names if name)


def place(row: Any) -> Markup:
    return apart([row.source, row.schema_name])


def sql(text: str) -> Markup:
    """With its quoted names apart, which are all those that could run right to left."""
    return apart(re.split(r'((?:"[^"]*")+)', text), "")


def breakable(name: str) -> Markup:
    """A line may end between the words of order_lines or OrderLines."""
    return Markup("<wbr>").join(re.split(r"(?<=[_./])|(?<=[a-z])(?=[A-Z])", name))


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
    "apart": apart,
    "breakable": breakable,
    "counted": counted,
    "moment": moment,
    "number": "{:,}".format,
    "percent": percent,
    "place": place,
    "profile": profile,
    "sql": sql,
}
GLOBALS = {
    "asked": asked,
    "here": here,
    "hue": hue,
    "refiltered": refiltered,
    "source_choices": source_choices,
}
