import json

import jinja2
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.catalog.connection import connect, parse
from semcat.export.dbt import literal
from semcat.export.yaml_text import Inline, dump

ODD_TABLE = "it_s_$$_a_b_注文"
# In the spellings that dbt had before 1.10, and with a test that semcat would also add.
PEOPLES = """\
sources:
- name: raw
  schema: public
  tables:
  - name: sales
    identifier: orders
    meta: {owner: finance}
    columns:
    - name: ORDER_ID
      tests:
      - unique: {config: {severity: warn}}
"""


@pytest.fixture(scope="module")
def project(shop, checker, tmp_path_factory):
    """A project in which dbt has run the tests on the shop's database."""
    folder, parts = tmp_path_factory.mktemp("dbt"), parse(shop.source)
    target = parts | {"type": "postgres", "port": 5432, "password": "", "schema": "s", "threads": 4}
    (folder / "profiles.yml").write_text(yaml.dump({"shop": {"outputs": {"default": target}}}))
    (folder / "dbt_project.yml").write_text("name: shop\nprofile: shop\n")
    (folder / "models").mkdir()
    (folder / "models" / "raw.yml").write_text(PEOPLES)
    shop("export", "dbt", "--output", folder / "models")
    checker("dbt", "test", "--warn-error", folder=folder, read=str)
    return folder


@pytest.fixture(scope="module")
def sources(project):
    manifest = json.loads((project / "target" / "manifest.json").read_text())
    return {source["name"]: source for source in manifest["sources"].values()}


def test_dbt_can_select_every_table_and_column_by_the_names_given(sources, shop):
    assert set(sources) == {"customers", "sales", "customer_view", "customer_copy", ODD_TABLE}
    with connect(shop.source) as database:
        for source in sources.values():
            found = database.execute(f"SELECT * FROM {source['relation_name']}").description
            assert [name.lower() for name in source["columns"]] == [c.name.lower() for c in found]
    assert sources["customers"]["columns"]["order"]["quote"]


def test_peoples_comments_come_through_jinja_unchanged(sources):
    assert sources["sales"]["description"] == "One row for each {{ order }}."
    assert (
        sources["customers"]["columns"]["city"]["description"]
        == '{{ 1 + 1 }} {% if %} {#\r\n{{{ it\'s: "here"\n'
    )


def test_findings_are_descriptions_tags_and_meta(sources):
    table, email = sources["customers"], sources["customers"]["columns"]["email"]
    assert table["description"].startswith("One row for each customer")
    assert set(table["tags"]) == {"customer", "personal"}
    assert table["meta"]["semcat"]["entity_type"] == "Customer"
    assert email["description"] == "Personal data."
    assert email["meta"]["semcat"]["data_category"] == "user.contact.email"
    assert set(email["tags"]) == {"email", "personal"}
    assert email["meta"]["semcat"]["terms"] == ["https://example.org/terms#email"]
    assert email["meta"]["openmetadata"] == {"tags": ["PII.Sensitive"]}
    key = sources["sales"]["columns"]["customer_id"]
    assert key["description"].endswith("Refers to customers.customer_id.")
    assert "openmetadata" not in sources["sales"]["columns"]["order_date"]["meta"]


def test_a_description_that_would_repeat_the_name_is_left_out(sources, examples):
    assert sources["sales"]["columns"]["order_date"]["description"] == ""
    (source,) = yaml.safe_load(examples("export", "dbt").stdout)["sources"]
    said = {
        (t["name"], c["name"]): c.get("description") for t in source["tables"] for c in t["columns"]
    }
    assert said["appointments", "mins"] == "A length of time."
    assert said["hotels", "City"] is None


def test_dbt_runs_a_test_for_each_key(project):
    results = json.loads((project / "target" / "run_results.json").read_text())["results"]
    assert {result["status"] for result in results} == {"pass"}
    names = {result["unique_id"].split(".")[2] for result in results}
    assert {"source_unique_raw_customers_customer_id", "source_unique_raw_sales_ORDER_ID"} < names
    assert sum(name.startswith("source_relationships_raw_sales") for name in names) == 3


def test_only_the_test_of_an_inferred_key_warns(examples):
    def tests(table, column):
        (source,) = yaml.safe_load(examples("export", "dbt").stdout)["sources"]
        (found,) = (t for t in source["tables"] if t["name"] == table)
        return next(c.get("data_tests") for c in found["columns"] if c["name"] == column)

    arguments = {"to": "source('examples', 'doctors')", "field": "doctor_id"}
    inferred = {"arguments": arguments, "config": {"severity": "warn"}}
    assert tests("appointments", "doctor_id") == [{"relationships": inferred}]
    examples("review", "accept", "appointments.doctor_id", "--kind", "relationship")
    assert tests("appointments", "doctor_id") == [{"relationships": {"arguments": arguments}}]
    examples("review", "accept", "order_lines.order_id,line", "--kind", "primary_key")
    assert "unique" not in str(tests("order_lines", "order_id"))


def test_dbt_metabase_reads_semantic_types_and_keys(project, checker):
    script = """
import json
from dbtmetabase.manifest import Manifest
models = Manifest("target/manifest.json").read_models()
print(json.dumps({f"{model.name}.{c.name}": [c.semantic_type, c.fk_target_table, c.fk_target_field]
                  for model in models for c in model.columns}))
"""
    read = checker("python", "-c", script, folder=project)
    assert read["customers.email"][0] == "type/Email"
    assert read["customers.latitude"][0] == "type/Latitude"
    assert read["customers.customer_id"][0] == "type/PK"
    assert read["sales.customer_id"] == ["type/FK", "public.customers", "customer_id"]


def test_a_file_keeps_its_name_and_is_found_where_it_was_loaded(examples):
    (source,) = yaml.safe_load(examples("export", "dbt").stdout)["sources"]
    assert {"orders", "agency_reservations"} < {table["name"] for table in source["tables"]}
    assert {f"{source['schema']}.{table['identifier']}" for table in source["tables"]} == set(
        examples.values("SELECT array_to_string(parse_ident(relation), '.') FROM semcat.tables")
    )


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("{}[],%#-:'\"\\ a\r\n\x1c\x85\u2028", min_size=1))
def test_any_text_survives_yaml_and_jinja(text):
    read = yaml.safe_load(dump(literal({"a": text * 9, "b": Inline(c=[text])})))
    assert jinja2.Template(read["a"]).render() == text * 9
    assert jinja2.Template(read["b"]["c"][0]).render() == text
