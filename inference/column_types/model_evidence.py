"""What fitted models and the text encoder say of a column's type."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from scipy.special import softmax

from ..encoders.text import default_encoder
from ..encoders.value_model import value_model
from ..samples import ColumnSample
from ..text import header_text
from ..vectors import Vectors, unit
from .value_evidence import Cells
from .vocabulary import HOLDS, TypeTree

Scores = NDArray[np.float64]
"""A row for each column, and in it a number for each type."""

Linear = tuple[Sequence[str], Scores]
"""The types that a linear model knows, and its weights for `linear_inputs`."""

WEIGHTS = Path(__file__).with_name("linear.safetensors")
LOOKS = "the values look like it"
USUAL = "such a header and values are usually of this type"
SIMILARITIES = (
    "the header means much the same",
    "the header fits its description",
    "the values resemble its examples",
    "the values have words like its examples",
)


class Models:
    def __init__(self, tree: TypeTree, linear: Linear) -> None:
        self._weights = linear[1]
        self._of_kinds = tree.matrix([[kind] for kind in value_model().kinds])
        self._of_labels = tree.matrix([[name] for name in linear[0]])
        self.knows_values, self.knows_labels = self._of_kinds.sum(0), self._of_labels.sum(0)
        names = [header_text(next(iter(kind.headers), kind.name)) for kind in tree.types]
        texts = names, [kind.description for kind in tree.types]
        examples = value_model().read([ColumnSample("", kind.examples) for kind in tree.types])
        vectors = (
            *(_embedded(own, tree.first_user) for own in texts),
            examples.style,
            examples.words,
        )
        self._vectors = [own.T.astype(np.float64) for own in vectors]

    def evidence(self, columns: Sequence[Cells]) -> dict[str, Scores]:
        read, inputs = value_model().read([c.column for c in columns]), linear_inputs(columns)
        headers = inputs[:, : default_encoder().dimension]
        cosines = map(np.matmul, (headers, headers, read.style, read.words), self._vectors)
        return {
            LOOKS: read.probabilities @ self._of_kinds,
            USUAL: softmax(inputs @ self._weights, axis=1) @ self._of_labels,
            **dict(zip(SIMILARITIES, cosines, strict=True)),
        }


def linear_inputs(columns: Sequence[Cells]) -> Vectors:
    """The header's meaning, the cells' style, what they can be read as, and a constant."""
    samples = [cells.column for cells in columns]
    holds = np.array([[name in c.holds for name in HOLDS] for c in columns], np.float32)
    headers = default_encoder().encode([sample.words for sample in samples])
    constant = np.ones((len(columns), 1), np.float32)
    return np.hstack([headers, value_model().read(samples).style, unit(holds), constant])


def load_linear() -> Linear:
    with safe_open(WEIGHTS, "numpy") as file:
        return json.loads(file.metadata()["types"]), file.get_tensor("weights").astype(np.float64)


def _embedded(texts: Sequence[str], builtin: int) -> Vectors:
    encoder = default_encoder()
    return np.vstack([encoder.encode_builtin(texts[:builtin]), encoder.encode(texts[builtin:])])
