"""The personal data in the catalog, and the gaps in what is known, read at one moment."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from ..catalog.connection import Connection, one
from ..catalog.store.overview import full_name
from ..errors import SemcatError

NOT_ANALYSED = "it has not been analysed yet"
AWAITS_KEYS = "it depends on keys that are yet to be found"  # as the per-table job words it

_ORDER = 'source COLLATE "C", schema_name COLLATE "C", table_name COLLATE "C"'


class Column(NamedTuple):
    """A row of the CSV. `identifier` is the name in SQL, and `column_name` the header."""

    source: str
    schema_name: str
    table_name: str
    identifier: str
    column_name: str
    sensitivity: str | None
    category: str | None
    category_title: str | None
    data_category: str | None
    other_categories: str
    special_category: bool | None
    sensitive_probability: float | None
    about_people: float | None
    person_table: str | None
    person_type: str | None
    joins: str | None
    row_count: int | None
    row_count_is_estimate: bool | None
    rows_checked: int | None
    confirmed_by: str | None
    confirmed_at: datetime | None
    is_reopened: bool
    not_assessed: str | None
    table_error: str | None
    evidence: str | None

    @property
    def is_pending(self) -> bool:
        """Whether a scan or a worker has yet to give its first answer."""
        return self.not_assessed in (NOT_ANALYSED, AWAITS_KEYS)


class Decision(NamedTuple):
    """On a column's sensitivity. `seen` was found when it was made, and `sensitivity` holds now."""

    source: str
    schema_name: str
    table_name: str
    identifier: str
    value: str
    verdict: str
    decided_by: str
    decided_at: datetime
    seen: str | None
    sensitivity: str | None


class Source(NamedTuple):
    source: str
    kind: str
    location: str
    scanned_at: datetime
    table_count: int
    include: str
    exclude: str
    column_count: int


@dataclass(frozen=True)
class Inventory:
    sources: list[Source]
    columns: list[Column]
    """Those that are flagged or not assessed."""
    lowered: list[Decision]
    reopened: list[Decision]
    gaps: list[str]
    """What failed or is unfinished, so that the rest may be incomplete or out of date."""

    @property
    def flagged(self) -> list[Column]:
        return [column for column in self.columns if column.sensitivity]

    @property
    def unassessed(self) -> list[Column]:
        return [column for column in self.columns if not column.sensitivity]


def read(connection: Connection, chosen: Sequence[str] = ()) -> Inventory:
    """Of the given sources, or of all."""
    with connection.transaction():
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        known = connection.execute(
            """SELECT source, kind, location, scanned_at, table_count, include, exclude
               FROM semcat.sources ORDER BY source COLLATE "C" """
        ).fetchall()
        if unknown := set(chosen) - {row.source for row in known}:
            raise SemcatError(f"No source is named {min(unknown)}. See: semcat source list")
        sources = [row for row in known if not chosen or row.source in chosen]
        if not any(row.table_count for row in sources):
            holder = f"The source {chosen[0]}" if chosen else "The catalog"
            raise SemcatError(f"{holder} has no tables. Run: semcat scan FOLDER_OR_URL")
        names = [row.source for row in sources]
        tables = _tables(connection)
        decisions = _decisions(connection)
        rows = connection.execute(
            f"""SELECT column_id, table_id, source, schema_name, table_name, identifier,
                       column_name, c.sensitivity, category, k.title, c.data_category,
                       c.special_category, sensitive_probability, rows_checked, sampled_rows,
                       evidence, sensitivity_evidence, other_categories
                FROM semcat.columns c LEFT JOIN semcat.categories k ON k.name = category
                WHERE source = ANY(%s) ORDER BY {_ORDER}, position""",
            [names],
        ).fetchall()
        failed = [table for table in tables.values() if table.error and table.source in names]
        gaps = list(_gaps(connection, sources, failed, is_whole=not chosen))
    columns, lowered, reopened = [], [], []
    for row in rows:
        made = decisions.get(row.column_id, [])
        if row.sensitivity != "none":
            columns.append(_column(row, tables, made))
        for d in made:
            if d.is_reopened:
                reopened.append(_decision(row, d))
            elif (d.kind, row.sensitivity) == ("sensitivity", "none"):
                lowered.append(_decision(row, d))
    counts = Counter(row.source for row in rows)
    counted = [Source._make([*row, counts[row.source]]) for row in sources]
    return Inventory(counted, columns, lowered, reopened, gaps)


