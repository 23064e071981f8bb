"""`semcat scan`, and `worker` and `retry` for the jobs that it queues."""

import os
import shlex
from typing import Any

import click

from ..catalog.connection import Connection
from ..catalog.store import jobs, overview
from ..catalog.store.runs import Run
from ..errors import SemcatError
from ..pipeline.reporting import say
from . import database_option, database_url
from .options import device_option, with_catalog
from .output import conclude, counted, line


@click.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--name", help="The source's name. With no SOURCE, the one source to rescan.")
@click.option("--include", metavar="GLOB", multiple=True, help="Only these tables or files.")
@click.option(
    "--exclude", metavar="GLOB", multiple=True, help="Not these tables or files, now or later."
)
@click.option("--unexclude", metavar="GLOB", multiple=True, help="Withdraw this exclusion.")
@click.option("--full", is_flag=True, help="Redo everything, changed or not.")
@click.option("--deep", is_flag=True, help="Search every row for personal data, this once.")
@click.option("--enqueue", is_flag=True, help="Leave the inference to `semcat worker`.")
@device_option
@with_catalog
def scan(connection: Connection, sources: tuple[str, ...], **options: Any) -> None:
    """Catalog files, folders or databases.

    A SOURCE is a path, which may be of an SQLite or DuckDB file, or a URL such as postgresql://
    or mysql://. With no SOURCE, rescans the known ones. A GLOB matches schema.table, or a
    file's path within its folder.
    """
    from ..pipeline.scan import scan  # only now, so that a new server is set up while numpy loads

    if options["name"] and len(sources) > 1:
        raise click.UsageError("--name names one source. Scan the others separately.")
    run = scan(connection, sources, **options)
    if not options["enqueue"]:
        summarise(connection, run)
    conclude(run)


def summarise(connection: Connection, run: Run) -> None:
    """What a scan or reindex found, and what to try next."""

    def commonest(view: str, column: str) -> str:
        rows = overview.commonest(connection, view, column, 6)
        return ", ".join(f"{row.name} {row.total:,}" for row in rows)

    totals = overview.totals(connection)
    if not totals.tables:
        return
    line(
        f"{counted(totals.tables, 'table')} and {counted(totals.columns, 'column')}"
        f" from {counted(totals.sources, 'source')}",
        bold=True,
    )
    line(f"  Table types    {totals.typed_tables:,} typed: {commonest('tables', 'top_type')}")
    line(
        f"  Column types   {totals.typed_columns:,} named: {commonest('columns', 'semantic_type')}"
    )
    line(
        f"  Sensitive      {counted(totals.personal_columns, 'column')} of personal data,"
        f" {counted(totals.secret_columns, 'secret')}"
    )
    if totals.personal_columns:
        line(f"  Categories     {commonest('columns', 'data_category')}")
    if special := overview.special_categories(connection):
        line(f"  Special        {', '.join(f'{row.name} {row.total:,}' for row in special)}")
    if totals.unassessed_columns:
        line(f"  Not assessed   {counted(totals.unassessed_columns, 'column')}")
    changes = overview.changes(connection, run.run_id)
    if not any(row.change == "table added" and row.total == totals.tables for row in changes):
        line("Changes" if changes else "No table or column was added, dropped or altered.", True)
        for row in changes:
            more = f" and {row.total - len(row.names):,} more" * (row.total > len(row.names))
            line(f"  {row.change:<18} {', '.join(row.names)}{more}")
    if totals.reopened_columns:
        line(
            f"The decision on {counted(totals.reopened_columns, 'column')} no longer fits the data,"
            " and is reopened. See: semcat review queue",
            bold=True,
        )
    if totals.remote_tables:
        line(
            f"Entity views leave out {counted(totals.remote_tables, 'table')} in other databases."
            " They can include a PostgreSQL database if it holds the catalog: see --database."
        )
    table = overview.commonest(connection, "tables", "table_name", 1)[0]
    line("Try next", bold=True)
    line("  semcat tree")
    line(f"  semcat show {shlex.quote(table.name)}")
    line("  semcat search 'customer phone'")
    line("  semcat report privacy")


def _limit_threads(_: click.Context, __: click.Parameter, threads: int | None) -> None:
    """The numeric libraries read these when they load, which --device can already cause."""
    if threads:
        names = ("OMP_NUM_THREADS", "RAYON_NUM_THREADS")
        os.environ.update(dict.fromkeys(names, str(threads)))


@click.command()
@device_option
@click.option(
    "--threads",
    metavar="N",
    type=click.IntRange(1),
    is_eager=True,
    expose_value=False,
    callback=_limit_threads,
    help="How many cores its models may use. The default is all.",
)
@click.option("--drain", is_flag=True, help="Exit when no job is left; with 1 if any is parked.")
@database_option
def worker(device: str, drain: bool) -> None:
    """Run the jobs that `scan --enqueue` and semcat.track() queue.

    Start any number, on any machines that reach the catalog and its sources. On SIGTERM or Ctrl-C
    a worker finishes its batch and exits.
    """
    from ..pipeline.worker.process import Worker  # only now that --threads is set

    Worker(device, drain).run(database_url())


@click.command()
@click.argument("job_ids", metavar="[JOB_ID]...", nargs=-1, type=click.IntRange(1, 2**63 - 1))
@with_catalog
def retry(connection: Connection, job_ids: tuple[int, ...]) -> None:
    """Queue parked jobs again: those given, or all."""
    found = jobs.retry(connection, job_ids)
    say(f"Queued {counted(len(found), 'job')} again.")
    if missing := sorted(set(job_ids).difference(found)):
        raise SemcatError(
            f"No parked job has the id {', '.join(map(str, missing))}. See: semcat status"
        )
