"""Finds the header of a grid of text: under titles, spread over several rows, or absent.

Every rule starts from the plain case, a header in the first row and data in all the others, and
leaves it only on evidence.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, zip_longest

from ....inference.shares import MOSTLY
from .. import limits
from ..batches import Outline, Row, Rows, filled, is_blank, is_one_text, words
from ..cell_formats import WORDS
from ..columns import CURRENCIES, NO_VALUE, ColumnFormats
from . import first_row
from .cells import DIGITS, IDENTIFYING, is_data, is_usual_header, kind_of

_MOST_TITLES = 100
EVIDENCE_ROWS = 30
HEAD_ROWS = _MOST_TITLES + EVIDENCE_ROWS
PREAMBLE_ROWS = 1000

COMMENT = re.compile(r"\s*(?:#|//|--|[%!;])")
YEAR = re.compile(r"(?:1[89]|2[01])\d\d")
_UNITS = WORDS["units"].union(map(str.lower, CURRENCIES))
_UNIT_WORD = re.compile(r"[$£€]|[^\s/()\[\].'$£€]+")
_UNIT = re.compile(r"\(\D.*\)|\[\D.*\]")


@dataclass
class Candidate:
    """A row that may be the header, with the rows below it."""

    row: Row
    below: Rows

    def _column(self, position: int) -> list[str]:
        return [row[position].strip() for row in self.below if position < len(row)]

    def _usual_kind(self, position: int) -> str:
        kinds = Counter(filter(None, map(kind_of, self._column(position))))
        kind, count = kinds.most_common(1)[0] if kinds else ("word", 0)
        return kind if count >= MOSTLY * kinds.total() else "word"

    @cached_property
    def _kinds(self) -> list[str]:
        return [kind_of(cell) for cell in self.row]

    @cached_property
    def value_columns(self) -> list[int]:
        """The columns in which the cell is a value of the same kind as those below."""
        return [
            position
            for position, kind in enumerate(self._kinds)
            if kind not in ("", "word") and kind == self._usual_kind(position)
        ]

    @cached_property
    def named_columns(self) -> list[int]:
        """The columns of values that the cell stands out from."""
        return [
            position
            for position, kind in enumerate(self._kinds)
            if kind and self._usual_kind(position) not in ("word", kind)
        ]

    @cached_property
    def repeats(self) -> int:
        """How many of the cells are common in their column, repeated headers aside."""
        others = [row for row in self.below if row != self.row]
        columns = zip(self.row, zip_longest(*others), strict=False)
        common = max(len(others) / 8, 1)
        return sum(column.count(cell) > common for cell, column in columns if cell.strip())

    def _counts_columns(self) -> bool:
        """Whether the numbers in the row are labels: 0, 1, 2, or years, or a rising scale."""
        at = [position for position, kind in enumerate(self._kinds) if kind == "number"]
        cells = [self.row[position].strip() for position in at]
        if not at or not self.below:
            return False
        if all(map(YEAR.fullmatch, cells)):
            return not any(all(map(YEAR.fullmatch, filter(None, self._column(p)))) for p in at)
        if at[-1] - at[0] >= len(at) or any(self._kinds[p] != "number" for p in self.value_columns):
            return False
        steps = _steps(cells)
        if steps and set(steps) == {1} and cells[0] in ("0", "1"):
            return True
        if not steps or min(steps) <= 0 or len(steps) < (2 if len(set(steps)) == 1 else 4):
            return False
        return min(_steps(self.below[0][at[0] : at[-1] + 1]), default=0) <= 0

    def is_data(self) -> bool:
        """Whether there is evidence that this is a row like the others."""
        if len(self.row) > 1 and self.row == [str(number) for number in range(len(self.row))]:
            return False
        if self._is_plain_header() or self._counts_columns():
            return False
        if not self.below:
            return any(kind in IDENTIFYING for kind in self._kinds)
        return is_data("first row", first_row.features(self.row, self.below))

    def _is_plain_header(self) -> bool:
        """Words above values, or only the words of headers. Most files need no model."""
        if not set(self._kinds) <= {"", "word"} or self.repeats:
            return False
        return bool(self.named_columns) or all(map(is_usual_header, self.row))

    def is_header(self) -> bool:
        """Whether it clearly is one."""
        return bool(self.below) and self._is_plain_header()

    def has_words_over_numbers(self) -> bool:
        return any(self._usual_kind(position) == "number" for position in filled(self.row))

    def stands_out(self) -> bool:
        """Whether there is evidence that this is a header."""
        return (
            len(self.named_columns) > len(self.value_columns) + self.repeats
            or self._counts_columns()
        )


def _steps(cells: Row) -> list[float]:
    try:
        return [after - before for before, after in pairwise(map(float, cells))]
    except ValueError:
        return []


class Head:
    """The first rows of a grid that are not blank, below the comments that it opens with."""

    def __init__(self, grid: Rows) -> None:
        lines = (line for line, row in enumerate(grid) if not is_blank(row))
        self.lines = list(islice(lines, PREAMBLE_ROWS + EVIDENCE_ROWS))
        self.rows = [grid[line] for line in self.lines]
        self.comments = self._comments()
        del self.lines[: self.comments], self.rows[: self.comments]

    def _comments(self) -> int:
        """How many rows are comments. A header, and even data, may begin with their mark too."""
        count = next((n for n, row in enumerate(self.rows) if not COMMENT.match(row[0])), 0)
        below = [row for row in self.candidate(count).below if not is_comment(row)] if count else []
        if count and not Candidate(self.rows[count], below).is_header():
            width = len(self.rows[count])
            is_cut_so = [len(row) == width and row[-1] != "" for row in self.rows[:count]]
            if is_cut_so[-1]:
                return 0 if all(is_cut_so) else count - 1
        return count

    def candidate(self, index: int) -> Candidate:
        return Candidate(self.rows[index], self.rows[index + 1 : index + 1 + EVIDENCE_ROWS])

    def follows_gap(self, index: int) -> bool:
        """Unless there is one after every row, as where line ends were converted twice."""
        lines = self.lines
        is_spaced = all(after > before + 1 for before, after in pairwise(lines[:EVIDENCE_ROWS]))
        return lines[index] > lines[index - 1] + 1 and not is_spaced

    def first_row(self) -> int:
        """The index of the first row that is not a title."""
        for find in (self._after_preamble, self._after_thin_titles, self._after_full_titles):
            if (start := find()) and not is_table(self.rows[:start]):
                return start
        return 0

    def _after_thin_titles(self) -> int:
        """Most titles fill fewer cells than the rows of the table."""
        rows = self.rows[:HEAD_ROWS]
        # A table with row labels leaves its corner blank.
        if all(map(str.strip, rows[0][1:])) and len(rows[0]) == max(map(len, rows)):
            return 0
        counts = [len(row) - row.count("") for row in rows]
        usual = sorted(counts)[len(counts) * 3 // 4]
        least = max(usual // 2 + 1, min(usual, 3))
        start = next((i for i, n in enumerate(counts[:_MOST_TITLES]) if n >= least), 0)
        if start == 0:
            return 0
        candidate = self.candidate(start)
        if candidate.stands_out():
            return start
        # With no column of values to tell by, the rows above must look like titles themselves.
        phrases = all(counts[i] == 1 and _is_phrase("".join(rows[i])) for i in range(start))
        even = all(len(row) == len(rows[start]) for row in candidate.below[:10])
        unpadded = even and max(map(len, rows[:start])) < len(rows[start]) - 1
        if candidate.is_data():
            apart = unpadded or self.follows_gap(start)
            return start if phrases and len(rows[start]) > 2 and apart else 0
        distinct = len(set(rows[start]) - {""}) == counts[start] >= usual
        titled = phrases or unpadded or self.follows_gap(start)
        short = sum(map(words, rows[start])) <= 4 * counts[start]
        plain = not candidate.value_columns and not candidate.repeats
        return start if titled and distinct and short and plain else 0

    def _after_full_titles(self) -> int:
        """Titles that fill several cells are known only by the clear header that follows them."""
        if len(self.rows) > 3 and self._opens_with_sentence():
            return 1
        for start in range(1, min(len(self.rows) - 1, EVIDENCE_ROWS)):
            if self.follows_gap(start):
                candidate = self.candidate(start)
                if (
                    candidate.stands_out()
                    and not candidate.value_columns
                    and self._are_details(start)
                ):
                    return start
        return 0

    def _after_preamble(self) -> int:
        """A preamble may outnumber its table, whose rows are then those cut evenly to the end."""
        rows = self.rows
        if len(rows[0]) == len(rows[-1]) == len(filled(rows[0])) and not _is_label(rows[0]):
            return 0
        counts = [1 if _is_label(row) else len(row) - row.count("") for row in rows]
        for start in range(1, min(len(rows) - 1, PREAMBLE_ROWS)):
            width, count = len(rows[start]), counts[start]
            if count < 2 or (len(rows[start - 1]) == width and counts[start - 1] >= count):
                continue
            rest = [len(row) for row, n in zip(rows[start:], counts[start:], strict=True) if n > 1]
            unlike = sum(len(rows[n]) != width or 2 * counts[n] <= count for n in range(start))
            if rest[1:2] != [width] or min(rest.count(width) / len(rest), unlike / start) < MOSTLY:
                continue
            candidate = self.candidate(start)
            is_clear = candidate.stands_out() and not candidate.value_columns
            if is_clear or (start > 1 and candidate.is_header()):
                return start
            texts = sum(counts[n] == 1 or is_one_text(rows[n]) for n in range(start))
            if texts >= MOSTLY * start and not _is_one_cell([candidate.row, *candidate.below]):
                is_apart = self.follows_gap(start) or (start > 1 and width > 2)
                if len(rows[0]) == width:  # these may be sparse rows of the table
                    return start if is_apart and not candidate.is_data() else 0
                return start if is_apart or len(candidate.value_columns) == count else 0
        return 0

    def _opens_with_sentence(self) -> bool:
        """Whether the first row is a sentence that its commas have cut up."""
        first, second = self.rows[0], self.candidate(1)
        spaced = [any(cell.startswith(" ") for cell in row[1:]) for row in self.rows[:3]]
        if spaced == [True, False, False] and words(" ".join(first)) > len(first):
            needed = 2
        elif max(map(words, first)) > 5 and len(filled(first)) <= 3:
            needed = max(len(second.row), 2)
        else:
            return False
        distinct = len(set(second.row)) == len(second.row)
        return distinct and len(second.named_columns) >= needed and second.stands_out()

    def _are_details(self, count: int) -> bool:
        """Whether the first rows describe the table that follows, and are no table themselves."""
        first, *rest = self.rows[:count]
        widest, width = (
            max(len(filled(row)) for row in (first, *rest)),
            len(filled(self.rows[count])),
        )
        if first[0].endswith(":") or first[0].startswith("#"):
            return widest <= width
        if widest < width:
            return True
        return widest == width == 2 and not any(
            self.candidate(i).value_columns for i in range(1, count)
        )

    def groups_columns(self, index: int) -> bool:
        """Whether a row names groups of the columns that the next row names."""
        upper, lower = filled(self.rows[index]), filled(self.rows[index + 1])
        if upper in ([0], [0, 1]) or len(lower) < 2:
            return False  # a title, or a label and its value
        return any(position > upper[0] and position not in upper for position in lower)

    def continues_header(self, index: int) -> bool:
        """Whether a row holds the finer names, or the units, of the header above it."""
        row = self.rows[index]
        units = all(_UNIT.fullmatch(row[position].strip()) for position in filled(row))
        if not units and not self.groups_columns(index - 1):
            return False
        candidate = self.candidate(index)
        enough = len(candidate.named_columns) >= (1 if units else 2)
        return enough and not candidate.value_columns and not candidate.repeats


def is_comment(row: Row) -> bool:
    """A mark and then prose, whose commas have spaces after them. `# of users,7` is data."""
    return row[0].startswith(("# ", "// ")) and all(cell[:1] == " " for cell in row[1:])


def _is_label(row: Row) -> bool:
    return row[0].rstrip().endswith(":") and len(filled(row)) <= 2


def is_named(row: Row) -> bool:
    """Whether most of its cells are usual names of columns."""
    cells = [cell for cell in row[:EVIDENCE_ROWS] if cell.strip()]
    return 2 * sum(is_usual_header(cell) and not DIGITS.search(cell) for cell in cells) > len(cells)


def is_table(rows: Rows) -> bool:
    """Rather than comments, prose or the details of an export: labels and their values."""
    rows = [
        row for row in rows if not (is_one_text(row) or COMMENT.match(row[0]) or _is_label(row))
    ]
    if len(rows) < 3:
        return False
    wide = Counter(len(row) for row in rows if len(filled(row)) > 2)
    if max(wide.values(), default=0) > max(len(rows) / 2, 2):
        return True
    first = Candidate(rows[0], rows[1:EVIDENCE_ROWS])
    has_values = first.stands_out() or bool(first.value_columns)
    return is_named(first.row) or (has_values and (len(rows) > 3 or len(filled(rows[-1])) > 2))


def _is_one_cell(rows: Rows) -> bool:
    """Whether the separators may be the commas in sentences, or in numbers."""
    column = ColumnFormats()
    column.see([",".join(row) for row in rows])
    is_prose = any(cell[:1] == " " and kind_of(cell) == "word" for cell in rows[0][1:])
    return is_prose or bool(column.formats)


def _is_units(candidate: Candidate) -> bool:
    """Whether a row has units above numbers, and nothing else but a label that says so."""
    cells = {n: candidate.row[n].strip() for n in filled(candidate.row)}
    found = set(_UNIT_WORD.findall(" ".join(cells.values()).lower()))
    unknown = found - _UNITS - WORDS["unit_labels"] - NO_VALUE
    if len(candidate.row) < 2 or len(candidate.below) < 2 or not found & _UNITS:
        return False
    if len(unknown) > len(found & _UNITS) or any(word[0].isdigit() for word in unknown):
        return False  # 5 kg is a value
    return not candidate.repeats and all(
        position in candidate.named_columns or cell.lower() in WORDS["unit_labels"]
        for position, cell in cells.items()
        if cell not in NO_VALUE
    )


def _is_underline(row: Row, header: Row) -> bool:
    """As sqlcmd and SQL*Plus write one. Up to three dashes may mark a missing value."""
    cells = set(map(str.strip, row))
    is_dashes = not "".join(cells).strip("-=") and not cells <= NO_VALUE
    return is_dashes and filled(row) == filled(header)


def _is_phrase(cell: str) -> bool:
    return words(cell) > 1 or cell.startswith(("#", "```"))


def after_header(grid: Rows, outline: Outline) -> Rows:
    """The rows below the header, which goes into `outline`."""
    head = Head(grid)
    if not head.rows:
        return []
    limits.check_width(max(len(row) - row.count("") for row in head.rows[:HEAD_ROWS]))
    outline.left_out["title line"] += head.comments
    start = head.first_row()
    first = head.candidate(start)
    if not first.is_header() if outline.plan.doubts_header else first.is_data():
        outline.left_out["title line"] += start
        outline.notes["header"] = (
            "the first row is like the others, so it was not taken as a header"
        )
        return grid[head.lines[start] :]
    end = start + 1
    while end < min(len(head.rows), start + 4) and head.continues_header(end):
        end += 1
    while (
        start
        and not head.follows_gap(start)
        and len(head.rows[start - 1]) == len(head.rows[start])
        and len(filled(head.rows[start - 1])) > 1
        and head.groups_columns(start - 1)
    ):
        start -= 1
    outline.left_out["title line"] += start
    outline.headers = _join_header(head.rows[start:end])
    outline.titles = head.rows[:start]
    if end - start == 1 and len(set(outline.headers) - {""}) > 1 and not first.value_columns:
        outline.header_row = first.row
    if end - start > 1:
        outline.notes["header"] = f"{end - start} rows were joined into the header"
    if end < len(head.rows) and _is_underline(head.rows[end], head.rows[end - 1]):
        outline.left_out["underline"] += 1
        end += 1
    if end < len(head.rows) and _is_units(head.candidate(end)):
        units = (f"column {n + 1} in {head.rows[end][n].strip()}" for n in filled(head.rows[end]))
        outline.notes["units"] = f"the row of units has {', '.join(units)}"
        outline.left_out["units row"] += 1
        end += 1
    elif end + 2 < len(head.rows) and not DIGITS.search("".join(head.rows[end])):
        second = head.candidate(end)
        if not second.value_columns and not second.repeats and second.has_words_over_numbers():
            outline.notes["units"] = "the first row may hold units or subheadings, and was kept"
    return grid[head.lines[end - 1] + 1 :]


def _join_header(rows: Rows) -> list[str]:
    """One name a column. A group's name carries over the blanks to its right, as if merged."""
    headers = []
    path = [""] * len(rows)
    for position in range(max(map(len, rows))):
        cells = [row[position].strip() if position < len(row) else "" for row in rows]
        level = next((level for level, cell in enumerate(cells) if cell), 0)
        path[level:] = cells[level:]
        headers.append(" ".join(filter(None, path)))
    return headers
