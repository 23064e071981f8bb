"""Copies, snapshots, subsets and lookalikes made from real tables, and found again.

python -m benchmarks.overlaps DATA_FOLDER [--fitted]
"""

import argparse
import csv
import random
import re
import tempfile
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

from psycopg import sql

from benchmarks.relationships import new_database
from semcat.catalog import schema
from semcat.catalog.server.embedded import Server
from semcat.catalog.session import open_catalog
from semcat.catalog.store import bulk, progress, sources
from semcat.inference.overlaps.candidates import MOST
from semcat.pipeline.sources import databases, locations
from semcat.pipeline.stages import batches, overlaps, probes
from semcat.pipeline.stages.refresh import Refresh
from semcat.pipeline.writing import writing

# Those under the MIT and Apache licences. The others are kept aside.
FITTED = ("adventureworks", "fineract", "netbox", "ofbiz", "oracle")
TYPES = {
    "bigint": r"-?(0|[1-9]\d{0,17})",
    "numeric": r"-?(0|[1-9]\d*)?(\.\d+)?(?<=\d)",
    "timestamp": r"[12]\d{3}-(0[1-9]|1[012])-(0[1-9]|[12]\d|3[01])"
    r"([ T]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?)?",
}
REPEATS = ("copy", "snapshot", "extract", "projection")
OF_OTHER_ROWS = ("partition", "same ids", "same flags", "partly shared")
LOOKALIKES = (*OF_OTHER_ROWS, "monthly facts", "flattened join", "twin list")


@dataclass(frozen=True)
class Made:
    """A table. Rows with the same entry in `things` are the same thing."""

    name: str
    headers: list
    types: list
    rows: list
    things: list
    key: tuple = ()
    case: str = "original"
    schema: str = "public"

    def repeats(self, other):
        return len(set(self.things) & set(other.things)) >= MOST * len(self.things) > 0

    def of_rows(self, places):
        rows, things = [self.rows[i] for i in places], [self.things[i] for i in places]
        return replace(self, rows=rows, things=things)

    def of_columns(self, places):
        headers, types = [self.headers[i] for i in places], [self.types[i] for i in places]
        rows = [[row[i] for i in places] for row in self.rows]
        return replace(self, headers=headers, types=types, rows=rows)

    def plus(self, other):
        return replace(self, rows=self.rows + other.rows, things=self.things + other.things)

    def with_column(self, header, kind, cell):
        rows = [[*row, str(cell())] for row in self.rows]
        return replace(self, headers=[*self.headers, header], types=[*self.types, kind], rows=rows)

    def with_cells_of(self, other, places):
        rows = [
            [theirs[i] if i in places else cell for i, cell in enumerate(ours)]
            for ours, theirs in zip(self.rows, other.rows, strict=False)
        ]
        return replace(self, rows=rows, things=self.things[: len(rows)])

    def is_telling(self, i):
        return 2 * len({row[i] for row in self.rows} - {""}) > len(self.rows)


