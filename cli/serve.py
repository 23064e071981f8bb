"""The servers: `semcat serve` and `semcat mcp`."""

import logging
import secrets
import signal
import socket
import threading
from importlib.util import find_spec

import click
import waitress

from ..catalog.connection import Connection, url_of
from ..errors import SemcatError
from ..pipeline.reporting import say
from ..web import app
from .options import steward, with_catalog


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    help="The port of 127.0.0.1 to listen on. The default is any free one.",
)
@with_catalog
def serve(connection: Connection, port: int) -> None:
    """Explore the catalog and review it in a browser.

    It prints an address that holds a key. Whoever has the address can use the explorer, from this
    machine, until the command ends.
    """
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError:
        raise SemcatError(f"Port {port} is taken or not allowed. Choose another --port.") from None
    key = secrets.token_urlsafe(16)
    explorer = app.create(url_of(connection), key, steward())
    logging.getLogger("waitress").setLevel(logging.ERROR)
    _end_as_on_interrupt()
    say("The explorer is at this private address. Ctrl+C stops it.")
    click.echo(f"http://127.0.0.1:{listener.getsockname()[1]}/{key}/")
    waitress.serve(explorer, sockets=[listener], max_request_body_size=2**16)


@click.command()
@with_catalog
def mcp(connection: Connection) -> None:
    """Let an assistant read the catalog, as an MCP server on standard input and output."""
    if not find_spec("mcp"):
        raise SemcatError("This needs the mcp extra. In semcat's folder, run: pip install '.[mcp]'")
    from ..export import assistants

    _end_as_on_interrupt()
    # The SDK cannot be interrupted while it waits for input, so this thread waits for it.
    serving = threading.Thread(target=assistants.server(url_of(connection)).run, daemon=True)
    serving.start()
    serving.join()


def _end_as_on_interrupt() -> None:
    """Ending by an exception, as on Ctrl+C, lets the embedded server be stopped."""
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
