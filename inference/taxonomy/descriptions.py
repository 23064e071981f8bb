"""A table as one vector. This is the only step of taxonomy inference that sees cells.

The vector has four parts, side by side, which `parts` takes apart again:
a line of the subject column through the transformer, the subject column's cells and the other
columns' cells as static vectors, and the mean of the table's name and headers.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..encoders.text import TextEncoder
from ..samples import ColumnSample, TableSample
from ..vectors import Vectors, unit
from .names import table_words
from .subjects import subject_column
from .vocabulary import BUILTIN_FOLDER

PART_DIMENSION = 384
_PARTS = 4
_LINE_TOKENS = 22
_COLUMNS = 24
_NOT_WORDS = re.compile(r"https?\W+(www)?|\b\d+\b|[\W_]+")


@dataclass(frozen=True)
class Description:
    """What one table is about: its subject column's index, and a vector of length 1."""

    subject: int | None
    embedding: Vectors


def describe_tables(
    tables: Sequence[TableSample],
    semantic_types: Sequence[Sequence[str | None]],
    text: TextEncoder,
) -> list[Description]:
    subjects = [subject_column(*pair) for pair in zip(tables, semantic_types, strict=True)]
    lines = text.encode([_line(*pair, text) for pair in zip(tables, subjects, strict=True)])
    contextual_axes, static_axes = background_axes(text)
    descriptions = []
    for table, subject, line in zip(tables, subjects, lines, strict=True):
        others = [column for index, column in enumerate(table.columns) if index != subject]
        cells = table.columns[subject].distinct[:32] if subject is not None else ()
        static = text.encode_static(
            [" ".join(cell[:60] for cell in cells)[:800], *map(_words, others[:_COLUMNS])]
        )
        labels = [table_words(table.name), *(column.words for column in table.columns[:_COLUMNS])]
        vectors = reduce_width(
            np.array([line, static[0], static[1:].sum(0), text.encode(labels).sum(0)])
        )
        vectors[:1] = project_out(vectors[:1], contextual_axes)
        vectors[1:3] = project_out(vectors[1:3], static_axes)
        descriptions.append(Description(subject, unit(vectors.ravel())))
    return descriptions


@cache
def background_axes(text: TextEncoder) -> tuple[Vectors, Vectors]:
    """The directions of meaningless phrases in many languages: the transformer's, and static.

    To an English model, any other language looks like a list of surnames or restaurants.
    """
    phrases = (BUILTIN_FOLDER / "background.txt").read_text("utf-8").splitlines()
    contextual, static = (
        reduce_width(text.encode_builtin(phrases)),
        reduce_width(text.encode_static(phrases)),
    )
    return np.linalg.qr(contextual.T)[0].astype("f4"), np.linalg.qr(static.T)[0].astype("f4")


def project_out(vectors: Vectors, axes: Vectors) -> Vectors:
    return unit(vectors - vectors @ axes @ axes.T)


def parts(embeddings: Vectors) -> Vectors:
    """Lines, subjects, contexts and headers, each with a row for each table."""
    return unit(embeddings.reshape(len(embeddings), _PARTS, -1).swapaxes(0, 1))


def reduce_width(vectors: Vectors) -> Vectors:
    """Rows of length 1 that are no wider than a part, whatever the model."""
    width = vectors.shape[1]
    return unit(vectors @ _projection(width) if width > PART_DIMENSION else vectors)


@cache
def _projection(width: int) -> Vectors:
    # RandomState's stream is frozen, so stored vectors outlive an upgrade of numpy.
    noise = np.random.RandomState(0).standard_normal((width, PART_DIMENSION))
    return np.asarray(np.linalg.qr(noise)[0], np.float32)


def _line(table: TableSample, subject: int | None, text: TextEncoder) -> str:
    if subject is not None and (column := table.columns[subject]).distinct:
        label = "" if column.words in ("", "name", "title") else f"{column.words}: "
        line = label + "; ".join(cell[:50] for cell in column.distinct[:12])
    else:
        labels = [table_words(table.name), *(column.words for column in table.columns[:12])]
        line = ", ".join(filter(None, labels)) or "table"
    line = line[: 10 * _LINE_TOKENS]
    offsets = text.transformer.tokenizer.encode(line, add_special_tokens=False).offsets
    return line[: offsets[_LINE_TOKENS - 1][1]] if len(offsets) > _LINE_TOKENS else line


def _words(column: ColumnSample) -> str:
    return _NOT_WORDS.sub(" ", " ".join(cell[:120] for cell in column.distinct[:8])[:400])
