"""Bringing the tables loaded from a folder's files up to date."""

import hashlib
import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import psycopg

from ...catalog import schema
from ...catalog.access import withheld
from ...catalog.connection import Connection
from ...catalog.readers import Readers
from ...catalog.records import Column, Source, Table
from ...catalog.store import bulk, decisions, listings, sources
from ...catalog.store.listings import TableUpdate
from ...catalog.store.runs import Run
from ...errors import SemcatError
from ...inference.text import fold
from ...inference.vectors import chunks
from ...ingest.files import LoadedTable, folders, load_file
from ...ingest.files.datasets import Dataset, draws_on
from ...ingest.files.folders import SCHEMA, FolderReader
from ...ingest.postgres.listing import list_tables
from ..reporting import bar, explain
from .replacing import Succession, depended_on, take_places

_FILES_PER_BATCH = 50


def sync(connection: Connection, run: Run, source: Source, full: bool) -> Iterator[list[int]]:
    """Loads new and changed files. Yields their tables' ids, a batch at a time, once committed."""
    stored = sources.bare_tables_of(connection, source)
    withheld.withhold(connection, [t.table_id for t in stored if not source.covers(t.path)])
    reader = FolderReader(source, connection)
    listing = reader.list()
    run.failures.extend(f"{source.name}: {failure}" for failure in listing.failures)
    run.notes.extend(listing.notes)
    source = sources.save(connection, replace(source, is_local=True))
    unmounted = _unmounted(connection, run, source, stored, reader.files)
    loader = _Loader(connection, run, source, stored, reader, unmounted)
    covered = [file for file in listing.tables if source.covers(file.path)]
    due = [file for file in covered if full or loader.has_changed(file)]
    due = [file for file in due if file.path not in unmounted]
    if not covered:
        run.notes.append(f"{source.name} has no file that the filters let in")
    with bar(f"Loading {source.name}", len(due)) as advance:
        for batch in chunks(len(due), _FILES_PER_BATCH):
            files, ids = deque(due[batch]), []
            size = len(files)
            while files:
                with connection.transaction():
                    ids += loader.load(files)
            advance(size)
            yield ids
    if not listing.failures:
        gone = [t for t in loader.gone.values() if source.covers(t.path)]
        _retire(connection, run, gone)
    present = [t.table_id for t in stored if t.path in reader.paths and source.covers(t.path)]
    withheld.release(connection, present)


def _retire(connection: Connection, run: Run, tables: list[Table]) -> None:
    if tables:
        with connection.transaction():
            listings.retire(connection, run.run_id, [t for t in tables if not t.retired])
            withheld.withhold(connection, [table.table_id for table in tables])


def _unmounted(
    connection: Connection, run: Run, source: Source, stored: list[Table], files: set[str]
) -> set[str]:
    """The origins whose files are out of reach and not gone."""
    mounted, away, origins = folders.mounts(Path(source.location)), set(), set()
    for folder in sorted(sources.mounts(connection, source) - mounted):
        held = [t.path for t in stored if draws_on(t.path, folder) and not t.retired]
        if held and not any(origin.startswith(f"{folder}/") for origin in files):
            away.add(folder)
            origins.update(held)
            if any(map(source.covers, held)):
                run.failures.append(
                    f"{source.name}: the disk that was mounted on {folder} is not there, so its"
                    " tables are kept as they were. Mount it, or leave it out with --exclude."
                )
    mounts = {"mounts": sorted(mounted | away)}
    bulk.update(connection, schema.sources, mounts, source_id=source.source_id)
    return origins


@dataclass(frozen=True)
class _Seen:
    """A loaded table. Its columns are listed later, for a whole transaction at once."""

    now: Table
    before: Table | None
    was: Table | None
    loaded: LoadedTable
    succession: Succession


