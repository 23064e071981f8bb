"""Trains a graph reranker for one ontology, and tests it against the one in use.

Every example is retrieved from an index that lacks its answer's name, as a new header would be.
"""

import dataclasses
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...errors import SemcatError
from ..matching.graph import PLACE, build_graph
from ..matching.queries import Query
from ..matching.rerankers import Reranker, load_reranker, reranked
from ..matching.retrieval import TermIndex
from ..matching.shortlists import Shortlist, scorer, shortlists
from ..matching.terms import Ontology, Pair
from ..matching.words import name_text
from ..vectors import Vectors
from .reranker_network import Example, Network, export, fit, predict

_FOLDS = 5
_SYNONYMS_A_TERM, _SYNONYMS_A_FOLD = 3, 2000
_LEAST_TESTS, _ENOUGH_PAIRS = 10, 30
_EPOCHS = 3
# One-sided, at 95%: the gain over the current model must be this many standard errors.
_CLEAR_GAIN = 1.645


@dataclass(frozen=True)
class Outcome:
    """The MRR of the current model and the new on unseen pairs. The new, as ONNX, if it won."""

    before: float
    after: float
    tested: int
    weights: bytes | None


@dataclass(frozen=True)
class LabelledHeader:
    header: str
    right: frozenset[int]


def train(
    index: TermIndex,
    current: Reranker,
    pairs: Sequence[Pair],
    architecture: str,
) -> Outcome:
    """First on synonyms, then on the pairs. `index` knows the pairs that `current` has seen.

    The test is cross-validation on the pairs that `current` has not seen. If those are few, the
    synonyms of a fifth of the terms, which no model trains on, are added.
    """
    ontology, shipped = index.ontology, load_reranker(architecture)
    headers = _labelled(pairs, ontology)
    seen = {name_text(header) for header, _ in index.learned}
    unseen = [each for each in headers if name_text(each.header) not in seen]
    before: list[float] = []
    training: list[Example] = []
    tests: list[Example | None] = []
    for hidden, queries in _hidden_synonyms(index):
        held = [q for q in queries if _fold(ontology.terms[min(q.right)].iri) == 0]
        training += filter(None, _examples(hidden, sorted({*queries} - {*held}, key=_key), shipped))
        if len(unseen) < _ENOUGH_PAIRS:
            before += _current_scores(current, hidden, held)
            tests += _examples(hidden, held, shipped)
    if len(tests) + len(unseen) < _LEAST_TESTS:
        raise SemcatError(
            f"There is too little to learn from and test on: {len(unseen)} new headers with a known"
            " term, and few synonyms. Accept more terms with `semcat review`, or give --pairs."
        )

    folds: dict[int, list[tuple[LabelledHeader, Example | None]]] = {}
    for fold in sorted({_fold(name_text(each.header)) for each in headers}):
        own = [each for each in headers if _fold(name_text(each.header)) == fold]
        others = [pair for pair in pairs if _fold(name_text(pair[0])) != fold]
        fold_index = TermIndex(ontology, index.vectors, index.encoder, others)
        folds[fold] = list(zip(own, _examples(fold_index, own, shipped), strict=True))

    samples = [*training, *(example for fold in folds.values() for _, example in fold if example)]
    if not samples:
        raise SemcatError("No header has its term among its candidates, so none can be learned.")
    nodes = np.concatenate([example.graph.nodes for example in samples])
    base = fit(Network(architecture, node_features(), nodes), training, _EPOCHS)

    def tuned(without: int | None) -> Network:
        kept = [example for fold in folds if fold != without for _, example in folds[fold]]
        return fit(base, list(filter(None, kept)), _EPOCHS)

    after = _new_scores(tuned(None), tests) if tests else []
    for fold, answered in folds.items():
        if new := [(q, example) for q, example in answered if name_text(q.header) not in seen]:
            before += _current_scores(current, index, [each for each, _ in new])
            after += _new_scores(tuned(fold), [example for _, example in new])
    gains = np.subtract(after, before)
    wins = gains.mean() > _CLEAR_GAIN * gains.std(ddof=1) / np.sqrt(len(gains))
    weights = export(tuned(None), samples[0].graph) if wins else None
    return Outcome(float(np.mean(before)), float(np.mean(after)), len(gains), weights)


def node_features() -> list[str]:
    return [*scorer().names, *PLACE]


def _hidden_synonyms(index: TermIndex) -> Iterator[tuple[TermIndex, list[LabelledHeader]]]:
    """Indexes that each lack some synonyms, with those as queries, and a few names that stay."""
    terms = index.ontology.terms
    for fold in range(_FOLDS):
        queries, shown = [], []
        for position, term in enumerate(terms):
            gone = [name for name in term.synonyms if _fold(name_text(name)) == fold]
            chosen = sorted(term.synonyms, key=_hash)[:_SYNONYMS_A_TERM]
            queries += [
                LabelledHeader(name, frozenset([position])) for name in gone if name in chosen
            ]
            rest = tuple(name for name in term.synonyms if name not in gone)
            shown.append(dataclasses.replace(term, synonyms=rest) if gone else term)
        if queries := sorted(queries, key=_key)[:_SYNONYMS_A_FOLD]:
            # Headers are often a label as it stands, which a model must not learn to distrust.
            exact = [LabelledHeader(term.label, frozenset([at])) for at, term in enumerate(terms)]
            queries += sorted(exact, key=_key)[fold::_FOLDS][: len(queries) // 4]
            yield TermIndex(Ontology(tuple(shown)), index.vectors, index.encoder), queries


def _examples(
    index: TermIndex, headers: Sequence[LabelledHeader], shipped: Reranker
) -> list[Example | None]:
    return [
        Example(build_graph(found, index, node_features()), found.logits, right) if found else None
        for found, right in _ranked(index, headers, shipped)
    ]


def _ranked(
    index: TermIndex, headers: Sequence[LabelledHeader], reranker: Reranker
) -> Iterator[tuple[Shortlist | None, np.ndarray]]:
    """None where the short list lacks the answer, which no reranker can mend."""
    lists = shortlists(index.retrieve([Query(each.header) for each in headers]), index)
    for found, each in zip(lists, headers, strict=True):
        right = np.isin(found.terms, list(each.right))
        yield reranked([found], index, reranker)[0] if right.any() else None, right


def _labelled(pairs: Sequence[Pair], ontology: Ontology) -> list[LabelledHeader]:
    right = defaultdict(set)
    for header, iri in sorted(pairs):
        right[name_text(header)].add(ontology.positions[iri])
    return [LabelledHeader(text, frozenset(terms)) for text, terms in right.items() if text]


def _current_scores(
    reranker: Reranker, index: TermIndex, headers: Sequence[LabelledHeader]
) -> list[float]:
    return [
        _reciprocal_rank(found.logits, right) if found else 0
        for found, right in _ranked(index, headers, reranker)
    ]


def _new_scores(network: Network, tests: Sequence[Example | None]) -> list[float]:
    logits = iter(predict(network, list(filter(None, tests))))
    return [_reciprocal_rank(next(logits), test.right) if test else 0 for test in tests]


def _reciprocal_rank(logits: Vectors, right: np.ndarray) -> float:
    return 1 / (1 + int(right[np.argsort(-logits.round(4), kind="stable")].argmax()))


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())


def _fold(text: str) -> int:
    return _hash(text) % _FOLDS


def _key(query: LabelledHeader) -> tuple[int, int]:
    """A shuffled order that is the same every time."""
    return _hash(f"order {query.header}"), min(query.right)
