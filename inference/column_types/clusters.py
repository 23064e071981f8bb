"""Clusters of columns, after section 4.5 of the SNMatch paper.

The paper gives its hierarchical distance only as alpha * semantic + beta * hierarchical. Here the
first term is the squared distance between embeddings, and the second the number of edges between
the columns' named types. Unlike the paper, embeddings first move toward their neighbours'.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.cluster.vq import kmeans, vq

from ..text import header_text
from ..vectors import Indexes, Vectors, chunks
from .neighbours import PRECISION, learn_metric, smoothed
from .vocabulary import builtin_types, lineage

HIERARCHY_WEIGHT = 0.03
_MOST_FITTED = 12_000
_MOST_CHOSEN = 500
_BATCH = 4096


@dataclass(frozen=True)
class Clusters:
    """A cluster index for each column, and a label for each cluster. Larger clusters come first."""

    members: Indexes
    labels: list[str]


def cluster_columns(
    embeddings: Vectors,
    headers: Sequence[str],
    semantic_types: Sequence[str | None],
    k: int | None = None,
    method: str = "kmeans",
    parents: Mapping[str, str | None] | None = None,
    hierarchy_weight: float = HIERARCHY_WEIGHT,
) -> Clusters:
    """Without `k`, the elbow rule chooses it. `parents` is the tree of types, if not the built-in.

    A large catalog is clustered on a sample, and its other columns join the nearest centre.
    """
    count = len(embeddings)
    if not count:
        return Clusters(np.zeros(0, np.intp), [])
    random = np.random.default_rng(0)
    fitted = np.sort(random.permutation(count)[: max(_MOST_FITTED, k or 0)])
    metric = learn_metric(embeddings[fitted])
    paths, kinds = _paths(semantic_types, parents)

    def place(rows: Indexes | slice) -> Vectors:
        return np.hstack([metric(embeddings[rows]), sqrt(hierarchy_weight) * paths[kinds[rows]]])

    placed = place(fitted)
    points = smoothed(placed)
    members = np.unique(METHODS[method](points, k, random), return_inverse=True)[1]
    if count > len(fitted):
        middles = centres(placed, members)
        parts = [vq(place(rows), middles)[0] for rows in chunks(count, _BATCH)]
        nearest = np.concatenate(parts)
        nearest[fitted] = members
        members = nearest
    members = np.argsort(np.argsort(-np.bincount(members), kind="stable"))[members]
    return Clusters(members, _labels(members, headers, semantic_types))


def centres(points: Vectors, members: Indexes) -> Vectors:
    count, ones = members.max(initial=-1) + 1, np.ones(len(members), np.float32)
    belongs = sparse.csr_array((ones, (members, np.arange(len(members)))), (count, len(members)))
    return np.asarray(belongs @ points / (belongs @ ones)[:, None], np.float32)


def _paths(
    semantic_types: Sequence[str | None], parents: Mapping[str, str | None] | None
) -> tuple[Vectors, Indexes]:
    """A row for each type that marks its ancestors: squared distances between rows count edges."""
    parents = parents or {kind.name: kind.parent for kind in builtin_types()}
    rows = {name: row for row, name in enumerate(dict.fromkeys(semantic_types))}
    lines = [lineage(name, parents) if name else [] for name in rows]
    nodes = sorted({node for line in lines for node in line})
    paths = np.array([[node in line for node in nodes] for line in lines], np.float32)
    return paths, np.array([rows[name] for name in semantic_types])


def _kmeans(points: Vectors, k: int | None, random: np.random.Generator) -> Indexes:
    """SciPy's: every scan comes here, and scikit-learn takes 0.5 s to import."""
    seeds = _seeds(points, k, random)
    members, distances = vq(points, kmeans(points, seeds, thresh=PRECISION)[0])
    # SciPy drops a cluster that falls empty. The points furthest from their centres replace those.
    for missing in np.setdiff1d(np.arange(len(seeds)), members):
        spare = np.flatnonzero(np.bincount(members)[members] > 1)
        members[spare[distances[spare].argmax()]] = missing
    return np.asarray(members)


