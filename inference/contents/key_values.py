"""Spots the tables in which one column's cells name what another's hold."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from ..shares import MOSTLY
from ..text import fold, split
from .words import words

Cells = Sequence[str | None]

_KEY = re.compile(r"[^\W\d][\w.:/\[\]-]{0,79}(?: [\w()/'?-]{1,20}){0,5}")
_IDENTIFIER = re.compile(
    r"_?[A-Za-z][a-z\d]*(?:[_.:][A-Za-z][\w.:]*|(?<=[a-z])[A-Z][a-z]\w*)|[A-Z]+_[A-Z_]+"
)
_FORMS = re.compile(r"([\d.,-]{1,6}$)|([\d\W]+$)|(\S+@)|(\S*://|[{\[<])|(\d)|()")
_LOWER_CASE = re.compile(r"[^A-Z]+")
_MEASURE = re.compile(r"[-$]?\d{0,8}(?:[.,]\d+)*")
_REACH = 6  # columns from a key to its values


def key_columns(names: Sequence[str], texts: list[bool], sample: Sequence[Cells]) -> dict[int, int]:
    """For each column of values, its column of keys."""
    headers = [frozenset(split(fold(name))) for name in names]
    valued = [i for i, h in enumerate(headers) if h & words("value_headers") and "id" not in h]
    best: dict[int, tuple[bool, bool, bool, int, int]] = {}
    for key in range(len(names)):
        named = bool(headers[key] & words("key_headers"))
        near = [i for i in valued if i != key and -2 <= i - key <= _REACH]
        # In a wide table, only headers say so.
        if not texts[key] or not (near or len(names) <= 10) or (key in valued and not named):
            continue
        keys = set(filter(None, sample[key]))
        if not _mostly(_KEY, keys) or (not keys and any(map(any, sample))):
            continue
        coded = bool(keys) and _mostly(_IDENTIFIER, keys, 0.3)
        # Beside a measure, a name that is not a programmer's is that of the thing measured.
        lower = _mostly(_LOWER_CASE, keys) or headers[key] <= words("key_headers") - {"name"}
        values = [i for i in near if coded or (named and (lower or _has_words(sample[i])))]
        if len(keys) > 2 and not values:
            others = range(key + 1, min(key + 1 + _REACH, len(names)))
            values = [i for i in others[:2] if texts[i] and _follows(sample[key], sample[i], coded)]
            values += _take_turns(sample, others) if coded or (named and lower) else []
        for value in values:
            score = (named, coded, key < value, -abs(key - value), key)
            best[value] = max(score, best.get(value, score))
    return {value: score[-1] for value, score in best.items()}


def _has_words(cells: Cells) -> bool:
    return not all(_MEASURE.fullmatch(cell[:40]) for cell in cells if cell)


def _mostly(pattern: re.Pattern[str], cells: set[str], share: float = MOSTLY) -> bool:
    some = sorted(cells)[:: len(cells) // 12 + 1]
    return sum(1 for cell in some if pattern.fullmatch(cell[:200])) >= share * len(some)


def _follows(keys: Cells, values: Cells, coded: bool) -> bool:
    """Whether the values are of mixed forms, and the key says which."""
    if not coded and 2 * len(set(keys)) > len(keys):
        return False
    forms: defaultdict[str, Counter[int | None]] = defaultdict(Counter)
    for key, value in zip(keys, values, strict=False):
        if key and value and (form := _FORMS.match(value[:40])):
            forms[key][form.lastindex] += 1
    overall: Counter[int | None] = sum(forms.values(), Counter())
    missed = overall.total() - max(overall.values(), default=0)
    missed_by_key = overall.total() - sum(max(form.values()) for form in forms.values())
    return missed >= max(2, 0.15 * overall.total()) and missed_by_key <= 0.2 * missed


def _take_turns(sample: Sequence[Cells], columns: Sequence[int]) -> list[int]:
    """Columns for values of each type, of which a row fills one."""
    sparse = [i for i in columns if any(sample[i]) and not all(sample[i])]
    filled = [sum(map(bool, row)) for row in zip(*(sample[i] for i in sparse), strict=False)]
    return sparse if len(sparse) > 1 and filled.count(1) >= 0.95 * len(filled) else []
