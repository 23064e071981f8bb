"""What a column's cells say of its type: their storage, patterns, checksums and code lists."""

import csv
import html
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from importlib import import_module
from typing import NamedTuple

from ..samples import CELL_CHARACTERS, ColumnSample, is_number_type, is_text_type
from ..text import is_missing
from .code_lists import code_list
from .vocabulary import WORDS, ColumnType, TypeTree

STORED = "it is stored or declared so"
PATTERN = "the values match its pattern"
LOOSE_PATTERN = "the values match its pattern, as everyday values do"
CHECKED = "the values pass its checksum"
LISTED = "the values are in its list"
RARELY_LISTED = "several rare values are in its list"
MIDNIGHT = "every time of day is midnight"
TWO_VALUES = "it has two values, which read as yes and no"
DIALLABLE = "the values are numbers that can be dialled"
RANDOM = "the values are long random strings"
DECISIVE = (STORED, PATTERN, MIDNIGHT)
FINDINGS = (*DECISIVE, LOOSE_PATTERN, CHECKED, LISTED, RARELY_LISTED, TWO_VALUES, DIALLABLE, RANDOM)

# A pattern that also fits such everyday values shows nothing by itself.
_EVERYDAY = ("7", "42", "1234", "12345", "123456", "3.5", "ABC", "word", "Word", "Two Words")
_CELLS, _CHECKED_CELLS = 20, 8
_YES_OR_NO = WORDS["yes_or_no"]
_FLAGS = _YES_OR_NO | {"0", "1", "t", "f", "y", "n", "x"}
_INTEGER = re.compile(r"[-+]?\d+(\.0+)?")
_NUMBER = re.compile(
    r"""[-+(<>~#]??\ ?(?:[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF)?\ ?
        (-?\.?\d[\d,.]*(?:\ \d{3})*(?:[eE][-+]?\d+)?)\)?  # the number
        (\ ?(?:[%€£$°²³/.'"]|[^\W\d]){1,12})?              # its unit""",
    re.VERBOSE,
)
_DATE = re.compile(
    r"""([12]\d{3}[-/.][01]?\d[-/.]\d\d? | \d\d?([-/.])\d\d?\2([12]\d)?\d\d)([T\ ,].*)?
        | [12]\d{3}-[01]\d | [01]?\d/\d{4}
        | (?=.*\d\d)([a-z]{3,9},?\ )?(\d\d?\w{0,2}\.?[\ -])?
          (jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.?[\ ,-]+\d.{0,26}""",
    re.VERBOSE | re.IGNORECASE,
)
_MIDNIGHT = re.compile(r".*[T ](00:00(:00)?(\.0+)?(Z|\+00(:00)?)?|12:00:00 AM)")
_RANDOM = re.compile(r"(?=.*\d)(?=.*[a-z][A-Z])(?!.*[a-z]{9})[A-Za-z\d+/=_-]{24,}")
_JSON_LIST = re.compile(r'\[\s*("|\]$)')
_BARE_PHONE = re.compile(r"(?!19|20[0-3])\d{10,13}")


class Finding(NamedTuple):
    type: int
    feature: str
    value: float = 1


def by_elements(column: ColumnSample) -> ColumnSample:
    """An array or a JSON list of text, as a column of its elements. Others stay as they are."""
    cells = column.distinct[:_CELLS]
    is_array = column.data_type.endswith("[]") and is_text_type(column.data_type)
    if not (is_array or (cells and all(map(_JSON_LIST.match, cells)))):
        return column
    elements = []
    for cell in cells:
        line = " ".join(cell.strip("{}[]").split())
        own = next(csv.reader([line], escapechar="\\", skipinitialspace=True), [])
        elements += own[:-1] if len(cell) >= CELL_CHARACTERS else own
    return replace(column, values=tuple(elements), extra=(), data_type="text")


