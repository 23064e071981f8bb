"""Finds the rows that total others. A word such as Total is never enough: it is also a company."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from ....inference.shares import NEARLY_ALL
from ..batches import Outline, Row, Rows, filled
from ..cell_formats import WORDS
from ..columns import CURRENCIES, NO_VALUE, ColumnFormats, unit_of
from .headers import EVIDENCE_ROWS, Candidate

_EXACT, _ROUNDED = 10_000, 100  # a total may be off by one part in so many
_NO_CHANCE = 100  # a smaller number may well equal the sum of a few others
_LEVELS = 3  # of subtotals within each other
_LABELS = WORDS["totals"] | WORDS["subtotals"]
_WORD = re.compile(r"\w+")
_NEGATIVE = re.compile(r"(?<!\d[.,])[-−(]")
_NOT_DIGITS = re.compile(r"[^\d.]"), re.compile(r"[^\d,]")

Amounts = dict[tuple[int, int], float]  # by column, and read with a decimal point or a comma


@dataclass
class _Sums:
    sums: Amounts = field(default_factory=lambda: defaultdict(float))
    rows: int = 0

    def add(self, amounts: Amounts) -> None:
        self.rows += bool(amounts)
        for key, amount in amounts.items():
            self.sums[key] += amount

    def prove(
        self, amounts: Amounts, every: bool, parts: int = _EXACT, is_shaped: bool = False
    ) -> bool:
        """Whether a row's numbers are these sums. Unless `every`, some may be means or rates.

        A row that `is_shaped` as a subtotal may sum a single row, and numbers of any size.
        """
        equal = {
            column: abs(amount)
            for (column, mark), amount in amounts.items()
            if abs(amount - self.sums[column, mark]) * parts <= abs(amount)
        }
        largest, rows = max(equal.values(), default=0), self.rows + is_shaped
        if rows > 1 and equal and equal.keys() == {column for column, _ in amounts}:
            return is_shaped or largest > 3  # the id 3 follows 1 and 2
        if is_shaped:
            return rows > 2 and largest > 3
        return not every and rows > 2 and largest >= _NO_CHANCE

    def reached(self, amounts: Amounts, most: float = math.inf) -> bool:
        """Whether one of a row's numbers is about as large as its sum, or up to `most` times so."""
        ratios = (amount / self.sums[key] for key, amount in amounts.items() if self.sums[key])
        return self.rows > 2 and any(NEARLY_ALL <= ratio <= most for ratio in ratios)


