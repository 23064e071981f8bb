"""Reads the part files of Spark, Hive or Arrow as one table, with its partition columns."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from ...errors import SemcatError
from . import blocks, limits
from .batches import Block, Plan
from .cell_formats import TEXT
from .columns import ColumnFormats, chosen_formats, column_names, common_type, merged
from .readers import PARQUET, WORKBOOKS, ZIP, is_table_file, readers, suffix
from .tables import Survey, TypedRows, TypedTable, survey, surveys, typed_table

PASSED_OVER = (".", "~$", "__MACOSX", "_temporary")  # how their names begin
_PARTITION = re.compile(r"([^\W\d][^=]*)=(.*)")
_FIRST_PART, _PART = (re.compile(rf"part[-._](?:[mr]-)?{digit}") for digit in ("0", r"\d"))
_GENERATED = re.compile(
    r"^(?:part|data)(?![^\W_]).*|[-\da-f]{32,}|\d{8}_\d{6}_\w+|[^\W_]*\d[^\W_]*"
)
# Delta Lake, Hudi and Iceberg keep replaced files beside the live ones, which only their log knows.
_LOGS = ("_delta_log", ".hoodie", "../metadata/*.metadata.json")


@dataclass(frozen=True)
class Dataset:
    """`family` is what the parts are called, where each partition has files of several tables."""

    folder: Path
    family: str
    parts: tuple[Path, ...]


def grouped(root: Path, paths: Iterable[Path]) -> dict[str, Path | Dataset]:
    """By origin: a file's path within the root, or a glob such as `sales/*.parquet`."""
    files: dict[Path, Path | Dataset] = {path: path for path in sorted(paths)}
    with_parts = {path.parent for path in files if _FIRST_PART.match(path.name)}
    groups = defaultdict(list)
    for path in files:
        folder = path.parent
        while folder != root and _PARTITION.fullmatch(folder.name):
            folder = folder.parent
        is_part = folder != path.parent or (folder in with_parts and _PART.match(path.name))
        if is_part and suffix(path) not in (*WORKBOOKS, ZIP) and not path.name.startswith("_"):
            groups[folder, path.name[path.name.lower().rindex(suffix(path)) :]].append(path)
    for (folder, ending), parts in groups.items():
        if any(any(folder.glob(log)) for log in _LOGS):
            continue
        families = {part: _family(part) for part in parts}
        is_mixed = len({(p.parent, families[p]) for p in parts}) > len({p.parent for p in parts})
        for family in sorted(set(families.values())) if is_mixed else [""]:
            own = tuple(part for part in parts if not is_mixed or families[part] == family)
            files[folder / f"{family and '*'}{family}*{ending}"] = Dataset(folder, family, own)
        for part in parts:
            del files[part]
    return {printable(path.relative_to(root).as_posix()): files[path] for path in sorted(files)}


def _family(path: Path) -> str:
    return "_".join(re.findall(r"[^\W_]+", _GENERATED.sub("", path.name.partition(".")[0])))


def draws_on(origin: str, folder: str) -> bool:
    """Whether a table's file is in a folder, or some of its part files would be."""
    parent, slash, name = origin.rpartition("/")
    is_partition = bool(_PARTITION.fullmatch(folder.rpartition("/")[2]))
    return origin.startswith(f"{folder}/") or (
        "*" in name and is_partition and folder.startswith(parent + slash)
    )


def paths_of(file: Path | Dataset) -> Sequence[Path]:
    return file.parts if isinstance(file, Dataset) else [file]


def name_of(origin: str, file: Path | Dataset, root: str) -> tuple[str, str]:
    """Its schema and its name. Part files take those of their folder, which may be the `root`."""
    folder = origin.rpartition("/")[0]
    if isinstance(file, Path):
        return folder, stem(file)
    if file.family:
        return folder, file.family
    folder, _, name = (folder or root).rpartition("/")
    return folder, stem(Path(name)) if is_table_file(Path(name)) else name


def stem(path: Path) -> str:
    """`orders` for orders.csv, orders.csv.gz and orders.csv.zip."""
    is_packed = path.suffix.lower() in (".gz", ZIP) and is_table_file(Path(path.stem))
    return printable(Path(path.stem).stem if is_packed else path.stem)


def printable(name: str) -> str:
    """A file name need not be UTF-8."""
    return os.fsencode(name).decode(errors="backslashreplace")


@contextmanager
def naming(file: object) -> Iterator[None]:
    try:
        yield
    except SemcatError as error:
        raise SemcatError(f"{printable(str(file))}: {error}") from None


