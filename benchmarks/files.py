"""How well and how fast files load, beside Python's csv module and psql's \\copy.

python benchmarks/files.py DATA_FOLDER [--megabytes 2000]
"""

import argparse
import csv
import io
import json
import random
import re
import resource
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date, datetime, timedelta
from decimal import Decimal, InvalidOperation
from itertools import zip_longest
from multiprocessing import get_context
from pathlib import Path

import psycopg

from semcat.catalog.server.embedded import Server
from semcat.catalog.server.programs import program
from semcat.errors import SemcatError
from semcat.ingest.files import load_file

NO_VALUE = ("", "-", "..", "na", "n/a", "nan", "null", "nil", "none", "#n/a", "#div/0!")
DATE_SPELLINGS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%b-%Y", "%d %B %Y"]


def with_semcat(connection, path):
    """The header and the rows, as PostgreSQL holds them. A stacked table follows, header first."""
    with connection.transaction(force_rollback=True):
        try:
            tables = load_file(connection, path, "public", lambda sheet: sheet or "loaded")
        except SemcatError:
            return [[]]
        grids = []
        for table in tables:
            grid = [table.headers, *connection.execute(f'TABLE "{table.relation}"')]
            if part := re.search(r"columns (\d+)-", table.sheet or ""):  # of a very wide table
                left = [()] * len(grid) if part[1] == "1" else grids.pop()
                grid = [(*start, *row[:-1]) for start, row in zip(left, grid, strict=True)]
            grids.append(grid)
    return [row for grid in grids for row in grid] or [[]]


def with_sniffer(connection, path):
    text = path.read_bytes().decode("utf-8-sig", "replace")
    try:
        dialect = csv.Sniffer().sniff(text[:20_000], ",;\t|")
    except csv.Error:
        dialect = csv.excel
    return list(csv.reader(io.StringIO(text, newline=""), dialect))


def same_cell(found, expected):
    """Whether a value, which may be typed, says what the expected text says."""
    expected = expected.strip()
    if found is None:
        return expected.lower() in NO_VALUE
    if isinstance(found, bool):
        return str(found).lower() == expected.lower()
    if isinstance(found, int | Decimal):
        try:
            return found == Decimal(re.sub("[,£$€%]", "", expected))
        except InvalidOperation:
            return False
    if isinstance(found, date):
        return any(found == parsed_date(expected, spelling) for spelling in DATE_SPELLINGS)
    return str(found).strip() == expected


def parsed_date(text, spelling):
    try:
        return datetime.strptime(text, spelling).date()
    except ValueError:
        return None


def difference(found, expected):
    """None when the two agree. Empty rows and empty cells at the end of a row do not count."""
    found, expected = (
        [header, *(row for row in rows if any(str(c).strip() for c in row if c is not None))]
        for header, *rows in (found, expected)
    )
    if len(found) != len(expected):
        return f"{len(found) - 1} rows for {len(expected) - 1}"
    for number, (ours, theirs) in enumerate(zip(found, expected, strict=True)):
        for position, pair in enumerate(zip_longest(ours, theirs, fillvalue=""), 1):
            if not same_cell(*pair):
                return f"{f'row {number}' if number else 'header'}, column {position}"
    return None


def width(rows):
    cells = (pair for row in rows for pair in enumerate(row, 1))
    used = (position for position, cell in cells if cell is not None and str(cell).strip())
    return max(used, default=0)


def plain_rows(path):
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        return list(csv.reader(file))


def pollock_cases(folder):
    for path in sorted((folder / "csv").iterdir()):
        rows = plain_rows(folder / "clean" / path.name)
        about = json.loads((folder / "parameters" / f"{path.name}_parameters.json").read_bytes())
        if int(about["header_lines"]) == 0:  # the survey then mostly makes up names
            rows[: rows[0][0].startswith("col_")] = [[]]
        yield path, rows


def spectrum_cases(folder):
    for path in sorted((folder / "csvs").iterdir()):
        if path.stem not in ("location_coordinates", "newlines_crlf"):  # wrong as published
            records = json.loads((folder / "json" / f"{path.stem}.json").read_bytes())
            yield path, [list(records[0]), *(list(record.values()) for record in records)]


def compare(connection, name, cases):
    cases = list(cases)
    for reader in (with_sniffer, with_semcat):
        wrong, right_rows, right_columns = [], 0, 0
        for path, expected in cases:
            found = reader(connection, path)
            if reader is with_sniffer and not expected[0]:
                found = [[], *found]  # it does not look for headers, so it is told
            right_columns += width(found) == width(expected)
            right_rows += not difference([[], *found[1:]], [[], *expected[1:]])
            if cause := difference(found, expected):
                wrong.append(f"    {path.name}: {cause}")
        print(
            f"{name}, {reader.__name__.removeprefix('with_')}: of {len(cases)}, {right_columns} "
            f"have the right number of columns, {right_rows} match in every cell, and "
            f"{len(cases) - len(wrong)} in every header as well"
        )
    print(*wrong, sep="\n", end="\n" * bool(wrong))


