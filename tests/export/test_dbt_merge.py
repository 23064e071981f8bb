import re

import pytest
import yaml

from semcat.catalog.connection import connect

PEOPLES = """\
# Ask before you change this.
version: 2
models: [{name: report}]

sources:
- name: raw   # the shop
  database: "{{ env_var('SHOP') }}"
  schema: public
  freshness: {warn_after: { count: 1, period: day }, error_after: ~}
  tables:
      - name: buyers
        identifier: customers
        description: >
          People who
          bought something.

        columns:
        - name: email
          description: 'Where we write'
          config:
            tags:
            - contact
            # - marketing

        # Not in the database yet.
        - name: planned

      # The orders
      - name: orders
- name: elsewhere
  tables:
    - name: customers
"""


def tables(path, source=0):
    """By name, each with its columns by name."""
    found = yaml.safe_load(path.read_text())["sources"][source]["tables"]
    return {t["name"]: t | {c["name"]: c for c in t.get("columns", ())} for t in found}


def holds_in_order(text, original):
    lines = iter(text.splitlines())
    return all(line in lines for line in original.splitlines())


@pytest.fixture
def path(tmp_path):
    (tmp_path / "sources.yml").write_text(PEOPLES)
    return tmp_path / "sources.yml"


def test_lines_are_only_added_and_a_second_export_changes_nothing(shop, path):
    shop("export", "dbt", "-o", path)
    merged, written = path.read_text(), path.stat().st_mtime_ns
    assert holds_in_order(merged, PEOPLES)
    assert "- contact\n            - email\n            - personal\n" in merged
    raw = tables(path)
    assert list(raw) == ["buyers", "orders", "customer_copy", "customer_view"]
    assert raw["buyers"]["email"]["description"] == "Where we write"
    assert raw["buyers"]["email"]["config"]["tags"] == ["contact", "email", "personal"]
    assert "source('raw', 'buyers')" in str(raw["orders"]["customer_id"]["data_tests"])
    assert tables(path, 1) == {"customers": {"name": "customers"}}
    shop("export", "dbt", "-o", path)
    assert (path.read_text(), path.stat().st_mtime_ns) == (merged, written)


def test_semcat_follows_the_catalog_but_not_where_people_edited(own_shop, path):
    own_shop("export", "dbt", "-o", path)
    path.write_text(
        path.read_text()
        .replace("data_tests: [unique, not_null]", "data_tests: [not_null]", 1)
        .replace("Refers to customers.customer_id.", "The buyer.", 1)
        .replace("- name: latitude\n", "- name: latitude\n          tests: [not_null]\n")
        .replace("- name: customer_copy\n", "- name: customer_copy  # soon gone\n")
    )
    with connect(own_shop.source) as database:
        database.execute(
            """DROP VIEW customer_view CASCADE;
               ALTER TABLE customers DROP latitude, DROP city;
               ALTER TABLE orders ALTER total TYPE real"""
        )
    own_shop("scan")
    own_shop("review", "set", "customers.email", "--sensitivity", "none")
    own_shop("review", "reject", "orders.customer_id", "--kind", "relationship")
    for _ in range(2):
        own_shop("export", "dbt", "-o", path)
        raw, text = tables(path), path.read_text()
        assert holds_in_order(text, PEOPLES) and "# soon gone" in text
        assert list(raw) == ["buyers", "orders"] and "city" not in raw["buyers"]
        assert raw["buyers"]["latitude"] == {"name": "latitude", "tests": ["not_null"]}
        assert raw["buyers"]["customer_id"]["data_tests"] == ["not_null"]
        assert raw["buyers"]["email"]["config"]["tags"] == ["contact", "email"]
        assert "openmetadata" not in raw["buyers"]["email"]["config"]["meta"]
        assert raw["orders"]["total"]["data_type"] == "real"
        assert raw["orders"]["customer_id"]["description"] == "The buyer."
        assert "data_tests" not in raw["orders"]["customer_id"]


def test_a_folder_gets_a_file_for_each_schema_that_it_does_not_have(shop, path, tmp_path):
    shop("export", "dbt", "-o", tmp_path / "new")
    files = sorted((tmp_path / "new").iterdir())
    assert [file.name for file in files] == ["shop.yml", "shop_sales_eu_x.yml"]
    each = [source for file in files for source in yaml.safe_load(file.read_text())["sources"]]
    whole = yaml.safe_load(shop("export", "dbt"))["sources"]
    assert each == whole[::-1]
    before = [file.read_text() for file in files]
    files[0] = files[0].rename(files[0].with_name("_moved.yaml"))
    files[0].write_text(before[0].replace("schema: public\n", "schema: replica\n"))
    before[0] = files[0].read_text()
    shop("export", "dbt", "-o", tmp_path / "new")
    assert [file.read_text() for file in sorted((tmp_path / "new").iterdir())] == before


def test_one_sources_export_leaves_anothers_entries(semcat, folder, tmp_path):
    root = folder({f"{name}/people.csv": "email\na@example.com\n" for name in "ab"})
    semcat("scan", root / "a", root / "b")
    for source in "ab":
        semcat("export", "dbt", "--source", source, "-o", tmp_path / "sources.yml")
    assert (tmp_path / "sources.yml").read_text() == semcat("export", "dbt").stdout


@pytest.mark.parametrize(
    "content",
    [
        b"sources:\n  - name: [",
        b"some notes",
        b"sources: {a: 1}",
        b"\xff",
        b"a: 1\n---\nb: 2",
        b"a: 2024-13-45",
    ],
)
def test_a_file_that_cannot_be_merged_is_named_and_nothing_is_written(shop, semcat, path, content):
    semcat.url, bad = shop.url, path.with_name("z.yml")
    bad.write_bytes(content)
    assert (
        f"Cannot merge into {bad}" in semcat("export", "dbt", "-o", path.parent, exit_code=1).stderr
    )
    assert {file.read_bytes() for file in path.parent.iterdir()} == {content, PEOPLES.encode()}


RELEASED = """\
version: 2
sources:
  - name: shop
    schema: public
    tables:
      - name: dropped
        description: 'Person > Customer: Someone who buys.'
        config:
          tags: [customer]
          meta: {semcat: {table_id: 99, entity_type: Customer}}
      - name: orders
        description: Written by a person.
        config:
          meta: {semcat: {table_id: 5, entity_type: Order}}
        columns:
        - name: total
          data_type: text
          description: 'Email: An email address. Personal data. Refers to customers.email.'
          config:
            tags: [email, personal, audited]
            meta:
              semcat: {column_id: 9, semantic_type: email, sensitivity: personal}
              metabase.semantic_type: type/Email
              openmetadata: {tags: [PII.Sensitive]}
"""


def test_a_file_from_the_first_release_follows_the_catalog(shop, path):
    path.write_text(RELEASED)
    shop("export", "dbt", "--output", path)
    found = tables(path)
    assert "dropped" not in found and found["orders"]["description"] == "Written by a person."
    total = found["orders"]["total"]
    assert total["data_type"] == "numeric" and "audited" in total["config"]["tags"]
    assert not re.search("(?i)email|personal|PII", str(total))
