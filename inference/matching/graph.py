"""The graph that a reranker reads: a header, its candidates, and the ontology's edges among them.

As in the paper on graph-based reranking of ontology terms for table headers, with two changes. A
node's features are those of the scorer in place of its embedding, so that they mean the
same in every ontology and with every encoder. And an ontology edge says which way it points.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from ..vectors import Vectors
from .retrieval import TermIndex
from .shortlists import Shortlist

# What a node has besides the scorer's features.
PLACE = (
    *("name_behind", "missed", "found_above", "found_below", "below_closest", "above_closest"),
    *("above_another", "closest_name", "is_header", "logit", "logit_behind", "below_first"),
    "above_first",
)
EDGE_FEATURES = 5
_PARENT, _CHILD, _RELATED = range(2, EDGE_FEATURES)


@dataclass(frozen=True)
class Graph:
    """Node 0 is the header. An edge has a similarity, an ontology flag and a flag for each kind."""

    nodes: Vectors
    edges: NDArray[np.int64]
    edge_features: Vectors

    @property
    def inputs(self) -> dict[str, NDArray[np.generic]]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


def build_graph(shortlist: Shortlist, index: TermIndex, features: Sequence[str]) -> Graph:
    """`features` names the columns of the nodes. One that is unknown is 0."""
    count, names = len(shortlist.terms), shortlist.features["name"]
    terms = [index.ontology.terms[position] for position in shortlist.terms]
    node = {term.iri: number for number, term in enumerate(terms, 1)}
    links = []
    for number, term in enumerate(terms, 1):
        for other in filter(None, map(node.get, term.parents)):
            links += [(other, number, _PARENT), (number, other, _CHILD)]
        for other in filter(None, (node.get(iri) for _, iri in term.relations)):
            links += [(other, number, _RELATED), (number, other, _RELATED)]
    sources, targets, kinds = np.array(links, np.int64).reshape(-1, 3).T

    above = np.eye(count, dtype=bool)
    for row, term in zip(above, terms, strict=True):
        row[[node[iri] - 1 for iri in index.ontology.lineage(term.iri) if iri in node]] = True

    def missed(relatives: NDArray[np.bool_]) -> Vectors:
        """The share of the header that none of each candidate's relatives has a word for."""
        return np.asarray(
            np.where(relatives[:, :, None], shortlist.gaps, 1).min(axis=1).sum(axis=1)
        )

    alone, best = shortlist.gaps.sum(axis=1), names.argmax()
    logits, first = shortlist.logits, shortlist.logits.argmax()
    place = [
        *(names - names[best], alone),
        # "Follicular adenoma" may be the header "thyroid follicular adenoma" if its parent is
        # "thyroid adenoma".
        *(alone - missed(above), alone - missed(above.T)),
        *(above[:, best], above[best], above.sum(axis=0) > 1, names[best], 0),
        *(logits, logits - logits[first], above[:, first], above[first]),
    ]
    known = shortlist.features | dict(zip(PLACE, place, strict=True))
    of_header = {"closest_name": names[best], "is_header": 1}
    nodes = np.zeros((count + 1, len(features)), np.float32)
    nodes[0] = [of_header.get(name, 0) for name in features]
    for column, name in zip(nodes[1:].T, features, strict=True):
        column[:] = known.get(name, 0)

    everyone = np.arange(count + 1)
    header, candidates = np.zeros(count, np.int64), everyone[1:]
    edges = np.array(
        [
            np.concatenate([sources, header, candidates, everyone]),
            np.concatenate([targets, candidates, header, everyone]),
        ]
    )
    labels = index.vectors[shortlist.terms, 0]
    related = (labels[sources - 1] * labels[targets - 1]).sum(axis=1)
    edge_features = np.zeros((edges.shape[1], EDGE_FEATURES), np.float32)
    edge_features[:, 0] = np.concatenate([related, names, names, np.ones(count + 1)])
    edge_features[: len(links), 1] = 1
    edge_features[np.arange(len(links)), kinds] = 1
    return Graph(nodes, edges, edge_features)


def join(graphs: Sequence[Graph]) -> Graph:
    """One graph with a component for each."""
    offsets = itertools.accumulate((len(graph.nodes) for graph in graphs), initial=0)
    return Graph(
        np.concatenate([graph.nodes for graph in graphs]),
        np.hstack([graph.edges + offset for graph, offset in zip(graphs, offsets, strict=False)]),
        np.concatenate([graph.edge_features for graph in graphs]),
    )
