"""Whose rows each table holds: by its own names, and by the keys that lead from it to people."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..scoring import LIKELY


class Subject(NamedTuple):
    """The probabilities, by a table's names alone, that its rows are people, and about people."""

    person: float
    about: float


class Key(NamedTuple):
    """`leads` is high for a `patient_id`, and low for a `created_by`: see Reading.

    A view has a key with no columns to each table that it reads.
    """

    table: int
    target: int
    columns: Sequence[int]
    target_columns: Sequence[int]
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


Reached = tuple[float, int, tuple[Key, ...]]  # how strongly, from which table, and the way back
Step = tuple[int, int, float, Key]  # from a table that is reached, to one more, and its strength


def owners(subjects: Mapping[int, Subject], keys: Iterable[Key]) -> dict[int, Owner]:
    """Ties go to the earlier of `subjects`, and of `keys`."""
    keys = [key for key in keys if key.table in subjects and key.target in subjects]
    down = [(key.target, key.table, key.confidence * key.leads, key) for key in keys]
    linked = _strongest({table: (own.person, table, ()) for table, own in subjects.items()}, down)
    about = {table: max(own.about, linked[table][0]) for table, own in subjects.items()}
    people = {table: (1, table, ()) for table, own in subjects.items() if own.person >= LIKELY}
    # A table of addresses is reached against a key, but nothing is through it: shops have them too.
    up = [(k.table, k.target, k.confidence * subjects[k.target].about / 2, k) for k in keys]
    paths: Mapping[int, Reached] = people
    for steps in (down, up):
        joins = [step for step in steps if step[3].columns and about[step[1]] >= LIKELY]
        paths = {**_strongest(paths, joins), **paths}
    return {
        table: Owner(
            round(about[table], 3),
            round((about[table] - own.about) / (1 - own.about or 1), 2),
            *paths.get(table, (0, None, ()))[1:],
        )
        for table, own in subjects.items()
    }


def _strongest(starts: Mapping[int, Reached], steps: Sequence[Step]) -> dict[int, Reached]:
    """Each table that can be reached, by the path with the greatest product of strengths."""
    onward = defaultdict(list)
    for step in steps:
        onward[step[0]].append(step)
    found: dict[int, Reached] = {}
    queue = sorted(
        (-strength, turn, table, start, path)
        for turn, (table, (strength, start, path)) in enumerate(starts.items())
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
