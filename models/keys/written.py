"""Fills the model-written schemas in schemas/ with rows, as applications and people fill tables.

After a `# title`, each line is a table: `name ROWS | column; column; ...`. A column is

    name:kind                   one that refers to nothing; `_values` has the kinds
    name>table, name>table.key  a foreign key
    a+b>table                   a composite one, which may use a column again
    kind+id@table/table         a polymorphic one

`*` before a name puts it in the primary key. `?` at the end means mostly null, and `!` unique.
"""

import random
import re
import string
import uuid
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from benchmarks.keys_data import Database, Rows, foreign_key
from semcat.inference.text import singular
from semcat.inference.text.lexicon import english

_COLUMN = re.compile(r"([^:>@]+)([:>@])([^?!]+)([?!]*)")
COMMON_WORDS = sorted(word for word in english() if word.isalpha() and len(word) > 3)[::25]
_MOST_ROWS = 700
_TYPES = {"date": "date", "time": "timestamp", "money": "numeric"}


class _Part(NamedTuple):
    names: list
    sign: str
    what: str
    flags: str


def databases(seed, size):
    """`size` is `full`, or `seeded`: the few rows of a new installation."""
    for path in sorted(Path(__file__).with_name("schemas").glob("*.txt")):
        blocks = re.split(r"(?m)^#.*\n", path.read_text("utf-8"))
        for number, block in enumerate(filter(str.strip, blocks)):
            name = f"{path.stem} {number}"
            yield _Filler(block, random.Random(f"{name} {seed}"), size).database(name)


