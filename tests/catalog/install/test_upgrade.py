"""Each release makes a catalog with its own code, and today's code must find it whole."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psycopg
import pytest
from psycopg import sql
from psycopg.conninfo import make_conninfo

from semcat.catalog.connection import connect, one
from semcat.catalog.server.programs import program
from semcat.catalog.store import settings
from semcat.inference.encoders.value_model import STYLE_DIMENSION
from semcat.inference.vectors import unit

RELEASES = {"0.1.0": "5f47e3e"}

ROOT = Path(__file__).parents[3]
FILES = ["clinics/hospitals.csv", "shop/customers.csv", "shop/orders.csv", "shop/stores.csv"]
HIDDEN = {"deleted": "grade,pay\nA,1\n", "excluded": "team,bonus\nRed,2\n"}
HIDDEN_ROWS = [f"TABLE semcat_data.files_{name}" for name in HIDDEN]
USERS = ["postgres", "tool", "curator", "outsider"]
TYPES = "ward_code:\n  pattern: 'W-[0-9]{3}'\n  sensitivity: personal\n"
GLOSSARY = """term,description,synonyms,parent
Contact detail,A way to reach someone.,,
Email address,Where electronic mail goes.,e-mail|email,Contact detail
Phone number,What to dial.,telephone|phone,Contact detail
"""
STAFF = """
    CREATE TABLE wards (ward_id integer PRIMARY KEY, code text, floor integer);
    INSERT INTO wards SELECT n, 'W-' || 100 + n, n % 5 FROM generate_series(1, 30) n;
    CREATE TABLE employees (employee_id integer PRIMARY KEY, email text, phone text, badge text,
                            city text, ward_id integer REFERENCES wards);
    INSERT INTO employees
    SELECT n, 'person' || n || '@example.org', '+1 212 555 01' || 10 + n, left(md5(n::text), 6),
           (ARRAY['Oslo', 'Paris', 'Boston'])[n % 3 + 1], n FROM generate_series(1, 30) n"""
COLUMN = "(SELECT column_id FROM semcat.columns WHERE column_name = 'badge')"
CALLS = [
    "SELECT kind, name, table_id FROM semcat.search('email')",
    f"SELECT column_id, score::numeric(4, 3) FROM semcat.similar_columns({COLUMN})",
    """SELECT s.table_id, s.score::numeric(4, 3)
       FROM semcat.tables t, semcat.similar_tables(t.table_id) s""",
    "SELECT table_id FROM semcat.tables_of('Client')",
    "SELECT column_id FROM semcat.columns_of_term('Contact detail')",
]
RELATIONS = """
    SELECT oid::regclass::text, ARRAY(SELECT attname::text FROM pg_attribute
                                      WHERE attrelid = c.oid AND attnum > 0 ORDER BY attnum)
    FROM pg_class c WHERE relkind IN ('r', 'v')
     AND relnamespace::regnamespace::text IN ('semcat', 'semcat_entities', 'semcat_data')
     AND relname !~ '_(deleted|excluded)$'"""
RUN = """
import json, os, sys
import semcat.cli
assert semcat.cli.__file__.startswith(sys.argv[1]), "this is not the release's code"
for arguments in json.loads(sys.argv[2]):
    if arguments[0] == "rm":
        os.remove(arguments[1])
    else:
        assert not semcat.cli.main(arguments, standalone_mode=False), arguments
"""


def unpack(release, folder):
    """As an installed package, with the release's own version number."""
    command = ["git", "-C", ROOT, "archive", RELEASES[release]]
    done = shutil.which("git") and subprocess.run(command, capture_output=True)
    if not done or done.returncode:
        end = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        end(f"needs a git checkout that has the commit {RELEASES[release]}")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder / "semcat", filter="data")
    (folder / "semcat/__init__.py").touch()
    project = tomllib.loads((folder / "semcat/pyproject.toml").read_text("utf-8"))["project"]
    assert project["version"] == release
    (info := folder / f"semcat-{release}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: semcat\nVersion: {release}\n")


def run_release(code, home, *commands):
    environment = {"PYTHONPATH": str(code), "SEMCAT_HOME": str(home), "ORT_DISABLE_TELEMETRY": "1"}
    command = [sys.executable, "-c", RUN, code, json.dumps(commands, default=str)]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def answers(url, queries, user="postgres"):
    """Each query's rows as sorted text, or "refused"."""
    found = {}
    with connect(make_conninfo(url, user=user)) as connection:
        for query in queries:
            try:
                rows = connection.execute(f"SELECT r::text FROM ({query}) r ORDER BY 1")
                found[query] = [row[0] for row in rows]
            except psycopg.errors.InsufficientPrivilege:
                found[query] = "refused"
    return found


