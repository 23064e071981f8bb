"""Which columns of a reloaded file are old ones under a new header."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, pairwise

import numpy as np

from .shares import NEARLY_ALL
from .text import is_missing

Cells = Sequence[str | None]

_PATTERN_ROWS = 8
_ENOUGH_PATTERNS = 32
_FLAGS = {"0", "1", "y", "n", "yes", "no", "t", "f", "true", "false", "x"}


def renamed_columns(gone: Mapping[str, Cells], new: Mapping[str, Cells]) -> dict[str, str]:
    """New names to old, given the same rows of both tables. A tie is no match."""
    if not gone or not new:
        return {}
    codes = np.array([_codes(cells) for cells in new.values()])
    pairs = []
    for old, cells in gone.items():
        if _is_distinctive(cells):
            own = _codes(cells)
            # Rows in which both have the commonest value, or none, would agree by chance.
            usual, count = Counter(own.tolist()).most_common(1)[0]
            same = codes == own
            plain = (same & ((own == 0) | ((own == usual) & (count > 1)))).sum(axis=1)
            agreeing = (same.sum(axis=1) - plain) / np.maximum(len(own) - plain, 1)
            pairs += [(n, old) for n, a in zip(new, agreeing, strict=True) if a >= NEARLY_ALL]
    news, olds = Counter(name for name, _ in pairs), Counter(old for _, old in pairs)
    return {name: old for name, old in pairs if news[name] == olds[old] == 1}


def are_cells(names: Collection[str], cells: Collection[str]) -> bool:
    """Whether most of these column names are data: a cell, or a JSON path through one."""

    def is_cell(name: str) -> bool:
        parts = name.split(".")
        spans = combinations(range(len(parts) + 1), 2)
        return any(".".join(parts[start:end]) in cells for start, end in spans)

    return 2 * sum(map(is_cell, names)) > len(names)


def _codes(cells: Cells) -> np.typing.NDArray[np.int64]:
    return np.array([0 if is_missing(cell or "") else hash(cell) for cell in cells], np.int64)


def _is_distinctive(cells: Cells) -> bool:
    """Whether an unrelated column is unlikely to hold the same cells in the same order."""
    filled = [cell for cell in cells if cell and not is_missing(cell)]
    steps = (int(after) - int(before) for before, after in pairwise(filled))
    if all(cell.isdecimal() for cell in filled) and len(set(steps)) < 2:
        return False  # a constant or a counter
    distinct = {cell.lower() for cell in filled} - _FLAGS
    if len(distinct) >= 3 or len(distinct) == len(cells) == 2:
        return True
    # Two values are enough only if they alternate in no regular way.
    patterns = {tuple(cells[start : start + _PATTERN_ROWS]) for start in range(len(cells))}
    return len(patterns) >= _ENOUGH_PATTERNS