def _agglomerative(points: Vectors, k: int | None, random: np.random.Generator) -> Indexes:
    """Ward's linkage. Its cost is quadratic, so many columns first become fewer small clusters."""
    k = len(_seeds(points, k, random))
    most = max(2000, 2 * k)
    small = _kmeans(points, most, random) if len(points) > most else np.arange(len(points))
    if not small.max():
        return small
    return np.asarray(fcluster(linkage(centres(points, small), "ward"), k, "maxclust")[small])


def _dbscan(points: Vectors, k: int | None, random: np.random.Generator) -> Indexes:
    """Finds its own number of clusters, so `k` is ignored. Outliers join the nearest cluster."""
    from sklearn.cluster import DBSCAN
    from sklearn.neighbors import NearestNeighbors

    distinct, rows, copies = np.unique(
        points.round(3), axis=0, return_inverse=True, return_counts=True
    )
    least = min(len(distinct), 3 if len(points) < 1000 else 10)
    reaches = NearestNeighbors(n_neighbors=least).fit(distinct).kneighbors(distinct)[0][:, -1]
    found = DBSCAN(float(np.quantile(reaches, 0.75)) + PRECISION, min_samples=least).fit_predict(
        distinct, sample_weight=copies
    )
    members = np.asarray(found[rows])
    inside = members >= 0
    middles = centres(points[inside], members[inside])
    members[~inside] = vq(points, middles)[0][~inside]
    return members


METHODS: dict[str, Callable[[Vectors, int | None, np.random.Generator], Indexes]] = {
    "kmeans": _kmeans,
    "dbscan": _dbscan,
    "agglomerative": _agglomerative,
}


def _seeds(points: Vectors, k: int | None, random: np.random.Generator) -> Vectors:
    """Greedy k-means++. Each seed gives the within-cluster sum of squares for one more k."""
    most = min(len(points), k or min(_MOST_CHOSEN, round(6 * sqrt(len(points)))))
    pool = points[random.permutation(len(points))[: max(1500, most)]]
    if most > _BATCH:
        return pool
    squares = (pool**2).sum(axis=1)
    between = np.maximum(squares[:, None] + squares - 2 * pool @ pool.T, 0)
    chosen = [0]
    nearest = between[0]
    sums = [float(nearest.sum())]
    while len(chosen) < most and sums[-1] > PRECISION * sqrt(len(pool)):
        candidates = np.searchsorted(nearest.cumsum()[:-1], random.random(8) * sums[-1])
        outcomes = np.minimum(nearest, between[candidates])
        best = outcomes.sum(axis=1).argmin()
        chosen.append(candidates[best])
        nearest = outcomes[best]
        sums.append(float(nearest.sum()))
    return pool[chosen[: k or elbow(sums)]]


def elbow(sums: Sequence[float]) -> int:
    """The k at which the sums of squares for k = 1, 2, ... lie furthest below their chord."""
    if len(sums) < 3:
        return len(sums)
    below = np.linspace(sums[0], sums[-1], len(sums)) - sums
    # With no bend, every further cluster is worth as much as the first.
    return int(below.argmax()) + 1 if below.max() > 0.15 * sums[0] else len(sums)


def _labels(
    members: Indexes, headers: Sequence[str], semantic_types: Sequence[str | None]
) -> list[str]:
    """The type that most members have, or their commonest headers. A repeat gains a header."""
    types = [Counter[str | None]() for _ in range(members.max() + 1)]
    words = [Counter[str]() for _ in types]
    for member, header, kind in zip(members.tolist(), headers, semantic_types, strict=True):
        types[member][kind] += 1
        words[member][header_text(header)[:40]] += 1
    labels, used = [], Counter[str]()
    for kinds, phrases in zip(types, words, strict=True):
        kind, count = kinds.most_common(1)[0]
        name = kind.replace("_", " ") if kind and 2 * count >= kinds.total() else ""
        common = [text for text, _ in phrases.most_common(3) if text not in ("", name)][:2]
        label = name or ", ".join(common) or "unnamed"
        if name and used[label] and common:
            label = f"{name}: {common[0]}"
        used[label] += 1
        labels.append(label if used[label] == 1 else f"{label} ({used[label]})")
    return labels
