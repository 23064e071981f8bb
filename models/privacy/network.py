"""The network that inference/privacy/network.py runs, and how it is trained."""

import random
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from semcat.inference.privacy.network import BUCKETS, LABELS, SUBJECTS, Reading

UNKNOWN = -100  # a target that the losses ignore
_VECTOR, _HIDDEN, _TOKEN, _CONTEXT = 384, 192, 48, 96
_CELLS = 384 + 192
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


class Deep(nn.Module):
    """Reads each name, pools them into the table's context, and reads each column in that."""

    def __init__(self):
        super().__init__()
        self.tokens = nn.Embedding(BUCKETS, _TOKEN, padding_idx=0)
        nn.init.normal_(self.tokens.weight[1:], std=0.02)
        self.cells = nn.Linear(_CELLS, _TOKEN, bias=False)
        self.name = nn.Linear(_VECTOR + 2 * _TOKEN, _HIDDEN)
        self.context = nn.Linear(3 * _HIDDEN, _CONTEXT)
        self.subject = nn.Linear(_CONTEXT, len(SUBJECTS))
        self.column = nn.Linear(2 * _HIDDEN + _CONTEXT, _HIDDEN)
        self.about = nn.Parameter(torch.randn(2, 1, 1, _HIDDEN) / 2)
        self.label = nn.Linear(_HIDDEN, len(LABELS))

    def forward(self, vectors, tokens, filled):
        bags = (self.tokens(tokens) * _kept(self, tokens, 0.25)[..., None]).sum(2) / 2
        header, cells = _dropped(self, vectors * 12, 0.25).split([_VECTOR, _CELLS], 2)
        names = self.name(torch.cat([header, bags, self.cells(cells * 0.5)], 2)).relu()
        names = _dropped(self, names, 0.2)
        columns = names[:, 1:] * filled
        pooled = torch.cat([names[:, 0], columns.sum(1) / filled.sum(1), columns.amax(1) / 2], 1)
        context = self.context(_dropped(self, pooled, 0.3)).relu()
        # At times a column is read without it, so that whose rows these are has to count.
        seen = context * _dropped(self, torch.ones_like(context[:, :1]), 0.15).clamp(max=1)
        padded = functional.pad(columns, (0, 0, 1, 1))
        beside = _dropped(self, (padded[:, 2:] + padded[:, :-2]) / 4, 0.3)
        seen = seen[:, None].expand(-1, columns.shape[1], -1)
        hidden = self.column(torch.cat([columns, beside, seen], 2))
        return self.subject(context), self.label(_dropped(self, (hidden + self.about).relu(), 0.2))


class Linear(nn.Module):
    """Adds up what each name says by itself. It knows less than Deep, and is less rash."""

    # A name's say in the subject: alone, as the table's name, on average and as the strongest
    # column. In labels: its own, and the others' as the table's name and as a column.
    # In where it leads.
    PARTS = (3, 3, 3, 3, 2, 2, 2, 1)

    def __init__(self):
        super().__init__()
        self.tokens = nn.Embedding(BUCKETS, sum(self.PARTS), padding_idx=0)
        self.name = nn.Linear(_VECTOR + _CELLS, sum(self.PARTS))
        nn.init.zeros_(self.tokens.weight)

    def forward(self, vectors, tokens, filled):
        bags = (self.tokens(tokens) * _kept(self, tokens, 0.25)[..., None]).sum(2) * 0.5
        says = self.name(_dropped(self, vectors * 3, 0.25)) + bags
        alone, named, mean, most, own, of_name, of_others, leads = says.split(self.PARTS, 2)

        def average(part):
            return (part[:, 1:] * filled).sum(1) / filled.sum(1)

        subject = named[:, 0] + 2 * average(mean) + (most[:, 1:] + 99 * (filled - 1)).amax(1)
        personal = 1.5 * own[:, 1:] + (of_name[:, 0] / 4 + average(of_others))[:, None]
        return alone[:, 0], subject, personal.permute(2, 0, 1), leads[:, 1:, 0]


class Network(nn.Module):
    """The two are trained side by side, each on its own loss, and their odds are averaged."""

    def __init__(self):
        super().__init__()
        self.deep, self.linear = Deep(), Linear()

    def forward(self, vectors, tokens):
        """For one table: the fields of a Reading."""
        inputs = vectors[None], tokens[None], torch.ones_like(vectors[None, 1:, :1])
        subject, labels = self.deep(*inputs)
        by_name, plain_subject, plain, leads = self.linear(*inputs)
        deep = labels[:, 0, :, 1:].logsumexp(2) - labels[:, 0, :, 0]
        personal = (plain[:, 0] * 0.5 + deep * 0.3).sigmoid()[..., None]
        labels = torch.cat([1 - personal, personal * labels[:, 0, :, 1:].softmax(2)], 2)
        # The name also counts alone, or a few columns that places have too would outvote `donors`.
        subject = by_name[0] * 0.5 + plain_subject[0] * 0.4 + subject[0] * 0.2
        return subject.softmax(0), labels, leads[0].sigmoid()

    @torch.no_grad()
    def read(self, example):
        outputs = self(torch.from_numpy(example.vectors), torch.from_numpy(example.tokens))
        return Reading(*(output.numpy() for output in outputs))


def _dropped(module, values, share):
    return values * (torch.rand_like(values) > share) / (1 - share) if module.training else values


def _kept(module, tokens, share):
    return _dropped(module, (tokens > 0) * 1.0, share)


def train(examples):
    torch.manual_seed(0)
    torch.set_num_threads(1)  # so that a fit does not depend on the machine's cores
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

    def of_classes(logits, targets):
        return functional.cross_entropy(logits.movedim(-1, 1), targets, reduction="none")

    def of_flags(logits, targets):
        loss = functional.binary_cross_entropy_with_logits
        return loss(logits, (targets > 0) * 1.0, reduction="none") * (targets != UNKNOWN)

    subjects = torch.tensor([e.subject for e in batch])
    labels = padded([e.labels for e in batch], UNKNOWN)
    filled = padded([torch.ones(len(e.labels), 1) for e in batch])
    vectors = padded([e.vectors for e in batch])
    # Or it would trust the few cells of the written tables more than real ones deserve.
    vectors[..., _VECTOR:] *= torch.rand_like(vectors[..., :1]) > 0.2
    inputs = vectors, padded([e.tokens for e in batch]), filled
    (subject, both), (*plain_subjects, plain, leads) = (
        network.deep(*inputs),
        network.linear(*inputs),
    )
    known = (subjects > 0).long(), torch.arange(len(batch))
    of_columns = (
        of_classes(both[known], labels)
        + of_flags(plain[known], labels)
        + of_flags(leads, padded([e.leads for e in batch], UNKNOWN))
    )
    losses = of_columns.sum(1) + sum(of_classes(s, subjects) for s in (subject, *plain_subjects))
    return losses @ torch.tensor([float(e.weight) for e in batch]) / _COLUMNS_A_BATCH