class _Loader:
    """Loads files, and works out which stored table each of their tables continues."""

    def __init__(
        self,
        connection: Connection,
        run: Run,
        source: Source,
        stored: list[Table],
        reader: FolderReader,
        unmounted: set[str],
    ) -> None:
        self.connection, self.run, self.source, self.reader = connection, run, source, reader
        self.by_origin: dict[str, dict[str | None, Table]] = defaultdict(dict)
        for table in stored:
            self.by_origin[table.path][table.sheet] = table
        present = reader.paths.keys() | reader.files | unmounted
        self.gone = {t.name: t for t in stored if t.path not in present}
        self.names = {table.name for table in stored}
        self.readers = Readers(connection)
        self.relations = sources.loaded_relations(connection)

    def has_changed(self, file: Table) -> bool:
        known = {t.fingerprint for t in self.by_origin[file.path].values() if not t.retired}
        return known != {self.reader.fingerprint(file)} or bool(self._parts(file))

    def load(self, files: deque[Table]) -> list[int]:
        """Takes files from the queue, loads and records them, and returns their tables' ids.

        It stops at a file that replaces a table, whose readers wait until the transaction ends.
        A file that fails changes nothing, so that its last good table stays.
        """
        seen: list[_Seen] = []
        lost: list[Table] = []
        while files and not any(each.before for each in seen):
            file, gone, names = files.popleft(), dict(self.gone), set(self.names)
            origin = file.path
            try:
                with self.connection.transaction():
                    own = self._load(file)
            except (SemcatError, OSError, psycopg.Error) as error:
                if self.connection.closed:
                    raise
                self.gone, self.names = gone, names
                self.run.failures.append(f"{self.source.name}: {origin}: {_cause(error)}")
                continue
            seen += own
            sheets = {each.now.sheet for each in own}
            stored = self.by_origin[origin].values()
            lost += [table for table in stored if table.sheet not in sheets and not table.retired]
            if not own:
                self.run.notes.append(f"{origin}: skipped, as it holds no table")
        ids = self._record(seen)
        _retire(self.connection, self.run, lost)
        for each in seen:
            self._supersede_parts(each.now)
        return ids

    def _supersede_parts(self, whole: Table) -> None:
        if len(self._files(whole)) > 1 and (parts := self._parts(whole)):
            self._pass_decisions(parts, whole)
            listings.retire(self.connection, self.run.run_id, parts)
            self.run.notes.append(
                f"{whole.path}: it takes the place of {len(parts):,} tables of part files."
                " Views on those still work, but get no new rows."
            )

    def _files(self, whole: Table) -> Sequence[Path]:
        file = self.reader.paths[whole.path]
        return file.parts if isinstance(file, Dataset) else ()

    def _parts(self, whole: Table) -> list[Table]:
        """The tables that its part files had on their own."""
        stored = (self.by_origin[self.reader.origin(path)].get(None) for path in self._files(whole))
        return [table for table in stored if table and not table.retired]

    def _only_part(self, whole: Table) -> list[Table]:
        """That table becomes the whole, so that it keeps its id, and its views get new rows."""
        return self._parts(whole) if len(self._files(whole)) == 1 else []

    def _pass_decisions(self, parts: list[Table], whole: Table) -> None:
        """Where the parts disagree, the strictest sensitivity holds, and else the last decision."""
        names = {table.name for table in (*parts, whole)}
        rows = [
            ((row.schema_name, row.table_name), row)
            for row in bulk.select(self.connection, schema.decisions, source=self.source.name)
            if (row.schema_name, row.table_name) in names and row.kind not in decisions.LINK_KINDS
        ]
        rows.sort(key=lambda one: (one[0] == whole.name, _strictness(one[1]), one[1].decided_at))
        winners = {(row.column_name, row.kind): name for name, row in rows}
        passed = (
            row._replace(schema_name=whole.schema_name, table_name=whole.table_name)
            for name, row in rows
            if name == winners[row.column_name, row.kind] != whole.name
        )
        bulk.copy(self.connection, schema.decisions, passed)

    def _record(self, seen: list[_Seen]) -> list[int]:
        relations = [each.now.relation for each in seen]
        listed = {t.table_name: t for t in list_tables(self.connection, relations)}
        updates = [
            TableUpdate(
                replace(s.now, columns=_headed(listed[s.now.relation_name], s.loaded.headers)),
                s.before,
                {} if s.was else s.succession.renamed,
                s.was,
            )
            for s in seen
        ]
        ids = listings.record(self.connection, self.run.run_id, self.source, updates)
        withheld.release(self.connection, ids)
        for table_id, each in zip(ids, seen, strict=True):
            if each.succession.had_no_header:
                listings.forget_column_names(self.connection, table_id)
        return ids

    def _load(self, file: Table) -> list[_Seen]:
        path, fingerprint = self.reader.paths[file.path], self.reader.fingerprint(file)
        stored = [*self._only_part(file), *self.by_origin[file.path].values()]
        kept = {table.sheet: depended_on(self.connection, table) for table in stored}
        tables = load_file(self.connection, path, SCHEMA, partial(self._relation, file), kept)
        if tables:  # an archive of other things may be large, and is tried at each scan
            file = replace(file, fingerprint=fingerprint, hint=folders.content_hash(path))
        seen = []
        for loaded in tables:
            place = ", ".join(filter(None, (file.path, loaded.sheet)))
            self.run.notes.extend(f"{place}: {note}" for note in loaded.notes)
            notes = "; ".join(loaded.notes) or None
            now = replace(file, sheet=loaded.sheet, notes=notes, row_count=loaded.row_count)
            (schema, name), before = self._continues(now)
            was = self._moved(now) if before and before.hint != now.hint else None
            before = sources.with_columns(self.connection, [before])[0] if before else None
            relation = before.relation_name if before else loaded.relation
            now = replace(now, schema_name=schema, table_name=name, relation_name=relation)
            seen.append(_Seen(now, before, was, loaded, Succession()))
        pairs = [(each.loaded, each.before) for each in seen if each.before]
        successions = iter(take_places(self.readers, pairs))
        return [replace(s, succession=next(successions)) if s.before else s for s in seen]

    def _continues(self, now: Table) -> tuple[tuple[str, str], Table | None]:
        """A table's schema and name, and the stored table with its path, name or content."""
        if before := self.by_origin[now.path].get(now.sheet):
            return before.name, before
        name = now.name if now.sheet is None else (now.schema_name, f"{now.table_name}/{now.sheet}")
        if name in self.names and name not in self.gone:  # as orders.json is beside orders.csv
            name = (now.path, name[1])
        self.names.add(name)
        for part in self._only_part(now):
            return name, part
        before = self.gone.get(name) or self._moved(replace(now, table_name=name[1]))
        return name, before and self.gone.pop(before.name)

    def _moved(self, now: Table) -> Table | None:
        """Files with no rows are equal by chance, and of several copies only a namesake counts."""
        same = [t for t in self.gone.values() if (t.hint, t.sheet) == (now.hint, now.sheet)]
        same = [t for t in same if t.table_name == now.table_name] or same * (len(same) == 1)
        return same[0] if same and now.row_count else None

    def _relation(self, file: Table, sheet: str | None) -> str:
        """A free name that needs no quoting, such as shop_2024_orders."""
        parts = [*PurePosixPath(file.schema_name).parts, file.table_name, sheet or ""]
        if parts[0] != self.source.name:
            parts.insert(0, self.source.name)
        text = fold(" ".join(parts)).encode("ascii", "ignore").decode()
        name = slug = "_".join(re.findall("[a-z0-9]+", text.lower())) or "table"
        while name in self.relations or len(name) > 63:
            tag = hashlib.sha256(ascii((name, file.path, sheet)).encode()).hexdigest()[:8]
            name = f"{slug[-54:].lstrip('_')}_{tag}"
        self.relations.add(name)
        return name


def _strictness(decision: Any) -> int:
    is_set = (decision.kind, decision.verdict) == ("sensitivity", "accept")
    return decisions.SENSITIVITIES.index(decision.value) if is_set else 0


def _headed(listed: Table, headers: tuple[str, ...]) -> tuple[Column, ...]:
    pairs = zip(listed.columns, headers, strict=True)
    return tuple(replace(column, name=header) for column, header in pairs)


def _cause(error: Exception) -> str:
    return str(error.strerror) if isinstance(error, OSError) else explain(error)
