"""A scan at open-data scale: speed against the baseline, memory, growth, and commands afterwards.

Usage: scale.py DATA_FOLDER [--fraction F] [--work FOLDER] [--reuse]. The whole run takes a quarter
of an hour or more, and 5 GB of disk. Corpora and catalogs stay in the work folder.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
from scale_corpus import TABLES, Generator, corpus, write

from semcat.catalog.connection import connect, one
from semcat.catalog.server.embedded import Server

HERE = Path(__file__).resolve().parent
SEMCAT = Path(sys.executable).with_name("semcat")
WORK = Path(tempfile.gettempdir(), "semcat-benchmark")
BASELINE_TABLES = 50
COMMANDS = [
    "status",
    "doctor",
    "source list",
    "tree",
    "show t00001",
    "search restaurant",
    "review export",
    *(f"export {name}" for name in ("dbt", "datahub", "odcs", "skos", "sssom", "comments")),
]
QUERIES = [
    "SELECT * FROM semcat.search('restaurant phone', 10)",
    "SELECT * FROM semcat.similar_columns(100, 10)",
    "SELECT * FROM semcat.similar_tables(2, 10)",
    "SELECT * FROM semcat.tables_of((SELECT min(name) FROM semcat.taxonomy))",
    "SELECT * FROM semcat.tables WHERE table_name = 't00001'",
    "SELECT * FROM semcat.columns WHERE table_name = 't00001'",
    "SELECT * FROM semcat.columns WHERE sensitivity <> 'none'",
    "SELECT * FROM semcat.review_queue LIMIT 50",
    *(f"TABLE semcat.{view}" for view in ("column_types", "taxonomy", "attributes")),
    "SELECT count(*) FROM semcat.relationships",
]


def environment(home):
    return os.environ | {"SEMCAT_HOME": str(home), "SEMCAT_DATABASE_URL": ""}


def memory(process):
    """Of a process and all below it, PostgreSQL included, with shared pages counted once."""
    own, shared = 0, {}
    with suppress(psutil.Error):
        for part in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                used, name = part.memory_info(), part.name()
                mapped = getattr(used, "shared", 0)
                own += used.rss - mapped
                shared[name] = max(mapped, shared.get(name, 0))
    return own + sum(shared.values())


def timed(command, home):
    """A whole process's seconds, and its peak memory in GB, sampled five times a second."""
    with tempfile.TemporaryFile("w+") as errors:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(
            command, env=environment(home), stdout=subprocess.DEVNULL, stderr=errors
        )
        while process.poll() is None:
            peak = max(peak, memory(process))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.2)
        seconds = time.perf_counter() - started
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(errors.read()[-2000:].strip())
    return seconds, peak / 1e9


def remembered(path, reuse, measure):
    if not (reuse and path.exists()):
        path.unlink(missing_ok=True)
        path.write_text(json.dumps(measure()))
    return json.loads(path.read_text())


def scan(options, count):
    """Scans a corpus into an empty catalog. Returns the folder, the home, columns and seconds."""
    folder, columns, distinct = corpus(options.data, options.work, count)
    home = options.work / f"catalog{count}"

    def measure():
        shutil.rmtree(home, ignore_errors=True)
        return timed([SEMCAT, "scan", folder / "tables"], home)

    seconds, peak = remembered(options.work / f"scan{count}.json", options.reuse, measure)
    print(
        f"scan of {count:,} tables, {columns:,} columns ({distinct / columns:.0%} of headers"
        f" distinct): {seconds:.1f} s, {columns / seconds:,.0f} columns/s, {peak:.2f} GB"
    )
    return folder, home, columns, seconds


def baseline_rate(options, count):
    """A sample flatters it, as its clustering is quadratic. Its imports are not counted."""
    folder, columns, _ = corpus(options.data, options.work, count)
    script = HERE / "emtt_baseline.py"

    def measure():
        imports = [sys.executable, "-c", f"import runpy; runpy.run_path({str(script)!r})"]
        whole = timed([sys.executable, script, folder], options.work)[0]
        return whole - timed(imports, options.work)[0]

    rate = columns / remembered(options.work / f"baseline{count}.json", options.reuse, measure)
    print(f"baseline on {count} tables, {columns:,} columns: {rate:.1f} columns/s")
    return rate


def time_changes(data, folder, home, full_seconds):
    added = folder / "tables" / "added.csv"
    rescan = [SEMCAT, "scan"]
    try:
        print(f"{timed(rescan, home)[0]:8.2f} s  rescan, nothing changed")
        write(added, Generator(data, seed=1).table(30))
        seconds = timed(rescan, home)[0]
        print(f"{seconds:8.2f} s  rescan, one table added: {seconds / full_seconds:.1%}")
    finally:
        added.unlink(missing_ok=True)
    print(f"{timed(rescan, home)[0]:8.2f} s  rescan, one table removed")


def time_reads(home):
    """With the server up. A query's time is its second run's, rows fetched."""
    with Server(home).running() as url, connect(url) as connection:
        for command in COMMANDS:
            try:
                print(f"{timed([SEMCAT, *command.split()], home)[0]:8.2f} s  semcat {command}")
            except RuntimeError as error:
                print(f"  failed    semcat {command}: {error}")
        view = "SELECT min(oid::regclass::text) FROM pg_class WHERE relkind = 'v' AND relnamespace"
        entity = one(connection, f"{view} = 'semcat_entities'::regnamespace")
        for query in [*QUERIES, f"SELECT * FROM {entity} LIMIT 100"]:
            try:
                for _ in range(2):
                    started = time.perf_counter()
                    rows = connection.execute(query).fetchall()
                print(f"{time.perf_counter() - started:8.3f} s  {query} ({len(rows):,} rows)")
            except psycopg.Error as error:
                print(f"  failed    {query}: {error.diag.message_primary}")


def parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=lambda text: Path(text).resolve(), default=WORK)
    return parser


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--fraction", type=float, default=1, help="of the paper's tables")
    arguments.add_argument("--reuse", action="store_true", help="keep earlier scans and timings")
    options = arguments.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    count = max(20, round(TABLES * options.fraction))
    with tempfile.TemporaryDirectory() as home:  # so that no timed scan downloads a model
        timed([SEMCAT, "scan", HERE.parent / "examples"], home)
    *_, tenth_seconds = scan(options, round(count / 10))
    folder, home, columns, seconds = scan(options, count)
    print(f"growth from a tenth to all: {seconds / tenth_seconds:.1f} times")
    ratio = columns / seconds / baseline_rate(options, min(BASELINE_TABLES, max(15, count // 20)))
    print(f"speed: {ratio:.1f} times the baseline's")
    time_changes(options.data, folder, home, seconds)
    time_reads(home)


if __name__ == "__main__":
    main()
