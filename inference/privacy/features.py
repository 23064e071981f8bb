"""What the scorer of personal data and secrets knows of a column."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from ..column_types.classifier import Typing
from ..column_types.vocabulary import builtin_lineage, builtin_types
from ..encoders.value_model import value_model
from ..samples import ColumnSample
from ..scoring import Features
from ..shares import MAJORITY
from ..vectors import Vectors
from .categories import CATEGORIES, special_topics
from .network import LABELS, Reading

IS_SECRET = np.array([bool(label and CATEGORIES[label].secret) for label in LABELS])
IS_SPECIAL = np.array([bool(label and CATEGORIES[label].special) for label in LABELS])
_NAMES = [LABELS.index(name) for name in ("name", "first_name", "last_name")]
ABOUT_PEOPLE = "the rows are about people"
_SPECIAL_WORD = "its name has a word of a special category"
_BY_NAMES = (
    "its name and cells, in this table, suggest personal data",
    "its name and cells, in this table, suggest a secret",
    "its name and cells, in this table, suggest a special category",
    "it would be personal among people",
)
_BY_TYPE = {
    "it may be of a secret type": ("secret", "always"),
    "it may be of a personal type": ("personal", "always"),
    "it may be of a type that is personal unless public": ("personal", "not_public"),
    "it may be of a type that can describe people": ("personal", "about_people"),
}
_BY_VALUES = {
    "the values look like people's names": "person_name",
    "the values look like addresses": "street_address",
}
_PROSE = re.compile(r"\b[^\W\dA-Z_]{2,}[,;:.]? [^\W\dA-Z_]+\b")
_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w+/=$.{}-]{16,}")
_CELLS = 20

RISING = (
    *_BY_TYPE,
    *_BY_VALUES,
    ABOUT_PEOPLE,
    *_BY_NAMES,
    _SPECIAL_WORD,
    "the header names a secret type",
    "the header names a personal type",
)
"""The features that can only count toward a flag."""


def of_columns(columns: Sequence[ColumnSample], typings: Sequence[Typing]) -> list[Features]:
    """Those that hold whoever the rows are about."""
    count = len(builtin_types())
    by_type = (
        np.array([typing.chances[:count] for typing in typings]).reshape(-1, count) @ _type_masks()
    )
    by_values = value_model().read(columns).probabilities @ _value_masks()
    return [
        dict(zip([*_BY_TYPE, *_BY_VALUES], chances, strict=True)) | _of_column(column, typing)
        for column, typing, chances in zip(
            columns, typings, np.hstack([by_type, by_values]).round(3).tolist(), strict=True
        )
    ]


def in_context(own: Sequence[Features], reading: Reading, about_people: float) -> list[Features]:
    """With what the network reads in each column, if the rows are so likely to be about people."""
    labels = reading.labels_if(about_people)
    read = [1 - labels[:, 0], labels @ IS_SECRET, labels @ IS_SPECIAL, 1 - reading.labels[1, :, 0]]
    table = {
        ABOUT_PEOPLE: about_people,
        "the rows are people": reading.subject.person,
        "its table is full of special categories": float(read[2].sum()) / (len(own) + 3),
        "its table names people": float(labels[:, _NAMES].sum(axis=1).max(initial=0)),
    }
    return [
        {**features, **dict(zip(_BY_NAMES, row, strict=True)), **table}
        for features, row in zip(own, np.transpose(read).tolist(), strict=True)
    ]


def is_free_text(column: ColumnSample) -> bool:
    """Sentences that seldom recur, unlike the phrases of a list of reasons or products."""
    return _prose(column) >= MAJORITY and 2 * len(column.distinct) > len(column.present)


def _of_column(column: ColumnSample, typing: Typing) -> dict[str, float]:
    cells, lineage = column.distinct[:_CELLS], builtin_lineage(typing.semantic_type)
    named = {kind.sensitivity for kind in typing.named if kind.sensitive_when == "always"}
    return {
        "the header names a secret type": "secret" in named,
        "the header names a personal type": "personal" in named,
        _SPECIAL_WORD: bool(special_topics(column.words)),
        "it has cells": bool(cells),
        "its header says nothing": not column.words,
        "it is a key": column.primary_key or column.foreign_key or "identifier" in lineage,
        "it holds flags": typing.holds == {"flag"},
        "it holds dates": typing.holds == {"date"},
        "it holds no text": "text" not in typing.holds,
        "it holds sentences": _prose(column),
        "the values are long and random": _share(_RANDOM, cells) * ("uuid" not in lineage),
        "the values are very short": bool(cells) and max(map(len, cells)) < 4,
    }


def _prose(column: ColumnSample) -> float:
    cells = column.distinct[:_CELLS]
    sentences = [cell for cell in cells if cell.count(" ") > 3 and cell[0] not in "{[<"]
    return sum(bool(_PROSE.search(cell)) for cell in sentences) / max(len(cells), 1)


def _share(pattern: re.Pattern[str], cells: Sequence[str]) -> float:
    return sum(bool(pattern.fullmatch(cell)) for cell in cells) / max(len(cells), 1)


@cache
def _type_masks() -> Vectors:
    levels = [(kind.sensitivity, kind.sensitive_when) for kind in builtin_types()]
    return np.array([[own == level for level in _BY_TYPE.values()] for own in levels], np.float32)


@cache
def _value_masks() -> Vectors:
    lineages = map(builtin_lineage, value_model().kinds)
    return np.array([[name in own for name in _BY_VALUES.values()] for own in lineages], np.float32)
