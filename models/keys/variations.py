"""Databases as people really have them: in part, empty, reordered, or named otherwise."""

from collections import Counter
from dataclasses import replace

from benchmarks.keys_data import Database, Rows
from models.keys.written import COMMON_WORDS
from semcat.inference.keys.names import WORDS, column_names, written


def order(key):
    return *key[:2], sorted(key[2])


def emptied(database, _=None):
    tables = {n: t._replace(cells=dict.fromkeys(t.cells, ())) for n, t in database.tables.items()}
    return replace(database, tables=tables)


def _partial(database, draw):
    """Without some tables, so that references to them lead nowhere."""
    tables = {name: table for name, table in database.tables.items() if draw.random() < 0.7}
    kept = {key for key in database.foreign_keys if {*key[:2]} <= tables.keys()}
    onward = {(key[0], name): key for key in database.foreign_keys for name, _ in key[2]}
    # What referred to a table that extends another still refers to that other.
    implied = {
        (table, further[1], frozenset({(ours, dict(further[2])[theirs])}))
        for table, target, pairs in database.foreign_keys - kept
        for ours, theirs in pairs
        if (further := onward.get((target, theirs)))
    }
    return replace(database, tables=tables, foreign_keys=kept, ignored=database.ignored | implied)


def reordered(database, draw):
    def cells(table):
        return dict(draw.sample([*table.cells.items()], len(table.cells)))

    return replace(
        database, tables={n: t._replace(cells=cells(t)) for n, t in database.tables.items()}
    )


def numbered(database, draw):
    """With a row number before the natural key, as a warehouse or an export adds one."""
    header = draw.choice(["id", "id", "row_id", "index"])

    def with_number(table):
        has_one = any(not name.words for name in column_names([*table.cells]))
        if has_one or header in table.cells or len(table.key) != 1 or draw.random() < 0.4:
            return table
        numbers = draw.sample(range(1, table.count + 1), table.count)
        return Rows({header: [*map(str, numbers)]} | table.cells, table.types, (header,))

    def is_serial(table):
        return all((cell or "").isdigit() for cell in table.cells[table.key[0]][:5])

    tables = {
        n: t if not t.key or is_serial(t) else with_number(t) for n, t in database.tables.items()
    }
    return replace(database, tables=tables)


def _unnamed(database, draw):
    """Where the values alone show a reference, its header says nothing."""
    columns = {}
    for table, _, pairs in sorted(database.foreign_keys, key=order):
        for name, _ in pairs if len(pairs) == 1 else ():
            values = set(filter(None, database.tables[table].cells[name]))
            if len(values) > 5 and min(map(len, values)) > 5:
                columns[table, name] = f"{draw.choice(['c', 'column_', 'field'])}{len(columns)}"
    return _renamed(database, {}, columns)


def idiomatic(database, draw):
    """A header that many tables refer by becomes a word of this schema's own."""
    uses = Counter(name for *_, pairs in database.foreign_keys for name, _ in pairs)
    words = {
        n: draw.choice(COMMON_WORDS) for n in sorted(uses) if uses[n] > 2 and draw.random() < 0.7
    }
    columns = {
        (table, name): words[name]
        for table, _, pairs in database.foreign_keys
        for name, _ in pairs
        if name in words and words[name] not in database.tables[table].cells
    }
    return _renamed(database, {}, columns if len({*words.values()}) == len(words) else {})


def restyled(database, draw):
    """In another habit of naming: `customer_id` as `fk_customer`, `customerid` or `customer`."""
    style = draw.choice(["{}", "{}", "{}", "{}_id", "{}_id", "{}id", "fk_{}", "id_{}", "{}_ref"])
    own_key, gap = draw.choice(["id", "id", "id", "rowid", "pk", None]), draw.choice(["_", "_", ""])
    # Applications name their tables after themselves, or after their modules.
    prefixes = [draw.choice(["app_", "x_", "core_"])], ["base_", "res_", "main_", "ext_", "misc_"]
    prefixes = draw.choice([[""], *prefixes])
    referring = {(table, name) for table, _, pairs in database.foreign_keys for name, _ in pairs}
    tables, columns = {}, {}
    for name, table in database.tables.items():
        tables[name] = draw.choice(prefixes) + gap.join(written(name))
        taken = set(table.cells)
        for header, parsed in zip(table.cells, column_names([*table.cells]), strict=True):
            words = [word for word in written(header) if word not in WORDS["markers"]]
            if parsed.is_marked and words and len(words) < len(written(header)):
                is_own = table.key == (header,) and (name, header) not in referring
                new = (is_own and own_key) or style.format(gap.join(words))
                columns[name, header] = header if new in taken else new
                taken.add(new)
    return _renamed(database, tables if len({*tables.values()}) == len(tables) else {}, columns)


def _renamed(database, tables, columns):
    def new(table, names):
        return tuple(columns.get((table, name), name) for name in names)

    def keys(own):
        return {
            (
                tables.get(table, table),
                tables.get(target, target),
                frozenset((*new(table, [ours]), *new(target, [theirs])) for ours, theirs in pairs),
            )
            for table, target, pairs in own
        }

    renamed = {
        tables.get(name, name): Rows(
            *(dict(zip(new(name, own), own.values(), strict=True)) for own in table[:2]),
            new(name, table.key),
        )
        for name, table in database.tables.items()
    }
    return Database(
        database.name, database.group, renamed, keys(database.foreign_keys), keys(database.ignored)
    )


# With the chance of each.
VARIATIONS = {
    _unnamed: 0.25,
    numbered: 0.3,
    _partial: 0.6,
    reordered: 0.1,
    emptied: 0.15,
}
