"""Reads about so many rows from all over a table, at a cost that does not grow with it."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import sqlalchemy as sa

from ...catalog.records import Column, Table
from ...errors import SemcatError
from ...inference.vectors import chunks
from ..source import Overloaded
from .dialects import Expression
from .session import Fetched, Row, Session

ROWS = 10_000  # of a pool, unless more are asked for
SCANNED_ROWS = 1_000_000  # the most that a server goes through for one query
_FIRST_ROWS = 50_000  # of a view, or of a table that cannot be sampled
_STRETCHES, _ROUNDS = 128, 8  # that a key's range is cut into, and the tries at making them even
_COUNTED = 1000  # the rows of a stretch from which the rest are estimated
_QUERIES_AT_ONCE = 64


class Stretch(NamedTuple):
    """The rows between two keys. They count as infinite if too many share the first to tell."""

    first: int
    last: int
    rows: float


class Pool(NamedTuple):
    """Rows in a seeded order, which stand for `total`. `unread` says why they are not fair."""

    rows: list[Row]
    total: int | None
    is_estimate: bool = False
    unread: str = ""

    @property
    def is_whole(self) -> bool:
        return len(self.rows) == self.total and not self.is_estimate


class Layout:
    """What is known of one table's size and keys. Each fact is asked for once, if at all."""

    def __init__(self, session: Session, table: Table) -> None:
        self._session, self._dialect, self.table = session, session.dialect, table
        schema, name = (
            sa.quoted_name(n, True) for n in (table.relation_schema, table.relation_name)
        )
        self._relation = sa.table(name, schema=schema)
        self._named = self._relation.alias("t")
        self.is_indexed = table.kind == "table" and self._dialect.is_indexed

    def pool(self, columns: Sequence[Column], limit: int, most: int = ROWS) -> Pool:
        """With cells of at least `limit` characters."""
        query = self.select(columns, limit)
        if self.is_indexed and self.count(most) > most:
            if self._dialect.has_blocks:
                return self._of_blocks(query, most)
            if self._stretches:
                return self._of_stretches(query, most)
            if self._dialect.chance:
                return self._by_chance(query, most)
        first = SCANNED_ROWS // len(columns) if self.is_indexed else 0
        first = max(first, _FIRST_ROWS)
        rows, stopped = self._session.fetch([query.limit(first + 1)])
        if stopped or len(rows) > first:
            return self._unfair(Fetched(rows[:first], stopped), min(len(rows), first))
        return Pool(_shuffled(rows), len(rows))

    def pages(self, columns: Sequence[Column], limit: int) -> Iterator[Fetched]:
        """Every row, by runs of its key, so that no lock or snapshot is held for long."""
        query, key = self.select(columns, limit), self._row_id
        if key is None and self.is_indexed and self.table.declared_key:
            key = self.column(self.table.declared_key[0])
        if key is None:
            yield self._session.fetch([query])
            return
        size, after = ROWS, sa.true()
        while True:
            ends = self._select(key).where(after).order_by(key).offset(size).limit(1)
            end = next((row[0] for row in self._session.rows(ends)), None)
            until = sa.true() if end is None else key <= end
            page = self._session.fetch([query.where(after, until)])
            if page.stopped and size >= _STRETCHES:
                size //= 8
                continue
            yield page
            if end is None:
                return
            after = key > end

    def select(self, columns: Sequence[Column], limit: int) -> sa.Select[Any]:
        cells = (self._dialect.cell(self.column(c.identifier), c.base_type, limit) for c in columns)
        return self._select(*(cell.label(f"c{i}") for i, cell in enumerate(cells)))

    def column(self, identifier: str) -> Expression:
        """Qualified, since SQLite takes a quoted name that is no column's for a string."""
        return sa.column(sa.quoted_name(identifier, True), _selectable=self._named)

    def count(self, most: int) -> int:
        """Its number of rows, or else some number above `most`."""
        some = self._select(sa.literal_column("1").label("one")).limit(most + 1).subquery()
        rows = self._named if self._dialect.has_blocks else some
        return int(self._session.rows(sa.select(sa.func.count()).select_from(rows))[0][0])

    def _select(self, *expressions: Expression) -> sa.Select[Any]:
        return sa.select(*expressions).select_from(self._named)

    def _of_blocks(self, query: sa.Select[Any], most: int) -> Pool:
        total = self.count(most)
        blocks = min(1, SCANNED_ROWS / total)
        drawn = self._chance(most, min(total, SCANNED_ROWS))
        query = query.where(drawn).suffix_with(f"USING SAMPLE {100 * blocks:f}% (system, 1)")
        return self._drawn([query], total, is_estimate=False)

    def _of_stretches(self, query: sa.Select[Any], most: int) -> Pool:
        """The first rows of each, as many as its share of the table."""
        key, stretches = self._key, self._stretches
        assert key is not None
        *_, total = sums = [0, *accumulate(stretch.rows for stretch in stretches)]
        ends = pairwise(round(most * rows / total) for rows in sums)
        runs = [
            query.where(key.between(first, last)).order_by(key).limit(end - start)
            for (first, last, _), (start, end) in zip(stretches, ends, strict=True)
            if end > start
        ]
        is_estimate = any(stretch.rows >= _COUNTED for stretch in stretches)
        return self._drawn(_shuffled(runs), round(total), is_estimate)

    def _by_chance(self, query: sa.Select[Any], most: int) -> Pool:
        total = self.count(SCANNED_ROWS)
        query = query.where(self._chance(most, total))
        if total <= SCANNED_ROWS:
            return self._drawn([query], total, is_estimate=False)
        pool = self._unfair(self._session.fetch([query.limit(most)]), SCANNED_ROWS)
        names = {"schema": self.table.relation_schema, "table": self.table.relation_name}
        estimate = self._session.rows(sa.text(self._dialect.estimate).bindparams(**names))[0][0]
        return pool._replace(total=max(total, estimate or 0), is_estimate=True)

    def _chance(self, most: int, total: int) -> sa.TextClause:
        """For a tenth more than `most` rows, so that there are hardly ever fewer."""
        return sa.text(self._dialect.chance.format(share=f"{(most + most // 10) / total:f}"))

    def _drawn(self, queries: Sequence[Any], total: int, is_estimate: bool) -> Pool:
        rows, stopped = self._session.fetch(queries)
        if stopped:
            return self._unfair(Fetched(rows, stopped), len(rows))
        return Pool(_shuffled(rows), total, is_estimate)

    def _unfair(self, fetched: Fetched, seen: int) -> Pool:
        if not fetched.rows and fetched.stopped:
            raise Overloaded(fetched.stopped)
        unread = f"only its first {seen:,} rows were drawn from"
        return Pool(_shuffled(fetched.rows), None, unread=fetched.stopped or unread)

    @cached_property
    def _row_id(self) -> Expression | None:
        taken = {identifier.lower() for identifier in self.table.identifiers}
        for name in self._dialect.row_ids if self.is_indexed else ():
            if name not in taken:
                try:
                    self._session.rows(self._select(self.column(name)).limit(1))
                except SemcatError:  # WITHOUT ROWID
                    return None
                return self.column(name)
        return None

    @cached_property
    def _key(self) -> Expression | None:
        """A whole number by which rows are indexed."""
        first = [c for c in self.table.columns if c.identifier in self.table.declared_key[:1]]
        if self._row_id is None and first and "int" in first[0].data_type and first[0].readable:
            return self.column(first[0].identifier)
        return self._row_id

    @cached_property
    def _stretches(self) -> list[Stretch]:
        """Ranges of the key of which none holds a large share of the rows, if there are such.

        They begin at multiples of a power of two, so that most stay as they are while rows come.
        """
        stretches = self._measured([(-(2**63), 2**63 - 1)]) if self._key is not None else []
        for _ in range(_ROUNDS):
            total = sum(stretch.rows for stretch in stretches)
            large = {each for each in stretches if each.rows > 4 * total / _STRETCHES}
            if math.isinf(total) or any(each.first == each.last for each in large):
                break
            if not large:
                return sorted(stretches)
            pieces = []
            for first, last, rows in sorted(large):
                width = 1 << int((last - first) * total / rows / _STRETCHES / 2).bit_length()
                starts = range(first - first % width, last + 1, width)
                pieces += [(max(first, start), min(last, start + width - 1)) for start in starts]
            stretches = [*({*stretches} - large), *self._measured(pieces)]
        return []

    def _measured(self, ranges: Sequence[tuple[int, int]]) -> list[Stretch]:
        """Narrowed to the keys that they hold. How far the first rows reach tells their number."""
        key, queries = self._key, []
        assert key is not None
        for ends in ranges:
            keys = self._select(key.label("k")).where(key.between(*ends))
            (k,) = keys.order_by(key).limit(_COUNTED).subquery().c
            top = self._select(sa.func.max(key)).where(key.between(*ends)).scalar_subquery()
            queries.append(sa.select(sa.func.min(k), sa.func.max(k), top, sa.func.count(k)))
        unions = (sa.union_all(*queries[some]) for some in chunks(len(queries), _QUERIES_AT_ONCE))
        found = []
        for first, reach, last, rows in (map(int, r) for r in self._session.rows(*unions) if r[3]):
            spread = (last - first + 1) / (reach - first + 1)
            is_unknown = first == reach and rows == _COUNTED
            found.append(Stretch(first, last, math.inf if is_unknown else rows * spread))
        return found


def _shuffled(items: Sequence[Any]) -> list[Any]:
    """Each place has its own lot, so that rows added at the end leave the others' order alone."""
    draw = random.Random(1).random
    return sorted(items, key=lambda _: draw())
