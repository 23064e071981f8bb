"""What search knows a thing by: a weighted bag of words. No cell goes into one."""

import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from .text import CASE_CHANGE, fold, header_text

RELATED_WORDS = Path(__file__).with_name("related_words.tsv.gz")
"""Each English word with those close in meaning. models/related_words.py writes it."""

_MOST_CHARACTERS = 500
# Every character beyond ASCII counts as a letter: PostgreSQL's own classes vary with its locale.
_WORD = re.compile(r"[0-9]+|[^\x00-\x60\x7b-\x7f]+")


class Word(NamedTuple):
    """`share` is how much of the thing's own name the word is."""

    word: str
    weight: float
    share: float


class Text(NamedTuple):
    """A thing's kind, its own name, and other phrases about it, each with a weight below 1."""

    kind: str
    name: str
    phrases: tuple[tuple[str | None, float], ...] = ()

    @property
    def words(self) -> list[Word]:
        weights: dict[str, float] = {}
        for phrase, weight in sorted(self.phrases, key=lambda phrase: phrase[1]):
            weights |= dict.fromkeys(search_words(phrase or ""), weight)
        # As written, and with abbreviations spelled out and run-together words apart.
        spellings = [
            search_words(self.name),
            search_words(header_text(self.name[:_MOST_CHARACTERS])),
        ]
        spellings.append(search_words(self.name.lower()))
        shares = {word: 1 / len(words) for words in reversed(spellings) for word in words}
        weights |= dict.fromkeys(shares, 1)
        # Always floats, since `identify` hashes them as they print.
        return [Word(w, float(weights[w]), float(shares.get(w, 0))) for w in sorted(weights)]


def identify(kind: str, words: Iterable[Word]) -> int:
    digest = hashlib.blake2b(ascii((kind, *map(tuple, words))).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


@lru_cache(maxsize=1 << 16)
def search_words(text: str) -> tuple[str, ...]:
    """As semcat_private.query_words splits a query."""
    spaced = CASE_CHANGE.sub(" ", fold(text[:_MOST_CHARACTERS]))
    return tuple(dict.fromkeys(_WORD.findall(spaced.lower())))
