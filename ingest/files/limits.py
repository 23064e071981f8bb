"""The largest input that a file may hold. Anything larger is refused with the limit's name."""

from ...errors import SemcatError

COLUMNS = 1600  # PostgreSQL's own limit
SURE_COLUMNS = 250  # so many always fit the 8 kB of a row, since long values are stored apart
ROW_CHARACTERS = 32_000_000
HEADER_CHARACTERS = 1000
TABLES = 500  # of an archive or a web page, which are created in one transaction
STACKED_TABLES = 100  # for each, the file is read again from its start
ARCHIVE_FILES = 10_000
JSON_DEPTH = 200
WORKBOOK_BYTES = 1_000_000_000  # unpacked; a sheet is read whole
SHEET_SPAN_BYTES = 1_200_000_000  # for the empty cells between the corners; any .xls fits
MARKUP_CELLS = 20_000_000  # of HTML or XML named .xls, which is read whole
GZIP_RATIO = 200
GZIP_FREE_BYTES = 500_000_000  # up to this size, any ratio is accepted

UNSTORABLE_NOTE = "left out characters that PostgreSQL cannot store, such as NUL"


def check_width(width: int) -> None:
    if width > COLUMNS:
        raise SemcatError(
            f"it has more than {COLUMNS:,} columns, which is all that a PostgreSQL table holds. "
            "Split or unpivot it."
        )


def check_tables(count: int) -> None:
    if count > TABLES:
        raise SemcatError(f"it holds more than the limit of {TABLES} tables. Split or unpack it.")


def check_members(count: int) -> None:
    if count > ARCHIVE_FILES:
        raise SemcatError(f"it holds more than the limit of {ARCHIVE_FILES:,} files. Unpack it.")


def check_markup(cells: int) -> None:
    if cells > MARKUP_CELLS:
        raise SemcatError(f"it has more than the limit of {MARKUP_CELLS:,} cells. Save it as CSV.")


def check_unpacked(size: int, packed_size: int) -> None:
    if size > max(GZIP_FREE_BYTES, GZIP_RATIO * packed_size):
        raise SemcatError(
            f"it unpacks to more than the limit of {GZIP_RATIO} times its size. Unpack it first."
        )


def check_cell(characters: int) -> None:
    if characters > ROW_CHARACTERS:
        raise SemcatError(
            f"a cell is longer than the limit of {ROW_CHARACTERS:,} characters. "
            "Export it without that cell."
        )


class EmptyFileError(SemcatError):
    def __init__(self) -> None:
        super().__init__("it is empty. Export it again, or exclude it.")


def row_too_long(line: int) -> SemcatError:
    return SemcatError(
        f"the row on line {line:,} is longer than the limit of {ROW_CHARACTERS:,} characters. "
        "Check it for a quote that is never closed."
    )
