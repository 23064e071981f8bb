"""Asks sources how many of some columns' values are in a key, and remembers the answers."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.records import Column, Source, Table
from ...catalog.store import bulk, sources
from ...catalog.store.runs import Run
from ...errors import SemcatError
from ...inference.keys.overlap import Link, Overlap
from ...ingest.kinds import open_source
from ...ingest.source import Overloaded

# A source that times out this often is left in peace for the rest of the run.
_MOST_FAILURES = 3


def ask(connection: Connection, run: Run, links: Collection[Link]) -> dict[Link, Overlap]:
    """Stored answers, and new ones where a table changed. A failed probe leaves the old answer.

    A link between two databases has none, since values are never sent from one to another.
    """
    rows = bulk.select(connection, schema.probes, from_table_id={k.from_table_id for k in links})
    stored = {Link(*row[:2], *map(tuple, row[2:4])): row for row in rows}
    overlaps = {link: Overlap(*stored[link].overlap) for link in links if link in stored}
    known = {source.source_id: source for source in sources.known(connection)}
    ids = list({table_id for link in links for table_id in link[:2]})
    tables = {table.table_id: table for table in sources.tables(connection, ids)}
    digests = {}
    due: dict[Source, list[Link]] = defaultdict(list)
    for link in links:
        if pair := [tables[i] for i in link[:2] if {*link[:2]} <= tables.keys()]:
            ours, theirs = (known[table.source_id] for table in pair)
            digests[link] = " ".join(str(table.digest) for table in pair)
            is_together = ours == theirs or (ours.is_local and theirs.is_local)
            if is_together and (link not in stored or stored[link].digests != digests[link]):
                due[theirs if ours.kind == "files" else ours].append(link)
    for source, own in due.items():
        answers = _ask_source(connection, run, source, own, tables)
        new = [k._asdict() | {"digests": digests[k], "overlap": o} for k, o in answers.items()]
        bulk.upsert(connection, schema.probes, new)
        overlaps |= answers
    return overlaps


def _ask_source(
    connection: Connection,
    run: Run,
    source: Source,
    links: Sequence[Link],
    tables: Mapping[int, Table],
) -> dict[Link, Overlap]:
    """In the order given."""
    readable = {c.column_id: c for table in tables.values() for c in table.columns if c.readable}
    links = [k for k in links if {*k.from_column_ids, *k.to_column_ids} <= readable.keys()]

    def side(table_id: int, column_ids: Sequence[int]) -> tuple[Table, list[Column]]:
        return tables[table_id], [readable[i] for i in column_ids]

    answers, cause, failures = {}, "", 0
    with open_source(source, connection) as reader:
        for link in links:
            try:
                answers[link] = reader.probe(*side(*link[::2]), *side(*link[1::2]))
            except SemcatError as error:
                cause = str(error).rstrip(".")
                failures += isinstance(error, Overloaded)
            if failures == _MOST_FAILURES:
                break
    if cause:
        run.notes.append(
            f"{source.name}: possible relationships not checked: {len(links) - len(answers)}."
            f" The cause: {cause}. `semcat reindex` tries again."
        )
    return answers
