"""Recomputing with another model or method, while readers keep the last result."""

from collections.abc import Mapping
from typing import Any

from ..catalog.connection import Connection
from ..catalog.store import embeddings, settings, sources
from ..catalog.store.embeddings import Index
from ..catalog.store.runs import Run
from ..errors import SemcatError
from ..inference.encoders import registry
from ..ingest.source import names_only
from .reporting import bar
from .stages import batches, catalog_job, matching, table_job, taxonomy
from .stages.batches import Batch
from .writing import writing


def reindex(
    connection: Connection,
    model: str | None = None,
    encoder: str | None = None,
    choices: Mapping[str, Any] | None = None,
    device: str = "auto",
) -> Run:
    """`choices` are settings, such as the taxonomy method, remembered only if all goes well."""
    choices = choices or {}
    with writing(connection, "reindex") as run:
        live = batches.live_index(connection)
        model = registry.model_name(model) if model else live.model
        model_id = embeddings.latest_model(connection, encoder) if encoder else live.model_id
        wanted = Index(0, model, encoder or live.encoder, model_id)
        batches.encoders(connection, device, wanted)  # refuses a wrong name before any change
        chosen = {**settings.read(connection), **choices}
        if prepare := taxonomy.chosen_method(chosen).prepare:
            prepare(connection, run, chosen, device)
        batches.adopt_value_model(connection)
        index = embeddings.prepare(connection, model, wanted.encoder, model_id)
        if index != live:
            _build(connection, index, device)

        def first() -> None:
            settings.put(connection, **choices)
            if index != live:
                embeddings.switch(connection, index)
            if index.model != live.model or "reranker" in choices:
                matching.match_all(connection, run, device)

        catalog_job.infer(connection, run, device, recompute=True, first=first)
    return run


def _build(connection: Connection, index: Index, device: str) -> None:
    """Each batch commits, so that running the command again goes on from there."""
    encoders = batches.encoders(connection, device, index)
    missing = embeddings.missing_tables(connection, index)
    due = [table_id for table_id in sources.table_ids(connection) if table_id in missing]
    failures = []
    with bar("Embedding tables", len(due)) as advance:
        for tables in batches.of_ids(connection, due):
            sampled, errors = batches.read(connection, tables)
            for table in (table for table in tables if table.table_id in errors):
                if (unread := names_only(table)).digest == table.digest:
                    sampled.append(unread)  # which is all that the live index has of it too
                else:
                    failures.append(f"{table.path}: {errors[table.table_id]}")
            if sampled:
                with connection.transaction():
                    table_job.store_embeddings(
                        connection, Batch(sampled, encoders), is_searched=False
                    )
            advance(len(tables))
    if failures:
        raise SemcatError(
            f"{len(failures)} tables could not be read, so the last index stays live. Run this"
            f" again to go on from here. The first is {failures[0]}"
        )
    embeddings.build_search_index(connection, index)
