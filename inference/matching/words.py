"""The words of a name, what kind of value they speak of, and how alike two words are."""

import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..encoders.text import TextEncoder
from ..text import fold, header_text, singular, word_lists
from ..vectors import Vectors, unit

Words = tuple[str, ...]

MOST_WORDS = 20
MOST_CHARACTERS = 300
BUCKETS = 1 << 18
_SPELLING_DIMENSION = 256
_WORDS = word_lists(__file__)
_NUMBERS = dict(pair.split("=") for pair in _WORDS["numerals"])
KINDS = {name[5:]: listed for name, listed in _WORDS.items() if name.startswith("kind_")}
OWNERS = _WORDS["owners"]
KIND_WORDS = frozenset().union(*KINDS.values()) - KINDS["upkeep"]


def name_text(name: str) -> str:
    """As `header_text`, except that a term may really be called `C3`."""
    return header_text(name[:MOST_CHARACTERS]) or name[:MOST_CHARACTERS].lower()


def words(text: str) -> Words:
    """Of a `header_text`: distinct, singular, without accents or fillers, and numbers in digits."""
    every = fold(text).lower().split()
    kept = [word for word in every if word not in _WORDS["fillers"]] or every
    return tuple(dict.fromkeys(map(_normal, kept, ["", *kept])))


def _normal(word: str, before: str) -> str:
    # A numeral follows what it numbers. `x` and `v` are letters, but for the likes of "type x".
    if word in _NUMBERS and before and (word not in ("v", "x") or before in _WORDS["numbered"]):
        return _NUMBERS[word]
    return singular(word.lstrip("0") or word)


@lru_cache(maxsize=1 << 17)
def trigrams(word: str) -> tuple[int, ...]:
    """Hashes of the word's character trigrams, and of the word."""
    padded = f" {word} "
    pieces = [padded, *(padded[start : start + 3] for start in range(len(word)))]
    return tuple(zlib.crc32(piece.encode(errors="replace")) % BUCKETS for piece in pieces)


def incidence(rows: Sequence[Sequence[int]], width: int = BUCKETS) -> sparse.csr_array:
    """A matrix with a 1 at each row's columns."""
    ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    columns = np.fromiter((column for row in rows for column in row), np.int32, ends[-1])
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(rows), width))


def kinds(text: str) -> list[bool]:
    """Which of the KINDS of value a `header_text` speaks of."""
    return [not listed.isdisjoint(text.split()) for listed in KINDS.values()]


@cache
def thesaurus(opposites: bool = False) -> dict[Words, list[Words]]:
    """Each phrase of thesaurus.txt, with those that may stand for it, or with its opposites."""
    found: dict[Words, list[Words]] = defaultdict(list)
    text = Path(__file__).with_name("thesaurus.txt").read_text("utf-8")
    for line in re.sub("#.*", "", text).splitlines():
        if line.startswith("!") == opposites:
            phrases = [words(entry.replace("_", " ")) for entry in line.lstrip("!").split()]
            for phrase in phrases:
                found[phrase] += [other for other in phrases if other != phrase]
    return dict(found)


def with_synonyms(word: str) -> list[str]:
    return [word, *(other[0] for other in thesaurus().get((word,), ()) if len(other) == 1)]


def abbreviates(short: str, word: str) -> bool:
    """As `rsn` does "reason": the same first letter, and the others in order."""
    letters = iter(word)
    return 1 < len(short) < len(word) and short[0] == word[0] and all(c in letters for c in short)


class WordVectors:
    """Each word's meaning and spelling, computed when first needed."""

    def __init__(self, vocabulary: Sequence[str], encoder: TextEncoder) -> None:
        self.vocabulary, self.encoder = vocabulary, encoder
        self.split = encoder.transformer.token_vectors.shape[1]
        self.table = np.zeros((len(vocabulary), self.split + _SPELLING_DIMENSION), np.float32)
        self.filled = np.zeros(len(vocabulary), bool)
        self._vector = lru_cache(maxsize=1 << 13)(lambda word: self._encode([word])[0])

    def similarity(self, asked: Sequence[str], ids: NDArray[np.int32]) -> Vectors:
        """From 0 to 1, for each asked word and each word of the vocabulary in `ids`."""
        if len(new := ids[~self.filled[ids]]):
            self.table[new] = self._encode([self.vocabulary[index] for index in new])
            self.filled[new] = True
        ours, theirs = np.array([self._vector(word) for word in asked]), self.table[ids]
        meaning = ours[:, : self.split] @ theirs[:, : self.split].T
        spelling = ours[:, self.split :] @ theirs[:, self.split :].T
        return np.asarray(np.maximum(meaning, spelling).clip(0, 1), np.float32)

    def _encode(self, texts: Sequence[str]) -> Vectors:
        spelling = np.zeros((len(texts), _SPELLING_DIMENSION), np.float32)
        for row, word in zip(spelling, texts, strict=True):
            # Forms of one word differ at the end, so that is left out.
            for piece in trigrams(word)[1:-1]:
                row[piece % _SPELLING_DIMENSION] += 1 if piece >> 17 else -1
        vectors = np.hstack([self.encoder.encode_static(texts), unit(spelling)])
        # 11 is no more like 12 than like 40.
        vectors[[word.isdigit() or len(word) < 2 for word in texts]] = 0
        return vectors
