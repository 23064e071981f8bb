"""The history of decisions, decisions by glob, and what leads the queue."""

import json
import random

from semcat.catalog.access import roles
from semcat.catalog.session import open_catalog

STORED = "SELECT d::text FROM semcat_private.decisions d ORDER BY 1"
MADE = "SELECT concat_ws('.', table_name, column_name, value) FROM semcat.decisions ORDER BY 1"


def test_reverting_each_edit_in_turn_restores_each_earlier_state(examples):
    draw, states = random.Random(1), []
    values = {"semantic_type": ["email", "city", "own"], "sensitivity": ["none", "secret"]}
    with open_catalog(examples.url) as catalog:
        for _ in range(40):
            before = catalog.execute(STORED).fetchall()
            with catalog.transaction():
                for action in draw.choices(["accept", "reject", "undo"], k=draw.randint(0, 3)):
                    kind = draw.choice([*values])
                    arguments = [draw.randint(1, 2), kind, draw.choice(values[kind])]
                    catalog.execute(f"SELECT semcat.{action}(%s, %s, %s)", arguments)
                catalog.execute("SELECT semcat.accept(3, 'semantic_type', 'city')")
            states.append(before)
        for state in reversed(states):
            catalog.execute("SELECT semcat.revert()")
            assert catalog.execute(STORED).fetchall() == state
    assert "has no edit to undo" in examples("review", "revert", exit_code=1).stderr


def test_an_edit_is_not_reverted_over_a_later_one(examples):
    for name in ("first", "second"):
        examples("review", "set", "hospitals.Phone", name)
    second, first = json.loads(examples("review", "log", "--format", "json").stdout)
    assert (second["before"], second["after"]) == ("first", "second")
    assert "Undo that first" in examples("review", "revert", first["edit_id"], exit_code=1).stderr
    examples("review", "revert")
    assert examples.values(MADE) == ["hospitals.Phone.first"]
    assert "already" in examples("review", "revert", second["edit_id"], exit_code=1).stderr


def test_a_glob_is_shown_before_it_is_decided(examples):
    line = "review", "set", "*custom*.st*", "--sensitivity", "secret"
    assert "customers" in examples(*line, input="n\n", exit_code=1).stdout
    assert not examples.values(MADE)
    examples(*line, input="y\n")
    assert examples.values("SELECT DISTINCT table_name FROM semcat.decisions ORDER BY 1") == [
        "crm_customers_2023",
        "customers",
    ]
    examples("review", "undo", "examples.*.*", "--kind", "sensitivity", "--yes")
    assert not examples.values(MADE)
    assert "No column" in examples("review", "accept", "%.*", exit_code=1).stderr
    examples("review", "reject", "shop.order*.*", "--kind", "relationship", "--yes")
    assert not examples.rows(
        "SELECT FROM semcat.joins WHERE from_table IN ('orders', 'order_lines')"
    )


def test_personal_data_leads_the_queue_and_empty_columns_end_it(examples, live):
    live.execute(f"CREATE TABLE unused ({', '.join(f'q{n} text' for n in range(40))})")
    examples("scan", live.url)
    queue = examples.rows("TABLE semcat.review_queue")
    assert queue[0]["kind"] == "sensitivity" and 0.2 <= queue[0]["confidence"] <= 0.8
    assert "unused" not in {row["table_name"] for row in queue[:200]}
    assert {"relationship", "entity_type"} < {row["kind"] for row in queue}
    examples(
        "sql", "SELECT semcat.accept(column_id, kind, coalesce(value, 'own')) FROM review_queue"
    )
    assert not examples.rows("TABLE semcat.review_groups")


def test_an_import_gives_way_to_later_decisions_and_repeats_none(examples, tmp_path):
    for column in ("Phone", "City"):
        examples("review", "set", f"hospitals.{column}", "--sensitivity", "none")
    examples("review", "export", "-o", tmp_path / "old.csv")
    examples("review", "set", "hospitals.Phone", "--sensitivity", "secret")
    assert "Phone has a later" in examples("review", "import", tmp_path / "old.csv").stderr
    assert examples.values(MADE) == ["hospitals.City.none", "hospitals.Phone.secret"]
    assert len(json.loads(examples("review", "log", "--format", "json").stdout)) == 3


def test_a_stewards_login_decides_from_the_command_line(examples, new_role):
    url, name = new_role(examples.url)
    login = type(examples)(url)
    with open_catalog(examples.url) as owner:
        owner.execute(f'GRANT "{roles.set_up(owner)["reader"]}" TO {name}')
        assert "only read" in login("review", "set", "orders.Status", "own", exit_code=1).stderr
        owner.execute(f'GRANT "{roles.set_up(owner)["steward"]}" TO {name}')
    login("review", "set", "orders.Status", "own")
    login("review", "reject", "orders.cust_id", "--kind", "relationship")
    assert examples.values("SELECT decided_by FROM semcat.decisions") == [name] * 2
    login("review", "revert")
    assert examples.values(MADE) == ["orders.Status.own"]


def test_a_tenant_with_another_guess_is_in_no_group_with_the_rest(semcat, live):
    for number, value in enumerate(["md5(n::text)::uuid"] * 2 + ["'u' || n || '@example.com'"]):
        live.execute(
            f"""CREATE SCHEMA t{number}; CREATE TABLE t{number}.users AS
                SELECT ({value})::text AS ref FROM generate_series(1, 30) n"""
        )
    semcat("scan", live.url)
    groups = semcat.rows("SELECT * FROM semcat.review_groups WHERE kind = 'semantic_type'")
    assert {group["value"]: group["size"] for group in groups} == {"uuid": 2, "email": 1}
    assert "No source" in semcat("review", "queue", "--source", "nope", exit_code=1).stderr
