"""The embedded PostgreSQL server: private to its user, and running while any command needs it."""

import fcntl
import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from urllib.parse import quote

import platformdirs
import psutil

from ...errors import SemcatError
from ..connection import despite_environment
from . import disk, leftovers
from .programs import MAJOR_VERSION, command_line, hand_to_server, server_account

_POLL_SECONDS = 0.005
_START_SECONDS = 300
_STOP_SECONDS_AFTER_CRASH = 10
_SETTINGS = {
    "jit": "off",
    "max_locks_per_transaction": "1024",
    "random_page_cost": "1.1",
    "shared_buffers": "256MB",
    "wal_init_zero": "off",
    "wal_recycle": "off",  # a recycled segment keeps old cells past its end
    "work_mem": "32MB",
    # Error messages and statements can quote a cell.
    "log_min_messages": "fatal",
    "log_min_error_statement": "panic",
}
# The socket's folder is what keeps other users out. A port, if one is opened, needs a password.
_ACCESS = "local all all trust\nhost all all 127.0.0.1/32 scram-sha-256\n"


def default_home() -> Path:
    home = os.environ.get("SEMCAT_HOME") or platformdirs.user_data_path("semcat")
    return Path(home).expanduser().resolve()


@dataclass(frozen=True)
class Server:
    home: Path

    @property
    def folder(self) -> Path:
        return self.home / "server"

    @property
    def data(self) -> Path:
        return self.folder / "data"

    @property
    def sockets(self) -> Path:
        # A socket's path may have about 100 bytes, and libpq splits it at commas.
        if re.fullmatch(r"[\w./-]{1,80}", str(self.folder), re.ASCII):
            return self.folder
        return Path("/tmp", f"semcat-{hashlib.sha256(bytes(self.folder)).hexdigest()[:20]}")

    @property
    def url(self) -> str:
        return f"postgresql://postgres@/postgres?host={quote(str(self.sockets))}&port={self.port}"

    @property
    def port(self) -> int:
        """Part of the socket's name. The port itself is open only after `keep(port)`."""
        return self._kept_port() or 5432

    @property
    def is_running(self) -> bool:
        return self._postmaster() is not None

    @contextmanager
    def running(self) -> Iterator[str]:
        """Yields the URL. The last command to leave stops the server, unless it is kept."""
        with self._lock("users", fcntl.LOCK_SH) as users:
            try:
                with self._lock("control"):
                    self._start()
                with disk.explaining(self.folder):
                    yield despite_environment(self.url)
            finally:
                with self._lock("control"):
                    if _is_only_holder(users):
                        self._leave()

    def keep(self, port: int | None = None) -> None:
        """Starts the server and leaves it up, with a loopback port if one is given."""
        with self._lock("users", fcntl.LOCK_SH) as users, self._lock("control"):
            if port and port != self._kept_port():
                self._stop_if_unused(users)
            disk.fit_reserve(self.folder)
            (self.folder / "keep").write_text(str(port or self._kept_port() or ""))
            try:
                self._start()
            except SemcatError:
                (self.folder / "keep").unlink()
                raise

    def release(self) -> None:
        """Stops the server."""
        with self._lock("users", fcntl.LOCK_SH) as users, self._lock("control"):
            self._stop_if_unused(users)
            (self.folder / "keep").unlink(missing_ok=True)

    def tidy_at_stop(self) -> None:
        """Has the traces of dropped tables erased when the running server stops."""
        self._tidied.unlink(missing_ok=True)

    @property
    def _tidied(self) -> Path:
        """Says that there is nothing to clear away, unless the server has crashed."""
        return self.folder / "tidy"

    @property
    def _uncrashed(self) -> Path:
        """PostgreSQL takes this for a temporary file, which it deletes whenever it starts anew."""
        return self.data / "base" / "pgsql_tmp" / "pgsql_tmp_semcat"

    def _kept_port(self) -> int | None:
        keep = self.folder / "keep"
        return int(keep.read_text() or 0) or None if keep.exists() else None

    @contextmanager
    def _lock(self, name: str, mode: int = fcntl.LOCK_EX) -> Iterator[IO[str]]:
        """A file lock, which the system releases if this process is killed."""
        _make_private(self.folder)
        with (self.folder / f"{name}.lock").open("w") as file:
            fcntl.flock(file, mode)
            yield file

    def _start(self) -> None:
        if not self.data.exists():
            self._create()
            _mark(self._uncrashed)
            self._tidied.touch()
        version = (self.data / "PG_VERSION").read_text().strip()
        if version != MAJOR_VERSION:
            raise SemcatError(
                f"{self.data} belongs to PostgreSQL {version}, and this semcat has {MAJOR_VERSION}."
                " With the semcat that made it, run `semcat db backup FILE`. Then, with this one"
                " and a new SEMCAT_HOME, run `semcat db restore FILE`."
            )
        lines = self._pid_file()
        if lines[3:4] != [str(self.port)] or lines[7:8] == ["stopping"]:
            self._halt()  # if the command that was tidying or stopping it was killed
        if not self.is_running:
            self._tidy()
        disk.fit_reserve(self.folder)
        address = "127.0.0.1" if self._kept_port() else ""
        self._await_ready(listen_addresses=address, port=str(self.port))

    def _await_ready(self, **settings: str) -> None:
        """Launches the server with these settings, unless it runs."""
        deadline = time.monotonic() + _START_SECONDS
        started = None
        while not (self.is_running and self._pid_file()[7:8] == ["ready"]):
            if time.monotonic() > deadline or (started and started.poll() is not None):
                disk.require_room(self.folder)
                last = "".join((self.folder / "log").read_text().splitlines(True)[-5:])
                raise SemcatError(f"The embedded PostgreSQL did not start. Its log ends:\n{last}")
            if not started and not self.is_running:
                started = self._launch(settings)
            time.sleep(_POLL_SECONDS)
        if started:
            _mark(self._uncrashed)

    def _tidy(self) -> None:
        """Recovers the stopped server and clears it of leftovers, if it may have any.

        It runs on a socket that no client knows, so no transaction can own a file that looks stray.
        """
        if self._tidied.exists() and self._uncrashed.exists() and self._is_shut_down():
            return
        self._tidied.unlink(missing_ok=True)
        port = str(self.port % 2 + 1)
        disk.free_reserve(self.folder)
        try:
            with suppress(SemcatError, OSError):  # a start that fails for the same cause says so
                self._await_ready(
                    listen_addresses="", port=port, autovacuum="off", max_worker_processes="0"
                )
                if leftovers.clear(self.data, self.sockets, port):
                    self._tidied.touch()
        finally:
            self._halt()
            disk.fit_reserve(self.folder)

    def _create(self) -> None:
        """Builds the data folder aside, so that a kill leaves none rather than half of one."""
        for abandoned in self.folder.glob("new-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        new = self.folder / f"new-{os.getpid()}"
        new.mkdir(0o700)
        hand_to_server(new)
        options = ["--encoding=UTF8", "--locale=C", "--locale-provider=builtin"]
        options += ["--builtin-locale=C.UTF-8", "--username=postgres", "--auth=reject"]
        done = subprocess.run(
            command_line("initdb", str(new), *options), capture_output=True, text=True, cwd="/"
        )
        if done.returncode:
            raise SemcatError(
                f"The embedded PostgreSQL could not be set up in {self.folder}: {done.stderr}"
                "Choose another SEMCAT_HOME, or name your own server in SEMCAT_DATABASE_URL."
            )
        (new / "pg_hba.conf").write_text(_ACCESS)
        new.rename(self.data)

    def _launch(self, settings: dict[str, str]) -> subprocess.Popen[bytes]:
        _make_private(self.sockets)
        self._clear_after_kill()
        settings = _SETTINGS | disk.wal_settings(self.data) | settings
        settings["unix_socket_directories"] = str(self.sockets)
        options = [f"--{name}={value}" for name, value in settings.items()]
        with (self.folder / "log").open("w") as log:
            # The line claims a block, in which a full disk can still be reported.
            print("Starting.", file=log, flush=True)
            return subprocess.Popen(
                command_line("postgres", "-D", str(self.data), *options),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                start_new_session=True,
            )

    def _clear_after_kill(self) -> None:
        """A killed server leaves lock files, which block a start if their process id is in use."""
        if (self.data / "postmaster.pid").exists():
            orphans = [process for process in psutil.process_iter() if self._owns(process)]
            for orphan in orphans:
                with suppress(psutil.Error):
                    orphan.kill()
            while any(map(self._owns, orphans)):
                time.sleep(_POLL_SECONDS)
            (self.data / "postmaster.pid").unlink(missing_ok=True)
        for lock in self.sockets.glob(".s.PGSQL.*.lock"):
            lock.unlink()
        if self.data.stat().st_uid != server_account().pw_uid:  # root restored a backup
            for path in [self.data, *self.data.rglob("*")]:
                hand_to_server(path)

    def _stop_if_unused(self, users: IO[str]) -> None:
        if not _is_only_holder(users):
            raise SemcatError("Another semcat command is using the server. Try again after it.")
        self._stop()

    def _leave(self) -> None:
        if not (self.folder / "keep").exists():
            self._stop()
        elif disk.has_run_out(self.folder):  # the crash has cut off every client already
            self._stop()
            with suppress(SemcatError):
                self._start()

    def _stop(self) -> None:
        self._halt()
        if self.data.exists():
            self._tidy()
        if self.sockets != self.folder:
            shutil.rmtree(self.sockets, ignore_errors=True)

    def _halt(self) -> None:
        postmaster = self._postmaster()
        if not postmaster:
            return
        # Told to stop while it restarts after a crash, PostgreSQL can wait for ever.
        patience = 0 if disk.has_run_out(self.folder) else _STOP_SECONDS_AFTER_CRASH
        deadline = time.monotonic() + patience
        with suppress(psutil.NoSuchProcess):
            postmaster.send_signal(order := signal.SIGINT)  # its fast shutdown
            while self._owns(postmaster):
                is_stuck = time.monotonic() > deadline and not self._uncrashed.exists()
                if is_stuck and order == signal.SIGINT:
                    postmaster.send_signal(order := signal.SIGQUIT)  # its immediate one
                time.sleep(_POLL_SECONDS)
        with suppress(psutil.TimeoutExpired):
            postmaster.wait(0.05)

    def _is_shut_down(self) -> bool:
        """In good order, as the `state` field of the control file says."""
        control = self.data / "global" / "pg_control"
        return control.exists() and int.from_bytes(control.read_bytes()[16:20], sys.byteorder) == 1

    def _pid_file(self) -> list[str]:
        try:
            return [line.strip() for line in (self.data / "postmaster.pid").read_text().split("\n")]
        except FileNotFoundError:
            return []

    def _postmaster(self) -> psutil.Process | None:
        with suppress(psutil.Error, IndexError, ValueError):
            process = psutil.Process(int(self._pid_file()[0]))
            if self._owns(process):
                return process
        return None

    def _owns(self, process: psutil.Process) -> bool:
        """Whether a process is a live part of this server."""
        try:
            if process.name() != "postgres" or process.status() == psutil.STATUS_ZOMBIE:
                return False
            return Path(process.cwd()) == self.data
        except psutil.AccessDenied:
            # Root in a container may not look into the server's processes, but sees their command.
            return str(self.data) in process.cmdline()
        except psutil.Error:
            return False


def _is_only_holder(lock: IO[str]) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _mark(path: Path) -> None:
    with suppress(OSError):  # without it, the server is only tidied once more
        path.parent.mkdir(0o700, exist_ok=True)
        hand_to_server(path.parent)
        path.touch()


def _make_private(folder: Path) -> None:
    folder.mkdir(0o700, parents=True, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.geteuid() or status.st_mode & 0o077:
        raise SemcatError(
            f"{folder} must belong to you and be closed to others (chmod 700), because it guards"
            " the embedded PostgreSQL. Fix that, or choose another SEMCAT_HOME."
        )
