"""`semcat export`."""

import functools
import re
from pathlib import Path
from typing import Any

import click
from pyoxigraph import NamedNode

from ..catalog.connection import Connection
from ..catalog.store import overview
from ..errors import SemcatError
from ..export import comments, datahub, dbt_merge, files, mermaid, odcs, skos, snapshot, sssom
from ..pipeline.reporting import say
from . import output
from .options import Command, output_option, output_to, sources_option, with_catalog

# DataHub's FabricType: it refuses a URN with any other.
_ENVIRONMENTS = "PROD DEV TEST QA UAT EI PRE STG NON_PROD CORP RVW PRD TST SIT SBX SANDBOX"


@click.group()
def export() -> None:
    """Write the catalog for another tool. No export holds a cell value."""


def _written(command: Command) -> Command:
    """Passes the catalog's connection, and writes the text that the command returns."""

    @output_option
    @with_catalog
    @functools.wraps(command)
    def write(connection: Connection, path: Path, **options: Any) -> None:
        output.write(path, command(connection, **options))

    return write


def _check_iri(_: click.Context, __: click.Parameter, base: str) -> str:
    base += "" if re.search(r"[/#:]\Z", base) else "/"
    try:
        NamedNode(f"{base}type/name")
    except ValueError:
        raise click.BadParameter("give an IRI, such as https://example.org/catalog/") from None
    return base


_base_iri = click.option(
    "--base-iri",
    default="urn:semcat:",
    show_default=True,
    callback=_check_iri,
    help="What the catalog's own IRIs begin with.",
)


_file_or_folder = output_to(
    "A file, or a folder for a file for each schema. A new name with no extension is a folder.",
    type=click.Path(),
)


def _is_folder(path: str) -> bool:
    is_new = path != "-" and not Path(path).exists()
    return Path(path).is_dir() or (is_new and (path.endswith("/") or not Path(path).suffix))


@export.command("dbt")
@sources_option
@_file_or_folder
@with_catalog
def export_dbt(connection: Connection, sources: tuple[str, ...], path: str) -> None:
    """Sources for dbt, with tests, and meta for Metabase and OpenMetadata.

    They are merged into the file or folder given, where what people wrote stays as it is.
    """
    catalog = snapshot.read(connection, sources)
    if path == "-":
        output.write(Path(path), dbt_merge.render(catalog))
    else:
        for message in dbt_merge.write(catalog, Path(path), _is_folder(path)):
            say(message)


@export.command("odcs")
@sources_option
@_file_or_folder
@with_catalog
def export_odcs(connection: Connection, sources: tuple[str, ...], path: str) -> None:
    """A draft data contract for each schema, in the Open Data Contract Standard."""
    contracts = odcs.render(snapshot.read(connection, sources))
    if _is_folder(path):
        for name, text in contracts.items():
            files.write(Path(path, name), text)
    else:
        output.write(Path(path), "---\n".join(contracts.values()))


@export.command("mermaid")
@sources_option
@click.option("--type", "type_name", metavar="TYPE", help="Only the tables of this entity type.")
@click.option(
    "--table", "tables", metavar="TABLE", multiple=True, help="Only this table. May be repeated."
)
@click.option(
    "--depth",
    type=click.IntRange(0, 20),
    help="Add the tables within this many keys: 1 for --table and 0 for --type, unless told.",
)
@click.option("--keys-only", is_flag=True, help="Leave out the columns that are no key.")
@_written
def export_mermaid(
    connection: Connection,
    sources: tuple[str, ...],
    type_name: str | None,
    tables: tuple[str, ...],
    depth: int | None,
    keys_only: bool,
) -> str:
    """An entity-relationship diagram of sources, a type, or a table and its neighbours."""
    catalog = snapshot.read(connection, sources)
    chosen = {overview.find_table(connection, name).table_id for name in tables}
    if type_name is not None:
        found = connection.execute("SELECT table_id FROM semcat.tables_of(%s)", [type_name])
        chosen |= {row.table_id for row in found}
    everything = {table.row.table_id for table in catalog.tables}
    chosen = chosen & everything if tables or type_name is not None else everything
    if not chosen:
        raise SemcatError("No table fits these options. `semcat tree` shows the types and tables.")
    steps = int(bool(tables)) if depth is None else depth
    text = mermaid.render(catalog, chosen, steps, keys_only)
    if len(text) > mermaid.MOST_CHARACTERS:
        say(
            f"Mermaid draws up to {mermaid.MOST_CHARACTERS:,} characters by default, and this has"
            f" {len(text):,}. Narrow it with --keys-only, --source, --type or --table."
        )
    return text


@export.command("datahub")
@sources_option
@click.option("--platform-instance", metavar="NAME", help="As in DataHub's recipe for the source.")
@click.option(
    "--env",
    type=click.Choice(_ENVIRONMENTS.split(), case_sensitive=False),
    metavar="ENV",
    default="PROD",
    help="As in DataHub's recipe for the source: PROD (the default), DEV, TEST, QA and so on.",
)
@_written
def export_datahub(
    connection: Connection, sources: tuple[str, ...], platform_instance: str | None, env: str
) -> str:
    """A DataHub glossary, patches that add its terms, and inferred keys."""
    return datahub.render(snapshot.read(connection, sources), platform_instance, env)


@export.command("skos")
@_base_iri
@_written
def export_skos(connection: Connection, base_iri: str) -> str:
    """The taxonomy as SKOS, in Turtle."""
    return skos.render(snapshot.read(connection), base_iri)


@export.command("sssom")
@sources_option
@_base_iri
@click.option(
    "--top",
    type=click.IntRange(0),
    default=1,
    show_default=True,
    help="Suggestions for each column and ontology. 0 leaves only the decisions.",
)
@_written
def export_sssom(connection: Connection, sources: tuple[str, ...], base_iri: str, top: int) -> str:
    """Columns' ontology terms as SSSOM, rejections included."""
    return sssom.render(snapshot.read(connection, sources, top), base_iri)


@export.command("comments")
@sources_option
@_written
def export_comments(connection: Connection, sources: tuple[str, ...]) -> str:
    """A COMMENT ON script for PostgreSQL that spares people's comments."""
    catalog = snapshot.read(connection, sources)
    script = comments.render(catalog)
    for source, kind in comments.left_out(catalog).items():
        say(f"Left out {source}: it is in {kind}, and the script is for PostgreSQL.")
    return script
