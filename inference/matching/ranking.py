"""Retrieval and reranking together: each query's candidate terms, each with its probability."""

import itertools
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ..scoring import LIKELY
from ..vectors import chunks
from .queries import Query
from .rerankers import Reranker, reranked
from .retrieval import TermIndex
from .shortlists import SHORTLIST, Shortlist, shortlists
from .terms import Term

# How probable the best term must be, by the number of terms. Anyone can look through a glossary,
# but in a large ontology even a doubtful list saves a search. A few terms give few wrong ones.
_LEAST_CHANCE = {10: 0.4, 50: LIKELY, 200: LIKELY, 700: 0.02}
# No reranker is asked about a list whose best log odds are below these.
HOPELESS = -6
_BATCH = 256


class Candidate(NamedTuple):
    term: Term
    score: float


def match(
    queries: Sequence[Query], index: TermIndex, reranker: Reranker, top: int
) -> Iterator[list[Candidate]]:
    """Each query's best terms; none if no term fits."""
    sizes, chances = zip(*_LEAST_CHANCE.items(), strict=True)
    least = np.interp(np.log(len(index.ontology.terms)), np.log(sizes), chances)
    for batch, lists in _retrieve(queries, index):
        hopeful = [
            found.text in index.answers or (found.logits > HOPELESS).any() for found in lists
        ]
        ranked = iter(reranked(list(itertools.compress(lists, hopeful)), index, reranker))
        for query, is_hopeful in zip(batch, hopeful, strict=True):
            scores = _probabilities(next(ranked), index, least) if is_hopeful else {}
            if scores and top > SHORTLIST:
                further = next(shortlists(index.retrieve([query], top), index, top)).terms.tolist()
                scores |= {term: 0 for term in further if term not in scores}
            yield [Candidate(index.ontology.terms[t], s) for t, s in list(scores.items())[:top]]


def _retrieve(
    queries: Sequence[Query], index: TermIndex
) -> Iterator[tuple[Sequence[Query], list[Shortlist]]]:
    """In batches. `retrieve` does its matrix work at once, so a thread does it a batch ahead."""
    batches = [queries[rows] for rows in chunks(len(queries), _BATCH)]
    with ThreadPoolExecutor(1) as pool:
        ahead = (pool.submit(index.retrieve, batch) for batch in [*batches, []])
        for batch, (this, _) in zip(batches, itertools.pairwise(ahead), strict=False):
            yield batch, list(shortlists(this.result(), index))


def _probabilities(found: Shortlist, index: TermIndex, least: float) -> dict[int, float]:
    """Best first. A term that stewards gave to this very header leads, however unlikely."""
    is_answer = np.isin(found.terms, index.answers.get(found.text, []))
    order = np.lexsort((-found.logits.round(4), ~is_answer))
    chances = expit(-np.sort(-found.logits.round(4)), dtype=float)
    if chances[0] < least and not is_answer.any():
        return {}
    scores = (chances / max(1, chances.sum())).round(4)
    return dict(zip(found.terms[order].tolist(), scores.tolist(), strict=True))