def build_on(url):
    """Makes a view of a user's own on everything public. Returns the queries of both."""
    with connect(url) as connection:
        queries = CALLS + [
            sql.SQL("SELECT {} FROM {}")
            .format(sql.SQL(", ").join(map(sql.Identifier, columns)), sql.SQL(relation))
            .as_string()
            for relation, columns in connection.execute(RELATIONS).fetchall()
        ]
        connection.execute("CREATE ROLE outsider LOGIN; CREATE SCHEMA mine")
        connection.execute("GRANT USAGE ON SCHEMA mine TO tool, outsider")
        for number, query in enumerate(queries):
            connection.execute(f"CREATE VIEW mine.v{number} AS {query}")
        connection.execute("GRANT SELECT ON ALL TABLES IN SCHEMA mine TO tool, outsider")
    return queries + [f"TABLE mine.v{number}" for number in range(len(queries))]


@pytest.fixture(scope="module", params=RELEASES)
def upgraded(request, tmp_path_factory, new_database, home_at):
    """A release's catalog once today's code has opened it, and what each login saw before."""
    root = tmp_path_factory.mktemp("release")
    code, home, files = root / "code", root / "home", root / "files"
    unpack(request.param, code)
    files.mkdir()
    for name in FILES:
        shutil.copy(code / "semcat/examples" / name, files)
    for name, text in HIDDEN.items():
        (files / f"{name}.csv").write_text(text)
    (root / "types.yaml").write_text(TYPES)
    (root / "glossary.csv").write_text(GLOSSARY)
    with connect(source := new_database()) as connection:
        connection.execute(STAFF)
    server = home_at(home)
    try:
        run_release(
            code,
            home,
            ["db", "start"],
            ["sql", "ALTER SYSTEM SET fsync = off"],
            ["sql", "SELECT pg_reload_conf()"],
            ["column-types", "add", root / "types.yaml"],
            ["ontology", "add", root / "glossary.csv"],
            ["scan", files, source],
            ["rm", files / "deleted.csv"],
            ["scan", files, "--exclude", "excluded.csv"],
            ["review", "accept", "employees.email"],
            ["review", "reject", "employees.city"],
            ["review", "set", "employees.badge", "badge_code", "--sensitivity", "secret"],
            ["review", "set", "employees.phone", "--sensitivity", "none"],
            ["review", "reject", "wards.floor", "personal", "--kind", "sensitivity"],
            ["review", "accept", "employees.email", "Email address", "--kind", "term"],
            ["review", "reject", "employees.badge", "Phone number", "--kind", "term"],
            ["type", "set", "wards", "Ward"],
            ["type", "move", "Ward", "Department"],
            ["type", "rename", "Customer", "Client"],
            ["roles", "login", "tool", "--files"],
            ["roles", "login", "curator", "--steward"],
            ["sql", "CREATE TABLE visits AS SELECT 'ann@example.org' AS email"],
            ["sql", "SELECT semcat.track('visits')"],
            ["scan", "--name", "files", "--full", "--enqueue"],
        )
        queries = build_on(server.url)
        hidden = answers(server.url, HIDDEN_ROWS, "tool")
        before = {user: answers(server.url, queries, user) for user in USERS}
        run_release(code, home, ["db", "stop"])
        with server.running() as url:
            server("db", "upgrade")
            after = {user: answers(url, queries, user) for user in USERS}
            jobs = next(n for n, query in enumerate(queries) if query.endswith("semcat.jobs"))
            on_jobs = [queries[jobs], f"TABLE mine.v{jobs}"]
            yield SimpleNamespace(
                home=server,
                url=url,
                before=before,
                after=after,
                on_jobs=on_jobs,
                files=files,
                source=source,
                hidden=hidden,
            )
    finally:
        server.release()


def schema_of(url):
    """Each statement that would make semcat's own objects."""
    options = ["--schema-only", "--no-privileges", "-n", "semcat", "-n", "semcat_private"]
    dump = subprocess.run([program("pg_dump"), *options, url], capture_output=True, check=True)
    statements = re.sub(r"(?m)^(--|\\).*", "", dump.stdout.decode()).split(";\n\n")
    return {statement.strip() for statement in statements}


def test_the_release_filled_every_view_and_made_every_kind_of_decision(upgraded):
    seen = upgraded.before["postgres"]
    empty = [query.split()[-1] for query, rows in seen.items() if not rows and "FROM" in query]
    # No worker is connected, and an entity view leaves out the tables of other databases.
    assert [name for name in empty if "semcat_entities" not in name] == ["semcat.workers"]
    assert any(rows for query, rows in seen.items() if query.endswith("semcat_entities.client"))
    (kinds,) = answers(upgraded.url, ["SELECT DISTINCT kind FROM semcat.decisions"]).values()
    assert len(kinds) == 6


