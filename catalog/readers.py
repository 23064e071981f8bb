"""Changing a table or view that others may be reading.

While a change waits for its lock, every later reader waits behind it. So the change watches the
locks from outside the queue, and asks for its own only once those who held them have gone.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import psycopg
from psycopg import sql

from ..errors import SemcatError
from .connection import Connection, one

WAIT_SECONDS = 5
_PAUSE_SECONDS = 0.02
_QUEUE_SECONDS = 0.2  # long enough to get in between short queries that overlap


class BlockedError(SemcatError):
    """Its text says who is in the way, and never their query, which may quote a cell."""


@dataclass
class Readers:
    """A transaction that has outlasted one wait is not waited for again."""

    connection: Connection
    seconds: float = field(default_factory=lambda: WAIT_SECONDS)
    _outlasted: set[str] = field(default_factory=set)

    def keep_writers_out(self, tables: Sequence[sql.Identifier]) -> None:
        """Until the transaction ends. This lock holds no reader up, and stops an autovacuum."""
        statement = sql.SQL("LOCK {} IN SHARE UPDATE EXCLUSIVE MODE")
        is_hopeless = self._outlasted and self._outlasted & self._holders(tables).keys()
        if not self.attempt(
            lambda: self.connection.execute(statement.format(sql.SQL(", ").join(tables))),
            _QUEUE_SECONDS if is_hopeless else self.seconds,
        ):
            holders = self._holders(tables)
            self._outlasted |= holders.keys()
            raise _blocked(holders)

    def between(self, relations: Sequence[sql.Identifier], change: Callable[[], object]) -> None:
        """Runs a change that locks these relations. It may be begun several times."""
        deadline = time.monotonic() + self.seconds
        awaited = holders = self._holders(relations)
        while True:
            if not awaited:
                if self.attempt(change, _QUEUE_SECONDS):
                    return
                awaited = holders = self._holders(relations)
            if self._outlasted & holders.keys() or time.monotonic() > deadline:
                self._outlasted |= awaited.keys()
                raise _blocked(awaited)
            time.sleep(_PAUSE_SECONDS)
            holders = self._holders(relations)
            awaited = {key: who for key, who in holders.items() if key in awaited}

    def attempt(self, change: Callable[[], object], seconds: float) -> bool:
        with suppress(psycopg.errors.LockNotAvailable, psycopg.errors.DeadlockDetected):
            with self._transaction(seconds):
                change()
            return True
        return False

    @contextmanager
    def _transaction(self, seconds: float) -> Iterator[None]:
        query = "SELECT set_config('lock_timeout', %s, true)"
        with self.connection.transaction():
            before = one(self.connection, "SHOW lock_timeout")
            self.connection.execute(query, [f"{seconds * 1000:.0f}"])
            yield
            self.connection.execute(query, [before])

    def _holders(self, relations: Sequence[sql.Identifier]) -> dict[str, str]:
        """By transaction, a description of each other session with a lock on one of these."""
        self.connection.execute("SELECT pg_stat_clear_snapshot()")
        rows = self.connection.execute(
            """SELECT virtualtransaction, (
                        SELECT format('process %%s (%%s)', pid, concat_ws(', ',
                                      'user ' || usename, nullif(application_name, ''), state))
                        FROM pg_stat_activity a WHERE a.pid = l.pid)
               FROM pg_locks l
               WHERE granted AND pid IS DISTINCT FROM pg_backend_pid()
                 AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
                 AND relation = ANY(ARRAY(SELECT to_regclass(unnest(%s::text[]))))""",
            [[relation.as_string() for relation in relations]],
        )
        return {key: who or "another transaction" for key, who in rows}


def _blocked(holders: dict[str, str]) -> BlockedError:
    return BlockedError(f"in use by {' and '.join(sorted(holders.values())[:3]) or 'others'}")
