"""Each labelled table in other forms, so that a model learns no accident of how it was written."""

import random
import re
from collections import defaultdict
from dataclasses import replace

from semcat.inference.privacy.categories import CATEGORIES
from semcat.inference.samples import ColumnSample

_NAMELESS = ("", "data", "export", "Sheet1", "t", "table1", "import_2024", "records", "report")
_FLAGS = [("true", "false"), ("yes", "no"), ("Y", "N"), ("1", "0"), ("Yes", "No", "Unknown")]
_FLAG_FORMS = ("{}", "{}", "is_{}", "has_{}", "Is_{}", "{}_flag", "{}_yn", "{}_ind", "{}_status")
_FLAG_MARKS = re.compile(r"^(is|has)([_ ]|(?=(?-i:[A-Z][a-z])))|[_ ]?(flag|_yn|_ind)$", re.I)


class Variations:
    def __init__(self, tables):
        self.tables, self.draw = tables, random.Random(0)
        # Cells for the tables that were written without; flags for other tables of people.
        self.cells, self.flags = defaultdict(list), defaultdict(list)
        for each in tables:
            for column, label in zip(each.table.columns, each.labels, strict=True):
                if column.distinct:
                    self.cells[_likeness(column, label)].append(column.distinct)
                is_special = bool(label and CATEGORIES[label].special)
                if column.data_type == "boolean" and each.is_written and is_special == bool(label):
                    self.flags[each.group, each.subject].append((column, label))

    def forms(self):
        """Each as a labelled table, the name of its form, and its weight."""
        for each in self.tables:
            columns = each.table.columns
            yield each, "whole", 1
            bare = [ColumnSample(column.name) for column in columns]
            yield self._renamed(each, bare, 0.3), "names only", 0.5
            loaded = list(map(self._loaded, columns, each.labels))
            yield self._narrowed(self._renamed(each, loaded, 0.15)), "some columns", 0.7
            if any(column.values for column in columns):
                unheaded = [replace(c, name="") if self.draw.random() < 0.7 else c for c in loaded]
                yield self._renamed(each, unheaded, 1), "few headers", 0.25
            if each.subject == "person" and each.is_written:
                yield self._with_flags(self._narrowed(self._renamed(each, loaded, 0.2))), "flags", 1

    def _renamed(self, each, columns, share):
        name = self.draw.choice(_NAMELESS) if self.draw.random() < share else each.table.name
        return replace(each, table=replace(each.table, name=name, columns=tuple(columns)), keys={})

    def _narrowed(self, each):
        count = len(each.labels)
        most = self.draw.randint(min(count, 3), min(count, 12))
        kept = sorted(self.draw.sample(range(count), most))
        return replace(
            each,
            table=replace(each.table, columns=tuple(each.table.columns[i] for i in kept)),
            labels=[each.labels[i] for i in kept],
            marked={new: True for new, old in enumerate(kept) if each.marked.get(old)},
        )

    def _with_flags(self, each):
        """Those of its own system are moved to it, so that no fold sees another's."""
        own = self.flags[each.group, "person"] + self.flags[each.group, "about"]
        added = self.draw.sample(own, min(len(own), self.draw.randint(2, 6)))
        columns = (*each.table.columns, *(self._loaded(*flag) for flag in added))
        labels = [*each.labels, *(label for _, label in added)]
        return replace(each, table=replace(each.table, columns=columns), labels=labels)

    def _loaded(self, column, label):
        """As a file would give it: with cells, and with no key declared."""
        if column.data_type == "boolean":
            name = self.draw.choice(_FLAG_FORMS).format(_FLAG_MARKS.sub("", column.name))
            cells = self.draw.choice(_FLAGS)
            kind = {"true": "boolean", "1": "bigint"}.get(cells[0], "text")
            return ColumnSample(name, (*cells, *self.draw.choices(cells, k=9)), kind)
        like = self.cells.get(_likeness(column, label), [()])
        return ColumnSample(column.name, column.values or self.draw.choice(like), column.data_type)


def _likeness(column, label):
    """Equal for columns whose cells could be swapped."""
    if column.data_type != "text":
        return column.data_type, column.data_type == "integer" and column.words.endswith("id")
    return label, "" if label and not CATEGORIES[label].special else column.words
