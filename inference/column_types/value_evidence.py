"""What a column's cells say of its type: their storage, patterns, checksums and code lists."""

import csv
import html
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib import import_module

from ..samples import CELL_CHARACTERS, ColumnSample, is_number_type, is_text_type
from ..text import is_missing
from .code_lists import code_list
from .vocabulary import WORDS, ColumnType, TypeTree

# Strengths are natural logarithms of likelihood ratios.
DECISIVE = 12.0
_MOST_FROM_A_LIST = 9.5
_LISTED_WORD = 5.3
# A pattern that also fits such everyday values shows nothing by itself.
_EVERYDAY = ("7", "42", "1234", "12345", "123456", "3.5", "ABC", "word", "Word", "Two Words")
_CELLS = 20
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


@dataclass(frozen=True)
class Finding:
    type: int
    strength: float
    reason: str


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
        return [
            float(n.replace(",", "."))
            for n in found
            if n.count(".") + n.count(",") < 2 and " " not in n
        ]

    def diallable(self) -> bool:
        """Whether bare digits are phone numbers in some country, and no run of serial numbers."""
        head = self.cells[:10]
        if not _mostly([_BARE_PHONE.fullmatch(cell) for cell in head]):
            return False
        import phonenumbers

        def valid(text: str, region: str) -> bool:
            try:
                return phonenumbers.is_valid_number(phonenumbers.parse(text, region))
            except phonenumbers.NumberParseException:
                return False

        def by_plan(cell: str) -> list[bool]:
            national = [cell[0] == "0" and valid(cell, region) for region in ("GB", "FR", "AU")]
            return [valid(cell, "US"), len(cell) > 10 and valid(f"+{cell}", "US"), *national]

        if len({cell[:-4] for cell in head}) < 4:
            return False
        return any(
            sum(found) >= 0.85 * len(head) for found in zip(*map(by_plan, head), strict=True)
        )

    def share(self, pattern: re.Pattern[str]) -> float:
        return sum(1 for _ in filter(pattern.fullmatch, self.cells)) / len(self.cells)


class Recognizers:
    """The patterns, checksums and lists of some types. A type inherits what its cells must fit."""

    def __init__(self, tree: TypeTree) -> None:
        self.types = types = tree.types
        self.patterns = {i: re.compile(t.pattern) for i, t in enumerate(types) if t.pattern}
        self._decisive = [
            (index, pattern.fullmatch)
            for index, pattern in self.patterns.items()
            if not any(map(pattern.fullmatch, _EVERYDAY))
        ]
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
            strengths = dict(_list_strengths(codes)) | dict(_list_strengths(kind.examples))
            for value, strength in strengths.items():
                self._listed[value].append((index, strength))

    def findings(self, cells: Cells) -> Iterator[Finding]:
        named = self._indexes
        if "date" in cells.holds and cells.cells and cells.share(_MIDNIGHT) == 1:
            yield Finding(named["date"], DECISIVE, "every time of day is midnight")
            return
        if (stored := self._stored.get(cells.data_type)) is not None:
            yield Finding(stored, DECISIVE, f"stored as {cells.data_type}")
        if "integer" in cells.holds:
            if cells.column.foreign_key:
                yield Finding(named["foreign_key"], 10, "a declared foreign key")
            elif cells.column.primary_key:
                yield Finding(named["identifier"], 6.5, "in the primary key")
        if not cells.cells:
            return
        for find in cells.column.contents.finds:
            if find.whole and named[find.kind] not in self.patterns:
                yield Finding(named[find.kind], DECISIVE, f"most values pass as {find.detail}")
        if "flag" in cells.holds and sorted(cells.cells) in (["0", "1"], ["f", "t"]):
            yield Finding(named["flag"], 7.5, "only two values, which read as yes and no")
        if "integer" in cells.holds and cells.diallable():
            yield Finding(named["phone_number"], 8.5, "the values are numbers that can be dialled")
        if _RANDOM.fullmatch(cells.cells[0]) and cells.share(_RANDOM) > 0.8:
            yield Finding(named["api_key"], 4.5, "the values are long random strings")
        first, last = cells.cells[0], cells.cells[-1]
        for index, match in self._decisive:
            if index != stored and (match(first) or match(last)):
                yield self._pattern_finding(index, cells)
        yield from self._list_findings(cells)

    def fit(self, index: int, cells: Cells) -> float | None:
        """The share of cells that a type allows; None when it allows any text."""
        kind, pattern = self.types[index], self._formats[index]
        if not self.holds[index] & cells.holds:
            return 0.0
        if not cells.cells:
            return None
        if kind.range and "number" in cells.holds and (numbers := cells.numbers):
            return sum(kind.range[0] <= number <= kind.range[1] for number in numbers) / len(
                numbers
            )
        if pattern:
            return cells.share(_compiled(pattern))
        return None if "text" in cells.holds else 1.0

    def passes_checks(self, index: int, cell: str) -> bool:
        compact = cell.replace(" ", "").replace("-", "")
        checks = self.types[index].checks
        return any(import_module(f"stdnum.{check}").is_valid(compact) for check in checks)

    def _pattern_finding(self, index: int, cells: Cells) -> Finding:
        matched = list(filter(self.patterns[index].fullmatch, cells.cells))
        share, strength, reason = len(matched) / len(cells.cells), DECISIVE, "match its pattern"
        if self.types[index].checks and share > 0.4:
            # One value in ten passes a check digit by chance.
            passed = sum(self.passes_checks(index, cell) for cell in matched[:8])
            share *= passed / len(matched[:8])
            strength, reason = min(DECISIVE, 2.5 + 2 * passed), "pass its checksum"
        return Finding(index, strength * _ramp(share, 0.3, 0.8), f"{share:.0%} of values {reason}")

    def _list_findings(self, cells: Cells) -> Iterator[Finding]:
        if not any(cell.lower() in self._listed for cell in cells.cells[:6]):
            return
        counts = Counter(map(str.lower, cells.column.present[:64]))
        total = sum(count for value, count in counts.items() if not is_missing(value))
        strengths, hits = defaultdict[int, float](float), Counter[int]()
        for value, count in counts.items():
            for index, strength in () if is_missing(value) else self._listed.get(value, ()):
                strengths[index] += strength
                hits[index] += count
        for index, strength in strengths.items():
            share = hits[index] / total
            source = "its ISO list" if self.types[index].code_list else "its examples"
            strength = min(_MOST_FROM_A_LIST, strength) * _ramp(share, 0.25, 0.9)
            yield Finding(index, strength, f"{share:.0%} of values are in {source}")


_compiled = cache(re.compile)


def _holds(kind: ColumnType) -> tuple[str, ...]:
    return kind.holds or (("number",) if kind.range else ())


def _list_strengths(values: Sequence[str]) -> Iterator[tuple[str, float]]:
    """A hit among short codes says less, the more of all such codes the list holds."""
    lowered = dict.fromkeys(map(str.lower, values))
    lengths = Counter(map(len, lowered))
    for value in lowered:
        rarity = len(value) * math.log(26) - math.log(lengths[len(value)])
        yield value, min(_LISTED_WORD, rarity)


def _mostly(outcomes: Sequence[object]) -> bool:
    return sum(map(bool, outcomes)) >= 0.7 * len(outcomes)


def _ramp(share: float, low: float, high: float) -> float:
    return min(1.0, max(0.0, (share - low) / (high - low)))
