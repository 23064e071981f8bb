import csv
import io

import psycopg
import pytest

from semcat.catalog.connection import connect
from semcat.catalog.session import exclusive

TYPES_TO_REVIEW = "SELECT * FROM semcat.review_queue WHERE kind = 'semantic_type'"
HEADER = "source,schema_name,table_name,column_name,kind,value,verdict\n"


def rows(header, make):
    return header + "\n" + "".join(make(number) + "\n" for number in range(30))


NAMES = [
    "Mary,Smith",
    "James,Nguyen",
    "Linda,Garcia",
    "Robert,Miller",
    "Susan,Patel",
    "David,Kowalski",
]
FILES = {
    "north.csv": rows(
        "berth,load,given,family",
        lambda n: f"QX-{n * 37 + 100}/B,{n * 37.3 - 500:.1f},{NAMES[n % 6]}",
    ),
    "south.csv": rows("berth,mail", lambda n: f"QX-{n * 23 + 111}/B,u{n}@example.com"),
    "west.csv": rows("mooring,mail", lambda n: f"QX-{n * 19 + 205}/B,w{n}@example.com"),
}


@pytest.fixture
def port(semcat, folder):
    semcat.folder = folder(FILES)
    semcat("scan", semcat.folder)
    return semcat


def column(semcat, name):
    table, header = name.split(".")
    where = f"(table_name, column_name) = ('{table}', '{header}')"
    return semcat.rows(f"SELECT * FROM semcat.columns WHERE {where}")[0]


def state(semcat, name):
    found = column(semcat, name)
    return found["semantic_type"], found["sensitivity"], found["decided_by"]


def test_an_invented_type_and_its_sensitivity_spread_to_similar_columns_only(port):
    before = state(port, "north.load")
    port("review", "set", "north.berth", "berth_code", "--sensitivity", "secret")
    assert state(port, "north.berth") == ("berth_code", "secret", "steward")
    assert (
        state(port, "south.berth")
        == state(port, "west.mooring")
        == ("berth_code", "secret", "model")
    )
    assert "north.berth" in column(port, "south.berth")["evidence"]
    assert state(port, "north.load") == before
    assert port.values(
        "SELECT column_count FROM semcat.column_types WHERE name = 'berth_code'"
    ) == [3]

    port("review", "reject", "west.mooring")
    assert column(port, "west.mooring")["semantic_type"] != "berth_code"
    assert column(port, "south.berth")["semantic_type"] == "berth_code"

    port("review", "undo", "north.berth")
    assert column(port, "south.berth")["semantic_type"] != "berth_code"


def test_only_a_decision_that_has_spread_is_said_to_have(port):
    assert "suggested for 2 similar" in port("review", "set", "north.berth", "berth_code").stderr
    with connect(port.url) as connection, exclusive(connection, "writer"):
        said = port("review", "set", "south.berth", "berth_code").stderr
        assert "may wait for the next scan" in port("review", "undo", "north.berth").stderr
    assert "may wait for the next scan" in said
    assert "suggested" not in said
    said = port("review", "set", "south.mail", "email", "--sensitivity", "secret").stderr
    assert state(port, "west.mail") == ("email", "secret", "model")
    assert "suggested" not in said


def test_a_flag_that_spreads_is_a_change_and_accepting_the_suggestion_keeps_it(port):
    port("review", "set", "north.berth", "berth_code", "--sensitivity", "secret")
    query = "SELECT table_name FROM semcat.changes WHERE detail = 'secret' ORDER BY 1"
    assert port.values(query) == ["south", "west"]
    port("review", "accept", "west.mooring")
    assert state(port, "west.mooring") == ("berth_code", "secret", "steward")
    assert port.values(query) == ["south", "west"]


def test_accepting_the_present_types_changes_no_type_or_sensitivity(examples):
    query = "SELECT semantic_type, sensitivity FROM semcat.columns ORDER BY column_id"
    before = examples.rows(query)
    examples("review", "set", "acquisitions_2024.X", "longitude")
    assert examples.rows(query) == before
    examples("sql", "SELECT semcat.accept(column_id) FROM columns WHERE semantic_type IS NOT NULL")
    assert examples.rows(query) == before


