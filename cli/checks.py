"""`semcat doctor` and `semcat evaluate`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from ..catalog.connection import Connection
from ..catalog.store import runs
from ..pipeline.doctor import examine
from ..pipeline.evaluation.scores import score_columns, score_tables, score_terms
from ..pipeline.writing import writing
from . import database_option, database_url, output
from .options import EXISTING_FILE, format_option, json_option, with_catalog


@click.command()
@json_option
@database_option
def doctor(output_format: str) -> None:
    """Check that this machine can scan and work: the catalog, models, sources and queue.

    Exits with 1 if anything needs fixing.
    """
    findings = []
    for found in examine(database_url()):
        findings.append(found)
        if output_format == "text":
            output.line(f"{'ok' if found.is_ok else 'FAIL':<4}  {found.subject}: {found.text}")
    if output_format == "json":
        output.document(findings)
    if not all(found.is_ok for found in findings):
        raise click.exceptions.Exit(1)


@click.command()
@click.option(
    "--tables", type=EXISTING_FILE, help="Labels: table, type[, top_type, subject_column]."
)
@click.option(
    "--hierarchy", type=EXISTING_FILE, help="The hierarchy of the tables' labels: child, parent."
)
@click.option(
    "--terms", type=EXISTING_FILE, help="Labels: term_iri, and header or table and column."
)
@click.option(
    "--columns", type=EXISTING_FILE, help="Labels: table, column_index (from 0) or column, type."
)
@format_option
@with_catalog
def evaluate(
    connection: Connection, hierarchy: Path | None, output_format: str, **files: Path
) -> None:
    """Score the catalog against label files, into semcat.metrics."""
    scorers: dict[str, tuple[str, Callable[..., dict[str, float]]]] = {
        "tables": ("taxonomy", partial(score_tables, hierarchy=hierarchy)),
        "columns": ("columns", score_columns),
        "terms": ("matching", score_terms),
    }
    if not any(files.values()) or (hierarchy and not files["tables"]):
        raise click.UsageError("Give a label file, such as --tables FILE.")
    rows = []
    with writing(connection, "evaluate") as run:
        for option, (scope, score) in scorers.items():
            if files[option]:
                values = score(connection, run, files[option])
                runs.measure(connection, run.run_id, scope, values)
                rows += [(scope, metric, value) for metric, value in values.items()]
    output.rows(["scope", "metric", "value"], rows, output_format)
    output.conclude(run)
