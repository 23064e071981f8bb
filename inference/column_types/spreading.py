"""Spreads a steward's decisions to similar columns, as suggestions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..scoring import LIKELY, Features, Scorer
from ..vectors import Vectors
from .neighbours import learn_metric, smoothed
from .vocabulary import lineage

SCORER = Path(__file__).with_name("spreading.safetensors")
# Cosines between embeddings: two columns are alike, and all but the same.
_ALIKE, _SAME = 0.72, 0.88
# Text columns can be alike by their cells alone, which must then agree more closely.
_WITHOUT_HEADER = 0.12
_MANY = 30  # decisions, from which they say something even of columns that are like none of them
COSINE = "its cosine with the nearest of that type"


@dataclass(frozen=True)
class EmbeddedColumns:
    """`cells` is the part of each embedding that comes from text cells, or zero. Types and
    confidences are the classifier's."""

    embeddings: Vectors
    cells: Vectors
    types: Sequence[str | None]
    confidences: Sequence[float | None]

    def similarity(self, rows: Sequence[int]) -> Vectors:
        """Of every column to each of the given ones."""
        by_cells = self.cells @ self.cells[list(rows)].T - _WITHOUT_HEADER
        return np.asarray(np.maximum(self.embeddings @ self.embeddings[list(rows)].T, by_cells))


@dataclass(frozen=True)
class Suggestion:
    """`origin` is the decided row that it follows. With no type, it withdraws the classifier's."""

    semantic_type: str | None
    confidence: float | None
    origin: int


def spread_types(
    columns: EmbeddedColumns,
    accepted: Mapping[int, str],
    rejected: Sequence[tuple[int, str]],
    parents: Mapping[str, str | None],
) -> dict[int, Suggestion]:
    """By row, for the columns whose type should differ from the classifier's."""
    suggestions, support = {}, np.zeros(len(columns.types), np.float32)
    outcomes = {(columns.types[row], name) for row, name in accepted.items()}
    found = list(candidates(columns, accepted))
    scores = Scorer.load(SCORER).score([features for *_, features in found])
    for (row, origin, features), (chance, _) in zip(found, scores, strict=True):
        name, own, cosine = accepted[origin], columns.types[row], features[COSINE]
        # So few decisions tell the scorer too little, and an alike column follows by definition.
        chance = chance if len(accepted) >= _MANY else max(chance, min(float(cosine) ** 2, _SAME))
        if row in accepted or (own and name in lineage(own, parents)):
            support[row] = cosine
            continue
        # A steward's correction of the same mistake on a very close column outweighs any type.
        is_corrected = (own, name) in outcomes and cosine >= _SAME
        # Where the classifier knows the decided type and chose another, it tells them apart.
        is_other = own and (name, name) in outcomes and (own, name) not in outcomes
        is_better = not is_other and (columns.confidences[row] or 0) < min(chance, cosine)
        if chance >= LIKELY and (is_corrected or is_better):
            suggestions[row] = Suggestion(name, round(chance, 2), origin)
            support[row] = cosine
    by_name = defaultdict(list)
    for row, name in rejected:
        by_name[name].append(row)
    for name, decided in by_name.items():
        similarity = columns.similarity(decided)
        for row in np.flatnonzero(similarity.max(axis=1) >= np.maximum(support, _SAME)).tolist():
            if row in suggestions and suggestions[row].semantic_type == name:
                del suggestions[row]
            elif columns.types[row] == name and row not in suggestions and row not in decided:
                suggestions[row] = Suggestion(None, None, decided[similarity[row].argmax()])
    return suggestions


def nearest_decided(columns: EmbeddedColumns, decided: Sequence[int]) -> dict[int, int]:
    """For each column that is like one of the given ones, the nearest."""
    if not decided:
        return {}
    similarity = columns.similarity(decided)
    rows = np.flatnonzero(similarity.max(axis=1) >= (_ALIKE + _SAME) / 2).tolist()
    return {row: decided[similarity[row].argmax()] for row in rows}


def candidates(
    columns: EmbeddedColumns, accepted: Mapping[int, str]
) -> Iterator[tuple[int, int, Features]]:
    """Each row that might follow a decision, the decided row, and what speaks for it."""
    if not accepted:
        return
    decided, names = list(accepted), sorted(set(accepted.values()))
    labels = np.array([[accepted[row] == name for name in names] for row in decided], np.float32)
    similarity = columns.similarity(decided)
    # Kernel ridge regression. The points have length 1, so this is a Gaussian kernel.
    points = smoothed(learn_metric(columns.embeddings)(columns.embeddings))
    kernel = np.exp(2 * (points @ points[decided].T - 1))
    votes = kernel @ np.linalg.solve(kernel[decided] + np.eye(len(decided)), labels)
    is_near = (similarity >= _ALIKE) | (len(decided) >= _MANY)
    covered = float((similarity.max(axis=1) >= _ALIKE).mean())
    for row in np.flatnonzero(is_near.any(axis=1)).tolist():
        best = np.where(is_near[row] @ labels, votes[row], -np.inf).argmax()
        own, others = similarity[row] * labels[:, best], similarity[row] * (1 - labels[:, best])
        features = {
            COSINE: own.max(),
            "less that with the nearest of another": own.max() - others.max(),
            "the vote for that type": votes[row, best],
            "less that for the next": votes[row, best] - np.delete(votes[row], best).max(initial=0),
            "the share of columns that are like a decided one": covered,
            "decided types": len(names),
        }
        yield row, decided[own.argmax()], features
