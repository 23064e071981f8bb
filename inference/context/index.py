"""The words of a catalog's tables, held in memory, and how well a question's words match them."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack
from scipy.sparse.csgraph import connected_components

from ..encoders.text import default_encoder
from ..search import RELATED_WORDS
from ..text import in_english, is_word, singular
from ..vectors import EPSILON, Vectors, unit
from .questions import WORDS, Question, words

_ENDING = re.compile(r"(?<=...)(ation|ment|ing|ion|est|ed|er|or|al|ly|e|y)$")


class Table(NamedTuple):
    """`about` has whatever else describes it: comments, types, and its source's name."""

    schema: tuple[str, str]
    name: str
    headers: Sequence[str]
    about: Sequence[str]


class Key(NamedTuple):
    """Between the tables at two positions. One that `is_sure` makes one database of two schemas."""

    child: int
    parent: int
    is_sure: bool


class Index:
    """Each matrix has a row for each table, in order, but `members` has one for each database."""

    def __init__(self, tables: Sequence[Table], keys: Sequence[Key]) -> None:
        self.database = _databases(tables, keys)
        self.members = _matrix([database] for database in self.database).T.tocsr()
        within = [k[:2] for k in keys if self.database[k.child] == self.database[k.parent]]
        self.parents = _graph(within, len(tables))
        self.joined = self.parents + self.parents.T

        names, headers = [], []
        for table in tables:
            written = [table.name, *table.headers]
            name, *own = map(_both, written, in_english(written))
            names.append(name)
            headers.append(own)
        distinct = _numbered(chain.from_iterable(headers))
        about = [{word for text in table.about for word in words(text)} for table in tables]
        self.words = _numbered(chain.from_iterable([*names, *distinct, *map(sorted, about)]))

        def bags(texts: Iterable[Iterable[str]]) -> Any:
            return _matrix((map(self.words.get, text) for text in texts), len(self.words))

        self.names, header_words = bags(names), bags(distinct)
        self.headers = _matrix((map(distinct.get, own) for own in headers), len(distinct))
        is_key = np.array([not WORDS["keys"].isdisjoint(h[-1:]) for h in distinct], bool)
        self.columns = (self.headers @ header_words).sign()
        facts = (self.headers * ~is_key) @ header_words
        self.keys = (self.headers * (is_key & (header_words.sum(1) > 1))).tocsr()
        self._postings = hstack(
            [m.T for m in (self.names, self.columns, facts, bags(about))], "csr"
        )
        self._postings.eliminate_zeros()
        # A prefix that a database's tables all have says little about any of them.
        shares = self.names.tocoo(copy=True)
        places = _ids(zip(self.database[shares.row], shares.col, strict=True))
        shares.data /= np.sqrt(np.bincount(places)[places])
        self.name_shares = (diags_array(1 / shares.sum(1).clip(EPSILON)) @ shares).tocsr()
        self.twin = np.array(_ids(zip(names, map(frozenset, headers), strict=True)))

        self._vectors = vectors(list(self.words))
        rarity = np.log((len(tables) + 1) / (1 + (self.names + self.columns).sign().sum(0)) + 1)
        self.vectors = unit(((2 * self.names + self.columns) * rarity) @ self._vectors)
        self.database_vectors = unit(self.members @ self.vectors)
        self._stems, self._unknown = defaultdict(list), []
        for word, number in self.words.items():
            self._stems[_ENDING.sub("", word)].append(number)
            if len(word) > 2 and not is_word(word):
                self._unknown.append(word)

    def readings(self, question: Question) -> Vectors:
        """How well each of the question's words stands for each of the catalog's, from 0 to 1."""
        found = vectors(list(question.words)) @ self._vectors.T
        found = np.where(4 * found > 1, found, 0)  # unrelated words come this close by chance
        rows = dict(zip(question.words, found, strict=True))
        for word, row in rows.items():
            for other, strength in _related(word):
                if (number := self.words.get(other)) is not None:
                    row[number] = max(row[number], strength)
            spelled = self._spellings(word)
            row[spelled] = (row[spelled] + 2) / 3
        for phrase in (*((word,) for word in rows), *question.pairs):
            if (number := self.words.get("".join(phrase))) is not None:
                for word in phrase:
                    rows[word][number] = 1
        return found

    def matches(self, readings: Vectors) -> Vectors:
        """Each word's best in each table's name, its headers, those of no key, and its `about`."""
        asked, known = readings.nonzero()
        hits = self._postings[known].tocoo()
        found = np.zeros((len(readings), self._postings.shape[1]), np.float32)
        np.maximum.at(found, (asked[hits.row], hits.col), readings[asked, known][hits.row])
        return found.reshape(len(readings), 4, len(self.twin)).swapaxes(0, 1)

    def best_by_database(self, values: Any) -> Any:
        """The greatest among each database's tables, which are along the last axis."""
        members = self.members
        return np.maximum.reduceat(values[..., members.indices], members.indptr[:-1], axis=-1)

    def _spellings(self, word: str) -> list[int]:
        """Its other forms, abbreviations such as `plcy`, and run-together names that hold it."""
        consonants = "".join(f"{letter}?" for letter in word[1:] if letter not in "aeiou")
        is_short = re.compile(word[0] + consonants).fullmatch
        others = (
            self.words[other]
            for other in (self._unknown if len(word) > 3 else ())
            if word in other
            or (other[0] == word[0] and (word.startswith(other) or is_short(other)))
        )
        return [*self._stems.get(_ENDING.sub("", word), ()), *others]


def vectors(texts: Sequence[str]) -> Vectors:
    return unit(default_encoder().encode_static(texts) - _center())


@cache
def _center() -> Vectors:
    """What all tokens' vectors have in common."""
    return np.asarray(unit(default_encoder().transformer.token_vectors[::10]).mean(axis=0))


def _related(word: str) -> list[tuple[str, float]]:
    pairs = (pair.split(":") for pair in _related_words().get(word, "").split())
    return [(singular(other), int(percent) / 100) for other, percent in pairs]


@cache
def _related_words() -> dict[str, str]:
    lines = gzip.decompress(RELATED_WORDS.read_bytes()).decode().splitlines()
    return dict(line.split("\t") for line in lines)


def _both(name: str, english: str) -> tuple[str, ...]:
    own, translated = words(name), words(english)
    return own if own == translated else tuple(dict.fromkeys(own + translated))


def _databases(tables: Sequence[Table], keys: Sequence[Key]) -> Any:
    schemas = _ids(table.schema for table in tables)
    ties = [(schemas[key.child], schemas[key.parent]) for key in keys if key.is_sure]
    return connected_components(_graph(ties, max(schemas) + 1), directed=False)[1][schemas]


def _numbered(things: Iterable[Any]) -> dict[Any, int]:
    return {thing: number for number, thing in enumerate(dict.fromkeys(things))}


def _ids(things: Iterable[Any]) -> list[int]:
    numbers: dict[Any, int] = {}
    return [numbers.setdefault(thing, len(numbers)) for thing in things]


def _matrix(rows: Iterable[Iterable[Any]], width: int | None = None) -> Any:
    """With a 1 in each of a row's columns."""
    own = [sorted(set(row)) for row in rows]
    columns = np.fromiter(chain.from_iterable(own), np.int32)
    parts = np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, own)])
    return csr_array(parts, shape=None if width is None else (len(own), width))


def _graph(edges: Iterable[Sequence[int]], size: int) -> Any:
    rows: list[set[int]] = [set() for _ in range(size)]
    for start, end in edges:
        rows[start] |= {end} - {start}
    return _matrix(rows, size)
