"""A steward's decisions, which never wait for a scan, and their CSV form."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from ..catalog.connection import Connection
from ..catalog.session import Busy, exclusive, give_way
from ..catalog.store import decisions, jobs, overview, runs
from ..catalog.store.runs import Run
from ..errors import SemcatError

NOT_SPREAD = (
    "The decision is saved. Another semcat command is running, so its effect on similar columns or"
    " on the taxonomy may wait for the next scan."
)
READER = "This login can only read the catalog. A steward's or the owner's can decide."
_NOT_APPLIED = (
    "The decision is saved. It reaches similar columns and the taxonomy at the next scan."
)
_VERDICTS = {"accepted": "accept", "set": "accept", "rejected": "reject"}


@contextmanager
def deciding(
    connection: Connection, kinds: Iterable[str], command: str = "review"
) -> Iterator[Run]:
    """Decisions made inside are stored together or not at all, and then take effect."""
    kinds = set(kinds) - {"term", "category"}
    rights = decisions.rights(connection)
    if command == "review" and not rights.applies:
        if not rights.decides:
            raise SemcatError(READER)
        with connection.transaction():
            yield Run(0, notes=[_NOT_APPLIED] * bool(kinds))
        return
    jobs.require_owner(connection)
    with runs.recorded(connection, command) as run:
        with connection.transaction():
            yield run
        if not kinds:
            return
        try:
            with exclusive(connection, "writer", give_way):
                from .stages import catalog_job  # which is slow to import

                if kinds <= {"semantic_type", "sensitivity"}:
                    catalog_job.spread_decisions(connection, run)
                else:
                    catalog_job.infer(connection, run, "auto")
        except Busy:
            run.notes.append(NOT_SPREAD)


def find_targets(
    connection: Connection,
    kind: str,
    matches: Sequence[Any],
    target: str,
    value: str | None,
    overlap: str | None,
) -> list[tuple[int, str | None]]:
    """Those of `find_matches`, or else the one that is named."""
    if kind == "relationship" and matches:
        return [_target(connection, kind, str(row.column_id), None, None) for row in matches]
    ids = [getattr(row, "column_id", row.table_id) for row in matches]
    return [(i, value) for i in ids] or [_target(connection, kind, target, value, overlap)]


def _target(
    connection: Connection, kind: str, target: str, value: str | None, overlap: str | None
) -> tuple[int, str | None]:
    """The id of the table or column that a steward named, and the value as it is stored."""
    if kind not in decisions.TABLE_KINDS:
        return overview.find_column(connection, target).column_id, value
    if kind not in decisions.LINK_KINDS:
        return overview.find_table(connection, target).table_id, value
    if kind == "primary_key" and value:
        target, value = f"{target}.{value}", None

    def side(name: str | None) -> decisions.Side:
        if name is None:
            return None, None
        if kind != "overlap" and (name.replace(",", "").isdecimal() or "." in name):
            try:
                return None, _column_ids(connection, name)
            except SemcatError:
                with suppress(SemcatError):
                    if "." in name:  # such as SCHEMA.TABLE
                        return overview.find_table(connection, name).table_id, None
                raise
        return overview.find_table(connection, name).table_id, None

    link = {"relationship": "references", "alignment": "matches"}.get(kind, overlap)
    return decisions.link_value(connection, side(target), link, side(value))


def find_matches(connection: Connection, kind: str, glob: str, needs_guess: bool) -> list[Any]:
    """The tables or columns that a glob stands for. It is none, if one has that very name."""
    of_tables = kind in decisions.TABLE_KINDS and kind != "relationship"
    if not {"*", "?"} & {*glob}:
        return []
    with suppress(SemcatError):
        (overview.find_table if of_tables else overview.find_column)(connection, glob)
        return []
    if kind in decisions.LINK_KINDS and not (kind == "relationship" and needs_guess):
        raise SemcatError("Of keys and overlaps, a glob can only accept or reject foreign keys.")
    found = overview.matching(connection, glob, of_tables)
    if kind == "relationship":
        referring = {*chain(*connection.execute("SELECT from_column_id FROM semcat.relationships"))}
        found = [row for row in found if row.column_id in referring]
    elif needs_guess:
        found = [row for row in found if getattr(row, kind, True)]
    if not found:
        what = "table" if of_tables else "column"
        raise SemcatError(f"No {what}{f' that has a {kind}' * needs_guess} fits {glob}.")
    return found


def _column_ids(connection: Connection, names: str) -> list[int]:
    """Of TABLE.COLUMN,COLUMN... A name that holds a comma can stand alone."""
    with suppress(SemcatError):
        return [overview.find_column(connection, names).column_id]
    name, *others = map(str.strip, names.split(","))
    first = overview.find_column(connection, name)
    table = overview.full_name(first).removesuffix(first.identifier)
    others = [name if name.isdecimal() or "." in name else table + name for name in others]
    return [first.column_id, *(overview.find_column(connection, n).column_id for n in others)]


def import_decisions(connection: Connection, records: Sequence[dict[str, str]]) -> Run:
    """Decisions on what is not in the catalog are kept too, and wait for it."""
    jobs.require_owner(connection)
    with deciding(connection, (record["kind"].strip() for record in records)) as run:
        for number, record in enumerate(records, 2):
            verdict = record["verdict"].strip().lower()
            names = [record[field] for field in decisions.FIELDS[:4]]
            ruling = [
                record["kind"].strip(),
                record["value"].strip(),
                _VERDICTS.get(verdict, verdict),
            ]
            by, at, seen = (record.get(field, "") for field in decisions.PROVENANCE)
            try:
                fields = [*names, *ruling, by or None, at or None, seen.strip()]
                if not decisions.record(connection, fields):
                    run.notes.append(
                        f"Row {number} is left out, as {'.'.join(filter(None, names))} has a later"
                        " decision. To import it all the same, empty its decided_at."
                    )
            except SemcatError as error:
                raise SemcatError(f"Row {number}: {error} Nothing was imported.") from None
        waiting = [
            ".".join(filter(None, d[:4])) + f" {d.value}" * (d.kind in decisions.LINK_KINDS)
            for d in decisions.everything(connection)
            if d.is_waiting
        ]
        if waiting:
            run.notes.append(
                f"{len(waiting):,} of the decisions wait for a table or column that is not in the"
                f" catalog, such as {waiting[0]}."
            )
    return run


def read_decisions(path: Path) -> list[dict[str, str]]:
    """Read strictly: a reader that mends or skips a row would change a decision unseen."""
    needed = decisions.FIELDS
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, restval="", strict=True)
            missing = [name for name in needed if name not in (reader.fieldnames or ())]
            records = list(reader)
    except (UnicodeDecodeError, csv.Error) as error:
        raise SemcatError(f"{path} cannot be read as a UTF-8 CSV file.") from error
    if missing:
        raise SemcatError(
            f"{path} has no column {', '.join(missing)}. It needs {', '.join(needed)}."
        )
    for number, record in enumerate(records, 2):
        if None in record:
            raise SemcatError(f"Row {number} of {path} has more cells than the header.")
    return records
