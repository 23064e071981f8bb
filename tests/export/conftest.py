"""A database with awkward names, its catalog, and the tools that check its exports."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from semcat.catalog.connection import connect
from semcat.cli import main

CHECKERS = Path(sys.prefix, "checkers", "bin")
SHOP = r"""
    CREATE TABLE customers (
        customer_id integer PRIMARY KEY, first_name text, email text, city text, latitude real,
        "order" text, "Nick ""{{ name }}"" /~%" text, "=1+1" text);
    INSERT INTO customers
    SELECT n, (ARRAY['Maria', 'James', 'Linda'])[n % 3 + 1], 'zq' || n || '@quokka.example',
           (ARRAY['Paris', 'London', 'Madrid'])[n % 3 + 1], 48.85 + n / 100.0,
           'wombat', 'numbat', 'bilby'
    FROM generate_series(1, 30) n;
    COMMENT ON COLUMN customers.city IS E'{{ 1 + 1 }} {% if %} {#\r\n{{{ it''s: "here"\n';

    CREATE SCHEMA "Sales; (EU), {{ x }}";
    CREATE TABLE "Sales; (EU), {{ x }}"."it's ""$$"" a.b\ 注文" (
        "Order's ""{id}"" " integer PRIMARY KEY, email text, "no" text);
    INSERT INTO "Sales; (EU), {{ x }}"."it's ""$$"" a.b\ 注文"
    SELECT customer_id, email, 'wombat' FROM customers;

    CREATE TABLE orders (
        order_id integer PRIMARY KEY, customer_id integer REFERENCES customers, order_date date,
        total numeric);
    INSERT INTO orders SELECT n, n, date '2024-01-01' + n, n * 9.5 FROM generate_series(1, 30) n;
    ALTER TABLE "Sales; (EU), {{ x }}"."it's ""$$"" a.b\ 注文"
        ADD FOREIGN KEY ("Order's ""{id}"" ") REFERENCES orders;
    ALTER TABLE orders ADD "EU order" integer
        REFERENCES "Sales; (EU), {{ x }}"."it's ""$$"" a.b\ 注文";
    ALTER TABLE orders ADD payer integer DEFAULT 1;
    COMMENT ON TABLE orders IS 'One row for each {{ order }}.';
    CREATE VIEW customer_view AS SELECT customer_id, first_name, email, city FROM customers;
    CREATE MATERIALIZED VIEW customer_copy AS SELECT * FROM customer_view;
"""
GLOSSARY = """
    @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
    <https://example.org/terms#email> a skos:Concept; skos:prefLabel "email" .
    <https://example.org/terms#town> a skos:Concept; skos:prefLabel "=town"; skos:altLabel "city" .
    <http://purl.obolibrary.org/obo/NCIT_C40974> a skos:Concept; skos:prefLabel "first name" .
"""


@pytest.fixture(scope="session")
def shop(new_database, installed, tmp_path_factory):
    """Runs a command on the shop's catalog, and returns what it printed. Change nothing."""
    source, url = new_database(), new_database(installed)

    def semcat(*arguments):
        result = CliRunner().invoke(main, ["--database", url, *map(str, arguments)])
        assert result.exit_code == 0, result.output
        return result.stdout_bytes.decode()

    with connect(source) as connection:
        connection.execute(SHOP)
    glossary = tmp_path_factory.mktemp("glossary") / "glossary.ttl"
    glossary.write_text(GLOSSARY)
    semcat("scan", source, "--name", "shop")
    semcat("ontology", "add", glossary)
    semcat(
        "sql",
        """SELECT semcat.decide(column_id, 'term', 'https://example.org/terms#' || term, verdict)
           FROM semcat.columns
           JOIN (VALUES ('email', 'email', 'accept'), ('city', 'town', 'reject'),
                        ('=1+1', 'town', 'accept')) AS decided (column_name, term, verdict)
             USING (column_name)
           WHERE table_name = 'customers'""",
    )
    semcat("review", "set", "orders.payer", "customers.customer_id", "--kind", "relationship")
    semcat.source, semcat.url = source, url
    return semcat


@pytest.fixture
def own_shop(shop, semcat, new_database):
    """The `semcat` fixture on a copy of that catalog, which now reads its own copy of the shop."""
    semcat.url, semcat.source = new_database(shop.url), new_database(shop.source)
    semcat("scan", semcat.source, "--name", "shop")
    return semcat


@pytest.fixture(scope="session")
def checker(tmp_path_factory):
    """Runs a program of the checkers' environment, and returns what it printed."""
    if not CHECKERS.exists():
        pytest.skip("`make test` installs dbt, DataHub and sssom")
    quiet = {
        "DO_NOT_TRACK": "1",
        "DATAHUB_TELEMETRY_ENABLED": "false",
        "HOME": str(tmp_path_factory.mktemp("checkers")),  # DataHub saves a client id even so
    }

    def run(program, *arguments, folder=None, read=json.loads):
        done = subprocess.run(
            [CHECKERS / program, *arguments],
            capture_output=True,
            text=True,
            cwd=folder,
            env=os.environ | quiet,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return read(done.stdout)

    return run
