"""What is kept of a table to find overlaps by: keyed hashes of each column's set of values.

Nothing says which values share a row, so not even the secret's holder can put a row together.
"""

import hashlib
import heapq
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..column_types.vocabulary import builtin_lineage
from ..samples import CELL_CHARACTERS, ColumnSample, TableSample, is_number_type, is_text_type
from ..text import fold

_HASH_BYTES = 4
_VALUE_TOKENS = _HEADER_TOKENS = 40


class ColumnSketch(NamedTuple):
    """`chance` is that of two rows' agreeing in it. Its hashes, if it has any, end at `end`.

    `form` is text, dense (whole numbers so close together that any two tables share them), other,
    or unread.
    """

    column_id: int
    header: int
    form: str
    distinct: int
    chance: float
    end: int


class TableSketch(NamedTuple):
    """Equal `digest`s mean equal sampled rows. `tokens` of values are negative, of names not."""

    sampled_rows: int
    digest: bytes
    columns: Sequence[ColumnSketch]
    hashes: bytes
    layout: int
    headers: Sequence[int] = ()
    tokens: Sequence[int] = ()

    def values(self) -> dict[ColumnSketch, set[int]]:
        hashes, starts = memoryview(self.hashes).cast("i"), [0, *(c.end for c in self.columns)]
        return {c: set(hashes[i : c.end]) for i, c in zip(starts, self.columns, strict=False)}


def sketch(
    table: TableSample,
    schema: str,
    row_count: int,
    column_ids: Sequence[int],
    semantic_types: Sequence[str | None],
    key: bytes,
) -> TableSketch:
    start = hashlib.blake2s(key=key, digest_size=_HASH_BYTES)
    rows = max(len(column.values) for column in table.columns)

    def hashed(value: bytes) -> bytes:
        state = start.copy()
        state.update(value)
        return state.digest()

    headers = [_token(re.sub(r"[\W_]", "", fold(c.name).lower()) or c.name) for c in table.columns]
    cells = [_cells(column) for column in table.columns]
    columns, hashes, telling, is_exact = [], [], set[bytes](), True
    for i, column in enumerate(table.columns):
        counts = Counter(cells[i])
        chance = sum(n * n for n in counts.values()) / rows**2
        values = [value.encode("utf-8", "replace") for value in counts if value]
        form = _form(column, values, row_count)
        is_secret = "credential" in builtin_lineage(semantic_types[i])
        is_exact &= not is_secret and max(map(len, counts), default=0) < CELL_CHARACTERS
        is_exact &= column.readable
        if not is_secret:
            hashes += sorted(map(hashed, values))
            telling.update(values if form != "dense" and 2 * len(values) > rows else ())
        columns.append(
            ColumnSketch(column_ids[i], headers[i], form, len(values), chance, len(hashes))
        )
    order = sorted(range(len(headers)), key=headers.__getitem__)
    lines = "\0".join(sorted(map("\0".join, zip(*(cells[i] for i in order), strict=False))))
    layout = hashlib.blake2s(str(sorted(headers)).encode(), digest_size=7).digest()
    # An unkeyed hash chooses, so that every catalog finds the same candidates.
    chosen = heapq.nsmallest(_VALUE_TOKENS, zip(map(zlib.crc32, telling), telling, strict=True))
    names = [*headers[:_HEADER_TOKENS], _token(layout.hex())]
    return TableSketch(
        rows,
        hashlib.blake2s(layout + lines.encode(errors="replace"), key=key).digest() * is_exact,
        columns,
        b"".join(hashes),
        int.from_bytes(layout),
        sorted(set(headers)),
        sorted(
            {~(int.from_bytes(hashed(value)) >> 1) for _, value in chosen}
            | {*names, *(_token(f"{schema} {name}") for name in names)}
        ),
    )


def _token(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace")) >> 1


def _cells(column: ColumnSample) -> list[str]:
    """As they would be after a trip through a file, which loses nulls and trailing zeros."""
    cells = [cell or "" for cell in column.values]
    if is_number_type(column.data_type):
        return [c.rstrip("0").rstrip(".") if "." in c and "e" not in c else c for c in cells]
    return cells


def _form(column: ColumnSample, values: Sequence[bytes], row_count: int) -> str:
    if not column.readable:
        return "unread"
    if values and all(map(bytes.isdigit, values)):
        numbers = list(map(int, values))
        return "dense" if max(numbers) - min(numbers) < 10 * row_count else "other"
    return "text" if is_text_type(column.data_type) or column.data_type == "uuid" else "other"
