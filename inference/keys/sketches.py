"""What is kept of a column to find references by: keyed hashes of its values, and never a value."""

import hashlib
import math
import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from ..column_types.vocabulary import builtin_lineage
from ..samples import ColumnSample
from ..shares import MOSTLY
from .names import Name

HASH_BYTES = 8
DENSE = ("serial", "range")  # the forms in which integers overlap by chance
NO_REFERENCE = ("0", "-1")  # what stands for null in many a table

_KEY_TYPES = (
    "smallint",
    "integer",
    "bigint",
    "numeric",
    "double",
    "uuid",
    "citext",
    "text",
    "char",
)
_TIME_TYPES = ("date", "timestamp")
_NEVER_KEYS = {"money", "text", "flag", "age", "latitude", "longitude"}
_LONGEST_KEY = 64
_INTEGER = re.compile(r"-?[0-9]{1,18}(\.0+)?")
_FRACTION = re.compile(r"-?[0-9]*\.[0-9]*[1-9][0-9]*")
_TIME = re.compile(r"\d{4}-\d\d-\d\d")


class Sketch(NamedTuple):
    """A column that may be a key or a reference, in a sample of its table.

    `form` says how much it means that another column's values are among these:
      serial   integers from about 1 up, which all overlap, or single characters
      range    integers close together, further up
      code     scattered integers, or text without spaces that has digits or is in capitals
      time     dates and timestamps
      text     any other
      empty    no values were seen
    `low` and `high` are the logarithms of a dense column's ends, rounded to about 5%.
    """

    form: str
    hashes: bytes
    sampled: int
    filled: int
    variety: int  # how many distinct values
    low: float = 0
    high: float = 0

    @property
    def gaps(self) -> float:
        """The share of the integers between its ends that it lacks."""
        return 1 - min(1, self.variety / (10**self.high - 10**self.low + 1))

    @property
    def looks_unique(self) -> bool:
        """Filled in every row, and with at most the few repeats of an untidy file."""
        return self.variety >= 0.98 * max(self.sampled, self.filled, 1)


def can_be_key(column: ColumnSample) -> bool:
    """Or a part of one."""
    some, kind = column.distinct[:20], column.data_type
    return (
        column.readable
        and kind.startswith(_KEY_TYPES + _TIME_TYPES)
        and not kind.endswith("[]")
        and max(map(len, some), default=0) <= _LONGEST_KEY
        and not any(map(_FRACTION.fullmatch, some))
    )


def is_worth_sketching(column: ColumnSample, name: Name, semantic_type: str | None) -> bool:
    kinds = builtin_lineage(semantic_type)
    is_likely = name.is_marked or column.primary_key or name.is_role
    return (
        can_be_key(column) and "credential" not in kinds and (is_likely or not kinds & _NEVER_KEYS)
    )


def sketch(column: ColumnSample, row_count: int | None, secret: bytes, most: int | None) -> Sketch:
    """With the hashes of up to `most` values."""
    values, form, ends = normalised(column.distinct[:most], row_count)
    low, high = (round(math.log10(max(end, 1)) * 50) / 50 for end in ends)
    counts = len(column.values), len(column.present), len(column.distinct)
    return Sketch(form, b"".join(keyed_hashes(values, secret)), *counts, low, high)


def keyed_hashes(values: Sequence[str], secret: bytes) -> list[bytes]:
    """In the order of an unkeyed hash, so that equal sets begin alike in every catalog."""
    start, hashes = hashlib.blake2s(key=secret, digest_size=HASH_BYTES), []
    for value in sorted([value.encode(errors="replace") for value in values], key=zlib.crc32):
        state = start.copy()
        state.update(value)
        hashes.append(state.digest())
    return hashes


def normalised(
    distinct: Sequence[str], row_count: int | None
) -> tuple[list[str], str, tuple[int, int]]:
    """The values with integers in one spelling, their form, and the ends of a dense one."""
    values = [value for value in distinct if value not in NO_REFERENCE]
    some = values[:20]
    if not values:
        return [], "empty", (0, 0)
    if sum(map(bool, map(_INTEGER.fullmatch, some))) >= MOSTLY * len(some):  # but for an "n/a"
        others = {value for value in values if not _INTEGER.fullmatch(value)}
        numbers = sorted({int(value.partition(".")[0]) for value in values if value not in others})
        low, high, room = numbers[0], numbers[-1], max(1000, 10 * (row_count or 0))
        is_serial = high < room and low <= max(100, high // 10)
        form = "serial" if is_serial else "range" if high - low < room else "code"
        return [*map(str, numbers), *sorted(others)], form, (low, high) if form in DENSE else (0, 0)
    if max(map(len, values)) == 1:
        return values, "serial", (0, 0)
    if all(map(_TIME.match, some)):
        return values, "time", (0, 0)
    codes = sum(" " not in v and (v.isupper() or any(map(str.isdigit, v))) for v in some)
    return values, "code" if codes >= MOSTLY * len(some) else "text", (0, 0)
