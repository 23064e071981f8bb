import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from semcat.cli import Lazy, main

ROOT = Path(__file__).parents[2]
HEAVY = {"numpy", "scipy", "pyarrow", "onnxruntime", "tokenizers", "torch", "sqlalchemy"}


def commands(group=main, path=()):
    for name, command in group.commands.items():
        command = command.load() if isinstance(command, Lazy) else command
        yield " ".join([*path, name]), command
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


def loaded_by(*command_lines, before="", **environment):
    """The modules in a new process after it has run these."""
    code = f"""import os, sys; from semcat.cli import main
{before}
for line in sys.argv[1:]:
    main(line.split(), standalone_mode=False)
print(*sys.modules)"""
    command = [sys.executable, "-I", "-c", code, *command_lines]
    printed = subprocess.check_output(command, text=True, env=os.environ | environment)
    return set(printed.splitlines()[-1].split())


def test_help_loads_no_driver():
    assert not loaded_by("--help", "--version") & {*HEAVY, "psycopg"}


def test_light_commands_load_no_model_or_numeric_library(examples):
    loaded = loaded_by(
        *("status", "tree", "show hotels", "search phone", "sql TABLE/**/runs", "retry"),
        "join orders customers",
        *("review queue", "review export", "review undo hospitals.Phone --kind term"),
        *("source list", "ontology list", "column-types list", "db url", "scan --help"),
        SEMCAT_DATABASE_URL=examples.url,
    )
    assert not loaded & HEAVY


def test_a_workers_threads_are_limited_before_numpy_loads(semcat):
    check = """def check(event, details):
    if event == "import" and details[0] == "numpy":
        assert os.environ["OMP_NUM_THREADS"] == "3"
sys.addaudithook(check)"""
    line = "worker --drain --threads 3"
    assert "numpy" in loaded_by(line, before=check, SEMCAT_DATABASE_URL=semcat.url)


def test_the_list_of_commands_says_what_their_own_help_does():
    for listed in main.commands.values():
        assert listed.help == listed.load().get_short_help_str(200)


def test_every_command_has_help_and_is_in_the_docs():
    docs = (ROOT / "docs" / "commands.md").read_text()
    assert [name for name, c in commands() if not c.help or f"semcat {name}" not in docs] == []


def options(command):
    return {flag: option for option in command.params for flag in option.opts}


# A new command either takes --format json, or is named here as one that lists and shows nothing.
ACTS = r"""scan|reindex|worker|retry|serve|mcp|(train|type|export)\ .*|.*\ (add|remove)|roles\ login
    |review\ (accept|reject|set|undo|revert|import)|db\ (start|stop|upgrade|backup|restore)"""


def test_every_command_that_lists_or_shows_takes_format_json():
    for name, command in commands():
        if not isinstance(command, click.Group) and not re.fullmatch(ACTS, name, re.VERBOSE):
            assert "--format" in options(command), name
            assert "json" in options(command)["--format"].type.choices, name


def test_every_command_that_writes_a_file_takes_o_and_output():
    for name, command in commands():
        flags = options(command).keys() & {"-o", "--output"}
        if flags or re.fullmatch(r"(export|report) .*|.* (export|backup)", name):
            assert flags == {"-o", "--output"}, name


def test_format_json_prints_one_document_and_nothing_else(examples, tmp_path):
    def printed(line, exit_code=0):
        return json.loads(examples(*line.split(), "--format", "json", exit_code=exit_code).stdout)

    def tables(node):
        return node["tables"] + [table for child in node["subtypes"] for table in tables(child)]

    tree = printed("tree")
    listed = tables({"tables": tree["untyped"], "subtypes": tree["types"]})
    assert sorted(t["table_id"] for t in listed) == sorted(examples.values("TABLE semcat.tables"))
    assert not any(top["subtypes"] for top in printed("tree --depth 1")["types"])
    shown = printed("show orders")
    assert (
        shown["table_name"] == "orders" and shown["key"]["names"] == shown["columns"][0]["column"]
    )
    assert "shop.customers" in [join["table"] for join in shown["refers_to"]]
    joined = printed("join orders customers")
    assert examples.rows(joined["sql"]) and joined["joins"][0]["to_table"] == "customers"
    assert printed("status") == json.loads(examples("status", "--json").stdout)
    assert all(finding["is_ok"] for finding in printed("doctor"))
    assert printed("db url")["url"] == examples("db", "url").stdout.strip()
    assert {row["kind"] for row in printed("roles setup")} == {"reader", "steward"}
    check = f"check --baseline {tmp_path / 'baseline'}"
    assert "patients" in {failure["table_name"] for failure in printed(check, 1)["failures"]}
    assert printed(f"{check} --update")["failures"] == printed(check)["failures"] == []
    examples("review", "set", "hospitals.Phone", "--sensitivity", "secret")
    assert [decision["value"] for decision in printed("review export")] == ["secret"]


