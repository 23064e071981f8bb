import random

import pytest

from semcat.inference.overlaps.candidates import Listed, pairs
from semcat.inference.overlaps.finding import Found, to_originals
from semcat.inference.overlaps.sketches import sketch
from semcat.inference.samples import ColumnSample, TableSample


def tables(draw, count):
    return [
        Listed(
            i,
            ("shop", "public", f"t{i}{draw.choice(['', '_old', '_20240131'])}"),
            draw.choice([10, 90, 100]),
            False,
            *(draw.random() < 0.2 for _ in range(3)),
            headers=draw.sample(range(5), draw.randint(2, 5)),
            tokens=draw.sample(range(-6, 6), 4),
        )
        for i in range(count)
    ]


@pytest.mark.parametrize("seed", range(30))
def test_in_any_order_each_derived_table_gets_one_original_that_is_not_derived(seed):
    draw = random.Random(seed)
    listed = tables(draw, 12)
    found = [Found(a, b, "copy", 0.9, "") for a in listed for b in listed if a is not b]
    found = draw.sample(found, draw.randint(1, 30))
    kept = to_originals(found)
    derived = [each.table for each in kept]
    assert len(derived) == len(set(derived)) > 0
    assert {each.other for each in kept}.isdisjoint(derived)
    assert {each.table for each in found} <= {table for each in kept for table in each[:2]}
    assert set(to_originals(draw.sample(found, len(found)))) == set(kept)


@pytest.mark.parametrize("seed", range(5))
def test_candidates_are_few_and_do_not_depend_on_order(seed):
    draw = random.Random(seed)
    listed = tables(draw, 60)
    assert pairs(draw.sample(listed, len(listed))) == pairs(listed)
    assert 0 < len(pairs(listed)) <= 6 * len(listed)


def sketched(ids, flags, key=b"key", kind=None):
    table = TableSample("t", (ColumnSample("id", tuple(ids)), ColumnSample("flag", tuple(flags))))
    return sketch(table, "public", len(ids), [1, 2], [None, kind], key)


def test_a_sketch_does_not_say_which_values_share_a_row():
    one, other = sketched("abcd", "ttff"), sketched("abcd", "tftf")
    assert one.digest != other.digest
    assert one._replace(digest=b"") == other._replace(digest=b"")
    assert sketched("dcba", "fftt") == one


def test_hashes_are_keyed_and_secrets_have_none():
    assert sketched("ab", "cd").hashes != sketched("ab", "cd", key=b"other").hashes
    assert sketched("ab", "cd", kind="password") == sketched("ab", "ef", kind="password")
