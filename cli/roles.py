"""`semcat roles`."""

import click

from ..catalog.access.login_url import login_url
from ..catalog.access.roles import login as create_login
from ..catalog.access.roles import set_up
from ..catalog.connection import Connection
from ..catalog.store import overview
from ..pipeline.reporting import say
from . import database_url, output
from .options import format_option, with_catalog


@click.group()
def roles() -> None:
    """Let others read the catalog, or review it."""


@roles.command()
@click.option("--reader", metavar="ROLE", help="A role of your choice, new or existing.")
@click.option("--steward", metavar="ROLE", help="A role of your choice, new or existing.")
@format_option
@with_catalog
def setup(
    connection: Connection, reader: str | None, steward: str | None, output_format: str
) -> None:
    """Create the reader and steward roles, and give them their rights.

    A reader may query the public views and search. A steward may also record decisions and call
    semcat.track. To let someone in: GRANT role TO someone.
    """
    output.rows(["kind", "role"], set_up(connection, reader, steward).items(), output_format)


@roles.command()
@click.argument("name")
@click.option("--steward", is_flag=True, help="Make it a steward, not just a reader.")
@click.option("--files", is_flag=True, help="Let it read the rows of loaded files, now and later.")
@with_catalog
def login(connection: Connection, name: str, steward: bool, files: bool) -> None:
    """Create a login for a BI tool, and print its URL with a generated password.

    The password is shown only this once. Running this again sets a new one, and the rights given.
    """
    is_embedded = not database_url()
    listening = is_embedded and overview.listen_addresses(connection)
    password = create_login(connection, name, "steward" if steward else "reader", files)
    click.echo(login_url(connection, name, password, listening or None))
    if is_embedded and not listening:
        say(
            "No port is open, so this URL names the server's socket, which only you can reach. For"
            " a BI tool, run `semcat db start --port 5544` and then this command again."
        )
    elif not is_embedded and not connection.info.hostaddr:
        say(
            "This URL names the server's socket, so it works only on this machine. For one that"
            " works elsewhere, run this again with the server's host name in --database."
        )
