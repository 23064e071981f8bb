"""How the network that inference/taxonomy/grounded/network.py runs is trained."""

import json

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import nn
from torch.nn import functional

from semcat.inference.taxonomy.descriptions import PART_DIMENSION
from semcat.inference.taxonomy.grounded.network import BUCKETS, ROLES, Network
from semcat.inference.taxonomy.vocabulary import builtin_vocabulary

_MEMBERS, _HIDDEN, _TOKEN = 3, 128, 32
_EPOCHS, _BATCH = 6, 256
_VECTOR_SCALE, _TOKEN_SCALE = 8, 3


class _Member(nn.Module):
    def __init__(self, width, ancestors):
        super().__init__()
        self.ancestors = ancestors
        self.vectors = nn.Linear(width, _HIDDEN)
        self.tokens = nn.EmbeddingBag(BUCKETS, _TOKEN, mode="sum")
        nn.init.normal_(self.tokens.weight, std=0.01)
        self.widen = nn.Linear(_TOKEN, _HIDDEN, bias=False)
        self.types = nn.Linear(_HIDDEN, len(ancestors))
        self.roles = nn.Linear(_HIDDEN, len(ROLES))

    def output(self):
        """A type's weights are the sum of its own and its ancestors', so rare ones learn too."""
        weights = torch.cat([self.ancestors @ self.types.weight, self.roles.weight])
        return weights, torch.cat([self.ancestors @ self.types.bias, self.roles.bias])

    def forward(self, vectors, tokens):
        # Whole vectors are dropped, so that it can do without any: the name, or the cells.
        parts = functional.dropout1d(vectors.unflatten(1, (-1, PART_DIMENSION)), 0.2)
        parts[torch.rand(len(parts)) < 0.08, parts.shape[1] // 2 :] = 0
        parts = parts * functional.dropout(torch.ones_like(parts[:, :1]), 0.25)
        weights = functional.dropout(torch.from_numpy(tokens.data), 0.35) * _TOKEN_SCALE
        ids, offsets = (torch.from_numpy(a).long() for a in (tokens.indices, tokens.indptr[:-1]))
        bags = self.widen(self.tokens(ids, offsets, per_sample_weights=weights))
        bags = functional.dropout1d(bags[:, None], 0.25)[:, 0]
        hidden = (self.vectors(parts.flatten(1) * _VECTOR_SCALE) + bags).relu()
        odds = functional.linear(functional.dropout(hidden, 0.1), *self.output())
        return odds.split([len(self.ancestors), len(ROLES)], 1)


def train(inputs, tables, weights):
    """Several small networks side by side, with their log odds averaged."""
    torch.manual_seed(0)
    torch.set_num_threads(1)  # so that a fit does not depend on the machine's cores
    paths = builtin_vocabulary().paths
    keys = list(paths)
    ancestors = torch.tensor([[other in paths[key] for other in keys] for key in keys]).float()
    tops = ancestors[:, [len(paths[key]) == 1 for key in keys]]
    types = np.zeros((len(tables), len(keys)), np.float32)
    for row, each in zip(types, tables, strict=True):
        row[[keys.index(key) for key in each.types]] = 1
        row[keys.index(each.types[0])] = 2
    types = torch.from_numpy(types / types.sum(1, keepdims=True))
    roles = torch.tensor([ROLES.index(each.role) if each.role else -100 for each in tables])
    vectors, chances = torch.from_numpy(inputs.vectors), torch.tensor(weights)
    members = nn.ModuleList(_Member(vectors.shape[1], ancestors) for _ in range(_MEMBERS))
    steps = int(_EPOCHS * chances.sum() / _BATCH)
    for member in members:
        optimizer = torch.optim.AdamW(member.parameters(), weight_decay=0.5, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, steps, pct_start=0.1)
        for batch in torch.multinomial(chances, steps * _BATCH, replacement=True).split(_BATCH):
            of_types, of_roles = member(vectors[batch], inputs.tokens[batch.numpy()])
            of_tops = (of_types.softmax(1) @ tops + 1e-9).log()
            loss = (
                functional.cross_entropy(of_types, types[batch], label_smoothing=0.05)
                + functional.cross_entropy(of_tops, types[batch] @ tops)
                + functional.cross_entropy(of_roles, roles[batch])
            )
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
    arrays = {
        "vectors": torch.cat([m.vectors.weight for m in members]).T * _VECTOR_SCALE,
        "tokens": torch.cat([m.tokens.weight for m in members], 1) * _TOKEN_SCALE,
        "widen": torch.block_diag(*(m.widen.weight.T for m in members)),
        "bias": torch.cat([m.vectors.bias for m in members]),
        "output": torch.cat([m.output()[0] for m in members], 1).T / _MEMBERS,
        "prior": sum(m.output()[1] for m in members) / _MEMBERS,
    }
    return Network(keys, {name: a.detach().half().float().numpy() for name, a in arrays.items()})


def save(network, path):
    arrays = {name: np.ascontiguousarray(a, np.float16) for name, a in network.weights.items()}
    save_file(arrays, path, {"keys": json.dumps(network.keys)})
    path.chmod(0o644)
