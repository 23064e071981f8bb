"""Fits the scorer that says how likely a column is to have the type of a decided one."""

import random

import numpy as np

from benchmarks.column_types_labels import NO_TYPE
from models import scorers
from models.column_types.examples import without_headers
from models.value_model import is_held_out
from semcat.inference.column_types.spreading import COSINE, EmbeddedColumns, candidates
from semcat.inference.encoders.columns import FastEncoder
from semcat.inference.encoders.text import default_encoder

CATALOGS = 150


def fit(cases):
    """On made-up catalogs, in which a steward has decided a few columns of some of the types."""
    unseen = [without_headers(case) for case in cases if is_held_out(case.group)]
    draw, pools, rows = random.Random(0), [_pool(cases), _pool(unseen)], []
    for number in range(CATALOGS):
        vectors, labels, groups = pools[number % 2]
        # Where a steward has decided very many types, few columns are of none of them.
        decided = draw.choice([1, 1, 3, 10, 30, 200, 200])
        among = np.flatnonzero((labels != NO_TYPE) | (decided < 200)).tolist()
        chosen = draw.sample(among, min(len(among), draw.choice([150, 500, 1500])))
        vectors, labels, groups = vectors[chosen], labels[chosen], groups[chosen]
        names = sorted(set(labels) - {NO_TYPE})
        accepted = {
            row: name
            for name in draw.sample(names, min(len(names), decided))
            for row in np.flatnonzero(labels == name)[: draw.choice([1, 2, 5])].tolist()
        }
        columns = EmbeddedColumns(vectors, vectors[:, :0], [], [])
        found = [each for each in candidates(columns, accepted) if each[0] not in accepted]
        rows += [
            (features, labels[row] == labels[origin], groups[row])
            for row, origin, features in draw.sample(found, min(len(found), 200))
        ]
    features, right, groups = zip(*rows, strict=True)
    rising = [name for name in features[0] if name == COSINE or "vote" in name or "less" in name]
    return scorers.fit(features, right, groups, rising=rising, trees=40, depth=3)[0]


def _pool(cases):
    vectors = FastEncoder(default_encoder()).encode([case.table for case in cases])
    labels, groups = np.array([(y or "", case.group) for case in cases for y in case.labels]).T
    return vectors[labels != ""], labels[labels != ""], groups[labels != ""]
