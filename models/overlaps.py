"""Fits the scorer of overlaps on tables that benchmarks/overlaps.py derives from real ones."""

import random
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.overlaps import groups, new_server, sketched, with_derived
from models import scorers
from semcat.inference.overlaps import finding

ROUNDS = 3
RISING = (
    "rows found",
    "found rows that are equal",
    "as unique in the other",
    "bits that agree",
    "bits that agree in all rows",
    "bits that agree in rare values",
    "bits of text that agree",
    "its columns shared",
    "headers alike",
    "names alike",
    "named as a copy",
)


def examples(server, tables):
    """The features and label of each candidate, from its sketches and again from a probe."""
    named, found = {(table.schema, table.name): table for table in tables}, []

    def record(evidence):
        for each, rows in evidence:
            table, other = (named[*side.listed.place[1:]] for side in (each.table, each.other))
            # A list's rows are indeed among those of facts that quote it, so that is left open.
            if table.case == other.case or other.case != "monthly facts":
                found.append((each.features(rows), table.repeats(other)))
        return {each: 0.5 for each, _ in evidence}

    with (
        sketched(server, tables) as find,
        patch.multiple(finding, chances=record, _PROBES_PER_TABLE=3),
    ):
        find()
    return found


def main():
    found = []
    with new_server() as server:
        for name, tables in groups(Path(sys.argv[1]), is_fitted=True).items():
            for turn in range(ROUNDS):
                derived = list(with_derived(tables, random.Random(f"{name} {turn}")))
                found += [(*example, name) for example in examples(server, derived)]
    rows, labels, names = zip(*found, strict=True)
    scorer, unseen = scorers.fit(rows, labels, names, rising=RISING, trees=150)
    scorers.save(scorer, finding.SCORER)
    right = np.mean((unseen > 0.5) == labels)
    print(
        f"{len(rows):,} comparisons, {sum(labels):,} of the same things; {right:.3f} right unseen"
    )


if __name__ == "__main__":
    main()
