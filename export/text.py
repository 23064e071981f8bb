"""Wording and escaping that several formats share."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import quote

from ..inference.text import header_text
from .snapshot import Relation, Snapshot

SENSITIVITY = {"personal": "Personal data.", "secret": "A secret."}
# These say no more than a column's storage or its key does.
_VAGUE = ("category", "code", "date", "flag", "foreign_key", "identifier", "timestamp", "uuid")
_LOGICAL_TYPES = {
    "array": r"array|.*\]$",
    "boolean": r"bool(ean)?\b",
    "integer": r"u?(tiny|small|medium|big|huge)?int(eger|\d+)?\b",
    "number": r"((big)?numeric|decimal|number|real|double|float\d*)\b",
    "timestamp": r"timestamp|(small)?datetime",
    "date": r"date\b",
    "time": r"time(tz)?\b",
    "string": r"(n?(var)?char(acter|2)?|(tiny|medium|long|ci|n)?text|string|n?clob|enum|uuid)\b",
}
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r']")


def inert(cell: str) -> str:
    """A cell that a spreadsheet shows as text, and never evaluates."""
    return "'" + cell if _FORMULA.match(cell) else cell


def from_inert(cell: str) -> str:
    return cell[1:] if cell == inert(cell[1:]) else cell


def slug(name: str) -> str:
    return re.sub(r"\W+", "_", name.lower()).strip("_")


def unique(name: str, taken: set[str]) -> str:
    """The name, numbered if it is taken. It is taken afterwards."""
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name}_{number}"
    taken.add(found)
    return found


def schema_names(
    catalog: Snapshot, spell: Callable[[str], str] = slug
) -> dict[tuple[str, str], str]:
    """For each source and schema, a name that suits a file."""
    names, taken = {}, set[str]()
    for source, schema in catalog.schemas():
        is_usual = schema in ("public", "semcat_data", "main", "dbo") or schema == source
        name = spell(source if is_usual else f"{source}_{schema}")
        names[source, schema] = unique(name or "source", taken)
    return names


def own_names(tables: list[Relation]) -> dict[int, str]:
    """By id. Files that share a name are told apart by their folders."""
    counts, taken = Counter(table.row.table_name for table in tables), set[str]()
    names = {}
    for row in (table.row for table in tables):
        prefix = f"{slug(row.schema_name)}_" * bool(row.schema_name and counts[row.table_name] > 1)
        names[row.table_id] = unique(prefix + row.table_name, taken)
    return names


@cache
def logical_type(data_type: str) -> str | None:
    """In the words of the Open Data Contract Standard, however the database spells it."""
    found = (name for name, form in _LOGICAL_TYPES.items() if re.match(form, data_type.lower()))
    return next(found, None)


def type_id(entity_type: Any) -> str:
    """As the end of an IRI. It is from the type's key, which a rename leaves alone."""
    name = quote(entity_type.key.removeprefix("type:"), safe=" ")
    return name.replace("_", "%5F").replace(" ", "_")


def title(semantic_type: str) -> str:
    return semantic_type[:1].upper() + semantic_type[1:].replace("_", " ")


def describe_table(catalog: Snapshot, table: Relation) -> str | None:
    if not (entity_type := catalog.entity_types.get(table.row.type_id)):
        return None
    return _sentence(entity_type.path, entity_type.description)


def describe_column(catalog: Snapshot, column: Any) -> str | None:
    known = catalog.column_types.get(column.semantic_type)
    return _facts(catalog, column, known and _sentence(title(known.name), known.description))


def remark(catalog: Snapshot, column: Any) -> str | None:
    """A person's comment, or else what is nearly certain and is not in the column's name."""
    known, news = catalog.column_types.get(column.semantic_type), None
    if known and column.type_is_sure and known.name not in _VAGUE:
        said, words = (set(header_text(name).split()) for name in (column.column_name, known.name))
        news = None if said & words else f"{known.description.strip(' .') or title(known.name)}."
    return column.comment or _facts(catalog, column, news)


def _facts(catalog: Snapshot, column: Any, first: str | None) -> str | None:
    parts = [first, SENSITIVITY.get(column.sensitivity)]
    if key := catalog.references.get(column.column_id):
        parts.append(f"Refers to {key.other.row.table_name}.{key.other_columns[0].identifier}.")
    return " ".join(filter(None, parts)) or None


def _sentence(name: str, description: str | None) -> str:
    return f"{name}: {description.strip().rstrip('.')}." if description else f"{name}."
