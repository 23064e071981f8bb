"""A connection that cannot harm a source nor hang on it, whatever its driver can do."""

import threading
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from ...catalog.records import Source
from ...errors import SemcatError
from ..source import Overloaded
from . import dialects, locations
from .dialects import TOO_SLOW

Result = TypeVar("Result")
Row = tuple[Any, ...]

_CONNECT_SECONDS, _GRACE_SECONDS = 15, 2
_ROWS_AT_ONCE, _MOST_CHARACTERS = 200, 100_000_000

warnings.filterwarnings("ignore", category=sa.exc.SAWarning, module=__package__ or "")


class Fetched(NamedTuple):
    rows: list[Row]
    stopped: str = ""  # why, if more was to come


class Session:
    """A file is open only while it is being read, since DuckDB keeps writers out meanwhile."""

    def __init__(self, source: Source) -> None:
        self.source, self.dialect = source, dialects.of(source.kind)
        self._engine: sa.Engine | None = None
        self._connection: sa.Connection | None = None
        self._cursor: Any = None
        self._refusal = ""

    def fetch(self, queries: Iterable[sa.Executable]) -> Fetched:
        """The rows of all, held in memory so that no lock waits for their reader."""
        rows: list[Row] = []

        def read(connection: sa.Connection) -> None:
            size = 0
            for query in queries:
                result = connection.execute(query, execution_options={"stream_results": True})
                for some in result.partitions(_ROWS_AT_ONCE):
                    rows.extend(map(tuple, some))
                    size += sum(len(c) for row in some for c in row if isinstance(c, str | bytes))
                    if size > _MOST_CHARACTERS:
                        result.close()
                        raise Overloaded(f"they hold over {_MOST_CHARACTERS:,} characters")

        try:
            self.run(read)
        except Overloaded as error:
            return Fetched(rows[:], str(error))
        return Fetched(rows)

    def rows(self, *queries: sa.Executable) -> list[Row]:
        rows, stopped = self.fetch(queries)
        if stopped:
            raise Overloaded(stopped)
        return rows

    def run(self, work: Callable[[sa.Connection], Result], seconds: int = 0) -> Result:
        """Only a server's connection that answered in time is used again."""
        if self._refusal:
            raise SemcatError(self._refusal)
        connection, self._connection = self._connection or self._connect(), None

        def attempt() -> Result:
            with ExitStack() as stack:
                stack.callback(connection.close)
                result = work(connection)
                if not self.dialect.is_file:
                    connection.rollback()
                    stack.pop_all()
                return result

        try:
            result = self._within(seconds or self.dialect.seconds, attempt)
        except SemcatError:
            raise
        except Exception as error:
            cause = self.cause(error)
            raise (Overloaded if cause == TOO_SLOW else SemcatError)(cause) from None
        self._connection = None if connection.closed else connection
        return result

    def cause(self, error: Exception) -> str:
        """Without the driver's message, which can quote a cell."""
        error = getattr(error, "orig", None) or error
        numbers = [each for each in error.args[:1] if isinstance(each, int)]
        code = getattr(error, "sqlite_errorname", None) or next(iter(numbers), type(error).__name__)
        return self.dialect.causes.get(code, f"the database reported error {code}")

    def close(self) -> None:
        if self._connection:
            with suppress(sa.exc.SQLAlchemyError):
                self._connection.close()
        self._connection = None

    def _within(self, seconds: int, work: Callable[[], Result]) -> Result:
        """On a thread that can be left behind, as a frozen server enforces no timeout."""
        future: Future[Result] = Future()

        def attempt() -> None:
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=attempt, daemon=True).start()
        try:
            wait([future], seconds)
        finally:  # on Ctrl-C too
            if is_late := not future.done():
                self._interrupt()
                wait([future], _GRACE_SECONDS)
        if is_late:
            raise Overloaded(TOO_SLOW)
        self._cursor = None
        return future.result()

    def _interrupt(self) -> None:
        for each in (self._cursor, getattr(self._cursor, "connection", None)):
            for name in ("interrupt", "cancel"):
                with suppress(Exception):
                    getattr(each, name)()

    def _connect(self) -> sa.Connection:
        url = locations.url_of(self.source)
        try:
            return self._within(_CONNECT_SECONDS, partial(self._open, url))
        except Exception as error:
            said = getattr(error, "orig", error).args or [type(error).__name__]
            cause = str(said[-1]).partition("\n")[0].rstrip(".")
            cause = cause.replace(url.password, "***") if url.password else cause
            cause = "it did not answer" if isinstance(error, Overloaded) else cause
        if self.dialect.is_file:
            remedy = " Close the program that has it open for writing." * ("lock" in cause)
            raise SemcatError(f"Could not open {url.database}: {cause}.{remedy}")
        self._refusal = (
            f"Could not connect to {self.source.location}: {cause}. Check the server, the user and"
            f" the password, which can come from a whole URL in {locations.variable(self.source)}."
        )
        raise SemcatError(self._refusal)

    def _open(self, url: sa.URL) -> sa.Connection:
        if not self._engine:
            own = self.dialect.options if url.get_driver_name() == self.dialect.driver else {}
            options = {key: value for key, value in own.items() if key not in url.query}
            if url.password and url.get_driver_name() == "pymysql":  # which would send Latin-1
                options["password"] = url.password.encode()
            self._engine = sa.create_engine(
                url, connect_args=options, poolclass=sa.NullPool, pool_reset_on_return=None
            )
            sa.event.listen(self._engine, "before_cursor_execute", self._note_cursor)
            if self.source.kind == "sqlite":
                sa.event.listen(
                    self._engine, "do_connect", partial(_open_sqlite, str(url.database))
                )
        connection = self._engine.connect()
        for setting in self.dialect.settings:
            connection.exec_driver_sql(setting)
        return connection

    def _note_cursor(self, connection: object, cursor: object, *rest: object) -> None:
        self._cursor = cursor


def _open_sqlite(name: str, dialect: Any, record: Any, arguments: Any, options: Any) -> Any:
    """Even a reader would leave two files beside one in WAL mode that no program has open."""
    is_at_rest = not Path(f"{name}-wal").exists() and _is_in_wal_mode(name)
    uri = f"{Path(name).as_uri()}?mode=ro" + "&immutable=1" * is_at_rest
    connection = dialect.loaded_dbapi.connect(uri, **options)
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    return connection


@cache
def _is_in_wal_mode(name: str) -> bool:
    """Asked once, because closing a file drops every lock that the process has on it."""
    with Path(name).open("rb") as file:
        return file.read(19)[18:] == b"\2"
