"""Unicorn (Tu et al., 2023): an encoder, a mixture of experts and a classifier of column pairs.

The original reads both columns in one pass. A catalog keeps vectors and no cells, so here each
column is encoded alone and the experts read the two vectors.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from torch import nn
from torch.nn import functional

from ...scoring import LIKELY
from ...vectors import Vectors, chunks, nearest
from . import TrainedModel
from .weights import stored_weights

_EXPERTS = 6
_WIDTH = 128
_CANDIDATES = 10
_PAIRS_AT_ONCE = 8192


class PairClassifier(nn.Module):
    def __init__(self, dimension: int) -> None:
        super().__init__()
        self.gate = nn.Linear(2 * dimension, _EXPERTS)
        self.experts = nn.Linear(2 * dimension, _EXPERTS * _WIDTH)
        self.classifier = nn.Linear(_WIDTH, 1)

    def forward(self, left: torch.Tensor, right: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each pair's logit of matching, and the weights that it gave the experts."""
        scale = sqrt(left.shape[1])
        pairs = scale * torch.cat([(left - right).abs(), scale * left * right], dim=1)
        gates = self.gate(pairs).float().softmax(dim=1)
        outputs = functional.leaky_relu(self.experts(pairs)).view(-1, _EXPERTS, _WIDTH)
        logits = self.classifier((gates[..., None] * outputs).sum(dim=1))
        return logits.squeeze(1).float(), gates


@dataclass(frozen=True)
class Matcher:
    classifier: PairClassifier

    def probabilities(self, left: Vectors, right: Vectors) -> Vectors:
        with torch.inference_mode():
            logits, _ = self.classifier(torch.tensor(left).float(), torch.tensor(right).float())
        return np.asarray(logits.sigmoid().numpy())

    def __call__(self, vectors: Vectors) -> NDArray[np.int64]:
        """A label for each column: the connected components of the pairs that match.

        Only mutual near neighbours are classified. The paper scores all pairs, and did not finish.
        """
        distinct, labels = np.unique(vectors, axis=0, return_inverse=True)
        if len(distinct) < 2:
            return labels
        neighbours, _ = nearest(distinct, _CANDIDATES)
        left = np.repeat(np.arange(len(distinct)), neighbours.shape[1])
        right = neighbours.ravel()
        is_mutual = (left < right) & (neighbours[right] == left[:, None]).any(axis=1)
        left, right, matched = left[is_mutual], right[is_mutual], np.zeros(is_mutual.sum(), bool)
        for part in chunks(len(left), _PAIRS_AT_ONCE):
            matched[part] = self.probabilities(distinct[left[part]], distinct[right[part]]) > LIKELY
        edges = (np.ones(matched.sum()), (left[matched], right[matched]))
        _, components = connected_components(coo_array(edges, (len(distinct),) * 2), directed=False)
        return np.asarray(components[labels], np.int64)


def load_matcher(trained: TrainedModel) -> Matcher:
    weights = stored_weights(trained, "head.")
    classifier = PairClassifier(weights["gate.weight"].shape[1] // 2)
    classifier.load_state_dict(weights)
    return Matcher(classifier.eval())
