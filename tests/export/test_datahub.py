import json
from pathlib import Path

import pytest

from semcat.catalog.connection import parse

TERM = "urn:li:glossaryTerm:semcat."


@pytest.fixture(scope="module")
def export(shop, tmp_path_factory):
    path = tmp_path_factory.mktemp("datahub") / "semcat.json"
    shop("export", "datahub", "--platform-instance", "eu (1)", "--env", "dev", "-o", path)
    return path


@pytest.fixture(scope="module")
def datahub(shop, export, checker):
    script = Path(__file__).with_name("ask_datahub.py")
    return checker("python", script, export, json.dumps(parse(shop.source)), "eu (1)", "DEV")


def test_patches_of_fields_are_what_datahubs_own_builder_makes(datahub):
    assert datahub["patches"] and datahub["patches"] == datahub["rebuilt"]


def test_datasets_and_fields_are_those_of_datahubs_postgres_source(datahub):
    assert len(datahub["terms"]) == 5
    assert datahub["terms"].keys() == datahub["fields"].keys()
    for dataset, terms in datahub["terms"].items():
        assert terms.keys() - {""} <= set(datahub["fields"][dataset])


def test_tables_and_columns_get_their_terms(datahub):
    (terms,) = (found for urn, found in datahub["terms"].items() if ".customers," in urn)
    assert [datahub["glossary"][urn] for urn in terms[""]] == ["Customer"]
    own = ["column_type.email", "sensitivity.personal", "category.email"]
    assert terms["email"][:3] == [TERM + name for name in own]
    assert [datahub["glossary"][urn] for urn in terms["email"][3:]] == ["email"]
    assert not any(urn.startswith(TERM + "term.") for urn in terms["city"])


def test_only_keys_that_the_database_does_not_declare_are_added(datahub):
    (key,) = (own for own in datahub["relationships"] if ".orders," in own["source"])
    assert ".customers," in key["destination"]
    assert {key["source"], key["destination"]} < datahub["fields"].keys()
    assert key["relationshipFieldMappings"] == [
        {"sourceField": "payer", "destinationField": "customer_id"}
    ]
    orders = datahub["terms"][key["source"]]
    assert [name for name in orders if TERM + "key.foreign" in orders[name]] == ["payer"]
    assert TERM + "key.primary" not in orders["order_id"]


def test_the_glossary_defines_every_term_and_parent_that_is_used(datahub):
    used = {urn for terms in datahub["terms"].values() for urns in terms.values() for urn in urns}
    assert TERM + "column_type.contact" in datahub["parents"]
    assert used | set(datahub["parents"]) <= datahub["glossary"].keys()


def test_nothing_on_a_dataset_is_replaced(export):
    changes = {(p["entityType"], p["changeType"]) for p in json.loads(export.read_text())}
    assert {change for entity, change in changes if entity == "dataset"} == {"PATCH"}