@pytest.mark.parametrize("user", USERS)
def test_each_login_gets_the_same_answers_and_refusals(upgraded, user):
    assert ("refused" in upgraded.before[user].values()) == (user != "postgres")
    for query, rows in upgraded.before[user].items():
        if user != "postgres" and rows != "refused":  # entity views withhold these rows too
            rows = [row for row in rows if not re.match(r"\(excluded,\d+,Red", row)]
        if query not in upgraded.on_jobs:
            assert upgraded.after[user][query] == rows, query


def test_rows_of_excluded_and_deleted_files_are_withheld(upgraded):
    assert list(upgraded.hidden.values()) == [["(A,1)"], ["(Red,2)"]]
    assert answers(upgraded.url, HIDDEN_ROWS) == upgraded.hidden
    assert list(answers(upgraded.url, HIDDEN_ROWS, "tool").values()) == ["refused"] * 2


def test_each_queued_table_gets_a_job(upgraded):
    query = "SELECT tables FROM semcat.jobs WHERE kind = 'tables' AND status = 'queued'"
    expected = sorted(f"({Path(name).name})" for name in FILES)
    assert answers(upgraded.url, [query])[query] == expected


def test_the_schema_is_that_of_a_new_catalog(upgraded, installed):
    assert schema_of(upgraded.url) >= schema_of(installed)
    # What is retired stays while users' views need it.
    with connect(upgraded.url.replace("/postgres?", "/template1?")) as connection:
        connection.execute("CREATE DATABASE bare TEMPLATE postgres")
    with connect(bare := upgraded.url.replace("/postgres?", "/bare?")) as connection:
        connection.execute("DROP SCHEMA mine CASCADE")
        settings.put(connection, scripts="older")
    upgraded.home("--database", bare, "db", "upgrade")
    assert schema_of(bare) == schema_of(installed)


def test_a_rescan_keeps_ids_decisions_and_users_views(upgraded):
    kept = [
        "SELECT table_id, source, table_name, relation FROM semcat.tables",
        "SELECT column_id, table_id, identifier FROM semcat.columns",
        "SELECT type_id, name FROM semcat.taxonomy WHERE name IN ('Client', 'Ward')",
        """SELECT column_id, semantic_type, sensitivity FROM semcat.columns
           WHERE decided_by = 'steward' OR semantic_type = 'ward_code'""",
        """SELECT table_id, column_id, kind, value, verdict, decided_by, decided_at
           FROM semcat.decisions""",
        *(query for query in upgraded.before["tool"] if "FROM semcat_" in query),
    ]
    before = answers(upgraded.url, kept, "tool")
    upgraded.home("scan")
    assert answers(upgraded.url, kept, "tool") == before
    views = [query for query in upgraded.before["tool"] if query.startswith("TABLE mine.")]
    assert "refused" not in answers(upgraded.url, views, "tool").values()

    upgraded.home("worker", "--drain")
    with connect(make_conninfo(upgraded.url, user="curator")) as steward:
        visits = "FROM semcat.columns WHERE table_name = 'visits'"
        assert one(steward, f"SELECT semcat.accept(column_id) {visits}") == "email"


@pytest.mark.parametrize("release", RELEASES)
def test_vectors_of_two_value_models_are_never_compared(release, tmp_path, live, home_at, semcat):
    unpack(release, code := tmp_path / "code")
    for name in ("shop", "hotels"):
        (tmp_path / name).mkdir()
    shutil.copy(ROOT / "examples/shop/stores.csv", tmp_path / "shop")
    shutil.copy(ROOT / "examples/hotels/guests.csv", tmp_path / "hotels")
    folders, catalog = [tmp_path / "shop", tmp_path / "hotels"], ["--database", live.url]
    run_release(code, tmp_path, [*catalog, "scan", *folders])
    semcat("scan", *folders)
    query = """SELECT embedding::real[], semantic_type FROM semcat.columns
               JOIN semcat.embeddings USING (column_id) WHERE table_name = '{}' ORDER BY position"""

    def stored(table, url=live.url):
        with connect(url) as connection:
            vectors, types = zip(*connection.execute(query.format(table)), strict=True)
        return np.array(vectors), types

    released, types = stored("guests")
    home_at(tmp_path)(*catalog, "scan", "--name", "shop")
    assert np.array_equal(stored("stores")[0], stored("stores", semcat.url)[0])
    waiting, kept = stored("guests")
    assert kept == types
    assert not waiting[:, -STYLE_DIMENSION:].any()
    assert np.allclose(
        waiting[:, :-STYLE_DIMENSION], unit(released[:, :-STYLE_DIMENSION]), atol=1e-3
    )
    assert one(live, "SELECT count(*) FROM semcat.columns WHERE cluster_id IS NULL") == 0

    home_at(tmp_path)(*catalog, "scan")
    assert np.array_equal(stored("guests")[0], stored("guests", semcat.url)[0])


