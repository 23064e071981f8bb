"""Trains the value model, on generated columns and on real ones with labels or clear headers.

python -m models.value_model DATA_FOLDER [--siamese]
"""

import argparse
import json
import random
import zlib
from collections import Counter
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.numpy import save
from scipy.optimize import minimize_scalar
from torch.nn import Linear, functional

from benchmarks import column_types_labels as labelled
from benchmarks.column_types_data import read_socrata
from models.generated_columns import LISTS, TEMPLATES, Generator
from semcat.inference.column_types.header_evidence import HeaderIndex
from semcat.inference.column_types.vocabulary import builtin_types
from semcat.inference.encoders.text import default_encoder
from semcat.inference.encoders.value_model import STYLE_DIMENSION, WEIGHTS, ValueModel
from semcat.inference.encoders.values import network_inputs
from semcat.inference.samples import ColumnSample
from semcat.inference.training.snmatch import PRIOR, pu_risk
from semcat.inference.vectors import chunks

HIDDEN, EPOCHS, SIAMESE_EPOCHS = 384, 4, 2
COLUMNS_OF_A_KIND = 700
LETTERS_IN_STYLE = 0.05  # the weight of each histogram of letters, shapes or sizes; the kinds' is 1
# How much more common a kind is than the rest.
SHARES = {
    "~number": 8, "~identifier": 5, "~words": 8, "~code": 4, "~letters": 2, "~foreign": 2,
    "city": 10, "county": 2, "first_name": 5, "last_name": 6, "full_name": 6, "state": 3,
    "organization_name": 6, "street_address": 4, "country": 3, "job_title": 4, "postal_code": 5,
    "status": 2, "sports_team": 2, "title": 2, "description": 2, "rank": 2,
}  # fmt: skip
# What else a real column with such a label may look like.
ALSO = {
    "street_address": ["full_address", "street_name"],
    "organization_name": ["school_name", "sports_team", "brand", "~publisher"],
    "title": ["~record"],
    **dict.fromkeys(
        ["money", "weight", "duration", "percentage", "file_size", "count", "area", "elevation"],
        ("~number", "~small_number", "~fraction"),
    ),
}


class Dataset(NamedTuple):
    """Two samples of each column, the kinds that it may have, and its header's vector or zero."""

    kinds: list
    pairs: torch.Tensor
    allowed: torch.Tensor
    headers: torch.Tensor
    is_held_out: torch.Tensor


def is_held_out(group):
    """These calibrate the model, and show the scorer of column types how far to trust it."""
    return zlib.crc32(group.encode()) % 4 == 0


def generated_columns(generator, kinds):
    for kind in kinds:
        is_varied = kind in TEMPLATES or len(LISTS[kind]) > 2
        for _ in range(int(COLUMNS_OF_A_KIND * SHARES.get(kind, 1 if is_varied else 0.4))):
            yield generator.samples(kind), {kind}, "", False


def real_columns(data, kinds):
    _, published, names = read_socrata(data / "columns/socrata", "train")
    columns = [
        (each, column, label or names.get(published.get((each.key, position))))
        for each in [*labelled.to_fit(data), *labelled.written()]
        for position, (column, label) in enumerate(
            zip(each.table.columns, each.labels, strict=True)
        )
        if column.present and column.words and position < 60
    ]
    types, draw = builtin_types(), random.Random(0)
    index, repeats = HeaderIndex(types), Counter((t.corpus, c.name) for t, c, _ in columns)
    # A header would mention a sensitive type. Any other kind may go unannounced.
    unannounced = set(kinds) - {kind.name for kind in types if kind.sensitivity != "none"}
    for each, column, label in columns:
        mentions = index.of_column(column, each.table.name)
        named = (
            {label} if label else {types[m.type].name for m in mentions if m.strong and m.extent}
        )
        allowed = named & set(kinds) or unannounced | {types[m.type].name for m in mentions}
        allowed |= {other for kind in allowed for other in ALSO.get(kind, [])}
        # Portals publish one table many times over.
        worth = min(6, 0.6 + len(column.distinct) / 8) / repeats[each.corpus, column.name] ** 0.5
        for _ in range(int(worth + draw.random())):
            case = draw.choice([str, str, str, str, str.upper, str.title])
            cells = list(map(case, draw.sample(column.present, len(column.present))))
            half = len(cells) // 2
            halves = (cells[:half], cells[half:]) if half > 3 else (cells, cells[: half or 1])
            pair = [cells[: draw.choice([3, 8, 20, 100, 100])] for cells in halves]
            yield pair, allowed, column.words, is_held_out(each.group)


def dataset(data):
    generator, encoder = Generator(), default_encoder()
    kinds = generator.kinds()
    pairs, allowed, headers, held = zip(
        *generated_columns(generator, kinds), *real_columns(data, kinds), strict=True
    )
    inputs = [
        network_inputs([ColumnSample("", tuple(c)) for pair in pairs[some] for c in pair], encoder)
        .astype(np.float16)
        for some in chunks(len(pairs))
    ]  # fmt: skip
    return Dataset(
        kinds,
        torch.from_numpy(np.vstack(inputs)).unflatten(0, (-1, 2)),
        torch.tensor([[kind in own for kind in kinds] for own in allowed]),
        torch.from_numpy(encoder.encode_static(headers)).half(),
        torch.tensor(held),
    )


