"""The search inside cells: what it finds, what it finds wrongly, and how fast.

python benchmarks/privacy_search.py DATA_FOLDER [--only schemes chance planted speed real]
"""

import argparse
import csv
import json
import random
import string
import time
import uuid
from collections import Counter
from itertools import islice
from pathlib import Path

import phonenumbers
from stdnum import ean, luhn

from semcat.inference.contents import TableSearch
from semcat.inference.contents.schemes import IBAN, schemes

REAL = [
    *("columns/socrata/tables", "files/fivethirtyeight", "taxonomy/wdc_rebuilt/tables"),
    *(f"databases/keyed/{db}/tables" for db in ("adventureworks", "ofbiz", "netbox", "fineract")),
]
SENTENCE = "the order was sent late and arrived with a dented box so we refunded part of it"
WORDS = SENTENCE.split()
rng = random.Random(0)


def search(names, columns, data_type="text"):
    table = TableSearch(names, [data_type] * len(names), [cells[:200] for cells in columns])
    table.add([columns[index] for index in table.columns])
    return table.contents()


def finds(cells, data_type="text"):
    return search(["a"], [cells], data_type)[0].finds


def drawn(shape):
    marks = {"0": string.digits, "A": string.ascii_uppercase, "a": string.ascii_letters}
    return "".join(rng.choice(marks.get(mark, mark)) for mark in shape)


def sentence():
    return " ".join(rng.choices(WORDS, k=rng.randint(8, 30))).capitalize() + "."


def valid(scheme, shape, count):
    """Random numbers that pass. Where few do, each is many valid steps away from the last."""
    for _ in range(60_000):
        if scheme.passes(number := drawn(shape)):
            break
    else:
        return []
    numbers = set()
    for step in range(40_000):
        other = drawn(shape)
        if not scheme.passes(other) and step > 3000:
            places = rng.sample(range(len(shape)), 3)
            other = "".join((other if i in places else number)[i] for i in range(len(shape)))
        if scheme.passes(other):
            numbers.add(number := other)
        if len(numbers) >= count and (step <= 3000 or len(numbers) > 10 * count):
            break
    return rng.sample(sorted(numbers), min(count, len(numbers)))


def each_scheme(_):
    tried, missed = Counter(), {}
    for scheme in schemes():
        for shape in sorted(scheme.shapes | scheme.cued - {IBAN})[:6]:
            if len(numbers := valid(scheme, shape, 40)) < 20:
                tried["not generated"] += 1
                continue
            columns = {"one after a cue": [f"Her {min(scheme.cues)} is {numbers[0]}, she says"]}
            if shape in scheme.shapes:
                columns["40 whole cells"] = numbers
                columns["40 within text"] = [f"{sentence()} See {n}." for n in numbers]
            if shape in scheme.shapes and shape.isdigit():
                columns["40 integers"] = [str(int(number)) for number in numbers]
            for test, cells in columns.items():
                tried[test] += 1
                if not finds(cells, "bigint" if "integers" in test else "text"):
                    missed.setdefault(test, []).append(f"{scheme.module} {shape}")
    print(f"{len(schemes())} schemes; {tried.pop('not generated', 0)} shapes not generated")
    for test, count in tried.items():
        print(f"{test}: {count - len(missed.get(test, ()))} of {count}", missed.get(test, ""))


def mod_11(body):
    return body + "0123456789X"[sum(i * int(d) for i, d in enumerate(body, 1)) % 11]


