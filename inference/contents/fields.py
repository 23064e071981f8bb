"""Collects the leaves of documents, or the rows of a key-value table, by their keys."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..text import fold, is_person_name, is_word, segment, split
from .documents import ANY, Leaf
from .results import Field
from .secrets import is_secret_key
from .words import words

_MOST_FIELDS, _MOST_VALUES, _VALUE_CHARACTERS = 300, 20, 256
_MOST_PARENTS = 8  # of one key and path. More are a map's, whose keys are data.
_SECRET, _REAL, _UNKNOWN = range(3)
_ID = re.compile(r"@|^[\W\d_]*$|(?:\d\D{0,4}){5}|.{81}")
_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z_-]{0,39}\d?")


class Fields:
    def __init__(self) -> None:
        self._values: dict[tuple[str, str, str], dict[str, None]] = {}  # by path, key and parent
        self._parents: dict[tuple[str, str], int] = {}
        self._held = [0, 0, 0]  # of each rank
        self._dropped = False

    def __bool__(self) -> bool:
        return bool(self._values)

    def add_document(self, leaves: Iterable[Leaf]) -> None:
        for keys, value in leaves:
            self._add(_place(keys), value)

    def add_rows(self, keys: Sequence[str | None], values: Sequence[str | None]) -> None:
        for key, value in dict.fromkeys(zip(keys, values, strict=True)):
            if key and value and not value.isspace():
                self._add(("", _without_ids(key[:200]), ""), value)

    def fields(self, column: str) -> tuple[tuple[Field, ...], str]:
        """And why some are missing, if they are. What has no key goes by the column's name."""
        if not self._values:
            return (), ""
        places = sorted(self._values, key=lambda p: (_rank(p[1]), -len(self._values[p]), p))
        dropped = self._dropped or any(_rank(p[1]) < _UNKNOWN for p in places[_MOST_FIELDS:])
        fields = tuple(
            Field(f"{parent} {key}".strip() or column, path, tuple(self._values[path, key, parent]))
            for path, key, parent in sorted(places[:_MOST_FIELDS])
        )
        return fields, f"it has more than {_MOST_FIELDS} keys" if dropped else ""

    def _add(self, place: tuple[str, str, str], value: str) -> None:
        if place not in self._values and self._parents.get(place[:2], 0) >= _MOST_PARENTS:
            place = (*place[:2], "")
        if place not in self._values:
            rank = _rank(place[1])
            if self._held[rank] >= 4 * _MOST_FIELDS:
                self._dropped |= rank < _UNKNOWN
                return
            self._held[rank] += 1
            self._parents[place[:2]] = self._parents.get(place[:2], 0) + 1
            self._values[place] = {}
        if len(values := self._values[place]) < _MOST_VALUES:
            values[value[:_VALUE_CHARACTERS]] = None


@lru_cache(4096)
def _place(keys: tuple[str, ...]) -> tuple[str, str, str]:
    path = ".".join(key if _may_be_shown(key) else ANY for key in keys if key) or ANY
    *_, parent, key = "", "", *filter(None, (_without_ids(key[:200]) for key in keys))
    return path, key, parent


@lru_cache(4096)
def _without_ids(key: str) -> str:
    """`user_1041_email` as user__email, and nothing of a key that is an id or an address."""
    short = re.sub(r"(?<![^\W_])(?:[\da-f-]{16,}|\d{2,})(?![^\W_])", "", key)
    return "" if _ID.search(short) else short


@lru_cache(4096)
def _rank(key: str) -> int:
    if not key or is_secret_key(key):
        return _SECRET
    parts = _words(key)
    known = any(
        _is_header_word(w) or (len(w) > 2 and is_word(w) and not is_person_name(w)) for w in parts
    )
    coined = "_" in key and not any(map(is_person_name, parts))
    return _REAL if known or coined else _UNKNOWN


@lru_cache(4096)
def _may_be_shown(key: str) -> bool:
    """Only a programmer's words are. Any other key could be a name, a login or a diagnosis."""
    parts = split(key) if _IDENTIFIER.fullmatch(key) else []
    return bool(parts) and all(map(_is_header_word, parts))


def _is_header_word(word: str) -> bool:
    known = words("path_words")
    return word.isdigit() or word in known or word.removesuffix("s") in known


def _words(key: str) -> list[str]:
    return [part for word in split(fold(key)) if word.isalpha() for part in segment(word)]
