"""Semantic types as data: the built-in file, and users' files in the same form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from numpy.typing import NDArray

from ...errors import SemcatError
from ..text import TEXT_LOADER, word_lists
from .code_lists import CODE_LISTS

WORDS = word_lists(__file__)
SENSITIVITIES = ("none", "personal", "secret")
HOLDS = ("text", "integer", "number", "date", "flag", "binary")
_CHOICES = {
    "sensitivity": SENSITIVITIES,
    "sensitive_when": ("always", "not_public", "about_people"),
    "holds": HOLDS,
    "code_list": tuple(CODE_LISTS),
}


@dataclass(frozen=True)
class ColumnType:
    """A semantic type and what shows that a column has it. docs/column-types.md has each field."""

    name: str
    parent: str | None = None
    description: str = ""
    sensitivity: str = "none"
    sensitive_when: str = "always"
    headers: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    code_list: str | None = None
    pattern: str | None = None
    checks: tuple[str, ...] = ()
    format: str | None = None
    range: tuple[float, ...] = ()
    holds: tuple[str, ...] = ()
    data_types: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()
    precedes: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()


_TEXT_FIELDS = {field.name for field in fields(ColumnType) if field.default != ()}


class TypeTree:
    """The built-in types and then a user's. The classifier knows each by its index here."""

    def __init__(self, user_types: Sequence[ColumnType]) -> None:
        self.types = types = [*builtin_types(), *map(_open_ended, user_types)]
        self.first_user = len(builtin_types())
        self.indexes = {kind.name: index for index, kind in enumerate(types)}
        parents = {kind.name: kind.parent for kind in types}
        lineages = [lineage(kind.name, parents) for kind in types]
        self.lineages = [self.named(*names) for names in lineages]
        self.beneath = self.matrix(lineages)
        # A group such as `location` has no evidence of its own, and is never a column's type.
        self.is_group = np.array([not (kind.parent or kind.headers) for kind in types])

    def named(self, *names: str) -> list[int]:
        return [self.indexes[name] for name in names if name in self.indexes]

    def matrix(self, rows: Sequence[Sequence[str]]) -> NDArray[np.float64]:
        """A column for each type, with a 1 in the rows that name it."""
        matrix = np.zeros((len(rows), len(self.types)))
        for row, names in zip(matrix, rows, strict=True):
            row[self.named(*names)] = 1
        return matrix


def _open_ended(kind: ColumnType) -> ColumnType:
    """A user's type is named by its own name too, and need not say how it is stored."""
    holds = kind.holds or (() if kind.range else ("text", "number", "date"))
    return replace(kind, headers=(kind.name, *kind.headers), holds=holds)


@cache
def builtin_types() -> list[ColumnType]:
    """Parents first."""
    document = yaml.load(Path(__file__).with_name("types.yaml").read_text("utf-8"), TEXT_LOADER)
    return [make_type(name, definition) for name, definition in document.items()]


def parse_types(text: str, known: Sequence[ColumnType]) -> list[ColumnType]:
    """A user's file. A type's parent is a known type or an earlier one in the file."""
    try:
        document = yaml.load(text, TEXT_LOADER)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SemcatError(f"Line {line} is not valid YAML: {error.problem}.") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise SemcatError("The file is not valid YAML.") from error
    if not isinstance(document, dict) or not document:
        raise SemcatError("Expected type names, each with its fields beneath it.")
    types = {kind.name: kind for kind in known}
    builtin = {kind.name for kind in builtin_types()}
    for name, definition in document.items():
        if name in builtin:
            raise SemcatError(f"{name} is a built-in type. Add a new one with `parent: {name}`.")
        _check_fields(name, definition)
        parent = definition.get("parent")
        if parent is not None and parent not in types:
            raise SemcatError(f"Type {name}: its parent {parent} is not a type.")
        if parent is not None:
            if name in lineage(parent, {kind.name: kind.parent for kind in types.values()}):
                raise SemcatError(f"Type {name} cannot be beneath itself.")
            if "sensitivity" not in definition:
                definition["sensitivity"] = types[parent].sensitivity
                definition.setdefault("sensitive_when", types[parent].sensitive_when)
        try:
            types[name] = make_type(name, definition)
            check_values(types[name])
        except ValueError as error:
            raise SemcatError(f"Type {name}: {error}.") from error
    return [types[name] for name in document]


def make_type(name: str, definition: dict[str, Any]) -> ColumnType:
    """From fields as YAML or JSON holds them. A list may be one comma-separated text."""
    values: dict[str, Any] = {}
    for field, value in definition.items():
        if field in _TEXT_FIELDS:
            values[field] = value
        elif field == "examples" and isinstance(value, list):
            values[field] = tuple(value)
        else:
            text = value if isinstance(value, str) else ",".join(map(str, value))
            items = filter(None, map(str.strip, text.split(",")))
            values[field] = tuple(map(float, items) if field == "range" else items)
    return ColumnType(name, **values)


def lineage(name: str, parents: Mapping[str, str | None]) -> list[str]:
    """A type and its ancestors, nearest first."""
    names = [name]
    while parent := parents.get(names[-1]):
        names.append(parent)
    return names


@cache
def builtin_lineage(name: str | None) -> frozenset[str]:
    """A type and its built-in ancestors. An unknown column has none."""
    parents = {kind.name: kind.parent for kind in builtin_types()}
    return frozenset(lineage(name, parents) if name else ())


def check_name(name: str) -> None:
    if not re.fullmatch(r"\w([\w .-]{0,61}\w)?", name):
        raise SemcatError(
            "A type's name is up to 63 letters, digits or underscores, such as sku_2."
        )


def _check_fields(name: str, definition: object) -> None:
    check_name(name)
    allowed = [field.name for field in fields(ColumnType)][1:]
    if not isinstance(definition, dict):
        raise SemcatError(f"Type {name} needs a description, examples or a pattern beneath it.")
    for field, value in definition.items():
        if field not in allowed:
            raise SemcatError(f"Type {name}: {field} is no field. Use {', '.join(allowed)}.")
        items = value if isinstance(value, list) and field not in _TEXT_FIELDS else [value]
        if not all(isinstance(item, str) and "\0" not in item for item in items):
            raise SemcatError(f"Type {name}: {field} must be text. Put it in single quotes.")


def check_values(kind: ColumnType) -> None:
    for field, choices in _CHOICES.items():
        value = getattr(kind, field)
        if not set([value] if isinstance(value, str) else value or ()) <= set(choices):
            raise ValueError(f"{field} must be one of {', '.join(choices)}")
    if len(kind.range) not in (0, 2):
        raise ValueError("range must be the least and the greatest value")
    if kind.checks and not kind.pattern:
        raise ValueError("checks need a pattern")
    try:
        for pattern in filter(None, [kind.pattern, kind.format]):
            re.compile(pattern)
        for check in kind.checks:
            import_module(f"stdnum.{check}").is_valid  # noqa: B018
    except re.error as error:
        raise ValueError(f"its pattern is no regular expression ({error})") from error
    except (ImportError, AttributeError) as error:
        raise ValueError("checks must name modules of python-stdnum, such as luhn") from error