class Network(torch.nn.Module):
    """Only `hidden` and `kinds` are shipped. The other layers shape them."""

    def __init__(self, data):
        super().__init__()
        self.data, some = data, data.pairs[::10, 0].float()
        self.mean, self.scale = some.mean(0), 1 / (some.std(0) + 0.03)
        self.masks = (torch.rand(4096, len(self.mean)) > 0.15) * self.scale / 0.85  # for dropout
        self.hidden, self.kinds = Linear(len(self.mean), HIDDEN), Linear(HIDDEN, len(data.kinds))
        self.column, self.header = Linear(HIDDEN, 96), Linear(HIDDEN, data.headers.shape[1])
        self.match = Linear(96, 1)

    def encode(self, rows):
        start = torch.randint(len(self.masks) - len(rows), ())
        inputs = (self.data.pairs[rows].float() - self.mean) * self.masks[start:][: len(rows), None]
        return functional.dropout(self.hidden(inputs).relu(), 0.2)

    def siamese_loss(self, rows):
        """SNMatch's: two samples of one column match, and those of two columns are unlabelled."""
        left, right = self.column(self.encode(rows)).unbind(1)
        others = torch.stack([right.roll(shift, 0) for shift in range(1, 9)])
        logits = (self.match((left - r).abs()) + log(PRIOR / (1 - PRIOR)) for r in (right, others))
        return pu_risk(*logits, PRIOR)

    def loss(self, rows):
        """From one sample: the column's kinds, its other sample, and its header."""
        hidden, headers = self.encode(rows), self.data.headers[rows].float()
        scores = self.kinds(hidden).log_softmax(-1)
        loss = surprise(scores, self.data.allowed[rows, None]) - 0.02 * scores.mean()
        left, right = functional.normalize(self.column(hidden), dim=-1).unbind(1)
        loss += functional.cross_entropy(left @ right.T / 0.1, torch.arange(len(rows))) / 2
        if (real := headers.any(1)).any():
            cosines = functional.normalize(self.header(hidden[real, 0])) @ headers[real].T
            loss += functional.cross_entropy(cosines / 0.07, torch.arange(len(cosines)))
        return loss

    def descend(self, loss, epochs):
        rows = torch.nonzero(~self.data.is_held_out)[:, 0]
        batches = [b for _ in range(epochs) for b in rows[torch.randperm(len(rows))].split(256)]
        optimizer = torch.optim.AdamW(self.parameters(), weight_decay=0.2, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, total_steps=len(batches))
        for batch in batches:
            optimizer.zero_grad()
            loss(batch).backward()
            optimizer.step()
            schedule.step()


def surprise(log_chances, allowed):
    """Of each column's allowed kinds taken together."""
    return -log_chances.masked_fill(~allowed, -1e4).logsumexp(-1).mean()


@torch.no_grad()
def calibrated(network):
    """Its weights, at the temperature that suits the held-out groups' columns best."""
    data = network.data
    weight = network.hidden.weight * network.scale
    bias = network.hidden.bias - weight @ network.mean
    scores = network.kinds((data.pairs[data.is_held_out, 0].float() @ weight.T + bias).relu())
    allowed = data.allowed[data.is_held_out]
    temperature = minimize_scalar(
        lambda t: surprise((scores / t).log_softmax(1), allowed).item(), bounds=(0.5, 3)
    ).x
    counts = data.allowed[~data.headers.any(1)].sum(0)
    weights = {
        "hidden.weight": weight,
        "hidden.bias": bias,
        "kinds.weight": network.kinds.weight / temperature,
        "kinds.bias": network.kinds.bias / temperature,
        "rarity": counts.min() / counts,
    }
    return {name: tensor.half().numpy() for name, tensor in weights.items()}, temperature


def with_style(data, weights):
    """Adds the principal axes of all that the model sees in a column, other than its words."""
    traits = ValueModel(data.kinds, weights).forward(data.pairs[::8, 0].float().numpy())[0]
    scale = np.ones(traits.shape[1], np.float32)
    scale[: -len(data.kinds)] = LETTERS_IN_STYLE**0.5
    traits *= scale
    axes = np.linalg.eigh(traits.T @ traits)[1][:, ::-1][:, :STYLE_DIMENSION]
    return weights | {"style": np.ascontiguousarray(scale[:, None] * axes, np.float16)}


def train(data, siamese=False):
    torch.manual_seed(0)
    network = Network(data)
    if siamese:
        network.descend(network.siamese_loss, SIAMESE_EPOCHS)
    network.descend(network.loss, EPOCHS)
    weights, temperature = calibrated(network)
    real, held = int(data.headers.any(1).sum()), int(data.is_held_out.sum())
    print(f"{len(data.pairs) - held:,} columns of {len(data.kinds)} kinds, {real - held:,} real")
    print(f"Temperature {temperature:.2f}, from {held:,} real columns of other groups")
    return save(with_style(data, weights), {"kinds": json.dumps(data.kinds)})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--siamese", action="store_true", help="pre-train as SNMatch does")
    options = parser.parse_args()
    WEIGHTS.write_bytes(train(dataset(options.data), options.siamese))
