"""Scanned catalogs, and questions with the tables that they need, to fit and score `context` on."""

import argparse
import csv
import gzip
import re
import subprocess
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from psycopg import sql
from psycopg.conninfo import make_conninfo

from models.keys import written
from semcat.catalog.connection import connect, one
from semcat.catalog.server.embedded import Server
from semcat.catalog.server.programs import program
from semcat.catalog.session import open_catalog
from semcat.pipeline.scan import scan

QUESTIONS = Path(__file__).parents[1] / "models" / "context" / "questions"
APPLICATIONS = ("moodle", "magento2")  # of privacy/schemas
# The sources of each catalog. A folder of keyed/ is scanned as files, so its keys are inferred.
CATALOGS = {
    "written": ["written"],
    "samples": [
        *("adventureworks", "adventureworks_dw", "chinook", "fineract", "netbox", "ofbiz"),
        *("oracle_co", "oracle_hr_oe"),
    ],
    "unseen": ["clubdata", "mondial", "openmrs", "pagila", "zabbix"],
    **{name: [name] for name in ("spider", *APPLICATIONS)},
}


class Question(NamedTuple):
    """`database` is a source, or a schema of the one source."""

    text: str
    database: str
    tables: frozenset

    def needs(self, table):
        is_own = self.database in (table.source, table.schema_name)
        return is_own and table.table_name.lower() in self.tables


def parser(description):
    found = argparse.ArgumentParser(description=description)
    found.add_argument("data", type=Path)
    found.add_argument("--work", type=Path, help="keeps the scanned catalogs for the next run")
    return found


def questions(data, catalog):
    """A file's `# database` is followed by lines of `question | table table...`."""
    if catalog == "spider":
        with (data / "questions/spider/questions.csv").open(encoding="utf-8") as file:
            rows = list(csv.reader(file))[1:]
        return [Question(text, name, frozenset(t.lower().split("|"))) for text, name, t in rows]
    found = []
    for block in re.split("(?m)^# ", (QUESTIONS / f"{catalog}.txt").read_text("utf-8"))[1:]:
        name, *lines = filter(None, block.splitlines())
        pairs = (line.split(" | ") for line in lines)
        found += [Question(text, name, frozenset(t.lower().split())) for text, t in pairs]
    return found


@contextmanager
def catalogs(data, work):
    """Yields the function that opens a catalog, or a copy to change. `work` keeps the scans."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(work or Path(scratch)).running() as server,
        connect(server) as admin,
    ):

        def database(name):
            is_new = not one(admin, "SELECT true FROM pg_database WHERE datname = %s", [name])
            if is_new:
                admin.execute(f"CREATE DATABASE {name}")
            return make_conninfo(server, dbname=name), is_new

        def source(name):
            if (folder := data / "databases/keyed" / name / "tables").exists():
                return str(folder)
            url, is_new = database(f"source_{name}")
            if is_new:
                command = [program("psql"), "-q", url]
                subprocess.run(command, input=_script(data, name), capture_output=True, check=True)
            return url

        @contextmanager
        def opened(catalog, copy=False):
            with open_catalog(database(catalog)[0]) as connection:
                known = one(connection, "SELECT ARRAY(SELECT source FROM semcat.sources)")
                for name in sorted(set(CATALOGS[catalog]) - set(known)):
                    scan(connection, [source(name)], name)
            if copy:
                admin.execute("DROP DATABASE IF EXISTS scratch")
                admin.execute(f"CREATE DATABASE scratch TEMPLATE {catalog}")
            with open_catalog(database("scratch" if copy else catalog)[0]) as connection:
                yield connection

        yield opened


def _script(data, name):
    if name == "written":
        return ";\n".join(_written()).encode()
    if name in APPLICATIONS:
        return ";\n".join(_application(data, name)).encode()
    if name == "spider":
        return (data / "questions/spider/schemas.sql").read_bytes()
    return gzip.decompress((data / "databases" / name / "dump.sql.gz").read_bytes())


def quoted(*names):
    return ", ".join(sql.Identifier(name).as_string() for name in names)


def _application(data, system):
    """Its names alone: no types, keys or rows."""
    tables = defaultdict(set)
    for name in ("labels.csv", "unlabelled.csv"):
        with (data / "privacy/schemas" / name).open(encoding="utf-8") as file:
            for row in csv.DictReader(file):
                if row["system"] == system:
                    tables[row["table"]].add(f"{quoted(row['column'])} text")
    return [
        f"CREATE TABLE {quoted(name)} ({', '.join(sorted(own))})" for name, own in tables.items()
    ]


def _written():
    """The model-written schemas of the key scorers, as empty tables. Half declare their keys."""
    paths = sorted(Path(written.__file__).with_name("schemas").glob("*.txt"))
    titles = [title for p in paths for title in re.findall(r"(?m)^# ([^(,\n]+)", p.read_text())]
    databases = zip(titles, written.databases(0, "seeded"), strict=True)
    schemas = {"_".join(title.lower().split()): database for title, database in databases}
    for number, (name, database) in enumerate(schemas.items()):
        yield f"CREATE SCHEMA {quoted(name)}; SET search_path = {quoted(name)}"
        for table, rows in database.tables.items():
            columns = ", ".join(f"{quoted(column)} text" for column in rows.cells)
            key = f", PRIMARY KEY ({quoted(*rows.key)})" if rows.key and number % 2 else ""
            yield f"CREATE TABLE {quoted(table)} ({columns}{key})"
        for table, target, pairs in sorted(database.foreign_keys, key=str) if number % 2 else ():
            own, theirs = (quoted(*side) for side in zip(*sorted(pairs), strict=True))
            yield f"CREATE UNIQUE INDEX ON {quoted(target)} ({theirs})"
            yield (
                f"ALTER TABLE {quoted(table)} ADD FOREIGN KEY ({own})"
                f" REFERENCES {quoted(target)} ({theirs})"
            )
