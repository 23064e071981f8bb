"""The commands that only look, such as `tree`, `show`, `join`, `context` and each `list`."""

import sys
from collections import defaultdict
from typing import Any

import click

from ..catalog.connection import Connection
from ..catalog.store import jobs, overview
from ..errors import SemcatError
from ..export import joins
from ..export.text import title
from ..pipeline.reporting import say
from . import Lazy, output
from .options import format_option, json_option, with_catalog

_MOST_PARKED = 10
_MOST_RELATED = 20


@click.command()
@click.option("--source", help="Show only this source's tables.")
@click.option("--depth", type=click.IntRange(1), help="Show only this many levels.")
@click.option("--tables", "most", default=4, type=click.IntRange(0), help="Tables named per type.")
@json_option
@with_catalog
def tree(
    connection: Connection, source: str | None, depth: int | None, most: int, output_format: str
) -> None:
    """Print the taxonomy of entity types, with their tables.

    Links, details and histories follow a +, under the type of what they belong to.
    """
    if source is not None and source not in (each.source for each in overview.sources(connection)):
        raise SemcatError(f"There is no source named {source}. See: semcat source list")
    children, tables = defaultdict(list), defaultdict(list)
    for row in overview.entity_types(connection, source):
        children[row.parent_id].append(row)
    for row in overview.table_types(connection, source):
        tables[row.type_id, row.is_part].append(row)

    def listed(lead: str, rows: list[Any]) -> str:
        names = ", ".join(row.table_name for row in rows[:most])
        more = f" and {len(rows) - most:,} more" * (len(rows) > most)
        return f"{lead}{names}{more}" if rows and most else ""

    def nested(node: Any) -> Any:
        return node._asdict() | {
            "tables": tables[node.type_id, False] + tables[node.type_id, True],
            "subtypes": [nested(child) for child in children[node.type_id] if node.depth != depth],
        }

    def draw(node: Any, lead: str, below: str) -> None:
        own = listed(": ", tables[node.type_id, False])
        output.line(f"{lead}{node.name} ({node.total:,}){own}", bold=not lead)
        subtypes = children[node.type_id] if node.depth != depth else []
        if parts := listed("+ ", tables[node.type_id, True]):
            output.line(f"{below}{'│' if subtypes else ' '} {parts}")
        for child in subtypes:
            branch, trunk = ("└── ", "    ") if child is subtypes[-1] else ("├── ", "│   ")
            draw(child, below + branch, below + trunk)

    if not tables:
        raise SemcatError("There are no tables yet. Run: semcat scan FOLDER_OR_URL")
    if output_format == "json":
        output.document({"types": [*map(nested, children[None])], "untyped": tables[None, False]})
        return
    for top in children[None]:
        draw(top, "", "")
    if untyped := tables[None, False]:
        output.line(f"No type ({len(untyped):,}){listed(': ', untyped)}", bold=True)


@click.command()
@click.argument("table")
@json_option
@with_catalog
def show(connection: Connection, table: str, output_format: str) -> None:
    """Describe one table: its key, columns, joins and overlaps.

    TABLE is its name, schema.table, source.schema.table, a file's path, or its id. A term with a
    question mark is only suggested.
    """
    row = overview.find_table(connection, table)
    path = overview.type_path(connection, row.type_id)
    similar = overview.similar_tables(connection, row.table_id, 3)
    key = overview.primary_key(connection, row.table_id)
    columns = overview.columns(connection, row.table_id)
    related = {
        "refers_to": overview.joins(connection, row.table_id, is_outward=True),
        "referred_to_by": overview.joins(connection, row.table_id, is_outward=False),
        "overlaps": overview.overlaps(connection, row.table_id),
    }
    if output_format == "json":
        own = {k: v for k, v in row._asdict().items() if k not in ("names", "is_exact")}
        lists = {k: list(v) for k, v in {"columns": columns, **related, "similar": similar}.items()}
        output.document(own | {"type_path": path, "key": key} | lists)
        return
    doubt = f"confidence {key.confidence:.2f}: " if key and key.confidence < 1 else ""
    about = "about " * row.row_count_is_estimate
    why = f": {row.type_evidence}" if row.type_evidence else ""
    sure = f" (confidence {row.confidence:.2f}{why})" if row.confidence else ""
    facts = {
        "About": row.table_description,
        "Type": path and path + sure,
        "Role": row.table_role and " of ".join(filter(None, [row.table_role, row.belongs_to])),
        "Comment": row.comment,
        "Subject": row.subject_column,
        "Key": key and f"{key.names} ({doubt}{key.evidence})",
        "Rows": row.row_count is not None and f"{about}{row.row_count:,}",
        "File": row.origin,
        "Notes": row.notes,
        "Relation": row.relation,
        "Similar": ", ".join(f"{other.table_name} ({other.score:.2f})" for other in similar),
        "Error": row.error,
    }
    output.line(overview.full_name(row), bold=True)
    for label, fact in facts.items():
        if fact:
            output.line(f"  {label:<9} {fact}")
    output.line()
    output.result(columns)
    for name, found in related.items():
        if found.rowcount:
            view = "table_overlaps" if name == "overlaps" else "joins"
            output.line(f"\n{title(name)}", bold=True)
            shown = found.fetchmany(_MOST_RELATED)
            output.rows(shown[0]._fields, shown)
            if more := found.rowcount - len(shown):
                output.line(f"... and {more:,} more, in semcat.{view}")


