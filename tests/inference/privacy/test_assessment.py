import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum.pl import pesel

from benchmarks.privacy_data import searched
from semcat.inference.column_types.classifier import classify
from semcat.inference.column_types.vocabulary import ColumnType, builtin_lineage, builtin_types
from semcat.inference.privacy.assessment import assess, verdict
from semcat.inference.privacy.categories import CATEGORIES, category_of
from semcat.inference.samples import ColumnSample, TableSample


def cells(text):
    return tuple(text.split("|"))


FIRST = cells("Mary|James|Linda|Robert|Susan")
LAST = cells("Smith|Johnson|Nguyen|Garcia|Miller")
STREETS = cells("12 Oak Street|450 N Main St|7 Harbor Road|1800 Lincoln Ave|93 Elm Drive")
CITIES = cells("Chicago|Denver|Portland|Houston|Atlanta")
MUSEUMS = cells("City Art Museum|Maritime Museum|Museum of Flight|Railway Museum|Science Museum")
FLAGS = cells("yes|no|no|yes|no")
IDS = cells("1|2|3|4|5")
DIGESTS = tuple(f"{number**29:064x}"[-64:] for number in range(101, 105))


def sample(name, columns):
    own = (c if isinstance(c, ColumnSample) else ColumnSample(h, c) for h, c in columns.items())
    table = TableSample(name, tuple(own))
    return searched(table, list(zip(*(c.values for c in table.columns), strict=False)))


def table(name="t", user_types=(), linked=0, /, **columns):
    samples = [sample(name, columns)]
    ((_, found),) = assess(samples, classify(samples, user_types), user_types)
    return {header: verdict(one, linked) for header, one in zip(columns, found, strict=True)}


def level(header, values, **facts):
    return table(c=ColumnSample(header, values, **facts))["c"].sensitivity


@pytest.mark.parametrize(
    ("name", "columns", "expected"),
    [
        ("customers", {"id": IDS}, "personal"),
        ("museums", {"name": MUSEUMS}, "none"),
        ("export", {"first_name": FIRST, "last_name": LAST}, "personal"),
        ("deliveries", {"customer_id": IDS}, "personal"),
    ],
)
def test_an_address_is_personal_in_context(name, columns, expected):
    found = table(name, **columns, address=STREETS, city=CITIES)
    assert found["address"].sensitivity == found["city"].sensitivity == expected


@pytest.mark.parametrize(
    ("header", "category"),
    [
        ("is_diabetic", "health"),
        ("wheelchair_user", "health"),
        ("prior_convictions", "offence"),
        ("trade_union", "union"),
        ("attends_church", "religion"),
        ("identifies_as_gay", "sex_life"),
        ("hispanic", "ethnicity"),
    ],
)
def test_a_flag_about_people_has_its_special_category(header, category):
    found = table("staff", first_name=FIRST, last_name=LAST, **{header: FLAGS})[header]
    assert (found.sensitivity, found.category) == ("personal", category)
    assert "special" in found.findings


def test_the_same_columns_are_health_data_only_in_rows_about_people():
    drugs = {
        "code": cells("860975|197361|314076"),
        "name": cells("Metformin|Amlodipine|Lisinopril"),
    }
    taken = table("prescriptions", patient_id=IDS, **drugs)
    assert [taken[name].category for name in drugs] == ["health", "health"]
    assert [found.category for found in table("drug_list", **drugs).values()] == [None, None]


def test_free_text_is_personal_once_keys_lead_to_people():
    texts = cells("the left one was loose and is now tight|needs a second look in the spring")
    assert table("machine_parts", description=texts)["description"].sensitivity != "personal"
    linked = table("machine_parts", (), 1, description=texts)["description"]
    assert linked.sensitivity == "personal"
    assert "keys lead" in linked.reason


@pytest.mark.parametrize(
    "headers",
    [
        "Mitarbeiter Nachname Geburtsdatum Gehalt Konfession",
        "pracownicy nazwisko data_urodzenia wynagrodzenie wyznanie",
        "työntekijät sukunimi syntymäaika palkka uskonto",
        "сотрудники фамилия дата_рождения зарплата вероисповедание",
        "EMP_MSTR LST_NM BRTH_DT SAL_AMT RELIGION_CD",
    ],
)
def test_an_empty_table_is_assessed_from_its_names(headers):
    name, *own = headers.split()
    found = table(name, **dict.fromkeys([*own, "id"], ()))
    expected = ["last_name", "birth_date", "financial", "religion", None]
    assert [one.category for one in found.values()] == expected
    assert found["id"].sensitivity is None


