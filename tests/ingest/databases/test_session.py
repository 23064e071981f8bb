"""A source is never written to, held up or waited for, and its errors quote nothing."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy as sa

from semcat.errors import SemcatError
from semcat.ingest import kinds
from semcat.ingest.databases.session import Session
from semcat.ingest.source import SLOW_VIEW

TABLE = "CREATE TABLE t (a varchar(20)); INSERT INTO t VALUES ('a secret')"


def hurry(reader):
    reader._session.dialect = replace(reader._session.dialect, seconds=1)


def test_a_session_cannot_write(database):
    database.run(TABLE)
    with closing(Session(kinds.locate(database.url))) as session:
        for statement in ("DELETE FROM t", "CREATE TABLE u (a int)"):
            with pytest.raises(SemcatError):
                session.run(lambda connection: connection.execute(sa.text(statement)))  # noqa: B023
        assert session.rows(sa.text("SELECT a FROM t")) == [("a secret",)]


@pytest.mark.parametrize("kind", ["sqlite", "sqlite in WAL mode", "duckdb"])
def test_a_file_is_left_as_it_was_and_free_for_writers(opened, request, kind):
    database = request.getfixturevalue(kind.split()[0])
    database.run("PRAGMA journal_mode = WAL;" * ("WAL" in kind) + TABLE)

    def files():
        return {
            p: (p.read_bytes(), p.stat().st_mtime_ns) for p in Path(database.url).parent.iterdir()
        }

    before = files()
    reader, tables = opened(database.url)
    reader.sample(tables["t"])
    assert files() == before
    batches = reader.rows(tables["t"], tables["t"].columns, None)
    next(batches)
    database.run("DROP TABLE t")


def test_rows_that_are_only_in_the_write_ahead_log_are_read(opened, sqlite):
    with closing(sqlite.connect()) as writer:
        writer.executescript(f"PRAGMA journal_mode = WAL; {TABLE}")
        reader, tables = opened(sqlite.url)
        before = reader.fingerprint(tables["t"])
        writer.executescript("INSERT INTO t VALUES ('more'); BEGIN; DELETE FROM t")
        reader.list()
        assert reader.fingerprint(tables["t"]) != before
        assert reader.sample(tables["t"]).row_count == 2


@pytest.mark.parametrize(
    ("kind", "lock"), [("sqlite", "BEGIN EXCLUSIVE"), ("mariadb", "LOCK TABLES t WRITE")]
)
def test_a_locked_table_is_given_up_on(opened, request, kind, lock):
    database = request.getfixturevalue(kind)
    database.run(TABLE)
    reader, tables = opened(database.url)
    with closing(database.connect()) as other:
        other.cursor().execute(lock)
        with pytest.raises(SemcatError, match="locked"):
            reader.sample(tables["t"])
    assert reader.sample(tables["t"]).row_count == 1


def test_a_duckdb_file_that_is_open_for_writing_says_so(opened, duckdb):
    hold = f"import duckdb; c = duckdb.connect({duckdb.url!r}); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold], **pipes) as writer:
        writer.stdout.readline()
        with pytest.raises(SemcatError, match="Close the program"):
            opened(duckdb.url)
        writer.communicate(b"\n")


def test_a_slow_view_is_stopped(opened, database):
    database.run(
        f"""CREATE TABLE t AS SELECT n FROM {database.numbers(5000)};
            CREATE VIEW v AS SELECT sum(a.n * b.n % c.n) AS total FROM t a, t b, t c"""
    )
    reader, tables = opened(database.url)
    hurry(reader)
    with pytest.raises(SemcatError) as raised:
        reader.sample(tables["v"])
    assert str(raised.value) == SLOW_VIEW
    assert reader.sample(tables["t"]).row_count == 5000
    if database.kind == "mariadb":  # whose own limit would end it later
        for (thread,) in database.run(
            "SELECT id FROM information_schema.processlist WHERE info LIKE 'SELECT left%'"
        ):
            database.run(f"KILL {thread}")
    database.run("DROP VIEW v; DROP TABLE t")


def test_a_frozen_server_is_given_up_on(opened, mariadb, mariadb_server):
    mariadb.run(TABLE)
    reader, tables = opened(mariadb.url)
    hurry(reader)
    os.kill(mariadb_server.pid, signal.SIGSTOP)
    try:
        with pytest.raises(SemcatError, match="too long"):
            reader.sample(tables["t"])
    finally:
        os.kill(mariadb_server.pid, signal.SIGCONT)
    assert reader.sample(tables["t"]).row_count == 1


def test_an_error_quotes_no_cell(opened, database):
    failing = {
        "sqlite": "json_extract('{}', a)",
        "duckdb": "CAST(a AS integer)",
        "mariadb": "checked(a)",
    }
    if database.kind == "mariadb":
        with closing(database.connect()) as connection:
            connection.query(
                """CREATE FUNCTION checked(a text) RETURNS int
                   BEGIN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = a; RETURN 1; END"""
            )
    database.run(f"{TABLE}; CREATE VIEW v AS SELECT {failing[database.kind]} AS b FROM t")
    reader, tables = opened(database.url)
    with pytest.raises(SemcatError) as raised:
        reader.sample(tables["v"])
    assert "secret" not in str(raised.value)


def test_a_duckdb_view_of_other_files_is_not_followed(opened, duckdb, tmp_path):
    (tmp_path / "other.csv").write_text("a\n1\n")
    duckdb.run(f"CREATE VIEW v AS FROM read_csv('{tmp_path}/other.csv')")
    reader, tables = opened(duckdb.url)
    (column,) = reader.sample(tables["v"]).sample.columns
    assert (column.name, column.readable) == ("a", False)


def test_a_user_with_select_on_a_view_and_some_columns_reads_those(opened, mariadb):
    user = f"reader_{mariadb.schema}"
    mariadb.run(
        f"""CREATE TABLE t (a int PRIMARY KEY, b int); CREATE VIEW v AS SELECT b FROM t;
            INSERT INTO t VALUES (1, 2); CREATE USER {user};
            GRANT SELECT (a), UPDATE (b) ON t TO {user}; GRANT SELECT ON v TO {user}"""
    )
    reader, tables = opened(mariadb.url.replace("root", user))
    assert [c.values for c in reader.sample(tables["t"]).sample.columns] == [("1",), ()]
    assert [c.values for c in reader.sample(tables["v"]).sample.columns] == [("2",)]


def test_a_table_that_may_only_be_written_to_is_denied(opened, mariadb):
    user = f"writer_{mariadb.schema}"
    mariadb.run(f"{TABLE}; CREATE USER {user}; GRANT INSERT ON t TO {user}")
    reader, tables = opened(mariadb.url.replace("root", user))
    with pytest.raises(SemcatError, match="Grant SELECT"):
        reader.sample(tables["t"])


def test_sqlites_indexes_of_text_are_no_tables(opened, sqlite):
    sqlite.run("CREATE VIRTUAL TABLE notes USING fts5(body); CREATE TABLE notes_old (body)")
    assert [*opened(sqlite.url)[1]] == ["notes", "notes_old"]
