"""Names each column's semantic type, from its own odds and the columns beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from ..samples import TableSample
from ..text import in_english
from ..vectors import chunks
from .header_evidence import HeaderIndex
from .model_evidence import PRIOR, Scores
from .odds import VETO, Evidence, Scorer
from .value_evidence import Cells, Recognizers, by_elements
from .vocabulary import ColumnType, TypeTree

_LEAST_CONFIDENCE = 0.5
# The odds of a type that is not in the vocabulary.
_UNKNOWN = 1.5
_BESIDE = 2.2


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
    return _classifier(tuple(user_types)).classify(tables)


class _Classifier:
    def __init__(self, user_types: Sequence[ColumnType]) -> None:
        self.tree = tree = TypeTree(user_types)
        self.headers, recognizers = HeaderIndex(tree.types), Recognizers(tree)
        self.scorer = Scorer(tree, recognizers)
        self._coordinates = tree.named("latitude", "longitude")
        # The types that tend to stand next to certain others.
        positional = {i: t for i, t in enumerate(tree.types) if t.follows or t.precedes}
        self._positional = list(positional)
        self._follows = tree.beneath @ tree.matrix([t.follows for t in positional.values()]).T
        self._precedes = tree.beneath @ tree.matrix([t.precedes for t in positional.values()]).T

    def classify(self, tables: Sequence[TableSample]) -> list[list[Typing]]:
        columns = [column for table in tables for column in self._gather(table)]
        scores = np.empty((len(columns), len(self.tree.types)))
        for rows in chunks(len(columns)):
            scores[rows] = self.scorer.log_odds(columns[rows])
        typings, start = [], 0
        for table in tables:
            end = start + len(table.columns)
            typings.append(self._decide(table, columns[start:end], scores[start:end]))
            start = end
        return typings

    def _gather(self, table: TableSample) -> Iterator[Evidence]:
        """A header that names no type as it is written may do so in English."""
        name, *headers = in_english([table.name, *(column.name for column in table.columns)])
        for column, english in zip(map(by_elements, table.columns), headers, strict=True):
            mentions = self.headers.of_column(column, table.name)
            if english != column.words and not any(m.strong and m.extent for m in mentions):
                column = replace(column, name=english)
                mentions = self.headers.of_column(column, name)
            yield Evidence(Cells(column), mentions)

    def _decide(
        self, table: TableSample, columns: Sequence[Evidence], scores: Scores
    ) -> list[Typing]:
        self._veto_lone_coordinates(columns, scores)
        beside = self._agreement(columns, scores)
        chances = _probabilities(scores + _BESIDE * beside)
        totals = chances @ self.tree.beneath
        is_likely = (totals >= _LEAST_CONFIDENCE) & ~self.tree.is_group
        typings = []
        for row, (column, own, likely) in enumerate(zip(columns, chances, is_likely, strict=True)):
            name, confidence, best = None, None, self.tree.lineages[own.argmax()]
            if (index := next((i for i in best if likely[i]), None)) is not None:
                name = self.tree.types[index].name
                confidence = round(min(float(totals[row, index]), 0.99), 2)
            reasons = self._reasons(column, best, beside[row]) if name else self._doubts(column)
            reasons += [] if column.sample.readable else ["the column could not be read"]
            # In `email_sha256` the word that says what it holds is not the last.
            mentions = (m for m in column.mentions if m.strong and (m.extent or name == "hash"))
            named = tuple(self.tree.types[mention.type] for mention in mentions)
            holds = column.cells.holds
            typings.append(Typing(name, confidence, "; ".join(reasons), own, named, holds))
        return typings

    def _veto_lone_coordinates(self, columns: Sequence[Evidence], scores: Scores) -> None:
        """Any decimals look like degrees, but coordinates come in pairs, and a table has few."""
        norths, easts = _probabilities(scores)[:, self._coordinates].sum(axis=0)
        if min(norths, easts) < 0.05 or norths + easts > 8:
            for row, column in zip(scores, columns, strict=True):
                named = {mention.type for mention in column.mentions if mention.strong}
                row[[index for index in self._coordinates if index not in named]] = VETO

    def _agreement(self, columns: Sequence[Evidence], scores: Scores) -> Scores:
        """How well each type would fit between each column's neighbours."""
        # An empty column between two others does not part them.
        filled = [row for row, column in enumerate(columns) if column.cells.cells]
        beside = np.zeros_like(scores)
        for _ in range(2 if len(filled) > 1 else 0):
            chances = _probabilities(scores + _BESIDE * beside)
            agreement = np.zeros((len(columns), len(self._positional)))
            agreement[filled[1:]] += chances[filled[:-1]] @ self._follows
            agreement[filled[:-1]] += chances[filled[1:]] @ self._precedes
            beside[:, self._positional] = agreement
        return beside

    def _doubts(self, column: Evidence) -> list[str]:
        if column.vetoed:
            name = self.tree.types[column.vetoed[0]].name
            return [f"the header suggests {name}, but the values do not fit"]
        return ["no type stands out" if column.cells.cells else "the sample holds no values"]

    def _reasons(self, column: Evidence, lineage: Sequence[int], beside: Scores) -> list[str]:
        best, *above = lineage
        inherited = [r for index in above for r in column.reasons.get(index, [])]
        reasons = [*column.reasons.get(best, []), *(r for r in inherited if "header" not in r)]
        reasons += ["the columns beside it agree"] if beside[best] > 0.5 else []
        return list(dict.fromkeys(reasons)) or ["the values look like it"]


_classifier = lru_cache(maxsize=2)(_Classifier)


def _probabilities(scores: Scores) -> Scores:
    # Types with no evidence get nothing: together they would outweigh one that has some.
    odds = np.maximum(np.exp(scores) - np.exp(PRIOR), 0)
    return np.asarray(odds / (_UNKNOWN + odds.sum(axis=1, keepdims=True)))
