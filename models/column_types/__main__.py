"""Fits the models that name column types: python -m models.column_types DATA_FOLDER"""

import json
import sys
import zlib
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save

from benchmarks.column_types_labels import NO_TYPE
from models import scorers
from models.column_types import examples, spreading
from semcat.inference.column_types import classifier, features, model_evidence
from semcat.inference.column_types.spreading import SCORER as SPREADING
from semcat.inference.column_types.vocabulary import TypeTree
from semcat.inference.samples import ColumnSample, TableSample
from semcat.inference.vectors import chunks

FOLDS = 4
LABELS = [NO_TYPE, *(name for name, kind in examples.TYPES.items() if kind.headers)]


def fold(case):
    return zlib.crc32(case.group.encode()[::-1]) % FOLDS


def all_cases(real):
    """Those for the linear model, and those for the scorer."""
    invented = examples.Invented()
    generated, bare = list(invented.tables(3000)), list(map(examples.without_cells, real))
    unheaded = list(map(examples.without_headers, real))
    phrases = [
        examples.Case(f"phrase {phrase}", TableSample("", (ColumnSample(phrase),)), [name], 0.5)
        for name, kind in examples.TYPES.items()
        for phrase in kind.headers
    ]
    own = invented.with_own_types([case for case in real if not case.coarse], 160)
    both = real + bare + unheaded + generated
    return [*both, *phrases, *examples.personal()], [*both, *own]


def linear_rows(cases):
    """The labelled columns' inputs, labels, weights and folds."""
    evidence = features.Evidence(TypeTree([]), (LABELS, None))
    rows = [
        (column.cells, LABELS.index(label), case.weight, fold(case))
        for case in cases
        for column, label in zip(evidence.read(case.table), case.labels, strict=True)
        if label in LABELS
    ]
    cells, *rest = zip(*rows, strict=True)
    inputs = np.vstack([model_evidence.linear_inputs(cells[some]) for some in chunks(len(cells))])
    return inputs, *map(np.array, rest)


def fit_linear(inputs, labels, weights):
    torch.manual_seed(0)
    inputs, labels, weights = map(torch.tensor, (inputs, labels, np.float32(weights)))
    matrix = torch.zeros(inputs.shape[1], len(LABELS), requires_grad=True)
    optimizer = torch.optim.AdamW([matrix], weight_decay=0.01)
    batches = [batch for _ in range(12) for batch in torch.randperm(len(labels)).split(256)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.1, total_steps=len(batches))
    for batch in batches:
        scores = torch.nn.functional.dropout(inputs[batch], 0.1) @ matrix
        losses = torch.nn.functional.cross_entropy(scores, labels[batch], reduction="none")
        optimizer.zero_grad()
        (losses * weights[batch]).mean().backward()
        optimizer.step()
        schedule.step()
    return matrix.detach().half().numpy()


def scored_rows(cases, linears):
    """Each candidate's features, label, group and weight, by a model that never saw its group."""
    for (number, handicap, _), run in groupby(sorted(cases, key=_setting), _setting):
        tables = list(run)
        tree = TypeTree(tables[0].own_types)
        evidence = features.Evidence(tree, _handicapped(linears[number], handicap, number))
        for some in (tables[chunk] for chunk in chunks(len(tables), 32)):
            found = evidence.candidates([case.table for case in some])
            columns = [(case, label) for case in some for label in case.labels]
            names_of_features = list(found.features)
            values = np.column_stack(list(found.features.values()))
            for row, index, own_values in zip(found.rows, found.types, values, strict=True):
                case, label = columns[row]
                is_finer = tree.indexes.get(label) in tree.lineages[index][1:]
                if label and not (case.coarse and is_finer):
                    is_right = tree.types[index].name == label
                    yield own_values.copy(), names_of_features, is_right, case.group, case.weight


def _setting(case):
    """Some tables are read with a handicap, so that the scorer learns to do without the model."""
    lot = zlib.crc32(repr(case.labels).encode()) % 12 if not case.own_types else None
    is_fooled = case.group.startswith("invented") and lot > 7
    return fold(case), "unmet" if lot == 0 else "fooled" * is_fooled, repr(case.own_types)


def _handicapped(matrix, handicap, number):
    """It has not met types that are added later, and misses patterns in forms new to it."""
    matrix, kept = matrix.astype(float), range(len(LABELS))
    if handicap == "unmet":
        kept = [i for i in kept if i == 0 or (i + number) % 3]
    if handicap == "fooled":
        matrix[-1, [i for i in kept[1:] if examples.TYPES[LABELS[i]].pattern]] -= 12
    return [LABELS[i] for i in kept], matrix[:, kept]


def main():
    real = list(examples.real(Path(sys.argv[1])))
    scorers.save(spreading.fit([case for case in real if not case.coarse]), SPREADING)
    for_linear, for_scorer = all_cases(real)
    *rows, folds = linear_rows(for_linear)
    linears = [fit_linear(*(part[folds != number] for part in rows)) for number in range(FOLDS)]
    weights = save({"weights": fit_linear(*rows)}, {"types": json.dumps(LABELS)})
    model_evidence.WEIGHTS.write_bytes(weights)
    rows, names, labels, *rest = zip(*scored_rows(for_scorer, linears), strict=True)
    signs = dict.fromkeys(features.RISING, 1)
    scorer, _ = scorers.fit_matrix(np.array(rows), names[0], labels, *rest, signs, 160, 6, 0.3)
    scorers.save(scorer, classifier.SCORER)
    print(f"{len(folds):,} columns for the linear model; {len(labels):,} candidates for the scorer")


if __name__ == "__main__":
    main()