class Totals:
    """Takes a table's rows, a batch at a time. Few tables need to be added up, so few are."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._sums = [_Sums() for _ in range(_LEVELS + 1)]  # from the innermost group outward
        self._latest: dict[int, str] = {}  # by column, the last cell that was kept and not empty
        self._is_first = True

    @property
    def _all(self) -> _Sums:
        return self._sums[-1]

    def without(self, rows: Rows, last: bool = False) -> Rows:
        outline, is_only = self._outline, last and self._is_first
        if outline.plan.keeps_all:
            return rows
        self._is_first = False
        is_whole = is_only or outline.plan.parses_all
        labels = _labels(rows)
        above = rows[-EVIDENCE_ROWS - 1 : -1]
        has_foot = last and len(above) > 1
        is_bare = has_foot and _has_gaps(rows[-1], above) and not _texts(rows[-1])
        if not (labels or is_bare or outline.plan.parses_all):
            return rows
        if not is_whole:
            self._sums = [_Sums() for _ in self._sums]
        kept: Rows = []
        for index, row in enumerate(rows):
            amounts, label = _amounts(row), labels.get(index)
            if has_foot and index == len(rows) - 1 and (label or is_bare):
                is_total = self._is_foot(row, label, above, is_whole)
            elif is_only and label and not index:
                below = _Sums()
                for other in rows[1:]:
                    below.add(_amounts(other))
                is_total = len(_texts(row)) == 1 and below.prove(amounts, every=True)
            else:
                is_total = label is not None and self._closes_group(row, label, every=True)
                if is_total and not is_only:
                    outline.parse_all()
            if is_total:
                outline.left_out["totals row"] += 1
            else:
                kept.append(row)
                self._latest.update((n, cell) for n, cell in enumerate(row) if cell)
                for sums in self._sums:
                    sums.add(amounts)
        return kept

    def _closes_group(self, row: Row, label: str, every: bool) -> bool:
        """Whether the row sums a group. If so, that group and those within it begin anew.

        Beside its label, a subtotal may name its group, and the last total its currency.
        """
        texts, amounts = _texts(row), _amounts(row)
        is_subtotal = not WORDS["subtotals"].isdisjoint(text.lower() for text in texts)
        if len(texts) > 1 + (is_subtotal or not every):
            return False
        is_shaped = is_subtotal
        if label and len(filled(row)) < len(self._latest):  # Colgate Total fills all its cells
            is_grand = not every and self._outline.left_out["totals row"] > 0
            is_shaped |= is_grand or _names_group(label, self._latest.values())
        for level, sums in enumerate(self._sums):
            if sums.prove(amounts, every, is_shaped=is_shaped):
                for inner in range(min(level + 1, _LEVELS)):
                    self._sums[inner] = _Sums()
                return True
        return False

    def _is_foot(self, row: Row, label: str | None, above: Rows, is_whole: bool) -> bool:
        amounts = _amounts(row)
        if not label:
            if not is_whole and self._all.reached(amounts):
                self._outline.parse_all()
            sizes = {column: abs(amount) for (column, _), amount in amounts.items() if amount}
            is_chance = len(sizes) < 2 and sum(sizes.values()) < _NO_CHANCE
            return self._all.rows > 2 and not is_chance and self._closes_group(row, "", every=True)
        if len(_texts(row)) == 1 and len(label.split()) <= 2 and amounts:
            place, column = row.index(label), ColumnFormats()
            column.see([cell for other in above for cell in other[place : place + 1]])
            is_plain = WORDS["grand"].issuperset(_name_in(label))  # unlike Total Wine
            if place in Candidate(row, above).named_columns and (is_plain or column.formats):
                return True  # under numbers, dates or codes
            if is_whole and self._all.prove(amounts, every=True, parts=_ROUNDED):
                return True
            most = 1 / NEARLY_ALL if is_whole else math.inf
            if is_plain and _has_gaps(row, above) and self._all.reached(amounts, most):
                return True
        if not is_whole and self._all.reached(amounts):
            self._outline.parse_all()
        if self._closes_group(row, label, every=False):
            return True
        if amounts and len(_texts(row)) == 1:
            note = "the last row is called a total, but does not add up, and was kept"
            self._outline.notes["total"] = note
        return False


def _labels(rows: Rows) -> dict[int, str]:
    """By row, a cell that begins or ends with a word for a total."""
    lines = [" ".join(row).lower() for row in rows]
    text = "\n".join(lines)
    words = {word for word in _LABELS if word in text}
    return {
        index: cell
        for word in words
        for index, line in enumerate(lines)
        if word in line
        for cell in rows[index]
        if (found := _WORD.findall(cell.lower())) and word in (found[0], found[-1])
        if len(found) <= 6
    }


def _name_in(label: str) -> list[str]:
    return [word for word in _WORD.findall(label.lower()) if word not in _LABELS]


def _names_group(label: str, above: Iterable[str]) -> bool:
    """As `North Total` does, below a row of North."""
    name = _name_in(label)
    return bool(name) and any(_WORD.findall(cell.lower()) == name for cell in above)


def _has_gaps(row: Row, above: Rows) -> bool:
    """Whether it leaves empty a column that all the rows above fill."""
    empty = set(filled(above[0])).difference(filled(row))
    return any(all("".join(other[n : n + 1]).strip() for other in above) for n in empty)


def _is_amount(cell: str) -> bool:
    return unit_of(cell) in ("", "%") or unit_of(cell) in CURRENCIES


def _texts(row: Row) -> list[str]:
    cells = (cell for cell in map(str.strip, row) if cell not in NO_VALUE)
    return [cell for cell in cells if not _is_amount(cell)]


def _amounts(row: Row) -> Amounts:
    amounts = {}
    for column, cell in enumerate(row):
        if cell and _is_amount(cell):
            sign = -1 if _NEGATIVE.search(cell) else 1
            for mark, rest in enumerate(_NOT_DIGITS):
                with suppress(ValueError):
                    amounts[column, mark] = sign * float(rest.sub("", cell).replace(",", "."))
    return amounts