@pytest.mark.parametrize(
    ("header", "values", "expected"),
    [
        ("details", ("all fine", "ask ana@example.com"), "personal"),
        ("details", ("all fine", "call back on 312-555-0142 today"), "personal"),
        ("details", ("all fine", "paid with 4111111111111111 by post"), "personal"),
        ("settings", ('{"theme": "dark", "apiKey": "q81hd7"}', '{"theme": "light"}'), "secret"),
        ("settings", ('{"last_name": "Okafor"}',), "personal"),
        ("settings", ('{"theme": "dark", "password": null}',), "none"),
        ("target", ("postgresql://app:hunter22@db.example.com/shop",), "secret"),
        ("x", ("$2b$12$" + "aB3" * 17 + "zz",), "secret"),
        ("x", ("-----BEGIN RSA PRIVATE KEY-----\nabc",), "secret"),
        ("api_key", cells("5f0c7a4e-8a56-4d0e-9c57-0a4c9e0f11aa"), "secret"),
        ("apikey_prod", cells("k83hd7s0a1|p0q9w8e7r6"), "secret"),
        ("email_sha256", DIGESTS, "personal"),
        ("ssn", cells("xxxxx|*****"), "personal"),
        ("email_verified", cells("0|1"), "none"),
        ("token_count", cells("1200|85|4096"), "none"),
    ],
)
def test_personal_data_and_secrets_are_found_under_any_type(header, values, expected):
    assert level(header, values) == expected


def test_names_are_flagged_without_a_header_but_not_as_those_of_things():
    people = tuple(map(" ".join, zip(FIRST, LAST, strict=True)))
    assert level("c1", people) == "personal"
    assert table("ships", name=people, tonnage=IDS, hull_length=IDS)["name"].category is None
    assert level("product_name", cells("Jack Daniels|Ben Nevis|Jim Beam")) != "personal"


def test_a_find_outranks_a_guess_and_numbers_written_as_floats_are_read():
    found = table("pages", html=("<p>bolt nut</p>", "<p>bolt nut a.b@example.de</p>"))["html"]
    assert (found.sensitivity, found.category) == ("personal", "email")
    starts = [f"{70 + n}0{1 + n % 9}1{n % 9}{1234 + 371 * n % 8000}" for n in range(20)]
    numbers = tuple(f"{start}{pesel.calc_check_digit(start)}.0" for start in starts)
    assert table(c=ColumnSample("ref", numbers, "numeric"))["c"].category == "national_id"


def test_evidence_names_a_path_but_no_key_that_is_data():
    documents = tuple(json.dumps({"users": {name: {"email": "a@example.com"}}}) for name in LAST)
    reason = table("events", payload=documents)["payload"].reason
    assert "*.email" in reason
    assert not any(name.lower() in reason.lower() for name in LAST)


def test_a_column_that_was_not_seen_or_understood_is_never_safe():
    assert level("total", (), readable=False) is None
    assert level("checksum", ("\\x00ff",), data_type="bytea") is None
    assert level("password", (), readable=False) == "secret"
    assert level("c1", cells("佐藤 花子|鈴木 太郎|高橋 一郎")) != "none"


@pytest.mark.parametrize(
    ("when", "expected"),
    [("always", "ppp"), ("not_public", "ppn"), ("about_people", "pnn")],
)
def test_a_users_type_is_sensitive_where_its_definition_says(when, expected):
    own = [ColumnType("tint", sensitivity="personal", sensitive_when=when, pattern=r"TN-\d{3}")]
    tints = cells("TN-123|TN-987|TN-555")
    found = [
        table("customers", own, last_name=LAST, tint=tints)["tint"],
        table("paint_batches", own, litres=IDS, tint=tints)["tint"],
        table("products", own, price=IDS, tint=tints)["tint"],
    ]
    assert "".join("p" if one.sensitivity == "personal" else "n" for one in found) == expected


def test_every_sensitive_type_has_a_category_of_its_level():
    for kind in builtin_types():
        if kind.sensitivity != "none":
            category = CATEGORIES[category_of(builtin_lineage(kind.name))]
            assert category.secret == (kind.sensitivity == "secret"), kind.name


def test_a_tables_result_does_not_depend_on_its_batch():
    tables = [
        sample("a", {"x": FIRST, "y": ('{"phone": "n/a"}',) * 5}),
        TableSample("empty", ()),
        sample("b", {"city": CITIES, "z": ('{"size": 3}',) * 5}),
    ]
    alone = [assess([one], classify([one]))[0] for one in tables]
    assert assess(tables, classify(tables)) == alone
    assert assess([], []) == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.sampled_from(["", "email", "notes"]) | st.text(max_size=12),
    st.lists(st.text() | st.none() | st.just('{"zqxj": {"password": "zqxj7"}}'), max_size=5),
)
def test_keys_never_lower_a_sensitivity_and_no_reason_quotes_a_cell(header, values):
    column = ColumnSample(header, (*values, "zqxj"))
    alone, linked = (table("t", (), share, c=column)["c"] for share in (0, 1))
    order = ["none", None, "personal", "secret"]
    assert order.index(alone.sensitivity) <= order.index(linked.sensitivity)
    assert "zqxj" not in alone.reason + linked.reason
    assert (linked.category is None) == (linked.sensitivity in ("none", None))
