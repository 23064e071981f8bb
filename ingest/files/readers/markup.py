"""Reads the HTML tables, and Excel 2003's XML sheets, that web applications save as .xls."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from html.parser import HTMLParser

from ....errors import SemcatError
from .. import limits
from ..batches import Block, Outline, Rows, filled
from ..layout.rows import table_rows
from ..tables import Reader
from ..text import TextFile

_BREAKS = ("br", "p", "div", "li")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")  # or 5 with footnote 1 would be 51


@dataclass
class _Table:
    name: str | None
    rows: Rows = field(default_factory=list)
    cell: list[str] | None = None  # the text of the open cell, in pieces
    span: tuple[int, int] = (1, 1)  # its columns and its rows
    below: dict[int, tuple[int, str]] = field(default_factory=dict)  # by column, to which row
    has_data: bool = False  # the open row has more than headings

    def open_row(self) -> None:
        """A cell that spans rows fills them all, unless its row is a header."""
        if self.rows[-1] and not self.has_data:
            self.below = {column: (end, "") for column, (end, _) in self.below.items()}
        self.rows.append([])
        self.has_data = False

    def close_cell(self) -> None:
        if self.cell is not None:
            row, (columns, rows) = self.rows[-1], self.span
            lines = (" ".join(line.split()) for line in "".join(self.cell).split("\0"))
            text, self.cell = "\n".join(filter(None, lines)), None
            limits.check_cell(len(text))
            for cell in [text] + [""] * (columns - 1):
                self.below[len(row)] = len(self.rows) + rows, cell
                row.append(cell)
        while (spanning := self.below.get(len(self.rows[-1]))) and spanning[0] > len(self.rows):
            self.rows[-1].append(spanning[1])
        limits.check_width(len(self.rows[-1]))


class _Parser(HTMLParser):
    """End tags are optional in HTML, and tables may be nested for the sake of the layout."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._open: list[_Table] = []
        self._sheet: str | None = None
        self._cells = 0
        self._hidden = ""  # the open element whose text is not shown
        self._is_raised = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag, values = tag.rpartition(":")[2], {k.rpartition(":")[2]: v for k, v in attrs}

        def number(name: str) -> int:
            value = values.get(name) or ""
            return int(value) if value.isdecimal() and len(value) < 6 else 0

        is_unseen = tag == "span" and "display:none" in (values.get("style") or "").replace(" ", "")
        if is_unseen or tag in ("script", "style", "comment"):
            self._hidden = tag
        elif tag == "worksheet":
            self._sheet = values.get("name")
        elif tag == "table":
            self._open.append(_Table(self._sheet, [[]]))
            self.tables.append(self._open[-1])
        elif self._open and tag in ("tr", "row"):
            self._open[-1].close_cell()
            self._cells += len(self._open[-1].rows[-1])
            limits.check_markup(self._cells)
            self._open[-1].open_row()
        elif self._open and tag in ("td", "th", "cell"):
            table = self._open[-1]
            table.close_cell()
            self._hidden, self._is_raised = "", False
            table.rows[-1] += [""] * (number("index") - 1 - len(table.rows[-1]))
            table.span = number("colspan") or number("mergeacross") + 1, number("rowspan") or 1
            table.cell, table.has_data = [], table.has_data or tag != "th"
        elif tag == "sup":
            self._is_raised = True
        elif tag in _BREAKS:
            self._add("\0")

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag == self._hidden:
            self._hidden = ""
        elif self._open and tag in ("td", "th", "cell", "table"):
            (self._open.pop() if tag == "table" else self._open[-1]).close_cell()
        elif tag == "sup":
            self._is_raised = False
        elif tag in _BREAKS:
            self._add("\0")

    def handle_data(self, data: str) -> None:
        data = data.translate(_RAISED) if self._is_raised else data
        self._add("" if self._hidden else data.replace("\0", ""))

    def _add(self, text: str) -> None:
        if self._open and (cell := self._open[-1].cell) is not None:
            cell.append(text)

    def close(self) -> None:
        super().close()
        if self._open:
            raise SemcatError("it is cut short within a table. Export it again.")


def markup_tables(file: TextFile) -> Iterator[tuple[str | None, Reader]]:
    parser = _Parser()
    with file.open() as stream:
        while text := stream.read(1 << 16):
            parser.feed(text)
    parser.close()
    tables = [table for table in parser.tables if any(map(any, table.rows))]
    if not tables:
        raise SemcatError("it is a web page or an XML file without a table. Export it again.")
    # A page's titles and menus are often tables of one row or one column.
    real = [t for t in tables if t.name or sum(len(filled(row)) > 1 for row in t.rows) > 1]
    real = real or tables
    limits.check_tables(len(real))
    left_out = _count_rows(tables) - _count_rows(real)

    def read(rows: Rows, titles: int, outline: Outline) -> Iterator[Rows | Block]:
        outline.delimiter = "\t"
        outline.left_out["title line"] += titles
        return table_rows([rows], outline)

    for number, table in enumerate(real, 1):
        name = table.name or (f"sheet {number}" if number > 1 else None)
        yield name, partial(read, [row for row in table.rows if row], left_out * (number == 1))


def _count_rows(tables: list[_Table]) -> int:
    return sum(any(row) for table in tables for row in table.rows)