def by_chance(_):
    def checked(module, body):
        return body + module.calc_check_digit(body)

    kinds = {
        "random": lambda n, start, i: drawn("0" * n),
        "serial": lambda n, start, i: str(start + i),
        "serial with gaps": lambda n, start, i: str(start + 37 * i + rng.randrange(37)),
        "timestamps": lambda n, start, i: str(rng.randrange(16 * 10**17, 18 * 10**17))[:n],
        "dated": lambda n, start, i: f"24{i % 12 + 1:02}{rng.randint(1, 28):02}{drawn('0' * n)}"[
            :n
        ],
        "Luhn": lambda n, start, i: checked(luhn, drawn("0" * (n - 1))),
        "serial Luhn": lambda n, start, i: checked(luhn, str(start // 10 + i)),
        "EAN": lambda n, start, i: checked(ean, drawn("0" * (n - 1))),
        "mod 11": lambda n, start, i: mod_11(drawn("0" * (n - 1))),
    }
    for name, make in kinds.items():
        wrong, columns = Counter(), 0
        for digits in range(8, 19):
            for rows in (3, 10, 40, 40, 300, 300):
                start = rng.randrange(10 ** (digits - 1), 9 * 10 ** (digits - 1))
                cells = [make(digits, start, i) for i in range(rows)]
                for data_type in ("text", "bigint") if "".join(cells).isdigit() else ["text"]:
                    columns += 1
                    wrong.update(f"{f.detail} ({rows})" for f in finds(cells, data_type)[:1])
        print(f"{name}: {wrong.total()} of {columns} columns flagged", dict(wrong) or "")


def planted(_):
    filler = [f"{sentence()} On 2024-03-{n % 28 + 1:02}, v2.{n % 9}.1" for n in range(10_000)]
    values = {
        "email": [f"{drawn('aaaaa')}@example.org", "to=ada%40example.org", "ada&#64;example.org"],
        "api_key": ["gh" + "p_" + drawn("aaa0" * 9), "AK" + "IA" + drawn("AAA0" * 4)],
        "password": [f"password: {drawn('aaaa00aa')}"],
        "iban": ["GB82 WEST 1234 5698 7654 32"],
        "card_number": ["4111 1111 1111 1111"],
        "us_ssn": ["536-90-4399"],
        "person_name": ["I spoke to Greta Orvane"],
        "street_address": ["She lives at 12 Larkfen Road", "Er wohnt in der Lerchenstraße 4"],
    }
    for kind, texts in values.items():
        found = [kind in {f.kind for f in finds([*filler, f"And {t} too"])} for t in texts]
        print(f"{kind}, in one of 10,001 cells: {sum(found)} of {len(found)}")
    for name in ("E164", "INTERNATIONAL", "NATIONAL"):
        style, found = getattr(phonenumbers.PhoneNumberFormat, name), Counter()
        for region in sorted(phonenumbers.SUPPORTED_REGIONS):
            for kind in (
                phonenumbers.PhoneNumberType.FIXED_LINE,
                phonenumbers.PhoneNumberType.MOBILE,
            ):
                if number := phonenumbers.example_number_for_type(region, kind):
                    text = phonenumbers.format_number(number, style)
                    found.update(all=1, bare=bool(finds([f"Try {text} today"])))
                    found.update(cued=bool(finds([f"Her phone is {text} now"])))
        print(f"one phone number of each region, {name}: {dict(found)}")


def speed(_):
    def document():
        lines = [{"sku": drawn("AA-000"), "qty": rng.randrange(9)} for _ in range(4)]
        return json.dumps({"kind": "cart", "note": sentence(), "lines": lines})

    kinds = {
        "nulls": lambda: None,
        "categories": lambda: rng.choice(WORDS) + " goods",
        "codes": lambda: drawn("AA-0000"),
        "uuids": lambda: str(uuid.UUID(int=rng.getrandbits(128))),
        "timestamps": lambda: drawn("2020-10-10 10:00:00"),
        "long numbers": lambda: drawn("0" * 11),
        "URLs": lambda: f"https://example.org/{drawn('aaaaaaaa/aaaa')}?page={drawn('00')}",
        "emails": lambda: f"{drawn('aaaaaaaa')}@example.org",
        "sentences": sentence,
        "JSON": document,
    }
    for name, make in kinds.items():
        cells, times = [make() for _ in range(10_000)], []
        for _ in range(3):
            start = time.process_time()
            finds(cells)
            times.append(time.process_time() - start)
        size = sum(map(len, filter(None, cells))) / 1e6
        print(f"{name}: {1000 * min(times):.1f} ms for 10,000 cells, {size / min(times):.0f} MB/s")
    start = time.process_time()
    for _ in range(100):
        search(["a"] * 20, [["red", "green", None] * 3] * 20)
    print(f"a column of 9 cells with nothing in it: {500 * (time.process_time() - start):.0f} µs")


def real(data):
    csv.field_size_limit(1 << 30)
    for folder in REAL:
        kinds, seconds, size, count = Counter(), 0, 0, 0
        for path in sorted((data / folder).rglob("*.csv")):
            with path.open(encoding="utf-8", errors="replace", newline="") as file:
                names, *rows = list(islice(csv.reader(file), 10_001)) or [[]]
            columns = [[(row[i:] or [""])[0] for row in rows] for i in range(len(names))]
            start = time.process_time()
            found = search(names, columns)
            seconds += time.process_time() - start
            size, count = size + sum(len("".join(c)) for c in columns), count + len(names)
            kinds.update(kind for column in found for kind in {f.kind for f in column.finds})
        print(f"{folder}: {count:,} columns, {size / seconds / 1e6:.0f} MB/s, {dict(kinds)}")


if __name__ == "__main__":
    parts = {
        "schemes": each_scheme,
        "chance": by_chance,
        "planted": planted,
        "speed": speed,
        "real": real,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    for part in arguments.only:
        parts[part](arguments.data)
