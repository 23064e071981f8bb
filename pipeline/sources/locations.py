"""From what a user typed to the sources that it means, with their filters."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.records import Source, Table
from ...catalog.store import bulk, column_types, decisions, sources
from ...catalog.store.runs import Run
from ...errors import SemcatError
from ...ingest import kinds
from ...ingest.files import folders


class Filters(NamedTuple):
    """The globs on one command line."""

    include: tuple[str, ...]
    exclude: tuple[str, ...]
    unexclude: tuple[str, ...]

    def applied_to(self, source: Source) -> Source:
        withdrawn = _with_paths(self.unexclude, source)
        kept = (glob for glob in source.exclude if glob not in withdrawn)
        exclude = tuple(dict.fromkeys([*kept, *_with_paths(self.exclude, source)]))
        return replace(source, include=self.include or source.include, exclude=exclude)


def _with_paths(globs: Sequence[str], source: Source) -> list[str]:
    """And for each that leads into the source's folder from outside, its path within it."""
    root, outside = Path(source.location), []
    if source.kind == "files":
        is_inside = Path.cwd().is_relative_to(root)
        outside = [Path(g).resolve() for g in globs if not is_inside or Path(g).is_absolute()]
    return [*globs, *(p.relative_to(root).as_posix() for p in outside if root in p.parents)]


def choose(
    connection: Connection, run: Run, arguments: Sequence[str], name: str | None, filters: Filters
) -> list[Source]:
    """With no arguments, among the known ones. Their exclusions are stored at once."""
    known = {source.name: source for source in sources.known(connection)}
    if arguments:
        chosen = _given(connection, arguments, name, list(known.values()))
        for number, source in enumerate(chosen):
            if before := known.get(source.name):
                include = before.include if any(filters) else ()
                chosen[number] = replace(source, include=include, exclude=before.exclude)
    else:
        chosen = _rescanned(connection, list(known.values()), name, filters.include)
    if unknown := set(filters.unexclude).difference(*(source.exclude for source in chosen)):
        raise SemcatError(f"There is no exclusion {min(unknown)}. See: semcat source list")
    chosen = [filters.applied_to(source) for source in chosen]
    for source in chosen:
        if (before := known.get(source.name)) and before.exclude != source.exclude:
            # Stored now, in case the source turns out to be out of reach.
            bulk.update(connection, schema.sources, {"exclude": source.exclude}, name=source.name)
        if before and before.location != source.location and source.kind == "files" and not name:
            _reopen_on_other_files(connection, run, before, Path(source.location))
        given = _with_paths(filters.exclude, source)
        if kept := [glob for glob in source.exclude if arguments and glob not in given]:
            run.notes.append(f"{source.name} still excludes {', '.join(kept)}: see --unexclude.")
    return chosen


def _rescanned(
    connection: Connection, known: Sequence[Source], name: str | None, include: tuple[str, ...]
) -> list[Source]:
    """Of several, --include is for those in which it matches a table. The rest are left alone."""
    chosen = [source for source in known if name in (None, source.name)]
    if not chosen:
        raise SemcatError(
            f"There is no source {f'named {name}' if name else 'to rescan yet'}. Give a file,"
            " a folder or a database's URL: semcat scan SOURCE"
        )
    if include and len(chosen) > 1:
        chosen = [s for s in chosen if sources.covered(connection, replace(s, include=include))]
        if not chosen:
            raise SemcatError("--include matches no known table. Say which source with --name.")
    return chosen


def _given(
    connection: Connection, arguments: Sequence[str], name: str | None, known: Sequence[Source]
) -> list[Source]:
    given: dict[str, Source] = {}
    for argument in arguments:
        found = kinds.locate(argument)
        own_name = name or _tracked_name(connection, found, known)
        source = _identify(found, own_name, [*known, *given.values()])
        given[source.name] = source
    return list(given.values())


def _reopen_on_other_files(connection: Connection, run: Run, before: Source, root: Path) -> None:
    """A folder is taken for a vanished one by its name alone, which must mark nothing as safe."""
    made = decisions.everything(connection)
    decided = [d.table_id for d in made if (d.source, d.kind) == (before.name, "sensitivity")]
    others = [t for t in sources.tables(connection, decided) if not _is_same_file(t, root)]
    column_ids = [column.column_id for table in others for column in table.columns]
    with connection.transaction(), column_types.noting_flags(connection, run.run_id, column_ids):
        decisions.reopen(connection, column_ids)


def _is_same_file(table: Table, root: Path) -> bool:
    try:
        return folders.content_hash(root / table.path if root.is_dir() else root) == table.hint
    except OSError:
        return False


def _tracked_name(connection: Connection, found: Source, known: Sequence[Source]) -> str | None:
    """The source that semcat.track made, if it is the only one of this database."""
    local = [source for source in known if source.kind == found.kind and source.is_local]
    if len(local) != 1 or local[0].location:
        return None
    with kinds.open_source(found, connection) as reader:
        return local[0].name if reader.is_local() else None


def _identify(found: Source, name: str | None, known: Sequence[Source]) -> Source:
    """A source is its name. Without one from the user, another source is never taken over."""
    by_name = {source.name: source for source in known}
    if name:
        if name in by_name and by_name[name].kind != found.kind:
            raise SemcatError(f"The source {name} is of another kind. Choose another --name.")
        return replace(found, name=name)
    for source in known:
        if kinds.is_same_place(source, found):
            return replace(found, name=source.name)
    parts = Path(found.location).parent.parts[1:] if found.kind == "files" else ()
    for length in range(len(parts) + 1):
        name = "/".join([*parts[len(parts) - length :], found.name])
        other = by_name.get(name)
        if not other or (other.kind == found.kind == "files" and not Path(other.location).exists()):
            return replace(found, name=name)
    raise SemcatError(
        f"A source named {found.name} is already known, in another place. If it has moved here,"
        f" add --name {found.name}. If this is another one, give it a --name of its own."
    )
