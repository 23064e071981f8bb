import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.inference.text import header_text, in_english, translation

LISTS = sorted(Path(translation.__file__).with_name("languages").glob("*.txt"))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("kunden alter kundengeburtsdatum", "customer|age|customer date of birth"),
        ("Mitarbeiter Staatsangehoerigkeit Größe", "employee|citizenship|size"),
        ("salariés nom nom_de_famille prenom", "employee|name|last name|first name"),
        ("pracownicy data plec adres_klienta", "employee|date|gender|address customer"),
        ("asiakkaat asiakkaansahkoposti", "customer|customer email"),
        ("müşteriler SOYADI İL TC_KIMLIK_NO", "customer|last name|province|national id number"),
        ("ΠΕΛΑΤΕΣ ΕΠΩΝΥΜΟ διεύθυνση", "customer|last name|address"),
        ("Сотрудники ДатаРождения", "employee|date of birth"),
        ("kunder maanedsloen by created_by", "customer|salary|city|created by"),
    ],
)
def test_a_table_is_read_in_its_language(names, expected):
    assert in_english(names.split()) == expected.split("|")


@pytest.mark.parametrize("name", ["isikukood", "rodne_cislo", "oib"])
def test_one_foreign_name_is_translated_and_its_english_neighbours_are_not(name):
    assert in_english(["users", "data", "pass", name])[1:] == ["data", "pass", "national id number"]


def test_abbreviations_and_false_friends_stay_in_an_english_table():
    names = ["staff", "nom", "ort", "cpr_certified", "geodetic_datum", "custEml_2", "column_3", ""]
    assert in_english(names) == [header_text(name) for name in names]


def test_an_english_table_reads_no_list(monkeypatch):
    monkeypatch.delattr(translation, "_lists")
    assert in_english(["orders", "ship_dt"]) == ["orders", "ship date"]


@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.stem)
def test_a_list_names_its_language_and_each_word_once(path):
    title, _, text = path.read_text("utf-8").partition("\n")
    assert title.startswith("# ")
    assert all(re.fullmatch(r"\w+(,\w+)*=[a-z_]+", entry) for entry in text.split())
    words = re.findall(r"(\w+)[,=]", text)
    assert text == text.lower()
    assert len(words) == len(set(words))


WORDS = st.sampled_from(["data", "nom", "de", "kunden", "imię", "cpf", "id", "ИНН", "2", "datum"])
NAMES = st.lists(WORDS | st.text(max_size=8), max_size=4).map("_".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(NAMES, max_size=8))
def test_the_order_and_repeats_of_names_change_nothing(names):
    texts = in_english(names)
    assert len(texts) == len(names)
    assert in_english(names[::-1] + names) == texts[::-1] + texts
