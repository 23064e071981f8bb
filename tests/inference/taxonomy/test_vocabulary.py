import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.errors import SemcatError
from semcat.inference.matching.terms import Ontology, Term
from semcat.inference.taxonomy.model import MOST_TOP_TYPES
from semcat.inference.taxonomy.vocabulary import builtin_vocabulary, ontology_vocabulary


def test_the_built_in_types_refer_only_to_what_exists():
    vocabulary = builtin_vocabulary()
    assert len(vocabulary.types) == len(vocabulary.concepts) > 200
    assert len({path[0] for path in vocabulary.paths.values()}) <= MOST_TOP_TYPES
    for concept in vocabulary.concepts:
        each = vocabulary.types[concept.key]
        assert {each.parent, *each.other_parents} - {None} <= vocabulary.types.keys()
        assert vocabulary.types[vocabulary.paths[each.key][0]].parent is None
        assert concept.attributes and concept.description


def test_roots_that_say_nothing_are_not_top_types():
    edges = {"Thing": (), "Place": ("Thing",), "Person": ("Thing",), "Lake": ("Place",)}
    ontology = Ontology(tuple(Term(name, name, parents=above) for name, above in edges.items()))
    assert ontology_vocabulary(ontology).paths["Lake"] == ("Place", "Lake")


def test_an_ontology_of_properties_alone_is_refused():
    with pytest.raises(SemcatError, match="classes or concepts"):
        ontology_vocabulary(Ontology((Term("name", "name", "property"),)))


NAMES = st.sampled_from(["Thing", "Person", "Place", "Lake", "Agent", "Organization"])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.dictionaries(NAMES, st.lists(NAMES, max_size=3, unique=True), min_size=1))
def test_any_class_graph_becomes_a_dag(edges):
    terms = [
        Term(name, name, parents=tuple(p for p in parents if p != name and p in edges))
        for name, parents in sorted(edges.items())
    ]
    vocabulary, seen = ontology_vocabulary(Ontology(tuple(terms))), set()
    for key, each in vocabulary.types.items():
        assert {each.parent, *each.other_parents} - {None} <= seen
        seen.add(key)
    assert {concept.key for concept in vocabulary.concepts} <= seen
