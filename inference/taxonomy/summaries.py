"""A line on each table, from its role, type, keys and headers. It holds no cell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..text import header_text
from .model import Placement, TableFeatures, Taxonomy
from .names import WORDS

_MOST_HEADERS, _MOST_TABLES, _NAME_CHARACTERS = 4, 3, 40


def summarise(tables: Sequence[TableFeatures], taxonomy: Taxonomy) -> Iterator[str]:
    """Keys to tables that are not among these are left unsaid."""
    names = {table.table_id: table.name for table in tables}
    types = {each.key: each.name.lower() for each in taxonomy.types}
    users = defaultdict(list)
    for table in tables:
        for reference in table.references:
            users[reference.table_id].append(table.name)
    for index, (table, (key, _)) in enumerate(zip(tables, taxonomy.assignments, strict=False)):
        role, owner, is_part, _ = taxonomy.placements.get(index, Placement())
        noun, of = types.get(key or ""), "" if owner is None else tables[owner].name
        targets = [names.get(i, of) for _, i in sorted(table.references) if i != table.table_id]
        others = _listed((name for name in targets if name != of), _MOST_TABLES)
        if role == "link" and others:
            line, others = f"Links {of} to {others}" if of else f"Links {others}", ""
        elif is_part:
            what = {"link": "Links", "log": "History"}.get(role or "", "Details")
            line = f"{what} of {of or 'each ' + (noun or 'row')}"
        else:
            kind = {"lookup": "Lookup with one", "log": "Log with one"}.get(role or "", "One")
            line = f"{kind} row for each {noun}" if noun else "Rows of no known type"
            line += f" of {of}" * bool(of)
        clauses = {
            ": ": _listed(_telling(table), _MOST_HEADERS),
            ". Refers to ": others,
            ". Used by ": _listed(sorted({*users[table.table_id]} - {table.name}), _MOST_TABLES),
        }
        line += "".join(start + text for start, text in clauses.items() if text)
        yield " ".join(line.split()) + "."


def _telling(table: TableFeatures) -> Iterator[str]:
    """Its subject's header, and then the others that are neither keys nor bookkeeping."""
    keys = {position for positions, _ in table.references for position in positions}
    for position in sorted(range(len(table.headers)), key=lambda p: p != table.subject):
        words = header_text(table.headers[position]).split()
        is_key = position in keys or words[-1:] in (["id"], ["key"], ["uuid"])
        if not is_key and WORDS["bookkeeping"].isdisjoint(words):
            yield " ".join(words)


def _listed(names: Iterable[str], most: int) -> str:
    shown = [name[:_NAME_CHARACTERS] for name in dict.fromkeys(names) if name]
    if len(shown) > most + 1:
        shown[most:] = [f"{len(shown) - most} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
