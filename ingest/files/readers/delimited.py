"""Reads delimited text in pieces of bounded size, whatever the separator and the quoting."""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ....inference.shares import MOSTLY
from .. import blocks, limits
from ..batches import Block, Outline, Plan, ReadAgain, Row, Rows
from ..layout.headers import HEAD_ROWS, PREAMBLE_ROWS, Head
from ..layout.rows import table_rows
from ..layout.stacks import next_table
from ..text import TextFile

PIECE_CHARACTERS = 1_000_000
_TAIL_CHARACTERS = 20_000  # never part of a Block, since footnotes may begin there
_MOST_REPAIRED_LINES = 20
_DELIMITERS = "\t;|,"  # on a tie the comma loses: it also occurs in numbers and sentences
_NO_DELIMITER = "\x1f"  # for a single column whose cells hold unquoted commas
_EXCEL_HINT = re.compile(r'"?sep=(.)"?(?:\r\n|\r|\n)')
# No text means these controls: a conversion from Latin-1 makes them of Windows' quotes and dashes.
_PUNCTUATION = {chr(n): bytes([n]).decode("cp1252", "ignore") for n in range(0x80, 0xA0)}
# The first two match UTF-8 that was encoded twice, which is left as it is so that it can be undone.
_CONTROL = re.compile("[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2,3}|[\x80-\x9f]")
_ANY_CONTROL = re.compile("[\x80-\x9f]")  # far quicker to search for
_ENTITY = re.compile(r"&#?\w+;(?:#?\w+;)?")  # of HTML, perhaps escaped twice
_UNESCAPED = re.compile(r"\\(?![0bfnrtvNZ])\w")
_LINE = re.compile(r"([^\r\n]*+)(?:\r\n?|\n|$)")
_HEAD_LINES = re.compile(rf"(?:[^\r\n]*+[\r\n]*+){{{PREAMBLE_ROWS + HEAD_ROWS}}}")


@dataclass(frozen=True)
class Dialect:
    delimiter: str = ","
    padded: bool = False  # a space follows each separator
    quote: str = '"'
    escaped: bool = False  # with backslashes

    def parse(
        self, lines: list[str], last: bool, unclosed: bool = False
    ) -> tuple[Rows, int, list[int]]:
        """The rows, how many lines they take, and the indexes of badly quoted lines.

        A row whose quote is still open at the end is left for the next call, unless `last`, or
        unless it is the first row and its quote is known to stay `unclosed`.
        """
        csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.ROW_CHARACTERS))
        parsed = list(map(self._escaped, lines)) if self.escaped else lines
        rows: Rows = []
        repaired = []
        done = 0
        while done < len(lines):
            start = done
            reader = csv.reader(
                map(parsed.__getitem__, range(start, len(lines))),
                delimiter=self.delimiter,
                quotechar=self.quote,
                escapechar="\\" if self.escaped else None,
                skipinitialspace=self.padded,
                strict=True,
            )
            try:
                for row in reader:
                    rows.append(row)
                    done = start + reader.line_num
            except csv.Error:
                if start + reader.line_num == len(lines) and not (last or (unclosed and not done)):
                    break
                repaired.append(done)
                width = len(rows[-1]) if rows else 0
                row, taken = self._repair(
                    lines[done : start + reader.line_num + _MOST_REPAIRED_LINES], width
                )
                rows.append(row)
                done += taken
        return rows, done, repaired

    def _escaped(self, line: str) -> str:
        """For csv, which drops every backslash: one that escapes nothing stays, and \\N is null."""
        end = re.escape(self.delimiter)
        escape = rf"((?<![^{end}])\\N(?![^{end}\r\n]))|(\\[\\\"'{end}\r\n])|\\"
        return re.sub(escape, lambda found: "" if found[1] else found[2] or r"\\", line)

    def needs_escapes(self, text: str) -> bool:
        """Whether the rows are cut more evenly if a backslash escapes what follows it."""
        escape = rf"\\[{self.quote}{re.escape(self.delimiter)}]"
        if self.escaped or "\\" not in text or not re.search(escape, text):
            return False
        if "\\" + self.quote not in text and _UNESCAPED.search(text.replace("\\\\", "")):
            return False  # whatever escapes separators doubles the backslashes of a path
        return replace(self, escaped=True)._faults(text) < self._faults(text)

    def _faults(self, text: str) -> int:
        rows, _, repaired = self.parse(_lines(text), last=True)
        return len(repaired) + len(rows) - max(Counter(map(len, rows)).values())

    def _repair(self, lines: list[str], width: int) -> tuple[Row, int]:
        """A row with stray quotes, which stay as text, and the number of lines that it takes.

        It takes further lines only if that completes it: an open quote must not swallow rows.
        """
        row = self._split(lines[0])
        if len(row) < width:
            for taken in range(2, min(len(lines), _MOST_REPAIRED_LINES) + 1):
                longer = self._split("".join(lines[:taken]))
                if len(longer) == width and len(self._split(lines[taken - 1])) < width:
                    return longer, taken
        return row, 1

    def _split(self, text: str) -> Row:
        cells = self._loose_cell.findall(text.rstrip("\r\n") + self.delimiter)
        return [bare or re.sub(r'["\\]"', '"', quoted) for quoted, bare in cells]

    @cached_property
    def _loose_cell(self) -> re.Pattern[str]:
        end = re.escape(self.delimiter)
        quoted = rf'(?:[^"\\]++|\\"(?!{end}$)|\\|""(?!{end}$)|"(?! *{end}))*+'
        return re.compile(rf' *"({quoted})" *{end}|([^{end}]*+){end}')


