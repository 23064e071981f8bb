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
        if (len(row) == len(previous) and any(previous[1:])) or not _may_be_header(row):
            continue
        start = index
        while start and len(filled(rows[start - 1])) < 2:
            start -= 1
        end = next((n for n in range(start, index) if is_blank(rows[n])), start)
        above = [other for other in rows[max(start - EVIDENCE_ROWS, 0) : start] if any(other[1:])]
        after = dropwhile(is_blank, rows[index + 1 : index + 1 + EVIDENCE_ROWS])
        header = Candidate(row, list(takewhile(lambda other: not is_blank(other), after)))
        if not above or not header.below or row == outline.header_row:
            continue
        earlier = [*rows[: min(start, HEAD_ROWS)], outline.headers]
        if (
            _opens_table(header, above, rows[end:index], earlier)
            and not any(_names(row) == _names(other) for other in earlier)
            and (has_begun or is_table(rows[: min(end, PREAMBLE_ROWS)]))
        ):
            return end, index
    return None


def _names(row: Row) -> list[str]:
    return [cell.lower() for cell in map(str.strip, row) if cell]


def _may_be_header(row: Row) -> bool:
    """Words, and perhaps a run of years."""
    values = [c for c in map(str.strip, row) if not any(map(str.isalpha, c)) and DIGITS.search(c)]
    return len(values) != 1 and all(map(YEAR.fullmatch, values)) and len(set(_names(row))) > 1


def _opens_table(header: Candidate, above: Rows, between: Rows, earlier: Rows) -> bool:
    """A data row may have words where the others have numbers, so that alone is no header."""
    row, as_data = header.row, Candidate(header.row, above[1:])  # the first may be a header
    is_apart = any(map(is_blank, between))
    lengths = set(map(len, above[-3:]))
    is_recut = len(row) not in lengths and all(len(other) == len(row) for other in header.below[:3])
    if not (is_apart or (is_recut and len(lengths) == 1)) or header.repeats or header.is_data():
        return False
    if not is_recut and (as_data.value_columns or as_data.is_data()):
        return False
    has_names = is_named(row) and sum(map(is_named, above)) < 2  # as in a glossary
    is_titled = not all(map(is_blank, between))
    if not is_apart:
        return header.stands_out() and (has_names or len(header.named_columns) > 1)
    ends = [filled(other)[-1] for other in above if filled(other)]
    is_recut |= max(filled(other)[-1] for other in (row, *header.below)) < min(ends)
    has_names &= (
        is_titled or len(header.named_columns) > 1 or all(map(is_usual_header, _names(row)))
    )
    if is_recut or has_names or not header.stands_out():
        return is_recut or has_names
    firsts = [_names(other)[0] for other in earlier if _may_be_header(other)]
    is_retyped = header.named_columns != as_data.named_columns
    return is_retyped or is_titled or _names(row)[0] in firsts