@click.command()
@click.argument("first", metavar="TABLE")
@click.argument("others", metavar="TABLE...", nargs=-1, required=True)
@json_option
@with_catalog
def join(connection: Connection, first: str, others: tuple[str, ...], output_format: str) -> None:
    """Print a SELECT that joins tables, by the best keys between them.

    It runs in the tables' own database. Comments say where rows multiply. Name a table in between
    to choose the way. Write each TABLE as `semcat show` takes it.
    """
    ids = [overview.find_table(connection, name).table_id for name in (first, *others)]
    found = joins.find(connection, ids)
    if output_format == "json":
        output.document(joins.as_json(connection, found))
    else:
        click.echo(joins.select(connection, found))


@click.command()
@click.argument("words", metavar="QUESTION", nargs=-1, required=True)
@click.option("--top", metavar="K", default=5, type=click.IntRange(1, 100), help="How many tables.")
@click.option("--source", metavar="NAME", help="Look only at this source's tables.")
@json_option
@with_catalog
def context(
    connection: Connection, words: tuple[str, ...], top: int, source: str | None, output_format: str
) -> None:
    """Print the tables that a question needs, with their columns and joins, for a prompt.

    With - as the QUESTION, each line of standard input is one, and gets one answer.
    """
    from ..export.context import as_text
    from ..pipeline.context import answer

    lines = click.open_file("-", encoding="utf-8-sig", errors="replace")
    for question in lines if words == ("-",) else [" ".join(words)]:
        found = answer(connection, question, top, source)
        if output_format == "json":
            output.document(found)
        else:
            click.echo(as_text(connection, found))
        sys.stdout.flush()


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--top", metavar="K", default=10, type=click.IntRange(1, 10_000), help="How many.")
@click.option("--kind", type=click.Choice(overview.SEARCH_KINDS), help="Only matches of this kind.")
@format_option
@with_catalog
def search(
    connection: Connection, text: tuple[str, ...], top: int, kind: str | None, output_format: str
) -> None:
    """Find tables, columns, types and terms, by their words and by meaning."""
    is_brief = output_format == "table"
    found = overview.search(connection, " ".join(text), top, kind, is_brief)
    if found.rowcount or not is_brief:
        output.result(found, output_format)
    else:
        say("Nothing matches.")


@click.command()
@json_option
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@with_catalog
def status(connection: Connection, output_format: str, as_json: bool) -> None:
    """Show what the catalog holds, its last run, its queue and workers, and what failed."""
    totals = overview.totals(connection)._asdict()
    last = overview.last_run(connection)
    counts, workers = jobs.counts(connection), jobs.workers(connection)
    parked = jobs.parked(connection)
    if as_json or output_format == "json":
        more = {"last_run": last, "jobs": counts, "parked_jobs": parked, "workers": workers}
        output.document(totals | more)
        return
    facts = {name.replace("_", " "): f"{count:,}" for name, count in totals.items()}
    if last:
        facts["last run"] = f"{last.command}, {last.started_at:%F %R}, {last.status}"
        facts["model"] = last.model or ""
    facts["jobs"] = ", ".join(f"{count:,} {state}" for state, count in counts.items())
    advice = ". Start one with: semcat worker" * bool(counts["queued"])
    facts["workers"] = ", ".join(workers) or f"none{advice}"
    for name, fact in facts.items():
        output.line(f"{name:<17} {fact}")
    if last and last.failures:
        output.line(f"Failed in the last run\n{last.failures}")
    if parked:
        output.line("Parked jobs, all in semcat.jobs. Queue them again with: semcat retry", True)
        for job in parked[:_MOST_PARKED]:
            output.line(f"  {job.job_id} ({job.tables[:60] or job.kind}): {job.error}")


@click.group(commands=[Lazy("remove", "reindex.remove_source")])
def source() -> None:
    """List or remove what was scanned."""


@source.command("list")
@format_option
@with_catalog
def list_sources(connection: Connection, output_format: str) -> None:
    """List the sources."""
    output.result(overview.sources(connection), output_format)


@click.group(commands=[Lazy("add", "ontology.add"), Lazy("remove", "ontology.remove")])
def ontology() -> None:
    """Manage the ontologies and glossaries that columns are matched to."""


@ontology.command("list")
@format_option
@with_catalog
def list_ontologies(connection: Connection, output_format: str) -> None:
    """List the ontologies."""
    output.result(overview.ontologies(connection), output_format)


@click.group(commands=[Lazy("add", "types.add"), Lazy("remove", "types.remove")])
def column_types() -> None:
    """List semantic types, and add your own."""


@column_types.command("list")
@format_option
@with_catalog
def list_column_types(connection: Connection, output_format: str) -> None:
    """List the semantic types, with how many columns have each."""
    found = overview.column_types(connection)
    if not found.rowcount:
        raise SemcatError("The catalog is empty. Run: semcat scan FOLDER_OR_URL")
    output.result(found, output_format)