def test_a_released_none_holds_until_the_data_turns_more_sensitive(upgraded):
    phone = """SELECT sensitivity, is_reopened FROM semcat.columns c JOIN semcat.decisions d
               USING (column_id) WHERE c.column_name = 'phone' AND value = 'none'"""
    with connect(upgraded.url) as catalog, connect(upgraded.source) as source:
        upgraded.home("scan")
        assert catalog.execute(phone).fetchall() == [("none", False)]
        source.execute("UPDATE employees SET phone = email")
        upgraded.home("scan", "--full", upgraded.source)
        assert catalog.execute(phone).fetchall() == [("personal", True)]


@pytest.mark.parametrize("release", RELEASES)
def test_a_none_that_went_stale_before_the_upgrade_is_reopened(release, tmp_path, live, home_at):
    unpack(release, code := tmp_path / "code")
    live.execute(
        """CREATE TABLE claims AS SELECT 'CL-' || n AS reference, n || 'x@example.com' AS desk
           FROM generate_series(1, 30) n"""
    )
    commands = [
        ["scan", live.url],
        ["review", "set", "claims.reference", "--sensitivity", "none"],
        ["review", "set", "claims.desk", "--sensitivity", "none"],
        ["sql", "UPDATE public.claims SET reference = desk"],
        ["scan"],
    ]
    run_release(code, tmp_path, *(["--database", live.url, *each] for each in commands))
    home_at(tmp_path)("--database", live.url, "db", "upgrade")
    query = "SELECT column_name, sensitivity FROM semcat.columns"
    assert answers(live.url, [query])[query] == ["(desk,none)", "(reference,personal)"]


def test_a_deleted_file_that_returns_gets_its_released_grants_back(upgraded):
    (upgraded.files / "deleted.csv").write_text(HIDDEN["deleted"])
    upgraded.home("scan", "--name", "files")
    assert list(answers(upgraded.url, HIDDEN_ROWS, "tool").values()) == [["(A,1)"], "refused"]


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_attribute_named_source_keeps_its_meaning(release, tmp_path, live, home_at):
    unpack(release, code := tmp_path / "code")
    live.execute("CREATE TABLE customers AS SELECT 'Ann Lee' AS name, 'fair' AS source")
    run_release(code, tmp_path, ["--database", live.url, "scan", live.url, "--name", "crm"])
    live.execute("CREATE VIEW information_schema.mine AS TABLE semcat_entities.customer")
    live.execute("ALTER TABLE customers ADD city text")
    query = "SELECT source, _source, source_schema FROM semcat_entities.customer"
    for command in (["db", "upgrade"], ["scan"], ["db", "upgrade"]):
        home_at(tmp_path)("--database", live.url, *command)
        assert live.execute(query).fetchall() == [("fair", "crm", "public")]
        assert one(live, "SELECT source FROM information_schema.mine") == "fair"
        live.execute("UPDATE semcat_private.settings SET value = '\"\"' WHERE name = 'scripts'")


@pytest.mark.parametrize("release", RELEASES)
def test_views_on_files_outlive_the_new_ways_of_reading_them(release, tmp_path, live, home_at):
    unpack(release, code := tmp_path / "code")
    texts = {"shops.csv": "shop;rent;sales;area\nNord;$5;$7;47.500\nWest;$6;n/a;52.125\n"}
    texts |= {f"sales/year={year}/part-0.csv": "id,total\n1,5\n" for year in (2023, 2024)}
    for name, text in texts.items():
        (path := tmp_path / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    run_release(code, tmp_path, ["--database", live.url, "scan", tmp_path / "files"])
    live.execute(
        """CREATE VIEW public.mine AS SELECT ltrim(rent, '$'), area * 2 AS twice, total
           FROM semcat_data.files_shops, semcat_data.files_sales_year_2023_part_0"""
    )
    before = answers(live.url, ["TABLE mine"])
    home_at(tmp_path)("--database", live.url, "scan")
    assert answers(live.url, ["TABLE mine"]) == before
    assert one(live, "SELECT sum(sales) FROM semcat_data.files_shops") == 7
    assert one(live, "SELECT count(DISTINCT year) FROM semcat_data.files_sales") == 2
