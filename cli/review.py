"""`semcat review`."""

from contextlib import redirect_stdout
from datetime import UTC
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

import click

from ..catalog.connection import Connection
from ..catalog.install.damage import Damaged
from ..catalog.store import decisions, overview
from ..export.text import from_inert, inert
from ..pipeline.reporting import say
from ..pipeline.review import NOT_SPREAD, deciding, find_target, import_decisions, read_decisions
from . import output
from .options import EXISTING_FILE, format_option, formats, output_option, steward, with_catalog

_kind_option = click.option(
    "--kind",
    type=click.Choice([*decisions.COLUMN_KINDS, *decisions.TABLE_KINDS]),
    default="semantic_type",
    help="What is decided. `semcat review --help` gives each kind's TARGET and VALUE.",
)
_overlap_option = click.option(
    "--as",
    "overlap",
    type=click.Choice(decisions.OVERLAPS),
    help="With --kind overlap: what TARGET is to the other table.",
)


@click.group()
def review() -> None:
    """Confirm and correct what semcat inferred. Decisions outlive every rescan.

    A TARGET is TABLE.COLUMN, or a column_id. For these kinds, TARGET and VALUE are:

    \b
      entity_type   TABLE            TYPE
      primary_key   lines.order_id,line_no
      relationship  orders.cust      customers.id
      overlap       orders_bak       orders --as copy
      view_member   TABLE            VIEW
      alignment     orders.total     invoices.total_due
    """


@review.command()
@click.argument("target")
@click.argument("value", required=False)
@_kind_option
@_overlap_option
@with_catalog
def accept(
    connection: Connection, target: str, value: str | None, kind: str, overlap: str | None
) -> None:
    """Confirm a value, by default the present one."""
    _decide(connection, target, {kind: value}, overlap, "accept")


@review.command()
@click.argument("target")
@click.argument("value", required=False)
@_kind_option
@_overlap_option
@with_catalog
def reject(
    connection: Connection, target: str, value: str | None, kind: str, overlap: str | None
) -> None:
    """Rule out a value, by default the present one."""
    _decide(connection, target, {kind: value}, overlap, "reject")


@review.command("set")
@click.argument("target")
@click.argument("value", required=False)
@_kind_option
@_overlap_option
@click.option(
    "--sensitivity", type=click.Choice(decisions.SENSITIVITIES), help="Set this too, or alone."
)
@with_catalog
def set_value(
    connection: Connection,
    target: str,
    value: str | None,
    kind: str,
    overlap: str | None,
    sensitivity: str | None,
) -> None:
    """Set a column's type or sensitivity, or add a key. A new name makes a new type."""
    values: dict[str, str | None] = {"sensitivity": sensitivity} if sensitivity else {}
    if value is not None or kind == "primary_key":
        values = {kind: value} | values
    if not values or (sensitivity and kind in decisions.TABLE_KINDS):
        raise click.UsageError("Give a VALUE, or --sensitivity for a column.")
    _decide(connection, target, values, overlap, "accept")


@review.command()
@click.argument("target")
@click.argument("value", required=False)
@_kind_option
@with_catalog
def undo(connection: Connection, target: str, value: str | None, kind: str) -> None:
    """Withdraw the decisions of one kind on TARGET, or only that on VALUE."""
    target_id, value = find_target(connection, kind, target, value, None)
    with deciding(connection, [kind]) as run:
        count = decisions.undo(connection, target_id, kind, value)
    output.line(f"Withdrew {output.counted(count, 'decision')}.")
    output.conclude(run)


@review.command()
@click.option(
    "--limit", type=click.IntRange(1, 10**9), default=20, help="How many columns to list."
)
@format_option
@with_catalog
def queue(connection: Connection, limit: int, output_format: str) -> None:
    """List what to review first: the decisions that would teach most."""
    output.result(overview.review_queue(connection, limit), output_format)


@review.command("import")
@click.argument("file", type=EXISTING_FILE)
@with_catalog
def import_file(connection: Connection, file: Path) -> None:
    """Record the decisions in a CSV, such as one from `review export`.

    Its columns are source, schema_name, table_name, column_name, kind, value and verdict (accept or
    reject), and if you wish decided_by, decided_at and seen.
    """
    records = [
        {name: from_inert(cell) for name, cell in record.items()} for record in read_decisions(file)
    ]
    decisions.sign(connection, steward())
    run = import_decisions(connection, records)
    output.line(f"Imported {output.counted(len(records), 'decision')}.")
    output.conclude(run)


def _warn_of_damage(damage: Damaged) -> None:
    click.echo(f"The catalog is damaged: {damage.sign}. These decisions are left.", err=True)


@review.command()
@formats("csv", "json")
@output_option
@partial(with_catalog, on_salvage=_warn_of_damage)
def export(connection: Connection, output_format: str, path: Path) -> None:
    """Print every decision as CSV. This is the backup of the catalog's human work."""
    cell = inert if output_format == "csv" else str
    rows = [
        [
            *map(cell, row[: len(decisions.FIELDS)]),
            cell(row.decided_by),
            row.decided_at.astimezone(UTC).isoformat(),
            cell(row.seen or ""),
        ]
        for row in decisions.everything(connection)
    ]
    with redirect_stdout(StringIO()) as text:
        output.rows(decisions.FIELDS + decisions.PROVENANCE, rows, output_format)
    output.write(path, text.getvalue())


def _decide(
    connection: Connection, target: str, values: dict[str, Any], overlap: str | None, verdict: str
) -> None:
    if overlap and "overlap" not in values:
        raise click.UsageError("--as goes with --kind overlap.")
    found = {k: find_target(connection, k, target, value, overlap) for k, value in values.items()}
    decisions.sign(connection, steward())
    with deciding(connection, values) as run:
        made = {
            kind: decisions.decide(connection, target_id, kind, value, verdict)
            for kind, (target_id, value) in found.items()
        }
    for kind, value in made.items():
        if kind in (*decisions.LINK_KINDS, "view_member"):
            output.line(f"{target}: {verdict}ed the {kind} {value}")
        else:
            output.line(f"{target}: {kind} is {'not ' * (verdict == 'reject')}{value}")
    if (name := made.get("semantic_type")) and verdict == "accept":
        if not overview.is_defined_type(connection, name):
            say(f"{name} is a type of your own. `semcat column-types list` has the others.")
        if NOT_SPREAD not in run.notes and (count := overview.suggested(connection, name)):
            say(f"It is now suggested for {output.counted(count, 'similar column')}.")
    output.conclude(run)
