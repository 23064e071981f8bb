"""From a path or a URL to a source with no password, and back to a URL that connects."""

import os
import re
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.dialects import registry
from sqlalchemy.exc import ArgumentError, NoSuchModuleError

from ...catalog.records import Source
from ...errors import SemcatError
from ..source import given_urls
from . import dialects

_SIGNATURES = {"sqlite": rb"SQLite format 3\0", "duckdb": rb".{8}DUCK"}
SUFFIXES = {".db": "sqlite", ".sqlite": "sqlite", ".sqlite3": "sqlite", ".duckdb": "duckdb"}
_SECRET = re.compile(r"(pass|pwd|secret|token|credential|(?<!ssl_)(?<!ssl)key)(?!.*(path|file)$)")
_ODBC_PASSWORD = re.compile(r"(?i)\b(pwd|password)\s*=\s*(\{(?:[^}]|\}\})*\}|[^;]*);?")

registry.register("duckdb.semcat", f"{__package__}.duckdb", "DuckDB")


def locate(argument: str) -> Source | None:
    if re.match(r"(?!postgres(ql)?\b)\w+(\+\w+)?://", argument):
        url = _parsed(argument)
    elif kind := _kind_of_file(Path(argument).expanduser()):
        url = URL.create(kind, database=argument)
    else:
        return None
    kind = url.get_backend_name()
    with_driver(url)
    if dialects.of(kind).is_file:
        path = Path(url.database or "").expanduser().resolve()
        if not path.is_file():
            raise SemcatError(f"{path} is not a file. A URL with a whole path has four slashes.")
        return Source(path.stem, kind, URL.create(kind, database=str(path)).render_as_string())
    location = _without_secrets(url).render_as_string()
    given_urls[location] = argument
    return Source(url.database or url.host or kind, kind, location)


def place(location: str) -> object:
    url = make_url(location)
    sockets = url.query.get("unix_socket"), url.query.get("odbc_connect")
    return url.host, url.port or 3306, url.database, *sockets


def url_of(source: Source) -> URL:
    """As given on this command line, or else in the environment, or else as stored."""
    given = given_urls.get(source.location) or os.getenv(variable(source)) or source.location
    url = _parsed(given)
    if place(given) != place(source.location):
        raise SemcatError(f"{variable(source)} leads to another database than {source.location}.")
    if url.password is None and source.kind in ("mysql", "mariadb"):
        url = url.set(password=os.getenv("MYSQL_PWD"))
    return with_driver(url)


def variable(source: Source) -> str:
    return "SEMCAT_URL_" + re.sub("[^A-Z0-9]", "_", source.name.upper())


def has_secret(source: Source) -> bool:
    url = make_url(given_urls.get(source.location, source.location))
    return url != _without_secrets(url)


def with_driver(url: URL) -> URL:
    """Raises, with what to install, if there is none."""
    kind, dialect = url.get_backend_name(), dialects.of(url.get_backend_name())
    if dialect.driver and "+" not in url.drivername:
        url = url.set(drivername=f"{kind}+{dialect.driver}")
    try:
        url.get_dialect().import_dbapi()
    except (ImportError, NoSuchModuleError) as error:
        is_default = url.drivername in (kind, f"{kind}+{dialect.driver}")
        package = dialect.package * is_default or getattr(error, "name", None)
        raise SemcatError(
            f"No driver for {url.drivername} is installed. Install {package}."
            if package
            else f"No driver for {url.drivername}:// is installed. A source is a file, a folder"
            " or a database's URL: if this is one, install its SQLAlchemy dialect."
        ) from None
    return url


def _parsed(text: str) -> URL:
    """An unescaped @ in a password would put the rest of it into fields that get printed."""
    try:
        url = make_url(text)
        has_stray = url.password is not None and text.split(":", 2)[2].count("@") > 1
        has_stray |= "@" in f"{url.host}{url.database}"
        if dialects.of(url.get_backend_name()).is_file or not has_stray:
            return url
    except (ArgumentError, ValueError):
        pass
    raise SemcatError(
        "The URL is not valid. Write one like mysql://user:password@host:3306/database, with any"
        " @, / or % in the password percent-encoded."
    )


def _without_secrets(url: URL) -> URL:
    query = {
        key: [_ODBC_PASSWORD.sub("", value) for value in values]
        for key, values in url.normalized_query.items()
        if not _SECRET.search(key.lower())
    }
    single = {key: values[0] if len(values) == 1 else values for key, values in query.items()}
    return URL.create(url.drivername, url.username, None, url.host, url.port, url.database, single)


def _kind_of_file(path: Path) -> str | None:
    """One that only has the suffix is left to its driver, which says what is wrong with it."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            start = file.read(16)
    except OSError:
        start = b""
    found = (kind for kind, sign in _SIGNATURES.items() if re.match(sign, start, re.DOTALL))
    return next(found, SUFFIXES.get(path.suffix.lower()))
