from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.inference.matching.graph import build_graph
from semcat.inference.matching.metrics import ranking_metrics, reciprocal_rank
from semcat.inference.matching.queries import Query, column_queries
from semcat.inference.matching.ranking import match
from semcat.inference.matching.rerankers import load_reranker
from semcat.inference.matching.shortlists import shortlists
from semcat.inference.matching.terms import Term
from semcat.inference.matching.words import words
from semcat.inference.samples import ColumnSample, TableSample


def ranked(index, *queries, reranker="gat", top=5):
    return list(match(queries, index, load_reranker(reranker), top))


@pytest.mark.parametrize(
    ("query", "iri"),
    [
        (Query("MalignantLungNeoplasm"), "lung"),
        (Query("malignant_liver_neoplasm"), "liver"),  # as the other terms' synonyms teach
        (Query("Ataxia XII"), "ataxia12"),
        (Query("LungCancers__c"), "lung"),
        (Query("CAC"), "cac"),
        (Query("stadt"), "city"),
        (Query("artist"), "https://example.org/artist"),
        (Query("subscribers_cancelled"), "churn"),
        (Query("fld_x7", comment="Customer acquisition cost, in euros"), "cac"),
        (Query("column_3", type_names=("email",)), "email"),
        (Query("level", cells=("gold", "bronze")), "tier"),
        (Query("level", cells=("high", "low")), "risk"),
        (Query("", cells=("Gold", "Silver", "Bronze")), "tier"),
        (Query("length", table="novels"), "pages"),
        (Query("length", table="ships"), "metres"),
        (Query("paid", data_type="timestamp with time zone"), "paid_on"),
        (Query("paid", data_type="boolean"), "is_paid"),
    ],
)
def test_each_kind_of_evidence_finds_its_term(index, query, iri):
    assert ranked(index, query)[0][0].term.iri == iri


@pytest.mark.parametrize("header", ["", "column_7", "zqxjv", "wind_direction", "%"])
def test_a_header_that_matches_nothing_gets_no_candidate(index, header):
    assert ranked(index, Query(header)) == [[]]


def test_words_that_tell_terms_apart_contrast_and_those_of_synonyms_do_not(index_of):
    kinds = ("price", "weight", "volume")
    terms = [Term(f"{a} {b}", f"{a} {b}") for a in ("import", "export") for b in kinds]
    terms += [Term(f"net {b}", f"net {b}", synonyms=(f"nett {b}",)) for b in kinds]
    index = index_of([*terms, Term("import duty", "import duty"), Term("net duty", "net duty")])

    def contrast(header, iri):
        (found,) = shortlists(index.retrieve([Query(header)]), index)
        row = found.terms.tolist().index(index.ontology.positions[iri])
        return found.features["contrast"][row]

    assert contrast("export duty", "import duty") > 0.5
    assert contrast("nett duty", "net duty") == contrast("import export duty", "import duty") == 0


def test_a_type_does_not_suggest_a_term_that_is_narrower_than_itself(index_of):
    queries = [Query(header, type_names=("identifier",)) for header in ("ticket", "column_3")]
    assert ranked(index_of([Term("narrow", "customer identifier")]), *queries) == [[], []]


@pytest.mark.parametrize(
    ("headers", "first"),
    [
        (["o_totalprice", "o_clerk", "o_comment"], "totalprice"),
        (["e_mail", "name", "phone"], "e_mail"),
        (["tax_rate", "tax_code", "tax_year"], "tax_rate"),
    ],
)
def test_a_short_prefix_of_every_header_is_left_out(headers, first):
    table = TableSample("orders", tuple(map(ColumnSample, headers)))
    assert column_queries(table, [None] * 3, False)[0].header == first


def test_the_shipped_reranker_reads_edges(index_of, index):
    flat = index_of(replace(term, parents=(), relations=()) for term in index.ontology.terms)
    (found,) = shortlists(index.retrieve([Query("primary liver cancer")]), index)
    with_edges, without = (load_reranker("gat")([found], own)[0] for own in (index, flat))
    assert np.abs(with_edges - without).max() > 0.1


