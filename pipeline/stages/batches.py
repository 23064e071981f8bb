"""What a per-table stage is given: some tables with their samples, and the encoders to use."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby

from ...catalog.connection import Connection
from ...catalog.records import Table
from ...catalog.store import column_types, embeddings, progress, settings, sources
from ...catalog.store.embeddings import Index
from ...errors import SemcatError
from ...inference.encoders import DEFAULT_MODEL, registry, value_model
from ...inference.encoders.columns import ColumnEncoder
from ...inference.encoders.text import TextEncoder
from ...inference.encoders.trained import TrainedModel
from ...inference.samples import TableSample
from ...inference.vectors import Vectors, chunks
from ...ingest.keying import keyed
from ...ingest.kinds import open_source
from ...ingest.searching import searched
from ...ingest.source import SLOW_VIEW, SampledTable
from ..reporting import say

TABLES_PER_BATCH = 50
_COLUMNS_PER_BATCH = 2500


@dataclass(frozen=True)
class Encoders:
    index: Index
    text: TextEncoder
    columns: ColumnEncoder


@dataclass(frozen=True)
class Batch:
    sampled: Sequence[SampledTable]
    encoders: Encoders

    @property
    def tables(self) -> list[Table]:
        return [each.table for each in self.sampled]

    @property
    def samples(self) -> list[TableSample]:
        return [each.sample for each in self.sampled]

    @property
    def table_ids(self) -> list[int]:
        return [table.table_id for table in self.tables]

    @property
    def column_ids(self) -> list[int]:
        """Table after table, as the rows of `column_vectors` are."""
        return [column.column_id for table in self.tables for column in table.columns]

    @cached_property
    def column_vectors(self) -> Vectors:
        return self.encoders.columns.encode(self.samples)

    def semantic_types(self, connection: Connection) -> list[list[str | None]]:
        """As stored, with stewards' decisions."""
        types = column_types.semantic_types(connection, self.table_ids)
        return [[types.get(column.column_id) for column in t.columns] for t in self.tables]


_loaded: dict[tuple[object, ...], Encoders] = {}
_loading = threading.Lock()


def encoders(connection: Connection, device: str = "auto", index: Index | None = None) -> Encoders:
    """Those of the live index, or of the given one. The last ones stay loaded."""
    index = index or live_index(connection)
    key = (connection.info.dsn, index, device)
    with _loading:
        if key not in _loaded:
            text = registry.text_encoder(index.model, device)
            row = embeddings.model(connection, index.model_id) if index.model_id else None
            trained = TrainedModel(*row) if row else None
            columns = registry.column_encoder(index.encoder, text, trained, device)
            _loaded.clear()
            _loaded[key] = Encoders(index, text, columns)
        return _loaded[key]


def live_index(connection: Connection) -> Index:
    return embeddings.live(connection) or embeddings.prepare(
        connection, DEFAULT_MODEL, "fast", None
    )


def adopt_value_model(connection: Connection) -> None:
    """Comes before any vector is stored, since styles from two value models cannot be compared.

    Older vectors keep their headers and words, which do not depend on it, until they are replaced.
    """
    if settings.read(connection).get("value_model") == value_model.checksum():
        return
    with connection.transaction():
        connection.execute("LOCK TABLE indexes IN EXCLUSIVE MODE")
        if settings.read(connection).get("value_model") != value_model.checksum():
            settings.put(connection, value_model=value_model.checksum())
            if embeddings.drop_ends(connection, "fast", value_model.STYLE_DIMENSION):
                settings.put(connection, recompute=True)
                say("The value model is new, so each source's next scan reads all of it again.")


def read(
    connection: Connection, tables: Sequence[Table], search: bool = False
) -> tuple[list[SampledTable], dict[int, str]]:
    """Fresh samples from the tables' sources, and by table id the reason for each one missing."""
    known = {source.source_id: source for source in sources.known(connection)}
    sampled, errors = [], {}
    for source_id, group in groupby(tables, lambda table: table.source_id):
        with open_source(known[source_id], connection) as reader:
            for table in group:
                if progress.is_set_aside(table):
                    errors[table.table_id] = SLOW_VIEW
                    continue
                try:
                    sample = reader.sample(table)
                    sampled.append(keyed(reader, searched(reader, sample)) if search else sample)
                except SemcatError as error:
                    errors[table.table_id] = str(error)
    return sampled, errors


def failures(tables: Sequence[Table], errors: Mapping[int, str]) -> list[str]:
    return [f"{t.path}: {errors[t.table_id]}" for t in tables if t.table_id in errors]


def of_ids(connection: Connection, table_ids: Sequence[int]) -> Iterator[list[Table]]:
    """These tables, read from the catalog a batch at a time."""
    for chunk in chunks(len(table_ids), TABLES_PER_BATCH):
        yield from bounded(sources.tables(connection, table_ids[chunk]))


def bounded(tables: Sequence[Table]) -> Iterator[list[Table]]:
    """Runs of tables whose samples fit in memory together, however wide they are."""
    totals = accumulate(len(table.columns) for table in tables)
    for _, run in groupby(zip(totals, tables, strict=True), lambda p: p[0] // _COLUMNS_PER_BATCH):
        yield [table for _, table in run]
