"""The labelled tables that are fitted on, each also as it would look with less to go by."""

import random
from collections import Counter
from dataclasses import dataclass, replace

from benchmarks import privacy_data
from benchmarks.privacy_data import Labelled
from models.privacy.network import UNKNOWN, Example
from semcat.inference.column_types.classifier import classify
from semcat.inference.privacy import features, network
from semcat.inference.samples import ColumnSample

_NAMELESS = ("", "data", "export", "Sheet1", "t", "table1", "import_2024", "records", "report")


@dataclass(frozen=True)
class Case:
    """`form` says what the table has lost."""

    labelled: Labelled
    form: str
    example: Example
    features: list


def labelled(data):
    return [
        *privacy_data.written(),
        *(each for each in privacy_data.keyed(data) if each.group in privacy_data.KEYED_TO_FIT),
        *privacy_data.socrata(data, "train"),
        *privacy_data.fivethirtyeight(data),
        *(
            each
            for each in privacy_data.schemas(data)
            if each.group in privacy_data.ORGANISATIONS_TO_FIT
        ),
    ]


def cases(tables):
    tables, draw = [each for each in tables if each.subject], random.Random(0)
    subjects = {(each.system, each.table.name): each.subject for each in tables}
    sizes = Counter(each.group for each in tables for _ in each.labels)
    forms = [(each, *form) for each in tables for form in _forms(each, draw)]
    samples = [table for _, _, table, _ in forms]
    typings = classify(samples)
    inputs = network.inputs(samples, typings)
    for (each, form, table, weight), typed, own in zip(forms, typings, inputs, strict=True):
        # Where only the maintainers call a column personal, it is taken for neither.
        labels = [
            UNKNOWN if each.marked.get(i) and not label else network.LABELS.index(label)
            for i, label in enumerate(each.labels)
        ]
        leads = _leads(each, subjects)
        weight *= min(1, 2500 / sizes[each.group])  # no one system may outweigh the rest
        example = Example(*own, network.SUBJECTS.index(each.subject), labels, leads, weight)
        shown = replace(each, table=table, rows=[])
        yield Case(shown, form, example, features.of_columns(table.columns, typed))


def _leads(each, subjects):
    """A table's first key to people is taken to say whose rows it holds, if they are anyone's."""
    targets = [subjects.get((each.system, each.keys.get(i))) for i in range(len(each.labels))]
    return [
        int(each.subject != "other" and not (target == "person" and target in targets[:i]))
        if target in ("person", "about")
        else UNKNOWN
        for i, target in enumerate(targets)
    ]


def _forms(each, draw):
    table = each.table
    yield "whole", table, 1
    name = draw.choice([table.name, table.name, draw.choice(_NAMELESS)])
    bare = tuple(ColumnSample(column.name) for column in table.columns)
    yield "names only", replace(table, name=name, columns=bare), 0.5
    if any(column.values for column in table.columns):
        loaded = tuple(ColumnSample(c.name, c.values, c.data_type) for c in table.columns)
        unheaded = tuple(replace(c, name="") if draw.random() < 0.7 else c for c in loaded)
        yield "no keys", replace(table, name=draw.choice(_NAMELESS), columns=loaded), 0.5
        yield "few headers", replace(table, name="", columns=unheaded), 0.25
