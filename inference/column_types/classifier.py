"""Names each column's semantic type. models/column_types/ fits the scorer that decides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ..samples import TableSample
from ..scoring import LIKELY, Scorer
from ..vectors import chunks
from .features import REASONS, Candidates, Column, Evidence
from .model_evidence import USUAL, Scores, load_linear
from .vocabulary import ColumnType, TypeTree

SCORER = Path(__file__).with_name("scorer.safetensors")
_MOST_CONFIDENCE = 0.99
_TABLES = 32


@dataclass(frozen=True)
class Typing:
    """What a column is taken for, and why. The evidence never quotes a cell.

    `chances` has each type's probability, `named` the types that its header names, whatever the
    cells say, and `holds` what the cells can be read as.
    """

    semantic_type: str | None
    confidence: float | None
    evidence: str
    chances: Scores = field(compare=False, repr=False)
    named: tuple[ColumnType, ...]
    holds: frozenset[str]


def classify(
    tables: Sequence[TableSample], user_types: Sequence[ColumnType] = ()
) -> list[list[Typing]]:
    """Each table's result depends on that table alone. The encoder is always the default one."""
    evidence, scorer = _models(tuple(user_types))
    filled = [table for table in tables if table.columns]
    typings = (
        typing
        for some in chunks(len(filled), _TABLES)
        for typing in decide(evidence.tree, evidence.candidates(filled[some]), scorer)
    )
    return [list(islice(typings, len(table.columns))) for table in tables]


def decide(tree: TypeTree, found: Candidates, scorer: Scorer) -> Iterator[Typing]:
    """A column has one type, and with it that type's ancestors. It gets the finest likely one."""
    features = np.column_stack([found.features[name] for name in scorer.names])
    chances = np.zeros((len(found.columns), len(tree.types)))
    places = np.full(chances.shape, -1)
    chances[found.rows, found.types] = expit(scorer.log_odds(features))
    places[found.rows, found.types] = range(len(features))
    chances /= chances.sum(axis=1, keepdims=True).clip(min=1)
    totals = chances @ tree.beneath * ~tree.is_group
    leaders = np.setdiff1d(places[range(len(places)), chances.argmax(axis=1)], -1)
    scores = dict(zip(leaders, scorer.score_matrix(features[leaders], REASONS), strict=True))
    for column, own, total, place in zip(found.columns, chances, totals, places, strict=True):
        best, name, confidence = own.argmax(), None, None
        reasons = [_doubt(tree, column, place >= 0)]
        if likely := [i for i in tree.lineages[best] if total[i] >= LIKELY]:
            name, reasons = tree.types[likely[0]].name, [*(scores[place[best]].reasons or [USUAL])]
            confidence = round(min(float(total[likely[0]]), _MOST_CONFIDENCE), 2)
        reasons += ["the column could not be read"] * (not column.cells.column.readable)
        # In `email_sha256` the word that says what it holds is not the last.
        mentions = (m for m in column.mentions if m.strong and (m.extent or name == "hash"))
        named = tuple(tree.types[mention.type] for mention in mentions)
        yield Typing(name, confidence, "; ".join(reasons), own, named, column.cells.holds)


def _doubt(tree: TypeTree, column: Column, is_possible: NDArray[np.bool_]) -> str:
    for mention in column.mentions:
        if mention.strong and not is_possible[mention.type]:
            return f"the header suggests {tree.types[mention.type].name}, but the values do not fit"
    return "no type stands out" if column.cells.cells else "the sample holds no values"


@lru_cache(maxsize=2)
def _models(user_types: Sequence[ColumnType]) -> tuple[Evidence, Scorer]:
    return Evidence(TypeTree(user_types), load_linear()), Scorer.load(SCORER)
