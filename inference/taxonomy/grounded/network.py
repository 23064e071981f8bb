"""A small shipped network that reads a table as a whole: which built-in type, and which role.

models/table_types/ fits it.
"""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from safetensors import safe_open
from scipy import sparse
from scipy.special import softmax

from ...encoders.text import default_encoder
from ...samples import is_number_type
from ...vectors import Vectors
from ..descriptions import parts
from ..names import stems, table_words
from .ties import Ties

ROLES = ("entity", "event", "link", "detail", "lookup", "log")
BUCKETS = 1 << 13
_COMMENT_CHARACTERS = 80


class Inputs(NamedTuple):
    """A row for each table: its vectors side by side, and the weights of its hashed tokens."""

    vectors: Vectors
    tokens: sparse.csr_array


class Reading(NamedTuple):
    """A row for each table: the probabilities of the types with these keys, and of ROLES."""

    keys: Sequence[str]
    types: Vectors
    roles: Vectors


@dataclass(frozen=True)
class Network:
    keys: Sequence[str]
    weights: Mapping[str, Vectors]

    @classmethod
    def load(cls, path: Path) -> Self:
        with safe_open(path, "numpy") as file:
            weights = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
            return cls(json.loads(file.metadata()["keys"]), weights)

    def read(self, inputs: Inputs) -> Reading:
        w = self.weights
        hidden = (
            inputs.vectors @ w["vectors"] + inputs.tokens @ w["tokens"] @ w["widen"] + w["bias"]
        )
        odds = np.maximum(hidden, 0) @ w["output"] + w["prior"]
        types, roles = np.split(odds, [len(self.keys)], axis=1)
        return Reading(self.keys, softmax(types, axis=1), softmax(roles, axis=1))


def inputs(ties: Ties, with_cells: bool = True) -> Inputs:
    """It knows only the default model's vectors, so under another it goes without the cells'."""
    tables, titles, text = ties.tables, ties.titles, default_encoder()
    names = [
        " ".join(title.words or stems(table_words((table.comment or "")[:_COMMENT_CHARACTERS])))
        for table, title in zip(tables, titles, strict=True)
    ]
    named = [
        text.encode(names),
        text.encode_static([" ".join(title.main[-1:]) for title in titles]),
        text.encode_static([" ".join(title.main[:-1]) for title in titles]),
        text.encode_static([" ".join(map(" ".join, title.headers)) for title in titles]),
    ]
    cells = [
        (row, _bucket(token), 1 / sqrt(len(group)))
        for row in range(len(tables))
        for group in _tokens(ties, row)
        for token in sorted(group)
    ]
    rows, buckets, weights = zip(*cells, strict=True)
    tokens = sparse.csr_array((weights, (rows, buckets)), (len(tables), BUCKETS), np.float32)
    described = parts(np.array([table.embedding for table in tables]))
    blank = [np.zeros_like(named[0])] * len(described)
    return Inputs(np.hstack([*named, *(described if with_cells else blank)]), tokens)


def _tokens(ties: Ties, index: int) -> Iterator[set[str]]:
    """In groups, each of which has the same weight however many tokens it has."""
    table, title = ties.tables[index], ties.titles[index]
    headers = [[word for word in header if word.isalpha()] for header in title.headers]
    numbers = sum(map(is_number_type, table.data_types))
    yield {f"head {title.main[-1:]}", f"heads {title.main[-2:]}"}
    yield {f"named {word}" for word in title.words}
    yield {f"word {word}" for header in headers for word in header}
    yield {f"header {header}" for header in headers}
    yield {f"type {kind}" for kind in table.semantic_types}
    yield {
        f"first {headers[:1]}",
        f"columns {len(table.headers).bit_length()}",
        f"numbers {5 * numbers // max(len(table.headers), 1)}",
    }
    counts = [f"{name} {min(n.bit_length(), 4)}" for name, n in ties.counts(index).items()]
    yield {*counts, *(f"{counts[0]}, {other}" for other in counts[1:4])}
    if (subject := table.subject) is None:
        yield {"no subject"}
    else:
        header = headers[subject : subject + 1]
        yield {f"subject {header}", f"of {table.semantic_types[subject]}", f"at {min(subject, 3)}"}


@lru_cache(maxsize=1 << 17)
def _bucket(token: str) -> int:
    return zlib.crc32(token.encode(errors="replace")) % BUCKETS