class Cells:
    """A column's first distinct cells, without those that stand for a missing value."""

    def __init__(self, column: ColumnSample) -> None:
        self.column = column
        self.data_type = re.sub(r"\(.*?\)", "", column.data_type)
        cells = [cell for cell in column.distinct[: _CELLS + 4] if not is_missing(cell)]
        # Web pages hide email addresses in character references.
        self.cells = [html.unescape(cell) if "&#" in cell else cell for cell in cells[:_CELLS]]

    @cached_property
    def holds(self) -> frozenset[str]:
        """Which of text, integer, number, date, flag and binary the cells can be read as."""
        if self.data_type in ("boolean", "bytea"):
            return frozenset(["flag" if self.data_type == "boolean" else "binary"])
        if self.data_type.startswith(("date", "timestamp")):
            return frozenset(["date"])
        if not self.cells:
            numeric = is_number_type(self.data_type)
            return frozenset(["integer", "number"] + ["text", "date", "flag"] * (not numeric))
        found = set()
        if len(self.cells) <= 6 and (lowered := {cell.lower() for cell in self.cells}) <= _FLAGS:
            if lowered & _YES_OR_NO or lowered in ({"y", "n"}, {"t", "f"}):
                return frozenset(["flag"])
            found.add("flag")
        head = self.cells[:8]
        if _mostly([_DATE.fullmatch(cell) for cell in head]):
            return frozenset(["date"])
        numbers = [_NUMBER.fullmatch(cell) for cell in head]
        if _mostly(numbers):
            found.add("number")
        if _mostly([_INTEGER.fullmatch(cell) for cell in head]):
            found.add("integer")
        elif not _mostly([n and not n[2] and n[0].count(".") < 2 for n in numbers]):
            found.add("text")
        return frozenset(found)

    @cached_property
    def numbers(self) -> list[float]:
        found = (match[1] for cell in self.cells if (match := _NUMBER.fullmatch(cell)))
        plain = (n.replace(",", ".") for n in found if " " not in n)
        return [float(number) for number in plain if number.count(".") < 2]

    def diallable(self) -> float:
        """The share that are phone numbers in one country, if no run of serial numbers."""
        head = self.cells[:10]
        if not _mostly([*map(_BARE_PHONE.fullmatch, head)]) or len({c[:-4] for c in head}) < 4:
            return 0
        import phonenumbers

        def valid(text: str, region: str) -> bool:
            try:
                return phonenumbers.is_valid_number(phonenumbers.parse(text, region))
            except phonenumbers.NumberParseException:
                return False

        def by_plan(cell: str) -> list[bool]:
            national = [cell[0] == "0" and valid(cell, region) for region in ("GB", "FR", "AU")]
            return [valid(cell, "US"), len(cell) > 10 and valid(f"+{cell}", "US"), *national]

        return max(map(sum, zip(*map(by_plan, head), strict=True))) / len(head)

    def share(self, pattern: re.Pattern[str]) -> float:
        return sum(1 for _ in filter(pattern.fullmatch, self.cells)) / len(self.cells)


