"""What readers hand to the loader: batches of rows, and what they have learnt of the table."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from . import limits
from .columns import ColumnFormats

Row = list[str]
Rows = list[Row]


def is_blank(row: Row) -> bool:
    return not (row and (row[0].strip() or "".join(row).strip()))


def filled(row: Row) -> list[int]:
    return [position for position, cell in enumerate(row) if cell.strip()]


def is_one_text(row: Row) -> bool:
    """Whether a row holds at most one text, which its commas may have cut up."""
    used = filled(row)
    if used in ([], [0]):
        return True
    is_spaced = used[0] == 0 and all(row[position].startswith(" ") for position in used[1:])
    return is_spaced and (words(row[0]) > 1 or words(row[1]) > 1)


def words(cell: str) -> int:
    return len(cell.split())


@dataclass(frozen=True)
class Block:
    """Rows as UTF-8 CSV that PostgreSQL can take as it is, each of `width` cells."""

    data: bytes
    delimiter: str
    width: int
    empty_is_null: bool = True  # even in quotes


@dataclass(frozen=True)
class Plan:
    """What must be known from the start, to read a table."""

    start: int = 0  # the rows above it that belong to other tables
    doubts_header: bool = False  # only a clear one counts
    is_escaped: bool = False  # with backslashes
    parses_all: bool = False  # no Block may come, because rows are counted or added up
    keeps_all: bool = False  # no row is a total, or the header of another table


class ReadAgain(Exception):
    """Reading has shown that the table needs another plan."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan


@dataclass
class Outline:
    """Filled in while a table is read."""

    plan: Plan = field(default_factory=Plan)
    next_start: int | None = None  # of a table below this one
    delimiter: str = ""
    headers: list[str] = field(default_factory=list)
    header_row: Row | None = None  # as written, if a row like it cannot be data
    titles: Rows = field(default_factory=list)
    columns: list[ColumnFormats] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    notes: dict[str, str] = field(default_factory=dict)  # by topic, so that each is said once

    def see(self, rows: Rows) -> None:
        for position, cells in enumerate(zip_longest(*rows, fillvalue="")):
            if position >= limits.COLUMNS and not any(cells):
                continue
            limits.check_width(position + 1)
            if position == len(self.columns):
                self.columns.append(ColumnFormats())
            self.columns[position].see(cells)

    def parse_all(self) -> None:
        if not self.plan.parses_all:
            raise ReadAgain(replace(self.plan, parses_all=True))

    def final_headers(self) -> list[str]:
        """One a column, without the empty columns that separators at the ends of lines make."""
        named = [position for position, header in enumerate(self.headers, 1) if header]
        used = [position for position, column in enumerate(self.columns, 1) if column.has_text]
        width = max(named + used, default=0)
        limits.check_width(width)
        return (self.headers + [""] * width)[:width]

    def all_notes(self) -> list[str]:
        counts = [f"{n:,} {what}{'s' * (n > 1)}" for what, n in sorted(self.left_out.items()) if n]
        return [f"left out {', '.join(counts)}"] * bool(counts) + sorted(self.notes.values())
