"""From tasks to the shipped files."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from scipy.special import logit

from models import scorers
from semcat.inference.matching import GRAPH_RERANKERS
from semcat.inference.matching.features import Evidence, gather
from semcat.inference.matching.graph import build_graph
from semcat.inference.matching.ranking import HOPELESS
from semcat.inference.matching.retrieval import TermIndex
from semcat.inference.matching.shortlists import SCORER, SHORTLIST, Shortlist
from semcat.inference.training.reranker import node_features
from semcat.inference.training.reranker_network import Example, Network, export, fit

# What the scorer concluded. A network that reads it repeats the scorer's errors.
VERDICTS = ("logit", "logit_behind", "below_first", "above_first")


@dataclass(frozen=True)
class Case:
    """One query, with a row for each term of its pool."""

    group: str
    weight: float
    index: TermIndex
    terms: np.ndarray
    right: np.ndarray
    evidence: Evidence


def gathered(tasks):
    """The names of all features, and the cases."""
    cases = []
    for task, weight in tasks:
        index = task.index()
        for pool, iris in zip(index.retrieve(task.queries), task.right, strict=True):
            right = np.isin(pool.terms, [task.ontology.positions.get(iri, -1) for iri in iris])
            if len(right):
                evidence = gather(pool, index)
                cases.append(Case(task.name, weight, index, pool.terms, right, evidence))
    return sorted({name for case in cases for name in case.evidence.features}), cases


def fit_scorer(names, cases):
    """Returns each case's log odds. Far-off wrong terms are sampled, and weighted to match."""
    chance, matrices, weights = np.random.default_rng(0), [], []
    telling = [names.index(name) for name in ("name", "in_table_definition", "cells_spelled")]
    for case in cases:
        matrices.append(case.evidence.matrix(names))
        ranks = 1 + (-matrices[-1][:, telling].sum(axis=1)).argsort().argsort()
        kept = np.where(case.right, 1, np.minimum(1, (2.5 / ranks) ** 1.3))
        weights.append(case.weight * (chance.random(len(kept)) < kept) / kept)
    sizes = list(map(len, weights))
    scorer, chances = scorers.fit_matrix(
        np.concatenate(matrices),
        names,
        np.concatenate([case.right for case in cases]),
        np.repeat(np.unique([case.group for case in cases], return_inverse=True)[1], sizes),
        np.concatenate(weights),
        signs={},
        trees=300,
        depth=5,
        share=0.1,
    )
    scorers.save(scorer, SCORER)
    print(f"scorer: {len(names)} features, {len(cases):,} queries")
    return np.split(logit(chances).astype(np.float32), np.cumsum(sizes)[:-1])


def network_features():
    return [name for name in node_features() if name not in VERDICTS]


def graphs(names, cases, logits):
    """An example for each case that a reranker would be asked about, without the scorer's odds."""
    features = network_features()
    for case, own in zip(cases, logits, strict=True):
        if own.max() > HOPELESS:
            best, evidence = np.argsort(-own, kind="stable")[:SHORTLIST], case.evidence
            columns = dict(zip(names, evidence.matrix(names)[best].T, strict=True))
            found = Shortlist("", case.terms[best], own[best], columns, best, evidence.gaps[best])
            graph = build_graph(found, case.index, features)
            yield Example(graph, np.zeros_like(own[best]), case.right[best], case.weight)


class Halfway(torch.nn.Module):
    """The correction that gives the mean of the scorer's log odds and a network's own."""

    def __init__(self, network):
        super().__init__()
        self.network, self.features = network, [*network.features, "logit"]

    def forward(self, nodes, edges, edge_features):
        return (self.network(nodes[:, :-1], edges, edge_features) - nodes[:, -1]) / 2


def fit_networks(examples):
    nodes = np.concatenate([example.graph.nodes[1:] for example in examples])
    sample = replace(examples[0].graph, nodes=np.pad(examples[0].graph.nodes, [(0, 0), (0, 1)]))
    for architecture in GRAPH_RERANKERS:
        network = Network(architecture, network_features(), nodes)
        network = fit(network, examples, epochs=8, calibrates=True)
        SCORER.with_name(f"{architecture}.onnx").write_bytes(export(Halfway(network), sample))
        print(f"{architecture}: {len(examples):,} graphs")
