from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.inference.encoders.text import default_encoder
from semcat.inference.matching.terms import Ontology, Term
from semcat.inference.taxonomy.grounded import build_grounded
from semcat.inference.taxonomy.model import Reference
from semcat.inference.taxonomy.vocabulary import ontology_vocabulary


def named(taxonomy):
    names = {each.key: each.name for each in taxonomy.types}
    return [" > ".join(map(names.get, path)) for path in taxonomy.paths()]


@pytest.fixture
def ground(features):
    def run(*samples, vocabulary=None):
        return named(build_grounded(features(samples, typed=True), default_encoder(), vocabulary))

    return run


def test_values_type_a_table_that_has_no_name_or_headers(mixed):
    expected = ["Place > Country"] * 2 + ["Creative Work > Film"] * 2
    assert named(build_grounded(mixed[:4], default_encoder())) == expected


def test_the_order_of_the_tables_does_not_matter(mixed):
    forwards = build_grounded(mixed, default_encoder())
    assert build_grounded(mixed[::-1], default_encoder()).assignments == forwards.assignments[::-1]


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("stg_Clients_2024", "Person > Customer"),
        ("orderitems", "Transaction > Order Line"),
        ("eu_invoices", "Transaction > Invoice"),
        ("sales_by_region", "Transaction > Sale"),
        ("nurses", "Person > Clinician > Nurse"),
        ("kunden", "Person > Customer"),
        ("salesperson", "Person > Employee > Salesperson"),
        ("purchaseorderheader", "Transaction > Purchase Order"),
        ("company_profiles", "Organization > Company"),
        ("inspection_results", "Event > Inspection"),
        ("page_views", "Record > User Activity"),
        ("address_types", "Reference > Category"),
    ],
)
def test_a_known_name_types_a_table(name, path, sample, ground):
    assert ground(sample(name, id=[1, 2, 3], total=[7, 9, 4])) == [path]


def test_links_and_details_have_the_type_of_the_table_that_they_belong_to(sample, features):
    tables = [
        sample("film", film_id=[1, 2], title="Jaws, Alien"),
        sample("actor", actor_id=[5, 6], name="Roy Scheider, Tom Skerritt"),
        sample("film_actor", film_id=[1, 2], actor_id=[5, 6], last_update=[0, 0]),
        sample("film_translations", film_id=[1, 2], locale="de, it", title="Der Hai, Il mostro"),
        sample("film_reviews", id=[1, 2], film_id=[1, 2], stars=[4, 5], body="Tense, Slow"),
    ]
    found = build_grounded(features(tables, typed=True), default_encoder())
    film, review = "Creative Work > Film", "Creative Work > Review"
    assert named(found) == [film, "Person > Actor", film, film, review]
    assert [found.placements[index][:3] for index in range(4)] == [
        ("entity", None, False),
        ("entity", None, False),
        ("link", 0, True),
        ("detail", 0, True),
    ]
    assert not found.placements[4].is_part


def test_a_key_ties_a_table_to_its_owner_where_no_name_does(sample, features):
    *others, pairs = features(
        [
            sample("playlists", id=[1, 2], name="Road Trip, Focus"),
            sample("tracks", id=[1, 2], title="Heroes, Jolene"),
            sample("t17", a=[1, 1], b=[1, 2]),
        ]
    )
    keyed = replace(pairs, key=(0, 1), references=(Reference((0,), 0), Reference((1,), 1)))
    alone, tied = (build_grounded([*others, each], default_encoder()) for each in (pairs, keyed))
    assert alone.placements[2].owner is None
    assert tied.placements[2][:3] == ("link", 0, True)


@given(st.permutations(range(4)), st.lists(st.tuples(*[st.integers(0, 3)] * 2), max_size=8))
@settings(max_examples=25, deadline=None, derandomize=True)
def test_tables_never_own_each_other_in_a_circle(sample, features, order, keys):
    names = ["order_notes", "note_orders", "order_note_tags", "tag_notes"]
    tables = features([sample(name, order_note_id=[1], note_order_id=[1]) for name in names])
    for own, target in keys:
        references = (*tables[own].references, Reference((target % 2,), target))
        tables[own] = replace(tables[own], key=(0,), references=references)
    placements = build_grounded([tables[i] for i in order], default_encoder()).placements
    edges = [(index, each.owner) for index, each in placements.items() if each.owner is not None]
    assert edges and nx.is_directed_acyclic_graph(nx.DiGraph(edges))


