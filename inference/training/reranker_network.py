"""The graph rerankers in torch: their one definition, their training loop and their export."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch_geometric.nn import GATv2Conv, GCNConv
from torch_geometric.utils import softmax

from ..matching.graph import EDGE_FEATURES, NODE_FEATURES, Graph, join
from ..vectors import Vectors, chunks
from .exporting import as_onnx

_WIDTH, _HEADS = 32, 2
_BATCH, _LEAST_STEPS = 64, 60


@dataclass(frozen=True)
class Example:
    """A graph with each candidate's logit from retrieval, and whether it is right."""

    graph: Graph
    logits: Vectors
    right: NDArray[np.bool_]


class Network(nn.Module):
    """Two graph layers and a linear head, giving a correction to each node's logit.

    Unlike the paper's, the layers have skip connections: without them a node's own scores are
    averaged away with its neighbours'.
    """

    def __init__(self, architecture: str) -> None:
        super().__init__()
        self.attends = architecture == "gat"
        self.enter = nn.Linear(NODE_FEATURES, _WIDTH)
        self.layers = nn.ModuleList(
            GATv2Conv(
                _WIDTH, _WIDTH // _HEADS, _HEADS, edge_dim=EDGE_FEATURES, add_self_loops=False
            )
            if self.attends
            else GCNConv(_WIDTH, _WIDTH, add_self_loops=False)
            for _ in range(2)
        )
        self.skips = nn.ModuleList(nn.Linear(_WIDTH, _WIDTH) for _ in self.layers)
        self.head = nn.Linear(_WIDTH, 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, nodes: Tensor, edges: Tensor, edge_features: Tensor) -> Tensor:
        state = self.enter(4 * nodes - 1).relu()
        weights = edge_features if self.attends else edge_features[:, 0].clamp(min=0.01)
        for layer, skip in zip(self.layers, self.skips, strict=True):
            state = (layer(state, edges, weights) + skip(state)).relu()
        return torch.as_tensor(self.head(state)[:, 0])


def new_network(architecture: str) -> Network:
    torch.manual_seed(0)
    return Network(architecture)


def ranking_loss(network: Network, batch: Sequence[Example], penalty: float) -> Tensor:
    """RankNet: the logistic loss of every pair of a right and a wrong candidate of one header.

    The paper averages the pairs. Here the strongest wrong candidates weigh most, since only they
    can take first place. `penalty` weighs the squared departures from retrieval.
    """
    logits, corrections = _logits(network, batch)
    right, wrong = _pairs(batch)
    margins = logits[wrong] - logits[right]
    weights = softmax(margins.detach(), torch.from_numpy(right), num_nodes=len(logits))
    loss: Tensor = (weights * nn.functional.softplus(margins)).sum() / len(batch)
    return loss + penalty * corrections.square().mean()


def fit(
    network: Network, examples: Sequence[Example], epochs: int, rate: float, penalty: float
) -> None:
    if not (batches := len(chunks(len(examples), _BATCH))):
        return
    epochs = max(epochs, _LEAST_STEPS // batches)
    optimizer = torch.optim.AdamW(network.parameters(), rate)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.02, epochs * batches)
    random = np.random.default_rng(0)
    network.train()
    for _ in range(epochs):
        order = random.permutation(len(examples))
        for chunk in chunks(len(order), _BATCH):
            batch = [examples[index] for index in order[chunk]]
            loss = ranking_loss(network, batch, penalty)
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            schedule.step()
    network.eval()


def predict(network: Network, examples: Sequence[Example]) -> Iterator[Vectors]:
    """Each example's logits."""
    for batch in (examples[chunk] for chunk in chunks(len(examples), _BATCH)):
        with torch.no_grad():
            logits = _logits(network, batch)[0].numpy()
        ends = np.cumsum([len(example.graph.nodes) for example in batch[:-1]], dtype=int)
        yield from (part[1:] for part in np.split(logits, ends))


def export(network: Network, sample: Graph) -> bytes:
    """As ONNX, for graphs of any size."""
    nodes, edges = torch.export.Dim("nodes"), torch.export.Dim("edges")
    return as_onnx(network, join([sample, sample]).inputs, [{0: nodes}, {1: edges}, {0: edges}])


def _logits(network: Network, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
    """Each node's logit, and the network's part of it."""
    retrieved = np.concatenate([np.r_[np.float32(0), example.logits] for example in batch])
    corrections: Tensor = network(*_tensors(join([example.graph for example in batch])))
    return corrections + torch.from_numpy(retrieved), corrections


def _tensors(graph: Graph) -> tuple[Tensor, ...]:
    return tuple(torch.from_numpy(array) for array in graph.inputs.values())


def _pairs(batch: Sequence[Example]) -> NDArray[np.intp]:
    """The nodes of each right and wrong candidate that share a header, as two rows."""
    pairs, first = [], 1
    for example in batch:
        pairs.append(np.argwhere(example.right[:, None] & ~example.right) + first)
        first += len(example.graph.nodes)
    return np.concatenate(pairs).T
