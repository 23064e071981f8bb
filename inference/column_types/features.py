"""The types that a column might have, and what speaks for and against each.

No feature says which type a candidate is, so a type that no model has met is weighed as any other.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..samples import TableSample
from ..text import in_english, is_word
from ..vectors import Indexes
from .header_evidence import HeaderIndex, Mention
from .model_evidence import LOOKS, SIMILARITIES, USUAL, Linear, Models, Scores
from .value_evidence import DECISIVE, FINDINGS, LISTED, Cells, Recognizers, by_elements
from .vocabulary import HOLDS, WORDS, TypeTree

# A model's guess is a candidate from this probability, and a type is none below this fit.
_LEAST_CHANCE, _LEAST_FIT = 0.02, 0.4
_NAMED, _HINTED = "the header names it", "the header suggests it"
_PARTLY, _QUALIFIED = "the header ends in its name", "a word of the header names it"
_FITS, _BESIDE = "the values have its format", "the columns beside it agree"
_OF_TABLE = "its table's name suggests it"
_OF_HEADERS = (_NAMED, _HINTED, _PARTLY, _QUALIFIED, _OF_TABLE)
# Evidence quotes the reasons. More of a rising feature never lowers a probability.
REASONS = (*_OF_HEADERS, *FINDINGS, LOOKS, *SIMILARITIES, _FITS, _BESIDE)
RISING = (*REASONS, USUAL)


class Column(NamedTuple):
    """The phrases in its header and in its table's name, whatever the cells say."""

    cells: Cells
    mentions: list[Mention]
    of_table: list[Mention]


class Candidates(NamedTuple):
    """`rows`, `types` and each of `features` have an entry for each candidate."""

    columns: list[Column]
    rows: Indexes
    types: Indexes
    features: dict[str, NDArray[np.float64]]


