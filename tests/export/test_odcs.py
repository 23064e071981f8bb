import json
from types import SimpleNamespace

import pytest
import yaml

from semcat.export import odcs
from semcat.export.servers import locate
from semcat.export.yaml_text import pruned

ERRORS = """
import json, sys
from importlib.resources import files
from jsonschema.validators import validator_for
schema = json.loads((files("open_data_contract_standard") / "schema.json").read_text())
validator = validator_for(schema)(schema)
contracts = json.load(open(sys.argv[1]))
print(json.dumps([[error.message for error in validator.iter_errors(c)] for c in contracts]))
"""
SERVERS = [
    ("postgres", "dbname=d host=h1,h2 port=6,7", "postgres", {"host": "h1", "port": 6}),
    ("sqlite", "sqlite:////data/d.db", "custom", {"path": "/data/d.db"}),
    ("duckdb", "duckdb:////data/d.duckdb", "duckdb", {"database": "/data/d.duckdb"}),
    ("mariadb", "mariadb://u@/d?unix_socket=/s", "mysql", {"port": 3306, "database": "s"}),
    ("mssql", "mssql+pyodbc://u@h/d", "sqlserver", {"database": "d", "schema": "s"}),
    ("mssql", "mssql+pyodbc://u@dsn", "custom", {"host": "dsn"}),
    ("oracle", "oracle://u@h?service_name=d", "oracle", {"serviceName": "d"}),
    ("snowflake", "snowflake://u@a/d/s", "snowflake", {"account": "a", "database": "D"}),
    ("bigquery", "bigquery://p", "bigquery", {"project": "p", "dataset": "s"}),
    ("redshift", "redshift://u@h/d", "redshift", {"database": "d"}),
    ("trino", "trino://u@h/d/s", "trino", {"catalog": "d"}),
    ("firebird", "firebird://u@h/d", "custom", {"database": "d"}),
]


def server(kind, location):
    return pruned(odcs._server(SimpleNamespace(server=locate("s", kind, location), schema="s")))


@pytest.fixture(scope="module")
def contracts(shop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("odcs")
    shop("export", "odcs", "-o", folder)
    return {file.name: yaml.safe_load(file.read_text()) for file in sorted(folder.iterdir())}


def test_the_standards_schema_accepts_contracts_with_any_server(
    contracts, examples, checker, tmp_path
):
    bare = contracts["shop.odcs.yaml"] | {"schema": []}
    checked = [*contracts.values(), yaml.safe_load(examples("export", "odcs").stdout)]
    checked += (bare | {"servers": [{"server": "s"} | server(*own[:2])]} for own in SERVERS)
    wrong = bare | {"servers": [{"server": "s", "type": "mysql"}]}
    (tmp_path / "all.json").write_text(json.dumps([*checked, wrong]))
    *errors, refusal = checker("python", "-c", ERRORS, tmp_path / "all.json")
    assert errors == [[]] * len(checked) and refusal


@pytest.mark.parametrize(("kind", "location", "name", "parts"), SERVERS)
def test_each_kind_of_source_has_its_type_of_server(kind, location, name, parts):
    assert server(kind, location).items() >= ({"type": name} | parts).items()


def test_standard_output_has_the_same_contracts(shop, contracts):
    assert list(yaml.safe_load_all(shop("export", "odcs"))) == list(contracts.values())[::-1]


def test_columns_have_their_keys_classes_and_terms(contracts):
    (table,) = (t for t in contracts["shop.odcs.yaml"]["schema"] if t["name"] == "customers")
    columns = {column["name"]: column for column in table["properties"]}
    assert [name for name in columns if columns[name].get("primaryKey")] == ["customer_id"]
    assert [columns[n]["logicalType"] for n in ("customer_id", "latitude")] == ["integer", "number"]
    email = columns["email"]
    assert email["classification"] == "confidential"
    assert {"property": "dataCategory", "value": "user.contact.email"} in email["customProperties"]
    assert email["authoritativeDefinitions"][0]["url"] == "https://example.org/terms#email"


def test_a_relationship_leads_to_its_column_in_whichever_contract(contracts):
    def column(file, reference):
        other, _, path = reference.rpartition("#/")
        node, steps = contracts[other or file], path.split("/")
        for part, wanted in zip(steps[::2], steps[1::2], strict=True):
            (node,) = (own for own in node[part] if own["id"] == wanted)
        return node["name"]

    pairs = {
        (column(file, key["from"]), column(file, key["to"]))
        for file, contract in contracts.items()
        for table in contract["schema"]
        for key in table.get("relationships", ())
    }
    odd = 'Order\'s "{id}" '
    assert pairs >= {("customer_id", "customer_id"), ("EU order", odd), (odd, "order_id")}