class Recognizers:
    """The patterns, checksums and lists of some types. A type inherits what its cells must fit."""

    def __init__(self, tree: TypeTree) -> None:
        self.types = types = tree.types
        self.patterns = {i: re.compile(t.pattern) for i, t in enumerate(types) if t.pattern}
        self._loose = {i for i, p in self.patterns.items() if any(map(p.fullmatch, _EVERYDAY))}
        lines = [[types[index] for index in lineage] for lineage in tree.lineages]
        self.holds = [frozenset(next(filter(None, map(_holds, line)), ["text"])) for line in lines]
        self._formats = [
            next(filter(None, (t.format or t.pattern for t in line)), None) for line in lines
        ]
        self._stored = {name: i for i, kind in enumerate(types) for name in kind.data_types}
        self._indexes = tree.indexes
        self._listed: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for index, kind in enumerate(types):
            codes = code_list(kind.code_list) if kind.code_list else []
            for value, rarity in (_rarities(codes) | _rarities(kind.examples)).items():
                self._listed[value].append((index, rarity))

    def findings(self, cells: Cells) -> Iterator[Finding]:
        named, column = self._indexes, cells.column
        if "date" in cells.holds and cells.cells and cells.share(_MIDNIGHT) == 1:
            yield Finding(named["date"], MIDNIGHT)
            return
        if (stored := self._stored.get(cells.data_type)) is not None:
            yield Finding(stored, STORED)
        if "integer" in cells.holds and (column.foreign_key or column.primary_key):
            yield Finding(named["foreign_key" if column.foreign_key else "identifier"], STORED)
        if not cells.cells:
            return
        for find in column.contents.finds:
            if find.whole and named[find.kind] not in self.patterns:
                yield Finding(named[find.kind], PATTERN)
                yield Finding(named[find.kind], CHECKED, _CHECKED_CELLS)
        if "flag" in cells.holds and sorted(cells.cells) in (["0", "1"], ["f", "t"]):
            yield Finding(named["flag"], TWO_VALUES)
        if "integer" in cells.holds:
            yield Finding(named["phone_number"], DIALLABLE, cells.diallable())
        if _RANDOM.fullmatch(cells.cells[0]):
            yield Finding(named["api_key"], RANDOM, cells.share(_RANDOM))
        for index, pattern in self.patterns.items():
            if pattern.fullmatch(cells.cells[0]) or pattern.fullmatch(cells.cells[-1]):
                yield from self._pattern_findings(index, cells)
        yield from self._list_findings(cells)

    def fit(self, index: int, cells: Cells) -> float | None:
        """The share of cells that a type allows; None if there are none, or it allows any text."""
        kind, pattern = self.types[index], self._formats[index]
        if not self.holds[index] & cells.holds:
            return 0
        if not cells.cells:
            return None
        if kind.range and "number" in cells.holds and (numbers := cells.numbers):
            return sum(kind.range[0] <= n <= kind.range[1] for n in numbers) / len(numbers)
        if pattern:
            return cells.share(_compiled(pattern))
        return None if "text" in cells.holds else 1

    def _pattern_findings(self, index: int, cells: Cells) -> Iterator[Finding]:
        matched = list(filter(self.patterns[index].fullmatch, cells.cells))
        share, checks = len(matched) / len(cells.cells), self.types[index].checks
        if checks:
            # One value in ten passes a check digit by chance, so their number matters too.
            head = [re.sub("[ -]", "", cell) for cell in matched[:_CHECKED_CELLS]]
            modules = [import_module(f"stdnum.{check}") for check in checks]
            passed = sum(any(module.is_valid(cell) for module in modules) for cell in head)
            share *= passed / len(head)
            yield Finding(index, CHECKED, passed)
        yield Finding(index, LOOSE_PATTERN if index in self._loose else PATTERN, share)

    def _list_findings(self, cells: Cells) -> Iterator[Finding]:
        if not any(cell.lower() in self._listed for cell in cells.cells[:6]):
            return
        counts = Counter(map(str.lower, cells.column.present[:64]))
        counts = Counter({value: count for value, count in counts.items() if not is_missing(value)})
        rarities, hits = defaultdict[int, float](float), Counter[int]()
        for value, count in counts.items():
            for index, rarity in self._listed.get(value, ()):
                rarities[index] += rarity
                hits[index] += count
        for index, rarity in rarities.items():
            yield Finding(index, LISTED, hits[index] / counts.total())
            yield Finding(index, RARELY_LISTED, rarity)


_compiled = cache(re.compile)


def _holds(kind: ColumnType) -> tuple[str, ...]:
    return kind.holds or (("number",) if kind.range else ())


def _rarities(values: Sequence[str]) -> dict[str, float]:
    """In letters, up to two: a short code says less, the more such codes the list holds."""
    lengths = Counter(map(len, set(map(str.lower, values))))
    return {v: min(2, len(v) - math.log(lengths[len(v)], 26)) for v in map(str.lower, values)}


def _mostly(outcomes: Sequence[object]) -> bool:
    return sum(map(bool, outcomes)) >= 0.7 * len(outcomes)
