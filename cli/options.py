"""Options that several commands share."""

import functools
import getpass
import importlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from psycopg.errors import UndefinedColumn, UndefinedFunction, UndefinedTable

from ..catalog.install import is_reader
from ..catalog.install.damage import Damaged
from ..catalog.session import open_catalog
from ..errors import SemcatError
from ..inference.encoders.devices import DEVICES, resolve_device
from . import database_option, database_url

Command = Callable[..., Any]

FILE = click.Path(dir_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

ontology_option = click.option("--ontology", metavar="NAME", help="Needed if there are several.")
device_option = click.option(
    "--device",
    type=click.Choice(DEVICES),
    default="auto",
    callback=lambda _, __, device: resolve_device(device),
    help="Where models run. The default uses a GPU if there is one.",
)
sources_option = click.option(
    "--source", "sources", metavar="NAME", multiple=True, help="Only this source. May be repeated."
)


def formats(*choices: str, **settings: Any) -> Callable[[Command], Command]:
    """--format, for a command that lists or shows. The first choice is the default."""
    settings = {"default": choices[0], "help": f"The default is {choices[0]}."} | settings
    return click.option("--format", "output_format", type=click.Choice(choices), **settings)


def output_to(
    help: str, default: str | None = "-", type: click.Path = FILE
) -> Callable[[Command], Command]:
    """--output, for a command that writes a file."""
    return click.option("--output", "-o", "path", type=type, default=default, help=help)


format_option = formats("table", "csv", "json")
json_option = formats("text", "json")
output_option = output_to("Write to this file, not to standard output.")


def steward() -> str:
    """The embedded server has one role, so there a decision carries the user's login name."""
    with suppress(KeyError, OSError):
        return "" if database_url() else getpass.getuser()
    return ""


def with_catalog(command: Command, on_salvage: Callable[[Damaged], None] | None = None) -> Command:
    """Adds --database, and passes a connection to the catalog as the first argument."""

    @database_option
    @functools.wraps(command)
    def opened(*arguments: Any, **options: Any) -> Any:
        with open_catalog(database_url(), _import_jobs, on_salvage) as connection:
            try:
                return command(connection, *arguments, **options)
            except (UndefinedTable, UndefinedColumn, UndefinedFunction):
                # A reader's search path skips semcat_private, and it cannot upgrade the catalog.
                if not is_reader(connection):
                    raise
                raise SemcatError(
                    "This role can only read the catalog. Connect as the catalog's owner, or if the"
                    " command only reads, have the owner run: semcat db upgrade"
                ) from None

    return opened


def _import_jobs() -> None:
    """A new catalog's first command is a scan, as a rule."""
    importlib.import_module("..pipeline.stages.table_job", __package__)
