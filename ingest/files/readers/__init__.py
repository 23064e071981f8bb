"""A reader for each format of file, and which format a file has."""

from collections.abc import Iterator
from pathlib import Path, PurePath

from ..limits import EmptyFileError
from ..tables import Reader
from ..text import TextFile
from .delimited import DelimitedFile
from .json_records import JsonFile
from .markup import markup_tables
from .workbooks import sheets

_DELIMITERS = {".csv": ",", ".tsv": "\t", ".tab": "\t", ".psv": "|"}
_JSON = (".json", ".jsonl", ".ndjson")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET = (".parquet", ".pq")
ZIP = ".zip"
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def suffix(path: PurePath) -> str:
    return PurePath(path.name.lower().removesuffix(".gz")).suffix


def is_table_file(path: PurePath) -> bool:
    if path.name.startswith(("~$", "._")):  # Excel's locks and macOS's resource forks
        return False
    is_text = suffix(path) in (*_DELIMITERS, *_JSON)
    return is_text or path.suffix.lower() in (*WORKBOOKS, *PARQUET, ZIP)


def readers(path: Path) -> Iterator[tuple[str | None, Reader]]:
    """By sheet, for every format that gives text."""
    kind = suffix(path)
    if kind in WORKBOOKS and not path.stat().st_size:
        raise EmptyFileError
    start = _text_start(path) if kind == ".xls" else ""
    if start.startswith("<"):
        yield from markup_tables(TextFile(path))
    elif any(mark in start for mark in "\t,;") and not start.startswith("MIME-"):
        yield None, DelimitedFile(path, "\t").read
    elif kind in WORKBOOKS:
        yield from sheets(path)
    elif kind in _JSON:
        yield None, JsonFile(path, lines=kind != ".json").read
    else:
        yield None, DelimitedFile(path, _DELIMITERS.get(kind, ",")).read


def _text_start(path: Path) -> str:
    """Excel opens text that is named .xls, so many applications export nothing better."""
    with path.open("rb") as stream:
        if stream.read(4) in _WORKBOOK_STARTS:
            return ""
    with TextFile(path).open() as text:
        return text.read(4000).lstrip("\ufeff \r\n")
