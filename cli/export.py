"""`semcat export`."""

import functools
import re
from pathlib import Path
from typing import Any

import click
from pyoxigraph import NamedNode

from ..catalog.connection import Connection
from ..export import comments, datahub, dbt, skos, snapshot, sssom
from . import output
from .options import Command, output_option, sources_option, with_catalog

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


@export.command("dbt")
@sources_option
@_written
def export_dbt(connection: Connection, sources: tuple[str, ...]) -> str:
    """A sources.yml for dbt, Metabase and OpenMetadata."""
    return dbt.render(snapshot.read(connection, sources))


@export.command("datahub")
@sources_option
@click.option("--platform-instance", metavar="NAME", help="As in DataHub's Postgres recipe.")
@click.option(
    "--env",
    type=click.Choice(_ENVIRONMENTS.split(), case_sensitive=False),
    metavar="ENV",
    default="PROD",
    help="As in DataHub's Postgres recipe: PROD (the default), DEV, TEST, QA and so on.",
)
@_written
def export_datahub(
    connection: Connection, sources: tuple[str, ...], platform_instance: str | None, env: str
) -> str:
    """A DataHub glossary, and patches that add its terms."""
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
    """A COMMENT ON script that spares people's comments."""
    return comments.render(snapshot.read(connection, sources))
