"""Any database that SQLAlchemy reaches, behind the source protocol."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ...catalog.connection import Connection
from ...catalog.records import Column, Source, Table
from ...errors import SemcatError
from ...inference.keys.overlap import Overlap
from ...inference.overlaps.comparison import RowOverlap
from ...inference.samples import CELL_CHARACTERS, SAMPLE_ROWS, ColumnSample, TableSample
from ...inference.vectors import chunks
from ..source import (
    ENOUGH_VALUES,
    LONGEST_CELL,
    SLOW_VIEW,
    Batches,
    Cells,
    Listing,
    Overloaded,
    SampledTable,
    Selection,
    column_sample,
    names_only,
)
from . import cells, locations, probing
from .dialects import DENIED, OUTSIDE
from .listing import list_tables
from .pools import ROWS, Layout, Pool
from .session import Row, Session

_BATCH_ROWS = 500


class DatabaseReader:
    def __init__(self, source: Source, catalog: Connection) -> None:
        self._source, self._session, self._marker = source, Session(source), ""
        self._dialect = self._session.dialect
        self._layouts: dict[object, Layout] = {}
        self._sampled: tuple[object, Sequence[Column], Pool] | None = None
        self._probed = lru_cache(32)(Layout.pool)

    @staticmethod
    def locate(argument: str) -> Source | None:
        return locations.locate(argument)

    @staticmethod
    def place(location: str) -> object:
        return locations.place(location)

    def check(self) -> str:
        return self._session.run(lambda _: "reachable")

    def is_local(self) -> bool:
        return False

    def list(self) -> Listing:
        self._marker = self._file_marker() if self._dialect.is_file else uuid.uuid4().hex
        self._layouts.clear()
        self._sampled = None
        listing, source = list_tables(self._session), self._source
        tables, notes = [self._with_kind(table) for table in listing.tables], []
        if locations.has_secret(source):
            notes.append(
                f"The password for {source.name} is not stored. A later scan or a worker reads the"
                f" whole URL from {locations.variable(source)}."
            )
        if self._dialect.is_billed and any(table.kind == "names" for table in tables):
            notes.append(
                f"{source.name} bills by the bytes read, so only a table that --include names"
                " exactly is sampled. The others are typed from their names."
            )
        return replace(listing, tables=tables, notes=notes)

    def fingerprint(self, table: Table) -> str:
        """No server has a sound sign that a table is unchanged, so its tables are sampled again."""
        return "" if table.kind == "names" or self._dialect.is_billed else self._marker

    def sample(self, table: Table) -> SampledTable:
        readable = [column for column in table.columns if column.readable]
        if table.kind == "names" or not table.columns:
            return names_only(table)
        if not readable:
            raise SemcatError(DENIED)
        try:
            pool = self._layout(table).pool(readable, CELL_CHARACTERS)
        except SemcatError as error:
            if str(error) == OUTSIDE:
                return names_only(table, OUTSIDE)
            is_slow = isinstance(error, Overloaded) and table.kind == "view"
            raise SemcatError(SLOW_VIEW) if is_slow else error from None
        self._sampled = _identity(table), readable, pool
        sampled = dict(zip(readable, self._samples(table, readable, pool), strict=True))
        columns = tuple(sampled.get(column) or column_sample(column) for column in table.columns)
        sample = TableSample(table.table_name, columns, table.comment)
        return SampledTable(table, sample, pool.total, pool.is_estimate)

    def rows(self, table: Table, columns: Sequence[Column], most: int | None) -> Batches:
        layout, pool = self._layout(table), self._uncut(table, columns)
        if most is None and not (pool and pool.is_whole):
            for rows, stopped in layout.pages(columns, LONGEST_CELL + 1):
                yield from _batches(rows, columns)
                if stopped:
                    raise Overloaded(stopped)
            return
        pool = pool or layout.pool(columns, LONGEST_CELL + 1, max(most or 0, ROWS))
        yield from _batches(pool.rows[:most], columns)
        if pool.unread:
            raise Overloaded(pool.unread)

    def probe_values(self, ours: Selection, key: Selection) -> Overlap:
        if self._dialect.is_billed:
            return Overlap(0, 0)
        return probing.values(self._session, self._side(*ours), self._side(*key))

    def probe_rows(self, ours: Selection, other: Selection, sought: int) -> RowOverlap:
        if self._dialect.is_billed:
            return RowOverlap(0, 0, 0, 0, [])
        return probing.rows(self._session, self._side(*ours), self._side(*other), sought)

    def close(self) -> None:
        self._session.close()

    def _layout(self, table: Table) -> Layout:
        return self._layouts.setdefault(_identity(table), Layout(self._session, table))

    def _side(self, table: Table, columns: Sequence[Column]) -> probing.Side:
        layout = self._layout(table)
        return probing.Side(layout, columns, self._probed(layout, tuple(columns), probing.LIMIT))

    def _samples(
        self, table: Table, columns: Sequence[Column], pool: Pool
    ) -> Iterator[ColumnSample]:
        """A mostly empty column gets more cells from the rest of the pool."""
        wordy = self._wordy(table, columns) if table.deep and not pool.is_whole else set()
        for place, column in enumerate(columns):
            values, base = [row[place] for row in pool.rows], column.base_type
            if not column.data_type:
                base = cells.type_of(values)
            texts = cells.texts(values, base, CELL_CHARACTERS)
            if self._dialect.is_loose or base == "boolean":
                base = "text" if column in wordy else cells.held_type(values, texts, base)
            sample = column_sample(column, tuple(texts[:SAMPLE_ROWS]))
            rest = filter(None, texts[SAMPLE_ROWS:]) if len(sample.present) < ENOUGH_VALUES else ()
            extra = [cell for cell in dict.fromkeys(rest) if cell not in sample.values]
            yield replace(
                sample, data_type=base, extra=tuple(extra[: 2 * ENOUGH_VALUES]), unread=pool.unread
            )

    def _wordy(self, table: Table, columns: Sequence[Column]) -> set[Column]:
        """Those that hold text against their type in any row, which the search would pass over."""
        others = [
            c
            for c in columns
            if self._dialect.is_loose and (c.base_type != "text" or not c.data_type)
        ]
        found = set()
        for rows, _ in self._layout(table).pages(others, CELL_CHARACTERS) if others else ():
            for column, values in zip(others, zip(*rows, strict=True), strict=False):
                base = column.base_type
                if (
                    cells.held_type(values, cells.texts(values, base, CELL_CHARACTERS), base)
                    == "text"
                ):
                    found.add(column)
        return found

    def _uncut(self, table: Table, columns: Sequence[Column]) -> Pool | None:
        """The last sample's pool, if it has these cells whole. That spares a second read."""
        if not self._sampled or self._sampled[0] != _identity(table):
            return None
        _, sampled, pool = self._sampled
        places = [sampled.index(column) for column in columns]
        rows = [tuple([row[place] for place in places]) for row in pool.rows]
        lengths = (len(cell) for row in rows for cell in row if isinstance(cell, str | bytes))
        return None if max(lengths, default=0) >= CELL_CHARACTERS else pool._replace(rows=rows)

    def _with_kind(self, table: Table) -> Table:
        """Reading a table of another system, or one that is paid for, has to be asked for."""
        if table.kind != "foreign" and not self._dialect.is_billed:
            return table
        is_named = table.path in self._source.include
        return replace(table, kind=table.kind.replace("foreign", "view") if is_named else "names")

    def _file_marker(self) -> str:
        path, parts = locations.url_of(self._source).database, []
        for suffix in ("", "-wal", ".wal"):
            with suppress(FileNotFoundError):
                status = Path(f"{path}{suffix}").stat()
                parts.append((status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        return ascii(parts)


def _identity(table: Table) -> object:
    return table.relation_schema, table.relation_name, table.columns


def _batches(rows: Sequence[Row], columns: Sequence[Column]) -> Iterator[list[Cells]]:
    for chunk in chunks(len(rows), _BATCH_ROWS):
        pairs = zip(zip(*rows[chunk], strict=True), columns, strict=True)
        yield [cells.texts(values, c.base_type, LONGEST_CELL + 1) for values, c in pairs]
