"""Agglomerative clustering, and the matrices that distances are made from."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from ..vectors import EPSILON, Indexes, Vectors

Labels = NDArray[np.intp]
# Dendrograms and silhouettes are quadratic, so no more items than this enter one.
MOST_ITEMS = 2000
_MOST_CUTS = 40


def _dendrogram(distances: Vectors, method: str = "average") -> NDArray[np.float64]:
    return np.asarray(linkage(squareform(np.maximum(distances, 0), checks=False), method))


def cut(distances: Vectors, height: float) -> Labels:
    """Average-linkage clusters that form below the height, numbered from 0."""
    if len(distances) < 2:
        return np.zeros(len(distances), np.intp)
    return np.asarray(fcluster(_dendrogram(distances), height, "distance") - 1, np.intp)


def cuts_by_count(distances: Vectors, most: int) -> list[tuple[float, Labels]]:
    """Slices of Ward's dendrogram with 2 to `most` clusters, each with its silhouette."""
    counts = range(2, most + 1) if most <= _MOST_CUTS else np.geomspace(2, most, _MOST_CUTS)
    tree = _dendrogram(distances, "ward")
    return _scored(distances, (fcluster(tree, round(count), "maxclust") for count in counts))


def cuts_by_height(distances: Vectors, steps: int) -> list[tuple[float, Labels]]:
    """Slices of the average-linkage dendrogram from height 1 down, each with its silhouette."""
    tree = _dendrogram(distances)
    heights = np.linspace(1, 0, steps + 1) + np.finfo(np.float32).eps
    return _scored(distances, (fcluster(tree, height, "distance") for height in heights))


def _scored(distances: Vectors, slices: Iterable[Labels]) -> list[tuple[float, Labels]]:
    """One slice of each size at which a silhouette is defined."""
    by_size = {int(labels.max()): labels - 1 for labels in slices}
    defined = [labels for size, labels in by_size.items() if 1 < size < len(distances)]
    return [(silhouette(distances, labels), labels) for labels in defined]


def silhouette(distances: Vectors, labels: Labels) -> float:
    """The mean silhouette of labels numbered from 0. An item alone in its cluster scores 0.

    Every scan comes here, and importing scikit-learn's silhouette_score would add 0.5 s to it.
    """
    sizes, items = np.bincount(labels), np.arange(len(labels))
    order = np.argsort(labels, kind="stable")
    sums = np.add.reduceat(distances[order], np.cumsum(sizes) - sizes).T
    inside = sums[items, labels] / np.maximum(sizes[labels] - 1, 1)
    sums[items, labels] = np.inf
    outside = (sums / sizes).min(axis=1)
    scores = (outside - inside) / np.maximum(np.maximum(inside, outside), EPSILON)
    return float(np.mean(scores * (sizes[labels] > 1)))


def euclidean(vectors: Vectors) -> Vectors:
    """All distances, by a matrix product: scipy's pdist takes 8 times as long on 2,000 tables."""
    squares = (vectors**2).sum(axis=1)
    distances = np.sqrt(np.maximum(squares[:, None] + squares - 2 * vectors @ vectors.T, 0))
    np.fill_diagonal(distances, 0)
    return np.asarray(distances, np.float32)


def groups(labels: Labels) -> list[Indexes]:
    """Each cluster's indexes."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(labels) else []


def count_matrix(bags: Sequence[Iterable[Hashable]], items: Iterable[Hashable]) -> sparse.csr_array:
    """How often each bag, a row, holds each item, a column. What is no item is ignored."""
    number = {item: column for column, item in enumerate(items)}
    cells = [(row, number[item]) for row, bag in enumerate(bags) for item in bag if item in number]
    rows, columns = np.array(cells, np.intp).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(cells), "f4"), (rows, columns)), (len(bags), len(number)))
