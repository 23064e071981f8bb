"""The examples for the key scorers, and their fit."""

import random
from collections import Counter

from benchmarks.keys_data import LARGE, SECRET, Catalog, Database, read_databases, read_rows
from models import scorers
from models.keys import variations, written
from semcat.inference.keys import primary, references
from semcat.inference.keys.sketches import can_be_key

# The other databases' licences allow no fit.
GROUPS = ("adventureworks", "fineract", "netbox", "ofbiz", "oracle")
_REAL = 3  # how much more a real database weighs than a written one
RISING = {
    "it is named after the table", "it has the table's whole name", "it is named after the key",
    "its name ends with that of the table", "its name ends that of the table",
    "its name ends with that of the key", "its words are in the name of the table",
    "it has the words of the table", "its last word is that of the table",
    "its name is the table's within their group", "it is spelled like the key",
    "its meaning is close to the table's", "it is named for a person's role",
    "it is named for a row of its own table", "it refers to a primary key",
    "many of its values are in the key", "another column names the table",
    "known keys of its name refer to the key", "it is likely by itself",
    "it has the lead", "others refer to the key",
    "its namesakes refer to the key", "names that end alike refer to the key",
    "names made alike are references here", "a rival refers to the key",
    "the key has more references than its rival", "it is named like a reference",
    "it repeats a code that the table lists",
    "it is the table's own id", "the table is the root of those that share its key",
    "its values would hardly be in the key by chance", "it spreads over the key",
}  # fmt: skip


def databases(data):
    """Each real one, each written one filled in two ways, some renamed, and unrelated files."""
    real = [each for each in read_databases(data / "databases/keyed") if each.group in GROUPS]
    full, seeded = [*written.databases(0, "full")], [*written.databases(1, "seeded")]
    draw = random.Random(0)
    again = [*real, *(each for each in real if len(each.tables) < 100), *full[::4], *seeded[1::3]]
    restyled = [variations.restyled(each, draw) for each in again]
    small = [each for each in full if len(each.tables) < LARGE]
    numbered = [variations.numbered(each, draw) for each in small[::2]]
    return [*real, *full, *seeded, *restyled, *numbered, *_open_data(data)]


def fit(databases):
    """The scorer of primary keys, and the two of references."""
    model = _fit_primary([each for each in databases if any(t.key for t in each.tables.values())])
    catalogs = list(_catalogs(databases, model))
    examples = [
        (catalog, candidate, features)
        for catalog in catalogs
        for found in references.described(catalog.tables, (), catalog.known, SECRET)
        for candidate, features in found.items()
    ]
    first, odds = _fit_references(examples)
    likely = {catalog: {} for catalog in catalogs}
    for (catalog, candidate, features), probability in zip(examples, odds, strict=True):
        likely[catalog][candidate] = probability, features
    examples = []
    for catalog, own in likely.items():
        kept = references.shortlist({candidate: p for candidate, (p, _) in own.items()})
        rows, _ = references.in_context({c: own[c] for c in kept}, catalog.known, catalog.probe)
        examples += [(catalog, *row) for row in rows.items()]
    return model, first, _fit_references(examples)[0]


def _fit_primary(databases):
    rows, labels, owners = [], [], []
    draw = random.Random(0)
    reordered = [variations.reordered(each, draw) for each in databases[1::6]]
    for database in [*databases, *reordered, *map(variations.emptied, databases[::4])]:
        for name, table in database.tables.items():
            sample, headers = table.sample(name), list(table.cells)
            usable = [i for i, column in enumerate(sample.columns) if can_be_key(column)]
            for height in {min(table.count, most) for most in (200, primary.CHECKED_ROWS)}:
                cells = {i: table.cells[headers[i]][:height] for i in usable}
                for key, features in primary.candidates(sample, table.count, cells).items():
                    rows.append(features)
                    labels.append({headers[i] for i in key} == set(table.key))
                    owners.append(database)
    return _fit(rows, labels, owners, "primary keys")[0]


def _fit_references(examples):
    labels = [_label(catalog, candidate) for catalog, candidate, _ in examples]
    owners = [catalog.owners[candidate.table] for catalog, candidate, _ in examples]
    return _fit([features for *_, features in examples], labels, owners, "references")


def _fit(rows, labels, owners, what):
    """A database weighs as the root of its size, so that no single one sets the habits."""
    sizes = {each.name: len(each.tables) for each in owners}
    weights = [
        (label is not None) * (_REAL if each.group in GROUPS else 1) / sizes[each.name] ** 0.5
        for label, each in zip(labels, owners, strict=True)
    ]
    print(
        f"{len(rows):,} candidates for {what}, {Counter(labels)[True]:,} of them true", flush=True
    )
    groups = [each.group for each in owners]
    return scorers.fit(
        rows, list(map(bool, labels)), groups, weights, RISING, trees=160, depth=5, share=0.3
    )


def _catalogs(databases, model):
    """Each database alone with no keys, and again among others, as people really have them."""
    draw = random.Random(0)
    for database in databases:
        yield Catalog(model).add(database)
        if LARGE <= len(database.tables) < 100 and draw.random() < 0.4:
            own = variations.idiomatic(database, draw)
            yield Catalog(model).add(own, True, _some_keys(own, 0.5, draw))
    shuffled = draw.sample(databases, len(databases))
    for start in range(0, len(shuffled), 8):
        catalog = Catalog(model)
        for each in {each.name: each for each in shuffled[start : start + 8]}.values():
            for vary, chance in variations.VARIATIONS.items():
                each = vary(each, draw) if each.foreign_keys and draw.random() < chance else each
            share = draw.choice([0, 0, 0.4, 0.7])
            declared = _some_keys(each, share, draw)
            places = draw.choice(
                [[(each.name, "")]] * 7
                + [[(each.name, schema) for schema in "abc"]] * 2
                + [[(f"{each.name} {number}", "") for number in range(4)]]
            )
            has_keys = bool(share) or draw.random() < 0.6
            catalog.add(each, has_keys, declared, lambda _, places=places: draw.choice(places))
        yield catalog


def _some_keys(database, share, draw):
    return [k for k in sorted(database.foreign_keys, key=variations.order) if draw.random() < share]


def _label(catalog, candidate):
    """Makers leave many references undeclared, and a key of several columns implies others.

    So one is no example at all if its column has no key of its own and is named after the target.
    """
    truth, database = catalog.truth(candidate), catalog.owners[candidate.table]
    if (
        truth is not False
        or len(candidate.columns) > 1
        or database is not catalog.owners[candidate.target]
    ):
        return truth
    (column,), (key,) = candidate[:2]
    sizes = [
        len(pairs)
        for table, _, pairs in database.foreign_keys
        if table == candidate.table.place[2] and column.identifier in dict(pairs)
    ]
    named = "".join(key.name.words or key.table.core)
    is_evident = (
        key is key.table.key
        and key.table.family[:1] in ([], [key.table])
        and column.name.text.endswith(named)
    )
    is_doubtful = (
        database.group in GROUPS and column.name.is_marked and column is not column.table.key
    )
    return None if is_evident and 1 not in sizes and (sizes or is_doubtful) else False


def _open_data(data):
    """Folders of files that have nothing to do with each other."""
    paths = {path.parent: path for path in sorted(data.glob("files/fivethirtyeight/*/*.csv"))}
    tables = [(path.stem, read_rows(path)) for path in paths.values()]
    for start in range(0, len(tables), 15):
        yield Database(f"open data {start}", "open data", dict(tables[start : start + 15]))
