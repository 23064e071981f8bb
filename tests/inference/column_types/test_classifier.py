import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.inference.column_types.classifier import classify
from semcat.inference.column_types.vocabulary import ColumnType
from semcat.inference.samples import ColumnSample, TableSample


def cells(text):
    return tuple(text.split("|"))


EMAILS = cells("ana@example.com|b.chen@example.org|carl_d@example.net|dee@example.com")
FIRST = cells("Mary|James|Linda|Robert|Susan|Michael|Karen|David|Nancy|Thomas")
LAST = cells("Smith|Johnson|Nguyen|Garcia|Miller|Kowalski|Anderson|Patel|Robinson|Schmidt")
PEOPLE = tuple(f"{first} {last}" for first, last in zip(FIRST, LAST, strict=True))
STREETS = cells("12 Oak Street|450 N Main St|7 Harbor Road|1800 Lincoln Ave|93 Elm Drive")
CITIES = cells("Chicago|Denver|Portland|Houston|Atlanta|Phoenix|Sacramento|Omaha")
CARDS = cells("4111111111111111|5555555555554444|378282246310005|6011111111111117|4012888888881881")
IBANS = cells("DE89370400440532013000|GB82 WEST 1234 5698 7654 32|FR1420041010050500013M02606")
PHONES = cells("(312) 555-0142|(415) 555-0177|(212) 555-0109")
YEARS = cells("1998|2004|2011|2019|2020|2023")
BITS = cells("0|1|1|0|1")
DIGESTS = tuple(f"{number**29:064x}"[-64:] for number in range(101, 105))


def table(name="t", user_types=(), /, **columns):
    samples = tuple(ColumnSample(header, values) for header, values in columns.items())
    return dict(zip(columns, classify([TableSample(name, samples)], user_types)[0], strict=True))


def typing(header, values, user_types=(), **facts):
    return classify([TableSample("t", (ColumnSample(header, values, **facts),))], user_types)[0][0]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (EMAILS, "email"),
        (cells("an&#97;&#64;example.com|&#98;o&#64;example.org"), "email"),
        (FIRST, "first_name"),
        (LAST, "last_name"),
        (PEOPLE, "full_name"),
        (STREETS, "street_address"),
        (CITIES, "city"),
        (CARDS, "card_number"),
        (IBANS, "iban"),
        (PHONES, "phone_number"),
        (cells("3127446000|4155544000|2126399675|6176354500|2066842489"), "phone_number"),
        (cells("+44 20 7946 0958|+33 1 42 68 53 00|+49 30 901820"), "phone_number"),
        (cells("France|Japan|Kenya|Peru"), "country"),
        (cells("TX|NY|OH|WA|FL"), "state"),
        (cells("EUR|USD|CHF"), "currency_code"),
        (cells("M|F|F|M"), "gender"),
        (cells("02139-4307|01002-1234|06511-8902"), "postal_code"),
        (cells("9780306406157|9780140449136|9780262033848|9780131103627"), "isbn"),
        (cells("192.0.2.1|2001:db8::8a2e:370:7334"), "ip_address"),
        (cells("Acme Holdings LLC|Baker & Sons Inc|Northwind Trading Ltd"), "organization_name"),
        (cells("2021-03-04 00:00:00|2022-11-30 00:00:00"), "date"),
        (cells("2021-03-04 10:15:00|2022-11-30 23:01:44"), "timestamp"),
    ],
)
def test_values_alone_name_a_column(values, expected):
    assert typing("col3", values).semantic_type == expected


