"""SwAV, Starmie and DeepJoin as "Taxonomy Inference for Tabular Data Using Large Language Models"
fine-tunes them, with the settings of its appendix.

All start from one sentence model, where the paper has SBERT, RoBERTa and MPNet. Its token vectors
stay frozen: a stored model is then half the size, and does not show which words the cells held.
"""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from ...errors import SemcatError
from ..encoders.sentence_model import BATCH_TOKENS, SentenceModel
from ..encoders.sentences import SERIALIZERS, Serializer
from ..samples import ColumnSample
from ..vectors import Vectors, nearest
from .corpus import Corpus
from .loop import Objective, Recipe

AUGMENTED = 0.3  # of views: DeepJoin shuffles their cells, and Unicorn drops their header
_FRACTIONS = (0.5, 0.3)  # of a column's cells, in its two views
_JOINABLE = 0.9  # the cosine above which DeepJoin pairs two columns
_TEMPERATURE = 0.07
_PROJECTION = 768


class FineTuning(Objective):
    """A sentence model that reads columns in the format of `serialize`."""

    serialize: ClassVar[Serializer]

    def __init__(self, backbone: SentenceModel, corpus: Corpus) -> None:
        super().__init__()
        backbone.token_table.requires_grad_(False)
        if not any(weights.requires_grad for weights in backbone.parameters()):
            raise SemcatError("A model of static vectors has no layers to fine-tune. Use --model.")
        self.backbone = backbone
        self.corpus = corpus
        self.items = len(corpus.columns)

    def embed(self, views: Sequence[tuple[ColumnSample, Sequence[str]]]) -> torch.Tensor:
        texts = [type(self).serialize(column, cells) for column, cells in views]
        tokens = self.backbone.tokenize(texts)
        budget = BATCH_TOKENS[self.backbone.token_table.device.type]
        return functional.normalize(self.backbone.in_batches(texts, tokens, budget, pads=True))

    def two_views(self, batch: list[int], random: Generator) -> torch.Tensor:
        """The first view of every column, then the second."""
        corpus = self.corpus
        return self.embed(
            [
                (corpus.columns[i], corpus.view(i, part, random))
                for part in _FRACTIONS
                for i in batch
            ]
        )


class SwAV(FineTuning):
    """Each view predicts the other's assignment to prototypes (Caron et al., 2020)."""

    recipe = Recipe(epochs=100, batch_size=64)
    serialize = SERIALIZERS["swav"]

    def __init__(self, backbone: SentenceModel, corpus: Corpus) -> None:
        super().__init__(backbone, corpus)
        # The paper has 3,000 for 4,200 or 15,195 columns, and 30,000 for 313,822.
        count = min(self.items * 3 // 4, max(3000, self.items // 10))
        self.head = nn.ModuleDict(
            {
                "projection": _projection(backbone.dimension),
                "prototypes": nn.Embedding(count, _PROJECTION),
            }
        )

    def forward(self, batch: list[int], random: Generator) -> torch.Tensor:
        projected = functional.normalize(self.head["projection"](self.two_views(batch, random)))
        prototypes = functional.normalize(self.get_parameter("head.prototypes.weight"))
        scores = (projected @ prototypes.T).float()
        first, second = scores.detach().chunk(2)
        swapped = torch.cat([sinkhorn(second), sinkhorn(first)])
        return functional.cross_entropy(scores / _TEMPERATURE, swapped)


class Starmie(FineTuning):
    """SimCLR's loss: a view picks its twin out of the batch (Fan et al., 2023)."""

    recipe = Recipe(epochs=64, batch_size=64)
    serialize = SERIALIZERS["starmie"]

    def __init__(self, backbone: SentenceModel, corpus: Corpus) -> None:
        super().__init__(backbone, corpus)
        self.head = nn.Linear(backbone.dimension, _PROJECTION, bias=False)

    def forward(self, batch: list[int], random: Generator) -> torch.Tensor:
        projected = functional.normalize(self.head(self.two_views(batch, random)))
        scores = (projected @ projected.T).float() / _TEMPERATURE
        twins = torch.arange(len(scores), device=scores.device).roll(len(batch))
        return functional.cross_entropy(scores.fill_diagonal_(-torch.inf), twins)


class DeepJoin(FineTuning):
    """Columns that SBERT finds alike are drawn together, against the batch (Dong et al., 2023)."""

    recipe = Recipe(epochs=25, batch_size=32, learning_rate=2e-5)
    serialize = SERIALIZERS["deepjoin"]

    def __init__(self, backbone: SentenceModel, corpus: Corpus, sbert: Vectors) -> None:
        super().__init__(backbone, corpus)
        neighbours, cosines = nearest(sbert, 3)
        rows, ranks = np.nonzero(cosines > _JOINABLE)
        self.pairs = list(zip(rows.tolist(), neighbours[rows, ranks].tolist(), strict=True))
        if len(self.pairs) < self.recipe.batch_size:
            # A small catalog has few such pairs, but every column joins with itself.
            self.pairs += [(index, index) for index in range(self.items)]
        self.items = len(self.pairs)

    def forward(self, batch: list[int], random: Generator) -> torch.Tensor:
        sides = np.array([self.pairs[index] for index in batch]).T
        views = []
        for index in sides.flat:
            column = self.corpus.columns[index]
            cells = list(column.distinct)
            if random.random() < AUGMENTED:
                random.shuffle(cells)
            views.append((column, cells))
        left, right = self.embed(views).chunk(2)
        # Two pairs that share a column are no negatives of each other.
        shared = (sides[:, None, :, None] == sides[None, :, None, :]).any(axis=(0, 1))
        np.fill_diagonal(shared, False)
        scores = 20 * (left @ right.T).float()
        scores = scores.masked_fill(torch.from_numpy(shared).to(scores.device), -torch.inf)
        return functional.cross_entropy(scores, torch.arange(len(batch), device=scores.device))


def sinkhorn(scores: torch.Tensor, epsilon: float = 0.03, rounds: int = 3) -> torch.Tensor:
    """Soft assignments of rows to prototypes, spread so that all prototypes are used alike."""
    logs = scores / epsilon
    for _ in range(rounds):
        logs = logs.log_softmax(dim=0).log_softmax(dim=1)
    return logs.exp()


def _projection(dimension: int) -> nn.Module:
    # Batch normalisation centres the vectors, which would otherwise all choose one prototype.
    return nn.Sequential(
        nn.Linear(dimension, _PROJECTION),
        nn.BatchNorm1d(_PROJECTION),
        nn.ReLU(),
        nn.Linear(_PROJECTION, _PROJECTION),
    )
