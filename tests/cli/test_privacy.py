import csv
import io
import json
import re

import pytest
from psycopg.conninfo import make_conninfo

from semcat.catalog.access import roles
from semcat.export.inventory import AWAITS_KEYS
from semcat.pipeline.stages import privacy

CLINIC = """
    CREATE TABLE patients (
        patient_id integer PRIMARY KEY, email text, password text, hiv_status text);
    INSERT INTO patients SELECT n, 'zq' || n || '@quokka.example', md5(n::text), 'negative'
    FROM generate_series(1, 30) n;
    COMMENT ON TABLE patients IS 'wombat';
    COMMENT ON COLUMN patients.email IS 'wombat';
    CREATE TABLE visits (patient_id integer REFERENCES patients, diagnosis text, file bytea);
    INSERT INTO visits SELECT n, 'Asthma', 'x' FROM generate_series(1, 30) n;
    CREATE TABLE products (product_id integer PRIMARY KEY, price numeric, colour text);
    INSERT INTO products SELECT n, n * 1.5, 'red' FROM generate_series(1, 30) n;
    CREATE TABLE subscribers (subscriber_id integer PRIMARY KEY);
"""
ADD_EMAIL = "ALTER TABLE subscribers ADD COLUMN email text"


@pytest.fixture
def clinic(semcat, live, tmp_path):
    live.execute(CLINIC)
    semcat("scan", make_conninfo(live.url, password="hunter2"), "--name", "clinic")
    semcat.baseline = tmp_path / "baseline.txt"
    return semcat


@pytest.fixture
def check(clinic):
    """Runs the check and returns all that it printed. The baseline is up to date at first."""

    def run(*options, exit_code=0):
        return clinic("check", "--baseline", clinic.baseline, *options, exit_code=exit_code).output

    run("--update")
    return run


def facts(semcat, *options):
    return json.loads(semcat("report", "privacy", "--format", "json", *options).stdout)


def column(semcat, name):
    return next(
        c for c in facts(semcat)["columns"] if name == f"{c['table_name']}.{c['identifier']}"
    )


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_report_says_what_is_held_and_how_it_reaches_the_person(clinic):
    diagnosis = column(clinic, "visits.diagnosis")
    assert (diagnosis["special_category"], diagnosis["rows_checked"]) == (True, 30)
    assert diagnosis["person_table"] == "clinic.public.patients"
    page = clinic("report", "privacy").stdout
    assert "People in <bdi>public.patients</bdi>" in page
    assert "visits.patient_id = patients.patient_id" in page
    assert '<b>Health</b> <span class="tag special">' in page


def test_the_report_says_why_a_column_was_not_assessed(clinic, live):
    live.execute("CREATE TABLE parts (weight_kg numeric)")
    clinic("scan", "--exclude", "public.tmp_*")
    assert column(clinic, "parts.weight_kg")["not_assessed"] == "no value was seen"
    page = clinic("report", "privacy").stdout
    assert "No value was seen" in page
    assert "public.tmp_*" in page


def test_the_report_has_what_stewards_confirmed_and_lowered(clinic):
    clinic("review", "accept", "patients.password", "--kind", "sensitivity")
    clinic("review", "set", "patients.email", "--sensitivity", "none")
    assert column(clinic, "patients.password")["confirmed_by"] == "postgres"
    assert [d["identifier"] for d in facts(clinic)["lowered"]] == ["email"]
    assert "<bdi>email</bdi>" in clinic("report", "privacy").stdout.partition("Lowered to none")[2]


def test_no_format_has_a_cell_a_comment_or_a_password(clinic):
    for form in ("html", "csv", "json"):
        text = clinic("report", "privacy", "--format", form).stdout
        assert not re.search("quokka|Asthma|negative|wombat|hunter2", text)


def test_names_are_inert_in_a_browser_and_a_spreadsheet(clinic, live):
    live.execute('CREATE TABLE "=1\r<script>\u202e{{ 7 * 7 }}" (email text)')
    clinic("scan")
    page = clinic("report", "privacy").stdout
    assert "=1\\r&lt;script&gt;\\u202e{{ 7 * 7 }}" in page
    assert not re.search(r'<script|src=|url\(|href="[^#]', page)
    text = clinic("report", "privacy", "--format", "csv").stdout_bytes.decode()
    rows = list(csv.DictReader(io.StringIO(text, newline="")))
    assert rows[0]["table_name"].startswith("'=1\r")
    assert [len(rows)] == clinic.values(
        "SELECT count(*) FROM columns WHERE sensitivity IS DISTINCT FROM 'none'"
    )


def test_the_format_follows_the_extension_unless_it_is_given(examples, tmp_path):
    for name, options, start in [
        ("a.CSV", [], "source,"),
        ("a.json", [], "{"),
        ("a.txt", [], "<!doctype"),
        ("b.csv", ["--format", "html"], "<!doctype"),
    ]:
        examples("report", "privacy", "-o", tmp_path / name, *options)
        assert (tmp_path / name).read_text().startswith(start)


def test_the_report_can_be_of_one_source(clinic, folder):
    clinic("scan", folder({"users.csv": "email\nann@example.com\n"}))
    assert "clinic" not in json.dumps(facts(clinic, "--source", "files"))
    assert (
        "No source is named x" in clinic("report", "privacy", "--source", "x", exit_code=1).stderr
    )


