"""The tables that column types are fitted on, each in several forms."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks import column_types_labels as labelled
from benchmarks import privacy_data
from benchmarks.column_types_data import read_socrata
from benchmarks.column_types_labels import NO_TYPE
from models.generated_columns import Generator
from models.value_model import is_held_out
from semcat.inference.column_types.value_evidence import Recognizers
from semcat.inference.column_types.vocabulary import ColumnType, TypeTree, builtin_types
from semcat.inference.samples import ColumnSample, TableSample

TYPES = {kind.name: kind for kind in builtin_types()}
# The labels of personal data that mean one type.
OF_PRIVACY = {
    "phone": "phone_number", "fax": "fax_number", "street": "street_address", "ip": "ip_address",
    "marital": "marital_status", "employer": "organization_name", "name": "full_name",
    "social": "social_handle", "health_id": "medical_record_number", "credential": "api_key",
    "email": "email", "first_name": "first_name", "last_name": "last_name", "city": "city",
    "state": "state", "country": "country", "postal_code": "postal_code", "age": "age",
    "birth_date": "birth_date", "gender": "gender", "language": "language", "religion": "religion",
    "job_title": "job_title", "username": "username", "password": "password",
    "national_id": "national_id", "ethnicity": "ethnicity",
}  # fmt: skip
_NO_HEADERS = (
    "",
    "",
    "col{}",
    "column_{}",
    "c{}",
    "field{}",
    "value",
    "data",
    "x",
    "f{}",
    "attr{}",
)
_VAGUE_HEADERS = ("code", "ref", "type", "name", "legacy_code", "number", "kind", "item", "info")
_OWNERS = ("", "", "", "", "customer", "billing", "primary", "vendor", "old", "usr", "applicant")
_SUBJECTS = {
    "full_name": TYPES["person"].subjects[:60],
    "organization_name": TYPES["organization"].subjects[:30],
    "place_name": TYPES["location"].subjects[:25],
}
_NAMED_THINGS = (
    *_SUBJECTS, "city", "country", "genre", "language", "brand", "department", "color", "species"
)  # fmt: skip
_LAYOUTS = (
    "first_name middle_name last_name", "honorific first_name last_name name_suffix",
    "last_name first_name", "street_address address_line_2 city state postal_code country",
    "street_address postal_code city", "latitude longitude", "longitude latitude",
    "full_name phone_number",
)  # fmt: skip


@dataclass(frozen=True)
class Case:
    """A label is a type, NO_TYPE, or None if unknown. A `coarse` one may hide a finer type."""

    group: str
    table: TableSample
    labels: list
    weight: float = 1
    coarse: bool = False
    own_types: tuple = ()


def real(data):
    """Tables with model-made labels, and socrata's with the labels that it publishes."""
    _, published, names = read_socrata(data / "columns/socrata", "train")
    seen = Counter()
    for each in [*labelled.to_fit(data), *labelled.written()]:
        if any(each.labels):
            yield Case(each.group, each.table, each.labels)
        labels = []
        for position, column in enumerate(each.table.columns):
            name = names.get(published.get((each.key, position)))
            seen[each.group, column.name] += 1  # portals publish one table many times over
            is_new = seen[each.group, column.name] < 3 and not each.labels[position]
            labels.append(name if name in TYPES and is_new else None)
        if any(labels):
            yield Case(each.group, each.table, labels, 0.8, coarse=True)


def personal():
    """Only some types are labelled in these, so they can teach no probability."""
    tables, marks = list(privacy_data.written()), defaultdict(list)
    for each in tables:
        for column, label in zip(each.table.columns, each.labels, strict=True):
            marks[column.words].append(bool(label))
    # A header such as `name` is as often of some type that has no label here.
    sure = {words for words, own in marks.items() if sum(own) > 0.8 * len(own)}
    for each in tables:
        labels = [
            OF_PRIVACY.get(label) if c.words in sure and c.data_type != "boolean" else None
            for c, label in zip(each.table.columns, each.labels, strict=True)
        ]
        if any(labels):
            yield Case(each.group, each.table, labels, 0.3)


