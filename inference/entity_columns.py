"""The columns of an entity view: one for each attribute, each of one type."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import NamedTuple, TypeVar

PROVENANCE = ("source_table", "source_table_id", "source", "source_schema")
MOST_COLUMNS = 1500  # of PostgreSQL's 1,600

_T = TypeVar("_T")
_NAME_BYTES = 63
_WIDER = {"smallint": "bigint", "integer": "bigint", "real": "double precision"}
_NUMBERS = {"bigint", "double precision", "numeric"}
_TIMESTAMP = "timestamp without time zone"
# Any other type becomes text: a view that used one of the user's own would block its DROP.
_KEPT = {
    *_NUMBERS,
    _TIMESTAMP,
    "timestamp with time zone",
    "time without time zone",
    *["boolean", "bytea", "date", "inet", "interval", "json", "jsonb", "money", "point", "uuid"],
    *["text[]", "integer[]", "bigint[]"],
}


class Member(NamedTuple):
    """A table's column. `data_type` is None if the column is empty, and so fits any."""

    attribute: str | None
    table_id: int
    column_id: int
    position: int
    data_type: str | None


@dataclass(frozen=True)
class Layout:
    """By the view's columns: their types and attributes, and for each table its columns' ids."""

    types: dict[str, str]
    attributes: dict[str, str]
    tables: dict[int, dict[str, int]]


def lay_out(members: Sequence[Member], published: Layout, is_pinned: bool = True) -> Layout:
    """Keeps every published column, so that what users built on the view goes on working.

    A column whose attribute was renamed follows the columns that it read. Where a published type no
    longer holds all of an attribute's values, it changes. In a pinned view it cannot, so a second
    column, such as `beds_text`, holds them.
    """
    found = _data_types(members)
    names = _name(found)
    shown = {names[attribute]: attribute for attribute in found}
    for name, read in _columns_read(published.tables, members).items():
        votes = Counter(member.attribute for member in read if member.attribute is not None)
        if name not in shown and name in published.types and votes:
            shown[name] = max(sorted(votes), key=votes.__getitem__)
    tables = _tables(shown, members, published, is_pinned)
    reads, types, own = _columns_read(tables, members), dict(published.types), set(names.values())
    for name in dict.fromkeys([*shown, *reads]):
        data_types = {member.data_type for member in reads[name] if member.data_type}
        kind = types.setdefault(name, common_type(data_types))
        wider = common_type({*data_types, kind})
        if not is_pinned:
            if wider != kind or (kind == "text" and data_types and name in own):
                types[name] = common_type(data_types)
        elif wider != kind and name in own:
            second = free_name(f"{name} {wider.split()[0]}", own)
            shown[second] = shown[name]
            types.setdefault(second, wider)
            for member in reads[name]:
                tables[member.table_id][second] = member.column_id
    # Where the column of an attribute's name goes on reading another, it needs one of its own.
    left = _left_out(Layout(types, shown, tables), members)
    for attribute, data_types in _data_types(left).items():
        name = free_name(attribute, {*PROVENANCE, *types})
        types[name], shown[name] = common_type(data_types), attribute
        for member in left:
            if member.attribute == attribute:
                tables[member.table_id][name] = member.column_id
    return _within_limit(types, shown, tables)


def fit_in(members: Sequence[Member], published: Layout, is_pinned: bool = True) -> Layout | None:
    """As `lay_out`, from the members of a few tables. None if that takes all the members."""
    types, shown = dict(published.types), dict(published.attributes)
    for attribute, data_types in _data_types(members).items():
        own = [types[name] for name in shown if shown[name] == attribute]
        if not own and (name := _name([attribute])[attribute]) not in types:
            types[name], shown[name] = common_type(data_types), attribute
        elif not any(common_type({*data_types, kind}) == kind for kind in own):
            return None
    tables = _tables(shown, members, published, is_pinned)
    layout = Layout(types, shown, tables)
    if _left_out(layout, members) or (not is_pinned and misfits(layout, members)):
        return None
    return _within_limit(types, shown, tables)