class Evidence:
    def __init__(self, tree: TypeTree, linear: Linear) -> None:
        self.tree, self.models = tree, Models(tree, linear)
        self._headers, self._recognizers = HeaderIndex(tree.types), Recognizers(tree)
        self._follows = tree.beneath @ tree.matrix([kind.follows for kind in tree.types]).T
        self._precedes = tree.beneath @ tree.matrix([kind.precedes for kind in tree.types]).T
        self._is_vague = np.array([kind.name in WORDS["vague_types"] for kind in tree.types])
        above = (tree.beneath > 0) & ~np.eye(len(tree.types), dtype=bool)
        others = (tree.beneath + tree.beneath.T) == 0
        self._relatives = {"a broader type": above, "a finer type": above.T, "another type": others}
        self._traits = {
            "the value model knows it": self.models.knows_values,
            "the linear model knows it": self.models.knows_labels,
            "it is sensitive": [t.sensitivity != "none" for t in tree.types],
            "it is vague": self._is_vague,
            "it has a pattern": [bool(t.pattern) for t in tree.types],
            "it has examples": [bool(t.examples) for t in tree.types],
            "its examples are codes": [bool(re.search(r"\d", str(t.examples))) for t in tree.types],
            "it has usual neighbours": (self._follows + self._precedes).any(axis=0),
            "its depth in the tree": above.sum(axis=1),
        }

    def candidates(self, tables: Sequence[TableSample]) -> Candidates:
        columns = [column for table in tables for column in self.read(table)]
        found = self._gather(columns)
        rows, types = np.nonzero(found.pop("possible"))
        shown = np.max([found[name] for name in DECISIVE], axis=0)
        specific = found[_NAMED] * ~self._is_vague
        guesses = np.max([specific, shown, found[LISTED], found[LOOKS], found[USUAL]], axis=0)
        found |= self._around(columns, [len(t.columns) for t in tables], guesses)
        features = {name: scores[rows, types] for name, scores in found.items()}
        rivals = {
            "the header names": specific,
            "the header vaguely names": found[_NAMED] - specific,
            "the header suggests": found[_HINTED],
            "its table suggests": found[_OF_TABLE],
            "the values show": shown,
            "the values are listed for": found[LISTED],
            "the values look like": found[LOOKS],
            "such a column is usually of": found[USUAL],
        }
        for relative, matrix in self._relatives.items():
            for name, scores in rivals.items():
                features[f"{name} {relative}"] = scores[rows].max(1, where=matrix[types], initial=0)
        for name in SIMILARITIES:
            features[f"{name}, less the best"] = features[name] - found[name].max(axis=1)[rows]
        features |= {name: np.array(own, float)[types] for name, own in self._traits.items()}
        facts = [_facts(column.cells) for column in columns]
        features |= {name: np.array([f[name] for f in facts], float)[rows] for name in facts[0]}
        # A product's last digits depend on its batch.
        return Candidates(columns, rows, types, {n: own.round(4) for n, own in features.items()})

    def read(self, table: TableSample) -> Iterator[Column]:
        """A header that names no type may do so in English, or else the start of a comment may."""
        name, *headers = in_english([table.name, *(column.name for column in table.columns)])
        for column, english in zip(map(by_elements, table.columns), headers, strict=True):
            mentions = self._headers.of_column(column, table.name)
            if english != column.words and not _names_a_type(mentions):
                column = replace(column, name=english)
                mentions = self._headers.of_column(column, name)
            if column.comment and not _names_a_type(mentions):
                start = re.split("[.,;:\n]", column.comment[:80])[0]
                if _names_a_type(found := self._headers.mentions(start)):
                    column, mentions = replace(column, name=start), mentions + found
            yield Column(Cells(column), mentions, self._headers.mentions(name))

    def _gather(self, columns: Sequence[Column]) -> dict[str, Scores]:
        """What each column says by itself. Types that its cells rule out get nothing."""
        found = self.models.evidence([column.cells for column in columns])
        names = (*_OF_HEADERS, *FINDINGS, _FITS, "possible", "the words that name it")
        found |= {name: np.zeros_like(found[LOOKS]) for name in names}
        likely = np.maximum(found[LOOKS], found[USUAL]) > _LEAST_CHANCE
        if len(self.tree.types) > (first := self.tree.first_user):
            for name in SIMILARITIES:
                likely[range(len(columns)), first + found[name][:, first:].argmax(axis=1)] = True
        for row, column in enumerate(columns):
            possible = {*np.flatnonzero(likely[row]).tolist(), *(m.type for m in column.mentions)}
            certain = set()
            for index, name, value in self._recognizers.findings(column.cells):
                found[name][row, index] = value
                possible.update([index] * (value > 0))
                certain.update([index] * (name in DECISIVE and value > _LEAST_FIT))
            for index in possible:
                fit = 1 if index in certain else self._recognizers.fit(index, column.cells)
                if (fit is None or fit >= _LEAST_FIT) and not self.tree.is_group[index]:
                    found["possible"][row, index], found[_FITS][row, index] = 1, fit or 0
            found[_OF_TABLE][row, [m.type for m in column.of_table if m.extent]] = 1
            mentions = [m for m in column.mentions if found["possible"][row, m.type]]
            best = max(((m.extent, m.is_whole) for m in mentions if m.strong), default=(0, False))
            for m in sorted(mentions, key=lambda mention: mention.extent):
                is_best = m.extent and (m.extent, m.is_whole) >= best
                strong = _NAMED if is_best else _PARTLY if m.extent else _QUALIFIED
                found[strong if m.strong else _HINTED][row, m.type] = m.strong or m.extent > 0
                found["the words that name it"][row, m.type] = m.extent
        return found | {n: found[n] * found["possible"] for n in (LOOKS, USUAL, *names)}

    def _around(self, columns: list[Column], sizes: list[int], own: Scores) -> dict[str, Scores]:
        """What the rest of its table says, from each column's own guesses."""
        beside, alike = np.zeros_like(own), np.zeros_like(own)
        for rows in np.split(np.arange(len(columns)), np.cumsum(sizes)):
            # An empty column between two others does not part them.
            filled = [row for row in rows if columns[row].cells.cells]
            beside[filled[1:]] += (own[filled[:-1]] @ self._follows).clip(max=1)
            beside[filled[:-1]] += (own[filled[1:]] @ self._precedes).clip(max=1)
            alike[rows] = own[rows].sum(axis=0) - own[rows]
        return {_BESIDE: beside, "other columns of its table might have it": alike}


def _names_a_type(mentions: Sequence[Mention]) -> bool:
    return any(mention.strong and mention.extent for mention in mentions)


def _facts(cells: Cells) -> dict[str, float]:
    words, head = cells.column.words.split(), cells.column.present[:32]
    meaningful = sum(len(w) > 2 and w not in WORDS["meaningless"] and is_word(w) for w in words)
    return {
        "the header's words": len(words),
        "the header's meaningful words": meaningful,
        "distinct values": len(cells.cells),
        "the share of values that differ": len(set(head)) / max(1, len(head)),
        "the values' length": sum(map(len, cells.cells)) / max(1, len(cells.cells)),
        **{f"it can be read as {name}": name in cells.holds for name in HOLDS},
    }
