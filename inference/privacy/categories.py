"""The categories of personal data and secrets, from categories.yaml, and words for some."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import yaml

from ..text import singular, split, word_lists


class Category(NamedTuple):
    key: str
    title: str
    special: bool = False
    secret: bool = False
    types: str = ""


CATEGORIES = {
    name: Category(**fields)
    for name, fields in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()).items()
}
_OF_TYPE = {kind: name for name, found in CATEGORIES.items() for kind in found.types.split()}
_OF_WORD = {
    " ".join(map(singular, phrase.split())): name
    for name, phrases in word_lists(__file__).items()
    for phrase in phrases
}


def category_of(lineage: Iterable[str]) -> str | None:
    """That of a semantic type, which is given with its ancestors, nearest first."""
    return next(filter(None, map(_OF_TYPE.get, lineage)), None)


def special_topics(text: str) -> list[str]:
    """The special categories that an English text has a word of."""
    words = [singular(word) for word in split(text)]
    phrases = (*words, *map(" ".join, pairwise(words)))
    return sorted({_OF_WORD[phrase] for phrase in phrases if phrase in _OF_WORD})