def _sniff(text: str, default: str) -> Dialect:
    """The dialect that cuts the first rows most evenly."""
    if _starts_plainly(text[:4000], default):
        return Dialect(default)
    sample = _HEAD_LINES.match(text)[0]  # type: ignore[index]
    marks = _ENTITY.sub("", sample)
    dialects = [_dialect_with(mark, sample) for mark in _DELIMITERS if mark in marks]
    scores = [_score(dialect, sample) for dialect in dialects]
    if any(scores):
        return dialects[scores.index(max(scores))]
    return Dialect(_NO_DELIMITER if default in sample and re.search(r"\w", sample) else default)


def _starts_plainly(text: str, delimiter: str) -> bool:
    """Spares most files the trials: their first rows are cut evenly by the expected separator."""
    lines = _lines(text)[:5]
    if not lines or [mark for mark in _DELIMITERS if mark in lines[0]] != [delimiter]:
        return False
    dialect = _dialect_with(delimiter, "".join(lines))
    rows, _, repaired = dialect.parse(lines[: max(len(lines) - 1, 1)], last=False)
    even = len(rows) > 1 and len(set(map(len, rows))) == 1
    return even and not repaired and dialect == Dialect(delimiter)


def _dialect_with(delimiter: str, sample: str) -> Dialect:
    padded = sample.count(delimiter, 0, 2000) == sample.count(delimiter + " ", 0, 2001) > 0
    if padded:  # as the sentences of a preamble are too
        padded = delimiter + " " in next(x for x in reversed(_lines(sample)) if delimiter in x)
    return Dialect(delimiter, padded, "'" if _is_single_quoted(sample, delimiter) else '"')


def _is_single_quoted(sample: str, delimiter: str) -> bool:
    """Whether nearly every row has a cell in single quotes, and there are no others."""
    if f"{delimiter}'" not in sample or '"' in sample:
        return False
    end = re.escape(delimiter)
    quoted = re.compile(rf"(?:^|(?<={end})) ?'(?:[^'\\]|''|\\.)*'(?={end}|\s*$)")
    rests = [quoted.subn("", line) for line in _lines(sample)]
    stray = any("'" in rest for rest, _ in rests)
    return not stray and sum(cells > 0 for _, cells in rests) >= MOSTLY * len(rests) - 1


def _score(dialect: Dialect, sample: str) -> float:
    """Zero if the separator is only a character in the cells of a single column."""
    grid, _, repaired = dialect.parse(_lines(sample), last=True)
    end, _ = next_table(grid, Outline(), has_begun=False) or (None, None)
    head = Head(grid[:end])
    start = head.first_row() if head.rows else 0
    widths = [len(row) for row in head.rows[start : start + HEAD_ROWS]]
    if not widths or widths[0] == 1:
        return 0
    cut = Counter(width for width in widths if width > 1)
    usual, count = cut.most_common(1)[0]
    if len(head.rows[0]) == 1:
        is_even = count > MOSTLY * cut.total() or widths[0] >= max(cut)
        if not (is_even and cut.total() > MOSTLY * (len(widths) - 3)):
            return 0
    evenness = max(count + cut.total() - len(repaired), 1) / len(widths)
    # A preamble may have another separator than its table, and more lines.
    to_the_end = any(len(row) > 1 for row in head.rows[-2:])
    return evenness + to_the_end + (len(head.rows[0]) > 1) / 2 + (widths[0] == usual) / 2


class _QuoteLookahead:
    """Reads ahead for the end of an open quote, so that the text up to there need not be held."""

    def __init__(self, pieces: Iterator[tuple[str, bool]]) -> None:
        self._pieces = enumerate(pieces)
        self._found = -1, False  # the next piece with a lone quote, and whether that ends a cell

    def finds_end(self, after_piece: int, dialect: Dialect) -> bool:
        if self._found[0] <= after_piece:
            self._found = sys.maxsize, False
            for piece, (text, _) in self._pieces:
                _, quote, rest = text.replace(2 * dialect.quote, "_").partition(dialect.quote)
                if quote and piece > after_piece:
                    self._found = piece, rest[:1] in ("", "\r", "\n", dialect.delimiter)
                    break
        return self._found[1]


