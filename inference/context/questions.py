"""A question as weighted words."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..column_types.code_lists import CODE_LISTS, code_list
from ..text import fold, header_text, singular, word_lists

WORDS = word_lists(__file__)
_MOST_WORDS = 40
_IMPLIED = dict(pair.split("=") for pair in WORDS["implied"])
_WORDING = re.compile(
    rf"(?:^|[.?!,] |\b(?:and|also|please) )(?:{'|'.join(WORDS['requests'])})\b(?! of\b)"
    rf"|\b(?:{'|'.join(sorted(WORDS['phrases'], reverse=True))})\b",
    re.IGNORECASE,
)
# In quotes, or in capitals within a sentence.
_VALUE = re.compile(r"""(?<!\w)["'“‘]([^"'”’]+)["'”’]|(?<=[^.?!] )([A-Z]\w+(?: [A-Z]\w+)*)""")
_YEAR = re.compile(r"(19|20)\d\d")


class Question(NamedTuple):
    """`words` weigh 1 or 2. `pairs` stand side by side, and `values` may be in cells."""

    words: dict[str, int]
    pairs: list[tuple[str, str]]
    values: set[str]


def read(text: str) -> Question:
    text = _WORDING.sub(" ; ", " ".join(text.split()))
    named = [quoted or capitals for quoted, capitals in _VALUE.findall(text)]
    tokens = re.findall(r"\w+", text)
    said = [
        word for token in tokens if token.lower() not in WORDS["fillers"] for word in words(token)
    ]
    said = [word for word in said if word not in WORDS["fillers"]][:_MOST_WORDS]
    implied = [_listed().get(value.lower()) for value in named]
    implied += (
        "year" if _YEAR.fullmatch(token) else _IMPLIED.get(token.lower()) for token in tokens
    )
    values = {word for value in named for word in words(value)}
    strong = set(said) - WORDS["weak"] - values
    weights = {word: 1 + (word in strong) for word in (*said, *implied) if word}
    return Question(weights, list(pairwise(said)), values)


@lru_cache(maxsize=1 << 17)
def words(name: str) -> tuple[str, ...]:
    """Spelled out and in the singular. Of numbers, only years."""
    found = [name] if _YEAR.fullmatch(name) else fold(header_text(name)).split()
    return tuple(singular(word) for word in found if not word.isdigit() or _YEAR.fullmatch(word))


@cache
def _listed() -> dict[str, str]:
    """The ISO lists' names of countries and the like, each with what it is. Codes are too short."""
    kinds = {name: singular(name).replace("subdivision", "state") for name in reversed(CODE_LISTS)}
    return {v.lower(): kinds[name] for name in kinds for v in code_list(name) if len(v) > 3}