def without(
    published: Layout, withdrawn: Collection[str], members: Iterable[Member], is_pinned: bool
) -> tuple[Layout, dict[str, str]]:
    """Less these columns, unless an attribute still has such a name.

    A pinned view can lose none, so there they get other names, which are returned too.
    """
    own = set(_name(_data_types(members)).values())
    names, renames = {}, {}
    for name in published.types:
        if name not in withdrawn or name in own:
            names[name] = name
        elif is_pinned:
            taken = {*published.types, *own, *names.values()}
            names[name] = renames[name] = free_name("withdrawn", taken)

    def renamed(by_name: Mapping[str, _T]) -> dict[str, _T]:
        return {names[name]: value for name, value in by_name.items() if name in names}

    tables = {table_id: renamed(columns) for table_id, columns in published.tables.items()}
    return Layout(renamed(published.types), renamed(published.attributes), tables), renames


def narrowed(members: Sequence[Member], published: Layout, own: Collection[int]) -> list[Member]:
    """For a top type, with only the attributes that a third of its layouts share, and at least two.

    So are those kept that are published, or in the `own` tables, which have no other view.
    """
    tables = defaultdict(set)
    for member in members:
        tables[member.table_id].add(member.attribute)
    layouts = set(map(frozenset, tables.values()))
    counts = Counter(attribute for layout in layouts for attribute in layout)
    kept = {a for a, n in counts.items() if n >= min(2, len(layouts)) and 3 * n >= len(layouts)}
    read = {column_id for columns in published.tables.values() for column_id in columns.values()}
    kept.update(m.attribute for m in members if m.table_id in own or m.column_id in read)
    kept.update(published.attributes.values())
    return [m if m.attribute in kept else m._replace(attribute=None) for m in members]


def unread(members: Iterable[Member], published: Layout) -> set[int]:
    """The tables with an attribute that the view does not read from them."""
    read = {i: {*map(published.attributes.get, names)} for i, names in published.tables.items()}
    return {
        m.table_id for m in members if m.attribute and m.attribute not in read.get(m.table_id, ())
    }


def adopted(
    members: Iterable[Member],
    added: Collection[int],
    pairs: Mapping[str, Sequence[tuple[int, int]]],
) -> list[Member]:
    """An added table may have another top type's attributes, which no alignment has touched."""
    by_id = {member.column_id: member for member in members}
    for verdict, each in pairs.items():
        for own, other in ((by_id[a], by_id[b]) for a, b in each if a in by_id and b in by_id):
            if own.table_id in added and verdict == "accept":
                by_id[own.column_id] = own._replace(attribute=other.attribute)
            elif own.table_id in added and own.attribute == other.attribute:
                by_id[own.column_id] = own._replace(attribute=f"other {own.attribute}")
    return list(by_id.values())


def parted(published: Layout, members: Iterable[Member], decided: Collection[int]) -> Layout:
    """Where a steward's decision leaves a column reading several attributes, it keeps one."""
    tables = {table_id: dict(columns) for table_id, columns in published.tables.items()}
    for name, read in _columns_read(published.tables, members).items():
        if any(member.column_id in decided for member in read):
            votes = Counter(member.attribute or "" for member in read)
            own = published.attributes.get(name)
            kept = max(sorted(votes), key=lambda a: (a == own, votes[a]))
            for member in read:
                if member.attribute != kept:
                    del tables[member.table_id][name]
    return replace(published, tables=tables)


def misfits(layout: Layout, members: Sequence[Member]) -> set[str]:
    """The view's columns that read one whose values they may not hold."""
    return {
        name
        for name, read in _columns_read(layout.tables, members).items()
        if not all(_holds(layout.types[name], member) for member in read)
    }