def read(folder):
    with (folder / "keys.csv").open(encoding="utf-8") as file:
        keys = {row["table"]: row["columns"].split("|") for row in csv.DictReader(file)}
    for path in sorted(folder.glob("tables/*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            headers, *rows = filter(None, csv.reader(file))
        types = [
            next(
                (t for t, form in TYPES.items() if all(re.fullmatch(form, c) for c in own if c)),
                "text",
            )
            for own in ({row[i] for row in rows} for i in range(len(headers)))
        ]
        key = tuple(headers.index(name) for name in keys.get(path.stem, ()) if name in headers)
        things = [(path.stem, i) for i in range(len(rows))]
        yield Made(path.stem[:44], headers, types, rows, things, key)


def derive(case, live, rest, draw):
    """From a table and other rows of its kind: tables of this case, if it allows any."""
    count, width = len(live.rows), len(live.headers)
    free = [i for i in range(width) if i not in live.key]
    texts = [i for i in free if live.types[i] == "text" and live.is_telling(i)]
    is_numbered = len(live.key) == 1 and live.types[live.key[0]] == "bigint"

    def some(table, low, high):
        size = len(table.rows)
        return table.of_rows(
            sorted(draw.sample(range(size), round(size * draw.uniform(low, high))))
        )

    def drifted(table):
        """Measures change more often than names, and a third of the columns at most."""
        order = sorted(free, key=lambda i: draw.random() * (4 if i in texts else 1))
        rows = [list(row) for row in table.rows]
        for i in order[: draw.randint(1, max(1, width // 3))]:
            rate = draw.choice([0.05, 0.2, 0.5, 1] if width > 2 and texts else [0.05, 0.2])
            for row in rows:
                row[i] = draw.choice(rest.rows)[i] if draw.random() < rate else row[i]
        return replace(table, rows=rows)

    def renamed(table):
        headers = [f"f{i}" if draw.random() < 0.5 else h for i, h in enumerate(table.headers)]
        return replace(table, headers=headers) if draw.random() < 0.1 and texts else table

    if case == "copy":
        dated = live.with_column("loaded_on", "timestamp", lambda: "2024-01-31")
        return [renamed(dated if width > 2 and draw.random() < 0.2 else live)]
    if case == "snapshot":
        rows = some(live, 0.85, 1).plus(some(rest, 0, 0.2)) if draw.random() < 0.6 else live
        if is_numbered and texts and width > 3 and draw.random() < 0.15:
            return [live.with_cells_of(live.of_rows(draw.sample(range(count), count)), live.key)]
        return [drifted(rows)]
    if case == "extract" and len((rows := some(live, 0.05, 0.95)).rows) > 2:
        return [drifted(rows) if draw.random() < 0.2 else renamed(rows)]
    if case == "projection" and width > 3 and (telling := [i for i in free if live.is_telling(i)]):
        chosen = {draw.choice(telling), *draw.sample(range(width), draw.randint(1, width // 2))}
        chosen |= {*live.key} if draw.random() < 0.8 else set()
        return [draw.choice([live, some(live, 0.4, 1)]).of_columns(sorted(chosen))]
    if case == "partition":
        return [rest]
    if case == "partly shared":
        return [some(live, 0.1, 0.4).plus(some(rest, 0.7, 1))]
    if case == "same ids" and is_numbered and any(map(live.is_telling, free)):
        return [rest.with_cells_of(live, live.key)]
    if case == "same flags" and is_numbered and texts:
        # As generated data has: all that follows from the row's number is equal.
        numbers = [i for i in free if live.types[i] != "text" and live.is_telling(i)]
        plain = [i for i in free if not live.is_telling(i)]
        made = rest.with_cells_of(live, {*live.key, *plain, *numbers[: draw.randint(0, 2)]})
        headers = [f"other_{h}" if i in texts else h for i, h in enumerate(made.headers)]
        return [replace(made, headers=headers) if draw.random() < 0.3 else made]
    if case == "flattened join":
        made = live.of_rows([i for i in range(count) for _ in range(draw.randint(1, 5))])
        for i in range(draw.randint(1, 4)):
            made = made.with_column(f"line_{i}", "bigint", lambda: draw.randrange(10**5))
        return [replace(made, things=[(live.name, "line", i) for i in range(len(made.rows))])]
    if case == "monthly facts" and live.key:
        base, months = live.of_columns([*live.key, *texts[: draw.randint(0, 1)]]), []
        measures, is_dated = (
            draw.randint(len(base.headers) // 2 + 1, 4 + len(live.key)),
            draw.random(),
        )
        for month in (1, 2):
            made = replace(base, things=[(live.name, month, i) for i in range(count)])
            for i in range(measures):
                made = made.with_column(f"m{i}", "bigint", lambda i=i: draw.randrange(30 * 9**i))
            if is_dated < 0.5:
                made = made.with_column("month", "timestamp", f"2024-0{month}-01".__str__)
            months.append(replace(made, name=f"{live.name}_facts_2024_0{month}"))
        return months
    return []


def with_derived(tables, draw):
    """Each table with half of its rows, and some tables made from it, named in the usual ways."""
    for table in tables:
        count = len(table.rows)
        if count < 10:
            yield table
            # Two short lists of plain words, such as priorities and severities, can be equal.
            if count > 1 and len(table.headers) <= 3 and draw.random() < 0.7:
                things = [(thing, "twin") for thing in table.things]
                name = f"list{draw.getrandbits(30):x}"
                yield replace(table, name=name, things=things, case="twin list")
            if count > 2 and draw.random() < 0.3:
                name, schema = draw.choice([("{}_bak", "public"), ("{}", "b0")])
                yield replace(table, name=name.format(table.name), schema=schema, case="copy")
            continue
        places = list(range(count)) if draw.random() < 0.5 else draw.sample(range(count), count)
        live, rest = (
            table.of_rows(sorted(p)) for p in (places[: count // 2], places[count // 2 :])
        )
        yield live if draw.random() < 0.6 else replace(live, key=())
        cases = [*draw.sample(REPEATS, 2), draw.choice(OF_OTHER_ROWS)]
        cases += draw.sample(["monthly facts", "flattened join", "none"], 1)
        for turn, case in enumerate(draw.sample(cases, len(cases))):
            own = ["{}_backup", "{}_old", "{}_copy"] if case in REPEATS else ["{}_2023", "{}_eu"]
            plain = ["{}", "{}", "{}_20240131", "other_{}", "{}2", "{}_archive"]
            plain += 2 * ["".join(draw.choices("bcdfghjklm", k=9))]
            name = draw.choice(own + plain).format(table.name)
            for made in derive(case, live, rest, draw):
                chosen = made.name if case == "monthly facts" else name
                schema = "public" if turn == 0 and chosen != table.name else f"b{turn}"
                yield replace(made, name=chosen, schema=schema, key=(), case=case)


def load(connection, table):
    name = sql.Identifier(table.schema, table.name)
    columns = [
        sql.SQL("{} {}").format(sql.Identifier(header), sql.SQL(kind))
        for header, kind in zip(table.headers, table.types, strict=True)
    ]
    cells = {tuple(row[i] for i in table.key) for row in table.rows}
    if table.key and len(cells) == len(table.rows) and all(map(all, cells)):
        key = sql.SQL(", ").join(sql.Identifier(table.headers[i]) for i in table.key)
        columns.append(sql.SQL("PRIMARY KEY ({})").format(key))
    statement = sql.SQL("CREATE SCHEMA IF NOT EXISTS {}; CREATE UNLOGGED TABLE {} ({})")
    connection.execute(
        statement.format(sql.Identifier(table.schema), name, sql.SQL(", ").join(columns))
    )
    with connection.cursor().copy(sql.SQL("COPY {} FROM STDIN").format(name)) as stream:
        for row in table.rows:
            stream.write_row([cell or None for cell in row])


@contextmanager
def sketched(server, tables):
    """A function that finds their overlaps. Of a scan, it runs only what that needs."""
    url = new_database(server)
    with open_catalog(url) as connection, writing(connection, "scan") as run:
        for table in tables:
            load(connection, table)
        [source] = locations.choose(connection, run, [url], None, locations.Filters((), (), ()))
        databases.sync(connection, run, source)
        listed = sources.tables(connection)
        sampled, _ = batches.read(connection, listed)
        overlaps.sketch_tables(connection, batches.Batch(sampled, None))
        states = [(s.table.table_id, s.digest, s.row_count, s.is_estimate) for s in sampled]
        progress.analysed(connection, states, [])
        keys = [(t.table_id, [c.column_id for c in t.columns if c.primary_key]) for t in listed]
        bulk.copy(connection, schema.keys, [(*key, 1, True, "") for key in keys if key[1]])
        bulk.refresh_statistics(connection)

        def find():
            overlaps.find(connection, Refresh(run, None, {}, "cpu", [], recompute=True))
            assert not any("not checked" in note for note in run.notes), run.notes
            query = "SELECT * FROM semcat.table_overlaps WHERE kind <> 'extends'"
            return connection.execute(query).fetchall()

        yield find


@contextmanager
def new_server():
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)).running() as server:
        with open_catalog(server) as connection:
            connection.execute("ALTER SYSTEM SET fsync = off")
            connection.execute("SELECT pg_reload_conf()")
        yield server


def groups(data, is_fitted):
    """Databases by name. Spider's are small, so they are read as one, with numbered tables."""
    found = defaultdict(list)
    for folder in sorted((data / "databases" / "keyed").glob("[a-z]*/")):
        if folder.name.startswith(FITTED) == is_fitted:
            for table in read(folder):
                if folder.name.startswith("spider"):
                    name = f"{table.name[:30]}_{len(found['spider']):x}"
                    things = [(name, thing) for thing in table.things]
                    found["spider"].append(replace(table, name=name, things=things))
                else:
                    found[folder.name].append(table)
    return found


def tally(tables, found, counts):
    named = {(table.schema, table.name): table for table in tables}
    claims = {}
    for row in found:
        table = named[row.schema_name, row.table_name]
        other = named[row.other_schema_name, row.other_table_name]
        if row.kind != "same_layout":
            claims[table.schema, table.name] = is_right = table.repeats(other)
            if other.case != "original" and (table.case == "original" or not is_right):
                claims.setdefault((other.schema, other.name), is_right)
            for line in (
                f"precision of {row.kind}",
                f"right at {min(9, row.confidence * 10 // 1):.0f}0%",
            ):
                counts[line].append(is_right)
            if row.is_redundant:
                places = [other.headers.index(h) for h in table.headers if h in other.headers]
                if len(places) == len(table.headers):
                    theirs = set(map(tuple, other.of_columns(places).rows))
                    counts["precision of is_redundant"].append({*map(tuple, table.rows)} <= theirs)
    for name, table in named.items():
        if table.case in REPEATS:
            counts[f"recall of {table.case}"].append(claims.get(name, False))
        elif table.case in LOOKALIKES:
            counts[f"left alone: {table.case}"].append(claims.get(name, True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fitted", action="store_true", help="on the model's own databases")
    options = parser.parse_args()
    counts = {"probed": defaultdict(list), "sketches only": defaultdict(list)}
    with new_server() as server:
        for name, tables in groups(options.data, options.fitted).items():
            with sketched(server, tables) as find:
                found = find()
            print(f"{name} untouched: {len(tables)} tables, {dict(Counter(r.kind for r in found))}")
            for row in found:
                if row.kind != "same_layout":
                    print(f"  {row.table_name} > {row.other_table_name}: {row.evidence}")
            tables = list(with_derived(tables, random.Random(name)))
            with sketched(server, tables) as find:
                tally(tables, find(), counts["probed"])
                with patch.object(probes, "ask_rows", lambda *_: {}):
                    tally(tables, find(), counts["sketches only"])
    for method, lines in counts.items():
        for line, marks in sorted(lines.items()):
            print(f"{method}, {line}: {sum(marks) / len(marks):.3f} of {len(marks)}")


if __name__ == "__main__":
    main()
