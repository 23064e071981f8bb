import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from semcat.errors import SemcatError
from semcat.inference import matching
from semcat.inference.matching import GRAPH_RERANKERS, RERANKERS
from semcat.inference.matching.queries import Query
from semcat.inference.matching.ranking import match
from semcat.inference.matching.rerankers import load_reranker
from semcat.inference.matching.shortlists import shortlists as scored
from semcat.inference.matching.terms import Term

NEAR_MISSES = {"primary liver cancer": "liver", "advanced lung cancer": "lung"}
MEMBERS = [*RERANKERS, *(f"{name}, trained" for name in GRAPH_RERANKERS), "gat, released"]


@pytest.fixture(params=MEMBERS)
def reranker(request):
    name, _, trained = request.param.partition(", ")
    weights = Path(matching.__file__).with_name(f"{name}.onnx").read_bytes() if trained else None
    if trained == "released":  # it has the inputs of those that users trained with that release
        show = ["git", "show", "5f47e3e:inference/matching/gat.onnx"]
        weights = subprocess.check_output(show, cwd=Path(__file__).parent)
    return load_reranker(name, weights)


@pytest.fixture
def shortlists(index):
    return list(scored(index.retrieve([*map(Query, NEAR_MISSES)]), index))


def test_a_reranker_gives_each_term_a_logit_of_its_own_whatever_the_batch(
    reranker, shortlists, index
):
    keep = load_reranker("none")
    shortlists = [replace(found, logits=found.logits[::-1]) for found in shortlists]  # badly ranked
    retrieved = keep(shortlists, index)
    for found, logits, before in zip(
        shortlists, reranker(shortlists, index), retrieved, strict=True
    ):
        assert logits.shape == found.terms.shape and np.isfinite(logits).all()
        assert np.allclose(logits, reranker([found], index)[0], atol=1e-4)
        assert np.array_equal(logits, before) == (reranker is keep)
        assert np.array_equal(keep([found], index)[0], before)
    assert reranker([], index) == []


def test_a_reranker_takes_a_list_of_one_term_and_a_column_without_a_header(reranker, index):
    lists = [
        *scored(index.retrieve([Query("liver cancer")]), index, 1),
        *scored(index.retrieve([Query("", cells=("Gold",))]), index),
    ]
    assert [len(logits) for logits in reranker(lists, index)] == [1, len(lists[1].terms)]


def test_a_reranker_puts_the_right_term_first_with_falling_confidences(reranker, index):
    right = NEAR_MISSES | {"email": "email", "ataxia type 11": "ataxia11"}
    *found, unknown = match([*map(Query, right), Query("zqxjv")], index, reranker, 5)
    assert [own[0].term.iri for own in found] == list(right.values()) and not unknown
    for own in found:
        scores = [score for _, score in own]
        assert scores == sorted(scores, reverse=True) and 0 <= sum(scores) <= 1.001
        assert len({term.iri for term, _ in own}) == len(own)


def test_mmr_moves_a_near_duplicate_down(index_of):
    labels = {"a": "unit price", "b": "unit prices", "c": "unit weight"}
    index = index_of(Term(iri, label) for iri, label in labels.items())
    (found,) = scored(index.retrieve([Query("unit price")]), index)
    close = replace(found, logits=np.float32([2.2, 1.7, 1.4]))
    (logits,) = load_reranker("mmr")([close], index)
    assert found.terms.tolist() == [0, 1, 2] and np.argsort(-logits).tolist() == [0, 2, 1]


def test_an_unknown_reranker_is_refused():
    with pytest.raises(SemcatError, match="Choose from"):
        load_reranker("best")
