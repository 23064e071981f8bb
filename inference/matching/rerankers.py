"""The second stage: ways to reorder a short list of terms."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from ...errors import SemcatError
from ..encoders.devices import require_torch
from ..encoders.text import cpu_session
from ..vectors import Vectors
from . import GRAPH_RERANKERS, RERANKERS
from .graph import Graph, build_graph, join
from .retrieval import Shortlist, TermIndex

CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"
# Retrieval scores times this are logits: a lead of 0.05 makes a term e times as likely.
SHARPNESS = 20
# The shipped network's trust grows over this range of name scores, and up to this many edges.
_NEAR_MISS, _WELL_LINKED = (0.6, 0.75), 16
# The most that it lifts a term against retrieval's first, in logits.
_MOST_LIFT = 3
_RELEVANCE = 0.7


class Reranker(Protocol):
    def __call__(self, shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
        """A logit for each term of each list, whatever the other lists are. No list is empty."""


def load_reranker(name: str, weights: bytes | None = None) -> Reranker:
    """`weights` are those of a graph reranker trained for the ontology."""
    if name not in RERANKERS:
        raise SemcatError(f"There is no reranker {name!r}. Choose from: {', '.join(RERANKERS)}.")
    if name in GRAPH_RERANKERS:
        return GraphReranker(weights) if weights else _shipped(name)
    if name == "cross-encoder":
        require_torch("The cross-encoder")
    return {"mmr": _diversify, "cross-encoder": _cross_encode, "none": _keep}[name]


class GraphReranker:
    """Adds a graph network's corrections to retrieval's logits."""

    def __init__(self, weights: bytes) -> None:
        self.session = cpu_session(weights)  # on one thread, sums over edges keep their order

    def __call__(self, shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
        corrections = self.corrections([build_graph(found, index) for found in shortlists])
        return list(map(np.add, _keep(shortlists, index), corrections))

    def corrections(self, graphs: Sequence[Graph]) -> list[Vectors]:
        if not graphs:
            return []
        nodes = self.session.run(None, join(graphs).inputs)[0]
        ends = np.cumsum([len(graph.nodes) for graph in graphs])
        return [part[1:] for part in np.split(nodes, ends[:-1])]


class ShippedReranker(GraphReranker):
    """A network that was trained on another ontology, and so is trusted only in part.

    It settles near misses among linked terms, and counts for less as a list has fewer of either.
    It never overturns a clear lead.
    A header that is a term's name needs no help, and a single word gives it nothing to weigh.
    """

    def __call__(self, shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
        logits, graphs, trusts = _keep(shortlists, index), [], {}
        for at, found in enumerate(shortlists):
            near = np.interp(found.features[:, 0].max(), _NEAR_MISS, (0, 1))
            if near and found.gaps.shape[1] > 1 and not found.is_exact:
                graph = build_graph(found, index)
                if edges := graph.edge_features[:, 1].sum():
                    graphs.append(graph)
                    trusts[at] = np.float32(near * min(1, edges / _WELL_LINKED))
        for (at, trust), corrections in zip(trusts.items(), self.corrections(graphs), strict=True):
            logits[at] += trust * (corrections - corrections[0]).clip(max=_MOST_LIFT)
        return logits


@cache
def _shipped(name: str) -> Reranker:
    return ShippedReranker(Path(__file__).with_name(f"{name}.onnx").read_bytes())


def _keep(shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
    return [np.float32(SHARPNESS) * found.scores for found in shortlists]


def _diversify(shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
    """Maximal marginal relevance: each next term is relevant, and unlike those before it."""
    results = []
    for found, logits in zip(shortlists, _keep(shortlists, index), strict=True):
        labels = index.vectors[found.terms, 0]
        alike, order = labels @ labels.T, [0]
        while len(order) < len(labels):
            worth = _RELEVANCE * found.scores - (1 - _RELEVANCE) * alike[order].max(axis=0)
            worth[order] = -np.inf
            order.append(int(worth.argmax()))
        logits[order] = logits - 1e-3 * np.arange(len(order))
        results.append(logits)
    return results


def _cross_encode(shortlists: Sequence[Shortlist], index: TermIndex) -> list[Vectors]:
    """A transformer reads the header together with each term's closest name."""
    return [
        _cross_encoder().predict(
            [(found.text, index.texts[name]) for name in found.names], show_progress_bar=False
        )
        if found.text
        else logits
        for found, logits in zip(shortlists, _keep(shortlists, index), strict=True)
    ]


@cache
def _cross_encoder() -> Any:
    import torch
    from sentence_transformers import CrossEncoder

    from ..encoders.sentence_model import load_pretrained

    load = partial(CrossEncoder, activation_fn=torch.nn.Identity(), device="cpu")
    return load_pretrained(CROSS_ENCODER, "config.json", load)
