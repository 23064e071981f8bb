"""What holds for every format."""

import re

import pytest

from semcat.catalog.access import roles
from semcat.catalog.connection import connect
from semcat.catalog.session import open_catalog

FORMATS = ["dbt", "datahub", "skos", "sssom", "comments", "odcs", "mermaid"]


@pytest.mark.parametrize("form", FORMATS)
def test_an_export_holds_no_cell_value(shop, form):
    assert not re.search("Maria|Paris|quokka|wombat|numbat|bilby|48\\.8", shop("export", form))


def test_a_reader_gets_the_same_bytes_whatever_the_order_of_stored_rows(
    shop, semcat, new_database, new_role
):
    copy = new_database(shop.url)
    semcat.url, reader = new_role(copy)
    with open_catalog(copy) as owner:
        owner.execute(
            f"""GRANT "{roles.set_up(owner)["reader"]}" TO {reader};
                UPDATE columns SET name = name WHERE column_id % 2 = 0;
                UPDATE tables SET kind = kind WHERE table_id % 2 = 1;
                UPDATE entity_types SET name = name WHERE type_id % 2 = 1"""
        )
    for form in FORMATS:
        assert semcat("export", form).stdout == shop("export", form)


def test_ids_survive_renames(own_shop):
    def ids():
        return (
            re.search(r'(\S+) a skos:Concept ;[^.]*"(Customer|Buyer)"', export("skos"))[1],
            re.search(r'"entityUrn": "(\S+)",.*"name": "(Customer|Buyer)"', export("datahub"))[1],
            re.search(r"(column:\d+)\t.*:email\temail\tsemapv:Manual", export("sssom"))[1],
        )

    def export(form):
        return own_shop("export", form).stdout

    before = ids()
    with connect(own_shop.source) as database:
        database.execute("ALTER TABLE customers RENAME TO clients")
        database.execute("ALTER TABLE clients RENAME email TO mail")
    own_shop("scan")
    own_shop("type", "rename", "Customer", "Buyer")
    assert '"Buyer"' in export("skos") and "clients.mail" in export("sssom")
    assert ids() == before


def test_a_refused_export_leaves_the_last_file_alone(semcat, tmp_path):
    path = tmp_path / "sources.yml"
    path.write_text("the last export")
    assert "no tables" in semcat("export", "dbt", "-o", path, exit_code=1).stderr
    refusal = semcat("export", "dbt", "-o", path, "--source", "shp", exit_code=1)
    assert "No source is named shp" in refusal.stderr
    assert path.read_text() == "the last export"