def common_type(data_types: Collection[str]) -> str:
    """One that holds the values of all these types without loss."""
    found = {_WIDER.get(data_type, data_type) for data_type in data_types}
    if len(found) == 1 and found <= _KEPT:
        return found.pop()
    if found and found <= _NUMBERS:
        return "numeric"
    return _TIMESTAMP if found == {"date", _TIMESTAMP} else "text"


def free_name(text: str, taken: Collection[str]) -> str:
    """A lower-case name that PostgreSQL keeps whole, such as `creative_work`."""
    base = "_".join(re.findall(r"[^\W_]+", text.lower())) or "unnamed"
    suffixes = (f"_{number}" if number > 1 else "" for number in count(1))
    names = (base.encode()[: _NAME_BYTES - len(s)].decode(errors="ignore") + s for s in suffixes)
    return next(name for name in names if name not in taken)


def _data_types(members: Iterable[Member]) -> dict[str, set[str]]:
    """By attribute: the commonest first, and then as the tables order them."""
    grouped = defaultdict(list)
    for member in members:
        if member.attribute is not None:
            grouped[member.attribute].append(member)
    order = sorted(
        grouped, key=lambda a: (-len(grouped[a]), sum(m.position for m in grouped[a]), a)
    )
    return {a: {member.data_type for member in grouped[a] if member.data_type} for a in order}


def _name(attributes: Iterable[str]) -> dict[str, str]:
    taken, names = set(PROVENANCE), {}
    for attribute in sorted(attributes):
        taken.add(name := free_name(attribute, taken))
        names[attribute] = name
    return names


def _holds(kind: str, member: Member) -> bool:
    return common_type({kind, member.data_type or kind}) == kind


def _left_out(layout: Layout, members: Sequence[Member]) -> list[Member]:
    """Those with an attribute whose values no column of the view holds."""
    held = {
        member.column_id
        for name, read in _columns_read(layout.tables, members).items()
        for member in read
        if _holds(layout.types[name], member)
    }
    return [m for m in members if m.attribute is not None and m.column_id not in held]


def _columns_read(
    tables: Mapping[int, Mapping[str, int]], members: Iterable[Member]
) -> dict[str, list[Member]]:
    """By the view's columns, those of these members that they read."""
    by_id = {member.column_id: member for member in members}
    read = defaultdict(list)
    for _, columns in sorted(tables.items()):
        for name, column_id in sorted(columns.items()):
            if column_id in by_id:
                read[name].append(by_id[column_id])
    return read


def _tables(
    shown: Mapping[str, str], members: Sequence[Member], published: Layout, is_pinned: bool
) -> dict[int, dict[str, int]]:
    """Each table's column for each of the view's.

    One odd cell turns a column to text, and may give it an attribute of its own. So where types
    differ, as everywhere in a pinned view, a column goes on reading those that it read.
    """
    tables: dict[int, dict[str, int]] = defaultdict(dict)
    by_attribute = defaultdict(list)
    for member in members:
        by_attribute[member.attribute].append(member)
    for name, attribute in shown.items():
        for member in by_attribute[attribute]:
            tables[member.table_id][name] = member.column_id
    for name, read in _columns_read(published.tables, members).items():
        kinds = {common_type([member.data_type]) for member in read if member.data_type}
        if name in published.types and (is_pinned or kinds - {published.types[name]}):
            for member in read:
                if is_pinned or name not in tables[member.table_id]:
                    tables[member.table_id][name] = member.column_id
            for attribute in sorted({m.attribute for m in read if m.attribute is not None}):
                for member in by_attribute[attribute]:
                    tables[member.table_id].setdefault(name, member.column_id)
    return tables


def _within_limit(
    types: dict[str, str], shown: Mapping[str, str], tables: Mapping[int, Mapping[str, int]]
) -> Layout:
    types = dict(islice(types.items(), MOST_COLUMNS))
    within = {i: {n: c for n, c in columns.items() if n in types} for i, columns in tables.items()}
    return Layout(
        types,
        {name: shown[name] for name in types if name in shown},
        {table_id: columns for table_id, columns in within.items() if columns},
    )
