"""The second stage: the fitted scorer gives each term of a pool its odds, and keeps the best."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ..scoring import Scorer
from ..vectors import Indexes, Vectors
from .features import gather
from .retrieval import Pool, TermIndex

SCORER = Path(__file__).with_name("scorer.safetensors")
SHORTLIST = 16


@dataclass(frozen=True)
class Shortlist:
    """Positions of terms, best first, each with its log odds and the rest of its `Evidence`."""

    text: str
    terms: Indexes
    logits: Vectors
    features: dict[str, Vectors]
    names: Indexes
    gaps: Vectors


def shortlists(
    pools: Iterable[Pool], index: TermIndex, length: int = SHORTLIST
) -> Iterator[Shortlist]:
    for pool in pools:
        evidence = gather(pool, index)
        features = evidence.matrix(scorer().names)
        logits = scorer().log_odds(features).astype(np.float32)
        is_answer = np.isin(pool.terms, index.answers.get(pool.query.text, []))
        # Properties of one name can tie, and then the one of the table's class leads.
        best = np.lexsort((-evidence.matrix(["in_domain"])[:, 0], -logits, ~is_answer))[:length]
        yield Shortlist(
            pool.query.text,
            pool.terms[best],
            logits[best],
            dict(zip(scorer().names, features[best].T, strict=True)),
            evidence.names[best],
            evidence.gaps[best],
        )


@cache
def scorer() -> Scorer:
    return Scorer.load(SCORER)