def _tables(connection: Connection) -> dict[int, Any]:
    """Of every source, since a key may lead to the people of another."""
    subjects = "SELECT table_id, about_people, person_table_id, joins FROM semcat.data_subjects"
    rows = connection.execute(
        f"""SELECT table_id, source, schema_name, table_name, entity_type, error, row_count,
                   row_count_is_estimate, about_people, person_table_id, joins
            FROM semcat.tables LEFT JOIN ({subjects}) s USING (table_id) ORDER BY {_ORDER}"""
    )
    return {row.table_id: row for row in rows}


def _decisions(connection: Connection) -> dict[int, list[Any]]:
    """By column, the latest first. `gives` is the sensitivity that a decision's value has."""
    found = defaultdict(list)
    for row in connection.execute(
        """SELECT d.*, coalesce(y.sensitivity, k.sensitivity, value) AS gives
           FROM semcat.decisions d
           LEFT JOIN semcat.column_types y ON (kind, value) = ('semantic_type', y.name)
           LEFT JOIN semcat.categories k ON (kind, value) = ('category', k.name)
           WHERE kind IN ('semantic_type', 'sensitivity', 'category') AND column_id IS NOT NULL
           ORDER BY decided_at DESC, kind, value COLLATE "C" """
    ):
        found[row.column_id].append(row)
    return found


def _column(row: Any, tables: dict[int, Any], decisions: Sequence[Any]) -> Column:
    table = tables[row.table_id]
    person = tables.get(table.person_table_id)
    is_reopened = any(d.is_reopened for d in decisions)
    confirming = (d for d in decisions if (d.verdict, d.gives) == ("accept", row.sensitivity))
    confirmed = None if is_reopened else next(confirming, None)
    return Column(
        source=row.source,
        schema_name=row.schema_name,
        table_name=row.table_name,
        identifier=row.identifier,
        column_name=row.column_name,
        sensitivity=row.sensitivity,
        category=row.category,
        category_title=row.title,
        data_category=row.data_category,
        other_categories=" ".join(row.other_categories or ()),
        special_category=row.special_category,
        sensitive_probability=row.sensitive_probability,
        about_people=table.about_people,
        person_table=person and full_name(person),
        person_type=person and person.entity_type,
        joins=table.joins,
        row_count=table.row_count,
        row_count_is_estimate=table.row_count_is_estimate,
        rows_checked=row.rows_checked,
        confirmed_by=confirmed and confirmed.decided_by,
        confirmed_at=confirmed and confirmed.decided_at,
        is_reopened=is_reopened,
        not_assessed=None if row.sensitivity else _why_unassessed(row, decisions),
        table_error=table.error,
        evidence=row.evidence,
    )


def _decision(row: Any, d: Any) -> Decision:
    place = row.source, row.schema_name, row.table_name, row.identifier
    return Decision(*place, d.value, d.verdict, d.decided_by, d.decided_at, d.seen, row.sensitivity)


def _why_unassessed(row: Any, decisions: Sequence[Any]) -> str:
    if row.sampled_rows is None:
        return NOT_ANALYSED
    if any((d.kind, d.verdict) == ("sensitivity", "reject") for d in decisions):
        return "a steward rejected a sensitivity, and set no other"
    return str(row.sensitivity_evidence or row.evidence)  # which an older scan left


def _gaps(
    connection: Connection, sources: Sequence[Any], failed: Sequence[Any], is_whole: bool
) -> Iterator[str]:
    last = "SELECT status FROM semcat.runs WHERE command = 'scan' ORDER BY run_id DESC LIMIT 1"
    if one(connection, last) == "unfinished":
        yield "The last scan was interrupted, or is still running."
    query = "SELECT count(*) FROM semcat.jobs WHERE source = '' OR source = ANY(%s)"
    if jobs := connection.execute(query, [[row.source for row in sources]]).fetchall()[0][0]:
        yield f"Workers have yet to finish {jobs:,} job{'s' * (jobs != 1)}. See: semcat status"
    yield from (f"{row.source}: it has no tables" for row in sources if not row.table_count)
    yield from (f"{full_name(table)}: {table.error}" for table in failed)
    failures = connection.execute(
        """SELECT concat_ws(': ', source, error) FROM semcat.failures
           WHERE table_id IS NULL AND (%s OR source = ANY(%s))""",
        [is_whole, [row.source for row in sources]],
    )
    yield from sorted(failure for (failure,) in failures)