class _Filler:
    def __init__(self, text, draw, size):
        self.draw, self.is_seeded = draw, size == "seeded"
        self.parts, self.keys, self.counts, self.rows, self.found = {}, {}, {}, {}, set()
        self.null, self.has_orphans = draw.choice([None] * 5 + ["0"]), draw.random() < 0.2
        self.has_offsets, self.has_gaps = draw.random() < 0.25, draw.random() < 0.4
        self.spell = draw.choice(
            [str, singular, lambda table: singular(table).title().replace("_", "")]
        )
        for line in filter(str.strip, text.splitlines()):
            head, _, rest = line.partition("|")
            name, count = head.split()
            parts = [_COLUMN.fullmatch(each.strip()).groups() for each in rest.split(";")]
            self.keys[name] = tuple(dict.fromkeys(re.findall(r"\*([^+:>@]+)", rest)))
            self.parts[name] = [_Part(n.replace("*", "").split("+"), *more) for n, *more in parts]
            few = draw.choice([1, 2, 3, 5, 8, 15, 40, _MOST_ROWS])
            self.counts[name] = min(int(count), few if self.is_seeded else _MOST_ROWS)

    def database(self, name):
        tables = {}
        for table, parts in self.parts.items():
            rows = self.with_keys(table)
            self.fill(table, rows, [part for part in parts if not self.is_early(table, part)])
            headers = dict.fromkeys(header for part in parts for header in part.names)
            shuffled = self.draw.sample(rows, len(rows))
            cells = {header: [row.get(header) for row in shuffled] for header in headers}
            types = {part.names[0]: _TYPES.get(part.what, "text") for part in parts}
            tables[table] = Rows(cells, types, self.keys[table])
        return Database(name, name, tables, self.found)

    def is_early(self, table, part):
        is_target = part.sign == ":" and "!" in part.flags
        return is_target or (
            not set(part.names).isdisjoint(self.keys[table])
            and (set(part.names) <= set(self.keys[table]))
        )

    def with_keys(self, table):
        """The table's rows with the columns that others may refer to."""
        if table not in self.rows:
            rows = self.rows[table] = [{} for _ in range(self.counts[table])]
            self.fill(table, rows, [p for p in self.parts[table] if self.is_early(table, p)])
            if key := self.keys[table]:
                self.fill(
                    table, rows, [p for p in self.parts[table] if {*p.names} & {*key} - {*rows[0]}]
                )
                unique = {tuple(map(row.get, key)): row for row in rows}
                rows[:] = [row for own, row in unique.items() if all(own)] or rows[:1]
        return self.rows[table]

    def fill(self, table, rows, parts):
        key = self.keys[table]
        for part in sorted(parts, key=lambda part: (part.sign == ":", -len(part.names))):
            is_unique = "!" in part.flags or tuple(part.names) == key
            share = self.draw.choice([0.03, 0.1, 0.3, 0.6]) if "?" in part.flags else 1
            some = [row for i, row in enumerate(rows) if not i or self.draw.random() < share]
            if part.sign == ">":
                self.refer(table, some, part, is_unique)
            elif part.sign == "@":
                for i, target in enumerate(targets := part.what.split("/")):
                    own = some[i :: len(targets)]
                    self.refer(table, own, part._replace(names=part.names[1:], what=target), False)
                    for row in own:
                        row[part.names[0]] = self.spell(target)
            else:
                (name,) = part.names
                is_free = is_unique or (name in key and self.draw.random() < 0.3)
                values = self.values(part.what, len(some), is_free)
                if part.what == "seq" and name in key[1:]:
                    seen = Counter()
                    groups = (tuple(map(row.get, key[: key.index(name)])) for row in some)
                    values = [seen.update([group]) or seen[group] for group in groups]
                for row, value in zip(some, values, strict=True):
                    row.setdefault(name, str(value))
            if part.sign == ">" and self.null and part.names[-1] not in key:
                for row in rows:
                    row.setdefault(part.names[-1], self.null)

    def refer(self, table, rows, part, is_unique):
        draw, (target, _, column) = self.draw, part.what.partition(".")
        keys = (column,) if column else self.keys[target]
        if rows:
            self.found.add(foreign_key(table, part.names, target, keys))
        parents = [own for row in self.with_keys(target) if all(own := [*map(row.get, keys)])]
        habit = draw.choice(
            ["all", "all", "all", "skewed", "few"] + ["few", "one"] * 2 * self.is_seeded
        )
        if table == target or not (is_unique or set(part.names) <= set(self.keys[table])):
            most = {"few": draw.randint(2, 6), "one": 1}.get(habit, len(parents))
            most = min(most, 1 + len(parents) // 3) if table == target else most
            parents = (
                parents[:most]
                if draw.random() < 0.6
                else draw.sample(parents, min(most, len(parents)))
            )
        elif is_unique and draw.random() < 0.6:
            draw.shuffle(parents)
        orphans = self.has_orphans * draw.choice([0, 0, 0.02, 0.1])
        fixed = [i for i, name in enumerate(part.names) if rows and name in rows[0]]
        groups = defaultdict(list)
        for parent in reversed(parents):
            groups[tuple(parent[i] for i in fixed)].append(parent)
        for row in rows:
            if own := groups[tuple(row.get(part.names[i]) for i in fixed)]:
                place = int(len(own) * draw.random() ** (3 if habit == "skewed" else 1))
                *first, last = own.pop() if is_unique else own[-1 - place]
                last += str(draw.randint(10, 99)) * (draw.random() < orphans)
                for name, value in zip(part.names, (*first, last), strict=True):
                    row.setdefault(name, value)

    def values(self, kind, count, is_unique):
        draw = self.draw

        def letters(size):
            return "".join(draw.choices(string.ascii_uppercase, k=size))

        def words(size):
            return " ".join(draw.choices(COMMON_WORDS, k=size))

        if kind == "serial" or (kind in ("seq", "small", "count", "stray") and is_unique):
            start = draw.choice([1, 10, 100, 101, 1000, 10001]) if self.has_offsets else 1
            room = int(count * draw.choice([1, 1, 1.2, 2, 6])) if self.has_gaps else count
            return sorted(draw.sample(range(start, start + room), count))
        prefix, size, digits = letters(2), draw.randint(2, 4), draw.randint(3, 9)
        low, few = draw.randint(0, 1), draw.randint(1, 6)
        many, case = draw.choice([3, 8, 20, 60, 400]), draw.choice([str.lower, str.upper])
        if kind in ("stray", "small", "count") and draw.random() < 0.5:
            # Small integers often fill the range of some table's keys by chance.
            low, few = (
                1,
                draw.choice([n for n in self.counts.values() if 1 < n < min(60, count)] or [few]),
            )
            kind = "small"
        make = {
            "uuid": lambda: uuid.UUID(int=draw.getrandbits(128)),
            "code": lambda: f"{prefix}-{draw.randrange(10 ** (size + 1))}",
            "abbr": lambda: letters(size + (count > 300)),
            "word": lambda: case(words(size // 2).replace(" ", "_")),
            "number": lambda: draw.randrange(10 ** max(digits, len(str(count)) + 1)),
            "stray": lambda: draw.randint(1, many),
            "count": lambda: low + int(many * draw.random() ** (size - 1)),
            "small": lambda: draw.randint(low, few),
            "flag": lambda: draw.randint(0, 1),
            "seq": lambda: draw.randint(low, min(count, many)),
            "year": lambda: 2025 - draw.randrange(max(few * 4, count * is_unique)),
            "money": lambda: f"{draw.random() * 900:.2f}",
            "name": lambda: words(size - 1).title(),
            "category": lambda: words(1),
            "text": lambda: words(draw.randint(2, 5 * size)),
            "date": lambda: (datetime(2020, 1, 1) + timedelta(draw.randrange(2000))).date(),
            "time": lambda: datetime(2020, 1, 1) + timedelta(seconds=draw.randrange(10**8)),
        }[kind]
        if is_unique:
            found = list(dict.fromkeys(make() for _ in range(3 * count)))
            return (found * count)[:count]
        pool = few if kind == "category" else many if kind in ("abbr", "word") else count
        return (
            draw.choices([make() for _ in range(pool)], k=count)
            if pool < count
            else [make() for _ in range(count)]
        )
