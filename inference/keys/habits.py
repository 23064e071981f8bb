"""What the rest of a schema says for a candidate: its rivals, its namesakes and its habits.

All of it is counted over the first scorer's probabilities, in which a known key has 1.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping

from ..scoring import Features
from .candidates import Candidate
from .tables import Column

IN_LONGER_KEY = "it is a part of a longer key"

_Columns = tuple[Column, ...]


class Habits:
    def __init__(self, odds: Mapping[Candidate, float]) -> None:
        self._choices: dict[_Columns, dict[_Columns, float]] = defaultdict(dict)
        for candidate, probability in odds.items():
            self._choices[candidate.columns][candidate.keys] = probability
        self._counts: Counter[Hashable] = Counter()
        self._shares: dict[Candidate, float] = {}
        for candidate, probability in odds.items():
            total = max(1, sum(self._choices[candidate.columns].values()))
            self._shares[candidate] = probability if candidate.condition else probability / total
            self._counts.update(
                dict.fromkeys(_tallies(candidate).values(), self._shares[candidate])
            )
            if len(candidate.columns) > 1:
                parts = (("part", column) for column in candidate.columns)
                self._counts.update(dict.fromkeys(parts, self._shares[candidate]))
        for table in {candidate.table for candidate in odds}:
            for column in table.columns.values():
                if column.hashes or not table.row_count:
                    self._counts.update(_groups(column).values())

    def of(self, candidate: Candidate) -> Features:
        columns, keys, _ = candidate
        choices, share = self._choices[columns], self._shares[candidate]
        rivals = {other: p for other, p in choices.items() if other != keys}
        rival = max(rivals, key=rivals.__getitem__, default=None)
        others = {
            name: max(0, self._counts[tally] - share) for name, tally in _tallies(candidate).items()
        }
        peers = {
            name: max(0, self._counts[group] - 1) for name, group in _groups(columns[-1]).items()
        }
        onward = self._choices.get(keys, {})
        found = {
            "it is likely by itself": choices[keys],
            "it has the lead": choices[keys] - max(rivals.values(), default=0),
            "it has rivals": sum(rivals.values()),
            "others refer to the key": math.log1p(others["key"]),
            "the key refers to another": max(onward.values(), default=0),
            "the key refers to it": onward.get(columns, 0),
            "the key refers to a rival": max((onward.get(other, 0) for other in rivals), default=0),
            "a rival refers to the key": max(
                (self._choices.get(o, {}).get(keys, 0) for o in rivals), default=0
            ),
            "others refer to it": math.log1p(self._counts["key", columns]),
            "its table refers to the key already": others["table and key"],
            IN_LONGER_KEY: (len(columns) == 1) * self._counts["part", columns[0]],
            "its parts are references": min(
                max(self._choices.get((part,), {}).values(), default=0) for part in columns
            )
            * (len(columns) > 1),
            "it has namesakes": math.log1p(peers["name"]),
            "its namesakes refer to the key": others["name and key"] / (peers["name"] + 1),
            "its namesakes refer elsewhere": (others["name"] - others["name and key"])
            / (peers["name"] + 1),
            "names that end alike refer to the key": others["ending and key"]
            / (peers["ending"] + 1),
            "names made alike are references here": others["habit"] / (peers["habit"] + 2),
            "references here are named so": others["habit"] / (others["schema"] + 2),
            "references here are spelled so": (others["spelling"] + 1) / (others["schema"] + 2),
            "its table has other references": others["table"],
        }
        if rival:
            ours, theirs = candidate.target, rival[0].table
            found |= {
                "the key has more references than its rival": math.log1p(others["key"])
                - math.log1p(max(0, self._counts["key", rival] - rivals[rival])),
                "the table is longer than its rival": math.log(
                    ((ours.row_count or 0) + 1) / ((theirs.row_count or 0) + 1)
                ),
                "the table is wider than its rival": math.log(
                    len(ours.headers) / len(theirs.headers)
                ),
                "its rival's key has the same name": rival[-1].name.spelled
                == keys[-1].name.spelled,
            }
        return found


def _groups(column: Column) -> dict[str, Hashable]:
    name, schema = column.name, column.table.place[:2]
    parts = {"name": name.spelled, "ending": (name.words[-1:], name.habit), "habit": name.habit}
    return {kind: ("columns", kind, schema, part) for kind, part in parts.items()}


def _tallies(candidate: Candidate) -> dict[str, Hashable]:
    """What its probability is added to."""
    column, keys, schema = candidate.column, candidate.keys, candidate.table.place[:2]
    name, ending = column.name, (column.name.words[-1:], column.name.habit)
    parts = {
        "key": keys,
        "table": candidate.table,
        "table and key": (candidate.table, keys),
        "name": (schema, name.spelled),
        "name and key": (schema, name.spelled, keys),
        "ending and key": (schema, ending, keys),
        "habit": (schema, name.habit),
        "spelling": (schema, name.spelled == keys[-1].name.spelled),
        "schema": schema,
    }
    return {kind: (kind, part) for kind, part in parts.items()}
