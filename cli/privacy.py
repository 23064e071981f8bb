"""`semcat report privacy` and `semcat check`."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from ..catalog.connection import Connection
from ..catalog.store.overview import full_name
from ..export import baseline, inventory
from ..export.inventory import Column
from ..export.privacy_report import FORMATS
from ..pipeline.reporting import plain, say
from .options import FILE, formats, json_option, output_option, sources_option, with_catalog
from .output import counted, document, line, write

_MOST_LINES = 20


@click.group()
def report() -> None:
    """Write a report for people to read and sign."""


@report.command()
@formats(*FORMATS, default=None, help="By default as the file's extension says, or else html.")
@output_option
@sources_option
@with_catalog
def privacy(
    connection: Connection, output_format: str | None, path: Path, sources: tuple[str, ...]
) -> None:
    """The inventory of personal data. It holds no cell value."""
    render = FORMATS.get(output_format or path.suffix[1:].lower(), FORMATS["html"])
    found = inventory.read(connection, sources)
    write(path, render(found))
    _say_some("Warning", found.gaps)


@click.command()
@click.option(
    "--baseline",
    "path",
    type=FILE,
    required=True,
    help="The sensitive columns that are expected. A missing file is an empty baseline.",
)
@click.option("--update", is_flag=True, help="Write the baseline, and exit with 0.")
@json_option
@with_catalog
def check(connection: Connection, path: Path, update: bool, output_format: str) -> None:
    """Fail on personal data that no one has approved, for CI.

    Exits with 1 if a personal or secret column is neither in the baseline nor confirmed by a
    steward, if a decision no longer fits its data, or if a column has never been analysed. It
    reads the catalog, so scan first.
    """
    found = inventory.read(connection)
    try:
        known = baseline.read(path)
    except baseline.Malformed as error:
        if not update:
            raise click.UsageError(plain(f"{error} --update writes the file anew.")) from None
        say(f"Replacing the whole file, which cannot be read: {error}")
        known = {}
    present = baseline.updated(found, known)
    gone = [baseline.name(place) for place in sorted(known.keys() - present.keys())]
    _say_some("Warning", found.gaps)
    _say_some("Gone, or no longer flagged", gone)
    if unassessed := sum(not column.is_pending for column in found.unassessed):
        say(f"Not assessed: {counted(unassessed, 'column')}. See: semcat report privacy")
    if update:
        baseline.write(path, present)
    failures = list(baseline.failures(found, present if update else known))
    if output_format == "json":
        document({"failures": [_failure(*each) for each in failures], "warnings": list(found.gaps)})
    elif update:
        line(
            f"Wrote {counted(len(present), 'column')} to {path}:"
            f" {len(present.keys() - known.keys()):,} added, {len(gone):,} removed."
        )
        if left := len(failures):
            say(f"The check still fails for {counted(left, 'column')}. Run it to see why.")
    elif failures:
        _explain(failures, path)
    else:
        warned = f", with {counted(len(found.gaps), 'warning')}" * bool(found.gaps)
        line(f"Passed{warned}: {counted(len(found.flagged), 'sensitive column')}, none unexpected.")
    if failures and not update:
        raise click.exceptions.Exit(1)


def _failure(column: Column, why: str) -> dict[str, str | None]:
    fields = ("source", "schema_name", "table_name", "identifier", "sensitivity", "category")
    return {field: getattr(column, field) for field in fields} | {"reason": why}


def _explain(failures: Sequence[tuple[Column, str]], path: Path) -> None:
    for column, why in failures:
        holds = f" is {baseline.grade(column)} ({column.category})" * bool(column.sensitivity)
        line(f"{baseline.name(baseline.place(column))}{holds}: {why}")
    line(f"\nFailed: {counted(len(failures), 'column')}.", bold=True)
    flagged = [column for column, _ in failures if column.sensitivity]
    if not all(column.is_reopened for column in flagged):
        line("To approve what is new, run this and commit the file:")
        line(f"  semcat check --baseline {shlex.quote(str(path))} --update")
    if flagged:
        example = max(flagged, key=lambda column: column.is_reopened)
        line("A steward can decide each column, as here. Set none if semcat is wrong:")
        target = shlex.quote(full_name(example))
        line(f"  semcat review set {target} --sensitivity {example.sensitivity}")
    if len(flagged) < len(failures):
        line("To finish the analysis, run `semcat scan`, or `semcat worker --drain` for the queue.")


def _say_some(label: str, messages: Sequence[str]) -> None:
    for message in messages[:_MOST_LINES]:
        say(f"{label}: {message}")
    if len(messages) > _MOST_LINES:
        say(f"... and {len(messages) - _MOST_LINES:,} more.")
