"""A small shipped network that reads a table's names together: whose rows these are, and what each
column would then hold. models/privacy/ fits it.
"""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..column_types.classifier import Typing
from ..column_types.vocabulary import builtin_types
from ..encoders.text import cpu_session, default_encoder
from ..encoders.value_model import value_model
from ..samples import ColumnSample, TableSample
from ..text import fold, in_english, is_word, singular, split
from ..vectors import Vectors
from .categories import CATEGORIES, special_topics
from .subjects import Subject

WEIGHTS = Path(__file__).with_name("network.onnx")
LABELS = (None, *list(CATEGORIES)[:-2])
SUBJECTS = ("other", "about", "person")
BUCKETS = 8192  # of hashed tokens; 0 pads
_MOST_TOKENS, _NAME_WORDS = 48, 8
_CELLS, _CHARACTERS = 10, 300  # in which words are looked up
_NO_CELLS = ColumnSample("")


@dataclass(frozen=True)
class Reading:
    """`subjects` has the probability of each of SUBJECTS, and the rest a row for each column.

    `labels[0]` has those of LABELS if the rows are not about people, and `labels[1]` if they are.
    `leads` is the probability that they are, should the column turn out to refer to people.
    """

    subjects: Vectors
    labels: Vectors
    leads: Vectors

    @property
    def subject(self) -> Subject:
        other, _, person = self.subjects.tolist()
        return Subject(round(person, 3), round(1 - other, 3))

    def labels_if(self, about_people: float) -> Vectors:
        mixed: Vectors = (1 - about_people) * self.labels[0] + about_people * self.labels[1]
        return mixed


_OF_NO_COLUMNS = Reading(*map(np.float32, ([1, 0, 0], np.zeros((2, 0, len(LABELS))), [])))  # type: ignore[arg-type]


def inputs(
    tables: Sequence[TableSample], typings: Sequence[Sequence[Typing]]
) -> list[tuple[Vectors, NDArray[np.int64]]]:
    """For each table: the vectors and the tokens of its name, and then of each of its columns."""
    texts, tokens = [], []
    for table, typed in zip(tables, typings, strict=True):
        names = [table.name, *map(_header, table.columns)]
        name, *headers = in_english(names)
        # Files are often named by dates and digests, which say nothing and are slow to encode.
        words = [word for word in name.split() if word[1:] and not word.isdecimal()]
        texts.append([" ".join(words[:_NAME_WORDS]), *headers])
        facts = [("a table",), *map(_facts, table.columns, typed)]
        tokens.append(np.array(list(map(_tokens, names, texts[-1], facts))))
    named = default_encoder().encode([text for own in texts for text in own])
    cells = value_model().read([c for table in tables for c in (_NO_CELLS, *table.columns)])
    vectors = np.hstack([named, cells.words, cells.style])
    return list(zip(np.split(vectors, np.cumsum(list(map(len, texts)))), tokens, strict=False))


def read(tables: Sequence[TableSample], typings: Sequence[Sequence[Typing]]) -> list[Reading]:
    """One table at a time, so that none depends on its batch."""
    return [
        Reading(*_session().run(None, {"vectors": vectors, "tokens": tokens}))
        if len(vectors) > 1
        else _OF_NO_COLUMNS
        for vectors, tokens in inputs(tables, typings)
    ]


def _header(column: ColumnSample) -> str:
    """The start of a comment stands in for a header without a word."""
    if column.comment and not any(len(w) > 2 and is_word(w) for w in column.words.split()):
        return f"{column.name} {re.split('[.,;:(]', column.comment[:80])[0]}"
    return column.name


def _facts(column: ColumnSample, typing: Typing) -> tuple[str, ...]:
    key = "foreign" if column.foreign_key else "primary" if column.primary_key else "no"
    cells = " ".join(column.distinct[:_CELLS]) if "text" in typing.holds else ""
    topics = (f"cells on {topic}" for topic in special_topics(cells[:_CHARACTERS]))
    return f"type {typing.semantic_type}", f"holds {sorted(typing.holds)}", f"{key} key", *topics


@lru_cache(maxsize=1 << 15)
def _tokens(name: str, english: str, facts: tuple[str, ...]) -> NDArray[np.int64]:
    """Runs of letters let it read the abbreviations and languages that no word list has."""
    words = [singular(word) for word in english.split() if not word.isdecimal()]
    heads = [(min(place, 2), word) for place, word in enumerate(reversed(words))]
    letters = f"<{'_'.join(split(fold(name[-80:])))}>"
    found = [
        *facts,
        *(f"{_subjects()[word]} at {place}" for place, word in heads if word in _subjects()),
        *(f"a word on {topic}" for topic in special_topics(english)),
        f"last {words[-1:]}",
        f"first {words[:1]}",
        *(f"word {word}" for word in reversed(words)),
        *(letters[start : start + 4] for start in reversed(range(len(letters) - 3))),
    ][:_MOST_TOKENS]
    hashes = [1 + zlib.crc32(token.encode(errors="replace")) % (BUCKETS - 1) for token in found]
    return np.array(hashes + [0] * (_MOST_TOKENS - len(hashes)), np.int64)


@cache
def _subjects() -> dict[str, str]:
    """The words for what tables are about, each with the type that lists it."""
    return {singular(word): kind.name for kind in builtin_types() for word in kind.subjects}


@cache
def _session() -> Any:
    return cpu_session(str(WEIGHTS))
