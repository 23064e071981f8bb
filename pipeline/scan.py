"""The main job: bring sources up to date, analyse what changed, and infer over the whole."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from ..catalog.connection import Connection
from ..catalog.records import Source
from ..catalog.session import another
from ..catalog.store import jobs, progress, settings, sources
from ..catalog.store.runs import Run
from ..errors import SemcatError
from ..inference.vectors import chunks
from ..ingest.source import SLOW_VIEW
from .reporting import bar, say
from .sources import databases, files, locations
from .sources.locations import Filters
from .stages import batches
from .writing import writing

# One thread's Python overlaps the other's model or database time. Each holds one connection to a
# source at most, and a source is promised no more than two.
_THREADS = 2


def scan(
    connection: Connection,
    arguments: Sequence[str] = (),
    name: str | None = None,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    unexclude: Sequence[str] = (),
    full: bool = False,
    deep: bool = False,
    enqueue: bool = False,
    device: str = "auto",
) -> Run:
    """With no arguments, rescans the known sources. What fails is in the run's `failures`."""
    with writing(connection, "scan") as run:
        filters = Filters(tuple(include), tuple(exclude), tuple(unexclude))
        chosen = locations.choose(connection, run, arguments, name, filters)
        batches.adopt_value_model(connection)
        if full:
            settings.put(connection, recompute=True)
        due = (ids for source in chosen for ids in _sync(connection, run, source, full, deep))
        if enqueue:
            _enqueue(connection, run, due)
        else:
            analyse(connection, run, due, device)
            if not progress.is_settled(connection):  # or else spare the import
                from .stages import catalog_job

                catalog_job.infer(connection, run, device)
    return run


def analyse(connection: Connection, run: Run, due: Iterable[Sequence[int]], device: str) -> None:
    """Runs the per-table job on each list of ids, while `due` is finding the next."""

    def job(table_ids: Sequence[int]) -> None:
        from .stages import table_job

        with another(connection) as own:
            table_job.analyse(own, run, table_ids, device)

    pool = ThreadPoolExecutor(_THREADS)
    try:
        split = (ids[chunk] for ids in due for chunk in chunks(len(ids), batches.TABLES_PER_BATCH))
        pending = [(pool.submit(job, ids), len(ids)) for ids in split]
        with bar("Analysing tables", sum(size for _, size in pending)) as advance:
            for future, size in pending:
                future.result()
                advance(size)
    finally:
        pool.shutdown(cancel_futures=True)


def _enqueue(connection: Connection, run: Run, due: Iterator[Sequence[int]]) -> None:
    """Queues each batch as soon as it is found, so that workers begin while files still load."""
    jobs.add_catalog(connection)  # first, since it finds whatever an interrupted scan left due
    count = 0
    for table_ids in due:
        jobs.add_tables(connection, run.run_id, table_ids)
        count += len(table_ids)
    advice = "Follow with: semcat status"
    if not jobs.workers(connection):
        advice = "No worker is connected. Start one with: semcat worker"
    say(f"Queued {count:,} table{'s' * (count != 1)}. {advice}")


def _sync(
    connection: Connection, run: Run, source: Source, full: bool, deep: bool
) -> Iterator[Sequence[int]]:
    """Batches of tables that are due, those that an interrupted scan left over among them."""
    sent = set()
    try:
        if source.kind != "files":
            with bar(f"Listing {source.name}"):
                source = databases.sync(connection, run, source)
        else:
            for ids in files.sync(connection, run, source, full):
                if full:
                    progress.forget(connection, ids)
                sent.update(ids)
                yield ids
    except SemcatError as error:
        run.failures.append(f"{source.name}: {error}")
        return
    if full and source.kind != "files":
        progress.forget(connection, sources.covered(connection, source))
    if deep and source.kind != "files":  # whose every row is always searched
        progress.deepen(connection, sources.covered(connection, source))
    run.failures.extend(
        f"{path}: {SLOW_VIEW}" for path in progress.paths_set_aside(connection, source)
    )
    due = progress.due(connection, source)
    yield [table.table_id for table in due if table.table_id not in sent]


def remove_source(connection: Connection, name: str) -> None:
    from .stages import catalog_job

    with writing(connection, "source remove") as run:
        source = next((s for s in sources.known(connection) if s.name == name), None)
        if not source:
            raise SemcatError(f"There is no source named {name}. See: semcat source list")
        settings.put(connection, recompute=True)
        sources.remove(connection, source)
        catalog_job.infer(connection, run, "auto")
