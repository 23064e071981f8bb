"""Finds where one table ends and another begins, in a file or a sheet that stacks several."""

from itertools import dropwhile, takewhile

from ..batches import Outline, Row, Rows, filled, is_blank
from .cells import DIGITS, is_usual_header
from .headers import EVIDENCE_ROWS, HEAD_ROWS, PREAMBLE_ROWS, YEAR, Candidate, is_named, is_table


def next_table(rows: Rows, outline: Outline, has_begun: bool) -> tuple[int, int] | None:
    """Where this table ends, and where the next one's header is. Between them are its titles.

    Unless the table `has_begun` before these rows, they may open with a preamble.
    """
    for index in range(2, len(rows) - 1):
        row, previous = rows[index], rows[index - 1]
        if (len(row) == len(previous) and any(previous[1:])) or not any(row[1:]):
            continue
        start = index
        while start and not any(rows[start - 1][1:]):
            start -= 1
        if start < 2 or is_blank(rows[start - 2]):
            continue  # gaps mean nothing in a file that has one after each row
        gap = next((n for n in range(start, index) if is_blank(rows[n])), None)
        if (gap is None and not _is_recut(rows, start, index)) or not _may_be_header(row):
            continue
        end = gap or start
        earlier = [*rows[: min(start, HEAD_ROWS)], outline.headers]
        if (
            _opens_table(rows, start, index, earlier)
            and _names(row) not in map(_names, earlier)
            and (has_begun or is_table(rows[: min(end, PREAMBLE_ROWS)]))
        ):
            return end, index
    return None


def _is_recut(rows: Rows, start: int, index: int) -> bool:
    """Whether the rows before `start` have one number of cells, and those from `index` another."""
    before, after = len(rows[start - 1]), len(rows[index])
    if before == after or len(rows[start - 2]) != before:
        return False
    return {len(row) for row in rows[index + 1 : index + 4] if len(row) > 1} == {after}


def _names(row: Row) -> list[str]:
    return [cell.lower() for cell in map(str.strip, row) if cell]


def _may_be_header(row: Row) -> bool:
    """Words, and perhaps a run of years."""
    values = [c for c in map(str.strip, row) if DIGITS.search(c) and not any(map(str.isalpha, c))]
    if not all(map(YEAR.fullmatch, values)):
        return False
    is_run = not values or 0 < int(max(values)) - int(min(values)) <= 5 * len(values)
    return is_run and len(set(_names(row))) > 1


def _opens_table(rows: Rows, start: int, index: int, earlier: Rows) -> bool:
    """A data row may have words where the others have numbers, so that alone is no header."""
    row, between = rows[index], rows[start:index]
    above = [other for other in rows[max(start - EVIDENCE_ROWS, 0) : start] if filled(other)[1:]]
    after = dropwhile(is_blank, rows[index + 1 : index + 1 + EVIDENCE_ROWS])
    header = Candidate(row, list(takewhile(lambda other: not is_blank(other), after)))
    as_data = Candidate(row, above[1:])  # the first may be a header
    is_recut = _is_recut(rows, start, index)
    if not (above and header.below) or header.repeats or (as_data.value_columns and not is_recut):
        return False
    has_names = is_named(row) and sum(map(is_named, above)) < 2  # as in a glossary
    is_titled, is_clear = not all(map(is_blank, between)), len(header.named_columns) > 1
    if not any(map(is_blank, between)):
        return header.stands_out() and (has_names or is_clear) and not header.is_data()
    width = max(filled(other)[-1] for other in (row, *header.below))
    is_narrower = len(header.below) > 1 and all(filled(other)[-1] > width for other in above)
    is_new = is_recut or is_narrower
    is_new |= has_names and (is_titled or is_clear or all(map(is_usual_header, _names(row))))
    if not is_new and header.stands_out():
        firsts = (_names(other)[0] for other in earlier if _may_be_header(other))
        is_retyped = len(header.below) > 1 and header.named_columns != as_data.named_columns
        is_new = is_titled or is_retyped or _names(row)[0] in firsts
    return is_new and not header.is_data() and (is_recut or not as_data.is_data())
