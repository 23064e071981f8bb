"""Table types, roles and owners against model-made labels, on groups that no fit has seen.

Usage: python -m benchmarks.table_types DATA_FOLDER
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks import privacy_data
from benchmarks import table_types_data as data_sets
from semcat.inference.encoders.text import default_encoder
from semcat.inference.taxonomy.grounded import type_tables
from semcat.inference.taxonomy.grounded.placing import shipped
from semcat.inference.taxonomy.tree import in_use
from semcat.inference.taxonomy.vocabulary import builtin_vocabulary


def outcomes(tables):
    """For each labelled table of one catalog: what is right, by the name of each measure."""
    vocabulary, features = builtin_vocabulary(), list(data_sets.features(tables))
    found = in_use(type_tables(features, default_encoder(), vocabulary, shipped()))
    rows = []
    for index, (each, path) in enumerate(zip(tables, found.paths(), strict=True)):
        if not each.types:
            continue
        true = [vocabulary.paths[key] for key in each.types]
        known = [key for key in path if key in vocabulary.types]  # not a table's own name
        role, owner, *_ = found.placements[index]
        is_owned = owner is not None and tables[owner].table.name in each.owners
        row = {
            "top type": any(own[:1] == path[:1] for own in true),
            "its first label": true[0][:1] == path[:1],
            "under Record": path[:1] == ("type:record",),
            "labelled so": true[0][0] == "type:record",
            "role": role == each.role,
        }
        if known:
            row["type"] = any(known[-1] in own for own in true)
            row["confidence"] = found.assignments[index][1]
        if owner is not None:
            row["owners right"] = is_owned
        if each.owners:
            row["owners found"] = is_owned
        if each.subject != data_sets.UNLABELLED:
            row["subject"] = features[index].subject == each.subject
        rows.append(row)
    return rows, found


def calibration_error(rows, bins=10):
    said, right = np.array([(r["confidence"], r["type"]) for r in rows if "type" in r]).T
    places = np.minimum(said * bins, bins - 1).astype(int)
    return np.abs(np.bincount(places, said - right)).sum() / len(said)


def report(name, rows, found=None):
    names = dict.fromkeys(name for row in sorted(rows, key=len, reverse=True) for name in row)
    means = [f"{n} {np.mean([row[n] for row in rows if n in row]):.3f}" for n in names]
    tops = found and sum(not each.parent for each in found.types)
    shape = [f"{len(found.types)} types under {tops}"] if found else []
    error = f"calibration error {calibration_error(rows):.3f}"
    print(f"{name}, {len(rows):,} tables:", ", ".join([*means, error, *shape]), flush=True)


def main(data):
    groups, everything = defaultdict(list), []
    for each in (*privacy_data.keyed(data), *privacy_data.schemas(data)):
        if each.group not in data_sets.GROUPS_TO_FIT:
            groups[each.group].append(each)
    for name, tables in groups.items():
        rows, found = outcomes(data_sets.adopted(tables))
        report(name, rows, found)
        everything += rows
    report("all databases", everything)
    report("open data", *outcomes(data_sets.adopted(privacy_data.socrata(data, "test"))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
