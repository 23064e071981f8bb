"""`semcat db`."""

from pathlib import Path

import click

from ..catalog.backups.backup import back_up
from ..catalog.backups.restore import restore as read_backup
from ..catalog.connection import Connection, connect, without_password
from ..catalog.server.embedded import Server, default_home
from ..catalog.session import open_catalog
from ..catalog.store import overview
from ..errors import SemcatError
from ..pipeline.reporting import say
from . import database_option, database_url, output
from .options import EXISTING_FILE, FILE, json_option, output_to, with_catalog


@click.group()
def db() -> None:
    """Manage the embedded PostgreSQL, the catalog's schema and its backups."""


@db.command()
@json_option
@database_option
def url(output_format: str) -> None:
    """Print the catalog's URL, for psql and other tools. It holds no password."""
    own = database_url()
    found = without_password(own) if own else embedded_server().url
    if output_format == "json":
        output.document({"url": found})
    else:
        click.echo(found)
    if not own and not embedded_server().is_running:
        click.echo("The server is stopped. Start it with: semcat db start", err=True)


@db.command()
def stop() -> None:
    """Stop the embedded server."""
    embedded_server().release()


@db.command()
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    help="Also listen on this port of 127.0.0.1, for roles that have a password.",
)
def start(port: int | None) -> None:
    """Start the embedded server, and keep it running after this command.

    A new one is left empty, so that a dump can be restored into it.
    """
    server = embedded_server()
    server.keep(port)
    with server.running() as reached, connect(reached) as connection:
        is_empty = overview.is_absent(connection)
    if is_empty:
        click.echo(
            "It has no catalog yet. Scan, restore a dump, or run: semcat db upgrade", err=True
        )
        click.echo(server.url)
        return
    with open_catalog():
        click.echo(server.url)


@db.command()
@with_catalog
def upgrade(_: Connection) -> None:
    """Install or upgrade the catalog, as any command would on first use."""
    click.echo("The catalog is up to date.", err=True)


@db.command()
@click.argument("named", metavar="FILE", type=FILE, required=False)
@output_to("Another way to give FILE.", default=None)
@with_catalog
def backup(connection: Connection, named: Path | None, path: Path | None) -> None:
    """Write the whole catalog to FILE, loaded files and decisions included.

    Of the embedded server it also holds the roles, and your own views and tables.
    """
    if not (file := named or path) or (named and path):
        raise click.UsageError("Give one FILE to write.")
    back_up(connection, file, not database_url(), say)
    say(f"Backed up to {file}.")


@db.command()
@click.argument("file", type=EXISTING_FILE)
@database_option
def restore(file: Path) -> None:
    """Read a backup into an empty catalog: all of it, or nothing."""
    for note in read_backup(database_url(), file):
        say(note)
    say(f"Restored {file}.")


def embedded_server() -> Server:
    if database_url():
        raise SemcatError(
            "The catalog is in your own PostgreSQL, which semcat neither starts nor stops. For the"
            " embedded server, unset SEMCAT_DATABASE_URL."
        )
    return Server(default_home())
