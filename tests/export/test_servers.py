"""Exports of sources that are not in PostgreSQL."""

import json
import re

import yaml


def test_each_export_names_a_table_as_its_own_database_does(semcat, database, folder):
    database.run(
        """CREATE TABLE "order" ("key" integer PRIMARY KEY, email varchar(80));
           CREATE TABLE "Order Notes" (id integer PRIMARY KEY, "Order No" integer,
             FOREIGN KEY ("Order No") REFERENCES "order" ("key"))"""
    )
    database.insert('"order"', [(n, f"user{n}@example.com") for n in range(1, 31)])
    database.insert('"Order Notes"', [(n, n // 2 + 1) for n in range(1, 31)])
    semcat("scan", database.url, "--name", "shop")
    platform, name, field, server = {
        "sqlite": ("sqlite", "main.order", '"key"', {"type": "custom", "path": database.url}),
        "duckdb": ("duckdb", "shop.main.order", '"key"', {"database": database.url}),
        "mariadb": ("mysql", f"{database.schema}.order", "`key`", {"database": database.schema}),
    }[database.kind]

    (source,) = yaml.safe_load(semcat("export", "dbt").stdout)["sources"]
    notes, order = source["tables"]
    assert ".".join(filter(None, [source.get("database"), source["schema"], order["name"]])) == name
    assert notes["identifier"] == "Order Notes" and order["columns"][0]["quote"]
    arguments = {"to": f"source('{source['name']}', 'order')", "field": field}
    assert notes["columns"][1]["data_tests"] == [{"relationships": {"arguments": arguments}}]

    urns = {proposal["entityUrn"] for proposal in json.loads(semcat("export", "datahub").stdout)}
    name = "shop #1?." * (platform == "sqlite") + name
    assert f"urn:li:dataset:(urn:li:dataPlatform:{platform},{name},PROD)" in urns
    assert yaml.safe_load(semcat("export", "odcs").stdout)["servers"][0].items() >= server.items()
    assert '"order" ||--o{ "Order Notes"' in semcat("export", "mermaid").stdout

    assert f"shop is in {platform}" in semcat("export", "comments", exit_code=1).stderr
    semcat("scan", folder({"people.csv": "email\na@example.com\n"}))
    script = semcat("export", "comments")
    assert "Left out shop" in script.stderr
    assert set(re.findall(r"(?m)^CALL [\w.]+\('(\w+)'", script.stdout)) == {"semcat_data"}
