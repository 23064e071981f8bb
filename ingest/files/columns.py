"""Gives each column a name, and a type: the first format that fits every one of its cells."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import count, islice

from ...inference.shares import MOSTLY
from ...inference.text import fold, split
from . import cell_formats as forms
from .cell_formats import NULL_MARKS, TEXT, WORDS, CellFormat

_NAME_BYTES = 63
_SYSTEM_COLUMNS = frozenset({"tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"})

CURRENCIES = WORDS["point_currencies"] | WORDS["currencies"] | WORDS["currency_codes"]
NO_VALUE = NULL_MARKS.union(
    *(map(case, WORDS["no_value"]) for case in (str.lower, str.upper, str.title, str.capitalize)),
    ("NaN", "NaT", "k.A.", "k. A."),
)
_MAY_BE_TYPED = re.compile(r".{0,9}[-\d]|[a-f]|(?i:true|false|[a-z]{3,9} \d)", re.ASCII)
_NOT_A_UNIT = re.compile(r"[.,'’]?\d+(?:[.,][-–])?|[-−+()\s]")
_PHONE = re.compile(r"(?m)^\+(?:[. ]?\d){4,}[. ]?\d{3}$|^\+(?:\d+\.){2}")
# Loosely, and perhaps with a unit.
_NUMBER = re.compile(r"[-(]?[$£€]?(?:0|[1-9]\d*)(?:[., ]\d{3})*(?:[.,]\d+)?[-)%]?(?: \S{1,4})?")
_SHORT, _ROUND = re.compile(r"(?m)^\D*[1-9]\d{0,2}\D*$"), re.compile(r"[.,]\d\d0")
_MIXED = replace(TEXT, note="stays text: its numbers have words or units, or mix styles")
_NO_AMOUNTS = replace(TEXT, note="stays text: its header names versions or lists, not amounts")
_WIDER = (
    ("smallint", "integer", "bigint"),
    ("real", "double precision"),
    ("smallint", "integer", "bigint", "real", "double precision", "numeric"),
    ("date", "timestamp"),
)
_EITHER = (forms.POINT_OR_THOUSANDS, forms.COMMA_OR_THOUSANDS)
_POINT_EVIDENCE = {forms.DECIMAL_POINT, forms.THOUSANDS_COMMAS}
_COMMA_EVIDENCE = {forms.DECIMAL_COMMA, forms.THOUSANDS_POINTS}


def unit_of(cell: str) -> str:
    """What it has besides a number."""
    return _NOT_A_UNIT.sub("", cell)


@dataclass
class ColumnFormats:
    """The formats that fit all the cells of a column that have been seen so far."""

    formats: Sequence[CellFormat] = forms.FORMATS
    unit: str | None = None  # unless None, the numbers are `with_signs`
    marks: Counter[str] = field(default_factory=Counter)  # such as n/a
    has_text: bool = False
    has_value: bool = False  # a cell that is more than a mark for null
    is_mixed: bool = False  # it is text, though most of it is numbers
    has_short: bool = False  # 950 beside 47.500: whoever wrote decimals would write 950.000...
    has_round: bool = False  # ...or 47.5

    @property
    def plain(self) -> CellFormat:
        return self.formats[0] if self.formats and self.has_value else TEXT

    @property
    def format(self) -> CellFormat:
        return self.signed(self.plain)

    def signed(self, form: CellFormat) -> CellFormat:
        return form if self.unit is None or not form.pattern else forms.with_signs(form, self.unit)

    def see(self, cells: Sequence[str]) -> None:
        if not self.formats:
            return
        distinct = dict.fromkeys(map(str.strip, cells))
        self.has_text |= any(distinct)
        if marks := NO_VALUE.intersection(distinct) - NULL_MARKS:
            self.marks.update(filter(marks.__contains__, map(str.strip, cells)))
        values = [cell for cell in distinct if cell not in NO_VALUE]
        if not values:
            return
        lines = "\n".join(values) + "\n"
        if _MAY_BE_TYPED.match(lines) and lines.count("\n") == len(values):
            self.formats = self._fitting(lines) or self._fitting_with_signs(values, lines)
        else:
            self.formats = ()
        self.has_value = True
        if self.plain in _EITHER:
            self.has_short = self.has_short or bool(_SHORT.search(lines))
            self.has_round = self.has_round or bool(_ROUND.search(lines))
        elif not self.formats and not all(cell.isascii() and cell.isdigit() for cell in values):
            first = list(islice((cell for cell in cells if cell.strip() not in NO_VALUE), 50))
            numbers = sum(bool(_NUMBER.fullmatch(cell.strip())) for cell in first)
            self.is_mixed = numbers >= MOSTLY * len(first)

    def _fitting(self, lines: str) -> list[CellFormat]:
        return [form for form in self.formats if self.signed(form).fits(lines)]

    def _fitting_with_signs(self, values: list[str], lines: str) -> list[CellFormat]:
        unit = next(filter(None, map(unit_of, values)), "")
        if unit:
            is_allowed = unit in CURRENCIES or (unit == "%" and not self.has_value)
        else:  # among whole numbers, (212) is an area code, and 2019- a span of years
            is_allowed = bool(re.search("[−.,]", lines)) or self.plain.data_type == "numeric"
            is_allowed = is_allowed and not _PHONE.search(lines)
        if self.unit or not is_allowed:
            return []
        self.unit = unit
        numbers = (form for form in self.formats if form in forms.NUMBERS)
        self.formats = [form for form in numbers if form.note != forms.CODES.note]
        return self._fitting(lines)


def merged(parts: Sequence[ColumnFormats]) -> ColumnFormats:
    """As if one column had seen the cells of all."""
    valued = [part for part in parts if part.has_value] or parts
    units = {part.unit for part in valued}
    is_alike = len(units - {None, ""}) < 2 and (units == {"%"} or "%" not in units)
    whole = ColumnFormats(
        [f for f in valued[0].formats if is_alike and all(f in part.formats for part in valued)],
        max((unit for unit in units if unit is not None), default=None),
        sum((part.marks for part in parts), Counter()),
        *(any(getattr(part, flag.name) for part in parts) for flag in fields(ColumnFormats)[3:]),
    )
    whole.is_mixed |= not whole.formats and all(part.plain in forms.NUMBERS for part in valued)
    return whole


def chosen_formats(
    headers: Sequence[str],
    columns: Sequence[ColumnFormats],
    delimiter: str,
    kept: Mapping[str, str],
) -> list[CellFormat]:
    """`kept` has the types, by column name, that columns keep for as long as their cells fit."""
    plain = [_by_header(*pair) for pair in zip(headers, columns, strict=True)]
    marks = "." * bool(_POINT_EVIDENCE & {*plain}) + "," * bool(_COMMA_EVIDENCE & {*plain})
    chosen = []
    for name, column, form in zip(column_names(headers), columns, plain, strict=True):
        if form in _EITHER:
            form = _with_settled_mark(column, marks, delimiter)
        if kept.get(name, form.data_type) != form.data_type:
            form = _as_before(form, column, kept[name])
        if form.data_type != "text":
            form = replace(column.signed(form), nulls=NULL_MARKS.union(column.marks))
        chosen.append(_MIXED if column.is_mixed else form)
    return chosen


def common_type(types: set[str]) -> str:
    """The narrowest that holds the values of all."""
    if len(types) < 2:
        return min(types, default="text")
    chain = next((chain for chain in _WIDER if types <= set(chain)), ("text",))
    return max(types, key=chain.index) if chain is _WIDER[0] else chain[-1]


def _as_before(form: CellFormat, column: ColumnFormats, data_type: str) -> CellFormat:
    """With the old type if that is wider. It never settles what an ambiguous cell means."""
    note = f"stays {data_type} while something, such as a view, depends on it"
    if data_type == "text":
        return replace(TEXT, note=note)
    if form is _NO_AMOUNTS and data_type == column.plain.data_type:
        return replace(column.plain, note=note)
    is_doubted = form is forms.AMBIGUOUS and column.plain is forms.POINT_OR_THOUSANDS
    if is_doubted and data_type == "numeric":
        return replace(column.plain, note=f"{note}, though its points may be for thousands")
    if not column.has_value or common_type({form.data_type, data_type}) == data_type:
        return replace(form, data_type=data_type, note=note)
    return form


def _by_header(header: str, column: ColumnFormats) -> CellFormat:
    form = column.plain
    has_marks = form.data_type == "numeric" or form in _EITHER
    if has_marks and not column.unit and WORDS["no_amounts"] & {*split(fold(header))[-1:]}:
        return _NO_AMOUNTS
    if form in (forms.THOUSANDS_POINTS, forms.THOUSANDS_GAPS) and not column.unit:
        return forms.CODES if WORDS["codes"].intersection(split(fold(header))[-1:]) else form
    if form is forms.DAY_NUMBERS and WORDS["dates"].intersection(split(fold(header))):
        return replace(form, note="may hold a spreadsheet's day numbers: save them as dates")
    return form


def _with_settled_mark(column: ColumnFormats, marks: str, delimiter: str) -> CellFormat:
    """What 1.234 or 1,234 is, given the decimal `marks` that the table's other columns show."""
    has_point = column.plain is forms.POINT_OR_THOUSANDS
    own, other = ".," if has_point else ",."
    is_foreign = delimiter == ";" or column.unit in WORDS["currencies"]
    if has_point and not (is_foreign or other in marks):
        is_doubted = column.has_short and column.has_round and delimiter and not marks
        return forms.AMBIGUOUS if is_doubted and column.unit is None else column.plain
    if column.has_short and column.has_round:
        marks += other
    elif not marks and not is_foreign and (delimiter == "," or column.unit in CURRENCIES):
        marks = "."
    # A workbook's or a JSON file's own numbers have a point, whatever its texts have.
    if len(set(marks)) != 1 or (has_point and other in marks and delimiter in ("", ",")):
        return forms.AMBIGUOUS
    if "." in marks:
        form = forms.DECIMAL_POINT if has_point else forms.THOUSANDS_COMMAS
    else:
        form = forms.DECIMAL_COMMA
    meaning = "decimals" if own in marks else "thousands"
    return replace(form, note=f"has a {'point' if has_point else 'comma'} for {meaning}")


def column_names(headers: Sequence[str]) -> list[str]:
    """Each header as it is where PostgreSQL allows that, and else a legal name close to it."""
    legal = {header for header in headers if header == _cut(header, "")} - _SYSTEM_COLUMNS - {""}
    taken = legal | _SYSTEM_COLUMNS
    names = []
    for position, header in enumerate(headers, 1):
        if header in legal:
            legal.remove(header)
            names.append(header)
            continue
        base = header or f"column_{position}"
        choices = (_cut(base, f"_{number}" if number > 1 else "") for number in count(1))
        names.append(next(name for name in choices if name not in taken))
        taken.add(names[-1])
    return names


def _cut(name: str, suffix: str) -> str:
    return name.encode()[: _NAME_BYTES - len(suffix)].decode(errors="ignore") + suffix