def test_no_unlikely_type_is_suggested(examples):
    examples(
        "sql",
        """SELECT semcat.decide(column_id, 'semantic_type', 'own_' || column_id % 7)
           FROM semcat.columns WHERE column_id % 4 = 0""",
    )
    examples("scan")
    suggested = examples.values("SELECT confidence FROM columns WHERE evidence LIKE 'like %'")
    assert suggested and min(suggested) >= 0.5


def test_only_a_decision_on_its_own_sensitivity_makes_a_column_safe(port):
    port("review", "reject", "south.mail")
    assert state(port, "south.mail") == (None, "personal", "steward")
    assert state(port, "west.mail") == (None, "personal", "model")
    port("review", "set", "south.mail", "--sensitivity", "none")
    assert column(port, "south.mail")["sensitivity"] == "none"
    assert column(port, "west.mail")["sensitivity"] == "personal"
    port("review", "set", "north.load", "password")
    assert column(port, "north.load")["sensitivity"] == "secret"


def test_accepting_a_first_name_leaves_last_names_alone_and_is_measured(port):
    port("review", "accept", "north.given")
    port("review", "set", "south.mail", "username")
    assert state(port, "north.given") == ("first_name", "personal", "steward")
    assert column(port, "north.family")["semantic_type"] == "last_name"
    query = "SELECT value FROM semcat.metrics WHERE metric = 'precision' ORDER BY run_id"
    assert port.values(query) == [1, 0.5]


def test_a_decision_in_sql_shows_at_once_and_spreads_at_the_next_scan(port):
    column_id = column(port, "north.berth")["column_id"]
    with connect(port.url) as connection:
        connection.execute("SELECT semcat.decide(%s, 'semantic_type', 'first')", [column_id])
        connection.execute("SELECT semcat.decide(%s, 'semantic_type', 'it''s; --')", [column_id])
        (made,) = connection.execute("SELECT *, session_user AS me FROM semcat.decisions")
        assert (made.value, made.decided_by, made.column_id) == ("it's; --", made.me, column_id)
        with pytest.raises(psycopg.DataError, match="No column"):
            connection.execute("SELECT semcat.accept(-1)")
    assert column(port, "north.berth")["semantic_type"] == "it's; --"
    port("scan")
    assert column(port, "south.berth")["semantic_type"] == "it's; --"