def without_headers(case):
    columns = tuple(replace(column, name="") for column in case.table.columns)
    labels = [(c.present and y) or None for c, y in zip(columns, case.labels, strict=True)]
    # What the value model has learnt by heart makes it look surer than it is.
    weight = case.weight * (0.6 if is_held_out(case.group) else 0.25)
    return replace(case, table=TableSample("", columns), labels=labels, weight=weight)


def without_cells(case):
    columns = tuple(replace(column, values=()) for column in case.table.columns)
    return replace(case, table=replace(case.table, columns=columns), weight=case.weight / 5)


class Invented:
    """Generated tables, with headers that are plain, foreign, missing or misleading."""

    def __init__(self):
        self.draw, self.generator = random.Random(0), Generator(seed=1)
        self.lines, self.cells = _lines("columns.txt"), defaultdict(list)
        for name, _, cells in self.lines:
            self.cells[name].append(cells.split("^"))
        self.kinds = self.generator.kinds()
        self.holds = dict(zip(TYPES, Recognizers(TypeTree([])).holds, strict=True))

    def tables(self, count):
        for number in range(count):
            pairs = [self._listed() for _ in range(4)]
            pairs += [self._of_kind(kind) for kind in self.draw.sample(self.kinds, 2)]
            pairs += [self._named(kind) for kind in self.draw.sample(list(TYPES.values()), 2)]
            self.draw.shuffle(pairs)
            if number % 3 == 0:
                is_headed, place = number % 2, self.draw.randrange(len(pairs))
                layout = self.draw.choice(_LAYOUTS).split()
                pairs[place:place] = [self._of_kind(kind, is_headed, True) for kind in layout]
            if number % 25 == 0:  # a matrix of measurements that look like degrees
                kinds = self.draw.choices(["latitude", "longitude"], k=self.draw.randint(8, 20))
                pairs = [(self._of_kind(kind, False)[0], NO_TYPE) for kind in kinds]
            name = ""
            if number % 4 == 1:  # a lone `name` is what its table is named for
                column, label = self._of_kind(self.draw.choice(_NAMED_THINGS), True)
                name = f"{self.draw.choice(_SUBJECTS.get(label) or TYPES[label].headers[:1])}s"
                cells = (
                    column.values if number % 3 else self._filled(["{Word}", "{foreign} {last}"])
                )
                pairs.append((ColumnSample("name", cells), label))
            columns, labels = zip(*pairs, strict=True)
            yield Case(f"invented {number % 50}", TableSample(name, columns), labels, 0.3)

    def with_own_types(self, cases, rounds):
        """Real tables, in a catalog whose user has added types, with columns of those."""
        draw, lines = self.draw, _lines("own_types.txt")
        for number in range(rounds):
            chosen = draw.sample(lines, draw.choice([1, 2, 4, 6]))
            own = tuple(map(self._own_type, chosen))
            for case in draw.sample(cases, 5):
                pairs = list(zip(case.table.columns, case.labels, strict=True))[:14]
                for line, kind in draw.sample(
                    list(zip(chosen, own, strict=True)), len(own) // 2 + 1
                ):
                    pairs.insert(draw.randint(0, len(pairs)), self._own_column(line, kind))
                pairs.append(self._listed())
                columns, labels = zip(*pairs, strict=True)
                table = replace(case.table, columns=columns)
                yield Case(f"own {number % 50}", table, labels, 0.3, own_types=own)

    def _own_type(self, line):
        name, parent, description, _, pattern, cells = line
        draw, templates = self.draw, cells.split("^")
        examples = self.generator.fill(templates, 4) if pattern else draw.sample(templates, 5)
        fields = {"description": description, "examples": tuple(examples), "pattern": pattern}
        fields = [(field, value) for field, value in fields.items() if value]
        return ColumnType(
            name if draw.random() < 0.7 else f"kind_{draw.randrange(99999)}",
            parent if parent and draw.random() < 0.5 else None,
            sensitivity=draw.choice(["none", "personal"]),
            **dict(draw.sample(fields, draw.choice([1, 1, 2]))),
        )

    def _own_column(self, line, kind):
        """Its header is one that says nothing only if its cells would tell a reader."""
        *_, others, pattern, cells = line
        draw, templates = self.draw, cells.split("^")
        is_loose = pattern and max(map(len, self.generator.fill(templates, 5))) < 5
        is_shown = (kind.pattern or kind.examples) and not is_loose
        headers = [kind.name, *others.split(", ") * bool(kind.description or is_shown)]
        blank = draw.choice(_NO_HEADERS + _VAGUE_HEADERS).format(draw.randrange(20))
        header = draw.choice([self._styled(draw.choice(headers)), blank])
        if kind.examples and not pattern and draw.random() < 0.5:
            templates = [cell for cell in templates if cell not in kind.examples]
        column = ColumnSample(header, self._filled(templates))
        if header != blank or is_shown:
            return column, kind.name
        return column, NO_TYPE if is_loose and blank not in _VAGUE_HEADERS else None

    def _listed(self):
        draw = self.draw
        name, headers, cells = draw.choice(self.lines)
        own = TYPES[name].headers if name in TYPES else ()
        if headers != "*":
            header = draw.choice(headers.split(", "))
        elif own and draw.random() < 0.4:
            header = draw.choice(own)
        elif own and draw.random() < 0.45:  # it says nothing of the type, or misleads
            other = draw.choice(draw.choice(list(TYPES.values())).headers or own)
            words = self.generator.fill(["{word}", "{word} {word}"], 12)
            is_plain = TYPES[name].sensitivity != "none"  # and so no header may hide it
            header = draw.choice([*_VAGUE_HEADERS, *words, *[other] * 8 * is_plain])
        else:
            header = draw.choice(_NO_HEADERS).format(draw.randrange(20))
        return ColumnSample(self._styled(header), self._filled(cells.split("^"))), name

    def _of_kind(self, kind, is_headed=None, is_in_place=False):
        """Cells such as the value model learnt from. Without a header, only words are labelled."""
        draw, (cells,) = self.draw, self.generator.samples(kind, 1)
        if kind not in TYPES:
            return ColumnSample("", tuple(cells)), None
        if draw.random() < 0.6 if is_headed is None else is_headed:
            hints = TYPES[kind].hints[-8:]
            header = draw.choice(hints if hints and draw.random() < 0.3 else TYPES[kind].headers)
            return ColumnSample(self._styled(header), tuple(cells)), kind
        is_telling = len(set(cells)) > 2 and len(max(cells, key=len)) > 3 and cells[0][:1].isalpha()
        label = kind if is_telling or is_in_place else None
        if kind in ("latitude", "longitude") and not is_in_place:
            label = NO_TYPE
        return ColumnSample(draw.choice(_NO_HEADERS).format(1), tuple(cells)), label

    def _named(self, kind):
        """Any type under one of its own phrases, in any of their languages."""
        draw = self.draw
        if not kind.headers:
            return self._listed()
        owner = draw.choice([*_OWNERS, *self.generator.fill(["{word}"], 3)])
        header = self._styled(f"{owner} {draw.choice(kind.headers)}".strip())
        cells = self.cells[kind.name] if draw.random() < 0.5 else None
        if kind.data_types and draw.random() < 0.5:  # its storage outweighs a vague header
            header = draw.choice([header, "id", f"{owner}_id", "data", "value", "source"])
            return ColumnSample(header, (), draw.choice(kind.data_types)), kind.name
        if cells:
            return ColumnSample(header, self._filled(draw.choice(cells))), kind.name
        is_number = "number" in self.holds[kind.name] and draw.random() < 0.7
        return ColumnSample(header, (), "numeric" if is_number else "text"), kind.name

    def _filled(self, templates):
        cells = self.generator.fill(templates, self.draw.choice([1, 2, 3, 4, 6, 12, 30]))
        cells += self.generator.fill(templates, 9) * (len(set(cells)) == 1 < len(templates))
        if len(set(cells)) > 6 and self.draw.random() < 0.3:
            cells[3:5] = self.draw.choices(["unknown", "see notes", "0", "x", "n/a"], k=2)
        return tuple(cells)

    def _styled(self, header):
        words = header.replace("_", " ").split()
        capitals = [word.capitalize() for word in words]
        return self.draw.choice(["_".join(words)] * 3 + ["".join(capitals), " ".join(capitals)])


def _lines(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [[part.strip() for part in line.split("|")] for line in lines if line and line[0] != "#"]
