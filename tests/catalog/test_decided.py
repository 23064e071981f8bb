"""Decisions that name other tables and columns: their values, and what they resolve to."""

import random

import pytest

from semcat.catalog.connection import one

PIECES = [*"aZn_7 \"'.,()\\\n\t%é日", '""', "references", "\u00a0"]


def test_any_names_are_read_back_as_they_were_written(catalog):
    chance = random.Random(15)

    def names(count):
        return ["".join(chance.choices(PIECES, k=chance.randint(1, 5))) for _ in range(count)]

    for _ in range(500):
        columns = sorted(set(names(chance.randint(1, 4))))
        other = names(3)
        other[1] = chance.choice([other[1], ""])
        parts = chance.choice(
            [
                (columns, None, None, None),
                (None, "copy", other, None),
                (columns, "references", other, names(len(columns))),
            ]
        )
        value = one(catalog, "SELECT write_value(%s, %s, %s, %s)", parts)
        assert value == value.strip()
        assert catalog.execute("SELECT * FROM read_value(%s)", [value]).fetchall() == [parts]


@pytest.mark.parametrize(
    "text", ["a b", "(a", "()", "(a,)", "(a b)", '("a)', '("")', "(a) (b)", "a.b.c.d", "x y a.b"]
)
def test_other_text_is_not_read(catalog, text):
    assert not catalog.execute("SELECT * FROM read_value(%s)", [text]).fetchall()


def test_decisions_resolve_to_the_ids_of_what_is_present(semcat, catalog, folder):
    lines = "".join(f"{n},{n % 3}\n" for n in range(9))
    semcat("scan", folder({"orders.csv": "id,cust\n" + lines, "people.csv": "id,age\n" + lines}))
    query = "SELECT table_id, array_agg(column_id ORDER BY position) FROM semcat.columns GROUP BY 1"
    (orders, (order_id, cust)), (people, (person_id, _)) = sorted(catalog.execute(query))
    view = one(catalog, "SELECT min(view_name) FROM entity_views")
    for kind, value in [
        ("primary_key", "(cust,id)"),
        ("relationship", '("cust")REFERENCES files.people(id)'),
        ("relationship", "(cust) references files.people (gone)"),
        ("overlap", "subset files.people"),
        ("overlap", "copy files.people"),
        ("overlap", "copy files.gone"),
        ("alignment", "(cust) matches files.people (id)"),
        ("view_member", view),
    ]:
        query = "SELECT record_decision('files', '', 'orders', '', %s, %s, 'accept')"
        catalog.execute(query, [kind, value])

    def decided(name):
        return sorted(row[:-1] for row in catalog.execute(f"TABLE decided_{name}"))

    assert decided("keys") == [(orders, [order_id, cust])]
    assert decided("relationships") == [(orders, people, [cust], [person_id])]
    assert decided("overlaps") == [(orders, people, "copy")]
    assert decided("alignments") == [(cust, person_id), (person_id, cust)]
    assert decided("members") == [(orders, view)]
