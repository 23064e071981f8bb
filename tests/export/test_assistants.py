"""`semcat mcp`, through the SDK's own client."""

import asyncio
import json
import os
import sys
from pathlib import Path
from subprocess import PIPE, Popen

import pytest
from mcp import Client, StdioServerParameters

from semcat.catalog.access import roles
from semcat.catalog.connection import connect
from semcat.catalog.session import open_catalog
from semcat.export import assistants

SEMCAT = str(Path(sys.executable).with_name("semcat"))


@pytest.fixture(scope="module")
def reader(new_database, scanned, new_role):
    """The URL of a login with the reader role alone, on a catalog of examples/."""
    url = new_database(scanned)
    own_url, name = new_role(url)
    with open_catalog(url) as owner:
        owner.execute(f"GRANT {roles.set_up(owner)['reader']} TO {name}")
    return own_url


@pytest.fixture(scope="module")
def call(reader):
    """Returns a tool's answer, or the text of its error."""
    server = assistants.server(reader)

    async def ask(name, arguments):
        async with Client(server) as client:
            result = await client.call_tool(name, arguments)
        if result.is_error:
            return result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    return lambda name, **arguments: asyncio.run(ask(name, arguments))


def test_the_command_serves_a_reader_and_answers_as_context_does(reader, examples):
    questions = ["Which doctors see the most patients?", "stars of each hotel"]
    program = StdioServerParameters(
        command=SEMCAT,
        args=["mcp"],
        env=os.environ | {"SEMCAT_DATABASE_URL": reader},
    )

    async def talk():
        async with Client(program) as client:
            calls = (client.call_tool("find_tables", {"question": text}) for text in questions)
            return (await client.list_tools()).tools, await asyncio.gather(*calls)

    tools, results = asyncio.run(talk())
    assert len(tools) == 6
    assert all(tool.description and tool.annotations.read_only_hint for tool in tools)
    for text, result in zip(questions, results, strict=True):
        printed = examples("context", text, "--format", "json").stdout
        assert result.structured_content == json.loads(printed)


def test_each_tool_answers(call, examples):
    orders = call("describe_table", table="shop.orders")
    assert {"order_lines", "orders"} <= {join["from_table"] for join in orders["joins"]}
    assert call("describe_table", table=orders["table_id"]) == orders
    path = call("join_path", from_table="customers", to_table="products", also=["shop.orders"])
    assert len(path["joins"]) == 3 and examples.rows(path["sql"])
    assert call("search", query="physicians", kind="table")["matches"][0]["name"] == "doctors"
    health = {t["table_name"] for t in call("personal_data", data_category="user.health")["tables"]}
    assert "patients" in health and "customers" not in health
    assert "Hotel" in [kind["name"] for kind in call("taxonomy")["types"]]
    assert "hotels" in [t["table_name"] for t in call("taxonomy", entity_type="hotel")["tables"]]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("describe_table", {"table": "patients"}),
        ("search", {"query": "phone"}),
        ("personal_data", {}),
        ("taxonomy", {}),
    ],
)
def test_pages_add_up_to_the_whole(call, monkeypatch, tool, arguments):
    whole, pages = call(tool, **arguments), []
    monkeypatch.setattr(assistants, "_PAGE_SIZE", 4)
    while not pages or pages[-1]["next_page"]:
        pages.append(call(tool, **arguments, page=pages[-1]["next_page"] if pages else 1))
    assert len(pages) > 1 and whole["next_page"] is None
    for name in whole.keys() & {"columns", "joins", "matches", "tables", "types"}:
        assert [row for page in pages for row in page[name]] == whole[name]


def test_what_a_client_sends_is_only_a_value_and_a_mistake_is_explained(call):
    text = "'; SELECT 1/0; -- %s"
    assert f"No table is named {text}" in call("describe_table", table=text)
    assert f"No source is named {text}" in call("personal_data", source=text)
    assert "No data category" in call("personal_data", source="examples", data_category=text)
    assert "No entity type" in call("taxonomy", entity_type=text)
    assert call("search", query=text, kind="term")["matches"] == []
    assert "No keys lead" in call("join_path", from_table="patients", to_table="products")
    assert "2000 characters" in call("find_tables", question="x" * 2001)
    assert "page" in call("taxonomy", page=0)


def test_it_connects_again_after_losing_its_connection(call, reader):
    with connect(reader) as connection:
        query = """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
                   WHERE usename = current_user AND application_name = 'semcat mcp'"""
        assert connection.execute(query).fetchall()
    assert call("taxonomy")["types"]


def test_a_signal_ends_it_while_its_input_is_open(reader):
    with Popen([SEMCAT, "--database", reader, "mcp"], stdin=PIPE, stdout=PIPE) as server:
        os.write(server.stdin.fileno(), b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        assert json.loads(server.stdout.readline())["id"] == 1
        server.terminate()
        assert server.wait(60) == 1
