"""`semcat review`."""

from collections import Counter
from collections.abc import Iterable
from contextlib import redirect_stdout
from datetime import UTC
from functools import partial
from io import StringIO
from operator import attrgetter
from pathlib import Path
from typing import Any

import click

from ..catalog.connection import Connection
from ..catalog.install.damage import Damaged
from ..catalog.store import decisions, overview
from ..catalog.store import queue as review_queue
from ..export.text import from_inert, inert
from ..pipeline.reporting import say
from ..pipeline.review import (
    NOT_SPREAD,
    deciding,
    find_matches,
    find_targets,
    import_decisions,
    read_decisions,
)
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
_yes_option = click.option("--yes", is_flag=True, help="Decide all that a glob fits, unasked.")


@click.group()
def review() -> None:
    """Confirm and correct what semcat inferred. Decisions outlive every rescan.

    A TARGET is TABLE.COLUMN, a column_id, or a glob such as 'tenant_*.users.email', whose matches
    are shown before they are decided. For these kinds, TARGET and VALUE are:

    \b
      entity_type   TABLE            TYPE
      primary_key   lines.order_id,line_no
      relationship  orders.cust      customers.id
      overlap       orders_bak       orders --as copy
      view_member   TABLE            VIEW
      alignment     orders.total     invoices.total_due
    """


def _ruling(verdict: str, summary: str) -> None:
    @review.command(verdict, help=summary)
    @click.argument("target")
    @click.argument("value", required=False)
    @_kind_option
    @_overlap_option
    @_yes_option
    @with_catalog
    def rule(connection: Connection, value: str | None, kind: str, **options: Any) -> None:
        _decide(connection, {kind: value}, verdict, **options)


_ruling("accept", "Confirm a value, by default the present one.")
_ruling("reject", "Rule out a value, by default the present one.")


@review.command("set")
@click.argument("target")
@click.argument("value", required=False)
@_kind_option
@_overlap_option
@click.option(
    "--sensitivity", type=click.Choice(decisions.SENSITIVITIES), help="Set this too, or alone."
)
@_yes_option
@with_catalog
def set_value(
    connection: Connection, value: str | None, kind: str, sensitivity: str | None, **options: Any
) -> None:
    """Set a column's type or sensitivity, or add a key. A new name makes a new type."""
    values: dict[str, str | None] = {"sensitivity": sensitivity} if sensitivity else {}
    if value is not None or kind == "primary_key":
        values = {kind: value} | values
    if not values or (sensitivity and kind in decisions.TABLE_KINDS):
        raise click.UsageError("Give a VALUE, or --sensitivity for a column.")
    _decide(connection, values, "accept", **options)


@review.command()
@click.argument("target")
@click.argument("value", required=False)
@_kind_option
@_yes_option
@with_catalog
def undo(connection: Connection, target: str, value: str | None, kind: str, yes: bool) -> None:
    """Withdraw the decisions of one kind on TARGET, or only that on VALUE."""
    _confirm(matches := find_matches(connection, kind, target, False), kind, yes)
    targets = find_targets(connection, kind, matches, target, value, None)
    decisions.sign(connection, steward())
    with deciding(connection, [kind]) as run:
        count = sum(decisions.undo(connection, i, kind, own) for i, own in targets)
    output.line(f"Withdrew {output.counted(count, 'decision')}.")
    output.conclude(run)


@review.command()
@click.argument("edit", type=click.IntRange(1, 2**63 - 1), required=False)
@with_catalog
def revert(connection: Connection, edit: int | None) -> None:
    """Undo an edit of `review log`, by default your latest, and restore what it replaced."""
    decisions.sign(connection, steward())
    with deciding(connection, decisions.TABLE_KINDS) as run:
        (row,) = decisions.history(connection, 1, [decisions.revert(connection, edit)])
    others = f" and {row.others:,} more" * bool(row.others)
    output.line(f"Undid edit {row.edit_id}: the {row.kind} of {row.target}{others}.")
    output.conclude(run)


@review.command()
@click.option("--limit", type=click.IntRange(1, 10**9), default=20, help="How many to list.")
@format_option
@with_catalog
def log(connection: Connection, limit: int, output_format: str) -> None:
    """List the latest edits: who decided what, and what it replaced."""
    fields = "edit_id made_at made_by target others kind before after reverts reverted_by"
    _list(decisions.history(connection, limit), fields, output_format)


@review.command()
@click.option("--limit", type=click.IntRange(1, 10**9), default=20, help="How many to list.")
@click.option("--source", help="Only in this source.")
@click.option("--kind", type=click.Choice(review_queue.KINDS), help="Only decisions of this kind.")
@click.option("--category", help="Only personal data of this category, such as health.")
@format_option
@with_catalog
def queue(connection: Connection, limit: int, output_format: str, **filters: Any) -> None:
    """List what to review first. `size` counts the same thing in tables of one name."""
    review_queue.check(connection, filters["source"], filters["category"])
    fields = "column_id table_name column_name kind value confidence reason size source schema_name"
    _list(review_queue.groups(connection, limit, **filters), fields, output_format)


def _list(rows: Iterable[Any], fields: str, output_format: str) -> None:
    output.rows(fields.split(), map(attrgetter(*fields.split()), rows), output_format)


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


def _confirm(matches: list[Any], kind: str, yes: bool) -> None:
    """Shows what a glob fits, and asks."""
    if not matches:
        return
    of_columns = hasattr(matches[0], "column_id")
    fields = ["semantic_type", "sensitivity", "category"] if of_columns else ["entity_type"]
    # Each sort is shown, so that the odd one out is seen among hundreds.
    sorts = Counter(tuple(getattr(row, name) for name in fields) for row in matches)
    firsts = {tuple(getattr(row, name) for name in fields): row for row in reversed(matches)}
    shown = [[overview.full_name(firsts[sort]), count - 1, *sort] for sort, count in sorts.items()]
    output.rows(["target", "others_alike", *fields], shown)
    noun = output.counted(len(matches), "column" if of_columns else "table")
    if not (yes or click.confirm(f"Go on with the {kind} of {noun}?", err=True)):
        raise click.Abort


def _decide(
    connection: Connection,
    values: dict[str, Any],
    verdict: str,
    target: str,
    overlap: str | None,
    yes: bool,
) -> None:
    if overlap and "overlap" not in values:
        raise click.UsageError("--as goes with --kind overlap.")
    first = next(iter(values))
    matches = find_matches(connection, first, target, values[first] is None)
    _confirm(matches, " and ".join(values), yes)
    found = [
        (kind, *each)
        for kind, value in values.items()
        for each in find_targets(connection, kind, matches, target, value, overlap)
    ]
    decisions.sign(connection, steward())
    with deciding(connection, values) as run:
        made = {k: decisions.decide(connection, i, k, value, verdict) for k, i, value in found}
    if matches:
        output.line(f"Made {output.counted(len(found), 'decision')}. To undo: semcat review revert")
        made = {}
    for kind, value in made.items():
        if kind in (*decisions.LINK_KINDS, "view_member"):
            output.line(f"{target}: {verdict}ed the {kind} {value}")
        else:
            output.line(f"{target}: {kind} is {'not ' * (verdict == 'reject')}{value}")
    if (name := made.get("semantic_type")) and verdict == "accept" and run.run_id:
        if not overview.is_defined_type(connection, name):
            say(f"{name} is a type of your own. `semcat column-types list` has the others.")
        if NOT_SPREAD not in run.notes and (count := overview.suggested(connection, name)):
            say(f"It is now suggested for {output.counted(count, 'similar column')}.")
    output.conclude(run)
