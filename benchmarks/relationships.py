"""Foreign keys found again after they were dropped, beside Valentine's matchers.

python benchmarks/relationships.py DATA_FOLDER [--valentine PYTHON [--matchers ...]] [--large]
"""

import argparse
import gzip
import itertools
import json
import subprocess
import tempfile
import time
from pathlib import Path

from psycopg import sql
from psycopg.conninfo import make_conninfo

from semcat.catalog.connection import connect
from semcat.catalog.server.embedded import Server
from semcat.catalog.server.programs import program
from semcat.catalog.session import open_catalog
from semcat.ingest.postgres.listing import list_tables
from semcat.pipeline.scan import scan
from semcat.pipeline.stages import catalog_job, relationships, table_job

DATABASES = ["pagila", "chinook", "chinook-pascalcase", "clubdata"]
LARGE = """
    CREATE TABLE accounts AS
    SELECT n AS id, md5(n::text)::uuid AS public_id FROM generate_series(1, 10000000) n;
    CREATE TABLE events AS
    SELECT n AS id, 1 + abs(hashint4(n) % 10000000) AS account_id,
           md5((1 + abs(hashint4(-n) % 10000000))::text)::uuid AS c3,
           md5((-n)::text)::uuid AS account_uuid, 1 + n % 5000 AS batch_size
    FROM generate_series(1, 10000000) n"""
LARGE_KEYS = {("events", "account_id", "accounts", "id"), ("events", "c3", "accounts", "public_id")}

_numbers = itertools.count()
_spent = []


def timed(stage):
    def run(*arguments):
        started = time.perf_counter()
        stage(*arguments)
        _spent.append(time.perf_counter() - started)

    return run


def new_database(server):
    name = f"benchmark{next(_numbers)}"
    with connect(server) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return make_conninfo(server, dbname=name)


def infer(server, source):
    """The pairs found, and the seconds of the relationship stages and of the whole scan."""
    with open_catalog(new_database(server)) as catalog:
        _spent.clear()
        started = time.perf_counter()
        scan(catalog, [str(source)])
        seconds = time.perf_counter() - started
        query = "SELECT from_table, from_column, to_table, to_column FROM semcat.relationships"
        return set(map(tuple, catalog.execute(query))), sum(_spent), seconds


def declared_pairs(tables):
    return {
        (table.table_name, column, key["table"], target)
        for table in tables
        for key in table.foreign_keys
        for column, target in zip(key["columns"], key["keys"], strict=True)
    }


def drop_constraints(connection, kinds):
    for (statement,) in connection.execute(
        """SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname)
           FROM pg_constraint
           WHERE contype::text = ANY(%s) AND conparentid = 0 AND conrelid > 16383""",
        [kinds],
    ).fetchall():
        connection.execute(statement)


def drop_indexes(connection):
    query = "SELECT indexrelid::regclass::text FROM pg_index WHERE indrelid > 16383"
    for (index,) in connection.execute(
        f"{query} AND indrelid::regclass::text !~ '^pg_'"
    ).fetchall():
        connection.execute(f"DROP INDEX IF EXISTS {index}")


def export(connection, tables, folder):
    folder.mkdir()
    for table in tables:
        query = sql.SQL("COPY (TABLE {}) TO STDOUT (FORMAT csv, HEADER)").format(table.relation)
        with connection.cursor().copy(query) as rows:
            (folder / f"{table.table_name}.csv").write_bytes(b"".join(rows))


def f1(found, declared):
    return 2 * len(found & declared) / (len(found) + len(declared))


def report(name, method, found, declared, times):
    print(f"{name:<19}{method:<28}F1 {f1(found, declared):.3f}  {times}")
    if method.startswith("semcat"):
        for label, pairs in [("missed", declared - found), ("extra", found - declared)]:
            for pair in sorted(pairs):
                print(f"{'':<21}{label}: {'{}.{} -> {}.{}'.format(*pair)}")


def valentine(python, folder, matcher, declared):
    """It gives neither a direction nor a threshold, so the answers supply the best of both."""
    script = Path(__file__).with_name("relationships_valentine.py")
    done = subprocess.run([python, script, folder, matcher], stdout=subprocess.PIPE, check=True)
    result = json.loads(done.stdout)
    scores = {
        (a, b, c, d) if (a, b, c, d) in declared else (c, d, a, b): score
        for a, b, c, d, score in result["scores"]
    }
    cuts = {score for pair, score in scores.items() if pair in declared} or {0}
    sets = [{pair for pair, score in scores.items() if score >= cut} for cut in sorted(cuts)]
    return max(sets, key=lambda found: f1(found, declared)), result["seconds"], result["cpu"]


def measure(server, name, options, scratch):
    url = new_database(server)
    dump = gzip.decompress((options.data / "databases" / name / "dump.sql.gz").read_bytes())
    subprocess.run([program("psql"), "-q", url], input=dump, capture_output=True, check=True)

    def run(method, source):
        found, stages, whole = infer(server, source)
        report(name, method, found, declared, f"{stages:.2f} s (whole scan {whole:.1f} s)")

    with connect(url) as connection:
        tables = [table for table in list_tables(connection) if table.kind == "table"]
        declared = declared_pairs(tables)
        drop_constraints(connection, ["f"])
        run("semcat, no foreign keys", url)
        drop_constraints(connection, ["p", "u"])
        drop_indexes(connection)
        run("semcat, no keys or indexes", url)
        export(connection, tables, scratch / name)
        run("semcat, as CSV files", scratch / name)
    for matcher in options.matchers if options.valentine else ():
        found, seconds, cpu = valentine(options.valentine, scratch / name, matcher, declared)
        report(name, f"Valentine {matcher}", found, declared, f"{seconds:.2f} s (CPU {cpu:.2f} s)")


def measure_large(server):
    url = new_database(server)
    with connect(url) as connection:
        for method, statement in [
            ("semcat, no indexes", LARGE),
            (
                "semcat, keys indexed",
                "ALTER TABLE accounts ADD PRIMARY KEY (id), ADD UNIQUE (public_id)",
            ),
        ]:
            connection.execute(statement)
            found, stages, _ = infer(server, url)
            report("10 million rows", method, found, LARGE_KEYS, f"{stages:.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--valentine", metavar="PYTHON", help="of an environment that has it")
    parser.add_argument("--matchers", nargs="*", default=["coma"])
    parser.add_argument("--databases", nargs="*", default=DATABASES)
    parser.add_argument("--large", action="store_true", help="also two tables of 10 million rows")
    options = parser.parse_args()
    position = table_job.STAGES.index(relationships.sketch_columns)
    table_job.STAGES[position] = timed(relationships.sketch_columns)
    catalog_job.STAGES["Finding relationships"] = timed(relationships.find)
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)).running() as server:
        for name in options.databases:
            measure(server, name, options, Path(scratch))
        if options.large:
            measure_large(server)


if __name__ == "__main__":
    main()
