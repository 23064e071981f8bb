"""The words that people are named by, in lower case and without accents."""

import gzip
from functools import cache
from pathlib import Path

PERSON_NAMES = Path(__file__).with_name("person_names.txt.gz")
"""Given names, a blank line, and the other surnames. models/person_names.py writes it."""


def is_given_name(word: str) -> bool:
    return word in _lists()[0]


def is_person_name(word: str) -> bool:
    return word in person_names()


@cache
def person_names() -> frozenset[str]:
    return frozenset().union(*_lists())


@cache
def _lists() -> list[frozenset[str]]:
    text = gzip.decompress(PERSON_NAMES.read_bytes()).decode()
    return [frozenset(part.split()) for part in text.split("\n\n")]
