import csv
import io
import itertools

import pytest

from semcat.catalog.connection import connect
from semcat.ingest.ontologies import read_ontology
from semcat.pipeline.stages.matching import load_ontology

GLOSSARY = """term,description,synonyms,parent,example values
Contact detail,A way to reach someone.,,Telephone number,
Email address,,e-mail,Contact detail,
Telephone number,,phone|mobile,Contact detail,
Loyalty level,,,,Gold|Silver|Bronze
Risk level,,,,Low|Medium|High
"""
PEOPLE = "email,phone,level,zqxjv\n" + "".join(
    f"u{n}@example.org,+44 20 7946 00{n:02},{('Gold', 'Silver', 'Platinum')[n % 3]},{n * 7 % 5}\n"
    for n in range(12)
)
EXPECTED = {"email": "Email address", "phone": "Telephone number", "level": "Loyalty level"}
RANKS = "SELECT column_name, rank, term_iri, score FROM semcat.ontology_candidates ORDER BY 1, 2"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def matched(semcat, write):
    semcat("scan", write("people.csv", PEOPLE))
    semcat("ontology", "add", write("words.csv", GLOSSARY))
    return semcat


def mapping(semcat, source="semcat.column_terms"):
    return {row["column_name"]: row["term_label"] for row in semcat.rows(f"SELECT * FROM {source}")}


def statuses(semcat, column):
    query = f"SELECT * FROM semcat.ontology_candidates WHERE column_name = '{column}' ORDER BY rank"
    return [(row["term_label"], row["status"]) for row in semcat.rows(query)]


def test_columns_get_the_same_candidates_whichever_came_first(matched, write):
    assert mapping(matched) == EXPECTED
    ranks = matched.rows(RANKS)
    matched("source", "remove", "people")
    assert matched.rows(RANKS) == []
    matched("scan", write("people.csv", PEOPLE))
    assert matched.rows(RANKS) == ranks


def test_one_query_finds_the_columns_below_a_term_though_the_hierarchy_has_a_cycle(matched):
    assert set(mapping(matched, "semcat.columns_of_term('contact detail')")) == {"email", "phone"}
    assert set(mapping(matched, "semcat.columns_of_term('urn:semcat:words:email_address')")) == {
        "email"
    }


def test_a_release_keeps_decisions_and_flags_those_whose_term_is_gone(matched, write):
    matched("review", "set", "people.zqxjv", "urn:semcat:words:risk_level", "--kind", "term")
    matched("review", "reject", "people.level", "urn:semcat:words:loyalty_level", "--kind", "term")
    assert statuses(matched, "zqxjv") == [("Risk level", "accepted")]

    shorter = write("v2.csv", GLOSSARY.partition("Risk")[0])
    assert "Risk level is gone" in matched("ontology", "add", shorter, "--name", "words").stderr
    assert statuses(matched, "zqxjv") == [("Risk level", "term_gone")]
    assert statuses(matched, "level")[-1] == ("Loyalty level", "rejected")
    assert matched.values("SELECT column_name FROM semcat.term_decisions WHERE term_is_gone") == [
        "zqxjv"
    ]
    assert "Risk level" not in matched.values("SELECT term_label FROM semcat.terms")

    matched("ontology", "remove", "words")
    assert matched.rows(RANKS) == []
    matched("ontology", "add", write("words.csv", GLOSSARY))
    assert statuses(matched, "zqxjv") == [("Risk level", "accepted")]


def test_a_broken_release_changes_nothing_and_ontologies_stand_side_by_side(matched, write):
    ranks = matched.rows(RANKS)
    broken = write("words.ttl", "<a:a> <a:b> .")
    assert "line 1" in matched("ontology", "add", broken, exit_code=1).stderr
    namesake = write("words.csv", "term\nColour\n")
    assert "--name" in matched("ontology", "add", namesake, exit_code=1).stderr
    assert matched.rows(RANKS) == ranks
    matched("ontology", "add", write("other.csv", "term\nE-mail\nColour\n"))
    query = "SELECT ontology FROM semcat.column_terms WHERE column_name = 'email' ORDER BY 1"
    assert matched.values(query) == ["other", "words"]
    assert "other" in matched("ontology", "list").stdout
    headers = write("headers.csv", "header\nemail\n")
    assert "other, words" in matched("match", headers, exit_code=1).stderr


