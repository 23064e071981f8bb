import importlib
import random

import pytest
from stdnum import ean, luhn

from semcat.inference.contents import Find
from semcat.inference.contents.schemes import schemes


def drawn(shape, check=bool, count=40):
    rng, numbers = random.Random(0), []
    while len(numbers) < count:
        number = "".join(rng.choice("0123456789") if mark == "#" else mark for mark in shape)
        numbers += [number] if check(number) else []
    return numbers


def valid(module, shape, count=40):
    return drawn(shape, importlib.import_module(f"stdnum.{module}").is_valid, count)


def test_every_scheme_is_one_that_stdnum_has():
    for scheme in schemes():
        assert importlib.import_module(f"stdnum.{scheme.module}").is_valid


@pytest.mark.parametrize(
    ("module", "shape", "kind", "detail"),
    [
        ("tr.tckimlik", "###########", "national_id", "Turkish identity number"),
        ("in_.aadhaar", "#### #### ####", "national_id", "Indian Aadhaar number"),
        ("ch.ssn", "756##########", "national_id", "Swiss social security number"),
        ("se.personnummer", "##0#1#####", "national_id", "Swedish personal number"),
        ("dk.cpr", "######-####", "national_id", "Danish personal number"),
        ("es.dni", "########z", "national_id", "Spanish identity number"),
        ("ca.sin", "### ### ###", "national_id", "Canadian social insurance number"),
        ("gb.nhs", "4## ### ####", "health_number", "NHS number"),
        ("de.idnr", "## ### ### ###", "tax_id", "German tax identification number"),
        ("luhn", "453201##########", "card_number", "payment card number"),
        ("iban", "DE## 3704 0044 #### #### ##", "iban", "IBAN"),
    ],
)
def test_numbers_are_found_whole_and_within_text(column, module, shape, kind, detail):
    numbers = valid(module, shape, 20)
    assert column(numbers).finds == (Find(kind, detail, 20, True),)
    assert column(f"Seen as {n}, twice" for n in numbers).finds == (Find(kind, detail, 20, False),)


def test_integers_have_lost_their_leading_zeros(column):
    numbers = [str(int(number)) for number in valid("pl.pesel", "012#1######")]
    assert column(numbers, "bigint").finds == (Find("national_id", "Polish PESEL", 40, True),)


@pytest.mark.parametrize("digits", range(8, 17))
def test_numbers_that_pass_by_chance_are_not_found(column, digits):
    bodies = drawn("#" * (digits - 1))
    for cells in (
        drawn("#" * digits, count=300),
        drawn("240#1" + "#" * (digits - 5)),
        [str(4 * 10 ** (digits - 1) + n) for n in range(300)],
        [body + luhn.calc_check_digit(body) for body in bodies],
        [body + ean.calc_check_digit(body) for body in bodies],
    ):
        assert not column(cells, "bigint").finds


def test_isbns_and_dated_order_numbers_are_not_found(kinds):
    assert not kinds(*valid("isbn", "0#########"))
    assert not kinds(*valid("isbn", "7#########"), *valid("isbn", "7########X", 4))
    assert not kinds(*drawn("240#1#-####"))


def test_a_rare_number_needs_its_grouping_or_a_cue(kinds):
    others = [f"Parcel left as {number}" for number in drawn("###########", count=500)]
    assert not kinds(*others, "It was 17291716060")
    assert kinds(*others, "Kimlik no: 17291716060") == {"national_id"}
    assert kinds(*others, "It was 390.533.447-05") == {"national_id"}
    assert kinds(*others, "Paid by 4111 1111 1111 1111 12/27") == {"card_number"}
    assert kinds(*others, "To BE68 5390 0754 7034 ASAP") == {"iban"}
    assert kinds("SSN 536904399") == {"us_ssn"}
    assert not kinds("It was 536904399", "Invoice no. 536-90-4399")


def test_other_keys_numbers_do_not_drown_those_of_one_key(kinds):
    pairs = zip(valid("tr.tckimlik", "#" * 11), drawn("#" * 11), strict=True)
    cells = [f'{{"a": {mine}, "b": {other}, "c": {other[::-1]}}}' for mine, other in pairs]
    assert kinds(*cells) == {"national_id"}
