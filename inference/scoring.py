"""Named features in, a calibrated probability and its evidence out. models/scorers.py fits one."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from scipy.special import expit

Features = Mapping[str, float]
"""One that is left out is 0. Names are phrases, since evidence quotes them."""

LIKELY = 0.5  # the probability from which something is more likely than not
_MOST_REASONS = 2


class Score(NamedTuple):
    """`reasons` are the features that are present and raised the odds most, the strongest first."""

    probability: float
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Scorer:
    """Boosted trees, as arrays with an entry for each node. Both children of a leaf are itself.

    A node's value is the mean of the calibrated log odds beneath it, so the steps along a path
    say how much each feature counted.
    """

    names: Sequence[str]
    roots: NDArray[np.int64]
    feature: NDArray[np.int64]
    threshold: NDArray[np.float64]
    children: NDArray[np.int64]
    value: NDArray[np.float64]

    @classmethod
    def load(cls, path: Path) -> Self:
        with safe_open(path, "numpy") as file:
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            return cls(json.loads(file.metadata()["names"]), **arrays)

    def log_odds(self, features: NDArray[np.floating]) -> NDArray[np.float64]:
        """Of each row of a `matrix`: faster than `score`, where no reasons are wanted."""
        places = np.arange(len(features))[:, None] * len(self.names)
        nodes, flat = np.tile(self.roots, (len(features), 1)), features.ravel()
        while True:
            is_above = flat.take(places + self.feature.take(nodes)) > self.threshold.take(nodes)
            below = self.children.take(2 * nodes + is_above)
            if (below == nodes).all():
                return np.asarray(self.value.take(nodes).sum(axis=1))
            nodes = below

    def score(self, rows: Sequence[Features]) -> list[Score]:
        """Each row's score depends on that row alone."""
        return self.score_matrix(matrix(rows, self.names), self.names)

    def score_matrix(self, features: NDArray[np.float64], quoted: Sequence[str]) -> list[Score]:
        """`features` has a column for each of `names`. Only those `quoted` can be reasons."""
        places = np.arange(len(features))[:, None] * len(self.names)
        nodes = np.tile(self.roots, (len(features), 1))
        gains = np.zeros(features.size)
        while True:
            asked = places + self.feature[nodes]
            is_above = features.ravel()[asked] > self.threshold[nodes]
            below = self.children.ravel()[2 * nodes + is_above]
            if (below == nodes).all():
                break
            steps = self.value[below] - self.value[nodes]
            gains += np.bincount(asked.ravel(), steps.ravel(), len(gains))
            nodes = below
        present = gains.reshape(features.shape) * (features > 0) * np.isin(self.names, quoted)
        strongest = np.argsort(-present, axis=1, kind="stable")[:, :_MOST_REASONS]
        return [
            Score(probability, tuple(self.names[i] for i in best if 4 * own[i] > own[best[0]] > 0))
            for probability, best, own in zip(
                expit(self.value[nodes].sum(axis=1)).tolist(),
                strongest.tolist(),
                present.tolist(),
                strict=True,
            )
        ]


def matrix(rows: Sequence[Features], names: Sequence[str]) -> NDArray[np.float64]:
    values = [[row.get(name, 0) for name in names] for row in rows]
    return np.array(values, np.float64).reshape(len(rows), len(names))
