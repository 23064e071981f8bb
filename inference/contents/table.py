"""Chooses the columns of a table that are worth searching, and hands each its cells."""

import re
from collections.abc import Sequence

from .column import ColumnSearch
from .key_values import Cells, key_columns
from .results import Contents

_INTEGER = re.compile(r"(bigint|integer|int[48]?|numeric|decimal|double precision)(\(.*\))?")
_OPAQUE = re.compile(
    r"(bool(ean)?|date|time(stamp)?(tz)?|interval|smallint|int2|real|double|float[48]?|money|uuid"
    r"|bytea|bit|oid|point|polygon|geometry|geography|vector|halfvec)\b"
)
_LONG_NUMBER = re.compile(r"\d{7,19}(\.0+)?")  # pandas writes integers so, if any is missing


class TableSearch:
    """Give `add` the cells of `columns`, in batches of any size, and then ask for `contents`.

    A column that cannot be read has no data type.
    """

    def __init__(
        self, names: Sequence[str], data_types: Sequence[str | None], sample: Sequence[Cells]
    ) -> None:
        integers = [_INTEGER.fullmatch(data_type or "") is not None for data_type in data_types]
        texts = [
            data_type is not None and not integer and not _OPAQUE.match(data_type)
            for integer, data_type in zip(integers, data_types, strict=True)
        ]
        self._width = len(names)
        self._searched = [
            i for i, text in enumerate(texts) if text or (integers[i] and _are_long(sample[i]))
        ]
        keys = key_columns(names, texts, sample)
        self._keys = {value: key for value, key in keys.items() if data_types[value]}
        self.columns = sorted({*self._searched, *self._keys})
        self._searches = {i: ColumnSearch(names[i], integers[i]) for i in self.columns}

    def add(self, cells: Sequence[Cells]) -> None:
        batch = dict(zip(self.columns, cells, strict=True))
        for index in self._searched:
            self._searches[index].add(batch[index])
        for index, key in self._keys.items():
            self._searches[index].keyed.add_rows(batch[key], batch[index])

    def contents(self) -> list[Contents]:
        searches = map(self._searches.get, range(self._width))
        return [search.contents() if search else Contents() for search in searches]


def _are_long(cells: Cells) -> bool:
    filled = [cell for cell in cells if cell and cell not in ("0", "-1")]
    return 4 * len(list(filter(_LONG_NUMBER.fullmatch, filled))) >= len(filled)
