import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.export.yaml_text import GONE, dump, load, pruned, rewrite

KEYS = st.sampled_from("abcde")
VALUES = st.recursive(
    st.none() | st.integers(0, 9) | st.text("x é😀,-:[\n", max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=12,
)


def test_values_keep_their_types_and_empty_entries_are_left_out():
    kept = {"tags": ["1", "null", "no", "1e3", "2024-01-31", ""], "a": 1, "b": True, "c": 1.0}
    text = dump(pruned({"meta": {"x": None, "y": []}, **kept}))
    assert repr(load(text)) == repr(kept)
    assert '"1e3"' in text


def changed(value, random):
    """As `rewrite` takes it, and as it should then be read."""
    extra = [{"n": ["new", {"o": 1}]}, "new"][: random.randrange(3)]
    if isinstance(value, dict):
        pairs = {k: changed(v, random) for k, v in value.items() if random.random() < 0.7}
        return [
            {k: v[n] for k, v in pairs.items()} | dict(zip("yz", extra, strict=False))
            for n in (0, 1)
        ]
    if isinstance(value, list):
        pairs = [changed(v, random) if random.random() < 0.7 else (GONE, GONE) for v in value]
        return [new for new, _ in pairs] + extra, [v for _, v in pairs if v is not GONE] + extra
    return [random.choice([value, value, *extra])] * 2


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.dictionaries(KEYS, VALUES), st.randoms(use_true_random=True))
def test_any_change_is_made_in_any_layout_and_every_comment_stays(value, random):
    old = {"first": 1, **value}
    style = {
        "default_flow_style": random.choice([False, False, None]),
        "indent": random.choice([2, 4]),
    }
    text = yaml.dump(old, allow_unicode=True, sort_keys=False, width=20, **style)
    for number in range(6):
        place = random.choice([found.start() for found in re.finditer("\n", text)])
        comment = random.choice([" ", "\n", "\n      "]) + f"# a - comment {number}"
        if load(commented := text[:place] + comment + text[place:]) == old:
            text = commented
    text = random.choice(["", "\ufeff"]) + text.replace("\n", random.choice(["\n", "\r\n"]))
    new, expected = ({"first": 1} | side for side in changed(value, random))
    edited, _ = rewrite(text, old, new)
    assert load(edited) == expected
    assert re.findall("#.*\\d", edited) == re.findall("#.*\\d", text)
    assert edited.count("\r\n") in (0, edited.count("\n"))


@pytest.mark.parametrize(
    "scalar", ["|\n    a\n\n", "|+\n    a\n\n", ">-\n    a\n    b\n", "a\n    b\n"]
)
def test_an_addition_follows_a_scalar_of_several_lines(scalar):
    text = f"x:\n  a: {scalar}y: 1\n"
    new = load(text)
    new["x"]["b"] = 2
    assert rewrite(text, load(text), new)[0].replace("\n  b: 2", "") == text


def test_what_an_anchor_shares_stays_and_is_reported():
    text = "a: &a {k: 1}\nb: *a\nc:\n  <<: *a\n"
    edited = rewrite(text, load(text), {"a": {"k": 2}, "b": {"k": 3}, "c": {"k": 4, "m": 5}})
    assert edited == (text + "  m: 5\n", [1, 2, 4])
