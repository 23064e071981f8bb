"""Fits the network and the scorer that find personal data: python -m models.privacy DATA_FOLDER"""

import sys
from collections import defaultdict
from pathlib import Path

import torch
from sklearn.model_selection import GroupKFold
from sklearn.utils.parallel import Parallel, delayed

from benchmarks.privacy_data import links
from models import scorers
from models.privacy import examples
from models.privacy.network import UNKNOWN, train
from semcat.inference.privacy import assessment, features, network
from semcat.inference.training.exporting import as_onnx

FOLDS = 5
_REAL = 3  # how much more a real table weighs in the scorer: the written ones are easier


def fit_networks(cases):
    """One on all cases, and what others make of the groups that they never saw, for the scorer."""
    folds = list(GroupKFold(FOLDS).split(cases, groups=[case.labelled.group for case in cases]))
    chosen = [range(len(cases)), *(seen for seen, _ in folds)]
    model, *others = Parallel(2)(delayed(train)([cases[i].example for i in own]) for own in chosen)
    readings = {
        i: other.read(cases[i].example)
        for other, (_, unseen) in zip(others, folds, strict=True)
        for i in unseen
    }
    return model, [readings[i] for i in range(len(cases))]


def scored_rows(cases, readings):
    """Each labelled column's features, label and case. Whole tables have their keys followed."""
    systems, about = defaultdict(list), [reading.subject.about for reading in readings]
    for i, case in enumerate(cases):
        if case.form == "whole":
            systems[case.labelled.system].append(i)
    for places in systems.values():
        own = [(readings[i].subject, readings[i].leads) for i in places]
        for i, owner in zip(places, links([cases[i].labelled for i in places], own), strict=True):
            about[i] = owner.about
    return [
        (row, label > 0, case)
        for case, reading, chance in zip(cases, readings, about, strict=True)
        for row, label in zip(
            features.in_context(case.features, reading, chance), case.example.labels, strict=True
        )
        if label != UNKNOWN
    ]


def fit_scorer(rows):
    own, labels, cases = zip(*rows, strict=True)
    weights = [c.example.weight * (1 if c.labelled.is_written else _REAL) for c in cases]
    return scorers.fit(own, labels, [c.labelled.group for c in cases], weights, features.RISING)


def main():
    cases = list(examples.cases(examples.labelled(Path(sys.argv[1]))))
    model, readings = fit_networks(cases)
    scorer, _ = fit_scorer(scored_rows(cases, readings))
    scorers.save(scorer, assessment.SCORER)
    sample, names = cases[0].example, {0: torch.export.Dim("names", min=2)}
    inputs = {"vectors": sample.vectors, "tokens": sample.tokens}
    network.WEIGHTS.write_bytes(as_onnx(model, inputs, [names, names]))
    whole = [case.labelled for case in cases if case.form == "whole"]
    real = sum(len(each.labels) for each in whole if not each.is_written)
    columns = sum(len(each.labels) for each in whole)
    print(f"{columns:,} columns, {real:,} of them real, in {len(whole):,} tables")


if __name__ == "__main__":
    main()
