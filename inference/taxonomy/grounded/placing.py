"""Each table's type in a vocabulary, its role and its owner, by the fitted models."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, islice, starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ...encoders.text import TextEncoder
from ...scoring import LIKELY, Features, Scorer, matrix
from ..model import Placement
from ..vocabulary import RECORD, Vocabulary, builtin_vocabulary
from . import candidates
from .candidates import NAME_WORDS, OWN_CLASS, Candidate, Seen
from .network import ROLES, Network
from .titles import BEFORE_HEAD, COMMENT, HEAD, WHOLE

FOLDER = Path(__file__).parent
_LEAST_CONFIDENCE = 0.2
_DEPENDENT = ("link", "detail", "log")
_BATCH = 4096
_Path = tuple[str, ...]


class Models(NamedTuple):
    """`owners` says whether a table belongs to another, and `parts` whether it has its type too."""

    network: Network
    owners: Scorer
    parts: Scorer
    roles: Scorer
    types: Scorer


@cache
def shipped() -> Models:
    network, *scorers = (FOLDER / f"{name}.safetensors" for name in Models._fields)
    return Models(Network.load(network), *map(Scorer.load, scorers))


def place(
    seen: Seen, vocabulary: Vocabulary, text: TextEncoder, models: Models
) -> tuple[list[tuple[str | None, float | None]], list[Placement]]:
    """Each table's type with its confidence, and its placement."""
    pairs = list(candidates.owners(seen))
    rows = [pair.features for pair in pairs]
    belongs, lends = _probabilities(models.owners, rows), _probabilities(models.parts, rows)
    owned, parts = (candidates.pair_matrix(pairs, p, len(seen.mentions)) for p in (belongs, lends))
    odds = iter(_probabilities(models.roles, list(candidates.roles(seen, owned))))
    roles = [{role: next(odds) for role in ROLES} for _ in seen.mentions]
    scored = _scored(candidates.types(seen, parts, vocabulary, text), models.types)
    chosen = [_choose(own, vocabulary) for _, own in groupby(scored, lambda s: s[0].table)]
    scores = models.types.score([candidate.features for candidate, _ in chosen])
    paths = [vocabulary.paths[candidate.key] for candidate, _ in chosen]
    shares = np.maximum(owned.sum(axis=1), parts.sum(axis=1))
    owning = [
        (pair.table, pair.owner, max(each))
        for pair, *each in zip(pairs, belongs, lends, strict=True)
        if max(shares[pair.table], roles[pair.table]["link"]) >= LIKELY
    ]
    owners = _owners([table.name for table in seen.ties.tables], owning, paths)
    placements = []
    for index, share in enumerate(parts.sum(axis=1).tolist()):
        owner = owners.get(index)
        role = max(ROLES if owner is None else _DEPENDENT, key=roles[index].__getitem__)
        named, is_unsure = chosen[index][0].features, chosen[index][1] < LIKELY
        is_akin = owner is not None and (is_unsure or _are_akin(paths[index], paths[owner]))
        is_about = role in _DEPENDENT and named[BEFORE_HEAD] and not named[HEAD]
        is_part = not named[WHOLE] and (role == "link" or is_about or (is_akin and share >= LIKELY))
        if is_part and not is_akin:  # it is a part of something else
            owner = None
        evidence = ", ".join(scores[index].reasons) or None
        placements.append(Placement(role, owner, bool(is_part), evidence))
    return list(starmap(_assignment, chosen)), placements


def _assignment(candidate: Candidate, confidence: float) -> tuple[str | None, float | None]:
    """A weak guess is left out. A class that a user named the table for is no guess."""
    if confidence >= _LEAST_CONFIDENCE:
        return candidate.key, round(confidence, 2)
    return candidate.key if _is_named(candidate.features, confidence) else None, None


def _owners(
    names: Sequence[str], pairs: Iterable[tuple[int, int, float]], paths: Sequence[_Path]
) -> dict[int, int]:
    """Each table's likeliest owner, by choice one of its own type. No circle is closed."""
    owners: dict[int, int] = {}
    for *_, table, owner in sorted(
        (-p * (1 + _are_akin(paths[table], paths[owner])), names[table], names[owner], table, owner)
        for table, owner, p in pairs
    ):
        root = owner
        while root in owners:
            root = owners[root]
        if root != table:
            owners.setdefault(table, owner)
    return owners


def _are_akin(path: _Path, other: _Path) -> bool:
    return path[-1] in other or other[-1] in path


def _probabilities(scorer: Scorer, rows: Sequence[Features]) -> list[float]:
    return [*expit(scorer.log_odds(matrix(rows, scorer.names))).tolist()]


def _scored(found: Iterable[Candidate], scorer: Scorer) -> Iterator[tuple[Candidate, float]]:
    """In batches, so that a large catalog's features are never all held at once."""
    found = iter(found)
    while batch := list(islice(found, _BATCH)):
        yield from zip(batch, _probabilities(scorer, [c.features for c in batch]), strict=True)


def _choose(
    scored: Iterable[tuple[Candidate, float]], vocabulary: Vocabulary
) -> tuple[Candidate, float]:
    """The likeliest top type, and then each subtype that is likely, given its parent."""
    children = defaultdict(list)
    has_own_types = vocabulary is not builtin_vocabulary()
    for candidate, probability in scored:
        is_named, key = _is_named(candidate.features, probability), candidate.key
        # Under an ontology, Record holds all that it has no class for, and so comes last.
        is_fair = probability >= _LEAST_CONFIDENCE and not (has_own_types and key == RECORD)
        children[vocabulary.paths[key][:-1]].append(
            (is_named, is_fair, probability, key, candidate)
        )
    *_, confidence, key, chosen = max(children[()])
    while below := children[vocabulary.paths[key]]:
        is_named, is_fair, probability, key, candidate = max(below)
        if not (is_named or (is_fair and probability >= LIKELY * confidence)):
            break
        chosen, confidence = candidate, min(confidence, probability)
    return chosen, confidence


def _is_named(features: Features, probability: float) -> bool:
    """People expect a table that is named after a type to have it, unless that is far-fetched."""
    if features[WHOLE] or (features[COMMENT] and not features[NAME_WORDS]):
        return probability >= _LEAST_CONFIDENCE or bool(features[OWN_CLASS])
    return bool(features[HEAD]) and probability >= LIKELY
