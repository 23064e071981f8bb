"""The catalog-wide job: clusters, taxonomy, relationships, search and entity views."""

from collections.abc import Callable

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.session import exclusive
from ...catalog.store import bulk, embeddings, progress, runs, settings
from ...catalog.store.runs import Run
from ..reporting import bar
from . import batches, column_types, entities, overlaps, privacy, relationships, search, taxonomy
from .refresh import Refresh, is_worth_recomputing

STAGES: dict[str, Callable[[Connection, Refresh], None]] = {
    "Spreading decisions": column_types.spread_decisions,
    "Clustering columns": column_types.cluster,
    "Finding relationships": relationships.find,
    "Finding overlaps": overlaps.find,
    "Inferring the taxonomy": taxonomy.infer,
    "Settling personal data": privacy.settle,
    "Ordering the review queue": column_types.order_review_queue,
    "Indexing words": search.index_words,
}


def infer(
    connection: Connection,
    run: Run,
    device: str,
    recompute: bool = False,
    first: Callable[[], None] = lambda: None,
) -> None:
    """Replaces the last results in one transaction, if anything has changed since.

    `first` runs in that transaction too, so that readers see its writes together with their effect.
    """
    with exclusive(connection, "catalog job"):
        changed = progress.unplaced(connection)
        recompute = recompute or progress.is_recompute_due(connection)
        if not (changed or recompute):
            return
        recompute = recompute or is_worth_recomputing(connection, changed)
        if recompute:
            bulk.refresh_statistics(connection)
        with connection.transaction():
            first()
            index = batches.live_index(connection)
            seen = bulk.select(connection, schema.tables, "table_id", "digest", table_id=changed)
            if recompute:
                progress.recomputing(connection)
            refresh = Refresh(run, index, settings.read(connection), device, changed, recompute)
            for description, stage in STAGES.items():
                with bar(description):
                    stage(connection, refresh)
            runs.measure_coverage(connection, run.run_id)
            progress.placed(connection, sorted(seen))
            # Last, since no one can read a changed view until this transaction ends.
            with bar("Writing entity views"):
                entities.publish(connection, refresh)
        if recompute:
            with bar("Indexing vectors"):
                embeddings.build_search_index(connection, index)
                bulk.refresh_statistics(connection)


def spread_decisions(connection: Connection, run: Run) -> None:
    """The part of the job that decisions on columns change at once."""
    with exclusive(connection, "catalog job"), connection.transaction():
        index = batches.live_index(connection)
        refresh = Refresh(run, index, settings.read(connection), "auto", [], recompute=True)
        column_types.spread_decisions(connection, refresh)
        column_types.order_review_queue(connection, refresh)
