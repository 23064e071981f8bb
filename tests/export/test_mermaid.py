import re

from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.export.mermaid import _quoted, _word


def entities(diagram):
    """By name, with their attributes."""
    found = re.findall(r'(?m)^    "([^"]+)"(?: \{\n((?:        .*\n)+)|$)', diagram)
    return {name: [line.strip() for line in body.splitlines()] for name, body in found}


def test_a_source_has_its_tables_columns_and_keys(shop):
    diagram = shop("export", "mermaid", "--source", "shop")
    assert len(entities(diagram)) == 5
    columns = set(entities(diagram)["customers"])
    assert {"integer customer_id PK", 'text email "personal"', 'text _1_1 "=1#43;1"'} < columns
    assert '"customers" ||--o{ "orders" : "payer"' in diagram
    assert re.search(r'\|o--o. "orders" : "EU order"', diagram)


def test_a_table_comes_with_the_keys_of_its_neighbours(examples):
    def drawn(*options):
        return entities(examples("export", "mermaid", *options).stdout)

    examples("review", "accept", "appointments.MRN", "--kind", "relationship")
    near = drawn("--table", "doctors")
    assert near.keys() == {"doctors", "hospitals", "appointments"}
    assert len(near["doctors"]) > 4 and len(near["hospitals"]) == 1
    assert len(drawn("--table", "doctors", "--keys-only")["doctors"]) == 2
    assert drawn("--table", "doctors", "--depth", "2").keys() - near.keys() == {"patients"}
    hospitals = examples.values("SELECT count(*) FROM semcat.tables_of('Hospital')")
    assert [len(drawn("--type", "hospital"))] == hospitals
    assert '"doctors" ||..o{ "appointments"' in examples("export", "mermaid").stdout
    assert "No table fits" in examples("export", "mermaid", "--type", "Yeti", exit_code=1).stderr


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from([*'"%\\#;<>&*_`~[]{} \n1é²😀', "PK", "direction", "LR"]), min_size=1)
)
def test_no_name_is_taken_for_syntax(pieces):
    name = "".join(pieces)
    text = _quoted(name)[1:-1]
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), text) == name
    assert not re.search(r'["%\\<>&*`~\n]|direction\s', text)
    assert re.fullmatch(
        r"(?!PK(?a:\b))[A-Za-z_\xc0-\uffff][\w\[\]\xc0-\uffff]*", _word(name), re.ASCII
    )
