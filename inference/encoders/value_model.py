"""A small shipped network that tells names, places, companies and the like by their cells alone.

models/value_model.py trains it. It reads the default encoder's tokens, whichever model a
catalog uses.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from ..samples import ColumnSample
from ..vectors import Vectors, chunks, unit
from .text import default_encoder
from .values import network_inputs

WEIGHTS = Path(__file__).with_name("value_model.safetensors")
STYLE_DIMENSION = 192
_WORD_DIMENSION = 384
_BATCH = 512


@dataclass(frozen=True)
class ValueFeatures:
    """For each column: its mean token vector, its cells' style, and each kind's probability."""

    words: Vectors
    style: Vectors
    probabilities: Vectors


class ValueModel:
    def __init__(self, kinds: list[str], weights: dict[str, NDArray[np.float64]]) -> None:
        self.kinds = kinds
        self._weights = weights
        # Typing and embedding ask about the same samples in turn.
        self._known: WeakKeyDictionary[ColumnSample, Vectors] = WeakKeyDictionary()

    def read(self, columns: Sequence[ColumnSample]) -> ValueFeatures:
        rows = [self._known.get(column) for column in columns]
        new = [position for position, row in enumerate(rows) if row is None]
        for positions in (new[chunk] for chunk in chunks(len(new), _BATCH)):
            computed = self._compute([columns[position] for position in positions])
            for position, row in zip(positions, computed, strict=True):
                rows[position] = self._known[columns[position]] = row
        ends = np.cumsum([_WORD_DIMENSION, STYLE_DIMENSION, len(self.kinds)])
        table = np.array(rows, np.float32).reshape(-1, ends[-1])
        return ValueFeatures(*np.hsplit(table, ends[:-1]))

    def forward(self, inputs: Vectors) -> tuple[Vectors, Vectors]:
        """What a column's style is made from, and each kind's probability."""
        hidden = np.maximum(self._layer("hidden", inputs), 0)
        odds = np.exp(self._layer("kinds", hidden).clip(-40, 40))
        probabilities = odds / odds.sum(axis=1, keepdims=True)
        # In a style, a rare kind counts as much as a common one.
        balanced = unit(np.sqrt(probabilities * self._weights["rarity"].astype(np.float32)))
        return np.hstack([inputs[:, _WORD_DIMENSION:], balanced]), probabilities

    def _compute(self, columns: Sequence[ColumnSample]) -> Vectors:
        inputs = network_inputs(columns, default_encoder())
        style_inputs, probabilities = self.forward(inputs)
        style = unit(_product(style_inputs, self._weights["style"]))
        filled = np.array([[bool(column.present)] for column in columns])
        return np.where(filled, np.hstack([inputs[:, :_WORD_DIMENSION], style, probabilities]), 0)

    def _layer(self, name: str, inputs: Vectors) -> Vectors:
        sums = _product(inputs, self._weights[f"{name}.weight"].T)
        return sums + self._weights[f"{name}.bias"].astype(np.float32)


def _product(inputs: Vectors, weights: NDArray[np.float64]) -> Vectors:
    """In doubles, so that the order of a batch's sums cannot show in the result."""
    return (inputs.astype(np.float64) @ weights).astype(np.float32)


@cache
def checksum() -> str:
    """Styles can be compared only if their models have the same."""
    return hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()


@cache
def value_model() -> ValueModel:
    with safe_open(WEIGHTS, "numpy") as file:
        names = file.keys()
        weights = {name: file.get_tensor(name).astype(np.float64) for name in names}
        return ValueModel(json.loads(file.metadata()["kinds"]), weights)
