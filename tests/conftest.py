"""One embedded server for the test run, with a new database for each test that asks."""

import itertools
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner
from psycopg import sql
from psycopg.conninfo import make_conninfo

from semcat.catalog.connection import connect
from semcat.catalog.server.embedded import Server
from semcat.catalog.session import open_catalog
from semcat.cli import main

pytest_plugins = ["tests.other_databases"]

EXAMPLES = Path(__file__).parent.parent / "examples"


class Semcat:
    """The command line, on one catalog."""

    def __init__(self, url):
        self.url = url

    def __call__(self, *arguments, exit_code=0, input=None):
        """Runs a command in this process, which keeps the models loaded. None allows any exit."""
        arguments = ["--database", self.url, *map(str, arguments)]
        environment = {"SEMCAT_DEBUG": "1" if exit_code == 0 else None}
        result = CliRunner().invoke(main, arguments, input, environment, catch_exceptions=False)
        assert exit_code in (None, result.exit_code), result.output
        return result

    def rows(self, query):
        return json.loads(self("sql", query, "--format", "json").stdout)

    def values(self, query):
        """The first column of a query's rows."""
        return [next(iter(row.values())) for row in self.rows(query)]

    def start(self, *arguments):
        """Starts a command in a process of its own."""
        command = [Path(sys.executable).with_name("semcat"), "--database", self.url, *arguments]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.fixture(scope="session", autouse=True)
def own_home(tmp_path_factory):
    """No test may reach the developer's own catalog."""
    os.environ.pop("SEMCAT_DATABASE_URL", None)
    os.environ["SEMCAT_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")).running() as url, connect(url) as connection:
        connection.execute("ALTER SYSTEM SET fsync = off")
        connection.execute("SELECT pg_reload_conf()")
        yield url


@pytest.fixture(scope="session")
def new_database(server):
    """Returns the URL of a new database: empty, or a copy of the one at the given URL."""
    numbers = itertools.count()

    def create(like=None):
        name = f"test{next(numbers)}"
        template = _database_name(like) if like else "template1"
        with connect(server) as connection:
            statement = sql.SQL("CREATE DATABASE {} TEMPLATE {} STRATEGY file_copy")
            connection.execute(statement.format(sql.Identifier(name), sql.Identifier(template)))
        return server.replace("/postgres?", f"/{name}?")

    return create


@pytest.fixture(scope="session")
def new_role(server):
    """Returns the given URL for a new login role, and that role's name."""
    numbers = itertools.count()

    def create(url):
        name = f"role{next(numbers)}"
        with connect(server) as connection:
            connection.execute(f"CREATE ROLE {name} LOGIN")
        return make_conninfo(url, user=name), name

    return create


@pytest.fixture
def scratch_database(server, new_database):
    """As `new_database`, but dropped after the test: together they would write many gigabytes."""
    urls = []

    def create(like=None):
        urls.append(new_database(like))
        return urls[-1]

    yield create
    with connect(server) as connection:
        for url in urls:
            name = sql.Identifier(_database_name(url))
            connection.execute(sql.SQL("DROP DATABASE IF EXISTS {} WITH (FORCE)").format(name))


def _database_name(url):
    return url.split("?")[0].rpartition("/")[2]


@pytest.fixture
def connection(scratch_database):
    """To an empty database."""
    with connect(scratch_database()) as connection:
        yield connection


@pytest.fixture(scope="session")
def installed(new_database):
    url = new_database()
    with open_catalog(url):
        return url


@pytest.fixture
def semcat(scratch_database, installed):
    """On an empty catalog."""
    return Semcat(scratch_database(installed))


@pytest.fixture(scope="session")
def scanned(new_database, installed):
    url = new_database(installed)
    Semcat(url)("scan", EXAMPLES)
    return url


@pytest.fixture
def examples(scratch_database, scanned):
    """On a catalog of examples/ that the test may change."""
    return Semcat(scratch_database(scanned))


@pytest.fixture
def live(scratch_database):
    """A connection to an empty database to use as a source, whose URL is its `url`."""
    url = scratch_database()
    with connect(url) as connection:
        connection.url = url
        yield connection


@pytest.fixture
def folder(tmp_path):
    """Writes files under a folder named `files`: folder({"a/b.csv": text}) returns its path."""

    def write(files):
        for name, text in files.items():
            path = tmp_path / "files" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return tmp_path / "files"

    return write


@pytest.fixture
def catalog(semcat):
    """A connection to the catalog of the `semcat` fixture."""
    with open_catalog(semcat.url) as connection:
        yield connection


@pytest.fixture(scope="module")
def one_thread():
    """Over so small a network, torch's threads mostly wait for one another."""
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


class ChatHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request | {"key": self.headers["Authorization"]})
        status, body = self.server.script(request)
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def llm():
    """An endpoint at `url` that answers with `script(request)`, a status and a body."""
    with ThreadingHTTPServer(("127.0.0.1", 0), ChatHandler) as llm:
        llm.url, llm.requests = f"http://127.0.0.1:{llm.server_port}/v1", []
        threading.Thread(target=llm.serve_forever, args=(0.01,)).start()
        yield llm
        llm.shutdown()
