"""Adds up what a column's own header and cells say, as the log odds of each type against "unknown".

Cells that a type does not allow veto it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..samples import ColumnSample
from ..text import is_word
from .header_evidence import Mention
from .model_evidence import PRIOR, CellModel, HeaderModel, Scores
from .value_evidence import DECISIVE, Cells, Recognizers
from .vocabulary import WORDS, TypeTree

VETO = -30.0
_NAMED, _QUALIFIED, _HINTED, _OUTRANKED = 6.0, 3.5, 2.2, 1.0
# A header that means something, and not this type; and one that names another type.
_UNMENTIONED, _CONTRADICTED = -2.0, -4.0
_FITS, _INHERITED = 1.0, -4.5


@dataclass
class Evidence:
    """One column's, as it is gathered."""

    cells: Cells
    mentions: list[Mention]
    reasons: dict[int, list[str]] = field(default_factory=dict)
    vetoed: list[int] = field(default_factory=list)

    @property
    def sample(self) -> ColumnSample:
        return self.cells.column

    def note(self, index: int, reason: str) -> None:
        self.reasons.setdefault(index, []).append(reason)


class Scorer:
    def __init__(self, tree: TypeTree, recognizers: Recognizers) -> None:
        self.tree, self.recognizers = tree, recognizers
        self.cell_model, self.header_model = CellModel(tree), HeaderModel(tree)
        self._phone = tree.indexes["phone_number"]
        self._formats = tree.named("hash", "uuid", "timestamp")
        self._vague = tree.named("identifier", "code", "category")
        # A subtype that the value model does not know takes some of its parent's evidence.
        self._subtypes = [
            lineage[:2]
            for lineage in tree.lineages
            if len(lineage) > 2 and lineage[0] not in self.cell_model.known
        ]

    def log_odds(self, columns: Sequence[Evidence]) -> Scores:
        """Also notes each column's reasons and vetoes."""
        values = self._weigh_cells(columns)
        meanings = self.header_model.evidence([column.sample for column in columns]).clip(0, _NAMED)
        builtin = slice(self.tree.first_user)
        meanings[:, builtin] = meanings[:, builtin].clip(max=_QUALIFIED)
        for column, row, meaning in zip(columns, values, meanings, strict=True):
            row += self._weigh_header(column, row, meaning)
        values[:, self.tree.is_group] = VETO
        return values + PRIOR

    def _weigh_cells(self, columns: Sequence[Evidence]) -> Scores:
        modelled = self.cell_model.evidence([column.sample for column in columns])
        values = modelled.copy()
        for column, row in zip(columns, values, strict=True):
            if not column.cells.cells:
                row[:] = 0
            elif "integer" in column.cells.holds:
                # Bare digits are a phone number only if a header or a numbering plan says so.
                row[self._phone] = min(row[self._phone], 3)
            for finding in self.recognizers.findings(column.cells):
                if finding.strength > 2:
                    # Of two types whose patterns fit, the finer one says more.
                    is_subtype = len(self.tree.lineages[finding.type]) > 2
                    finer = is_subtype or finding.type >= self.tree.first_user
                    bonus = 1.5 * (finer and finding.strength > 10)
                    row[finding.type] = max(row[finding.type], finding.strength + bonus)
                    column.note(finding.type, finding.reason)
        for subtype, parent in self._subtypes:
            values[:, subtype] = np.maximum(values[:, subtype], values[:, parent] + _INHERITED)
        for row, index in zip(*np.nonzero((modelled > 2.5) & (modelled == values)), strict=True):
            if columns[row].cells.cells:
                columns[row].note(int(index), "the values look like it")
        return values

    def _weigh_header(self, column: Evidence, values: Scores, meaning: Scores) -> Scores:
        """The header's evidence for each type, with the vetoes of those that are possible."""
        mentioned = [mention.type for mention in column.mentions]
        possible = {*mentioned, *np.flatnonzero(values + meaning > 1.5).tolist()}
        fits = {index: self.recognizers.fit(index, column.cells) for index in possible}
        vetoed = {
            i for i, fit in fits.items() if fit is not None and fit < 0.4 and values[i] < DECISIVE
        }
        mentions = [mention for mention in column.mentions if mention.type not in vetoed]
        extent = max((mention.extent for mention in mentions if mention.strong), default=0)
        words = column.sample.words.split()
        meaningful = any(len(w) > 2 and w not in WORDS["meaningless"] and is_word(w) for w in words)
        weights = np.full(len(values), _CONTRADICTED if extent else _UNMENTIONED * meaningful)
        if "text" not in column.cells.holds and meaningful:
            # Bare numbers look like too many things to go against a header.
            weights[self.cell_model.known] = _CONTRADICTED - 1
        if all(m.type in self._vague for m in mentions if m.strong and m.extent == extent):
            # Anything can be called a code or a type.
            weights[values > 8.5] = _UNMENTIONED * meaningful
            weights[self.tree.first_user :] = _HINTED if extent else -1.0 * meaningful
        for index in np.flatnonzero(meaning > 0.5).tolist():
            if index >= self.tree.first_user or not (extent or index in mentioned):
                weights[index] = meaning[index]
                column.note(index, "the header means much the same")
        for mention in sorted(mentions, key=lambda mention: _weight(mention, extent)):
            if mention.strong and mention.extent == extent > 0:
                # What is beneath the type that the header names is no contradiction.
                finer = self.tree.beneath[:, mention.type] > 0
                weights[finer] = np.maximum(weights[finer], 0)
                # The value model may doubt a header, but only a veto overrules one.
                values[mention.type] = max(values[mention.type], 0.6)
                if self.tree.types[mention.type].sensitivity != "none" and fits[mention.type]:
                    # A token may well be a UUID, and a birth date a timestamp.
                    borrowed = values[self._formats].max() - 3
                    values[mention.type] = max(values[mention.type], borrowed)
            weights[mention.type] = max(weights[mention.type], _weight(mention, extent))
        for index in dict.fromkeys(mention.type for mention in mentions):
            named = weights[index] == _NAMED
            column.note(index, "the header names it" if named else "the header suggests it")
            if (fits[index] or 0) > 0.8 and index not in self.cell_model.known:
                weights[index] += _FITS
        for index in {m.type for m in mentions if weights[m.type] >= _NAMED}:
            coarser = [other for other in self.tree.lineages[index][1:] if weights[other] < _NAMED]
            weights[coarser] = np.minimum(weights[coarser], -1)
        column.vetoed = [m.type for m in column.mentions if m.type in vetoed and m.strong]
        weights[list(vetoed)] = VETO
        return weights


def _weight(mention: Mention, best_extent: float) -> float:
    if mention.extent < best_extent:
        return _OUTRANKED if mention.strong and mention.extent else _UNMENTIONED
    if mention.strong:
        return _NAMED if mention.extent else _QUALIFIED
    return _HINTED if mention.extent else 0.0
