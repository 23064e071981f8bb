"""Whose rows each table holds: by its own names, and by the keys that lead from it to people."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

LIKELY = 0.5


class Subject(NamedTuple):
    """The probabilities, by a table's names alone, that its rows are people, and about people."""

    person: float
    about: float


class Key(NamedTuple):
    """`leads` is high for a `patient_id`, and low for a `created_by`: see Reading."""

    table: int
    target: int
    column: int
    target_column: int
    confidence: float
    leads: float


class Owner(NamedTuple):
    """`linked` is the share of the doubt about a table's own names that its keys take away.

    `person` is the table of people that `path` leads to. A table of people is its own.
    """

    about: float
    linked: float
    person: int | None
    path: tuple[Key, ...]


Step = tuple[int, int, float, Key]  # from a table that is reached, to one more, and its strength


def owners(subjects: Mapping[int, Subject], keys: Iterable[Key]) -> dict[int, Owner]:
    """Ties go to the earlier of `subjects`, and of `keys`."""
    keys = [key for key in keys if key.table in subjects and key.target in subjects]
    down = [(key.target, key.table, key.confidence * key.leads, key) for key in keys]
    about = _strongest({table: own.about for table, own in subjects.items()}, down)
    # A table of addresses is reached against a key, but a look-up list is no one's.
    up = [(k.table, k.target, k.confidence * subjects[k.target].about / 2, k) for k in keys]
    people = {table: 1.0 for table, own in subjects.items() if own.person >= LIKELY}
    paths = _strongest(people, [step for step in down + up if about[step[1]][0] >= LIKELY])
    return {
        table: Owner(
            round(about[table][0], 3),
            round((about[table][0] - own.about) / (1 - own.about or 1), 2),
            *paths.get(table, (0, None, ()))[1:],
        )
        for table, own in subjects.items()
    }


def _strongest(
    starts: Mapping[int, float], steps: Sequence[Step]
) -> dict[int, tuple[float, int, tuple[Key, ...]]]:
    """For each table: the greatest product along a path from a start, the start, the path back."""
    onward = defaultdict(list)
    for step in steps:
        onward[step[0]].append(step)
    found: dict[int, tuple[float, int, tuple[Key, ...]]] = {}
    queue: list[tuple[float, int, int, int, tuple[Key, ...]]] = sorted(
        (-strength, turn, table, table, ()) for turn, (table, strength) in enumerate(starts.items())
    )
    turn = len(queue)
    while queue:
        weakness, _, table, start, path = heapq.heappop(queue)
        if table not in found:
            found[table] = (-weakness, start, path)
            for _, other, strength, key in onward[table]:
                turn += 1
                heapq.heappush(queue, (weakness * strength, turn, other, start, (key, *path)))
    return found
