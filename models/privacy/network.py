"""The network that inference/privacy/network.py runs, and how it is trained."""

import random
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from semcat.inference.privacy.network import BUCKETS, LABELS, SUBJECTS, Reading

UNKNOWN = -100  # a target that the losses ignore
_HIDDEN, _TOKEN, _CONTEXT = 192, 48, 96
_EPOCHS, _COLUMNS_A_BATCH = 8, 512


@dataclass(frozen=True)
class Example:
    """A table's inputs, its subject, and for each column a label and whether it leads to people."""

    vectors: np.ndarray
    tokens: np.ndarray
    subject: int
    labels: list
    leads: list
    weight: float


class Network(nn.Module):
    """Reads each name, pools them into the table's context, and reads each column in that."""

    def __init__(self):
        super().__init__()
        self.tokens = nn.Embedding(BUCKETS, _TOKEN, padding_idx=0)
        nn.init.normal_(self.tokens.weight[1:], std=0.02)
        self.name = nn.Linear(384 + _TOKEN, _HIDDEN)
        self.context = nn.Linear(3 * _HIDDEN, _CONTEXT)
        self.subject = nn.Linear(_CONTEXT, len(SUBJECTS))
        self.column = nn.Linear(2 * _HIDDEN + _CONTEXT, _HIDDEN)
        self.about = nn.Parameter(torch.randn(2, 1, 1, _HIDDEN) / 2)
        self.label = nn.Linear(_HIDDEN, len(LABELS))
        self.leads = nn.Linear(_HIDDEN, 1)

    def logits(self, vectors, tokens, filled):
        """For a batch of tables, padded to one width."""
        is_kept = self._drop(torch.ones_like(tokens, dtype=torch.float), 0.25) * (tokens > 0)
        bags = (self.tokens(tokens) * is_kept[..., None]).sum(2) / 3
        names = self.name(torch.cat([self._drop(vectors * 12, 0.25), bags * 4], 2)).relu()
        names = self._drop(names, 0.2)
        columns = names[:, 1:] * filled[..., None]
        pooled = [names[:, 0], columns.sum(1) / filled.sum(1, keepdim=True), columns.amax(1) / 2]
        context = self.context(self._drop(torch.cat(pooled, 1), 0.2)).relu()
        # At times a column is read without it, so that whose rows these are has to count.
        seen = context * self._drop(torch.ones_like(context[:, :1]), 0.15).clamp(max=1)
        padded = functional.pad(columns, (0, 0, 1, 1))
        beside = self._drop((padded[:, 2:] + padded[:, :-2]) / 4, 0.3)
        seen = seen[:, None].expand(-1, columns.shape[1], -1)
        hidden = self.column(torch.cat([columns, beside, seen], 2))
        labels = self.label(self._drop((hidden + self.about).relu(), 0.2))
        return self.subject(context), labels, self.leads(columns)[..., 0]

    def forward(self, vectors, tokens):
        """For one table: the fields of a Reading."""
        filled = torch.ones_like(vectors[None, 1:, 0])
        subject, labels, leads = self.logits(vectors[None], tokens[None], filled)
        return subject[0].softmax(0), labels[:, 0].softmax(2), leads[0].sigmoid()

    @torch.no_grad()
    def read(self, example):
        outputs = self(torch.from_numpy(example.vectors), torch.from_numpy(example.tokens))
        return Reading(*(output.numpy() for output in outputs))

    def _drop(self, values, share):
        return values * (torch.rand_like(values) > share) / (1 - share) if self.training else values


def train(examples):
    torch.manual_seed(0)
    network, draw = Network(), random.Random(0)
    epochs = [list(_batches(examples, draw)) for _ in range(_EPOCHS)]
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    steps = sum(map(len, epochs))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, steps, pct_start=0.1)
    for batches in epochs:
        for batch in draw.sample(batches, len(batches)):
            optimizer.zero_grad()
            _loss(network, batch).backward()
            optimizer.step()
            schedule.step()
    return network.eval()


def _batches(examples, draw):
    """Tables of like width, so that little is padding."""
    batch = []
    for example in sorted(examples, key=lambda e: len(e.labels) * draw.uniform(1, 1.4)):
        batch.append(example)
        if len(batch) * len(example.labels) >= _COLUMNS_A_BATCH:
            yield batch
            batch = []
    yield from filter(None, [batch])


def _loss(network, batch):
    def padded(rows, value=0):
        return nn.utils.rnn.pad_sequence(list(map(torch.as_tensor, rows)), True, value)

    def summed(losses):
        return (losses.reshape(len(batch), -1).sum(1) * weights).sum() / _COLUMNS_A_BATCH

    weights = torch.tensor([e.weight for e in batch])
    subjects = torch.tensor([e.subject for e in batch])
    labels = padded([e.labels for e in batch], UNKNOWN)
    leads = padded([e.leads for e in batch], UNKNOWN)
    filled = padded([torch.ones(len(e.labels)) for e in batch])
    subject, both, lead = network.logits(
        padded([e.vectors for e in batch]), padded([e.tokens for e in batch]), filled
    )
    label = torch.where((subjects > 0)[:, None, None], both[1], both[0])
    of_leads = functional.binary_cross_entropy_with_logits(
        lead, (leads > 0) * 1.0, reduction="none"
    )
    return (
        summed(functional.cross_entropy(label.flatten(0, 1), labels.flatten(), reduction="none"))
        + summed(functional.cross_entropy(subject, subjects, reduction="none"))
        + summed(of_leads * (leads != UNKNOWN))
    )
