"""The history of decisions, decisions by glob, and what leads the queue."""

import json
import random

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
