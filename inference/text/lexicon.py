"""The words that semcat knows: common English, and a glossary of what headers are made of."""

import gzip
import re
from functools import cache
from pathlib import Path

import yaml

ENGLISH_WORDS = Path(__file__).with_name("english.txt.gz")
"""The whole words of the default encoder's tokenizer. models/english_words.py writes it."""

TEXT_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
"""Reads every scalar of YAML as text, so `no` and `007` stay as they are written."""


def is_word(word: str) -> bool:
    """Whether a lower-case word is common in English or in headers."""
    return word in glossary() or word in english() or (word[-1:] == "s" and word[:-1] in english())


def expand(word: str) -> str:
    """`dob` as "date of birth". What is no abbreviation stays as it is."""
    return glossary().get(word, word)


def word_lists(module: str) -> dict[str, frozenset[str]]:
    """The lists in words.yaml beside a module's `__file__`. Within an entry, `_` is a space."""
    lists = yaml.load(Path(module).with_name("words.yaml").read_bytes(), TEXT_LOADER)
    return {
        key: frozenset(entry.replace("_", " ") for entry in entries.split())
        for key, entries in lists.items()
    }


def is_missing(cell: str) -> bool:
    """Whether a cell is blank, or stands for no value, as `N/A` does."""
    return cell.strip().lower() in _missing()


@cache
def _missing() -> frozenset[str]:
    return word_lists(__file__)["missing"] | {""}


@cache
def english() -> frozenset[str]:
    return frozenset(gzip.decompress(ENGLISH_WORDS.read_bytes()).decode().split())


@cache
def glossary() -> dict[str, str]:
    """Each word, and what it stands for."""
    text = Path(__file__).with_name("glossary.txt").read_text("utf-8")
    entries = (entry.partition("=") for entry in re.sub("#.*", "", text).split())
    return {short: long.replace("_", " ") or short for short, _, long in entries}
