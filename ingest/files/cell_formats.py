"""The ways of writing numbers, dates and other values, and how each becomes PostgreSQL's.

The patterns mean the same to Python and to RE2, which checks large files in bulk. They admit only
what PostgreSQL will store without loss, so a load never fails on a value.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from ...inference.text import word_lists

WORDS = word_lists(__file__)
# How database exports write a null. In a text column they stay: Null is also a surname.
NULL_MARKS = frozenset({"", "NULL", "null", r"\N"})
COMMA = "[,]"  # always spelled so, since a comma in an unquoted CSV cell has to be ruled out


@dataclass(frozen=True)
class CellFormat:
    """One way of writing values of a type, such as dates with the day first."""

    data_type: str
    pattern: str
    rewrites: tuple[tuple[str, str], ...] = ()  # substitutions that give PostgreSQL's spelling
    note: str = ""  # about a column of this format, such as why it stays text
    nulls: frozenset[str] = NULL_MARKS

    @cached_property
    def _lines(self) -> re.Pattern[str]:
        return re.compile(f"(?:(?:{self.pattern})\n)*+", re.ASCII)

    def fits(self, lines: str) -> bool:
        return self._lines.fullmatch(lines) is not None

    def convert(self, cells: Sequence[str]) -> list[str | None]:
        if self.data_type == "text":
            return [cell or None for cell in cells]
        values = [None if cell in self.nulls else cell for cell in map(str.strip, cells)]
        for pattern, replacement in self.rewrites:
            substitute = re.compile(pattern).sub
            values = [value and substitute(replacement, value) for value in values]
        return values


def _calendar(spell: Callable[[str, str, str], str], months: Sequence[str]) -> str:
    """Matches the days that exist, given how to spell a (year, month, day) and each month."""
    year = r"(?:[1-9]\d{3}|0001)"
    leap = r"(?:[1-9]\d(?:0[48]|[2468][048]|[13579][26])|(?:[2468][048]|[13579][26])00)"
    long = "|".join(months[month - 1] for month in (1, 3, 5, 7, 8, 10, 12))
    short = "|".join(months[month - 1] for month in (4, 6, 9, 11))
    days = (
        (year, long, r"0?[1-9]|[12]\d|3[01]"),
        (year, short, r"0?[1-9]|[12]\d|30"),
        (year, months[1], r"0?[1-9]|1\d|2[0-8]"),
        (leap, months[1], "29"),
    )
    return "(?:" + "|".join(spell(y, f"(?:{m})", f"(?:{d})") for y, m, d in days) + ")"


_MONTH_NUMBERS = [f"0?{month}" if month < 10 else str(month) for month in range(1, 13)]
_MONTH_NAMES = (
    *("jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?"),
    *("aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)
_YEAR_FIRST = _calendar(lambda y, m, d: f"{y}(?:-{m}-|/{m}/){d}", _MONTH_NUMBERS)
_DAY_FIRST = _calendar(lambda y, m, d: f"{d}[-/.]{m}[-/.]{y}", _MONTH_NUMBERS)
_MONTH_FIRST = _calendar(lambda y, m, d: f"{m}[-/.]{d}[-/.]{y}", _MONTH_NUMBERS)
_EITHER_FIRST = r"(?:(?:0?[1-9]|1[0-2])[-/.]){2}(?:[1-9]\d{3}|0001)"
_NAMED = _calendar(lambda y, m, d: f"(?i:{d}-{m}-|(?:{d} {m}|{m} {d}){COMMA}? ){y}", _MONTH_NAMES)
_SECONDS = r":[0-5]\d(?:\.\d{1,6}0{0,3})?"  # PostgreSQL would round anything finer
_MINUTES = rf":[0-5]\d(?:{_SECONDS})?"
_CLOCK = rf"(?:[01]?\d|2[0-3]){_MINUTES}"
_TIME = f"(?: {_CLOCK}| (?:0?[1-9]|1[0-2]){_MINUTES} ?[AaPp][Mm])"
_ZONE = r" ?(?:Z|UTC|[-+](?:0\d|1[0-4])(?::?[0-5]\d)?)"
_PARTS = r"^(\d+)[-/.](\d+)[-/.](\d+)"
_ORDER_UNKNOWN = "stays text: nothing shows whether the day or the month comes first"

# A leading zero or plus marks a code or a phone number, and 19 digits an id: these stay text.
_WHOLE = r"(?:0|-?[1-9]\d{0,17})"
_LEAD = r"-?[1-9]\d{0,2}"
_UNITS = r"-?(?:0|[1-9]\d{0,39})"
_DECIMALS = r"\d{1,60}"
# 12E3 is more often a code than a number, so an exponent needs a sign or a decimal point.
_DECIMAL = (
    rf"{_WHOLE}|(?:{_UNITS}|-?)\.{_DECIMALS}(?:[eE][-+]?\d{{1,3}})?|{_UNITS}[eE][-+]\d{{1,3}}"
)
_GAP = "[ '’\u00a0\u202f]"
_DOTTED, _SPACED = rf"{_LEAD}(?:\.\d{{3}})+", rf"{_LEAD}(?:{_GAP}\d{{3}})+"
_GROUPED = f"(?:{_DOTTED}|{_SPACED})"
_INDIAN = rf"-?[1-9]\d?(?:{COMMA}\d\d)+{COMMA}\d{{3}}"
_COMMA_GROUPED = rf"(?:{_LEAD}(?:{COMMA}\d{{3}})+|{_INDIAN})(?:\.{_DECIMALS})?"
_ONE_POINT = rf"{_WHOLE}|{_LEAD}\.\d{{3}}"
_NO_GAPS, _NO_POINTS = (_GAP, ""), (r"\.", "")

TEXT = CellFormat("text", "")
JSONB = CellFormat("jsonb", "")
AMBIGUOUS = replace(
    TEXT, note="stays text: nothing shows whether its point or comma is for decimals or thousands"
)
CODES = replace(TEXT, note="stays text: its groups of digits may be codes or phone numbers")
POINT_OR_THOUSANDS = CellFormat("numeric", _ONE_POINT)
COMMA_OR_THOUSANDS = replace(AMBIGUOUS, pattern=rf"{_WHOLE}|{_LEAD}{COMMA}\d{{3}}")
DECIMAL_POINT = CellFormat("numeric", _DECIMAL)
THOUSANDS_COMMAS = CellFormat("numeric", f"{_DECIMAL}|{_COMMA_GROUPED}", ((",", ""),))
THOUSANDS_POINTS = CellFormat("numeric", f"{_WHOLE}|{_DOTTED}", (_NO_POINTS,))
THOUSANDS_GAPS = CellFormat("numeric", f"{_WHOLE}|{_SPACED}", (_NO_GAPS,))
DECIMAL_COMMA = CellFormat(
    "numeric",
    rf"{_WHOLE}|{_GROUPED}|(?:{_UNITS}|{_GROUPED}){COMMA}{_DECIMALS}(?:[eE][-+]?\d{{1,3}})?",
    (_NO_GAPS, _NO_POINTS, (",", ".")),
)
DAY_NUMBERS = CellFormat("integer", r"[1-5]\d{4}")  # since 1900, as spreadsheets keep dates
NUMBERS = (
    DAY_NUMBERS,
    CellFormat("integer", r"0|-?[1-9]\d{0,8}"),
    CellFormat("bigint", _WHOLE),
    POINT_OR_THOUSANDS,
    DECIMAL_POINT,
    COMMA_OR_THOUSANDS,
    THOUSANDS_COMMAS,
    replace(CODES, pattern=rf"{_WHOLE}|(?:[1-9]\d\d|{_LEAD}\.\d{{3}})(?:\.\d{{3}}){{2}}"),
    THOUSANDS_POINTS,
    replace(CODES, pattern=rf"{_WHOLE}|(?:[1-9]\d\d|{_LEAD} \d{{3}})(?: \d{{3}}){{2}}"),
    THOUSANDS_GAPS,
    replace(AMBIGUOUS, pattern=f"{_ONE_POINT}|{_SPACED}"),
    DECIMAL_COMMA,
    CellFormat("numeric", rf"{_DECIMAL}|{_SPACED}(?:\.{_DECIMALS})?", (_NO_GAPS,)),
)


@cache
def with_signs(form: CellFormat, unit: str) -> CellFormat:
    """A format of numbers with a currency or a per cent sign, and negatives as accountants write.

    A currency may be left out. A per cent sign may not, since 0.5 beside 12% could be either.
    """
    sign, gap = re.escape(unit), "[ \u00a0\u202f]" + "*+"[unit in WORDS["currency_codes"]]
    number = f"(?:{form.pattern.replace('-?', '')})"
    before, after = f"(?:{sign}{gap})?", f"(?:{gap}{sign})?"
    if unit == "%":
        before, after = "", f"{gap}%"
    elif not unit:
        before = after = ""
    ways = [rf"{before}[-−]?{number}{after}", rf"[-−]{before}{number}{after}"]
    ways += [rf"{before}\({before}{number}{after}\)", f"{before}{number}-{after}"]
    ways += [rf"\+{before}{number}{after}"]
    if unit:
        ways += [f"{sign}{gap}-"]
    if _DECIMALS in form.pattern:  # a dash for no cents: 12.- or 12,-
        mark = COMMA if form.pattern == DECIMAL_COMMA.pattern else r"\."
        ways += [f"{before}[-−]?{number}{mark}[-–]{after}"]
    bare = (f"{sign}|[ \u00a0\u202f)]|^\\+".lstrip("|"), "")
    rewrites = bare, ("[.,][-–]$", ""), ("^[(−]", "-"), ("^-$", "0"), ("^(.+)-$", r"-\1")
    return replace(form, pattern="|".join(ways), rewrites=rewrites + form.rewrites)


def _dates(pattern: str, *rewrites: tuple[str, str]) -> tuple[CellFormat, CellFormat]:
    with_time = CellFormat("timestamp", f"{pattern}{_TIME}?", rewrites)
    return CellFormat("date", pattern, rewrites), with_time


# Of the formats that fit a column, the first admits no cell that a later one refuses. So cells
# that fit the first change nothing, which is what lets whole blocks of a file go unparsed.
FORMATS = (
    *NUMBERS,
    CellFormat("boolean", "true|false|True|False|TRUE|FALSE"),
    CellFormat("uuid", "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"),
    CellFormat("time", rf"(?:[01]\d|2[0-3]):[0-5]\d{_SECONDS}"),
    CellFormat("date", _YEAR_FIRST),
    CellFormat("timestamp", f"{_YEAR_FIRST}(?:T{_CLOCK}|{_TIME})?"),
    CellFormat("timestamptz", f"{_YEAR_FIRST}[T ]{_CLOCK}{_ZONE}"),
    CellFormat("text", _EITHER_FIRST, note=_ORDER_UNKNOWN),
    CellFormat("text", f"{_EITHER_FIRST}{_TIME}?", note=_ORDER_UNKNOWN),
    *_dates(_DAY_FIRST, (_PARTS, r"\3-\2-\1")),
    *_dates(_MONTH_FIRST, (_PARTS, r"\3-\1-\2")),
    *_dates(_NAMED),
)
