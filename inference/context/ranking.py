"""The tables that a question needs, the best first. models/context fits the scorer."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse.csgraph import dijkstra
from scipy.special import expit

from ..scoring import LIKELY, Scorer
from ..vectors import Indexes
from .features import candidates
from .index import Index
from .questions import Question

SCORER = Path(__file__).with_name("scorer.safetensors")


def rank(index: Index, question: Question, allowed: Any, top: int) -> dict[int, float]:
    """Up to `top` positions in the index, each with the probability that the table is needed."""
    tables, features = candidates(index, question, allowed, top)
    if not features:
        return {}
    matrix = np.column_stack([features[name] for name in _scorer().names])
    return choose(index, tables, expit(_scorer().log_odds(matrix)), top)


def choose(index: Index, tables: Indexes, scores: Any, top: int) -> dict[int, float]:
    # Tables with one name and layout, as in a schema for each tenant, stand in for one another.
    probabilities, seen = np.full(len(index.twin), scores.min()), Counter[int]()
    for place in np.argsort(-scores, kind="stable"):
        seen[twin := index.twin[tables[place]]] += 1
        probabilities[tables[place]] = scores[place] / seen[twin]
    # A query runs in one database: a table is worth more in a likely one, and they share the odds.
    databases, best = index.database[tables], index.best_by_database(probabilities)
    worth, total = probabilities[tables] * best[databases], max(1, best[np.unique(databases)].sum())
    # A likely table brings those that join it to the ones before, by a likely way that shuns hubs.
    steps = index.joined.sign() * (np.log1p(index.joined.sum(1)) / 4 - np.log(probabilities))
    chosen: list[int] = []
    for table in tables[np.argsort(-worth, kind="stable")].tolist():
        way = [] if table in chosen else [table]
        if way and chosen and probabilities[table] >= LIKELY:
            before = dijkstra(steps, indices=chosen, min_only=True, return_predecessors=True)[1]
            while before[way[-1]] >= 0 and before[way[-1]] not in chosen:
                way.append(int(before[way[-1]]))
        chosen += way if len(chosen) + len(way) <= top else way[:1]
        if len(chosen) == top:
            break
    return {table: float(probabilities[table] / total) for table in chosen}


@cache
def _scorer() -> Scorer:
    return Scorer.load(SCORER)
