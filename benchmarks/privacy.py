"""Personal data and secrets, on organisations and databases that no model was fitted on.

python -m benchmarks.privacy DATA_FOLDER [--presidio PYTHON]
"""

import argparse
import json
import subprocess
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import precision_recall_curve

from benchmarks import privacy_data
from semcat.inference.column_types.classifier import classify
from semcat.inference.privacy.assessment import assess, verdict
from semcat.inference.privacy.categories import CATEGORIES

FLAGGED = ("personal", "secret")


def verdicts(tables):
    """For each table, each column's, with the declared keys followed."""
    samples = [privacy_data.searched(each.table, each.rows) for each in tables]
    assessed = assess(samples, classify(samples))
    read = [(subject, [column.leads for column in columns]) for subject, columns in assessed]
    return [
        [verdict(column, owner.linked) for column in columns]
        for (_, columns), owner in zip(assessed, privacy_data.links(tables, read), strict=True)
    ]


def agreement(truth, flagged):
    truth, flagged = np.array(truth, bool), np.array(flagged, bool)
    right = (truth & flagged).sum()
    return (
        f"recall {right / truth.sum():.3f}  precision {right / flagged.sum():.3f}"
        f"  f1 {2 * right / (truth.sum() + flagged.sum()):.3f}"
    )


def from_headers(data):
    """Against the maintainers' own marks. Only Ethyca ruled on every column."""
    by_organisation = defaultdict(list)
    for each in privacy_data.schemas(data):
        if each.group not in privacy_data.ORGANISATIONS_TO_FIT:
            by_organisation[each.group].append(each)
    for name, tables in by_organisation.items():
        rows = [
            (marked, found[i].sensitivity in FLAGGED, bool(each.labels[i]))
            for each, found in zip(tables, verdicts(tables), strict=True)
            for i, marked in each.marked.items()
        ]
        marked, flagged, labelled = np.array(rows).T
        head = f"headers, {name}: {marked.sum():,} marked"
        if marked.all():
            print(f"{head}  recall {flagged.mean():.3f}")
        else:
            print(f"{head} of {len(rows):,}  {agreement(marked, flagged)}")
            print(f"  the model-made labels, against those marks: {agreement(marked, labelled)}")


def with_rows(name, tables):
    found = [one for own in verdicts(tables) for one in own]
    pairs = list(zip((label for each in tables for label in each.labels), found, strict=True))
    personal = [one for label, one in pairs if label]
    secrets = [one.sensitivity for label, one in pairs if label and CATEGORIES[label].secret]
    flagged = [one.sensitivity in FLAGGED for one in found]
    doubtful = [one.probability is not None and not one.sensitivity for one in found]
    print(
        f"{name}: {len(personal):,} labelled of {len(found):,}"
        f"  {agreement([bool(label) for label, _ in pairs], flagged)}"
        f"  labelled yet none {np.mean([one.sensitivity == 'none' for one in personal]):.3f}"
        f"  too close to call {np.mean(doubtful):.3f}"
        f"  of {len(secrets)} secrets {secrets.count('secret')} secret,"
        f" {secrets.count('none')} none"
    )
    named = [(CATEGORIES[a], CATEGORIES[b.category]) for a, b in pairs if a and b.category]
    special = [bool(b.category and CATEGORIES[b.category].special) for _, b in pairs]
    truth = [bool(a and CATEGORIES[a].special) for a, _ in pairs]
    print(
        f"  the right data category {np.mean([a.key == b.key for a, b in named]):.3f}"
        f"  {sum(truth)} special: {agreement(truth, special)}"
        f"  calibration error {calibration_error(pairs):.3f}"
    )


def calibration_error(pairs):
    known = [(bool(a), b.probability) for a, b in pairs if b.probability is not None]
    truth, chances = np.array(known).T
    gaps = np.bincount(np.minimum(chances * 10, 9).astype(int), truth - chances)
    return np.abs(gaps).sum() / len(truth)


def beside_presidio(python, tables):
    """Both get up to 50 rows. Presidio gets whichever share of a column's cells scores best."""
    tables = [
        replace(each, table=privacy_data.sample(each.table.name, names, rows), rows=rows)
        for each in tables
        for names, rows in [([column.name for column in each.table.columns], each.rows[:50])]
    ]
    tables = [replace(each, keys={}) for each in tables]
    truth = [bool(label) for each in tables for label in each.labels]
    start = time.process_time()
    flagged = [one.sensitivity in FLAGGED for own in verdicts(tables) for one in own]
    ours = len(truth) / (time.process_time() - start)
    columns = [[c.words, c.distinct] for each in tables for c in each.table.columns]
    script = Path(__file__).with_name("privacy_presidio.py")
    output = subprocess.check_output([python, script], input=json.dumps(columns), text=True)
    shares, seconds = json.loads(output).values()
    precision, recall, limits = precision_recall_curve(truth, shares)
    best = limits[np.argmax(precision * recall / (precision + recall + 1e-9))]
    print(f"{len(tables)} tables, {len(truth):,} columns")
    print(f"  semcat    {agreement(truth, flagged)}  {ours:,.0f} columns a CPU second")
    print(
        f"  Presidio  {agreement(truth, np.array(shares) >= best)}"
        f"  {len(truth) / seconds:,.1f} columns a CPU second"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--presidio", metavar="PYTHON", help="only compare with Presidio")
    options = parser.parse_args()
    keyed = [
        t for t in privacy_data.keyed(options.data) if t.group not in privacy_data.KEYED_TO_FIT
    ]
    socrata = list(privacy_data.socrata(options.data, "test"))
    if options.presidio:
        verdicts(keyed[1:40:2])  # loads the models
        beside_presidio(options.presidio, keyed[::2] + socrata)
        return
    from_headers(options.data)
    with_rows("keyed", keyed)
    with_rows("keyed, no key known", [replace(each, keys={}) for each in keyed])
    with_rows("socrata", socrata)


if __name__ == "__main__":
    main()