def test_output_keeps_a_files_mode_and_writes_through_a_link_or_into_a_pipe(semcat, tmp_path):
    file, link, (out, into) = tmp_path / "file", tmp_path / "link", os.pipe()
    file.touch(0o600)
    link.symlink_to(file)
    semcat("review", "export", "-o", link)
    semcat("review", "export", "-o", f"/dev/fd/{into}")
    assert file.read_bytes() == os.read(out, 999) == semcat("review", "export").stdout_bytes
    assert link.is_symlink() and file.stat().st_mode & 0o777 == 0o600


def test_a_backup_takes_its_file_either_way_but_not_both(semcat, tmp_path):
    semcat("db", "backup", "-o", tmp_path / "a")
    assert (tmp_path / "a").stat().st_size
    semcat("db", "backup", exit_code=2)
    semcat("db", "backup", tmp_path / "b", "-o", tmp_path / "c", exit_code=2)


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("no/such/folder", "does not exist"),
        ("nosuch://ann:hunter2@db.example/shop", "No driver"),
        ("postgresql://ann:hun/ter2@db.example/shop", "percent-encoded"),
    ],
)
def test_bad_source_gets_a_short_message(semcat, argument, message):
    error = semcat("scan", argument, exit_code=1).stderr
    assert message in error
    assert "ter2" not in error
    assert len(error.splitlines()) == 1
    assert semcat.values("SELECT status FROM runs") == ["failed"]


def test_wrong_usage_exits_with_2(semcat):
    assert "one source" in semcat("scan", ".", "..", "--name", "x", exit_code=2).stderr


def test_missing_model_without_network_names_the_remedy(semcat, folder, tmp_path, monkeypatch):
    for name in ("HF_HOME", "HF_HUB_CACHE", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, os.fspath(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    scan = semcat.start("scan", folder({"a.csv": "city\nOslo\n"}))
    error = scan.communicate()[1]
    assert (scan.returncode, len(error.splitlines())) == (1, 1)
    assert "connect to the network" in error


def test_sql_prints_values_exactly_in_each_format(semcat):
    query = """SELECT 12345678901234567890.10 AS n, E'a,"b\\n' AS t, NULL AS z, true AS b,
                      'NaN'::float AS f, DATE '2020-01-02' AS d, '{"k": [1]}'::jsonb AS j"""
    assert semcat("sql", query, "--format", "json").stdout == (
        '[{"n": 12345678901234567890.10, "t": "a,\\"b\\n", "z": null, "b": true, "f": "NaN",'
        ' "d": "2020-01-02", "j": {"k": [1]}}]\n'
    )
    printed = semcat("sql", query, "--format", "csv").stdout
    assert list(csv.reader(io.StringIO(printed)))[1][:4] == [
        "12345678901234567890.10",
        'a,"b\n',
        "",
        "t",
    ]


def test_sql_reads_standard_input_and_prints_the_last_result(semcat):
    result = semcat("sql", "-", input="SELECT 1; SELECT '100%' AS share, E'\\x1b[2J[red]' AS odd")
    assert result.stdout.splitlines()[-1].split() == ["100%", "\\x1b[2J[red]"]


def test_sql_error_is_the_servers(semcat):
    assert '"nothing" does not exist' in semcat("sql", "TABLE nothing", exit_code=1).stderr


def test_tree_names_every_type_and_table(examples):
    tree = examples("tree", "--tables", "99").stdout
    names = examples.values("SELECT name FROM taxonomy UNION SELECT table_name FROM tables")
    assert [name for name in names if name not in tree] == []


def test_show_describes_a_table_and_asks_which_when_two_share_a_name(semcat, folder):
    semcat("scan", folder({"a/t.csv": "email\na@example.com\n", "b/t.csv": "n\n1\n"}))
    assert "files.b.t" in semcat("show", "t", exit_code=1).stderr
    assert "personal" in semcat("show", "files.a.t").stdout
    assert "No table is named" in semcat("show", "u", exit_code=1).stderr


def test_show_lists_terms_overlaps_and_only_some_of_a_hubs_joins(semcat, live, tmp_path):
    live.execute(
        "CREATE TABLE users (id int PRIMARY KEY, email text); CREATE VIEW v AS TABLE users"
    )
    for n in range(23):
        live.execute(f"CREATE TABLE t{n} (created_by int REFERENCES users)")
    semcat("scan", live.url, "--name", "s")
    (tmp_path / "terms.csv").write_text("label\nemail address\n")
    semcat("ontology", "add", tmp_path / "terms.csv")
    shown = " ".join(semcat("show", "users").stdout.split())
    assert "email address?" in shown and "s.public.v view_of s.public.users" in shown
    assert shown.count("created_by") == 20 and "and 3 more" in shown


def test_the_summary_names_a_column_without_a_header_by_its_identifier(semcat, folder):
    cells = "".join(f"{n},u{n}@example.com,{n * 7}\n" for n in range(30))
    semcat("scan", folder({"mailing.csv": "id,email,points\n" + cells}))
    folder({"mailing.csv": "id,,points\n" + cells})
    summary = semcat("scan").stdout
    (identifier,) = semcat.values("SELECT identifier FROM columns WHERE column_name = ''")
    assert f"mailing.{identifier}\n" in summary
