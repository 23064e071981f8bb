"""Features that tell a value from the name of a column, and the fitted weights of those."""

import json
import re
from collections.abc import Container
from functools import cache, lru_cache
from pathlib import Path

from ....inference.text import fold, is_missing, person_names, singular, split
from ..cell_formats import WORDS

WEIGHTS = Path(__file__).with_name("weights.json")
"""Of two logistic regressions, which models/names_or_cells.py fits."""
IDENTIFYING = ("email", "phone", "hex")  # kinds of value that no column is named by
DIGITS = re.compile(r"\d+")

_ENOUGH = 200  # characters to tell by
_NUMBER = re.compile(r"[-+(]?[$£€¥]?-?\.?\d[\d.,]*(?:e[-+]?\d+)?\)? ?[%€]?")
_MONTH = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*")
_HEX = re.compile(r"(?=.*\d)(?=.*[a-f])[\da-f][-:\da-f]{11,}")
_PHONE = re.compile(r"\+?(?:[-. ()]*\d){9,}(?: ?x\d+)?")  # or a card, or a national id
_NUMBER_AND_STREET = re.compile(r"\d{1,5}\w?,? [^\W\d]{2}.* \w.*")
_STREET_AND_NUMBER = re.compile(r"\D{6,} \d{1,4}[a-z]?")  # as is `Question 12`
_IDENTIFIER = re.compile(r"_*[a-z]+(?:[A-Z][a-z]*)+\d*|_*[^\W\d]\w*_\w+")
_RUNS = re.compile(r"(.)\1+")
_IDEOGRAPHS = "\u2e80"  # and above: these are written without spaces


def is_data(model: str, features: dict[str, float]) -> bool:
    """No weight is negative: a feature is positive if it speaks for data, and else negative."""
    weights = _weights()[model]
    return sum(weights[name] * value for name, value in features.items()) > 0


def kind_of(cell: str) -> str:
    """What kind of value a cell is; "word" when it is none, and "" when it is missing."""
    cell = cell.strip()[:_ENOUGH].lower()
    if is_missing(cell) or cell in WORDS["no_value"]:
        return ""
    if _NUMBER.fullmatch(cell):
        return "number"
    if _PHONE.fullmatch(cell):
        return "phone"
    if cell in ("true", "false"):
        return "boolean"
    if cell.startswith(("http://", "https://")):
        return "url"
    if "@" in cell[1:] and "." in cell and " " not in cell:
        return "email"
    if not DIGITS.search(cell):
        return "word"
    if _HEX.fullmatch(cell):
        return "hex"
    return DIGITS.sub("9", _MONTH.sub("jan", cell)) if len(cell) < 40 else "word"


def pattern_of(cell: str) -> str:
    """The runs of capitals, other letters and digits, and the marks between: `9 Aa Aa.`."""
    return _RUNS.sub(r"\1", "".join(map(_class, cell[:40])))


@cache
def _class(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a"
    return "9" if character.isdigit() else character


def words_of(cell: str) -> list[str]:
    return [word for word in split(fold(cell[:_ENOUGH])) if not word.isdigit()]


def is_identifier(cell: str) -> bool:
    """Whether it is in snake_case or camelCase."""
    return _IDENTIFIER.fullmatch(cell[:_ENOUGH]) is not None


def is_street_address(cell: str) -> bool:
    cell = cell[:_ENOUGH]
    if _STREET_AND_NUMBER.fullmatch(cell):
        return header_share(cell) < 1
    return _NUMBER_AND_STREET.fullmatch(cell) is not None


def is_usual_header(cell: str) -> bool:
    """`Unit Price` is, and `Mark Price` is not."""
    return header_share(cell) == 1 and person_share(cell) < 1


def header_share(cell: str) -> float:
    """The share of its words that names of columns are made of."""
    words = words_of(cell)
    return sum(map(_is_header_word, words)) / max(len(words), 1)


def person_share(cell: str) -> float:
    """The share of its longer words that are people's names. `Price` alone is no name."""
    words = [word for word in words_of(cell) if len(word) > 2 or word > _IDEOGRAPHS]
    if DIGITS.search(cell[:_ENOUGH]) or (len(words) == 1 and _is_header_word(words[0])):
        return 0
    return sum(map(_is_person_name, words)) / max(len(words), 1)


@lru_cache(maxsize=4096)
def _is_header_word(word: str) -> bool:
    known, shortest = _header_words(), 2 if word > _IDEOGRAPHS else 3
    forms = (word, singular(word), word.removesuffix("id") if len(word) > 4 else word)
    return any(form in known or _is_pair(form, known, shortest) for form in forms)


def _is_person_name(word: str) -> bool:
    return word in person_names() or (word > _IDEOGRAPHS and _is_pair(word, person_names(), 1))


def _is_pair(word: str, known: Container[str], shortest: int) -> bool:
    cuts = range(shortest, len(word) - shortest + 1)
    return any(word[:cut] in known and word[cut:] in known for cut in cuts)


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_bytes()))


@cache
def _header_words() -> frozenset[str]:
    text = Path(__file__).with_name("header_words.txt").read_text("utf-8")
    return frozenset(fold(re.sub("#.*", "", text)).split())
