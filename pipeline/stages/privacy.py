"""The stages that find personal data: each table by itself, and again once the keys are known."""

from collections.abc import Sequence
from typing import Any

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.store import bulk, decisions, privacy
from ...catalog.store.column_types import noting_flags
from ...inference.column_types.classifier import Typing
from ...inference.column_types.vocabulary import ColumnType
from ...inference.privacy.assessment import Assessment, Verdict, assess, remembering, verdict
from ...inference.privacy.categories import CATEGORIES
from ...inference.privacy.subjects import Key, Owner, Subject, owners
from .batches import Batch
from .refresh import Refresh

_WAITING = Verdict(None, [], [], None, "it depends on keys that are yet to be found")
# How far a view is taken to be about the people of a table that it reads. It may hold only totals.
_THROUGH_A_VIEW = 0.8


def store_categories(connection: Connection) -> None:
    rows = [
        {
            "name": name,
            "data_category": category.key,
            "title": category.title,
            "special_category": category.special,
            "sensitivity": "secret" if category.secret else "personal",
        }
        for name, category in CATEGORIES.items()
    ]
    privacy.put_categories(connection, rows)


def assess_columns(
    connection: Connection,
    batch: Batch,
    typings: Sequence[Sequence[Typing]],
    user_types: Sequence[ColumnType],
) -> list[Verdict]:
    """Until the keys are found again, a table is taken to be as linked to people as it was."""
    rows = bulk.select(connection, schema.assessments, column_id=batch.column_ids)
    earlier = {row.column_id: _assessment(row) for row in rows}
    settled = links(connection, batch.table_ids)
    assessments, verdicts, subjects = [], [], []
    for each, (subject, own) in zip(
        batch.sampled, assess(batch.samples, typings, user_types), strict=True
    ):
        linked = settled.get(each.table.table_id, 0)
        subjects.append({"table_id": each.table.table_id, **subject._asdict()})
        for column, found in zip(each.table.columns, own, strict=True):
            before = earlier.get(column.column_id)
            found = remembering(found, before) if before and not each.is_whole else found
            assessments.append((column.column_id, *found))
            now = verdict(found, linked)
            may_rise = now.sensitivity == "none" != verdict(found, 1).sensitivity
            verdicts.append(_WAITING if may_rise and not before else now)
    bulk.replace(connection, schema.assessments, assessments, column_id=batch.column_ids)
    bulk.upsert(connection, schema.table_subjects, subjects)
    return verdicts


def links(connection: Connection, table_ids: Sequence[int]) -> dict[int, float]:
    rows = bulk.select(connection, schema.table_subjects, "table_id", "linked", table_id=table_ids)
    return dict(rows)


def settle(connection: Connection, refresh: Refresh) -> None:
    """Follows every key, since one changed table can change whose rows many others hold."""
    stored = {row.table_id: row for row in privacy.subjects(connection)}
    subjects = {table_id: _subject(row) for table_id, row in stored.items()}
    found = owners(subjects, map(Key._make, privacy.keys(connection, _THROUGH_A_VIEW)))
    found |= {i: found[i]._replace(linked=1) for i, row in stored.items() if row.is_person}
    moved = [i for i, owner in found.items() if owner.linked != stored[i].linked]
    verdicts = []
    for row in privacy.assessed(connection, moved, [i for i in refresh.changed if i in found]):
        now = verdict(_assessment(row), found[row.table_id].linked)
        if (now.sensitivity, now.probability, now.reason) != row[-3:]:
            verdicts.append({"column_id": row.column_id, **now._asdict()})
    flagged = [row["column_id"] for row in verdicts if row["findings"]]
    with noting_flags(connection, refresh.run.run_id, flagged):
        bulk.update_each(connection, schema.typings, verdicts)
    rows = map(_owner_row, found.items())
    changed = [row for row in rows if row != {k: getattr(stored[row["table_id"]], k) for k in row}]
    bulk.update_each(connection, schema.table_subjects, changed)
    decisions.note_first_findings(connection, refresh.changed)


def _subject(row: Any) -> Subject:
    """A steward's entity type says whether the rows are people. It lowers no sensitivity."""
    return Subject(
        row.person if row.is_person is None else row.is_person, max(row.about, bool(row.is_person))
    )


def _owner_row(entry: tuple[int, Owner]) -> dict[str, Any]:
    table_id, owner = entry
    return {
        "table_id": table_id,
        "linked": owner.linked,
        "person_table_id": owner.person,
        "from_column_ids": [i for key in owner.path for i in key.columns],
        "to_column_ids": [i for key in owner.path for i in key.target_columns],
    }


def _assessment(row: Any) -> Assessment:
    return Assessment(*(getattr(row, name) for name in Assessment._fields))
