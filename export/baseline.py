"""The baseline of `semcat check`: a text file of the sensitive columns that are expected."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ..errors import SemcatError
from . import files
from .inventory import Column, Inventory

Place = tuple[str, ...]  # a source, a schema or "", a table and a column

_HEADER = """\
# The sensitive columns that `semcat check` expects, as SOURCE.SCHEMA.TABLE.COLUMN: GRADE.
# A grade is personal, special (GDPR articles 9 and 10) or secret.
# `semcat check --update` rewrites this file, and keeps the comments at the ends of entries.
"""
_PART = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"|[^\s".:#]+'
_ENTRY = re.compile(
    rf"((?:(?:{_PART})\.){{2,3}}(?:{_PART}))\s*:\s*(personal|special|secret)\s*(#.*)?"
)


class Malformed(SemcatError):
    """The file is there, and is not a baseline."""


class Entry(NamedTuple):
    grade: str
    comment: str = ""


def failures(inventory: Inventory, known: Mapping[Place, Entry]) -> Iterator[tuple[Column, str]]:
    """The columns that fail the check, each with the reason."""
    for column in inventory.columns:
        entry = known.get(place(column))
        if column.is_reopened:
            yield column, "its decision is reopened: it looks more sensitive than it did then"
        elif column.is_pending:
            yield column, str(column.not_assessed)
        elif column.sensitivity and not column.confirmed_by:
            if not entry:
                yield column, "not in the baseline, and not confirmed"
            elif grade(column) not in ("personal", entry.grade):
                yield column, f"the baseline has it as {entry.grade}"


def updated(inventory: Inventory, known: Mapping[Place, Entry]) -> dict[Place, Entry]:
    """Confirmed columns too, for catalogs without the decisions. A pending one keeps its entry."""
    pending = {place(column) for column in inventory.columns if column.is_pending}
    entries = {where: known[where] for where in pending & known.keys()}
    for column in inventory.flagged:
        before = known.get(place(column))
        entries[place(column)] = Entry(grade(column), before.comment if before else "")
    return entries


def place(column: Column) -> Place:
    return column.source, column.schema_name, column.table_name, column.identifier


def grade(column: Column) -> str:
    return "special" if column.special_category else column.sensitivity or "unknown"


def name(where: Place) -> str:
    """A file at the top of its source has no schema."""
    return ".".join(_quoted(part) for number, part in enumerate(where) if part or number != 1)


def read(path: Path) -> dict[Place, Entry]:
    try:
        text = path.read_text("utf-8-sig")
    except FileNotFoundError:
        return {}
    except UnicodeError:
        raise Malformed(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    entries: dict[Place, Entry] = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if found := _ENTRY.fullmatch(line):
            where, entry = _parse_name(found[1]), Entry(found[2], found[3] or "")
            if entries.setdefault(where, entry).grade == entry.grade:
                continue
            problem = f"an earlier line has this column as {entries[where].grade}"
        elif re.match(r"([<=>|])\1{6}", line):
            problem = "a merge conflict is not resolved"
        else:
            problem = "expected SOURCE.SCHEMA.TABLE.COLUMN: and then personal, special or secret"
        raise Malformed(f"{path}, line {number}: {problem}.")
    return entries


def write(path: Path, entries: Mapping[Place, Entry]) -> None:
    lines = (f"{name(where)}: {e.grade}  {e.comment}" for where, e in sorted(entries.items()))
    files.write(path, _HEADER + "".join(f"{line.rstrip()}\n" for line in lines))


def _quoted(part: str) -> str:
    """As a JSON string if need be, with whatever a reviewer could not see spelled out."""
    if re.fullmatch(r"[\w/-]+", part):
        return part
    quoted = json.dumps(part, ensure_ascii=False)
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in quoted)


def _parse_name(text: str) -> Place:
    source, *rest = (json.loads(p) if p[0] == '"' else p for p in re.findall(_PART, text))
    return source, *["", *rest][-3:]