def test_decisions_round_trip_and_outlive_their_source(port, tmp_path):
    port("review", "set", "north.berth", "=berth")
    port("review", "reject", "south.mail")
    port("review", "set", "west", "Harbour", "--kind", "entity_type")
    backup = port("review", "export").stdout
    assert [row["value"] for row in csv.DictReader(io.StringIO(backup))] == [
        "'=berth",
        "email",
        "Harbour",
    ]
    port("source", "remove", "files")
    assert port("review", "export").stdout == backup
    with connect(port.url) as connection:
        connection.execute("DELETE FROM semcat_private.decisions")
    (tmp_path / "backup.csv").write_text(backup)
    assert "wait for" in port("review", "import", tmp_path / "backup.csv").stderr
    assert port("review", "export").stdout == backup
    port("scan", port.folder)
    assert state(port, "north.berth")[::2] == ("=berth", "steward")
    assert column(port, "south.berth")["semantic_type"] == "=berth"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n", "has no column source"),
        (
            HEADER + "s,,t,c,semantic_type,x,accept\ns,,t,c,sensitivity,high,accept\n",
            "Row 3: A sensitivity",
        ),
        (HEADER + "s,,t,c,colour,x,accept\n", "The kind must be"),
        (HEADER + "s,,t,c,semantic_type,x,maybe\n", "accept or reject"),
        (HEADER + "s,,t,c,semantic_type,x,accept,more\n", "more cells"),
        (HEADER.strip() + ",decided_at\ns,,t,c,semantic_type,x,accept,soon\n", "Row 2"),
    ],
)
def test_a_faulty_import_stores_nothing(semcat, tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    assert message in semcat("review", "import", tmp_path / "bad.csv", exit_code=1).stderr
    assert semcat.rows("SELECT * FROM semcat.decisions") == []


def test_the_queue_leads_with_one_column_of_the_largest_doubt_and_drops_what_is_decided(port):
    first, second, *_ = port.rows(TYPES_TO_REVIEW)
    assert first["column_name"] in ("berth", "mooring")
    assert second["column_name"] == "load"
    port("review", "set", first["column_id"], "berth_code")
    queue = port.values(TYPES_TO_REVIEW)
    assert queue[0] == second["column_id"]
    assert first["column_id"] not in queue
    assert "load" in port("review", "queue", "--kind", "semantic_type", "--limit", 1).stdout


def test_a_decision_in_sql_leaves_the_queue_at_once_and_returns_when_undone(port):
    queue = TYPES_TO_REVIEW
    first, *others = port.values(queue)
    with connect(port.url) as connection:
        connection.execute("SELECT semcat.decide(%s, 'semantic_type', 'berth_code')", [first])
        assert port.values(queue) == others
        port("scan")
        connection.execute("SELECT semcat.undo(%s)", [first])
    assert first in port.values(queue)


def test_an_accepted_term_that_is_gone_leads_the_queue_though_its_column_is_decided(port, tmp_path):
    made = "files,,south,mail,term,urn:x:gone,accept\nfiles,,south,mail,semantic_type,email,accept"
    (tmp_path / "made.csv").write_text(HEADER + made)
    port("review", "import", tmp_path / "made.csv")
    first, *_ = port.rows("SELECT * FROM semcat.review_queue")
    assert (first["value"], first["reason"]) == ("urn:x:gone", "its term is gone")
    assert first["column_id"] not in port.values(TYPES_TO_REVIEW)


def test_the_queue_is_the_same_whatever_order_the_tables_came_in(port, new_database, installed):
    other = type(port)(new_database(installed))
    for name in reversed(FILES):
        other("scan", port.folder, "--include", name)
    query = "SELECT table_name, column_name, reason, priority FROM semcat.review_queue"
    assert other.rows(query) == port.rows(query)


def test_a_wrong_target_or_nothing_to_accept_is_explained(port):
    assert "No column is named" in port("review", "accept", "north.nothing", exit_code=1).stderr
    assert (
        "no semantic_type to accept" in port("review", "accept", "north.load", exit_code=1).stderr
    )
    port("review", "set", "north.load", exit_code=2)


def test_a_type_from_a_file_applies_to_old_and_new_tables_until_it_is_removed(
    port, folder, tmp_path
):
    (tmp_path / "types.yaml").write_text(
        "quay:\n  parent: code\n  pattern: 'QX-\\d+/B'\n  sensitivity: secret"
    )
    assert port("column-types", "add", tmp_path / "types.yaml").stdout == "quay: 3 columns\n"
    port("scan", folder({"east.csv": "k\nQX-1/B\nQX-22/B\n"}))
    assert state(port, "east.k") == ("quay", "secret", "model")
    assert "quay,code,secret,file,4" in port("column-types", "list", "--format", "csv").stdout
    port("column-types", "remove", "quay")
    assert column(port, "east.k")["semantic_type"] != "quay"
    port("column-types", "remove", "email", exit_code=1)


def test_a_table_added_to_a_large_catalog_joins_its_clusters_and_follows_its_decisions(
    port, folder, monkeypatch
):
    port("review", "set", "north.berth", "berth_code")
    port("reindex", "--clusters", 4)
    monkeypatch.setattr("semcat.pipeline.stages.catalog_job.is_worth_recomputing", lambda *_: False)
    port("scan", folder({"east.csv": rows("berth", lambda n: f"QX-{n * 29 + 300}/B")}))
    added = column(port, "east.berth")
    assert added["semantic_type"] == column(port, "south.berth")["semantic_type"] == "berth_code"
    assert added["cluster_id"] == column(port, "north.berth")["cluster_id"]
    assert port.rows("SELECT count(*), sum(size) FROM semcat.column_clusters") == [
        {"count": 4, "sum": 9}
    ]
    queued = port.rows("SELECT * FROM semcat.review_queue WHERE value = 'berth_code'")
    assert [row["table_name"] for row in queued][2:] == ["east"]
    assert "with 2 more like it" in queued[2]["reason"]


def test_evaluate_scores_types_and_clusters(port, tmp_path):
    labels = "south,1,email\nwest,1,email\nnorth,2,person_name\nnorth,1,weight\n"
    (tmp_path / "labels.csv").write_text("table,column_index,type\n" + labels)
    port("evaluate", "--columns", tmp_path / "labels.csv")
    scores = {
        row["metric"]: row["value"]
        for row in port.rows("SELECT * FROM semcat.metrics WHERE scope = 'columns'")
    }
    assert scores["micro_f1"] == pytest.approx(6 / 7)
    assert scores["macro_f1"] == pytest.approx(2 / 3)
    assert scores["cluster_micro_f1"] == 1
