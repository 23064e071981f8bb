"""The same data in PostgreSQL and in other databases: how far the results agree, and the times.

python -m benchmarks.databases DATA_FOLDER [--mysql SOCKET ...] [--rows N]
"""

import argparse
import gzip
import re
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import duckdb
import pyarrow as pa
import pymysql
from psycopg import sql

from benchmarks.relationships import declared_pairs, drop_constraints, f1, new_database
from semcat.catalog.connection import connect
from semcat.catalog.server.embedded import Server
from semcat.catalog.server.programs import program
from semcat.catalog.session import open_catalog
from semcat.ingest.postgres.listing import list_tables
from semcat.pipeline.scan import scan

DATABASES = ["pagila", "chinook", "mondial"]
LARGE = """
    CREATE TABLE accounts AS
    SELECT n AS id, 'user' || n || '@example.com' AS login FROM generate_series(1, {0} / 10) n;
    CREATE TABLE events AS
    SELECT n AS id, 1 + abs(hashint4(n) % ({0} / 10)) AS account_id,
           CASE WHEN n > {0} * 0.9 THEN 'u' || n || '@example.org' ELSE 'none' END AS c3
    FROM generate_series(1, {0}) n;
    ALTER TABLE accounts ADD PRIMARY KEY (id);
    ALTER TABLE events ADD PRIMARY KEY (id), ADD FOREIGN KEY (account_id) REFERENCES accounts;
    ANALYZE"""
RESULTS = {
    "semantic types": "SELECT table_name || '.' || column_name, semantic_type FROM semcat.columns",
    "sensitivity": "SELECT table_name || '.' || column_name, sensitivity FROM semcat.columns",
    "entity types": "SELECT table_name, entity_type FROM semcat.tables",
}
KEYS = "SELECT from_table, from_column, to_table, to_column FROM semcat.relationships"
PORTABLE = r"(small|big)?int(eger)?|boolean|date|double precision|numeric\(.*|character varying\(.*"


def portable(column):
    """A type that all of them know."""
    if re.fullmatch(PORTABLE, column.data_type):
        return column.data_type
    if column.base_type.startswith("timestamp"):
        return "datetime"
    known = {"numeric": "double precision", "integer": "integer", "bytea": "blob"}
    return known.get(column.base_type, "varchar(255)" if column.primary_key else "text")


def copy(source, tables, target, mark):
    for table in tables:
        types = {f'"{column.identifier}"': portable(column) for column in table.columns}
        parts = [f"{name} {kind}" for name, kind in types.items()]
        key = ", ".join(f'"{name}"' for name in table.declared_key)
        parts += [f"PRIMARY KEY ({key})"] * bool(key)
        cursor, name = target.cursor(), f'"{table.table_name}"'
        cursor.execute(f"CREATE TABLE {name} ({', '.join(parts)})")
        casts = {"boolean": "::int", "blob": "", "datetime": "::timestamp::text"}
        cells = ", ".join(column + casts.get(kind, "::text") for column, kind in types.items())
        rows = source.execute(sql.SQL(f"SELECT {cells} FROM {{}}").format(table.relation))
        while some := rows.fetchmany(100_000):
            if isinstance(target, duckdb.DuckDBPyConnection):
                columns = map(pa.array, zip(*some, strict=True))
                cursor.from_arrow(pa.table([*columns], names=[*types])).insert_into(name)
            else:
                marks = ", ".join([mark] * len(types))
                cursor.executemany(f"INSERT INTO {name} VALUES ({marks})", some)
        target.commit()


def targets(name, sockets, scratch):
    """Each one's name, what to scan, how to connect, and its mark for a parameter."""
    for kind, driver in [("sqlite", sqlite3), ("duckdb", duckdb)]:
        path = str(scratch / f"{name}.{kind}")
        yield kind, path, partial(driver.connect, path), "?"
    for socket in sockets:
        opened = partial(pymysql.connect, unix_socket=socket, user="root", sql_mode="ANSI_QUOTES")
        with opened() as connection:
            connection.query(f"CREATE DATABASE semcat_{name} COLLATE utf8mb4_bin")
            version = connection.get_server_info().removeprefix("5.5.5-")[:16]
        url = f"mysql://root@/semcat_{name}?unix_socket={socket}"
        yield version, url, partial(opened, database=f"semcat_{name}"), "%s"
        with opened() as connection:
            connection.query(f"DROP DATABASE semcat_{name}")


def scanned(server, source, tables):
    with open_catalog(new_database(server)) as catalog:
        started = time.perf_counter()
        run = scan(catalog, [source], include=[f"*.{table.table_name}" for table in tables])
        seconds = time.perf_counter() - started
        assert not run.failures, run.failures
        found = {name: dict(map(tuple, catalog.execute(query))) for name, query in RESULTS.items()}
        return found, set(map(tuple, catalog.execute(KEYS))), seconds


def report(name, kind, seconds, keys, declared):
    score = f"keys F1 {f1(keys, declared):.2f}" if declared else ""
    print(f"{name:<9}{kind:<18}{seconds:5.1f} s  {score}")


def measure(server, name, script, sockets, scratch):
    url = new_database(server)
    subprocess.run([program("psql"), "-q", url], input=script, capture_output=True, check=True)
    with connect(url) as connection:
        tables = [table for table in list_tables(connection) if table.kind == "table"]
        declared = declared_pairs(tables)
        drop_constraints(connection, ["f"])
        scanned(server, url, tables[:1])  # loads the models
        expected, keys, seconds = scanned(server, url, tables)
        report(name, "postgresql", seconds, keys, declared)
        for kind, source, opened, mark in targets(name, sockets, scratch):
            with closing(opened()) as target:
                copy(connection, tables, target, mark)
            found, own, seconds = scanned(server, source, tables)
            report(name, kind, seconds, own, declared)
            print(f"    keys: {len(own & keys)} of {len(own | keys)} alike", *sorted(own ^ keys))
            for result, ours in found.items():
                theirs = expected[result]
                other = [f"{n}: {ours[n]}, not {v};" for n, v in theirs.items() if ours[n] != v]
                print(f"    {result}: {len(theirs) - len(other)} of {len(theirs)} alike", *other)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--mysql", nargs="+", default=[], help="sockets on which root may log in")
    parser.add_argument("--rows", type=int, help="in place of the samples, a table of so many")
    options = parser.parse_args()
    dumps = {name: options.data / "databases" / name / "dump.sql.gz" for name in DATABASES}
    scripts = {name: gzip.decompress(path.read_bytes()) for name, path in dumps.items()}
    if options.rows:
        scripts = {"large": LARGE.format(options.rows).encode()}
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)).running() as server:
        for name, script in scripts.items():
            measure(server, name, script, options.mysql, Path(scratch))


if __name__ == "__main__":
    main()
