"""Puts semcat's entries into dbt's YAML files, around what people wrote there.

An entry's `meta.semcat.wrote` has a checksum of each value that semcat put there. Only a value that
has its checksum is replaced or removed, and one that a person removed is not written again.
"""

import hashlib
import re
from base64 import b32encode
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from ..errors import SemcatError
from . import dbt, files, yaml_text
from .dbt import Entry, literal
from .snapshot import Relation, Snapshot
from .text import own_names, schema_names, unique
from .yaml_text import GONE, pruned

_NAMING = ("name", "identifier", "quote", "quoting")


def render(catalog: Snapshot) -> str:
    return yaml_text.dump(_Merge(catalog, {}, lambda _: Path()).documents()[Path()])


def write(catalog: Snapshot, path: Path, is_folder: bool) -> Iterator[str]:
    """Yields what the user should know. No file changes unless all can."""
    if (path / "dbt_project.yml").exists():
        raise SemcatError(f"{path} is a dbt project. Give its folder of models, or one inside it.")
    found = sorted([*path.rglob("*.yml"), *path.rglob("*.yaml")]) if is_folder else [path]
    texts, old, edited = dict[Path, str](), {}, {}
    try:
        for file in filter(Path.is_file, found):
            texts[file] = file.read_bytes().decode()
            old[file] = yaml_text.load(texts[file])
            for source in _entries(old[file] or {}, "sources"):
                for table in _entries(source, "tables"):
                    _entries(table, "columns")
        merge = _Merge(catalog, old, lambda name: path / f"{name}.yml" if is_folder else path)
        for file, new in merge.documents().items():
            edited[file] = yaml_text.rewrite(texts.get(file, ""), old.get(file), new)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{file}, line {mark.line + 1}" if mark else file
        problem = getattr(error, "problem", error)
        raise SemcatError(
            f"Cannot merge into {where}: {problem}. Nothing was written. Mend or move that file."
        ) from None
    for file, (text, spared) in edited.items():
        if text != texts.get(file):
            files.write(file, text)
            yield f"{'Updated' if file in texts else 'Wrote'} {file}."
        if spared:
            lines = ", ".join(map(str, spared))
            yield f"{file}: left as it was, since a YAML anchor shares it: line {lines}."


def _entries(parent: Any, key: str) -> list[Entry]:
    found = (parent.get(key) or []) if isinstance(parent, dict) else None
    if isinstance(found, list) and all(isinstance(e, dict) and "name" in e for e in found):
        return found
    raise yaml.YAMLError(f"expected `{key}` to be a list of entries that have a name")


class _Merge:
    """`home` gives the file for a new dbt source of that name."""

    def __init__(
        self, catalog: Snapshot, old: dict[Path, Any], home: Callable[[str], Path]
    ) -> None:
        self.catalog, self.schemas = catalog, catalog.schemas()
        self.usual_names = schema_names(catalog)
        self.old = {file: document for file, document in old.items() if document}
        self.sources = {file: [*_entries(d, "sources")] for file, d in self.old.items()}
        self.names: dbt.Names = {}
        self.matched: dict[int, Relation] = {}  # these three by the id() of an entry
        self.gone = set[int]()
        self.added: dict[int, list[tuple[Relation, str]]] = defaultdict(list)
        self.identified = {
            _place(place): _by_name(tables, lambda table: table.name)
            for place, tables in self.schemas.items()
        }
        present = [source for sources in self.sources.values() for source in sources]
        homes: dict[Any, Entry] = {}
        for source in reversed(present):
            homes |= dict.fromkeys(self._match(source), source)
        taken = {str(source["name"]) for source in present}
        for place, tables in self.schemas.items():
            if _place(place) not in homes:
                name = unique(self.usual_names[place], taken)
                homes[_place(place)] = pruned(dbt.source_entry(name, tables[0]))
                self.sources.setdefault(home(name), []).append(homes[_place(place)])
            self._add(homes[_place(place)], tables)

    def _match(self, source: Entry) -> set[Any]:
        """Finds the tables of its entries, and returns the schemas that it is for."""
        guess = self._guess(source)
        places, exported = set(), {place[0] for place in self.identified}
        for entry in _entries(source, "tables"):
            own = _findings(entry)
            place = (str(own["source"]), str(own.get("schema"))) if "source" in own else guess
            places.add(place)
            if place in self.identified and (table := self.identified[place](_identifier(entry))):
                self.matched[id(entry)] = table
                self.names[table.row.table_id] = (str(source["name"]), str(entry["name"]))
            elif own and place and place[0] in exported:
                self.gone.add(id(entry))
        return places or {guess}

    def _guess(self, source: Entry) -> Any:
        """The schema that people's entries are for: of those that fit, it has most of them."""
        scores = {}
        for place, (table, *_) in self.schemas.items():
            ours = dbt.source_entry(self.usual_names[place], table)
            theirs = {"schema": source["name"]} | source
            if all(_fits(theirs.get(part), ours[part]) for part in ("database", "schema")):
                names = map(_identifier, _entries(source, "tables"))
                shared = sum(bool(self.identified[_place(place)](name)) for name in names)
                scores[_place(place)] = (shared, source["name"] == ours["name"])
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and any(scores[best]) else None

    def _add(self, source: Entry, tables: list[Relation]) -> None:
        taken = {str(entry["name"]) for entry in _entries(source, "tables")}
        taken |= {name for _, name in self.added[id(source)]}
        names = own_names(tables)
        for table in tables:
            if table.row.table_id not in self.names:
                name = unique(dbt.UNSAFE.sub("_", names[table.row.table_id]), taken)
                self.names[table.row.table_id] = (str(source["name"]), name)
                self.added[id(source)].append((table, name))

    def documents(self) -> dict[Path, Entry]:
        return {
            file: self.old.get(file, {"version": 2}) | {"sources": [*map(self._source, sources)]}
            for file, sources in self.sources.items()
            if sources
        }

    def _source(self, source: Entry) -> Entry:
        tables = []
        for entry in _entries(source, "tables"):
            if table := self.matched.get(id(entry)):
                tables.append(self._table(entry, table, table.name))
            elif id(entry) in self.gone:
                columns = [_withdrawn(column) for column in _entries(entry, "columns")]
                tables.append(_withdrawn(entry | {"columns": columns} if columns else entry))
            else:
                tables.append(entry)
        tables += [self._table({}, table, name) for table, name in self.added[id(source)]]
        return source | {"tables": tables} if tables else source

    def _table(self, entry: Entry, table: Relation, name: str) -> Entry:
        find = _by_name(table.columns, lambda column: column.identifier)
        wanted = {
            c.column_id: dbt.column_entry(self.catalog, table, c, self.names) for c in table.columns
        }
        columns, seen = [], set()
        for own in _entries(entry, "columns"):
            if column := find(str(own["name"])):
                seen.add(column.column_id)
                new = wanted[column.column_id]
                columns.append(
                    _merged(own, new if own["name"] == new["name"] else new | {"quote": None})
                )
            else:
                columns.append(_withdrawn(own))
        columns += [_merged({}, new) for key, new in wanted.items() if key not in seen]
        new = dbt.table_entry(table, name) | {k: entry[k] for k in _NAMING[:2] if k in entry}
        return _merged(entry, new) | ({"columns": columns} if columns else {})


