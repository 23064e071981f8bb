"""Results on stdout, and notes and errors on stderr."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any

import click
import psycopg
from rich.cells import cell_len

from ..catalog.store.runs import Run
from ..errors import SemcatError
from ..export import files
from ..pipeline.reporting import explain, plain, say

_MOST_NOTES = 10


def line(text: str = "", bold: bool = False) -> None:
    click.secho(plain(text), bold=bold or None)


def rows(headers: Sequence[str], values: Iterable[Sequence[Any]], form: str = "table") -> None:
    """As an aligned table, as CSV, or as one JSON array of objects. Only a table is held whole."""
    if form == "csv":
        csv.writer(sys.stdout, lineterminator="\n").writerows(chain([headers], values))
    elif form == "json":
        sys.stdout.write("[")
        for number, row in enumerate(values):
            sys.stdout.write(",\n " * bool(number) + _json(dict(zip(headers, row, strict=True))))
        sys.stdout.write("]\n")
    else:
        cells = [[_cell(value) for value in row] for row in [headers, *values]]
        widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
        cells.insert(1, ["-" * width for width in widths])
        for number, row in enumerate(cells):
            padded = (c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True))
            line("  ".join(padded).rstrip(), bold=number == 0)


def result(cursor: psycopg.Cursor[Any], form: str = "table") -> None:
    rows([column.name for column in cursor.description or ()], cursor, form)


def document(value: Any) -> None:
    """As JSON on one line. A row from the catalog is an object."""
    sys.stdout.write(_json(value) + "\n")


def write(path: Path, text: str) -> None:
    """In UTF-8, to a file, or for - to standard output."""
    if str(path) == "-":
        click.echo(text.encode(), nl=False)
    else:
        files.write(path, text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def conclude(run: Run) -> None:
    """Prints a run's notes and failures, and exits with 1 if anything failed."""
    for note in run.notes[:_MOST_NOTES]:
        say(f"Note: {note}")
    if len(run.notes) > _MOST_NOTES:
        more = counted(len(run.notes) - _MOST_NOTES, "more note")
        say(f"... and {more}. Those on files are in semcat.tables.notes.")
    for failure in sorted(run.failures):
        say(f"Failed: {failure}")
    if run.failures:
        raise click.exceptions.Exit(1)


def failure(error: Exception) -> click.ClickException:
    """What the user reads in place of a traceback."""
    if isinstance(error, SemcatError):
        text = str(error)
    elif isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    elif isinstance(error, psycopg.errors.InsufficientPrivilege):
        text = f"This role may not do that: {error.diag.message_primary}."
    else:
        text = (
            f"semcat stopped: {explain(error)}. What was stored before it is kept."
            " Run the command again, with SEMCAT_DEBUG=1 to see where."
        )
    return click.ClickException(plain(text))


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return "" if value is None else plain(str(value)).replace("\n", "\\n")


def _json(value: Any) -> str:
    """Decimals keep every digit, and what JSON cannot hold, such as NaN, becomes a string."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_json(k)}: {_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_json, value)) + "]"
    if isinstance(value, Decimal | float):
        return str(value) if Decimal(value).is_finite() else f'"{Decimal(value)}"'
    return json.dumps(value, ensure_ascii=False, default=str)
