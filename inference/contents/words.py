"""The search's word lists, as sets and as patterns."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from ..text import TEXT_LOADER, word_lists


@cache
def words(name: str) -> frozenset[str]:
    return _lists()[name]


def any_of(name: str, space: str = " ") -> str:
    """A list as a group of alternatives, which both re and RE2 read."""
    longest_first = sorted(words(name), key=lambda word: (-len(word), word))
    return "(?:" + "|".join(map(re.escape, longest_first)).replace("\\ ", space) + ")"


def data_file(name: str) -> Any:
    return yaml.load(Path(__file__).with_name(name).read_bytes(), TEXT_LOADER)


@cache
def _lists() -> dict[str, frozenset[str]]:
    return word_lists(__file__)
