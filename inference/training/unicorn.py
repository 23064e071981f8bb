"""How Unicorn learns without the original's labels.

Two samples of one column match, and two columns of one table do not.
"""

from dataclasses import replace

import torch
from numpy.random import Generator
from torch.nn import functional

from ..encoders.sentence_model import SentenceModel
from ..encoders.sentences import SERIALIZERS
from ..encoders.trained.unicorn import PairClassifier
from ..samples import ColumnSample
from ..vectors import EPSILON
from .contrastive import AUGMENTED, FineTuning
from .corpus import Corpus
from .loop import Recipe

_PENALTY = 0.1


class Unicorn(FineTuning):
    recipe = Recipe(epochs=10, batch_size=32)
    serialize = SERIALIZERS["unicorn"]

    def __init__(self, backbone: SentenceModel, corpus: Corpus) -> None:
        super().__init__(backbone, corpus)
        self.head = PairClassifier(backbone.dimension)

    def forward(self, batch: list[int], random: Generator) -> torch.Tensor:
        firsts, seconds = zip(*(self._halves(index, random) for index in batch), strict=True)
        others = [self._halves(self._other(index, random), random)[0] for index in batch]
        first, second, other = self.embed([*firsts, *seconds, *others]).chunk(3)
        logits, gates = self.head(torch.cat([first, second]), torch.cat([second, other]))
        matches = (torch.arange(len(logits), device=logits.device) < len(batch)).float()
        # Unicorn's own regularisers: all experts are used, and each pair chooses few.
        load = gates.mean(dim=0)
        imbalance = load.var() / load.mean() ** 2
        entropy = functional.cross_entropy(gates.clamp_min(EPSILON).log(), gates)
        penalty: torch.Tensor = _PENALTY * (imbalance + entropy)
        return functional.binary_cross_entropy_with_logits(logits, matches) + penalty

    def _halves(self, index: int, random: Generator) -> list[tuple[ColumnSample, list[str]]]:
        """Two samples with no cell in common. Some lose the header, which would give them away."""
        column = self.corpus.columns[index]
        cells = list(column.distinct)
        random.shuffle(cells)
        return [
            (replace(column, name="") if random.random() < AUGMENTED else column, half or cells)
            for half in (cells[::2], cells[1::2])
        ]

    def _other(self, index: int, random: Generator) -> int:
        """Another column of the table, or of the corpus where the table has just one."""
        table = self.corpus.tables[index]
        among = table if len(table) > 1 else range(self.items)
        return among[(among.index(index) + int(random.integers(1, len(among)))) % len(among)]