@pytest.mark.parametrize(
    ("header", "values", "expected"),
    [
        ("cust_eml", (), "email"),
        ("postalcode", cells("60614|80202"), "postal_code"),
        ("xsfirstname", (), "first_name"),
        ("Apellidos", (), "last_name"),
        ("fecha_de_nacimiento", cells("1980-02-01"), "birth_date"),
        ("precio_venta", cells("12.5|80.25"), "price"),
        ("Prénom", (), "first_name"),
        ("mot_de_passe", cells("tr0ub4dor|s3cret!"), "password"),
        ("PLZ", cells("10115|80331"), "postal_code"),
        ("Geburtsdatum", cells("01.02.1980"), "birth_date"),
        ("Straße", cells("Hauptstraße 5|Am Markt 12"), "street_address"),
        ("Area (sq km)", cells("181|389"), "area"),
        ("number_of_cities", cells("3|14"), "count"),
        ("city_id", cells("3|14"), "identifier"),
        ("mobile_no", cells("8812345670|1093456781"), "phone_number"),
        ("remember_token", DIGESTS, "api_key"),
        ("dob", cells("1980-01-02 05:00:00+00"), "birth_date"),
        ("fax", PHONES, "fax_number"),
        ("status", cells("shipped|delivered|pending|returned"), "order_status"),
    ],
)
def test_headers_are_read_abbreviated_run_together_and_in_four_languages(header, values, expected):
    assert typing(header, values).semantic_type == expected


@pytest.mark.parametrize(
    ("header", "values", "expected"),
    [
        ("email_verified", BITS, "flag"),
        ("email", cells("yes|no"), "flag"),
        ("mobile", BITS, "flag"),
        ("has_password", BITS, "flag"),
        ("email_sent_at", cells("2021-03-04 10:15:00"), "timestamp"),
        ("password_changed", cells("2021-03-04"), "date"),
        ("product_name", cells("Jack Daniels|Ben Nevis|Jim Beam"), "product_name"),
        ("state", cells("open|closed|pending"), "status"),
        ("token_count", cells("1200|85|4096"), "count"),
        ("latitude", cells("512.5|900.25"), None),
    ],
)
def test_values_veto_a_header(header, values, expected):
    found = typing(header, values)
    assert found.semantic_type == expected


@pytest.mark.parametrize("header", ["", "code", "cvv"])
def test_years_are_no_card_codes(header):
    assert typing(header, YEARS).semantic_type != "card_security_code"


def test_numbers_that_fail_the_checksum_are_no_cards():
    found = typing("", tuple(card[:-1] + str((int(card[-1]) + 1) % 10) for card in CARDS))
    assert found.semantic_type is None


def test_neighbours_settle_what_values_cannot():
    initials = cells("A|J|L|M|R|E|K|T|B|C")
    found = table(col1=FIRST, col2=initials, col3=LAST)["col2"]
    assert found.semantic_type == "middle_name"
    assert found.confidence > (typing("col2", initials).confidence or 0)
    assert "beside" in found.evidence


def test_storage_keys_comments_and_the_table_name_count():
    assert typing("c7", (), comment="Date of birth. Required.").semantic_type == "birth_date"
    assert typing("x", (), data_type="inet").semantic_type == "ip_address"
    assert typing("x", cells("4|9"), foreign_key=True).semantic_type == "foreign_key"
    assert table("genres", name=cells("Bossa Nova|Zouk"))["name"].semantic_type == "genre"


def test_a_weak_guess_stays_unknown():
    found = typing("zq", cells("17.2|940.1|3.3|61.8"))
    assert (found.semantic_type, found.confidence) == (None, None)


@pytest.mark.parametrize(
    ("values", "data_type", "expected"),
    [
        (("{ana@example.com,bo@example.org}", "{cy@example.net}"), "text[]", "email"),
        (('{"(312) 555-0142","(415) 555-0177"}', "{}"), "character varying(20)[]", "phone_number"),
        (('["ana@example.com", "bo@example.org"]', "[]"), "jsonb", "email"),
        (('[{"a": 1}]',), "jsonb", "json"),
    ],
)
def test_a_list_is_typed_by_its_elements(values, data_type, expected):
    assert typing("c1", values, data_type=data_type).semantic_type == expected


def test_headers_in_other_european_languages_are_typed():
    found = table("pacjenci", nazwisko=(), data_urodzenia=(), kod_pocztowy=())
    assert [t.semantic_type for t in found.values()] == ["last_name", "birth_date", "postal_code"]


