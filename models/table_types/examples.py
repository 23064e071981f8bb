"""The labelled tables that are fitted on, each also in the poorer forms that real tables take."""

import random
import re
from dataclasses import replace
from itertools import repeat

from benchmarks import privacy_data
from benchmarks import table_types_data as data_sets
from benchmarks.table_types_data import Labelled
from models.keys import written as keyed_schemas
from semcat.inference.samples import ColumnSample, TableSample
from semcat.inference.taxonomy.vocabulary import builtin_vocabulary

VOCABULARY = "vocabulary"
_BLAND = ("amount", "value", "count", "total", "number", "status", "type", "year", "code", "size")
# What a listing may give of anything: columns of these semantic types.
_INCIDENTAL = {"url", "phone_number", "email", "postal_code", "street_address", "city", "country",
               "state", "latitude", "longitude", "identifier", "rating", "description"}  # fmt: skip


def labelled(data):
    shared = [*privacy_data.keyed(data), *privacy_data.schemas(data)]
    return [
        *data_sets.written(),
        *data_sets.adopted(privacy_data.written()),
        *data_sets.with_labels(_keyed_schemas()),
        *data_sets.adopted(each for each in shared if each.group in data_sets.GROUPS_TO_FIT),
        *data_sets.adopted(privacy_data.socrata(data, "train")),
        *data_sets.adopted(privacy_data.fivethirtyeight(data)),
        *data_sets.connectors(data),
        *_from_vocabulary(),
    ]


def is_real(each):
    """A written system is named for its file, and numbered."""
    return not re.search(r" \d+$", each.system)


def forms(tables, types):
    """The name of each form, and the tables in it.

    A table is None where the form would leave too little of it, or change nothing.
    """
    draw = random.Random(0)

    def has_cells(each):
        return any(column.values for column in each.table.columns)

    def changed(each, columns=None, **fields):
        table = replace(each.table, columns=tuple(columns or each.table.columns), **fields)
        return replace(each, table=table)

    def empty(each):
        """As in a new installation, where only some keys are declared."""
        bare = (ColumnSample(c.name, data_type=c.data_type) for c in each.table.columns)
        keys = {position: target for position, target in each.keys.items() if draw.random() < 0.3}
        return replace(changed(each, bare, comment=None), keys=keys, rows=None)

    def nameless(each, columns=None):
        return replace(changed(each, columns, name="", comment=None), keys={})

    def unheaded(each):
        return nameless(each, [replace(column, name="") for column in each.table.columns])

    incidental = [
        column
        for each, kinds in zip(tables, types, strict=True)
        for column, kind in zip(each.table.columns, kinds, strict=True)
        if kind in _INCIDENTAL and column.values and not each.table.name
    ]

    def scraped(each):
        subject = replace(each.table.columns[each.subject], name=draw.choice(["name", "title"]))
        own = [c for i, c in enumerate(each.table.columns) if i != each.subject]
        others = draw.sample(own, min(len(own), draw.randint(0, 2)))
        others += draw.sample(incidental, draw.randint(2, 8))
        return nameless(each, [subject, *draw.sample(others, len(others))])

    def narrow(each):
        """With next to nothing but its name to go by."""
        headers = draw.sample(_BLAND, draw.randint(1, 3))
        numbers = (tuple(str(draw.randrange(999)) for _ in range(3)) for _ in headers)
        columns = map(ColumnSample, ["id", *headers[1:]], numbers, repeat("integer"))
        return replace(changed(each, columns), keys={}, rows=None, owners=())

    def is_thing(each):
        return each.table.name and (each.group == VOCABULARY or each.role in ("entity", "event"))

    def stands_alone(each):
        is_whole = each.role in ("entity", "event", "log") and not each.owners
        return is_whole and each.table.name and len(each.table.columns) > 4

    def is_list(each):
        columns = each.table.columns
        subject = dict(enumerate(columns)).get(each.subject, ColumnSample(""))
        return each.role in ("entity", "event") and len(subject.distinct) > 4

    def is_headed(each):
        return any(column.name for column in each.table.columns)

    named = {each.system for each in tables if each.table.name and (each.keys or has_cells(each))}
    yield "whole", tables
    yield "empty", [empty(each) if each.system in named else None for each in tables]
    yield "nameless", [nameless(each) if stands_alone(each) else None for each in tables]
    yield "unheaded", [unheaded(e) if is_list(e) and is_headed(e) else None for e in tables]
    yield "narrow", [narrow(e) if is_thing(e) and draw.random() < 0.5 else None for e in tables]
    yield "scraped", [scraped(each) if is_list(each) else None for each in tables]


def _keyed_schemas():
    """Their cells are random words, and so are left out."""
    for database in keyed_schemas.databases(0, "full"):
        system = f"keys/{database.name}"
        for name, rows in database.tables.items():
            headers = list(rows.cells)
            columns = (ColumnSample(header, primary_key=header in rows.key) for header in headers)
            keys = {
                headers.index(header): target
                for table, target, pairs in sorted(database.foreign_keys, key=lambda k: k[:2])
                for header, _ in sorted(pairs)
                if table == name
            }
            yield Labelled(system, system, TableSample(name, tuple(columns)), keys=keys)


def _from_vocabulary():
    """A table for each of a type's names, and lists of its examples. They have no role."""
    draw = random.Random(0)
    for concept in builtin_vocabulary().concepts:
        names = [*concept.names[:1] * 2, *concept.names[1:], *concept.kinds]
        for number, name in enumerate(names + [""] * (2 + len(concept.examples) // 2)):
            headers = draw.sample(concept.attributes, min(len(concept.attributes), 6))
            columns = [ColumnSample(header) for header in headers]
            if concept.examples and not name:
                cells = draw.sample(concept.examples, min(len(concept.examples), 6))
                values = concept.values.split()
                others = ColumnSample("", tuple(draw.sample(values, min(len(values), 5))))
                header = draw.choice(["", "name", concept.names[0]])
                columns = [ColumnSample(header, tuple(cells)), others, *columns[: number % 4]]
            table = TableSample(name, tuple(columns))
            yield Labelled(VOCABULARY, f"{concept.key} {number}", table, (concept.key,))
