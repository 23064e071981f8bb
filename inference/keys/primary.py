"""A table's primary key, where it declares none."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from ..samples import TableSample
from ..scoring import Features, Scorer
from . import names
from .sketches import can_be_key, normalised

WEIGHTS = Path(__file__).with_name("primary.safetensors")
MOST_COLUMNS = 5  # of one key
CHECKED_ROWS = 10_000  # of a table whose sample is not all of it
UNLIKELY = 0.02
MOST_CONFIDENCE = 0.99  # of a key that is inferred, not declared

_MOST_KEPT = 3
_MOST_COMBINED = {2: 12, 3: 6}  # how many columns are tried in keys of each size
_MOST_SINGLES = 8

Cells = Sequence[str | None]
Positions = tuple[int, ...]


class Key(NamedTuple):
    positions: Positions
    confidence: float
    evidence: str


@cache
def scorer() -> Scorer:
    return Scorer.load(WEIGHTS)


def find(
    table: TableSample,
    row_count: int | None,
    more_rows: Callable[[Sequence[int]], Sequence[Cells]],
    model: Scorer | None = None,
) -> list[Key]:
    """The likeliest few, the best first.

    Many columns have no repeat in a small sample of a large table, so `more_rows` is asked for the
    columns at some positions. It may give none.
    """
    cells = {i: column.values for i, column in enumerate(table.columns) if can_be_key(column)}
    found = _scored(table, row_count, cells, model or scorer())
    if found and (row_count or 0) > _height(cells):
        wanted = sorted({i for key in found for i in key.positions}.union([*cells][:MOST_COLUMNS]))
        if more := more_rows(wanted):
            return _scored(
                table, row_count, dict(zip(wanted, more, strict=True)), model or scorer()
            )
    return found


def candidates(
    table: TableSample, row_count: int | None, cells: Mapping[int, Cells]
) -> dict[Positions, Features]:
    """The sets of these columns that have no null and no repeat, and may be meant as the key."""
    headers = names.column_names([column.name for column in table.columns])
    own, rows = names.table_words(table.name), _height(cells)
    filled = [i for i, column in cells.items() if len(column) == rows and all(column)]

    @cache
    def variety(key: Positions) -> int:
        return len(set(zip(*(cells[i] for i in key), strict=True)))

    def is_minimal(key: Positions) -> bool:
        return len(key) == 1 or all(variety(p) < rows for p in combinations(key, len(key) - 1))

    def names_table(i: int) -> bool:
        like = names.likeness(headers[i].words, own)
        return headers[i].habit != "*" and (like.equal or not headers[i].words)

    def proposals() -> Iterator[Positions]:
        marked = [i for i in filled if headers[i].habit != "*"]
        likely = list(dict.fromkeys([*filled[:2], *marked, *filled]))
        yield from [(i,) for i in likely if variety((i,)) == rows][:_MOST_SINGLES]
        for size in range(2, min(MOST_COLUMNS, len(filled)) + 1):
            yield tuple(filled[:size])
        yield tuple(marked[:MOST_COLUMNS] or filled[:1])
        repeating = [i for i in likely if variety((i,)) < rows]
        for size, most in _MOST_COMBINED.items():
            for key in combinations(sorted(repeating[:most]), size):
                if (
                    math.prod(variety((i,)) for i in key) >= rows
                    and variety(key) == rows
                    and is_minimal(key)
                ):
                    yield key

    keys = [key for key in dict.fromkeys(proposals()) if key and variety(key) == rows]
    own_ids = {key for key in keys if len(key) == 1 and names_table(key[0])}
    forms = {i: normalised(table.columns[i].distinct[:20], row_count) for i in set().union(*keys)}

    def features(key: Positions) -> Features:
        first, last, mine = key[0], key[-1], [headers[i] for i in key]
        like = names.likeness(tuple(word for name in mine for word in name.words), own)
        following = headers[last + 1 : last + 2]
        values, form, (low, high) = forms[last]
        return {
            "it has several columns": len(key) - 1,
            "it comes first": first == 0,
            "it comes late": first,
            "it has gaps": last - first + 1 - len(key),
            "it is the whole row": len(key) == len(headers),
            "other columns": len(headers) - len(key),
            "it is the table's own id": key in own_ids,
            "the table has another id": bool(own_ids - {key}),
            "it begins with the table's own id": len(key) > 1 and key[:1] in own_ids,
            "it is named like a key": sum(name.is_marked for name in mine) / len(key),
            "it is named like a code": sum(name.habit != "*" for name in mine) / len(key),
            "its last column is named like a key": mine[-1].is_marked,
            "its last column is a code": mine[-1].habit != "*",
            "its last column is a name": "name" in mine[-1].habit,
            "its last column is a quantity": mine[-1].has("quantities"),
            "the next column is named like a key": any(name.is_marked for name in following),
            "the next column is a code": any(name.habit != "*" for name in following),
            "the next column is a time": forms.get(last + 1, "  ")[1] == "time",
            "its words are the table's": like.own_words_found,
            "it has the table's words": like.its_words_found,
            "it ends like the table's name": like.last_words_agree,
            "it abbreviates the table's name": like.abbreviates_it,
            "it has no spare column": is_minimal(key),
            "its last column is needed": len(key) > 1 and variety(key[:-1]) < rows,
            "its first column repeats": variety(key[:1]) < rows,
            "its first column is constant": variety(key[:1]) == 1 < rows,
            "its last column varies": variety(key[-1:]) / max(rows, 1),
            "earlier keys": sum(other[-1] < last for other in keys),
            "an earlier key is named like one": any(
                other[-1] < last and all(headers[i].is_marked for i in other) for other in keys
            ),
            "no value repeats in many rows": math.log1p(rows),
            "it counts the rows": form in ("serial", "range") and high - low < (row_count or 0),
            "it has a time": sum(forms[i][1] == "time" for i in key),
            "it has words": sum(
                any(" " in v for v in forms[i][0]) for i in key if forms[i][1] == "text"
            ),
            "its values are long": sum(map(len, values)) / max(len(values), 1),
            f"its form is {form}": True,
        }

    return {key: features(key) for key in keys}


def _scored(
    table: TableSample, row_count: int | None, cells: Mapping[int, Cells], model: Scorer
) -> list[Key]:
    found, rows = candidates(table, row_count, cells), _height(cells)
    scores = model.score(list(found.values()))
    # A table has at most one key, and most have one.
    total = max(odds := sum(score.probability for score in scores), math.sqrt(odds))
    which = "rows" if rows == row_count else "sampled rows"
    checked = f"no repeat in {rows:,} {which}" if rows else "no values to check"
    keys = [
        Key(
            key,
            round(min(MOST_CONFIDENCE, score.probability / total), 3),
            "; ".join([*score.reasons, checked]),
        )
        for key, score in zip(found, scores, strict=True)
        if score.probability >= UNLIKELY
    ]
    return sorted(keys, key=lambda key: (-key.confidence, key.positions))[:_MOST_KEPT]


def _height(cells: Mapping[int, Cells]) -> int:
    return max(map(len, cells.values()), default=0)
