"""What a kind of source has to provide. `kinds.py` lists those that do."""

import hashlib
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from ..catalog.connection import Connection
from ..catalog.records import Column, Source, Table
from ..errors import SemcatError
from ..inference.keys.overlap import Overlap
from ..inference.keys.primary import Key
from ..inference.overlaps.comparison import RowOverlap
from ..inference.samples import ColumnSample, TableSample

# The longest that any source is kept busy by one statement, or waited for behind a lock.
STATEMENT_SECONDS, LOCK_SECONDS = 15, 2
SLOW_VIEW = (
    "reading it took too long, so it is left alone until its definition changes."
    " Try it again with --full, or leave it out with --exclude"
)

LONGEST_CELL = 100_000  # in characters, as far as a cell is searched
ENOUGH_VALUES = 20  # a column with fewer in its sample gets up to twice as many more

Cells = Sequence[str | None]
Selection = tuple[Table, Sequence[Column]]
Batches = Generator[Sequence[Cells], None, None]  # of rows, each by column

# URLs as given on this command line, by location: the only place that holds a source's password.
given_urls: dict[str, str] = {}


class Overloaded(SemcatError):
    """The source gave up on a query, so more of the kind would only burden it."""


@dataclass(frozen=True)
class Listing:
    """With any `failures` it is not complete, and a table that it lacks may still be there.

    `unlisted` has the names of those tables whose columns are not known, each with the cause.
    """

    tables: Sequence[Table]
    notes: Sequence[str] = ()
    failures: Sequence[str] = ()
    unlisted: Mapping[tuple[str, str], str] = field(default_factory=dict)


@dataclass(frozen=True)
class SampledTable:
    table: Table
    sample: TableSample
    row_count: int | None = None
    is_estimate: bool = False
    is_whole: bool = False  # every row was searched
    keys: Sequence[Key] = ()  # its likely primary keys

    @cached_property
    def digest(self) -> str:
        """Equal digests would give equal results."""
        table = self.table
        named = [(c.column_id, c.identifier, c.data_type, c.is_unique) for c in table.columns]
        declared = [*table.reads, *table.declared_key, *table.foreign_keys]
        inner = [(f.name, f.values) for c in self.sample.columns for f in c.contents.fields]
        seen = (
            table.path,
            table.inherits,
            declared,
            named,
            self.sample,
            inner,
            self.is_whole,
            self.keys,
        )
        return hashlib.sha256(ascii(seen).encode()).hexdigest()


class SourceReader(Protocol):
    """Reads one source, on one thread, and never writes to it. It connects when first asked.

    Whatever goes wrong is a SemcatError that quotes no cell and no password.
    """

    def __init__(self, source: Source, catalog: Connection) -> None: ...

    @staticmethod
    def locate(argument: str) -> Source | None:
        """The source that a user means, under its default name, if it is of this kind."""

    @staticmethod
    def place(location: str) -> object:
        """Equal for two spellings of one location."""

    def check(self) -> str:
        """For `semcat doctor`: says that the source can be used from here, or raises."""

    def is_local(self) -> bool:
        """Whether its tables are in the catalog's own database, where entity views reach them."""

    def list(self) -> Listing:
        """Every table, filters aside. A file has no columns until it is loaded."""

    def fingerprint(self, table: Table) -> str:
        """Of a table in the last listing. While it stays the same, so do the table's rows."""

    def sample(self, table: Table) -> SampledTable:
        """A seeded sample from all over the table, at a cost that does not grow with it."""

    def rows(self, table: Table, columns: Sequence[Column], most: int | None) -> Batches:
        """Batches of rows, by column: a seeded draw from all over the table, or with None all.

        Cells are whole, or longer than LONGEST_CELL. Overloaded means that no more can be had.
        """

    def probe_values(self, ours: Selection, key: Selection) -> Overlap:
        """How many of some columns' sampled values are in a key."""

    def probe_rows(self, ours: Selection, other: Selection, sought: int) -> RowOverlap:
        """Sampled rows are looked for by their first so many columns, and compared in the rest."""

    def close(self) -> None: ...


def names_only(table: Table, why: str = "") -> SampledTable:
    columns = tuple(replace(column_sample(c, readable=False), unread=why) for c in table.columns)
    return SampledTable(table, TableSample(table.table_name, columns, table.comment))


def column_sample(
    column: Column,
    values: tuple[str | None, ...] = (),
    readable: bool = True,
) -> ColumnSample:
    return ColumnSample(
        name=column.name,
        values=values,
        data_type=column.base_type,
        comment=column.comment,
        primary_key=column.primary_key,
        foreign_key=column.foreign_key,
        readable=readable and column.readable,
    )
