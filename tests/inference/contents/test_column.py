import json
import random

import pytest

from semcat.inference.contents import Contents, Find, TableSearch

FILLER = [f"Box {n} was packed on 2024-03-{n % 28 + 1:02} with v2.{n % 9}.1" for n in range(3000)]
PIECES = [
    *("ada@example.org", "+1 415 555 0150", "536-90-4399", "17291716060", "4111 1111 1111 1111"),
    *("spoke to Greta Orvane", "lives at 12 Larkfen Road", "password: Kite77!x", "ip=8.8.44.4"),
    *('{"a": {"email": "x"}}', 'a:1:{s:1:"k";s:1:"v";}', "<a b='c'>d</a>", "---\nk: v", "k=v&l=w"),
    *("%40", "%2B", "\\u0040", "\\ud800", "&#64;", "&#9999999;", "\ud800", "\0", "\xa0", "é", "٣"),
    *"{}[]\"'<>:=&,;\\\n +-.(/1A",
]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("write to ada@example.org.", "email"),
        ("https://example.org/?to=ada%40example.org", "email"),
        ("https://example.org/?next=%2F%3Fto%3Dada%2540example.org", "email"),
        ('{"to": "ada\\u0040example.org", "cut', "email"),
        ("<p>ada&#64;example.org</p>", "email"),
        ("jörg@müller.example", "email"),
        ("try +44 20 7946 0958 after 5", "phone_number"),
        ("try +44\xa020\xa07946\xa00958", "phone_number"),
        ("try (415) 555-0150", "phone_number"),
        ("try 415.555.0150 or else", "phone_number"),
        ("try 415-555-0150x12", "phone_number"),
        ("room 12 415-555-0150 2 times", "phone_number"),
        ("try 020 7946 0958", "phone_number"),
        ("essayez le 01 99 00 12 34", "phone_number"),
        ("unter 030 23125123", "phone_number"),
        ("Mobile: 4155550150", "phone_number"),
        ("/cb?n=%2B1+415+555+0150", "phone_number"),
        ('{"from": "93.184.216.34"}', "ip_address"),
        ('93.184.216.34 - - [01/Mar/2024:10:00:00] "GET /"', "ip_address"),
        ("client=2606:2800:220:1::1946", "ip_address"),
    ],
)
def test_one_cell_among_thousands_is_found(column, text, kind):
    assert column([*FILLER, text]).finds == (Find(kind, "", 1, False),)


@pytest.mark.parametrize(
    "text",
    [
        *("logo@2x.png", "git@example.org:team/app.git", "3 @ 4.50", "react@18.2.0"),
        *(
            "2024-03-01 10:15:00+01",
            "01.03.2024 10.15",
            "10.0.19041.1234",
            "+51.5073219, -0.1276474",
        ),
        *("part 415-555-0150", "AB-415-555-0150", "02134-1234", "1 234 567 890", "0-306-40615-2"),
        *("2019 2020 2021 2022 2023", "call id 4155550150", "1.234.567.890,00", "0002-3227-30"),
        *('{"from": "10.1.2.3"}', '{"version": "93.184.216.34"}', "ua=Chrome/120.0.60.109"),
    ],
)
def test_look_alikes_are_not(kinds, text):
    assert not kinds(text)


def test_a_column_of_lists_is_whole_and_one_of_sentences_is_not(column):
    lists = ["{ada@example.org,bo@example.org}", '["cy@example.org"]', None] * 2
    assert column(lists, "text[]").finds == (Find("email", "", 4, True),)
    assert column(['{"020 7946 0023","0161 496 0017"}']).finds[0].whole
    assert not column(["write to ada@example.org"]).finds[0].whole


def test_only_columns_that_could_hide_something_are_read():
    types = ["text", "jsonb", "date", "uuid", "bytea", "integer", "bigint", "hstore", "my_domain"]
    sample = [["1"]] * 6 + [["17291716060"], ["1"], ["1"]]
    table = TableSearch(list("abcdefghi"), types, sample)
    assert table.columns == [0, 1, 6, 7, 8]
    assert table.contents() == [Contents()] * 9


@pytest.mark.parametrize("seed", range(6))
def test_batches_make_no_difference(search, seed):
    rng = random.Random(seed)
    table = {
        "key": [rng.choice(["home_phone", "theme", "sort_mode"]) for _ in range(600)],
        "value": ["".join(rng.choices(PIECES, k=rng.randrange(5))) for _ in range(600)],
        "doc": [json.dumps({rng.choice("abc"): rng.randrange(90) * 10**9}) for _ in range(600)],
        "number": [f"{rng.randrange(200, 999)}-55-{rng.randrange(9999):04}" for _ in range(600)],
    }
    assert search(table) == search(table, batch=1) == search(table, batch=rng.randrange(2, 99))


@pytest.mark.parametrize(
    "unit",
    [
        *(
            "[",
            '{"a":',
            "<a>",
            "a:1:{i:0;",
            "- ",
            "a: ",
            "1",
            "1 ",
            "1-",
            "A1",
            "a@",
            "@a.",
            '\\"',
            "\\",
        ),
        *("a=", "&#1", "%25", "Aa ", "1 Aa ", "eyJ", "password=", "://a:", "\ud800", "'", "a", " "),
    ],
)
def test_long_and_deeply_nested_cells_are_survived(column, unit):
    cell = unit * (20_000 // len(unit))
    column([cell, "{" + cell + "}", f"---\n{cell}", f"see the Bo Li a=b 12345678 {cell}"])
