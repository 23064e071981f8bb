"""Tables with labels of personal data, for the scripts that fit and score its models."""

import csv
import hashlib
import random
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from benchmarks.column_types_data import data_type, records, sample
from semcat.inference.contents import TableSearch
from semcat.inference.privacy.subjects import Key, owners
from semcat.inference.samples import ColumnSample, TableSample

LABELS = Path(__file__).parents[1] / "models" / "privacy"
# The rest is the test: those whose licences allow no fit, and Ethyca, which ruled on every column.
KEYED_TO_FIT = ("adventureworks", "fineract", "netbox", "ofbiz", "oracle")
ORGANISATIONS_TO_FIT = ("UK DfE", "Microsoft")
_COLUMN = re.compile(r"([^:>=~]*)(?::(\w))?(?:>([^=~]+))?(?:=(\w+))?(?:~(.*))?")


@dataclass(frozen=True)
class Labelled:
    """`keys` has the table that each referring column refers to, by position.

    `marked` is what the maintainers said of each column that is no key, where they said anything.
    """

    group: str
    system: str
    table: TableSample
    subject: str | None
    labels: list
    keys: dict = field(default_factory=dict)
    rows: list = field(default_factory=list)
    marked: dict = field(default_factory=dict)
    is_written: bool = False


def written():
    for path in sorted((LABELS / "schemas").glob("*.txt")):
        for number, block in enumerate(re.split(r"(?m)^#.*\n", path.read_text("utf-8"))):
            for line in filter(str.strip, block.splitlines()):
                name, subject, rest = map(str.strip, line.split("|"))
                system, (table, labels, keys) = f"{path.stem} {number}", written_table(name, rest)
                yield Labelled(system, system, table, subject, labels, keys, is_written=True)


def written_table(name, columns):
    """With its columns' labels, and the table that each referring one refers to."""
    parts = [_COLUMN.fullmatch(part.strip()).groups() for part in columns.split(";")]
    samples = tuple(
        ColumnSample(
            header,
            tuple(cells.split("^")) if cells else (),
            data_type(kind or ""),
            foreign_key=bool(target),
        )
        for header, kind, target, _, cells in parts
    )
    keys = {i: part[2] for i, part in enumerate(parts) if part[2]}
    return TableSample(name, samples), [part[3] for part in parts], keys


def keyed(data):
    for folder in sorted((data / "databases/keyed").glob("*/tables")):
        system = folder.parent.name
        types = {
            (row["table"], row["column"]): data_type(row["declared_type"])
            for row in records(folder.with_name("columns.csv"))
        }
        primary = {r["table"]: r["columns"].split("|") for r in records(folder.parent / "keys.csv")}
        targets = {
            (row["from_table"], name): row["to_table"]
            for row in records(folder.with_name("foreign_keys.csv"))
            for name in row["from_columns"].split("|")
        }
        for path in sorted(folder.glob("*.csv")):
            table, rows = _read(path, path.stem)
            places = [(table.name, column.name) for column in table.columns]
            columns = tuple(
                replace(
                    column,
                    data_type=types.get(place, "text"),
                    primary_key=column.name in primary.get(table.name, ()),
                    foreign_key=place in targets,
                )
                for column, place in zip(table.columns, places, strict=True)
            )
            keys = {i: targets[place] for i, place in enumerate(places) if place in targets}
            own = _own_labels(f"keyed/{system}/{table.name}", table)
            group = system.partition("_")[0]
            yield Labelled(group, system, replace(table, columns=columns), *own, keys, rows)


def socrata(data, split):
    """Those that are labelled: one of each layout. Their names say nothing."""
    folder = data / "columns/socrata"
    for row in records(folder / "split.csv"):
        key = f"socrata/{row['portal']}/{row['table']}"
        if row["split"] == split and short_hash(key, 12) in _labels():
            table, rows = _read(folder / "tables" / f"{row['table']}.csv", "")
            yield Labelled(row["portal"], key, table, *_own_labels(key, table), rows=rows)


def fivethirtyeight(data):
    for path in sorted((data / "files/fivethirtyeight").rglob("*.csv")):
        key = f"fivethirtyeight/{path.parent.name}/{path.stem}"
        if short_hash(key, 12) in _labels():
            table, rows = _read(path, path.stem)
            yield Labelled(path.parent.name, key, table, *_own_labels(key, table), rows=rows)


def schemas(data):
    """Names only. A table's group is its organisation."""
    folder = data / "privacy/schemas"
    sources = {row["system"]: row["organisation"] for row in records(folder / "sources.csv")}
    tables = defaultdict(list)
    for row in records(folder / "labels.csv") + records(folder / "unlabelled.csv"):
        tables[row["system"], row["table"]].append(row)
    for (system, name), rows in tables.items():
        columns = (ColumnSample(r["column"], data_type=data_type(r["declared_type"])) for r in rows)
        table = TableSample(name, tuple(columns))
        marked = {
            i: row["label"] != "none"
            for i, row in enumerate(rows)
            if "label" in row and not row["kind_of_key"]
            if row["label"] != "none" or row["exhaustive"] == "yes"
        }
        own = _own_labels(f"schemas/{system}/{name}", table)
        yield Labelled(sources[system], system, table, *own, marked=marked)


def links(tables, read):
    """Each table's Owner by the declared keys, from its Subject and its columns' `leads`."""
    places = {(each.system, each.table.name): i for i, each in enumerate(tables)}
    keys = [
        Key(i, places.get((each.system, target)), [column], [0], 1, float(read[i][1][column]))
        for i, each in enumerate(tables)
        for column, target in each.keys.items()
    ]
    return list(owners(dict(enumerate(subject for subject, _ in read)), keys).values())


def searched(table, rows):
    """As a scan would find it, with every row searched."""
    names, types = zip(*((column.name, column.data_type) for column in table.columns), strict=True)
    search = TableSearch(names, types, [column.values for column in table.columns])
    search.add([[(row[i : i + 1] or [""])[0] or None for row in rows] for i in search.columns])
    pairs = zip(table.columns, search.contents(), strict=True)
    return replace(table, columns=tuple(replace(c, contents=found) for c, found in pairs))


def _read(path, name):
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        header, *rows = csv.reader(file)
    random.Random(1).shuffle(rows)
    return sample(name, header, rows[:]), rows


@cache
def _own_labels(key, table):
    subject, labels = _labels().get(short_hash(key, 12), (None, {}))
    return subject, [labels.get(short_hash(f"{key}/{c.name.strip()}", 6)) for c in table.columns]


def short_hash(text, length):
    return hashlib.sha256(text.encode()).hexdigest()[:length]


@cache
def _labels():
    lines = map(str.split, (LABELS / "labels.txt").read_text("utf-8").splitlines()[1:])
    return {key: (subject, dict(c.split("=") for c in rest)) for key, subject, *rest in lines}
