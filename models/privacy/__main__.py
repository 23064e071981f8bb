"""Fits the network and the scorer that find personal data: python -m models.privacy DATA_FOLDER"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import GroupKFold
from sklearn.utils.parallel import Parallel, delayed

from benchmarks.privacy_data import links
from models import scorers
from models.privacy import examples
from models.privacy.network import UNKNOWN, train
from semcat.inference.privacy import assessment, features, network
from semcat.inference.training.exporting import as_onnx

FOLDS = 5
# In tables with cells: this share of the flagged columns is right. Below that limit, and down to
# where this share of the personal columns lies above, a column is too close to call.
PRECISION, RECALL = 0.8, 0.97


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
    groups, weights = [c.labelled.group for c in cases], [c.example.weight for c in cases]
    scorer, chances = scorers.fit(own, labels, groups, weights, features.RISING)
    whole = np.array([case.form == "whole" and case.has_cells for case in cases])
    precision, recall, limits = precision_recall_curve(
        np.array(labels)[whole], chances[whole], sample_weight=np.array(weights)[whole]
    )
    flag, doubt = limits[np.argmax(precision >= PRECISION)], limits[np.argmax(recall < RECALL)]
    limits = {"flag": round(float(flag), 2), "doubt": round(float(doubt), 2)}
    return replace(scorer, limits=limits), chances


def main():
    cases = list(examples.cases(examples.labelled(Path(sys.argv[1]))))
    model, readings = fit_networks(cases)
    scorer, _ = fit_scorer(scored_rows(cases, readings))
    scorers.save(scorer, assessment.SCORER)
    sample, names = cases[0].example, {0: torch.export.Dim("names", min=2)}
    inputs = {"vectors": sample.vectors, "tokens": sample.tokens}
    network.WEIGHTS.write_bytes(as_onnx(model, inputs, [names, names]))
    whole = [case.labelled for case in cases if case.form == "whole"]
    print(
        f"{sum(len(each.labels) for each in whole):,} columns of {len(whole):,} tables; flags from"
        f" {scorer.limits['flag']}, and is in doubt from {scorer.limits['doubt']}"
    )


if __name__ == "__main__":
    main()
