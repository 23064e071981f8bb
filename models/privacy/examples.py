"""The labelled tables that are fitted on, with what the models take as input."""

from collections import Counter
from dataclasses import dataclass, replace

from benchmarks import privacy_data
from benchmarks.privacy_data import Labelled
from models.privacy.network import UNKNOWN, Example
from models.privacy.variations import Variations
from semcat.inference.column_types.classifier import classify
from semcat.inference.privacy import features, network


@dataclass(frozen=True)
class Case:
    """`form` says how the table was varied."""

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
    tables = [each for each in tables if each.subject]
    subjects = {(each.system, each.table.name): each.subject for each in tables}
    sizes = Counter(each.group for each in tables for _ in each.labels)
    forms = list(Variations(tables).forms())
    samples = [each.table for each, _, _ in forms]
    typings = classify(samples)
    inputs = network.inputs(samples, typings)
    for (each, form, weight), typed, own in zip(forms, typings, inputs, strict=True):
        # Where only the maintainers call a column personal, it is taken for neither.
        labels = [
            UNKNOWN if each.marked.get(i) and not label else network.LABELS.index(label)
            for i, label in enumerate(each.labels)
        ]
        leads = _leads(each, subjects)
        weight *= min(1, 2500 / sizes[each.group])  # no one system may outweigh the rest
        example = Example(*own, network.SUBJECTS.index(each.subject), labels, leads, weight)
        shown = replace(each, rows=[])
        yield Case(shown, form, example, features.of_columns(each.table.columns, typed))


def _leads(each, subjects):
    """A table's first key to people is taken to say whose rows it holds, if they are anyone's."""
    targets = [subjects.get((each.system, each.keys.get(i))) for i in range(len(each.labels))]
    return [
        int(each.subject != "other" and not (target == "person" and target in targets[:i]))
        if target in ("person", "about")
        else UNKNOWN
        for i, target in enumerate(targets)
    ]
