"""Turns batches of text into a typed table: one pass to choose the types, and one to load."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, zip_longest

from . import blocks, limits
from .batches import Block, Outline, Plan, ReadAgain, Rows
from .cell_formats import CellFormat
from .columns import ColumnFormats, chosen_formats

TypedRows = list[tuple[str | None, ...]]
Reader = Callable[[Outline], Iterator[Rows | Block]]


@dataclass(frozen=True)
class TypedTable:
    """A table that is ready to be stored. Each call of `batches` reads it afresh."""

    sheet: str | None
    headers: Sequence[str]
    data_types: Sequence[str]
    batches: Callable[[], Iterator[TypedRows | Block]]
    notes: Sequence[str] = ()
    untyped: Sequence[str] = ()  # the headers of columns that the file declares to be all null


@dataclass(frozen=True)
class Survey:
    """What the first pass found. `only` is the table's batch, if it has but one."""

    read: Reader
    outline: Outline
    only: Sequence[Rows | Block] = ()

    def batches(self) -> Iterable[Rows | Block]:
        return self.only or self.read(Outline(self.outline.plan))


def survey(read: Reader, plan: Plan) -> Survey:
    outline = Outline(plan)
    only: list[Rows | Block] = []
    try:
        for number, batch in enumerate(read(outline)):
            only = [] if number else [batch]
            if isinstance(batch, Block):
                blocks.count_marks(batch, outline)
            else:
                outline.see(batch)
    except ReadAgain as again:
        return survey(read, again.plan)
    return Survey(read, outline, only)


def surveys(read: Reader, sheet: str | None, plan: Plan) -> Iterator[tuple[str | None, Survey]]:
    """Each of the tables that are stacked in a file or a sheet. The first has the sheet's name."""
    for number in range(1, limits.STACKED_TABLES + 1):
        is_last = number == limits.STACKED_TABLES
        found = survey(read, replace(plan, keeps_all=True) if is_last else plan)
        outline = found.outline
        if is_last:
            outline.notes["stack"] = f"any tables past the limit of {number} are read as part of it"
        if outline.final_headers():
            yield within(sheet, f"table {number}" if number > 1 else None), found
        if outline.next_start is None:
            return
        plan = replace(plan, start=outline.next_start, is_escaped=outline.plan.is_escaped)


def within(*names: str | None) -> str | None:
    return "/".join(filter(None, names)) or None


def typed_table(found: Survey, sheet: str | None, kept: Mapping[str, str]) -> TypedTable:
    outline, headers = found.outline, found.outline.final_headers()
    columns = [*outline.columns, *(ColumnFormats() for _ in headers)][: len(headers)]
    formats = chosen_formats(headers, columns, outline.delimiter, kept)
    notes = outline.all_notes()
    if outline.headers and len(headers) > len(outline.headers):
        notes.append("some rows have more cells than the header, so unnamed columns were added")
    for position, (column, form) in enumerate(zip(columns, formats, strict=True), 1):
        facts = [form.note]
        if form.data_type != "text":
            nulls = column.marks.total()
            facts.append(f"is in {column.unit}" if column.unit else "")
            facts.append(f"has null for {nulls:,} n/a or the like" if nulls else "")
        if any(facts):
            notes.append(f"column {position} {', and '.join(filter(None, facts))}")

    def batches() -> Iterator[TypedRows | Block]:
        return (_converted(batch, formats) for batch in found.batches())

    return TypedTable(sheet, headers, [form.data_type for form in formats], batches, notes)


def with_short_headers(table: TypedTable) -> TypedTable:
    headers = [header[: limits.HEADER_CHARACTERS] for header in table.headers]
    if headers == list(table.headers):
        return table
    note = f"headers were cut to the limit of {limits.HEADER_CHARACTERS:,} characters"
    return replace(table, headers=headers, notes=[*table.notes, note])


def parts(table: TypedTable) -> Iterator[TypedTable]:
    """The table cut into runs of columns whose rows are sure to fit, with a key to join them."""
    for start in range(0, len(table.headers), limits.SURE_COLUMNS):
        end = min(start + limits.SURE_COLUMNS, len(table.headers))
        note = "its rows exceed PostgreSQL's 8 kB, so it is stored in parts: join on row_number"
        yield TypedTable(
            f"{table.sheet or ''} columns {start + 1}-{end}".strip(),
            [*table.headers[start:end], "row_number"],
            [*table.data_types[start:end], "bigint"],
            partial(_part_batches, table, start, end),
            [note, *table.notes] if start == 0 else [],
        )


def _part_batches(table: TypedTable, start: int, end: int) -> Iterator[TypedRows]:
    numbers = map(str, count(1))
    nulls = (None,) * end
    for batch in table.batches():
        if isinstance(batch, Block):
            batch = list(
                zip(*(array.to_pylist() for array in blocks.to_arrays(batch)), strict=True)
            )
        yield [(*(row + nulls)[start:end], next(numbers)) for row in batch]


def text_rows(found: Survey) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """The headers and the rows, untyped, of a table whose plan `parses_all`."""
    rows = [row for batch in found.batches() if not isinstance(batch, Block) for row in batch]
    headers = found.outline.final_headers()
    width = len(headers)
    return tuple(headers), [(*row[:width], *[""] * (width - len(row))) for row in rows]


def _converted(batch: Rows | Block, formats: Sequence[CellFormat]) -> TypedRows | Block:
    if isinstance(batch, Block):
        return blocks.converted(batch, formats)
    columns = zip(formats, zip_longest(*batch, fillvalue=""), strict=False)
    return list(zip(*(form.convert(cells) for form, cells in columns), strict=True))
