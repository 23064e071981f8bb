"""EmTT's subtypes: the well-scoring slices of a dendrogram over tables' sets of attributes."""

from collections.abc import Sequence

import numpy as np

from ...vectors import evenly_spaced
from ..clustering import MOST_ITEMS, cuts_by_height, groups
from ..model import ColumnIndex

_TOLERANCE = 0.15  # the paper's Δ: how far below the best a slice's silhouette may be
_STEPS = 10  # from the dendrogram's top to its foot, as in the authors' code


def prune_dendrogram(
    members: Sequence[int], attributes: Sequence[Sequence[ColumnIndex]], least_silhouette: float = 0
) -> list[list[int]]:
    """The paper's Algorithm 1: nested groups of tables, each after the group that holds it."""
    row = {table: index for index, table in enumerate(members)}
    shared = [columns for columns in attributes if len(columns) > 1]
    has = np.zeros((len(members), len(shared)), np.float32)
    for index, columns in enumerate(shared):
        has[[row[table] for table, _ in columns], index] = 1
    sizes = np.bincount([row[t] for columns in attributes for t, _ in columns], minlength=len(row))
    sample = evenly_spaced(len(members), MOST_ITEMS)
    common = has @ has[sample].T
    distances = (1 - common / np.maximum(sizes[:, None] + sizes[sample] - common, 1)).astype("f4")
    distances[sample, np.arange(len(sample))] = 0
    nearest = distances.argmin(axis=1)
    cuts = cuts_by_height(distances[sample], _STEPS) if len(sample) > 2 else []
    floor = max([least_silhouette, *(score - _TOLERANCE for score, _ in cuts)])
    found = {
        tuple(members[i] for i in group): None
        for score, labels in cuts
        if score > floor
        for group in groups(labels[nearest])
        if len(group) > 1
    }
    return [list(group) for group in found]
