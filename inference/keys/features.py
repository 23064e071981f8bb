"""What the names and values of one candidate say for it."""

import math
from collections.abc import Callable, Iterable

from ..scoring import Features
from . import names
from .candidates import Candidate, Index
from .names import Likeness, Words
from .overlap import Overlap
from .sketches import DENSE

Closeness = Callable[[Words, Words], float]

_PHRASES = (
    "it is named after {}",
    "its name ends with that of {}",
    "its name begins with that of {}",
    "its name ends that of {}",
    "its name begins that of {}",
    "its name abbreviates that of {}",
    "its words are in the name of {}",
    "it has the words of {}",
    "its last word is that of {}",
)
_OF_TABLE, _OF_KEY = ([phrase.format(of) for phrase in _PHRASES] for of in ("the table", "the key"))


def of_pair(candidate: Candidate, index: Index, closeness: Closeness) -> Features:
    """A key of several columns is judged by its last, and by what they share."""
    alike, unlike = index.precedents(candidate)
    column, key = candidate.column, candidate.key
    is_natural = candidate.is_spelled_alike and index.is_natural_key(key)
    return {
        "it repeats a code that the table lists": math.log1p(key.sketch.variety)
        * (is_natural and not column.is_key and key.sketch.form not in DENSE),
        "known keys of its name refer to the key": alike,
        "known keys of its name refer elsewhere": unlike,
        **_of_names(candidate, closeness),
        **_of_places(candidate),
        **_of_values(candidate),
    }


def of_overlap(overlap: Overlap) -> Features:
    is_checked = overlap.is_conclusive
    return {
        "its values were checked": is_checked,
        "its values are missing from the key": is_checked * (1 - overlap.containment),
        "many of its values are in the key": math.log1p(overlap.found),
    }


def told(reasons: Iterable[str], features: Features) -> list[str]:
    """The reasons for a reader: one for each name, and none that the count of values gives."""
    plain = dict.fromkeys(
        [*of_overlap(Overlap(0, 0)), "it is likely by itself", "it has the lead"], ""
    )
    for (equal, *others), name in [(_OF_TABLE, "the table's"), (_OF_KEY, "the key's")]:
        plain |= dict.fromkeys(others, equal if features[equal] else f"its name is like {name}")
    return [*filter(None, dict.fromkeys(plain.get(reason, reason) for reason in reasons))]


def _of_names(candidate: Candidate, closeness: Closeness) -> Features:
    column, key, table, target = candidate.column, candidate.key, candidate.table, candidate.target
    ours, theirs = column.name, key.name
    words = ours.words
    if len(candidate.columns) > 1:
        words = tuple(dict.fromkeys(w for each in candidate.columns for w in each.name.words))
        role = tuple(word for word in ours.words if word not in theirs.words)
        words = role or words
    whole, core = names.likeness(words, target.words), names.likeness(words, target.core)
    own = names.likeness(ours.words, table.core)
    kin = names.likeness(table.words, target.words)
    keyed = names.likeness(theirs.words, target.core)
    pairs = list(zip(candidate.columns, candidate.keys, strict=True))
    prefixes = (table.words[:end] for end in range(1, len(table.words) + 1))
    is_person = names.lists_people(target.words)
    as_key = names.likeness(ours.words, theirs.words)
    is_fit = (ours.is_role and is_person) or (ours.has("own_table_roles") and table is target)
    return {
        **dict(zip(_OF_TABLE, Likeness._make(map(max, whole, core)), strict=True)),
        **dict(zip(_OF_KEY, as_key, strict=True)),
        "its name says nothing of the table": not any((*whole, *core, *as_key, is_fit)),
        "it has the table's whole name": whole.equal,
        "its name is the table's within their group": any(
            "".join(prefix + words) == "".join(target.words) for prefix in prefixes
        ),
        "it is spelled like the key": bool(theirs.words)
        and all(c.name.spelled == k.name.spelled for c, k in pairs),
        "it is marked like the key": ours.habit.strip("*_") == theirs.habit.strip("*_"),
        "its meaning is close to the table's": closeness(words, target.core),
        "it is named like a reference": ours.is_marked,
        "it is named like a code": ours.habit != "*",
        "it is named like a name": "name" in ours.habit,
        "it has no name of its own": not ours.words,
        "it is named like a quantity": ours.has("quantities"),
        "it is named like a state": ours.has("states"),
        "its name is a plural": ours.habit == "*"
        and ours.spelled.endswith("s") != ours.text.endswith("s"),
        "it is named for a person's role": ours.is_role and is_person,
        "it is named for a role": ours.is_role,
        "it is named for a row of its own table": ours.has("own_table_roles") and table is target,
        "it is named for a relative": ours.has("own_table_roles"),
        "the table lists people": is_person,
        "the table lists users": "".join(target.words).endswith("user"),
        "it is named after its own table": own.equal or own.is_its_end,
        "its words are in its own table's name": own.own_words_found,
        "its table is named after the table": (table is not target) * kin.begins_with_it,
        "its table has the words of the table": (table is not target) * kin.its_words_found,
        "the table has the words of its table": (table is not target) * kin.own_words_found,
        "the tables have one name": table is not target and kin.equal,
        "the key is named after its table": keyed.equal or not theirs.words,
        "the key's words are in its table's name": keyed.own_words_found if theirs.words else 1,
        "the key has its table's words": keyed.its_words_found if theirs.words else 1,
        "the key is named like one": theirs.is_marked,
        "the table is named after another of its columns": target.is_named_after_a_column,
        "its own table is named after another of its columns": table.is_named_after_a_column,
    }


