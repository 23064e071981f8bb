"""No cell value and no password reaches the catalog or any output."""

import json
import socket
import subprocess

import pytest
from psycopg.conninfo import make_conninfo

from semcat.catalog.connection import connect
from semcat.catalog.server.embedded import Server
from semcat.catalog.server.programs import program

MARK = "qzxv"


@pytest.fixture
def marked(tmp_path):
    """The URL, with its password, of a database in which every text cell holds the mark."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    source = Server(tmp_path)
    source.keep(port)
    try:
        with connect(source.url) as connection:
            connection.execute(
                """CREATE ROLE scanner LOGIN PASSWORD 'qzxvpassword' IN ROLE pg_read_all_data;
                   CREATE TABLE people AS
                     SELECT n AS id, 'Qzxvfirst Qzxvlast' AS name, 'qzxvmarker' AS status,
                            'qzxv' || n || '@example.com' AS email
                     FROM generate_series(1, 50) n;
                   CREATE TABLE parcels AS SELECT id, status FROM people;
                   CREATE VIEW failing AS SELECT status::int FROM people"""
            )
        yield f"postgresql://scanner:qzxvpassword@127.0.0.1:{port}/postgres"
    finally:
        source.release()


def echo(request):
    """Names a table after a cell whenever it is shown one."""
    name = "Qzxvmarker" if MARK in str(request) else "Parcel"
    content = json.dumps({"type": name, "broader": name})
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": "stop"}
    return 200, {"choices": [choice], "usage": {"total_tokens": 9}}


def test_after_failures_training_and_gett(semcat, marked, llm):
    llm.script = echo
    wrong = semcat("scan", make_conninfo(marked, password="qzxvwrong"), exit_code=1)
    first = semcat("scan", marked, "--name", "shop", exit_code=1)
    assert "Check the user and password" in wrong.stderr
    assert "public.failing" in first.stderr
    assert "is not stored" in first.stderr
    gett = ["--llm-url", llm.url, "--llm-model", "small", "--send", "shop", "--no-filter"]
    commands = [
        ["train", "snmatch", "--steps", 2],
        ["reindex", "--taxonomy", "gett", *gett],
        ["reindex", "--taxonomy", "emtt", "--encoder", "snmatch"],
        ["show", "people"],
        ["export", "dbt"],
        ["context", "people and parcels"],
        ["tree"],
        ["status"],
    ]
    outputs = [semcat(*command, exit_code=None).output for command in commands]
    assert MARK in str(llm.requests)
    assert semcat.values("SELECT DISTINCT encoder FROM embeddings") == ["snmatch"]
    dump = subprocess.check_output([program("pg_dump"), semcat.url], text=True)
    assert "parcels" in dump
    assert b"qzxvmarker".hex() not in dump
    assert [text for text in [wrong.output, first.output, *outputs] if MARK in text.lower()] == []
    assert [line for line in dump.splitlines() if MARK in line.lower() and line[0] != "\\"] == []
