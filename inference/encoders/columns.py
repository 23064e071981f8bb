"""The default column encoder: a header, its cells' words and their style, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Protocol

import numpy as np

from ..samples import TableSample
from ..vectors import Vectors, unit
from . import DEFAULT_MODEL
from .text import TextEncoder
from .value_model import STYLE_DIMENSION, value_model
from .values import value_vectors

# The header's share of the cosine between two columns. Words and style have half the rest each.
_HEADER = 0.4


class ColumnEncoder(Protocol):
    def encode(self, tables: Sequence[TableSample]) -> Vectors:
        """One row for each column, table after table, of length 1 or zero."""


@dataclass(frozen=True)
class FastEncoder:
    text: TextEncoder

    def encode(self, tables: Sequence[TableSample]) -> Vectors:
        columns = [column for table in tables for column in table.columns]
        values = value_model().read(columns)
        default = self.text.name == DEFAULT_MODEL
        headers = self.text.encode([column.words for column in columns])
        words = values.words if default else value_vectors(columns, self.text)
        cells = sqrt((1 - _HEADER) / 2) * np.hstack([words, values.style])
        return unit(np.hstack([sqrt(_HEADER) * headers, cells]))


def cell_part(embeddings: Vectors) -> Vectors:
    """FastEncoder's vectors as they would be without headers."""
    return unit(embeddings[:, (embeddings.shape[1] - STYLE_DIMENSION) // 2 :])