def _of_places(candidate: Candidate) -> Features:
    column, key, table, target = candidate.column, candidate.key, candidate.table, candidate.target
    kinds = [kind for kind, typed in table.typed.items() if typed is column]
    is_shared = key is target.key and len(target.family) > 1
    return {
        "it has several columns": len(candidate.columns) - 1,
        "its columns are apart": max(c.position for c in candidate.columns)
        - min(c.position for c in candidate.columns)
        - len(candidate.columns)
        + 1,
        "it refers to a primary key": target.confidence(candidate.keys),
        "it refers to a unique column": key.is_unique,
        "it is its own table's key": table.confidence(candidate.columns),
        "it is a part of its own table's key": column.in_key,
        "it comes first": column.position == 0,
        "it comes late": column.position / len(table.headers),
        "the key comes first": candidate.keys[0].position == 0,
        "it is in the same table": table is target,
        "it is in another schema": table.place[:2] != target.place[:2],
        "it is in another source": table.place[0] != target.place[0],
        "the tables have one layout": table is not target
        and table.headers == target.headers != table.headers[:1],
        "another column names the table": bool(candidate.condition),
        "another column gives its type": any(
            kind.name.words[:1] == column.name.words[:1] for kind in kinds
        ),
        "it is next to a type": bool(kinds),
        "the table is the root of those that share its key": is_shared
        and target.family[0] is target,
        "the table shares another's key": is_shared and target.family[0] is not target,
        "it is the key of a root": column is table.key
        and table.family[:1] == [table] != table.family,
        "all its columns are references": min(
            c.name.is_marked and bool(c.name.words) for c in candidate.keys
        ),
    }


def _of_values(candidate: Candidate) -> Features:
    column, key, table, target = candidate.column, candidate.key, candidate.table, candidate.target
    ours, theirs = column.sketch, key.sketch
    keys, rows = max(target.row_count or 0, theirs.variety, 1), max(table.row_count or 0, 1)
    expected = -keys * math.expm1(-ours.filled / keys)  # if each row drew a key at random
    is_dense = ours.form in DENSE and theirs.form in DENSE
    reach = is_dense * 10 ** (ours.high - theirs.high)
    return {
        f"the key's form is {theirs.form}": True,
        "its form is the key's": ours.form == theirs.form,
        "it is empty": not column.hashes,
        "it has many values": math.log1p(ours.variety),
        "its values repeat": 1 - ours.variety / max(ours.filled, 1),
        "it is often null": 1 - min(1, ours.filled / max(ours.sampled, 1)),
        "it holds zeros": ours.variety > len(column.hashes) and ours.variety < 48,
        "it spreads over the key": ours.variety / max(expected, 1),
        "it reaches the key's end": reach,
        "its integers have gaps": is_dense * ours.gaps,
        "the key's integers have gaps": is_dense * max(0, 1 - keys / 10**theirs.high),
        "its values would hardly be in the key by chance": math.log1p(
            reach * ours.variety * max(0, math.log((10**theirs.high - 10**theirs.low + 1) / keys))
        ),
        "its integers start high": is_dense * ours.low,
        "it has more rows than the table": math.log(rows / keys),
    }