def test_a_reader_can_run_both(clinic, check, catalog, new_role):
    expected = facts(clinic)
    clinic.url, name = new_role(clinic.url)
    catalog.execute(f"GRANT {roles.set_up(catalog)['reader']} TO {name}")
    assert facts(clinic) == expected
    check()


def test_an_empty_catalog_is_an_error_and_writes_nothing(semcat, tmp_path):
    path = tmp_path / "out"
    for command in (
        ["report", "privacy", "-o", path],
        ["check", "--baseline", path],
        ["check", "--baseline", path, "--update"],
    ):
        assert "has no tables" in semcat(*command, exit_code=1).stderr
    assert not path.exists()


@pytest.mark.parametrize("table", ["products", "subscribers"])
def test_a_migration_that_adds_a_personal_column_fails_until_the_update(clinic, check, live, table):
    check()
    live.execute(f"ALTER TABLE {table} ADD COLUMN customer_email text")
    clinic("scan")
    assert f"clinic.public.{table}.customer_email is personal" in check(exit_code=1)
    check("--update")
    assert f"\nclinic.public.{table}.customer_email: personal\n" in clinic.baseline.read_text()
    check()


@pytest.mark.parametrize(
    ("decision", "exit_code"),
    [
        ("accept personal --kind sensitivity", 0),
        ("accept none --kind sensitivity", 0),
        ("accept email --kind category", 0),
        ("accept email", 0),
        ("accept identifier", 1),
        ("reject email --kind category", 1),
    ],
)
def test_only_a_decision_that_settles_a_column_passes_it(clinic, check, live, decision, exit_code):
    live.execute(ADD_EMAIL)
    clinic("scan")
    verb, *rest = decision.split()
    clinic("review", verb, "subscribers.email", *rest)
    check(exit_code=exit_code)


def test_a_missing_file_is_an_empty_baseline(clinic, check):
    clinic.baseline.unlink()
    assert "patients.password is secret" in check(exit_code=1)


def test_a_reopened_decision_fails_whatever_the_baseline_says(clinic, check, live):
    clinic("review", "set", "products.colour", "--sensitivity", "none")
    live.execute("UPDATE products SET colour = 'zq' || product_id || '@quokka.example'")
    clinic("scan", "--full")
    assert "still fails" in check("--update")
    advice = check(exit_code=1)
    assert "reopened" in advice
    assert [d["identifier"] for d in facts(clinic)["reopened"]] == ["colour"]
    assert "1 decision must be made again" in clinic("report", "privacy").stdout
    clinic(*advice.splitlines()[-1].split()[1:])
    check()


def test_only_a_column_that_is_graver_than_its_entry_fails(clinic, check):
    edit(clinic.baseline, "email: personal", "email: secret")
    check()
    edit(clinic.baseline, "password: secret", "password: personal")
    edit(clinic.baseline, "hiv_status: special", "hiv_status: personal")
    assert check(exit_code=1).count("the baseline has it as personal") == 2


def test_an_entry_that_is_gone_is_mentioned_and_comments_outlive_an_update(clinic, check):
    edit(clinic.baseline, "email: personal", "email: personal  # for receipts")
    before = clinic.baseline.read_text()
    clinic.baseline.write_text(before + "clinic.public.old.email: personal\n")
    assert "no longer flagged: clinic.public.old.email" in check()
    clinic("review", "accept", "patients.email", "--kind", "sensitivity")
    check("--update")
    assert clinic.baseline.read_text() == before


def test_a_malformed_baseline_exits_with_2_until_it_is_updated(clinic, check):
    clinic.baseline.write_text("\n<<<<<<< HEAD\n")
    assert "line 2: a merge conflict" in check(exit_code=2)
    check("--update")
    check()


def test_a_column_that_waits_for_a_worker_fails_and_keeps_its_entry(clinic, check, live):
    clinic.baseline.write_text(
        clinic.baseline.read_text() + "clinic.public.subscribers.email: personal"
    )
    live.execute(ADD_EMAIL)
    clinic("scan", "--enqueue")
    check("--update")
    printed = check(exit_code=1)
    assert "subscribers.email: it has not been analysed" in printed
    assert "Workers have yet to finish" in printed
    clinic("scan")
    check()


def test_a_column_that_waits_for_keys_is_known_by_the_jobs_own_words():
    assert privacy._WAITING.reason == AWAITS_KEYS


def test_a_table_that_cannot_be_read_is_a_warning(clinic, check, live):
    live.execute("CREATE VIEW broken AS SELECT 1 / (product_id - 3) AS price FROM products")
    clinic("scan", exit_code=1)
    printed = check()
    assert printed.count("broken") == 1
    assert "Passed, with 1 warning" in printed
    assert "may be incomplete" in clinic("report", "privacy").stdout


def test_a_source_that_cannot_be_read_is_a_warning_until_it_is_read(clinic, check, folder):
    files = folder({"sizes.csv": "width\n1\n"})
    clinic("scan", files)
    away = files.rename(files.with_name("away"))
    clinic("scan", exit_code=1)
    clinic("scan", "--name", "clinic")
    assert "Warning: files: " in check()
    away.rename(files)
    clinic("scan", "--name", "files")
    assert "Warning" not in check()
