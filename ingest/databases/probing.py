"""How many sampled values or rows of one table are in another. They are compared here, as text."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from ...catalog.records import Column
from ...inference.keys.overlap import Overlap
from ...inference.keys.sketches import NO_REFERENCE
from ...inference.overlaps.comparison import RowOverlap
from ...inference.samples import is_number_type
from . import cells
from .pools import SCANNED_ROWS, Layout, Pool
from .session import Row, Session

LIMIT = 1000  # characters of a cell that are compared
_SOUGHT, _REPEATS = 200, 20  # values asked of a large table, and rows read for each
_SCANNED_VALUES, _SCANNED_POOL = 2000, 100_000  # more values make up for seeing only a part
_WHOLE_NUMBER = re.compile(r"-?\d{1,18}(\.0+)?")

Texts = tuple[str, ...]


class Side(NamedTuple):
    layout: Layout
    columns: Sequence[Column]
    pool: Pool


def values(session: Session, ours: Side, key: Side) -> Overlap:
    types = _types(key)
    distinct = {
        row
        for row in _texts(ours.pool.rows, ours.columns, types)
        if all(row) and row[-1].strip() not in ("", *NO_REFERENCE)
    }
    ordered = sorted(distinct, key=lambda row: (zlib.crc32(ascii(row).encode()), row))
    tried, theirs, share = _counterparts(session, ordered, key, len(types), _SOUGHT)
    times = Counter(theirs)
    found = [times[row] for row in tried if times[row]]
    return Overlap(len(tried), len(found), share, sum(count > 1 for count in found))


def rows(session: Session, ours: Side, other: Side, sought: int) -> RowOverlap:
    own = _texts(ours.pool.rows, ours.columns, _types(other))
    tried, theirs, share = _counterparts(session, own, other, sought, len(own))
    places = defaultdict(list)
    for row in theirs:
        places[row[:sought]].append(row)
    times, whole = Counter(row[:sought] for row in tried), set(theirs)
    pairs = [
        (row, row if row in whole else places[row[:sought]][0])
        for row in tried
        if row[:sought] in places
    ]
    return RowOverlap(
        len(tried),
        len(pairs),
        sum(row == found for row, found in pairs),
        sum(len(places[row[:sought]]) > times[row[:sought]] for row, _ in pairs),
        [sum(row[i] == found[i] for row, found in pairs) for i in range(sought, len(ours.columns))],
        share,
        ours.pool.is_whole and len(tried) == len(own),
    )


def _counterparts(
    session: Session, own: Sequence[Texts], other: Side, sought: int, most: int
) -> tuple[Sequence[Texts], list[Texts], float]:
    """Those of our rows that are tried, the other's that may match, and the share of it seen."""
    (layout, columns, pool), types = other, _types(other)
    if pool.is_whole:
        return own[:most], _texts(pool.rows, columns, types), 1
    if _can_look_up(other, sought):
        tried, found = own[:_SOUGHT], []
        keys = [layout.column(column.identifier) for column in columns[:sought]]
        wanted = [v for row in tried if None not in (v := [*map(_as_type, row[:sought], types)])]
        if wanted:
            is_any = sa.or_(*(sa.and_(*map(sa.ColumnElement.__eq__, keys, v)) for v in wanted))
            among = is_any if sought > 1 else keys[0].in_([value for (value,) in wanted])
            found = session.rows(
                layout.select(columns, LIMIT).where(among).limit(_SOUGHT * _REPEATS)
            )
        return tried, _texts(found, columns, types), 1
    if not pool.unread:
        pool = layout.pool(columns, LIMIT, _SCANNED_POOL // len(columns))
    if not pool.total:
        return [], [], 1
    share = min(1, len(pool.rows) / pool.total)
    return own[:_SCANNED_VALUES], _texts(pool.rows, columns, types), share


def _can_look_up(other: Side, sought: int) -> bool:
    """Through an index, or by a scan that is short enough."""
    layout, keys, total = other.layout, other.columns[:sought], other.pool.total
    is_key = {*layout.table.declared_key[:sought]} == {key.identifier for key in keys}
    is_short = total is not None and total <= SCANNED_ROWS
    is_plain = all(t in ("text", "uuid") or "int" in t for t in _types(other)[:sought])
    is_quick = is_key or any(key.is_unique for key in keys) or is_short
    return layout.is_indexed and sought <= 4 and is_plain and is_quick


def _types(side: Side) -> list[str]:
    """Numbers are compared as such if they were declared so, or if the driver gave only those."""
    held = (cells.type_of(values) for values in _columns(side.pool.rows, side.columns))
    return [
        "bigint" if kind == "bigint" else column.base_type
        for column, kind in zip(side.columns, held, strict=True)
    ]


def _columns(rows: Collection[Row], columns: Sequence[Column]) -> list[Sequence[Any]]:
    return [*zip(*rows, strict=True)] or [()] * len(columns)


def _texts(rows: Collection[Row], columns: Sequence[Column], types: Sequence[str]) -> list[Texts]:
    """As a column of these types would spell them: 007 is 7, 1.50 is 1.5, and a null is empty."""
    spelled = (
        [_spelled(cell or "", kind) for cell in cells.texts(values, column.base_type, LIMIT)]
        for values, column, kind in zip(_columns(rows, columns), columns, types, strict=True)
    )
    return [*zip(*spelled, strict=True)]


def _spelled(cell: str, kind: str) -> str:
    if kind == "uuid":
        return cell.lower().replace("-", "")
    if not is_number_type(kind):
        return cell
    if _WHOLE_NUMBER.fullmatch(cell):
        return str(int(cell.partition(".")[0]))
    return cell.rstrip("0") if "." in cell and "e" not in cell else cell


def _as_type(cell: str, kind: str) -> int | str | None:
    """So that the key's index can be used. A value that cannot be converted is not found."""
    if kind == "uuid":
        parts = re.fullmatch(r"([\da-f]{8})([\da-f]{4})([\da-f]{4})([\da-f]{4})([\da-f]{12})", cell)
        return parts and "-".join(parts.groups())
    if is_number_type(kind):
        return int(cell) if _WHOLE_NUMBER.fullmatch(cell) else None
    return cell
