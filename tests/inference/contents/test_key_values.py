import pytest

ROWS = [
    ("theme", "dark"),
    ("view_count", "12"),
    ("sort_mode", "auto"),
    ("since", "2024-01-01"),
] * 200
ROWS.append(("home_phone", "2025550101"))


@pytest.mark.parametrize("headers", [("key", "value"), ("meta_key", "meta_value"), ("k1", "k2")])
def test_each_key_is_a_field_of_the_values_however_rare(search, headers):
    found = search(dict(zip(headers, map(list, zip(*ROWS, strict=True)), strict=True)))
    assert not found[headers[0]].fields
    assert ("home_phone", "", ("2025550101",)) in [
        (field.name, field.path, field.values) for field in found[headers[1]].fields
    ]


@pytest.mark.parametrize("headers", [("text_value", "date_value"), ("s", "d")])
def test_values_may_have_a_column_for_each_type(search, headers):
    table = {"attribute": ["nick_name", "birth_date", "theme"] * 9}
    table |= zip(headers, (["bo", None, "dark"] * 9, [None, "1980-01-01", None] * 9), strict=True)
    found = search(table, ["text", "text", "date"])
    assert [field.name for field in found[headers[1]].fields] == ["birth_date"]


def test_categories_beside_other_columns_are_not_keys(search):
    table = {
        "channel": ["email", "phone", "post"] * 20,
        "status": ["sent", "failed in transit", "sent"] * 20,
        "name": ["Phone case", "Email plan", "Cable"] * 20,
        "value": ["12.50", "3", "8"] * 20,
    }
    assert not any(found.fields for found in search(table).values())
