"""Asks sources how many of a table's values or rows are in another, and remembers the answers."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.records import Column, Source, Table
from ...catalog.store import bulk, sources
from ...catalog.store.runs import Run
from ...errors import SemcatError
from ...inference.keys.overlap import Link, Overlap
from ...inference.overlaps.comparison import RowOverlap
from ...ingest.kinds import open_source
from ...ingest.source import Overloaded

# A source that times out this often is left in peace for the rest of the run.
_MOST_FAILURES = 3


def ask(connection: Connection, run: Run, links: Collection[Link]) -> dict[Link, Overlap]:
    """How many of each link's values are in its key."""
    answers, _ = _answers(connection, run, dict.fromkeys(links, 0))
    return {link: Overlap(*answer) for link, answer in answers.items()}


def ask_rows(connection: Connection, run: Run, links: Mapping[Link, int]) -> dict[Link, RowOverlap]:
    """Each link has the number of its first columns by which rows are sought."""
    answers, outdated = _answers(connection, run, links)
    rows = {link: RowOverlap(*answer) for link, answer in answers.items()}
    return rows | {link: rows[link]._replace(is_whole=False) for link in outdated}


def _answers(
    connection: Connection, run: Run, links: Mapping[Link, int]
) -> tuple[dict[Link, Any], set[Link]]:
    """Stored answers, and new ones where a table changed. Then those whose new probe failed.

    A link between two databases has none, since values are never sent from one to another.
    """
    rows = bulk.select(connection, schema.probes, from_table_id={k.from_table_id for k in links})
    keyed = ((Link.of(row), row) for row in rows)
    stored = {link: row for link, row in keyed if links.get(link) == row.sought}
    overlaps = {link: stored[link].overlap for link in links if link in stored}
    known = {source.source_id: source for source in sources.known(connection)}
    ids = list({table_id for link in links for table_id in link[:2]})
    tables = {table.table_id: table for table in sources.tables(connection, ids)}

    def state(link: Link) -> str:
        """That every row is equal is not vouched for by a sample, but only by no write at all."""
        is_exact = links[link] and RowOverlap(*overlaps[link]).is_all_equal
        return " ".join(str(tables[i].version if is_exact else tables[i].digest) for i in link[:2])

    due: dict[Source, dict[Link, int]] = defaultdict(dict)
    for link in links:
        if {*link[:2]} <= tables.keys():
            ours, theirs = (known[tables[i].source_id] for i in link[:2])
            is_together = ours == theirs or (ours.is_local and theirs.is_local)
            if is_together and (link not in stored or stored[link].digests != state(link)):
                due[theirs if ours.kind == "files" else ours][link] = links[link]
    outdated = set()
    for source, own in due.items():
        answers = _ask_source(connection, run, source, own, tables)
        overlaps |= answers
        outdated |= (own.keys() & stored.keys()) - answers.keys()
        new = [
            link._asdict() | {"digests": state(link), "overlap": answer, "sought": links[link]}
            for link, answer in answers.items()
        ]
        bulk.upsert(connection, schema.probes, new)
    return overlaps, outdated


def _ask_source(
    connection: Connection,
    run: Run,
    source: Source,
    sought: Mapping[Link, int],
    tables: Mapping[int, Table],
) -> dict[Link, Overlap | RowOverlap]:
    """In the order given."""
    readable = {c.column_id: c for table in tables.values() for c in table.columns if c.readable}
    links = [k for k in sought if {*k.from_column_ids, *k.to_column_ids} <= readable.keys()]

    def side(table_id: int, column_ids: Sequence[int]) -> tuple[Table, list[Column]]:
        return tables[table_id], [readable[i] for i in column_ids]

    answers: dict[Link, Overlap | RowOverlap] = {}
    cause, failures = "", 0
    with open_source(source, connection) as reader:
        for link in links:
            sides, count = (side(*link[::2]), side(*link[1::2])), sought[link]
            try:
                answers[link] = (
                    reader.probe_rows(*sides, count) if count else reader.probe_values(*sides)
                )
            except SemcatError as error:
                cause = str(error).rstrip(".")
                failures += isinstance(error, Overloaded)
            if failures == _MOST_FAILURES:
                break
    if cause:
        what = "overlaps" if any(sought.values()) else "relationships"
        run.notes.append(
            f"{source.name}: possible {what} not checked: {len(links) - len(answers)}."
            f" The cause: {cause}. `semcat reindex` tries again."
        )
    return answers
