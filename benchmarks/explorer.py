"""Times the explorer's pages on a catalog of 10,000 tables: python benchmarks/explorer.py

The catalog is that of examples/, with its rows copied in SQL. Vectors and search words are not
copied, so `similar_columns`, `similar_tables` and `search` have little to do here.
"""

import tempfile
import time
from pathlib import Path

import psutil
from werkzeug.test import Client

from semcat.catalog.connection import connect, one
from semcat.catalog.server.embedded import Server
from semcat.catalog.session import open_catalog
from semcat.catalog.store import queue
from semcat.cli import main
from semcat.web import app

TABLES = 10_000
COPIED = """tables columns profiles typings cluster_members table_types attribute_members
            relationships keys table_roles table_subjects entity_omissions"""
PAGES = [
    "",
    "taxonomy",
    "types/{type_id}",
    "tables",
    "tables?page=200",
    "tables/1",
    "columns",
    "columns?page=1500",
    "columns?type=email",
    "columns?sensitivity=personal",
    "failures",
    "joins",
    "joins/{table_id}",
    "overlaps",
    "privacy",
    "privacy?category=email",
    "ask?q=Which customers placed the most orders",
    "ask?q=How many patients has each hospital",
    "review",
]


def multiply(connection):
    copies = TABLES // one(connection, "SELECT count(*) FROM tables")
    connection.execute("SET session_replication_role = replica")  # no foreign key checks
    for table in COPIED.split():
        names = [column.name for column in connection.execute(f"TABLE {table} LIMIT 0").description]
        values = [
            f"{name} + 10000 * n"
            if name.endswith(("table_id", "column_id", "owner_id"))
            else f"ARRAY(SELECT unnest({name}) + 10000 * n)"
            if name.endswith("column_ids")
            else "table_name || '_' || n"
            if name == "table_name"
            else f'"{name}"'
            for name in names
        ]
        connection.execute(
            f"""INSERT INTO {table} OVERRIDING SYSTEM VALUE
                SELECT {", ".join(values)} FROM generate_series(1, {copies}) n, {table}"""
        )
    connection.execute(
        """INSERT INTO found_overlaps (table_id, other_table_id, kind, confidence, evidence)
           SELECT table_id, table_id % 10000, 'copy', 1, '' FROM tables WHERE table_id > 10000"""
    )
    queue.rank(connection)
    connection.execute("VACUUM ANALYZE")


def build(url):
    examples = Path(__file__).parent.parent / "examples"
    main(["--database", url, "scan", str(examples)], standalone_mode=False)
    with open_catalog(url) as connection:
        multiply(connection)


def cpu_seconds(server):
    """Of this process and of the server, with its backends past and present."""
    time.sleep(0.3)  # for the last request's backend to end
    processes = [server, *server.children()]
    return time.process_time() + sum(sum(process.cpu_times()[:4]) for process in processes)


def measure(url):
    with open_catalog(url) as connection:
        largest = "SELECT type_id FROM semcat.taxonomy ORDER BY total_table_count DESC LIMIT 1"
        type_id = one(connection, largest)
        table_id = one(connection, "SELECT min(to_table_id) FROM semcat.joins")
        server = psutil.Process(connection.info.backend_pid).parent()
        for view in ("tables", "columns", "joins", "table_overlaps"):
            print(f"{one(connection, f'SELECT count(*) FROM semcat.{view}'):,} {view}")
    client = Client(app.create(url, "key"))
    print("| page | first visit, CPU s | next visit, CPU s | kB |\n|---|---|---|---|")
    for page in PAGES:
        seconds = []
        with connect(url) as connection:
            connection.execute(
                "SELECT pg_current_xact_id()"
            )  # as a write does, it ends all caching
        for _ in range(2):
            start = cpu_seconds(server)
            response = client.get("/key/" + page.format(type_id=type_id, table_id=table_id))
            seconds.append(cpu_seconds(server) - start)
            assert response.status_code == 200, response.text
        size = len(response.data) // 1000
        print(f"| /{page} | {seconds[0]:.2f} | {seconds[1]:.2f} | {size} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Server(Path(home)).running() as url:
        build(url)
        measure(url)
