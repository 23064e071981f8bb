"""Databases with known keys, held in memory, for the scripts that fit and score the key scorers."""

import csv
import random
import zlib
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import NamedTuple

from benchmarks.column_types_data import data_type, records
from semcat.inference.keys import primary, references, tokens
from semcat.inference.keys.candidates import Candidate
from semcat.inference.keys.overlap import Overlap
from semcat.inference.keys.sketches import NO_REFERENCE
from semcat.inference.keys.tables import Table
from semcat.inference.samples import CELL_CHARACTERS, SAMPLE_ROWS, ColumnSample, TableSample

SECRET = b"benchmark"
LARGE = 20  # tables


class Rows(NamedTuple):
    """`cells` has each column's, by header, with the rows shuffled."""

    cells: dict
    types: dict
    key: tuple = ()

    @property
    def count(self):
        return max(map(len, self.cells.values()), default=0)

    def sample(self, name):
        def column(header, cells):
            first = tuple(cell and cell[:CELL_CHARACTERS] for cell in cells[:SAMPLE_ROWS])
            is_sparse = sum(map(bool, first)) < 20
            extra = tuple(filter(None, cells[SAMPLE_ROWS:]))[:40] if is_sparse else ()
            return ColumnSample(header, first, self.types.get(header, "text"), extra=extra)

        return TableSample(name, tuple(column(*each) for each in self.cells.items()))


@dataclass(frozen=True)
class Database:
    """A foreign key is a table, its target, and a set of pairs of their columns.

    Those that are `ignored` are neither right nor wrong.
    """

    name: str
    group: str
    tables: dict
    foreign_keys: set = field(default_factory=set)
    ignored: set = field(default_factory=set)


def foreign_key(table, columns, target, keys):
    return table, target, frozenset(zip(columns, keys, strict=True))


def read_rows(path, types=None, key=()):
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        header, *rows = csv.reader(file)
    random.Random(0).shuffle(rows)
    rows = [row + [""] * (len(header) - len(row)) for row in rows]
    cells = {name: [row[i] or None for row in rows] for i, name in enumerate(header)}
    return Rows(cells, types or {}, key)


def read_database(folder):
    def keys(name):
        return {
            foreign_key(
                row["from_table"], row["from_columns"].split("|"),
                row["to_table"], row["to_columns"].split("|"),
            )
            for row in records(folder / name)
        }  # fmt: skip

    types = {}
    for row in records(folder / "columns.csv"):
        types.setdefault(row["table"], {})[row["column"]] = data_type(row["declared_type"])
    own = {row["table"]: tuple(row["columns"].split("|")) for row in records(folder / "keys.csv")}
    tables = {
        path.stem: read_rows(path, types[path.stem], own.get(path.stem, ()))
        for path in sorted(folder.glob("tables/*.csv"))
    }
    group = folder.name.partition("_")[0]
    return Database(
        folder.name, group, tables, keys("foreign_keys.csv"), keys("excluded_foreign_keys.csv")
    )


def read_databases(folder):
    return [read_database(path.parent) for path in sorted(folder.glob("*/tables"))]


class Catalog:
    """What a scan would store of some databases, and the answers that their sources would give."""

    def __init__(self, primary_model=None):
        self.tables, self.known, self.owners, self.keys = [], {}, {}, {}
        self._model, self._ids, self._cells = primary_model, count(), {}

    def add(self, database, has_keys=False, declared=(), place=None):
        """`place` gives a table's source and schema."""
        named = {}
        for name, rows in database.tables.items():
            sample, headers = rows.sample(name), list(rows.cells)
            ids = [next(self._ids) for _ in headers]
            self._cells.update(zip(ids, rows.cells.values(), strict=True))
            if has_keys and rows.key:
                found = [primary.Key(tuple(map(headers.index, rows.key)), 1, "")]
            else:

                def more(positions, ids=ids):
                    return [self._cells[ids[i]][: primary.CHECKED_ROWS] for i in positions]

                found = primary.find(sample, rows.count, more, self._model)
            keys = {tuple(ids[i] for i in key.positions): key.confidence for key in found}
            where = place(name) if place else (database.name, "")
            table = Table(next(self._ids), (*where, name), rows.count, headers, keys)
            sampled = [
                tokens.Sampled(i, has_keys and rows.key == (column.name,), None, column)
                for i, column in zip(ids, sample.columns, strict=True)
            ]
            tokens.sketch_columns(table, sampled, SECRET)
            self.tables.append(table)
            self.owners[table] = database
            self.keys[table] = [({headers[i] for i in k.positions}, k.confidence) for k in found]
            named[name] = {column.identifier: column for column in table.columns.values()}
        for table, target, pairs in sorted(declared, key=str):
            sides = [(named[table].get(a), named[target].get(b)) for a, b in sorted(pairs)]
            if all(map(all, sides)):
                self.known[Candidate(*zip(*sides, strict=True))] = True
        return self

    def find(self, models=()):
        return references.find(self.tables, (), self.known, self.probe, SECRET, models)

    def truth(self, candidate):
        """Whether it is a foreign key, or None if it is ignored."""
        database, key = self.owners[candidate.table], as_foreign_key(candidate)
        if database is not self.owners[candidate.target]:
            return False
        return None if key in database.ignored else key in database.foreign_keys

    def probe(self, links):
        """As the probe of a table that is small enough to be read whole."""

        @cache
        def counted(column_ids):
            columns = ([c and c.removesuffix(".0") for c in self._cells[i]] for i in column_ids)
            return Counter(row for row in zip(*columns, strict=True) if all(row))

        def overlap(link):
            ours, theirs = counted(link.from_column_ids), counted(link.to_column_ids)
            rows = (row for row in ours if row[-1] not in NO_REFERENCE)
            tried = sorted(rows, key=lambda row: zlib.crc32(" ".join(row).encode()))[:SAMPLE_ROWS]
            times = [theirs[row] for row in tried if row in theirs]
            return Overlap(len(tried), len(times), 1, sum(n > 1 for n in times))

        return {link: overlap(link) for link in links}


def as_foreign_key(candidate):
    ours, theirs = ([c.identifier for c in side] for side in candidate[:2])
    return foreign_key(candidate.table.place[2], ours, candidate.target.place[2], theirs)
