"""What inference sees of a table: its names, types and a bounded sample of its rows."""

from dataclasses import dataclass, field
from functools import cached_property

from .contents import Contents
from .text import header_text

SAMPLE_ROWS = 200
CELL_CHARACTERS = 256


@dataclass(frozen=True)
class ColumnSample:
    """A column's sampled cells, as PostgreSQL prints them, cut to CELL_CHARACTERS.

    The columns of one table are aligned by row, and the rows are in a seeded, shuffled order. A
    mostly null column may have further cells after the aligned ones, in `extra`.

    `contents` is what a search of `rows_checked` rows found inside the cells, which it read whole.
    `unread` says what, if anything, keeps this from being a fair sample of whole cells.
    """

    name: str
    values: tuple[str | None, ...] = ()
    data_type: str = "text"
    comment: str | None = None
    primary_key: bool = False
    foreign_key: bool = False
    readable: bool = True
    extra: tuple[str, ...] = ()
    contents: Contents = field(default_factory=Contents)
    rows_checked: int = 0
    unread: str = ""

    @cached_property
    def present(self) -> tuple[str, ...]:
        """The cells that hold something, stripped."""
        return tuple(filter(None, map(str.strip, filter(None, self.values + self.extra))))

    @cached_property
    def distinct(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.present))

    @cached_property
    def words(self) -> str:
        """The header in plain words; empty when it says nothing."""
        return header_text(self.name)


@dataclass(frozen=True)
class TableSample:
    name: str
    columns: tuple[ColumnSample, ...]
    comment: str | None = None
    is_filtered: bool = False  # by row security


def is_text_type(data_type: str) -> bool:
    """Arrays of text too, since their cells are words as well."""
    return data_type.startswith(("text", "char", "varchar", "bpchar", "citext"))


def is_number_type(data_type: str) -> bool:
    numbers = ("smallint", "integer", "bigint", "numeric", "real", "double")
    return data_type.startswith(numbers) and not data_type.endswith("[]")
