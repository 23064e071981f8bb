"""Real tables, some of whose columns have model-made labels of their semantic types."""

import gzip
import hashlib
import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from benchmarks import privacy_data
from benchmarks.column_types_data import read_table, records, sample
from semcat.inference.samples import TableSample

LABELS = Path(__file__).parents[1] / "models" / "column_types" / "labels.txt"
NO_TYPE = "-"


@dataclass(frozen=True)
class Labelled:
    """A group is a database, a portal or an article. `key` tells its tables apart."""

    corpus: str
    group: str
    key: str
    table: TableSample

    @property
    def hashes(self):
        names = (f"{self.corpus}/{self.key}/{c.name}" for c in self.table.columns)
        return [hashlib.sha256(name.encode()).hexdigest()[:10] for name in names]

    @property
    def labels(self):
        """For each column a type, NO_TYPE, or None where it was not labelled."""
        return [_labels().get(key) for key in self.hashes]


def to_fit(data):
    """Those whose licences allow it."""
    yield from (each for each in keyed(data) if each.group in privacy_data.KEYED_TO_FIT)
    for name in ("chinook", "mondial", "pagila"):
        for table in _read_dump(data / "databases" / name / "dump.sql.gz"):
            yield Labelled("dumps", name, f"{name}/{table.name}", table)
    yield from socrata(data, "train")
    for path in sorted((data / "files/fivethirtyeight").rglob("*.csv")):
        table = replace(read_table(path), name=path.stem)
        yield Labelled("538", path.parent.name, f"{path.parent.name}/{path.stem}", table)


def to_test(data):
    yield from (each for each in keyed(data) if each.group not in privacy_data.KEYED_TO_FIT)
    yield from socrata(data, "test")


def keyed(data):
    for each in privacy_data.keyed(data):
        yield Labelled("keyed", each.group, f"{each.system}/{each.table.name}", each.table)


def socrata(data, split):
    folder = data / "columns/socrata"
    for row in records(folder / "split.csv"):
        if row["split"] == split:
            table = read_table(folder / "tables" / f"{row['table']}.csv")
            yield Labelled("socrata", row["portal"], row["table"], table)


def written():
    for each in privacy_data.written():
        yield Labelled("written", each.group, f"{each.system}/{each.table.name}", each.table)


def _read_dump(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        copies = re.findall(
            r"^COPY \w+\.(\S+) \((.*?)\) FROM stdin;\n(.*?)^\\\.", file.read(), re.M | re.S
        )
    for name, header, rows in copies:
        cells = [row.replace("\\N", "").split("\t") for row in rows.splitlines()]
        yield sample(name, header.replace('"', "").split(", "), cells)


@cache
def _labels():
    lines = map(str.split, LABELS.read_text("utf-8").splitlines()[1:])
    return {key: name for name, *keys in lines for key in keys}
