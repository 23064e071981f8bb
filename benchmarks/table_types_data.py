"""Tables with labels of their types, for the scripts that fit and score the table-type models."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from benchmarks import privacy_data
from benchmarks.column_types_data import read_table, records
from benchmarks.privacy_data import short_hash
from semcat.inference.column_types.classifier import classify
from semcat.inference.encoders.text import default_encoder
from semcat.inference.samples import ColumnSample, TableSample
from semcat.inference.taxonomy.descriptions import describe_tables
from semcat.inference.taxonomy.model import Reference, TableFeatures
from semcat.inference.taxonomy.vocabulary import builtin_key

LABELS = Path(__file__).parents[1] / "models" / "table_types"
UNLABELLED = -1  # a subject; None says that the table has none
# The rest is the test: their licences allow no fit.
GROUPS_TO_FIT = (*privacy_data.KEYED_TO_FIT, *privacy_data.ORGANISATIONS_TO_FIT, "Ethyca")


@dataclass(frozen=True)
class Labelled:
    """`types` has the keys of those that are right, the best first.

    `keys` has the table that each referring column refers to, by position.
    """

    group: str
    system: str
    table: TableSample
    types: tuple = ()
    role: str = ""
    owners: tuple = ()
    subject: int | None = UNLABELLED
    keys: dict = field(default_factory=dict)
    rows: int | None = None


def written():
    for path in sorted((LABELS / "tables").glob("*.txt")):
        for number, block in enumerate(re.split(r"(?m)^#.*\n", path.read_text("utf-8"))):
            for line in filter(str.strip, block.splitlines()):
                name, *types, role, owners, columns = map(str.strip, line.split("|"))
                marked = [i for i, c in enumerate(columns.split(";")) if c.strip()[:1] == "*"]
                columns = re.sub(r"(^|;) *\*", r"\1", columns)
                table, _, keys = privacy_data.written_table(name, columns)
                system, owners = f"{path.stem} {number}", tuple(re.findall(r"[^, ]+", owners))
                labels = tuple(map(builtin_key, types)), role, owners, (*marked, None)[0]
                yield Labelled(system, system, table, *labels, keys)


def adopted(tables):
    """The tables that were read or written for the personal-data models, with these labels."""
    return with_labels(
        Labelled(each.group, each.system, each.table, keys=each.keys, rows=len(each.rows) or None)
        for each in tables
    )


def connectors(data):
    columns, comments = defaultdict(list), {}
    for row in records(data / "questions/descriptions/descriptions.csv"):
        place = f"fivetran/{row['system']}", row["table"]
        if row["column"]:
            columns[place].append(ColumnSample(row["column"]))
        else:
            comments[place] = row["description"]
    return with_labels(
        Labelled(system, system, TableSample(name, tuple(own), comments.get((system, name))))
        for (system, name), own in columns.items()
    )


def web(folder):
    """Its `types` are the set's own top type and type, which are no keys."""
    return [
        Labelled(
            folder.name,
            folder.name,
            read_table(folder / "tables" / f"{row['table']}.csv"),
            (row["top_type"].partition("|")[0], row["type"]),
            subject=int(row["subject_column"] or UNLABELLED),
        )
        for row in records(folder / "tables.csv")
    ]


def with_labels(tables):
    """Those of the systems that have labels."""
    tables = {short_hash(f"{each.system}/{each.table.name}", 10): each for each in tables}
    for key in tables.keys() & _labels().keys():
        types, role, owners, subject = _labels()[key]
        tables[key] = replace(
            tables[key],
            types=tuple(map(builtin_key, types.split("|"))),
            role=role,
            owners=tuple(tables[owner].table.name for owner in owners.split()),
            subject=None if subject == "none" else int(subject or UNLABELLED),
        )
    systems = {each.system for each in tables.values() if each.types}
    return [each for each in tables.values() if each.system in systems]


def semantic_types(tables):
    return [tuple(c.semantic_type for c in t) for t in classify([each.table for each in tables])]


def features(tables, types=None):
    """As a scan would store them, but for the columns' vectors."""
    types = types or semantic_types(tables)
    described = describe_tables([each.table for each in tables], types, default_encoder())
    ids = {(each.system, each.table.name): i for i, each in enumerate(tables)}
    for i, (each, kinds, found) in enumerate(zip(tables, types, described, strict=True)):
        columns = each.table.columns
        yield TableFeatures(
            each.table.name,
            each.table.comment,
            tuple(column.name for column in columns),
            tuple(column.data_type for column in columns),
            kinds,
            found.subject,
            found.embedding,
            found.embedding[:0],
            table_id=i,
            schema=each.system,
            rows=each.rows,
            key=tuple(p for p, column in enumerate(columns) if column.primary_key),
            references=tuple(
                Reference((position,), ids[each.system, target])
                for position, target in each.keys.items()
                if (each.system, target) in ids
            ),
        )


@cache
def _labels():
    lines = (LABELS / "labels.txt").read_text("utf-8").splitlines()[1:]
    return {key: rest for key, *rest in ([*line.split(";"), "", ""][:5] for line in lines)}