class DelimitedFile:
    def __init__(self, path: Path, delimiter: str) -> None:
        self._file = TextFile(path)
        self._delimiter = delimiter
        # By piece, the length and the lines (0: none) of its Block, for the second pass to reuse.
        self._clean: dict[tuple[Plan, int], tuple[int, int]] = {}

    def read(self, outline: Outline) -> Iterator[Rows | Block]:
        empty = True
        for batch in table_rows(self._grid(outline), outline):
            empty = empty and not batch
            yield batch
        if empty and not outline.headers:
            raise limits.EmptyFileError

    def _grid(self, outline: Outline) -> Iterator[Rows | Block]:
        dialect = None
        lookahead = _QuoteLookahead(self._pieces(outline))
        carried = 0
        text, line, width = "", 1, 0  # what is read but not yet parsed, and where it starts
        for piece, (fresh, last) in enumerate(self._pieces(outline)):
            text += fresh
            if len(text) > limits.ROW_CHARACTERS:
                _check_lines(text, line)
            elif len(text) < 2 * carried and not last:
                continue  # a long row is tried again only once its text has doubled
            if dialect is None:
                if not (last or _has_head(text)):
                    continue
                if hint := _EXCEL_HINT.match(text):
                    dialect, text, line = Dialect(hint[1]), text[hint.end() :], 2
                else:
                    dialect = _sniff(text, self._delimiter)
                dialect = replace(dialect, escaped=outline.plan.is_escaped)
                outline.delimiter = dialect.delimiter
                if dialect.escaped:
                    outline.notes["escapes"] = "backslashes were read as escapes"
            plain = dialect == Dialect(dialect.delimiter) and len(text) <= limits.ROW_CHARACTERS
            if width and plain and not (last or outline.plan.parses_all):
                known = self._clean.get((outline.plan, piece))
                cut, line_count = known or (_row_end(text, len(text) - _TAIL_CHARACTERS), 0)
                block = Block(text[:cut].encode(), dialect.delimiter, width)
                if not known:
                    line_count = block.data.count(b"\n") if blocks.is_clean(block, outline) else 0
                    self._clean[outline.plan, piece] = cut, line_count
                if line_count:
                    text, line, carried = text[cut:], line + line_count, 0
                    yield block
                    continue
            lines = _lines(_with_punctuation(text, outline))
            rows, taken, repaired = dialect.parse(lines, last)
            if dialect.needs_escapes(text if last else "".join(lines[:taken])):
                raise ReadAgain(replace(outline.plan, is_escaped=True))
            still_open = carried and not taken and len(lines) > _MOST_REPAIRED_LINES
            if still_open and not lookahead.finds_end(piece, dialect):
                rows, taken, repaired = dialect.parse(lines, last, unclosed=True)
            if len(text) > limits.ROW_CHARACTERS:
                _check_rows([*rows, lines[taken:]], line)
            if repaired:
                note = f"stray quotes were kept as text, first on line {line + repaired[0]:,}"
                outline.notes.setdefault("quotes", note)
            text, line = "".join(lines[taken:]), line + taken
            carried = len(text)
            if rows:
                width = len(rows[-1])
                yield rows

    def _pieces(self, outline: Outline) -> Iterator[tuple[str, bool]]:
        """Whole lines, about PIECE_CHARACTERS at a time, and whether they are the last."""
        last = False
        with self._file.open() as stream:
            while not last:
                text = stream.read(PIECE_CHARACTERS)
                last = len(text) < PIECE_CHARACTERS
                text += stream.readline(limits.ROW_CHARACTERS + 2)
                if "\0" in text:
                    outline.notes["nul"] = limits.UNSTORABLE_NOTE
                    text = text.replace("\0", "")
                yield text.removesuffix("\x1a") if last else text, last  # DOS ends files so


def _check_lines(text: str, line: int) -> None:
    for number, found in enumerate(_LINE.finditer(text), line):
        if found.end(1) - found.start() > limits.ROW_CHARACTERS:
            raise limits.row_too_long(number)


def _check_rows(rows: Rows, line: int) -> None:
    """For rows of many lines."""
    for row in rows:
        if sum(map(len, row)) > limits.ROW_CHARACTERS:
            raise limits.row_too_long(line)
        line += 1 + sum(cell.count("\n") for cell in row)


def _with_punctuation(text: str, outline: Outline) -> str:
    if text.isascii() or not _ANY_CONTROL.search(text):
        return text
    repaired = _CONTROL.sub(lambda found: _PUNCTUATION.get(found[0]) or found[0], text)
    if repaired != text:
        outline.notes["controls"] = "control characters were read as Windows-1252 punctuation"
    return repaired


def _lines(text: str) -> list[str]:
    """Unlike str.splitlines, it breaks at CR and LF only."""
    return io.StringIO(text, newline="").readlines()


def _has_head(text: str) -> bool:
    lines = text.count("\n") + text.count("\r")
    return lines > 2 * HEAD_ROWS or len(text) > limits.ROW_CHARACTERS / 4


def _row_end(text: str, before: int) -> int:
    """The end of a line shortly before a position that is not inside quotes; 0 if none is."""
    end = text.rfind("\n", 0, max(before, 0)) + 1
    quotes = text.count('"', 0, end) if '"' in text else 0
    while quotes % 2:
        if before - end > PIECE_CHARACTERS // 10:
            return 0
        earlier = text.rfind("\n", 0, end - 1) + 1
        quotes -= text.count('"', earlier, end)
        end = earlier
    return end
