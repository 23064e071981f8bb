"""Scores for a taxonomy: its size and shape, and its agreement with labels."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

import networkx as nx
import numpy as np

from ..vectors import evenly_spaced
from .clustering import MOST_ITEMS, euclidean, silhouette
from .model import TableFeatures, Taxonomy
from .names import most_common

TypePath = Sequence[str]


def shape_metrics(taxonomy: Taxonomy, table_count: int) -> dict[str, float]:
    """The paper's T# (`types`) and L# (`levels`), and the share of tables that have a type."""
    paths = taxonomy.paths()
    return _sizes(paths) | {"coverage": sum(map(bool, paths)) / max(table_count, 1)}


def silhouette_metric(
    tops: Sequence[str | None], tables: Sequence[TableFeatures]
) -> dict[str, float]:
    """Of the top types, over a sample of the typed tables. Fewer than two types have none."""
    typed = [(top, table) for top, table in zip(tops, tables, strict=True) if top]
    sample = [typed[index] for index in evenly_spaced(len(typed), MOST_ITEMS)]
    keys, labels = np.unique([top for top, _ in sample], return_inverse=True)
    if len(keys) < 2:
        return {}
    vectors = np.array([table.embedding for _, table in sample])
    return {"silhouette": silhouette(euclidean(vectors), labels)}


def score_types(
    paths: Sequence[TypePath],
    labels: Sequence[tuple[str, str]],
    hierarchy: Iterable[tuple[str, str]],
) -> dict[str, float]:
    """Agreement with each table's labelled (top type, type), and their (child, parent) pairs.

    All untyped tables form one group. Without a hierarchy, a type's only ancestor is its top type.
    """
    from sklearn.metrics.cluster import adjusted_rand_score, contingency_matrix, rand_score

    tops = [path[0] if path else "" for path in paths]
    leaves = [path[-1] if path else "" for path in paths]
    true_tops, true_leaves = [top for top, _ in labels], [leaf for _, leaf in labels]
    counts = contingency_matrix(true_tops, tops)
    return _sizes(paths) | {
        "rand_index": rand_score(true_tops, tops),
        "ari": adjusted_rand_score(true_tops, tops),
        "purity": fmean(counts.max(axis=0) / counts.sum(axis=0)),  # not weighted by size
        "leaf_ari": adjusted_rand_score(true_leaves, leaves),
        "tcs": tree_consistency(paths, labels, hierarchy),
    }


def tree_consistency(
    paths: Sequence[TypePath],
    labels: Sequence[tuple[str, str]],
    hierarchy: Iterable[tuple[str, str]],
) -> float:
    """The paper's TCS: how many of a type's ancestors match a strict ancestor of its own match.

    A top type matches the commonest labelled top type of the tables beneath it, and any other type
    their commonest labelled type. Top types have no ancestors and are skipped.
    """
    children = nx.DiGraph([*labels, *((parent, child) for child, parent in hierarchy)])
    beneath = defaultdict(list)
    for path, (top, leaf) in zip(paths, labels, strict=True):
        for depth in range(1, len(path) + 1):
            beneath[tuple(path[:depth])].append(top if depth == 1 else leaf)
    match = {path: most_common(names) or "" for path, names in beneath.items()}
    scores = [
        fmean(match[path[:depth]] in nx.ancestors(children, name) for depth in range(1, len(path)))
        for path, name in match.items()
        if len(path) > 1
    ]
    return fmean(scores) if scores else 1


def _sizes(paths: Sequence[TypePath]) -> dict[str, float]:
    return {
        "types": len({key for path in paths for key in path}),
        "top_types": len({path[0] for path in paths if path}),
        "levels": max(map(len, paths), default=0),
    }