@pytest.mark.parametrize(
    "definition",
    [
        {"pattern": r"POL-\d{4}-[A-Z]{2}"},
        {"examples": ("POL-7731-KD", "POL-0420-ZA", "POL-5518-BB")},
        {"description": "The number of an insurance contract."},
    ],
)
def test_a_users_type_needs_only_a_pattern_examples_or_a_description(definition):
    own = [ColumnType("cover_ref", sensitivity="personal", **definition)]
    header = "insurance_contract" if "description" in definition else "old_code"
    policies = cells("POL-1234-AB|POL-9876-XY|POL-5555-QR|POL-1020-MN")
    found = table("t", own, **{header: policies}, c2=cells("A17|B22|C90"), town=CITIES)
    assert found[header].semantic_type == "cover_ref"
    assert found["c2"].semantic_type != "cover_ref"
    assert found["town"].semantic_type == "city"


def test_examples_stand_for_other_words_of_their_kind():
    own = [ColumnType("grape", examples=cells("Merlot|Riesling|Pinot Noir|Chardonnay|Syrah"))]
    others = cells("Pinot Gris|Malbec|Sauvignon Blanc|Zinfandel|Tempranillo")
    assert typing("variety", others, own).semantic_type == "grape"
    assert typing("variety", cells("Beer|Vodka|Cider"), own).semantic_type != "grape"


def test_a_loose_pattern_needs_its_header():
    own = [ColumnType("shelf", pattern=r"\d+")]
    assert typing("shelf", cells("4|19"), own).semantic_type == "shelf"
    assert typing("c1", cells("4|19"), own).semantic_type != "shelf"


def test_a_tables_result_does_not_depend_on_its_batch():
    tables = [
        TableSample("a", (ColumnSample("", FIRST), ColumnSample("", LAST))),
        TableSample("empty", ()),
        TableSample("b", (ColumnSample("", CITIES),)),
    ]
    assert classify(tables) == [classify([one])[0] for one in tables]
    assert classify([]) == []


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    st.sampled_from(["", "email", "age", "price", "phone", "(", "number of"])
    | st.text(max_size=12),
    st.lists(st.text("0123456789.,-+ e$@/:\n") | st.text() | st.none(), max_size=6),
)
def test_any_column_gets_an_answer_that_quotes_no_cell(header, values):
    found = typing(header, (*values, "zqxj") if len(values) % 2 else tuple(values))
    assert found.evidence
    assert "zqxj" not in found.evidence
    assert (found.semantic_type is None) == (found.confidence is None)
    assert found.confidence is None or 0.5 <= found.confidence < 1


RUSSIAN_NAMES = cells("Анна Петрова|Иван Соколов|Мария Орлова|Олег Волков")  # fmt: skip


@pytest.mark.parametrize("header", ["ФИО", "氏名", "Nome Completo", "ad_soyad"])
def test_a_header_for_names_is_known_in_further_languages(header):
    found = typing(header, RUSSIAN_NAMES)
    assert found.semantic_type == "full_name"


def test_decimals_are_coordinates_only_in_pairs_or_under_such_a_header():
    north = cells("41.881832|41.878114|41.891551|41.867511|41.925234")
    west = cells("-87.623177|-87.629798|-87.607375|-87.616764|-87.652611")
    assert [t.semantic_type for t in table(c1=north, c2=west).values()] == ["latitude", "longitude"]
    assert typing("lat", north).semantic_type == "latitude"
    assert typing("c1", west).semantic_type is None
    many = table(**{f"c{number}": (north, west)[number % 2] for number in range(20)})
    assert {t.semantic_type for t in many.values()} == {None}


@pytest.mark.parametrize("form", ["{}__c", "npe01__{}__c", "{}_c"])
def test_a_suffix_for_custom_fields_hides_no_header(form):
    names = ["Home_Phone", "Personal_Email", "Last_Name", "Date_of_Birth", "Shift_Count"]
    *personal, count = table("Volunteer__c", **{form.format(name): () for name in names}).values()
    types = [found.semantic_type for found in personal]
    assert types == ["phone_number", "email", "last_name", "birth_date"]
    assert count.semantic_type == "count"
