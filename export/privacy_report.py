"""The inventory of personal data as a page to print and sign, as CSV, or as JSON."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from jinja2 import Environment, StrictUndefined

from ..inference.privacy.categories import CATEGORIES
from ..inference.scoring import LIKELY
from .inventory import Column, Inventory
from .text import inert

Key = TypeVar("Key")

# Controls, and the marks that would reorder the text around a name.
_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Category(NamedTuple):
    example: Column
    column_count: int
    table_count: int


def as_html(inventory: Inventory) -> str:
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_shown,
    )
    environment.filters.update(
        by_source=lambda columns: _grouped(columns, lambda column: column.source),
        by_table=lambda columns: _grouped(columns, lambda column: column[:3]).values(),
        by_person=lambda columns: sorted(_grouped(columns, _person).items()),
        by_reason=lambda columns: sorted(_grouped(columns, _reason).items()),
        categories=_categories,
    )
    page = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    return page.render(
        vars(inventory),
        flagged=inventory.flagged,
        unassessed=inventory.unassessed,
        version=version("semcat"),
    )


def as_csv(inventory: Inventory) -> str:
    text = io.StringIO()
    rows = ([_cell(value) for value in column] for column in inventory.columns)
    csv.writer(text).writerows([Column._fields, *rows])
    return text.getvalue()


def as_json(inventory: Inventory) -> str:
    facts = {
        name: [row if isinstance(row, str) else row._asdict() for row in rows]
        for name, rows in vars(inventory).items()
    }
    whole = {"semcat_version": version("semcat"), **facts}
    return json.dumps(whole, ensure_ascii=False, indent=1, default=_cell) + "\n"


FORMATS = {"html": as_html, "csv": as_csv, "json": as_json}


def _cell(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(timespec="seconds")
    if isinstance(value, bool):
        return str(value).lower()
    return inert(value) if isinstance(value, str) else value


def _shown(value: Any) -> Any:
    """Of everything that the page prints. Markup is of another type than str, and is left alone."""
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    if type(value) is str:
        return _UNSEEN.sub(lambda found: ascii(found[0])[1:-1], value)
    return f"{value:,}" if isinstance(value, int) else value


def _grouped(columns: Iterable[Column], key: Callable[[Column], Key]) -> dict[Key, list[Column]]:
    groups = defaultdict(list)
    for column in columns:
        groups[key(column)].append(column)
    return dict(groups)


def _person(column: Column) -> tuple[int, str]:
    """Rows that lead to a table of people, then other rows about people, then the rest."""
    if column.person_table:
        return 0, column.person_table
    return 1 if (column.about_people or 0) >= LIKELY else 2, ""


def _reason(column: Column) -> str:
    return column.not_assessed or ""


def _by_category(columns: Iterable[Column]) -> Iterator[Column]:
    """A column once for each category that it holds."""
    for column in columns:
        if not column.other_categories:
            yield column
            continue
        for name in (column.category or "other", *column.other_categories.split()):
            held = CATEGORIES[name]
            yield column._replace(
                sensitivity="secret" if held.secret else "personal",
                category=name,
                category_title=held.title,
                data_category=held.key,
                special_category=held.special,
            )


def _categories(columns: Iterable[Column]) -> list[Category]:
    """The special ones, then secrets, then the commonest."""
    found = [
        Category(own[0], len(own), len({column[:3] for column in own}))
        for own in _grouped(_by_category(columns), lambda column: column.category).values()
    ]
    return sorted(
        found,
        key=lambda c: (
            not c.example.special_category,
            c.example.sensitivity != "secret",
            -c.column_count,
            c.example.category or "",
        ),
    )
