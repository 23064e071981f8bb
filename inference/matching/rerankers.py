"""The last stage: ways to reorder a short list of terms."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from scipy.special import expit

from ...errors import SemcatError
from ..encoders.devices import require_torch
from ..encoders.text import cpu_session
from ..vectors import Indexes, Vectors
from . import GRAPH_RERANKERS, RERANKERS
from .graph import PLACE, build_graph, join
from .retrieval import ORIGINS, TermIndex
from .shortlists import Shortlist

CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"
# The inputs of a network that does not name its own, as one from the first release.
_FIRST_FEATURES = (
    *("name", "meaning", "spelling", "label_fit", "label_spelling", "header_covered"),
    *("name_covered", "header_words", "name_words", "header_worst", "name_worst"),
    *("header_numbers", "name_numbers", "length", "contrast", *ORIGINS, *PLACE[:9]),
)
# Maximal marginal relevance's lambda.
_RELEVANCE = 0.7


class Reranker(Protocol):
    def __call__(self, shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
        """The log odds of each term of each list, whatever the others are. No list is empty."""


def load_reranker(name: str, weights: bytes | None = None) -> Reranker:
    """`weights` are those of a graph reranker trained for the ontology."""
    if name not in RERANKERS:
        raise SemcatError(f"There is no reranker {name!r}. Choose from: {', '.join(RERANKERS)}.")
    if name in GRAPH_RERANKERS:
        return TrainedReranker(weights, _shipped(name)) if weights else _shipped(name)
    if name == "cross-encoder":
        require_torch("The cross-encoder")
    return {"mmr": _diversify, "cross-encoder": _cross_encode, "none": _keep}[name]


class GraphReranker:
    """Adds a graph network's corrections to the scorer's log odds."""

    def __init__(self, weights: bytes) -> None:
        self.session = cpu_session(weights)  # on one thread, sums over edges keep their order
        named = self.session.get_modelmeta().custom_metadata_map.get("features")
        self.features = json.loads(named) if named else _FIRST_FEATURES

    def __call__(self, shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
        if not (graphs := [build_graph(found, index, self.features) for found in shortlists]):
            return []
        nodes = self.session.run(None, join(graphs).inputs)[0]
        parts = np.split(nodes, np.cumsum([len(graph.nodes) for graph in graphs[:-1]], dtype=int))
        return [found.logits + part[1:] for found, part in zip(shortlists, parts, strict=True)]


class TrainedReranker(GraphReranker):
    """Corrects the shipped network's order. It saw no header without a term, so it sets no odds."""

    def __init__(self, weights: bytes, shipped: Reranker) -> None:
        super().__init__(weights)
        self.shipped = shipped

    def __call__(self, shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
        before = reranked(shortlists, index, self.shipped)
        after = super().__call__(before, index)
        return [in_order(found.logits, own) for found, own in zip(before, after, strict=True)]


def reranked(shortlists: Sequence[Shortlist], index: TermIndex, by: Reranker) -> list[Shortlist]:
    pairs = zip(shortlists, by(shortlists, index), strict=True)
    return [replace(found, logits=logits) for found, logits in pairs]


def in_order(logits: Vectors, merits: Vectors | Indexes) -> Vectors:
    """The same log odds, dealt out again so that the highest merit gets the highest."""
    dealt = np.empty_like(logits)
    dealt[np.argsort(-np.round(merits, 4), kind="stable")] = -np.sort(-logits)
    return dealt


@cache
def _shipped(name: str) -> Reranker:
    return GraphReranker(Path(__file__).with_name(f"{name}.onnx").read_bytes())


def _keep(shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
    return [found.logits for found in shortlists]


def _diversify(shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
    """Maximal marginal relevance: each next term is relevant, and unlike those before it."""
    results = []
    for found in shortlists:
        labels = index.vectors[found.terms, 0]
        alike, order = labels @ labels.T, [0]
        while len(order) < len(labels):
            worth = _RELEVANCE * expit(found.logits) - (1 - _RELEVANCE) * alike[order].max(axis=0)
            worth[order] = -np.inf
            order.append(int(worth.argmax()))
        results.append(in_order(found.logits, -np.argsort(order)))
    return results


def _cross_encode(shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
    """A transformer reads the header together with each term's closest name."""
    read = partial(_cross_encoder().predict, show_progress_bar=False)
    return [
        in_order(found.logits, read([(found.text, index.texts[name]) for name in found.names]))
        if found.text
        else found.logits
        for found in shortlists
    ]


@cache
def _cross_encoder() -> Any:
    import torch
    from sentence_transformers import CrossEncoder

    from ..encoders.sentence_model import load_pretrained

    load = partial(CrossEncoder, activation_fn=torch.nn.Identity(), device="cpu")
    return load_pretrained(CROSS_ENCODER, "config.json", load)
