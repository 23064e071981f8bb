"""Fits the network and the scorer that find personal data: python -m models.privacy DATA_FOLDER"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import GroupKFold

from benchmarks.privacy_data import links
from models import scorers
from models.privacy import examples
from models.privacy.network import UNKNOWN, train
from semcat.inference.privacy import assessment, features, network
from semcat.inference.training.exporting import as_onnx

FOLDS = 5
# Of the columns that are flagged at all, this share is right. Below that limit, and down to where
# this share of the personal columns lies above, a column is too close to call.
PRECISION, RECALL = 0.8, 0.97


def unseen_readings(cases):
    """What a network that never saw a table's group makes of it. The scorer is fitted on these."""
    readings = [None] * len(cases)
    for seen, unseen in GroupKFold(FOLDS).split(cases, groups=[c.labelled.group for c in cases]):
        model = train([cases[i].example for i in seen])
        for i in unseen:
            readings[i] = model.read(cases[i].example)
    return readings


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
    whole = np.array([case.form == "whole" for case in cases])
    precision, recall, limits = precision_recall_curve(
        np.array(labels)[whole], chances[whole], sample_weight=np.array(weights)[whole]
    )
    flag, doubt = limits[np.argmax(precision >= PRECISION)], limits[np.argmax(recall < RECALL)]
    limits = {"flag": round(float(flag), 2), "doubt": round(float(doubt), 2)}
    return replace(scorer, limits=limits), chances


def main():
    torch.set_num_threads(1)  # so that a fit does not depend on the machine's cores
    cases = list(examples.cases(examples.labelled(Path(sys.argv[1]))))
    scorer, _ = fit_scorer(scored_rows(cases, unseen_readings(cases)))
    scorers.save(scorer, assessment.SCORER)
    sample, names = cases[0].example, {0: torch.export.Dim("names", min=2)}
    inputs = {"vectors": sample.vectors, "tokens": sample.tokens}
    model = train([case.example for case in cases])
    network.WEIGHTS.write_bytes(as_onnx(model, inputs, [names, names]))
    whole = [case.labelled for case in cases if case.form == "whole"]
    print(
        f"{sum(len(each.labels) for each in whole):,} columns of {len(whole):,} tables; flags from"
        f" {scorer.limits['flag']}, and is in doubt from {scorer.limits['doubt']}"
    )


if __name__ == "__main__":
    main()
