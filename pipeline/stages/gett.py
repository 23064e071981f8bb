"""GeTT over the catalog: the only place where cells leave, and only those of the named sources."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.records import Table
from ...catalog.session import another
from ...catalog.store import bulk, column_types, runs, settings, sources
from ...catalog.store.runs import Run
from ...catalog.store.taxonomy import GettAnswers
from ...errors import SemcatError
from ...inference.column_types.classifier import classify
from ...inference.privacy.assessment import assess, verdict
from ...inference.taxonomy.gett import NamePath, arrange, as_taxonomy
from ...inference.taxonomy.gett.chat import Chat, Question, cache_key
from ...inference.taxonomy.gett.endpoint import Endpoint
from ...inference.taxonomy.gett.ranking_filter import RankingFilter
from ...inference.taxonomy.gett.tables import is_masked, table_question
from ...inference.taxonomy.model import TableFeatures, Taxonomy
from ..reporting import bar
from . import batches, privacy
from .column_types import user_types
from .refresh import Refresh

# The catalog's `gett` setting: the fields of an Endpoint, with `source_ids` and `filter`.
Setting = Mapping[str, Any]
# By column id, its semantic type and sensitivity, with stewards' decisions.
Assessments = Mapping[int, tuple[str | None, str | None]]


def configure(connection: Connection, names: Sequence[str], given: Setting) -> dict[str, Any]:
    """The remembered setting with these changes. Sources named for one URL go to no other."""
    stored = settings.read(connection).get("gett", {})
    setting = {"filter": True, **stored, **given}
    if setting.get("url") != stored.get("url"):
        setting["source_ids"] = []
    if names:
        # By id, so that a later source that takes one of these names is not sent.
        known = {source.name: source.source_id for source in sources.known(connection)}
        if missing := [name for name in names if name not in known]:
            raise SemcatError(f"There is no source named {missing[0]}. See: semcat source list")
        setting["source_ids"] = sorted({known[name] for name in names})
    return setting


def prompts(connection: Connection, run: Run, setting: Setting) -> Iterator[tuple[str, Question]]:
    """Each table's path, and the question that would be sent about it. Sends nothing."""
    tables, assessments = _named_tables(connection, setting), column_types.assessments(connection)
    for group in batches.bounded(tables):
        for table, question in _questions(connection, run, group, assessments):
            yield table.path, question


def build(
    connection: Connection,
    refresh: Refresh,
    tables: Sequence[Table],
    features: Sequence[TableFeatures],
) -> Taxonomy:
    paths = ask(connection, refresh.run, refresh.settings.get("gett", {}), refresh.device)
    if withheld := sum(table.table_id not in paths for table in tables):
        refresh.run.notes.append(
            f"{withheld:,} of {len(tables):,} tables were not sent to the language model, and have"
            " no type. `semcat reindex --send SOURCE` names the sources to send."
        )
    if untyped := [table.path for table in tables if paths.get(table.table_id) == ()]:
        refresh.run.notes.append(
            "Left untyped, since the language model refused the prompt or gave no usable answer:"
            f" {untyped[0]} ({len(untyped):,} in all)."
        )
    return as_taxonomy(features, [paths.get(table.table_id, ()) for table in tables], refresh.text)


def ask(connection: Connection, run: Run, setting: Setting, device: str) -> dict[int, NamePath]:
    """By table id. Each answer is committed as it comes, whatever becomes of the caller's work."""
    endpoint = _endpoint(setting)
    tables, assessments = _named_tables(connection, setting), column_types.assessments(connection)
    # A table that is as it was need not even be read, so its source may be out of reach.
    states = {
        t.table_id: cache_key(
            [endpoint.url, endpoint.model],
            [t.table_name, t.digest],
            [(c.name, assessments.get(c.column_id)) for c in t.columns],
        )
        for t in tables
    }
    with another(connection) as own:
        cache = GettAnswers(own)
        keep = RankingFilter(cache, device=device) if setting["filter"] else None
        due = [table for table in tables if cache.get(states[table.table_id]) is None]
        with bar("Asking for each table's type", len(due)) as advance:
            chat = Chat(endpoint, cache)
            for group in batches.bounded(due):
                asked = list(_questions(connection, run, group, assessments))
                answers = chat.ask([question for _, question in asked], advance)
                for (table, _), answer in zip(asked, answers, strict=True):
                    cache[states[table.table_id]] = json.dumps(answer)
        found = {i: json.loads(text) for i, state in states.items() if (text := cache.get(state))}
        if not any(found.values()):
            cache.forget_useless()  # more likely the server's fault than every table's
        tables_left_out = chat.left_out
        with bar("Arranging the types"):
            paths = arrange(list(found.values()), chat, keep)
    if refused := chat.left_out - tables_left_out:
        run.notes.append(
            f"The endpoint refused {refused:,} of the prompts that arrange the types, however"
            " short. Those types were placed by what their tables suggested."
        )
    if chat.requests:
        spent = {"requests": chat.requests, "tokens": chat.tokens}
        runs.measure(connection, run.run_id, "gett", spent)
        run.notes.append(f"GeTT used {chat.tokens:,} tokens in {chat.requests:,} requests.")
    return dict(zip(found, paths, strict=True))


def _endpoint(setting: Setting) -> Endpoint:
    if not (setting.get("url") and setting.get("model")):
        raise SemcatError(
            "GeTT sends sampled rows to a language model, so it has no default. Give --llm-url URL,"
            " --llm-model NAME and --send SOURCE. With --dry-run it only prints what it would send."
        )
    return Endpoint(**{k: v for k, v in setting.items() if k not in ("source_ids", "filter")})


def _named_tables(connection: Connection, setting: Setting) -> list[Table]:
    if not setting.get("source_ids"):
        raise SemcatError(
            "No source is named for this endpoint. Name each one whose rows may go to it with"
            " --send SOURCE. See: semcat source list"
        )
    named = [s for s in sources.known(connection) if s.source_id in setting["source_ids"]]
    tables = sources.tables(connection, sources.covered(connection, *named))
    return [table for table in tables if table.digest and table.columns]


def _questions(
    connection: Connection, run: Run, tables: Sequence[Table], assessments: Assessments
) -> Iterator[tuple[Table, Question]]:
    sampled, errors = batches.read(connection, tables, search=True)
    failures = batches.failures(tables, errors)
    run.failures.extend(failure for failure in failures if failure not in run.failures)
    parents = column_types.parents(connection)
    # These may not be the rows that were assessed, and may hold what those did not.
    samples, own = [each.sample for each in sampled], user_types(connection)
    typings, table_ids = classify(samples, own), [table.table_id for table in tables]
    rows = bulk.select(connection, schema.typings, table_id=table_ids)
    scanned = {row.column_id: (row.semantic_type, row.sensitivity, row.findings) for row in rows}
    links = privacy.links(connection, table_ids)
    for each, typed, (_, fresh) in zip(
        sampled, typings, assess(samples, typings, own), strict=True
    ):
        table, sample, masked = each.table, each.sample, []
        for column, cells, typing, assessed in zip(
            table.columns, sample.columns, typed, fresh, strict=True
        ):
            now = verdict(assessed, links.get(table.table_id, 0))
            verdicts = [assessments.get(column.column_id, (None, None))]
            # A steward who overruled the model did so for what it found then.
            found = (typing.semantic_type, now.sensitivity, now.findings)
            if found != scanned.get(column.column_id):
                verdicts.append(found[:2])
            masked.append(any(is_masked(cells, *one, parents) for one in verdicts))
        yield table, table_question(sample, masked)