def test_reindex_remembers_the_reranker(matched, write):
    before = matched.rows(RANKS)
    matched("reindex", "--reranker", "mmr")
    after = matched.rows(RANKS)
    matched("ontology", "add", write("words.csv", GLOSSARY))
    assert before != after == matched.rows(RANKS)


def test_the_catalog_gives_back_the_terms_and_holds_no_cell(matched, catalog, write):
    assert (
        load_ontology(catalog, "words").terms == read_ontology(write("words.csv", GLOSSARY)).terms
    )
    with connect(matched.url) as connection:
        for table in ("ontologies", "terms", "candidates"):
            query = f"SELECT t::text FROM semcat_private.{table} t"
            assert "Platinum" not in str(connection.execute(query).fetchall())


def test_match_ranks_bare_headers_as_inert_csv(semcat, write):
    semcat("ontology", "add", write("words.csv", GLOSSARY))
    headers = write("headers.csv", "id,header\n1,cellPhone\n2,zqxjv\n3,=email\n4,cellPhone\n")
    result = semcat("match", headers, "--ontology", "words", "--top", "2", "--format", "csv")
    heading, *rows = csv.reader(io.StringIO(result.stdout))
    assert heading == ["header", "rank", "term_iri", "term_label", "score"]
    assert [(row[0], row[3]) for row in rows if row[1] == "1"] == [
        ("cellPhone", "Telephone number"),
        ("'=email", "Email address"),
    ]
    assert len(rows) == 4 and "1 header matched nothing" in result.stderr


def test_evaluate_scores_the_model_and_not_the_stewards(matched, write):
    matched("review", "set", "people.zqxjv", "urn:semcat:words:risk_level", "--kind", "term")
    labels = "table,column,term_iri\npeople,email,{0}email_address\npeople,zqxjv,{0}risk_level\n"
    matched("evaluate", "--terms", write("labels.csv", labels.format("urn:semcat:words:")))
    query = "SELECT value FROM semcat.metrics WHERE metric IN ('hit_at_1', 'mrr') ORDER BY run_id"
    matched(
        "evaluate",
        "--terms",
        write("l.csv", "header,term_iri\nphone,urn:semcat:words:telephone_number"),
    )
    assert matched.values(query) == [0.5, 0.5, 1, 1]


def test_a_trained_reranker_takes_over_only_if_it_wins_on_unseen_pairs(semcat, write, one_thread):
    """This team maps each header to the parent of the term that it spells."""
    goods = ["apple", "bread", "copper", "diesel", "fabric", "garlic", "honey", "iron", "jade"]
    names = [
        f"{a} {b}"
        for a, b in itertools.product(goods, ["price", "weight", "origin", "grade", "tax"])
    ]
    rows = "".join(f"{name},{name} group\n" for name in names)
    semcat("ontology", "add", write("g.csv", f"term,parent\n{rows}"))
    semcat("train", "reranker", exit_code=1)

    def train(suffix):
        pairs = "".join(f"{n},urn:semcat:g:{n.replace(' ', '_')}{suffix}\n" for n in names[1:])
        return semcat(
            "train", "reranker", "--pairs", write("p.csv", f"header,term_iri\n{pairs}")
        ).stdout

    def best():
        headers = write("h.csv", f"header\n{names[0]}\n")
        return semcat("match", headers, "--top", "1", "--format", "csv").stdout.split(",")[-2]

    assert "current one is kept" in train("")
    assert best() == "apple price"
    assert "takes over" in train("_group")
    assert best() == "apple price group"


def test_a_column_that_no_term_fits_has_no_candidate_and_a_heading_is_none(semcat, write):
    terms = "Order number,Order\nOrder date,Order\nGuest email,Guest\nRoom rate,Room\n"
    semcat("scan", write("orders.csv", "order_no,guest_email,picker_id,room\n7,a@example.org,3,\n"))
    semcat("ontology", "add", write("hotel.csv", f"term,parent\n{terms}"))
    found = mapping(semcat)
    assert (found["order_no"], found["guest_email"]) == ("Order number", "Guest email")
    shown = semcat.rows("SELECT column_name, term_label FROM semcat.ontology_candidates")
    assert "picker_id" not in {row["column_name"] for row in shown}
    assert not {"Order", "Guest", "Room"} & {row["term_label"] for row in shown}
    assert "order_no" in mapping(semcat, "semcat.columns_of_term('Order')")
