"""The stage that keeps one view for each entity type.

A view is pinned while something depends on it. Then its name stays with its type, its columns keep
their types, and inference alone takes no column out of it, nor any table whose rows count once.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import psycopg

from ...catalog import schema
from ...catalog.access import roles
from ...catalog.connection import Connection
from ...catalog.readers import BlockedError, Readers
from ...catalog.store import bulk, entities, settings, taxonomy
from ...inference import entity_columns
from ...inference.entity_columns import MOST_COLUMNS, Layout, Member
from ...inference.entity_members import Base, Candidate, Omission, Reference, as_part, choose
from .refresh import Refresh

_T = TypeVar("_T")
_WAIT_SECONDS = 1


def publish(connection: Connection, refresh: Refresh) -> None:
    publisher = _Publisher(connection, refresh)
    known, published = publisher.known, publisher.published
    current = publisher.name_views()
    former = sorted(known.keys() - current.keys())
    views = {name: known[name].type_id for name in former if not publisher.drop(name)} | current
    bulk.delete(connection, schema.entity_views, view_name=known.keys() - views.keys())
    rows = [
        {"view_name": name, "type_id": views[name], "is_current": name in current} for name in views
    ]
    bulk.upsert(connection, schema.entity_views, rows)
    settled = {
        name
        for name, type_id in views.items()
        if name in published and known[name].type_id == type_id and not known[name].withdrawn
    }
    publisher.fill(set() if refresh.recompute else settled, set(refresh.changed))
    if current.keys() - published.keys():
        roles.apply_grants(connection)


class _Publisher:
    def __init__(self, connection: Connection, refresh: Refresh) -> None:
        self.connection, self.note = connection, refresh.run.notes.append
        self.readers = Readers(connection, _WAIT_SECONDS)
        self.known, relations = entities.views(connection), entities.published(connection)
        self.foreign = relations.keys() - self.known.keys()
        self.pinned = {name for name, view in self.known.items() if view.is_pinned}
        self.published = {
            name: Layout(
                relations[name],
                {c: a for c, a in self.known[name].attributes.items() if c in relations[name]},
                {},
            )
            for name in self.known.keys() & relations.keys()
        }
        # By table, or by None for types: what stewards decided.
        self.decisions = defaultdict(list)
        for decision in taxonomy.decisions(connection):
            self.decisions[decision.table_id].append(decision)
        self.alignments = taxonomy.alignments(connection)
        self.bases = _by_table(Base, entities.bases(connection))

    def name_views(self) -> dict[str, int]:
        views: dict[str, int] = {}
        types = bulk.select(self.connection, schema.entity_types, in_use=True)
        for row in sorted(types, key=lambda row: row.key):
            others = {name for name in self.pinned if self.known[name].type_id != row.type_id}
            name = entity_columns.free_name(row.name, {*self.foreign, *views, *others})
            views[name] = row.type_id
            wanted = entity_columns.free_name(row.name, ())
            if wanted in others and name not in self.known:
                self.note(
                    f"Something depends on semcat_entities.{wanted}, so it keeps its tables, and"
                    f" the view of {row.name} is semcat_entities.{name}."
                )
        return views

    def drop(self, name: str) -> bool:
        drop = partial(entities.drop, self.connection, name)
        return name not in self.pinned and not self._try_to_change(name, drop)

    def fill(self, settled: Set[str], changed: Set[int]) -> None:
        """Brings the views up to date: the `settled` ones only with what the change affects."""
        connection = self.connection
        near = {i for i, bases in self.bases.items() for b in bases if b.table_id in changed}
        unaffected = settled - entities.views_with(connection, changed | near)
        views = {n: view for n, view in entities.views(connection).items() if n not in unaffected}
        before: dict[str, dict[int, dict[str, int]]] = defaultdict(dict)
        for row in bulk.select(connection, schema.entity_members, view_name=list(views)):
            before[row.view_name][row.table_id] = row.columns
        decided: dict[tuple[str, str], set[int]] = defaultdict(set)
        for row in entities.decided_members(connection):
            decided[row.view_name, row.verdict].add(row.table_id)
        found = entities.tables_of(
            connection,
            [view.type_id for view in views.values()],
            {table_id for name in self.pinned for table_id in before[name]},
            {table_id for name in views for table_id in decided[name, "accept"]},
        )
        by_id, by_type = {table.table_id: table for table in found}, defaultdict(set)
        for table in found:
            for type_id in table.type_ids:
                by_type[type_id].add(table.table_id)
        bases = {base.table_id for each in self.bases.values() for base in each}
        references = _by_table(Reference, entities.references(connection, by_id.keys() | bases))
        omissions = []
        for name, view in sorted(views.items()):
            old = replace(self.published.get(name, Layout({}, {}, {})), tables=before[name])
            added, rejected = decided[name, "accept"], decided[name, "reject"]
            held = old.tables.keys() & by_id.keys() if name in self.pinned else ()
            kept = {i for i in held if self._stays(name, by_id[i], old.tables[i])}
            tables = [by_id[i] for i in sorted(by_type[view.type_id] | kept | added)]
            omitted = {
                t.table_id: as_part(t.owner_id, self.bases.get(t.table_id, ()))
                for t in tables
                if t.is_part and view.type_id in t.type_ids
            }
            things = [t for t in tables if t.is_local and t.table_id not in omitted]
            candidates = [self._candidate(view, table, added) for table in things]
            omitted |= choose(candidates, self.bases, references)
            omitted = {i: omission for i, omission in omitted.items() if i not in added}
            if name in self.pinned and (gone := sorted(omitted.keys() & old.tables.keys())):
                self.note(
                    f"semcat_entities.{name} no longer reads"
                    f" {', '.join(by_id[i].table_name for i in gone)}, so that each thing counts"
                    " once. semcat.entity_tables says why."
                )
            omitted |= {t.table_id: Omission("unreachable") for t in tables if not t.is_local}
            omitted |= {t.table_id: Omission("rejected") for t in tables if t.table_id in rejected}
            omissions += [(name, i, *omission) for i, omission in omitted.items()]
            self._read(view, tables, omitted, added, old, changed if name in settled else None)
        bulk.replace(connection, schema.entity_omissions, omissions, view_name=list(views))

    def _candidate(self, view: Any, table: Any, added: Set[int]) -> Candidate:
        is_own = view.type_id in table.type_ids
        is_typed = any(d.verdict != "reject" for d in self.decisions[table.table_id])
        return Candidate(
            table.table_id,
            table.table_name,
            table.row_count or 0,
            tuple(table.keys) if is_own else (view.key,),
            table.type_name if is_own else view.type_name,
            frozenset(member.attribute or "" for member in _members([table])),
            is_chosen=is_typed or table.table_id in added or not is_own,
            schema=(table.source_id, table.schema_name),
            key_attribute=table.key_attribute or "",
            confidence=table.confidence,
        )

    def _read(
        self,
        view: Any,
        tables: Sequence[Any],
        omitted: Collection[int],
        added: Set[int],
        old: Layout,
        changed: Set[int] | None,
    ) -> None:
        """Has the view read those of the tables that are not omitted."""
        name, local = view.view_name, [t for t in tables if t.table_id not in omitted]
        ids = {table.table_id for table in local}
        # A type whose tables are all in other databases still shows its columns, with no rows.
        members = entity_columns.adopted(_members(local or tables), added, self.alignments)
        aligned = {i for pairs in self.alignments.values() for i, _ in pairs}
        aligned &= {member.column_id for member in members}
        start = entity_columns.parted(old, members, {*aligned, *view.decided_column_ids})
        if view.is_top:
            own = {table.table_id for table in tables if table.keys[:1] == [view.key]}
            members = entity_columns.narrowed(members, start, own)
        new = None
        if local and changed is not None:
            due = changed | entity_columns.unread(members, start)
            few = [member for member in members if member.table_id in due]
            if new := self._lay_out(name, few, start, whole=False):
                others = {i: columns for i, columns in start.tables.items() if i not in due}
                new = replace(new, tables=others | new.tables)
        new = new or self._lay_out(name, members, start, whole=True)
        assert new
        state = {
            "attributes": new.attributes,
            "decided_table_ids": sorted(added),
            "decided_column_ids": sorted(aligned),
        }
        bulk.update(self.connection, schema.entity_views, state, view_name=name)
        read = {i: new.tables.get(i, {}) for i in sorted(ids)}
        if altered := [i for i in sorted({*old.tables, *read}) if read.get(i) != old.tables.get(i)]:
            rows = [(i, read[i]) for i in altered if i in read]
            bulk.replace(
                self.connection, schema.entity_members, rows, view_name=name, table_id=altered
            )

    def _stays(self, name: str, table: Any, read: Mapping[str, int]) -> bool:
        """Whether a table that has lost the view's type is still what the view meant."""
        view, columns = self.known[name], {member.column_id for member in _members([table])}
        ids = set(read.values())
        if view.type_id in table.type_ids or 2 * len(columns & ids) < len(ids):
            return False
        own_names = (view.key.lower(), view.type_name.lower())
        is_retyped = table.table_id in view.decided_table_ids or any(
            d.verdict != "reject" or d.value.lower() in own_names
            for d in self.decisions[table.table_id]
        )
        is_moved = any(
            d.kind == taxonomy.TYPE_PARENT and d.column_name in table.keys
            for d in self.decisions[None]
        )
        return not is_retyped and not is_moved

    def _lay_out(
        self, name: str, members: Sequence[Member], old: Layout, whole: bool
    ) -> Layout | None:
        """Also gives the view its columns. None if that takes all its members."""
        is_pinned, start = name in self.pinned, old
        renames: dict[str, str] = {}
        if name in self.published and (withdrawn := self.known[name].withdrawn):
            start, renames = entity_columns.without(old, withdrawn, members, is_pinned)
        lay_out = entity_columns.lay_out if whole else entity_columns.fit_in
        new = lay_out(members, start, is_pinned)
        if not new:
            return None

        def change() -> None:
            for column, new_name in renames.items():
                entities.rename_column(self.connection, name, column, new_name)
            only_adds = is_pinned or old.types.items() <= new.types.items()
            (entities.define if only_adds else entities.define_anew)(
                self.connection, name, new.types
            )

        if name not in self.published:
            entities.define(self.connection, name, new.types)
        elif new.types != old.types and (obstacle := self._try_to_change(name, change)):
            settings.put(self.connection, recompute=True)
            self.note(
                f"semcat_entities.{name} is {obstacle}, so its new columns wait for the next scan."
            )
            return lay_out(members, old, is_pinned=True)
        if start is not old:
            bulk.update(self.connection, schema.entity_views, {"withdrawn": []}, view_name=name)
        if old.tables or len(new.types) == MOST_COLUMNS:  # a view with no rows misleads no one
            self._note_types(name, members, old, new)
        return new

    def _note_types(self, name: str, members: Sequence[Member], old: Layout, new: Layout) -> None:
        if len(new.types) == MOST_COLUMNS:
            self.note(f"semcat_entities.{name} stops at {MOST_COLUMNS:,} attributes.")
        for column, kind in old.types.items():
            if new.types.get(column, kind) != kind:
                self.note(
                    f"semcat_entities.{name}.{column} is now {new.types[column]}, was {kind}."
                )
        is_changed = new.types != old.types or not new.tables.items() <= old.tables.items()
        for column in sorted(entity_columns.misfits(new, members) if is_changed else ()):
            self.note(
                f"semcat_entities.{name}.{column} stays {new.types[column]}, because something"
                " depends on the view. A query of it fails on a value that does not fit."
            )

    def _try_to_change(self, name: str, change: Callable[[], None]) -> str | None:
        """Changes a view, or says why that cannot be done now."""
        try:
            self.readers.between([entities.relation(name)], change)
        except BlockedError as error:
            return str(error)
        except psycopg.errors.DependentObjectsStillExist:
            return "now depended on"
        return None


def _members(tables: Collection[Any]) -> list[Member]:
    return [Member._make(column) for table in tables for column in table.columns or ()]


def _by_table(kind: Callable[..., _T], rows: Iterable[Any]) -> dict[int, list[_T]]:
    found = defaultdict(list)
    for table_id, *fields in rows:
        found[table_id].append(kind(*fields))
    return found
