"""Finds the rows of the table in a grid of text: below its header, and above its footnotes."""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice

from ..batches import Block, Outline, Row, Rows, filled, is_blank, is_one_text, words
from .cells import person_share
from .headers import EVIDENCE_ROWS, HEAD_ROWS, after_header, is_comment
from .stacks import next_table
from .totals import Totals

_MOST_FOOTNOTES = 50

_WORD = re.compile(r"[^\W\d]{3}")
_FOOTNOTE = re.compile(
    r"(?:(?:data )?sources?|(?:foot)?notes?|n\.?b\.?|key|total \w+)\s*:|\(\d+ rows?\b|```"
    r"|(?:generated|exported|printed|downloaded|last updated)(?: on| by| at|:)"
    r"|[*†‡].* |©|# |copyright ",
    re.IGNORECASE,
)


def table_rows(batches: Iterable[Rows | Block], outline: Outline) -> Iterator[Rows | Block]:
    """The data rows of a grid. Its headers, and a count of all else, go into `outline`.

    The first batch holds the first headers.HEAD_ROWS rows, and the last rows never come as a Block.
    """
    totals = Totals(outline)
    held: Rows = []
    passed, is_counted = outline.plan.start, True  # the rows of the grid above those held
    for number, batch in enumerate(_below(iter(batches), passed)):
        if isinstance(batch, Block):
            if held:
                yield totals.without(_data_rows(held, outline))
            held, is_counted = [], False
            yield batch
            continue
        if number:
            cut = max(_earliest_footnote(held) - EVIDENCE_ROWS, 0)
            yield totals.without(_data_rows(held[:cut], outline))
            passed, batch = passed + cut, held[cut:] + batch
        if found := not outline.plan.keeps_all and next_table(batch, outline, has_begun=number > 0):
            if not is_counted:
                outline.parse_all()
            end, header = found
            outline.next_start = passed + header
            outline.left_out["title line"] += sum(not is_blank(row) for row in batch[end:header])
            outline.notes["stack"] = "another table follows it, and is loaded as one of its own"
            batch = batch[:end]
        held = batch if number else after_header(batch, outline)
        passed += len(batch) - len(held)
        if found:
            break
    yield totals.without(_data_rows(_before_footnotes(held, outline), outline), last=True)


def _below(batches: Iterator[Rows | Block], start: int) -> Iterator[Rows | Block]:
    """Without the first rows. No Block comes before the table's columns have been seen."""
    if start:
        head: Rows = []
        while len(head) < 2 * HEAD_ROWS and isinstance(batch := next(batches, None), list):
            head += batch[start:]
            start = max(start - len(batch), 0)
        yield head
    yield from batches


def _data_rows(rows: Rows, outline: Outline) -> Rows:
    """Without blank rows, comments, or the header and titles that paged reports repeat."""
    kept = [row for row in rows if not is_blank(row)]
    outline.left_out["empty row"] += len(rows) - len(kept)
    width, count = len(outline.headers), len(kept)
    kept = [row for row in kept if width < 2 or not is_comment(row)]
    outline.left_out["comment"] += count - len(kept)
    if outline.header_row not in kept:
        return kept
    rows, kept = kept, []
    for row in rows:
        if row != outline.header_row:
            kept.append(row)
            continue
        outline.left_out["repeated header"] += 1
        for title in reversed(outline.titles):
            if kept and _is_same_title(kept[-1], title):
                outline.left_out["title line"] += 1
                kept.pop()
    return kept


def _is_same_title(row: Row, title: Row) -> bool:
    """Page numbers and section names change, so the first word has to do."""
    return filled(row) == filled(title) and "".join(row).split()[0] == "".join(title).split()[0]


def _earliest_footnote(rows: Rows) -> int:
    """The index of the first row that may be a footnote, however many blank rows follow."""
    index, remaining = len(rows), _MOST_FOOTNOTES
    while index and remaining:
        index -= 1
        remaining -= not is_blank(rows[index])
    return index


def _before_footnotes(rows: Rows, outline: Outline) -> Rows:
    width = max(len(outline.headers), max(map(len, rows[:EVIDENCE_ROWS]), default=0))
    start = len(rows)
    while start > 1 and _may_be_footnote(rows[start - 1], width):
        start -= 1
    if start == len(rows) or width < 2:
        return rows
    start = max(start, _earliest_footnote(rows))
    above = list(islice(filterfalse(is_blank, reversed(rows[:start])), EVIDENCE_ROWS))
    for index in range(start, len(rows)) if above else ():
        if _is_footnote(rows[index], above, apart=is_blank(rows[index - 1])):
            outline.left_out["footnote"] += sum(not is_blank(row) for row in rows[index:])
            return rows[:index]
    return rows


def _may_be_footnote(row: Row, width: int) -> bool:
    """Whether a row holds at most one text, or a label and its value."""
    is_pair = len(filled(row)) == 2 < width - 1
    return is_one_text(row) or (is_pair and _FOOTNOTE.match(row[0].strip()) is not None)


def _is_footnote(row: Row, above: Rows, apart: bool) -> bool:
    """A row with only its first cell filled is data, unless it cannot pass for the rows above."""
    text = " ".join(row).strip()
    marked = _FOOTNOTE.match(text) is not None
    if not _WORD.search(text):
        return marked
    if person_share(text) == 1 and any(person_share(other[0]) == 1 for other in above):
        return marked
    if not any(_WORD.search(other[0]) for other in above) and any(other[0] for other in above):
        return marked or words(text) > 1  # words under numbers, dates or codes
    if any(map(is_one_text, above)):
        return marked and apart
    usual = max(words(other[0]) for other in above)
    short = len(row) < min(map(len, above))
    return (
        marked or (apart and words(text) > max(usual, 2)) or (short and words(text) > 2 * usual + 1)
    )
