import numpy as np
import pytest

from semcat.inference.matching import GRAPH_RERANKERS
from semcat.inference.matching.graph import EDGE_FEATURES, Graph, join
from semcat.inference.matching.rerankers import GraphReranker
from semcat.inference.training.reranker_network import (
    Example,
    Network,
    export,
    fit,
    predict,
    ranking_loss,
)

FEATURES = ["telling", "noise", "more noise"]


def example(random):
    """The right candidate is the one whose first feature is highest."""
    count = random.integers(3, 9)
    nodes = random.random((count, len(FEATURES)), np.float32)
    edges = np.hstack([random.integers(0, count, (2, 2 * count)), [range(count)] * 2])
    graph = Graph(nodes, edges, random.random((edges.shape[1], EDGE_FEATURES), np.float32))
    return Example(graph, np.zeros(count - 1, np.float32), nodes[1:, 0] == nodes[1:, 0].max())


def accuracy(network, tests):
    pairs = zip(tests, predict(network, tests), strict=True)
    return np.mean([test.right[logits.argmax()] for test, logits in pairs])


@pytest.mark.parametrize("architecture", GRAPH_RERANKERS)
def test_a_network_learns_to_rank_and_its_export_agrees_on_graphs_of_other_sizes(architecture):
    random = np.random.default_rng(0)
    training, tests = ([example(random) for _ in range(count)] for count in (640, 50))
    network = Network(architecture, FEATURES, training[0].graph.nodes)
    loss = ranking_loss(network, tests, False)
    assert accuracy(network, tests) < 0.4
    network = fit(network, training, epochs=8)
    assert ranking_loss(network, tests, False) < 0.8 * loss
    assert accuracy(network, tests) > 0.7

    weights = export(network, training[0].graph)
    assert b"site-packages" not in weights
    reranker = GraphReranker(weights)
    assert reranker.features == FEATURES
    joined = reranker.session.run(None, join([test.graph for test in tests[:2]]).inputs)[0]
    assert joined[1 : len(tests[0].graph.nodes)] == pytest.approx(
        next(predict(network, tests)), abs=1e-4
    )