def _place(place: tuple[str, str]) -> tuple[str, ...]:
    return tuple(map(literal, place))


def _identifier(table: Entry) -> str:
    return str(table.get("identifier", table["name"]))


def _by_name(things: list[Any], name: Callable[[Any], str]) -> Callable[[str], Any]:
    """Finds a thing by its name, or else as SQL would: in any case, or within quotes."""
    exact = {literal(name(thing)): thing for thing in things}
    loose = {own.lower(): thing for own, thing in exact.items()}
    return lambda own: exact.get(own) or loose.get(own.strip('"`').lower())


def _fits(theirs: Any, ours: str | None) -> bool:
    return not theirs or not ours or "{{" in str(theirs) or str(theirs).lower() == ours.lower()


def _findings(entry: Entry) -> Entry:
    found: Any = entry
    for key in ("meta", "semcat") if "meta" in entry else ("config", "meta", "semcat"):
        found = found.get(key) if isinstance(found, dict) else None
    return found if isinstance(found, dict) else {}


def _withdrawn(entry: Entry) -> Any:
    """Of a table or column that is gone, only what people wrote stays, under its name."""
    rest = _merged(entry, {})
    if rest.keys() - {"columns"} or any(c is not GONE for c in rest.get("columns") or ()):
        return {key: entry[key] for key in _NAMING if key in entry} | rest
    return GONE


def _merged(entry: Entry, wanted: Entry) -> Entry:
    wanted = pruned(wanted)
    findings = _findings(wanted)
    # dbt refuses an entry that has both the older and the newer spelling.
    for key in entry.keys() & {"meta", "tags"} & wanted.get("config", {}).keys():
        wanted[key] = wanted["config"].pop(key)
    if "tests" in entry and "data_tests" in wanted:
        wanted["tests"] = wanted.pop("data_tests")
    before, after = _checksums(entry), []

    def is_written(path: tuple[Any, ...], value: Any, is_free: bool) -> bool:
        mark = _checksum(path, value)
        if is_free or mark in before:
            after.append(mark)
        return is_free and mark not in before

    def merge(old: Any, new: Any, *path: Any) -> Any:
        kind = type(new if old is None else old)
        if path[-2:] == ("meta", "semcat") or path == ("columns",):
            return old if path == ("columns",) else new
        if issubclass(kind, dict) and isinstance(new or {}, dict):
            own = old or {}
            both = {
                key: merge(own.get(key), (new or {}).get(key), *path, key)
                for key in own | (new or {})
            }
            kept = kind((k, v) for k, v in both.items() if v is not None or own.get(k, "") is None)
            return kept if kept or old == {} else None
        if kind is list and isinstance(new or [], list):
            items = [
                GONE if item not in (new or ()) and _checksum(path, item) in before else item
                for item in old or ()
            ]
            names = [*map(_test_name, items)]
            items += [n for n in new or () if is_written(path, n, _test_name(n) not in names)]
            return items if any(item is not GONE for item in items) or old == [] else None
        if old is not None and old != new and _checksum(path, old) in before:
            old = None
        return new if new is not None and is_written(path, new, old is None) else old

    merged = merge(entry, wanted) or {}
    findings["wrote"] = "".join(sorted(after))
    return dict(sorted(merged.items(), key=lambda item: item[0] == "columns"))


def _checksums(entry: Entry) -> list[str]:
    findings = _findings(entry)
    if findings and "wrote" not in findings and "meta" not in entry:
        return [_checksum(*own) for own in dbt.released_values(entry)]
    return re.findall("....", str(findings.get("wrote", "")))


def _test_name(item: Any) -> Any:
    """A tag is its own name."""
    return next(iter(item), None) if isinstance(item, dict) else item


def _checksum(path: tuple[Any, ...], value: Any) -> str:
    return _digest(repr((path, value)))


@lru_cache(maxsize=100_000)
def _digest(text: str) -> str:
    return b32encode(hashlib.sha256(text.encode()).digest()[:5])[:4].decode().lower()