def concepts(**parents):
    """Each term's parent, or None."""
    labels = {name: name.replace("_", " ") for name in parents}
    return [
        Term(name, labels[name], "concept", parents=(parent,) if parent else ())
        for name, parent in parents.items()
    ]


def test_a_heading_is_no_candidate_but_a_broader_term_is(index_of):
    terms = concepts(guest=None, guest_email="guest", revenue=None, net_revenue="revenue")
    found = ranked(index_of(terms), Query("guest"), Query("guest_email"), Query("revenue"), top=50)
    assert "guest" not in {term.iri for own in found for term, _ in own}
    assert [own[0].term.iri for own in found[1:]] == ["guest_email", "revenue"]
    classes = index_of(replace(term, kind="class") for term in terms)
    assert ranked(classes, Query("guest"))[0][0].term.iri == "guest"


def test_a_term_fits_a_column_of_its_own_table_and_not_one_that_shares_a_word(index_of):
    names = ["booking_status", "booking_number", "arrival_date", "room_rate", "guest_surname"]
    index = index_of(concepts(**dict.fromkeys(names)))
    fitting = {
        Query("status", "bookings"): "booking_status",
        Query("booking_id", "payments"): "booking_number",
        Query("last_name", "guests"): "guest_surname",
    }
    assert [own[0].term.iri for own in ranked(index, *fitting)] == list(fitting.values())
    others = [("employee_id", "shifts"), ("modified_date", "rooms"), ("error_rate", "servers")]
    assert ranked(index, *(Query(*pair) for pair in others)) == [[], [], []]


def test_a_column_gets_the_same_scores_in_any_batch(index):
    queries = [Query(header, "patients") for header in ("liver cancer", "town", "e_mail", "CAC")]
    assert ranked(index, *queries) == [ranked(index, query)[0] for query in queries]


def test_the_graph_joins_the_header_to_each_candidate_and_related_candidates(index):
    (found,) = shortlists(index.retrieve([Query("liver cancer")]), index)
    graph = build_graph(found, index, ["name"])
    names = ["header", *(index.ontology.terms[at].iri for at in found.terms)]
    flags = {
        (names[a], names[b]): flag
        for (a, b), flag in zip(graph.edges.T, graph.edge_features[:, 1], strict=True)
    }
    assert all(flags["header", name] == flags[name, name] == 0 for name in names)
    assert flags["liver", "cancer"] == flags["cancer", "liver"] == flags["benign", "liver"] == 1
    assert ("liver", "lung") not in flags


def test_a_learned_header_gets_its_term_even_where_a_label_fits_better(index_of, index):
    assert (
        ranked(index_of(index.ontology.terms, [("City", "cac")]), Query("city"))[0][0].term.iri
        == "cac"
    )


def test_a_long_list_starts_as_the_short_one(index_of):
    index = index_of(Term(f"t{number:02}", f"sales in week {number}") for number in range(60))
    (long,), (short,) = (ranked(index, Query("week 7 sales"), top=top) for top in (50, 5))
    assert len(long) == 50 and long[:5] == short


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.text(min_size=1), min_size=1, max_size=3), st.text(), st.lists(st.text()))
def test_any_text_can_be_a_label_a_header_or_a_cell(index_of, labels, header, cells):
    terms = [
        Term(str(n), label, definition=label, examples=(*cells,)) for n, label in enumerate(labels)
    ]
    (own,) = ranked(index_of(terms), Query(header, header, cells=(*cells,)))
    assert np.isfinite([score for _, score in own]).all()


def test_metrics_count_the_first_right_term():
    ranks = [reciprocal_rank(list("abcd"), right) for right in ("a", "dc", "z")]
    scores = ranking_metrics(ranks)
    assert [scores[name] for name in ("hit_at_1", "hit_at_3", "mrr")] == pytest.approx(
        [1 / 3, 2 / 3, 4 / 9]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x", "x"),
        ("position x", "position x"),
        ("type x", "type 10"),
        ("addresses ii", "address 2"),
    ],
)
def test_a_letter_is_a_numeral_only_where_it_numbers_something(text, expected):
    assert words(text) == tuple(expected.split())
