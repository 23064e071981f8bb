"""A steward's decisions, which never wait for a scan, and their CSV form."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..catalog.connection import Connection
from ..catalog.session import Busy, exclusive, give_way
from ..catalog.store import decisions, jobs, runs
from ..catalog.store.runs import Run
from ..errors import SemcatError

NOT_SPREAD = (
    "The decision is saved. Another semcat command is running, so its effect on similar columns or"
    " on the taxonomy may wait for the next scan."
)
_VERDICTS = {"accepted": "accept", "set": "accept", "rejected": "reject"}


@contextmanager
def deciding(
    connection: Connection, kinds: Iterable[str], command: str = "review"
) -> Iterator[Run]:
    """Decisions made inside are stored together or not at all, and then take effect."""
    kinds = set(kinds) - {"term", "category"}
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


def import_decisions(connection: Connection, records: Sequence[dict[str, str]]) -> Run:
    """Decisions on what is not in the catalog are kept too, and wait for it."""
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
                decisions.record(
                    connection, [*names, *ruling, by or None, at or None, seen.strip()]
                )
            except SemcatError as error:
                raise SemcatError(f"Row {number}: {error} Nothing was imported.") from None
        waiting = [
            ".".join(filter(None, decision[:4]))
            for decision in decisions.everything(connection)
            if decision.source
            and not (decision.column_id if decision.column_name else decision.table_id)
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