def test_contents_choose_among_the_meanings_of_a_name(sample, ground):
    prices = sample("stocks", symbol="IBM, IBM", open=[5, 6], high=[7, 8], close=[6, 7])
    shelves = sample("stocks", product_id=[1, 2], warehouse_id=[1, 1], quantity_on_hand=[4, 9])
    assert ground(prices) in (["Measurement > Market Price"], ["Asset > Security"])
    assert ground(shelves) == ["Asset > Inventory"]


def test_informative_headers_outweigh_what_the_cells_mention(sample, ground):
    pay = sample(
        "1",
        job_title="Librarian, Fire Captain, Civil Engineer",
        department="Library, Fire, Public Works",
        base_pay=[51000, 98000, 87000],
        overtime_pay=[0, 21000, 400],
        benefits=[14000, 30000, 22000],
        total_pay=[65000, 149000, 109400],
        fiscal_year=[2021, 2021, 2021],
    )
    assert ground(pay) == ["Transaction > Payroll"]


def test_figures_under_an_unknown_name_are_measurements(sample, ground):
    table = sample("UKgas", year=[1960, 1961], north=[160, 171], south=[129, 140], west=[84, 91])
    assert ground(table)[0].startswith("Measurement")


def test_two_references_and_an_amount_can_be_more_than_a_link(sample, ground):
    payments = sample("eu_payments", customer_id=[1, 2], invoice_id=[3, 4], amount=[9, 5])
    assert ground(payments) == ["Transaction > Payment"]


def test_tables_that_fit_nothing_form_a_type_named_after_them(sample, ground):
    columns = {"frames": [8, 10], "brood": [3, 4], "mites": [0, 2]}
    tables = [sample(f"beehives_{side}", **columns) for side in ("north", "south", "east")]
    (path,) = set(ground(*tables))
    assert path.endswith("Beehive")


def test_a_large_type_is_split_where_names_and_attributes_agree(sample, ground):
    web = {"browser": [1], "referrer": [2], "coupon": [3]}
    wholesale = {"pallets": [1], "incoterm": [2], "dock": [3]}
    tables = [sample(f"online_orders_{year}", **web) for year in range(4)]
    tables += [sample(f"wholesale_orders_{year}", **wholesale) for year in range(4)]
    assert ground(*tables) == [
        f"Transaction > Order > {kind} Order" for kind in ["Online"] * 4 + ["Wholesale"] * 4
    ]


def test_a_comment_counts(sample, features):
    (table,) = features([sample("t1", id=[1, 2], amount=[5, 7])])
    commented = replace(table, comment="Invoices sent to customers")
    assert named(build_grounded([commented], default_encoder())) == ["Transaction > Invoice"]


def test_an_ontology_replaces_the_vocabulary(sample, ground):
    terms = (
        Term("x:area", "Area"),
        Term("x:hive", "Apiary", definition="A yard where beehives are kept."),
        Term("x:state", "SovereignState", synonyms=("country",), parents=("x:area",)),
    )
    assert ground(
        sample("1", _0="Norway, Chile, Nepal, Ghana"),
        sample("apiaries", id=[1], hives=[4]),
        sample("invoices", id=[1], total=[4]),
        vocabulary=ontology_vocabulary(Ontology(terms)),
    ) == ["Area > Sovereign State", "Apiary", "Record > Invoice"]


def test_a_label_without_words_names_no_table(sample, ground):
    terms = (Term("x:1", "17"), Term("x:2", "Country"))
    vocabulary = ontology_vocabulary(Ontology(terms))
    table = sample("1", _0="Norway, Chile, Nepal, Ghana", _1=[5, 19, 30, 33])
    assert ground(table, vocabulary=vocabulary) == ["Country"]
