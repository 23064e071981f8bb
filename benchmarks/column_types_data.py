"""The benchmark's tables as samples, for the scripts that train and score column types."""

import csv
import random
import re

from semcat.inference.samples import CELL_CHARACTERS, SAMPLE_ROWS, ColumnSample, TableSample

csv.field_size_limit(1 << 30)
_TYPES = {
    "boolean": "b|bit|bool.*|flag|yesno.*",
    "timestamp": "t|date-?time.*|timestamp.*",
    "date": "d|date",
    "integer": "i|.*int|int.*",
    "numeric": "n|decimal|number|numeric|real|float.*|double.*|.*money|fixed-point|currency-.*",
    "jsonb": "j|jsonb?",
    "bytea": "x|.*blob|.*binary|byte-array",
    "uuid": "u|uuid|guid|uniqueidentifier",
    "inet": "inet",
}


def data_type(declared):
    name = declared.lower().partition("(")[0].strip()
    return next((kind for kind, names in _TYPES.items() if re.fullmatch(names, name)), "text")


def records(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_table(path):
    """Every column is text, and the table's name says nothing."""
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        header, *rows = csv.reader(file)
    return sample("", header, rows)


def read_socrata(folder, split):
    """The split's tables, their columns' published labels, and the labels' types."""
    names = [row["table"] for row in records(folder / "split.csv") if row["split"] == split]
    tables = {name: read_table(folder / "tables" / f"{name}.csv") for name in names}
    labels = {
        (row["table"], int(row["column_index"])): row["published_type"]
        for row in records(folder / "all_columns.csv")
        if row["published_type"] and row["table"] in tables
    }
    return tables, labels, {row["label"]: row["name"] for row in records(folder / "type_names.csv")}


def sample(name, header, rows):
    random.Random(0).shuffle(rows)
    rows = [row + [""] * (len(header) - len(row)) for row in rows[:SAMPLE_ROWS]]
    columns = (
        ColumnSample(title, tuple(row[index][:CELL_CHARACTERS] or None for row in rows))
        for index, title in enumerate(header)
    )
    return TableSample(name, tuple(columns))