def unlabelled(connection, folder):
    """With no expected content, the reference is a plain reading with a header in line 1."""
    paths = sorted(folder.rglob("*.csv"))
    loaded = counted = accents = accented = 0
    for path in paths:
        header, *rows = with_semcat(connection, path)
        plain = [row for row in plain_rows(path) if "".join(row).strip()]
        loaded += bool(header)
        counted += len(rows) == len(plain) - 1
        if len(rows) != len(plain) - 1:
            print(f"    {path.relative_to(folder)}: {len(rows)} rows for {len(plain) - 1}")
        expected = letters(plain)
        if expected and "\ufffd" not in expected:
            accented += 1
            accents += letters([header, *rows]) == expected
    print(
        f"{folder.name}: {loaded} of {len(paths)} load, {counted} with the plain row count; "
        f"{accents} of {accented} UTF-8 files keep every character beyond ASCII"
    )


def letters(rows):
    return re.findall(r"[^\x00-\x7f\s]", "".join(str(cell) for row in rows for cell in row))


def small_files(connection, folder):
    paths = sorted(folder.iterdir())
    with connection.transaction(force_rollback=True):
        start = time.process_time()
        for number, path in enumerate(paths):
            load_file(connection, path, "public", lambda sheet, number=number: f"t{number}")
        print(f"{len(paths)} small files: {time.process_time() - start:.2f} s of client CPU")


def write_large(path, megabytes):
    draw = random.Random(0)
    words = [
        "alder",
        "birch",
        "cedar",
        "Zürich",
        "São",
        "Paulo",
        "maple",
        "oak",
        "pine",
        "rowan",
        "willow",
        "aspen",
    ]
    rows = [
        f"{draw.choice(words)} {draw.choice(words)},user{draw.randrange(10**6)}@example.com,"
        f"{draw.randrange(10**5):05},{date(2020, 1, 1) + timedelta(draw.randrange(2000))},"
        f"{draw.randrange(500)},{draw.random() * 1000:.2f},{draw.choice(['true', 'false'])},"
        f'"{draw.choice(words)}, {" ".join(draw.choices(words, k=5))}"\n'
        for _ in range(20_000)
    ]
    with path.open("w", encoding="utf-8") as file:
        file.write("id,name,email,zip,day,quantity,amount,paid,comment\n")
        number = 0
        while file.tell() < megabytes * 10**6:
            file.write("".join([f"{number + i},{row}" for i, row in enumerate(rows)]))
            number += len(rows)


def load_large(url, path):
    with psycopg.connect(url) as connection:
        (table,) = load_file(connection, path, "public", lambda sheet: "large")
    return table.row_count, resource.getrusage(resource.RUSAGE_SELF)


def large_file(connection, url, path, megabytes):
    write_large(path, megabytes)
    start = time.perf_counter()
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        rows, usage = process.submit(load_large, url, path).result()
    ours = time.perf_counter() - start
    connection.execute("TRUNCATE large")
    connection.execute("CHECKPOINT")
    start = time.perf_counter()
    command = rf"\copy large FROM '{path}' CSV HEADER"
    subprocess.run([program("psql"), "-Xq", url, "-c", command], check=True)
    theirs = time.perf_counter() - start
    print(
        f"{megabytes:,} MB, {rows:,} rows: semcat {ours:.1f} s, {usage.ru_maxrss / 1000:.0f} MB, "
        f"{usage.ru_utime + usage.ru_stime:.1f} s of client CPU; \\copy {theirs:.1f} s; "
        f"ratio {ours / theirs:.2f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--megabytes", type=int, default=2000, help="the large file's size")
    options = parser.parse_args()
    files = options.data / "files"
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)).running() as url,
        psycopg.connect(url, autocommit=True) as connection,
    ):
        small_files(connection, options.data / "taxonomy" / "wdc_rebuilt" / "tables")
        compare(connection, "csv-spectrum", spectrum_cases(files / "csv-spectrum"))
        compare(connection, "pollock-survey", pollock_cases(files / "pollock-survey"))
        unlabelled(connection, files / "fivethirtyeight")
        if options.megabytes:
            large_file(connection, url, Path(home, "large.csv"), options.megabytes)


if __name__ == "__main__":
    main()
