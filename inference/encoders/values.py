"""What a column's cells look like: their words, letters, shapes and sizes, as vectors."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..samples import ColumnSample
from ..vectors import Vectors, unit
from .text import TextEncoder

_SHAPE_DIMENSION = 128
_LETTER_DIMENSION = 768
_CELLS = 32
_CELL_CHARACTERS = 48
_NUMBER = re.compile(r"^[^\w\n-]{0,2}(-?\d[\d,]{0,20}\.?\d*)[^\d\n]{0,6}$", re.M | re.A)


def network_inputs(columns: Sequence[ColumnSample], text: TextEncoder) -> Vectors:
    """Words, letters, shapes and sizes, side by side. `Ab-12` and `Xy-90` have one shape."""
    lines = [_lines(column) for column in columns]
    letters = [cells.lower().encode(errors="replace") for cells in lines]
    shapes = [cells.encode(errors="replace").translate(_CLASSES) for cells in lines]
    return np.hstack(
        [
            text.encode_static(lines),
            _trigrams(letters, _LETTER_DIMENSION),
            _trigrams(shapes, _SHAPE_DIMENSION),
            _sizes(columns, lines),
        ]
    )


def value_vectors(columns: Sequence[ColumnSample], text: TextEncoder) -> Vectors:
    return text.encode_static([_lines(column) for column in columns])


def _lines(column: ColumnSample) -> str:
    return "\n".join(["", *[cell[:_CELL_CHARACTERS] for cell in column.distinct[:_CELLS]], ""])


def _trigrams(texts: Sequence[bytes], dimension: int) -> Vectors:
    """Hashed counts."""
    codes = np.frombuffer(b"".join(texts), np.uint8).astype(np.uint32)
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    trigrams = codes[:-2] << 16 | codes[1:-1] << 8 | codes[2:]
    buckets = rows[2:] * dimension + (trigrams * np.uint32(2654435761) >> 16) % dimension
    counts = np.bincount(buckets[rows[:-2] == rows[2:]], minlength=len(texts) * dimension)
    return unit(np.sqrt(counts.reshape(-1, dimension), dtype=np.float32))


def _sizes(columns: Sequence[ColumnSample], lines: Sequence[str]) -> Vectors:
    """Histograms of the cells' lengths, word counts and magnitudes, and of how they repeat."""
    lengths, words, numbers, least, spreads, gaps, repeats, varieties = ([] for _ in range(8))
    for column, text in zip(columns, lines, strict=True):
        cells, head = column.distinct[:_CELLS], column.present[:_CELLS]
        found = sorted(float(number.replace(",", "")) for number in _NUMBER.findall(text))
        found = found if 2 * len(found) > len(cells) else []
        low, high = (found[len(found) // 4], found[3 * len(found) // 4]) if found else (0, 0)
        lengths.append(list(map(len, cells)))
        words.append([cell.count(" ") + 1 for cell in cells])
        numbers.append(found)
        least.append(found[:1])
        spreads.append([(high - low) / (abs(high) + abs(low))] if high > low else [])
        gaps.append([after - before for before, after in pairwise(found)])
        repeats.append([len(set(head)) / len(head)] if len(head) > 1 else [])
        varieties.append([len(cells)] if cells else [])
    return np.hstack(
        [
            _histograms(lengths, np.log2, 0, 8, 28),
            _histograms(words, np.log2, 0, 5, 12),
            _histograms(numbers, np.arcsinh, -7, 24, 100),
            _histograms(least, np.arcsinh, -2, 10, 24),
            _histograms(spreads, np.log10, -5, 0, 12),
            _histograms(gaps, np.arcsinh, 0, 8, 16),
            _histograms(repeats, np.sqrt, 0, 1, 8),
            _histograms(varieties, np.log2, 0, 5, 8),
        ]
    )


def _histograms(
    samples: Sequence[Sequence[float]], scale: np.ufunc, low: float, high: float, bins: int
) -> Vectors:
    """A value counts in the bins around it too, so that near values have near vectors."""
    values = scale(np.array([value for sample in samples for value in sample], np.float64))
    rows = np.repeat(np.arange(len(samples)), [len(sample) for sample in samples])
    places = np.rint((values.clip(low, high) - low) / (high - low) * (bins - 1)).astype(np.int64)
    counts = np.bincount(rows * bins + places, minlength=len(samples) * bins)
    return unit(np.sqrt(counts.reshape(-1, bins) @ _blur(bins)).astype(np.float32))


@cache
def _blur(bins: int) -> NDArray[np.float64]:
    # Whole numbers keep the product exact, and so the same in any batch.
    distances = np.abs(np.subtract.outer(np.arange(bins), np.arange(bins)))
    return np.select([distances == 0, distances == 1, distances == 2], [16, 6, 1]).astype(
        np.float64
    )


def _character_class(byte: int) -> int:
    character = bytes([byte])
    if character.isdigit():
        return ord("9")
    if character.isupper():
        return ord("A")
    return ord("a") if character.islower() or byte > 127 else byte


_CLASSES = bytes(map(_character_class, range(256)))
