import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.web import display


@pytest.mark.parametrize("word", [display.breakable, display.sql, lambda t: display.apart([t])])
@settings(derandomize=True, max_examples=50)
@given(text=st.text('<>&"/._aZא bdi'))
def test_a_name_with_marks_for_layout_is_still_its_text(word, text):
    plain = re.sub("<wbr>|</?bdi>", "", word(text))
    assert "<" not in plain
    assert html.unescape(plain) == text


def test_each_quoted_name_of_a_join_is_set_apart():
    assert display.sql('"א".id = "ב""ג".id').unescape() == (
        '<bdi>"א"</bdi><bdi>.id = </bdi><bdi>"ב""ג"</bdi><bdi>.id</bdi>'
    )
