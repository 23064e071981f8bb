"""Empty databases other than PostgreSQL, to use as sources. MariaDB runs on a socket of its own."""

import getpass
import itertools
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing

import duckdb as duckdb_driver
import pymysql
import pytest
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

_numbers = itertools.count()


class Database:
    """`url` is what a user would scan. Names in SQL are quoted with double quotes."""

    def __init__(self, kind, url, schema, connect):
        self.kind, self.url, self.schema, self.connect = kind, url, schema, connect

    def run(self, script):
        """The rows of the last statement."""
        with closing(self.connect()) as connection:
            cursor = connection.cursor()
            for statement in [script] if script.startswith("SELECT") else script.split(";"):
                cursor.execute(statement)
            return [tuple(row) for row in cursor.fetchall()] if cursor.description else []

    def insert(self, table, rows):
        def literal(cell):
            if isinstance(cell, str):
                return "'" + cell.replace("'", "''") + "'"
            return "NULL" if cell is None else str(cell)

        values = ", ".join(f"({', '.join(map(literal, row))})" for row in rows)
        with closing(self.connect()) as connection:
            connection.cursor().execute(f"INSERT INTO {table} VALUES {values}")

    def numbers(self, count):
        """A subquery of the column n, from 1."""
        return {
            "mariadb": f"(SELECT seq AS n FROM seq_1_to_{count}) numbers",
            "sqlite": f"""(WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r
                           WHERE n < {count}) SELECT n FROM r)""",
        }.get(self.kind, f"generate_series(1, {count}) numbers (n)")


@pytest.fixture
def sqlite(tmp_path):
    path = tmp_path / "shop #1?.db"
    return Database(
        "sqlite", str(path), "main", lambda: sqlite3.connect(path, isolation_level=None)
    )


@pytest.fixture
def duckdb(tmp_path):
    path = str(tmp_path / "shop.duckdb")
    return Database("duckdb", path, "main", lambda: duckdb_driver.connect(path))


@pytest.fixture(scope="session")
def mariadb_server():
    """Its process, whose socket is `socket`."""
    program = shutil.which("mariadbd", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        pytest.skip("MariaDB is not installed")
    with tempfile.TemporaryDirectory() as folder:  # pytest's own would be too long for a socket
        options = ["--no-defaults", f"--datadir={folder}/data", f"--user={getpass.getuser()}"]
        options += ["--innodb-log-file-size=16M", "--innodb-flush-log-at-trx-commit=0"]
        own = ["--auth-root-authentication-method=normal", "--skip-test-db"]
        subprocess.run(["mariadb-install-db", *options, *own], check=True, capture_output=True)
        socket = f"{folder}/socket"
        own = [f"--socket={socket}", "--skip-networking", "--character-set-server=utf8mb4"]
        with subprocess.Popen([program, *options, *own], stderr=subprocess.DEVNULL) as server:
            while not os.path.exists(socket):  # noqa: PTH110
                assert server.poll() is None
                time.sleep(0.05)
            server.socket = socket
            yield server
            server.kill()


@pytest.fixture
def mariadb(mariadb_server):
    name, socket = f"shop{next(_numbers)}", mariadb_server.socket
    mode = "ANSI_QUOTES,PIPES_AS_CONCAT,NO_BACKSLASH_ESCAPES"
    options = {"unix_socket": socket, "user": "root", "autocommit": True, "sql_mode": mode}
    with pymysql.connect(**options) as connection:
        connection.query(f"CREATE DATABASE {name}")
    url = f"mysql://root@/{name}?unix_socket={socket}"
    return Database("mariadb", url, name, lambda: pymysql.connect(database=name, **options))


class Unlisted(PGDialect_psycopg):
    supports_statement_cache = True


@pytest.fixture
def unlisted(live):
    """PostgreSQL under a name that semcat has never heard of."""
    for name in ("unlisted", "bigquery"):
        registry.register(name, __name__, "Unlisted")
    url = live.url.replace("postgresql://", "unlisted://")
    return Database(
        "unlisted", url, "public", lambda: type(live).connect(live.url, autocommit=True)
    )


@pytest.fixture(params=["sqlite", "duckdb", "mariadb"])
def database(request):
    return request.getfixturevalue(request.param)
