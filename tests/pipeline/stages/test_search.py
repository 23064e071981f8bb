import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from semcat.catalog.session import open_catalog
from semcat.inference.search import search_words
from semcat.pipeline.stages import refresh

GLOSSARY = """
    @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
    <urn:churn> a skos:Concept ; skos:prefLabel "Churn rate" ; skos:altLabel "Attrition" ."""


@pytest.fixture(scope="module")
def catalog(new_database, scanned):
    with open_catalog(new_database(scanned)) as connection:
        yield connection


def best(connection, text, k=10, kind=None):
    return connection.execute("SELECT * FROM semcat.search(%s, %s, %s)", [text, k, kind]).fetchall()


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("customer phone", None, {"ph_no", "Mobile"}),
        ("physicians", "table", {"doctors"}),
        ("lodging", "entity type", {"Hotel"}),
        ("wages of workers", "column", {"Salary", "Annual pay"}),
        ("dateOfBirth", "column", {"DOB", "Birth date"}),
        ("postcode", "column type", {"postal_code"}),
        ("restau", "table", {"restaurants"}),
        ("order_lines", None, {"order_lines"}),
    ],
)
def test_things_are_found_by_words_and_by_meaning(catalog, text, kind, expected):
    assert {row.name for row in best(catalog, text, len(expected), kind)} == expected


@pytest.mark.parametrize("text", ["health data", "medical information", "special category data"])
def test_columns_are_found_by_their_category(catalog, text):
    query = "SELECT column_id FROM semcat.columns WHERE data_category ^@ 'user.health'"
    health = {row.column_id for row in catalog.execute(query)}
    assert len(health) > 3
    assert {row.column_id for row in best(catalog, text, len(health))} == health


def test_a_types_phrase_finds_its_columns_and_one_word_of_it_does_not(semcat, folder):
    rows = "".join(f"{n},{n + 200}-{n % 80 + 10}-{n * 37 + 1000}\n" for n in range(1, 60))
    semcat("scan", folder({"members.csv": "phone_number_id,ssn\n" + rows}))
    query = "SELECT name FROM semcat.search('{}', 1, 'column')"
    assert semcat.values(query.format("social security numbers")) == ["ssn"]
    assert semcat.values(query.format("social media")) == []


@pytest.mark.parametrize("text", ["xqzzy", "giraffe", "of the xqzzy", "", "%", "'; --", None])
def test_words_that_match_nothing_return_nothing(catalog, text):
    assert best(catalog, text) == []


def test_k_rows_come_best_first(catalog):
    scores = [row.score for row in best(catalog, "name", 12)]
    assert len(scores) == 12
    assert scores == sorted(scores, reverse=True)
    assert scores[0] == 1


def test_no_cell_is_searchable(catalog):
    assert best(catalog, "Maplewick") == []


@settings(derandomize=True, max_examples=100, deadline=None, suppress_health_check=HealthCheck)
@given(st.text("aZb9_ .é\u0301Ñ東京がßøØﬁ\\'%Ж", max_size=14))
def test_a_query_is_split_as_names_are(catalog, text):
    asked = catalog.execute("SELECT asked FROM query_words(%s)", [text])
    assert {row.asked for row in asked} == set(search_words(text))


def test_the_command_prints_what_the_function_returns(examples):
    printed = json.loads(examples("search", "zip", "code", "--top", 3, "--format", "json").stdout)
    assert printed == examples.rows("SELECT * FROM semcat.search('zip code', 3)")
    assert len(printed) == 3
    assert "ZIP" in examples("search", "zip code").stdout
    assert "Nothing matches" in examples("search", "xqzzy").stderr


def test_terms_come_and_go_with_their_ontology(semcat, tmp_path):
    (tmp_path / "terms.ttl").write_text(GLOSSARY)
    semcat("ontology", "add", tmp_path / "terms.ttl", "--name", "terms")
    query = "SELECT term_iri FROM semcat.search('attrition')"
    assert semcat.values(query) == ["urn:churn"]
    semcat("ontology", "remove", "terms")
    assert semcat.values(query) == []


@pytest.mark.parametrize("large", [False, True])
def test_search_follows_a_rescan(semcat, live, monkeypatch, large):
    monkeypatch.setattr(refresh, "_SMALL_CATALOG", 0 if large else 1000)
    monkeypatch.setattr(refresh, "_LARGE_CHANGE", 2)
    live.execute('CREATE TABLE a (wombat int); CREATE TABLE b ("Größe" int)')
    semcat("scan", live.url)
    live.execute("ALTER TABLE a RENAME wombat TO c1; COMMENT ON COLUMN a.c1 IS 'Numbat sightings'")
    semcat("scan")
    query = "SELECT name FROM semcat.search('{}', 10, 'column')"
    found = [semcat.values(query.format(word)) for word in ("wombat", "numbats", "große")]
    assert found == [[], ["c1"], ["Größe"]]
