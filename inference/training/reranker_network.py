"""The graph rerankers in torch: their one definition, their training loop and their export."""

import copy
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch_geometric.nn import GATv2Conv, GCNConv
from torch_geometric.utils import softmax

from ..matching.graph import EDGE_FEATURES, Graph, join
from ..vectors import Vectors, chunks
from .exporting import as_onnx

_WIDTH, _HEADS = 48, 2
_BATCH, _LEAST_STEPS = 64, 60
_RATE, _DROPOUT, _LEAST_SPREAD = 4e-3, 0.1, 0.1


@dataclass(frozen=True)
class Example:
    """A graph with each candidate's log odds so far, and whether it is right."""

    graph: Graph
    logits: Vectors
    right: NDArray[np.bool_]
    weight: float = 1


class Network(nn.Module):
    """Two graph layers and a linear head, giving a correction to each node's logit.

    Unlike the paper's, the layers have skip connections: without them a node's own scores are
    averaged away with its neighbours'.
    """

    def __init__(self, architecture: str, features: Sequence[str], sample: Vectors) -> None:
        """`sample` has nodes, by which each feature is brought to the same scale."""
        super().__init__()
        torch.manual_seed(0)
        self.features = features
        self.centre = nn.Buffer(torch.from_numpy(sample.mean(axis=0)))
        self.spread = nn.Buffer(torch.from_numpy(sample.std(axis=0).clip(_LEAST_SPREAD)))
        self.attends = architecture == "gat"
        self.enter = nn.Sequential(
            nn.Linear(len(features), _WIDTH), nn.ReLU(), nn.Dropout(_DROPOUT)
        )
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
        nn.init.zeros_(self.head.bias)

    def forward(self, nodes: Tensor, edges: Tensor, edge_features: Tensor) -> Tensor:
        state = self.enter((nodes - self.centre) / self.spread)
        weights = edge_features if self.attends else edge_features[:, 0].clamp(min=0)
        for layer, skip in zip(self.layers, self.skips, strict=True):
            state = (layer(state, edges, weights) + skip(state)).relu()
        return torch.as_tensor(self.head(state)[:, 0])


def ranking_loss(network: Network, batch: Sequence[Example], calibrates: bool) -> Tensor:
    """RankNet: the logistic loss of every pair of a right and a wrong candidate of one header.

    The paper averages the pairs. Here the strongest wrong candidates weigh most, since only they
    can take first place. A network that `calibrates` also has each candidate's own logistic loss,
    which keeps its output the log odds of being right.
    """
    logits = _logits(network, batch)
    labels = torch.tensor(np.concatenate([np.r_[0, each.right] for each in batch])).float()
    counts = [np.r_[0, np.full(len(each.right), each.weight)] for each in batch]
    weights = torch.tensor(np.concatenate(counts)).float()
    right, wrong = torch.from_numpy(_pairs(batch))
    margins = logits[wrong] - logits[right]
    shares = softmax(margins.detach(), right, num_nodes=len(logits)) * weights[right]
    loss: Tensor = (shares * nn.functional.softplus(margins)).sum()
    if calibrates:
        loss += nn.functional.binary_cross_entropy_with_logits(
            logits, labels, weights, reduction="sum"
        )
    return loss / len(batch)


def fit(
    network: Network, examples: Sequence[Example], epochs: int, calibrates: bool = False
) -> Network:
    """A copy, trained further."""
    network, batches = copy.deepcopy(network), chunks(len(examples), _BATCH)
    epochs = max(epochs, _LEAST_STEPS // len(batches)) if batches else 0
    optimizer = torch.optim.AdamW(network.parameters(), _RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, epochs * len(batches))
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    network.train()
    for _ in range(epochs):
        order = random.permutation(len(examples))
        for chunk in batches:
            loss = ranking_loss(network, [examples[index] for index in order[chunk]], calibrates)
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            schedule.step()
    return network.eval()


def predict(network: Network, examples: Sequence[Example]) -> Iterator[Vectors]:
    """Each example's logits."""
    for batch in (examples[chunk] for chunk in chunks(len(examples), _BATCH)):
        with torch.no_grad():
            logits = _logits(network, batch).numpy()
        ends = np.cumsum([len(example.graph.nodes) for example in batch[:-1]], dtype=int)
        yield from (part[1:] for part in np.split(logits, ends))


def export(network: Network, sample: Graph) -> bytes:
    """As ONNX, for graphs of any size. It names its features, so that others can be added."""
    nodes, edges = torch.export.Dim("nodes"), torch.export.Dim("edges")
    sizes = [{0: nodes}, {1: edges}, {0: edges}]
    model = onnx.load_from_string(as_onnx(network, join([sample, sample]).inputs, sizes))
    onnx.helper.set_model_props(model, {"features": json.dumps(network.features)})
    return bytes(model.SerializeToString())


def _logits(network: Network, batch: Sequence[Example]) -> Tensor:
    retrieved = np.concatenate([np.r_[np.float32(0), example.logits] for example in batch])
    corrections: Tensor = network(*_tensors(join([example.graph for example in batch])))
    return corrections + torch.from_numpy(retrieved)


def _tensors(graph: Graph) -> tuple[Tensor, ...]:
    return tuple(torch.from_numpy(array) for array in graph.inputs.values())


def _pairs(batch: Sequence[Example]) -> NDArray[np.intp]:
    """The nodes of each right and wrong candidate that share a header, as two rows."""
    pairs, first = [], 1
    for example in batch:
        pairs.append(np.argwhere(example.right[:, None] & ~example.right) + first)
        first += len(example.graph.nodes)
    return np.concatenate(pairs).T
