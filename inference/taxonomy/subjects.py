"""The subject column: the one that names what each row is about.

The features are TableMiner+'s (uniqueness, emptiness, position, named-entity text), with the hints
that a database adds: keys, name-like headers and a header that repeats the table's name.
"""

import re
from collections.abc import Sequence
from functools import cache
from math import sqrt
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.special import expit

from ..samples import TableSample, is_text_type
from ..scoring import Features, Scorer, matrix
from .names import WORDS, stems, table_words, type_words

WEIGHTS = Path(__file__).with_name("subjects.safetensors")
_CELLS = 16
_LEAST_PROBABILITY = 0.3
_WORD = re.compile(r"[^\W\d_]{2,}")
_NOT_A_NAME = re.compile(
    r"\w+://|www\.|/\w+/|\S+@\S+\.\w|[\[{]|\S*\d\S*\d\S*$|\d{4}-\d\d-\d\d|\S+\.(jpe?g|png|gif)$",
    re.IGNORECASE,
)


def subject_column(
    table: TableSample, semantic_types: Sequence[str | None], scorer: Scorer | None = None
) -> int | None:
    """None where no column names the rows: in a table of numbers and keys, or a log of events."""
    scorer, found = scorer or _shipped(), candidates(table, semantic_types)
    odds = expit(scorer.log_odds(matrix([*found.values()], scorer.names)))
    # A poor subject misleads, unless there is no header to go by.
    least = _LEAST_PROBABILITY * any(column.words for column in table.columns)
    return [*found][np.argmax(odds)] if odds.max(initial=0) > least else None


def candidates(table: TableSample, semantic_types: Sequence[str | None]) -> dict[int, Features]:
    """The features of each column of words, by its position."""
    own = stems(table_words(table.name))
    found: dict[int, dict[str, float]] = {}
    kinds = map(type_words, semantic_types)
    for index, (column, kind) in enumerate(zip(table.columns, kinds, strict=True)):
        words, cells = stems(column.words), column.distinct[:_CELLS]
        names = [cell for cell in cells if _WORD.search(cell) and not _NOT_A_NAME.match(cell)]
        # An empty or unreadable table has only its headers.
        is_unread = not column.values and is_text_type(column.data_type)
        is_named = bool(words) and (words[-1] in WORDS["subject_endings"] or words == own)
        if kind in WORDS["never_subjects"] or not (names or (is_unread and is_named)):
            continue
        found[index] = {
            "names": len(names) / len(cells) if cells else 1,
            "codes": fmean([cell.isupper() and len(cell) < 5 for cell in names] or [0]),
            "digits": fmean([any(map(str.isdigit, cell)) for cell in names] or [0]),
            "length": fmean([*map(len, names)] or [_CELLS]),
            "capitals": fmean([cell[0].isupper() for cell in names] or [1]),
            "distinct": len(column.distinct) / len(column.present) if cells else 1,
            "filled": fmean([*map(bool, column.values)] or [1]),
            "earlier columns of words": len(found),
            "earlier distinct ones": sum(each["distinct"] ** 2 for each in found.values()),
            "a header for a name": is_named,
            "a plain one": is_named and (len(words) == 1 or not {*words}.isdisjoint(own)),
            "a header": bool(words),
            "a detail": not WORDS["details"].isdisjoint([kind, *words[-1:]]),
            "a foreign key": column.foreign_key,
            "a first name": kind == "first name",
            "headers": sum(bool(column.words) for column in table.columns),
        }
        signs = found[index]
        whole = signs["distinct"] * signs["filled"] / (1 + signs["earlier distinct ones"])
        signs["distinct names early on"] = (signs["names"] - signs["codes"] / 2) * sqrt(whole)
    for name in ("distinct", "distinct names early on", "a header for a name", "a plain one"):
        most = max((each[name] for each in found.values()), default=0)
        for each in found.values():
            each[f"{name}, as far as any"] = each[name] - most
    return {**found}


@cache
def _shipped() -> Scorer:
    return Scorer.load(WEIGHTS)
