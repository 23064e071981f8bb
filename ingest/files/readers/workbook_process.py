"""Writes the cells of a workbook to standard output, as text. `workbooks` runs it as a script.

calamine allocates the whole rectangle between a sheet's corners, however empty, and aborts its
process if it cannot. So it gets a process of its own, with bounded memory. That has to start
quickly, and so imports nothing of semcat.
"""

import datetime
import marshal
import resource
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from pathlib import Path
from typing import BinaryIO

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum

PASSWORD, DAMAGED, TOO_LARGE = 10, 11, 12  # exit statuses
_BATCH_CELLS = 200_000
_BATCH_ROWS = 260  # at least, so that the first batch holds the header and the rows that show it
_WIDEST_GAP = 10  # of empty rows or columns; a wider one leads to a stray cell, and is closed

Sheets = Iterator[tuple[str, Iterable[Sequence[object]]]]


def _whole(stream: BinaryIO) -> Sheets:
    # Given a stream, calamine goes by the content: many an .xls file is really an .xlsx.
    with CalamineWorkbook.from_filelike(stream) as workbook:
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                yield sheet.name, cells.iter_rows(preserve_errors=True) if cells.width else []
                del cells


def _streamed(stream: BinaryIO) -> Sheets:
    """Only for xlsx, and many times slower, but it spends nothing on empty cells."""
    import openpyxl  # type: ignore[import-untyped]

    for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()
        yield sheet.title, sheet.iter_rows(values_only=True)


def _packed(rows: Iterable[Sequence[object]], most: int) -> tuple[list[bytes], list[int], int]:
    """Batches of rows, the columns to keep, and how many empty rows were dropped."""
    batches: list[bytes] = []
    batch: list[list[str]] = []
    used: set[int] = set()
    cells = characters = gap = dropped = filled = 0
    for row in rows:
        if row.count("") == len(row):
            gap += 1
            continue
        texts = list(map(_text, row))
        if not any(texts):
            gap += 1
            continue
        positions = list(compress(count(), texts))
        used.update(positions)
        filled += len(positions)
        characters += sum(map(len, texts))  # a shared string counts each time that it is used
        if characters > most:
            sys.exit(TOO_LARGE)
        batch += [[]] * min(gap, _WIDEST_GAP) + [texts[: positions[-1] + 1]]
        dropped, gap = dropped + max(gap - _WIDEST_GAP, 0), 0
        cells += positions[-1] + 1
        if cells > _BATCH_CELLS and len(batch) - batch.count([]) > _BATCH_ROWS:
            batches.append(marshal.dumps(batch))
            batch, cells = [], 0
    columns: list[int] = []
    for position in sorted(used) if filled > 1 else ():  # a lone cell is a note
        near = columns and position - columns[-1] <= _WIDEST_GAP + 1
        columns += range(columns[-1] + 1 if near else position, position + 1)
    return [*batches, marshal.dumps(batch)], columns, dropped


def _text(cell: object) -> str:
    match cell:
        case str():
            return cell.replace("\0", "")
        case None:
            return ""
        case bool():
            return str(cell).lower()
        case float() if cell.is_integer() and abs(cell) < 10**18:
            return str(int(cell))
        case datetime.datetime() if cell.time() == datetime.time():
            return str(cell.date())
        case datetime.timedelta():
            minutes, seconds = divmod(abs(cell.total_seconds()), 60)
            sign = "-" * (cell.days < 0)
            clock = f"{sign}{minutes // 60:02.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
            return clock.removesuffix(".000")
        case CellError():
            return cell.value
    return str(cell)


def _main(path: str, method: str, memory: str, most_characters: str) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux" and not 0 <= soft < int(memory):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (int(memory), hard))
    try:
        with Path(path).open("rb") as stream:
            for name, rows in {"whole": _whole, "streamed": _streamed}[method](stream):
                marshal.dump((name, *_packed(rows, int(most_characters))), sys.stdout.buffer)
    except PasswordError:
        sys.exit(PASSWORD)
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else DAMAGED)
    except MemoryError:
        sys.exit(TOO_LARGE)


if __name__ == "__main__":
    _main(*sys.argv[1:])