def dataset_table(dataset: Dataset, kept: Mapping[str, str]) -> TypedTable | None:
    """Columns are matched by name. One that a part lacks is null in its rows."""
    is_parquet = suffix(dataset.parts[0]) in PARQUET
    folders = {path: _partitions(path.parent.relative_to(dataset.folder)) for path in dataset.parts}
    # A new first part must not rename a column that a view depends on.
    spellings = {name.lower(): name for name in sorted(set(kept).difference(*folders.values()))}
    parts = list(
        _parquet_parts(dataset, spellings) if is_parquet else _text_parts(dataset, spellings, kept)
    )
    if not parts:
        return None
    headers: dict[str, str] = {}
    types: dict[str, set[str]] = defaultdict(set)
    for _, table in parts:
        names = column_names(table.headers)
        headers |= zip(names, table.headers, strict=True)
        for name, data_type in zip(names, table.data_types, strict=True):
            types[name] |= set() if name in table.untyped else {data_type}
    notes = [f"{len(dataset.parts):,} part files are read as one table"] * (len(dataset.parts) > 1)
    notes += dict.fromkeys(note for _, table in parts for note in table.notes)
    if differing := sum(len(table.headers) < len(headers) for _, table in parts):
        notes.append(f"some columns are null for the {differing:,} that lack them")
    data_types = [common_type(types[name]) for name in headers]
    for position, name in enumerate(headers):
        if len(types[name]) > 1 and data_types[position] == "text":
            notes.append(f"column {position + 1} is text: its type differs between the files")

    values = [folders[path] for path, _ in parts]
    everywhere = set(headers).intersection(*(table.headers for _, table in parts))
    keys = list(dict.fromkeys(key for one in values for key in one if key not in everywhere))
    limits.check_width(len(headers) + len(keys))
    cells = [[one.get(key, "") for one in values] for key in keys]
    columns = [ColumnFormats() for _ in keys]
    for column, own in zip(columns, cells, strict=True):
        column.see(own)
    formats = chosen_formats(keys, columns, "", kept)
    formats = [TEXT if c.marks or c.unit else f for c, f in zip(columns, formats, strict=True)]

    def batches() -> Iterator[TypedRows | Block]:
        for (path, table), one in zip(parts, values, strict=True):
            places = {name: place for place, name in enumerate(column_names(table.headers))}
            order = [places.get(name, limits.COLUMNS) for name in headers]
            last = [f.convert([one.get(key, "")])[0] for key, f in zip(keys, formats, strict=True)]
            with naming(path.relative_to(dataset.folder)):
                yield from (_placed(batch, order, last) for batch in table.batches())

    data_types += [form.data_type for form in formats]
    return TypedTable(None, [*headers.values(), *keys], data_types, batches, notes)


def _partitions(folders: Path) -> dict[str, str]:
    pairs = (printable(name).replace("%00", "").partition("=") for name in folders.parts)
    return {
        unquote(key): "" if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)
        for key, _, value in pairs
    }


def _respelt(headers: Sequence[str], spellings: dict[str, str]) -> list[str]:
    """With the capitals that an earlier part gave them, since Hive and Spark ignore those."""
    if len(set(map(str.lower, headers))) < len(set(headers)):
        return list(headers)
    return [spellings.setdefault(header.lower(), header) for header in headers]


def _parquet_parts(
    dataset: Dataset, spellings: dict[str, str]
) -> Iterator[tuple[Path, TypedTable]]:
    from .readers.parquet import parquet_table  # Arrow is slow to import

    for path in dataset.parts:
        with naming(path.relative_to(dataset.folder)):
            table = parquet_table(path)
        if table:
            headers = _respelt(table.headers, spellings)
            pairs = zip(table.headers, headers, strict=True)
            untyped = [new for old, new in pairs if old in table.untyped]
            yield path, replace(table, headers=headers, untyped=untyped)


def _text_parts(
    dataset: Dataset, spellings: dict[str, str], kept: Mapping[str, str]
) -> Iterator[tuple[Path, TypedTable]]:
    """The cells of all the parts settle the types. A header that no other part has is doubted."""
    found: list[tuple[Path, Survey]] = []
    for path in dataset.parts:
        with naming(path.relative_to(dataset.folder)), suppress(limits.EmptyFileError):
            for _, read in readers(path):
                found += [(path, replace(one, only=())) for _, one in surveys(read, None, Plan())]
    for _, one in found:
        one.outline.headers = _respelt(one.outline.headers, spellings)
    seen = Counter(header for _, one in found for header in set(one.outline.headers))
    for number, (path, one) in enumerate(found):
        headers = one.outline.headers
        if len(found) > 1 and 0 < len(headers) <= 2 * sum(seen[name] == 1 for name in headers):
            again = survey(one.read, replace(one.outline.plan, doubts_header=True))
            found[number] = path, replace(again, only=())
    outlines = [one.outline for _, one in found]
    named = next((outline.headers for outline in outlines if outline.headers), [])
    by_name = defaultdict(list)
    for outline in outlines:
        outline.headers = outline.headers or named
        for name, column in zip(
            column_names(outline.final_headers()), outline.columns, strict=False
        ):
            by_name[name].append(column)
    columns = {name: merged(own) for name, own in by_name.items()}
    left_out = sum((outline.left_out for outline in outlines), Counter[str]())
    for (path, one), outline in zip(found, outlines, strict=True):
        names = column_names(outline.final_headers())
        outline.columns = [columns.get(name, ColumnFormats()) for name in names]
        outline.left_out = left_out
        yield path, typed_table(one, None, kept)


def _placed(
    batch: TypedRows | Block, order: Sequence[int], last: Sequence[str | None]
) -> TypedRows | Block:
    """With the columns at these positions, null where it has none, and then the `last` values."""
    if not isinstance(batch, Block):
        return [(*(row[n] if n < len(row) else None for n in order), *last) for row in batch]
    import pyarrow as pa

    arrays = blocks.to_arrays(batch)
    null, *ends = (pa.repeat(pa.scalar(v, pa.string()), len(arrays[0])) for v in (None, *last))
    return blocks.from_arrays([arrays[n] if n < len(arrays) else null for n in order] + ends)
