"""Keys found by real scans of databases exported as CSV files, against those that they declared.

python -m benchmarks.keys DATA_FOLDER [--cross-validate] [--others FOLDER] [--errors]
"""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks.keys_data import LARGE, foreign_key, read_databases
from benchmarks.relationships import new_database
from models.keys import fitting
from semcat.catalog.server.embedded import Server
from semcat.catalog.session import open_catalog
from semcat.inference.keys import primary, references
from semcat.inference.scoring import Scorer
from semcat.pipeline.scan import scan

SURE = 0.9


class Result(NamedTuple):
    """`found` has each foreign key's confidence, and `keys` each table's primary key."""

    database: object
    found: dict
    keys: dict

    @property
    def right(self):
        return self.found.keys() & self.database.foreign_keys

    @property
    def f1(self):
        return 2 * len(self.right) / max(1, len(self.found) + len(self.database.foreign_keys))


def use_scorers_without(group, data):
    if group in fitting.GROUPS:
        first, *rest = fitting.fit([d for d in fitting.databases(data) if d.group != group])
    else:
        first, *rest = map(Scorer.load, [primary.WEIGHTS, *references.WEIGHTS])
    primary.scorer, references.scorers = lambda: first, lambda: rest


def scanned(server, folder, database):
    with open_catalog(new_database(server)) as catalog:
        scan(catalog, [str(folder / database.name / "tables")])
        rows = catalog.execute(
            """SELECT from_table, array_agg(from_column) AS ours,
                      to_table, array_agg(to_column) AS theirs, confidence
               FROM semcat.relationships GROUP BY relationship_id, 1, 3, 5"""
        )
        found = {foreign_key(*row[:4]): row.confidence for row in rows}
        query = "SELECT table_name, array_agg(column_name) FROM semcat.keys GROUP BY 1"
        keys = {table: set(columns) for table, columns in catalog.execute(query)}
    return Result(database, {k: p for k, p in found.items() if k not in database.ignored}, keys)


def report(name, results):
    def total(count):
        return sum(map(count, results))

    true, right = total(lambda r: len(r.database.foreign_keys)), total(lambda r: len(r.right))
    sure = total(lambda r: sum(p >= SURE for p in r.found.values()))
    sure_right = total(lambda r: sum(r.found[key] >= SURE for key in r.right))
    keys = [
        (r.keys.get(name), set(table.key))
        for r in results
        for name, table in r.database.tables.items()
        if table.key
    ]
    print(
        f"{name:<20} F1 {mean(r.f1 for r in results):.3f}"
        f"  precision {right / max(1, total(lambda r: len(r.found))):.2f}"
        f"  recall {right / true:.2f}"
        f"  at {SURE}: precision {sure_right / max(1, sure):.3f}  recall {sure_right / true:.3f}"
        f"  primary keys: precision {mean(a == b for a, b in keys if a):.2f}"
        f"  recall {mean(a == b for a, b in keys):.2f}",
        flush=True,
    )


def show_errors(result):
    true = result.database.foreign_keys
    for label, keys in [("missed", true - result.right), ("extra", result.found.keys() - true)]:
        for table, target, pairs in sorted(keys, key=str):
            ours, theirs = ("|".join(side) for side in zip(*sorted(pairs), strict=True))
            print(f"  {label}: {table}.{ours} -> {target}.{theirs}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cross-validate", action="store_true", help="the fitted databases too")
    parser.add_argument("--others", type=Path, help="score these instead, in the same layout")
    parser.add_argument("--errors", action="store_true")
    options = parser.parse_args()
    folder = options.others or options.data / "databases/keyed"
    groups = defaultdict(list)
    for database in read_databases(folder):
        if options.cross_validate or database.group not in fitting.GROUPS:
            groups[database.group].append(database)
    results = []
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)).running() as server:
        for group in sorted(groups, key=lambda group: group not in fitting.GROUPS):
            use_scorers_without(group, options.data)
            for database in groups[group]:
                results.append(result := scanned(server, folder, database))
                if len(database.tables) >= LARGE:
                    report(database.name, [result])
                if options.errors:
                    show_errors(result)
    for size, is_large in [("large", True), ("small", False)]:
        if own := [r for r in results if (len(r.database.tables) >= LARGE) == is_large]:
            report(f"{len(own)} {size}", own)
    report(f"all {len(results)}", results)


if __name__ == "__main__":
    main()
