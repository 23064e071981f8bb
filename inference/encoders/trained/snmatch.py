"""SNMatch: "An Unsupervised Method for Column Semantic-Type Detection Based on Siamese Network".

It differs from the paper in two ways. The characters are UTF-8 bytes, so no alphabet is learned
from cells. The classifier reads the squared difference of two cell vectors, not their
concatenation, so that training shapes the Euclidean distance that clustering then uses.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from ...samples import TableSample
from ...vectors import Vectors, unit
from ..text import token_batches
from . import MOST_CELLS, TrainedModel
from .weights import stored_weights

# Cells in, a vector of each one's words out.
WordChannel = Callable[[Sequence[str]], Vectors]

DIMENSION = 128
_BYTES = 24
_HIDDEN = 48


class CellEncoder(nn.Module):
    """A character BiGRU pooled by self-attention, beside the cell's mean word vector."""

    def __init__(self, word_dimension: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(257, 24, padding_idx=0)
        # Two GRUs, not one bidirectional, whose backward half would start in the padding.
        self.onward = nn.GRU(24, _HIDDEN, batch_first=True)
        self.backward = nn.GRU(24, _HIDDEN, batch_first=True)
        self.attention = nn.Sequential(nn.Linear(2 * _HIDDEN, 32), nn.Tanh(), nn.Linear(32, 1))
        self.words = nn.Linear(word_dimension, DIMENSION)
        self.output = nn.Linear(2 * _HIDDEN + DIMENSION, DIMENSION)

    def forward(self, cells: Sequence[str], words: Vectors) -> torch.Tensor:
        device = self.output.weight.device
        encoded = [cell.encode(errors="replace")[:_BYTES] for cell in cells]
        width = max(map(len, encoded))
        flat = np.frombuffer(b"".join(cell.ljust(width) for cell in encoded), np.uint8)
        codes = torch.tensor(flat, device=device).long().view(-1, width) + 1
        lengths = torch.tensor([len(cell) for cell in encoded], device=device)[:, None]
        places = torch.arange(width, device=device)
        mirrored = (lengths - 1 - places).clamp_min(0)
        # Recurrent layers gain nothing from half precision on a CPU, and lose accuracy anywhere.
        with torch.autocast(device.type, enabled=False):
            onward, _ = self.onward(self.characters(codes))
            backward, _ = self.backward(self.characters(codes.gather(1, mirrored)))
            backward = backward.gather(1, mirrored[..., None].expand_as(backward))
            states = torch.cat([onward, backward], dim=2)
            weights = self.attention(states).masked_fill((places >= lengths)[..., None], -torch.inf)
            form = (weights.softmax(dim=1) * states).sum(dim=1)
            meaning = self.words(torch.from_numpy(words).to(device) * sqrt(words.shape[1]) / 4)
            return functional.normalize(self.output(torch.cat([form, meaning], dim=1)))


class SiameseNetwork(nn.Module):
    def __init__(self, words: WordChannel) -> None:
        super().__init__()
        self.encoder = CellEncoder(words(["word"]).shape[1])
        self.classifier = nn.Sequential(nn.Linear(DIMENSION, 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(self, left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        """Logits that two cell vectors are of one type, where half of all pairs are."""
        squares = (left - right).square()
        logits: torch.Tensor = self.classifier(8 * squares).squeeze(-1).float()
        return logits + 6 - 4 * squares.sum(dim=-1)


@dataclass(frozen=True)
class SNMatchEncoder:
    """A column is the mean of its cells. Headers are not read."""

    network: SiameseNetwork
    words: WordChannel

    def encode(self, tables: Sequence[TableSample]) -> Vectors:
        columns = [Counter(c.present[:MOST_CELLS]) for table in tables for c in table.columns]
        cells = list(dict.fromkeys(cell for column in columns for cell in column))
        rows = {cell: row for row, cell in enumerate(cells)}
        vectors = self.encode_cells(cells)
        sums = np.zeros((len(columns), DIMENSION), np.float32)
        for total, column in zip(sums, columns, strict=True):
            total += np.array(list(column.values())) @ vectors[[rows[cell] for cell in column]]
        return unit(sums)

    def encode_cells(self, cells: Sequence[str]) -> Vectors:
        vectors = np.empty((len(cells), DIMENSION), np.float32)
        lengths = np.array([min(len(cell), _BYTES) for cell in cells], np.int64)
        with torch.inference_mode():
            for batch in token_batches(lengths, 16_384, pads=True):
                some = [cells[index] for index in batch]
                vectors[batch] = self.network.encoder(some, self.words(some)).cpu().numpy()
        return vectors


def load_encoder(trained: TrainedModel, words: WordChannel, device: str) -> SNMatchEncoder:
    network = SiameseNetwork(words)
    network.load_state_dict(stored_weights(trained, "network."))
    return SNMatchEncoder(network.to(device).eval(), words)
