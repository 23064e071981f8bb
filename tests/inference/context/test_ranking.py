import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.inference.context.index import Index, Key, Table
from semcat.inference.context.questions import read
from semcat.inference.context.ranking import choose, rank

SCHEMAS = {
    "zoo.keeper": "keeper_id full_name hired_on",
    "zoo.animal": "animal_id nickname species weight",
    "zoo.t_0042": "a b",
    "zoo.enclosure": "enclosure_id area",
    "insurer.PLCY_HLDR": "HLDR_ID FNAME LNAME DOB",
    "insurer.claim": "claim_id amount filed_on",
    "laden.kunden": "kundennummer vorname nachname strasse ort geburtsdatum",
    "atlas.country": "code name population",
    "atlas.river": "name length",
}
KEYS = [Key(2, 0, True), Key(2, 1, True), Key(1, 3, True)]


def tables(schemas):
    named = ((*name.split("."), headers.split()) for name, headers in schemas.items())
    return [Table(("source", schema), name, headers, []) for schema, name, headers in named]


def ranked(text, top, schemas=SCHEMAS, keys=KEYS):
    found = rank(Index(tables(schemas), keys), read(text), np.ones(len(schemas), bool), top)
    return [list(schemas)[place] for place in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Which animal is the heaviest?", "zoo.animal"),
        ("List the last names of the policy holders.", "insurer.PLCY_HLDR"),
        ("How many customers are in each city?", "laden.kunden"),
        ("How many inhabitants does Peru have?", "atlas.country"),
    ],
)
def test_a_table_is_found_by_words_abbreviations_translations_and_meaning(text, expected):
    assert ranked(text, 1) == [expected]


def test_a_link_table_that_no_word_names_comes_with_its_ends():
    found = ranked("Which keepers look after each animal?", 3)
    assert set(found) == {"zoo.keeper", "zoo.animal", "zoo.t_0042"}


def test_each_tenants_copy_of_one_table_does_not_crowd_out_the_others():
    layout = {"claim": "claim_id amount broker_id", "broker": "broker_id name"}
    schemas = {f"tenant{n}.{name}": headers for n in range(8) for name, headers in layout.items()}
    found = ranked("What is the amount of the claims of each broker?", 2, schemas, [])
    assert set(found) == {"tenant0.claim", "tenant0.broker"}


def test_a_request_counts_only_where_it_can_name_a_table():
    assert "show" not in read("Show the rivers, and list their lengths.").words
    assert "show" in read("Which show sold out?").words


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from(["keeper", "Peru", "'", "of"]) | st.text(max_size=6), max_size=5),
    st.lists(st.text(max_size=6), min_size=2, max_size=2),
    st.lists(st.booleans(), min_size=3, max_size=3).filter(any),
)
def test_any_question_on_any_names_gets_allowed_tables_with_probabilities(words, names, allowed):
    odd = [Table(("", ""), names[0], [], []), Table(("", ""), "", names, names)]
    index = Index([*tables({"zoo.keeper": "name"}), *odd], [Key(1, 1, True), Key(2, 0, False)])
    found = rank(index, read(" ".join(words)), np.array(allowed), 2)
    assert len(found) <= 2
    assert all(allowed[place] and 0 < probability < 1 for place, probability in found.items())


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.permutations(range(6)), st.integers(1, 6))
def test_two_likely_tables_bring_the_whole_way_between_them_if_it_fits(chain, top):
    keys = [Key(chain[n], chain[n + 1], True) for n in range(5)]
    index = Index(tables({f"s.{name}": "id" for name in "abcdef"}), keys)
    scores = np.array([0.9 if place in (chain[0], chain[3]) else 0.1 for place in range(6)])
    found = choose(index, np.arange(6), scores, top)
    assert len(found) == top
    assert top < 4 or set(chain[:4]) <= found.keys()
    assert top < 2 or {chain[0], chain[3]} <= found.keys()


def test_a_hub_is_found_by_its_name_among_many_tables_that_refer_to_it():
    schemas = {f"s.course_{a}{b}": "id course enrolled" for a in "bcdfghjklm" for b in "bcdfghjklm"}
    schemas["s.course"] = "id title"
    assert "s.course" in ranked("Who is enrolled in the Biology course?", 5, schemas, [])
