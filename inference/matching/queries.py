"""What is known of a column when a term is sought for it."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from ..column_types.vocabulary import builtin_types
from ..samples import TableSample
from ..text import header_text, shared_prefix, word_lists
from .words import KIND_WORDS, MOST_CHARACTERS, MOST_WORDS, words

_VAGUE_TYPES = word_lists(__file__)["vague_types"]


@dataclass(frozen=True)
class Query:
    """A header, and whatever else is known of its column. `headers` are all those of its table."""

    header: str
    table: str = ""
    comment: str = ""
    type_names: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    data_type: str = ""
    headers: tuple[str, ...] = ()

    @cached_property
    def text(self) -> str:
        """The header in plain words, or where it says nothing, the comment or the type."""
        # Being an identifier does not make a column the "customer identifier".
        types = [name for name in self.type_names[:1] if name not in KIND_WORDS]
        return next(filter(None, map(plain, (self.header, self.comment, *types))), "")

    @cached_property
    def texts(self) -> dict[str, str]:
        """Each text that is compared with the terms by its vector. A missing one is empty."""
        table = plain(self.table)
        return {
            "header": self.text,
            "table": table,
            "in_table": f"{table} {self.text}" if table and self.text else self.text,
            "comment": plain(self.comment),
            "type": plain(self.type_names[0]) if self.type_names else "",
        }

    @cached_property
    def context(self) -> tuple[str, ...]:
        """The words that most of the table's headers have, and then those of its name."""
        return (_shared_words(self.headers) + words(self.texts["table"]))[-MOST_WORDS:]


def plain(text: str) -> str:
    return header_text(text[:MOST_CHARACTERS])


def column_queries(
    table: TableSample, semantic_types: list[str | None], with_cells: bool
) -> list[Query]:
    prefix = shared_prefix([column.name for column in table.columns])
    headers = tuple(column.name.removeprefix(prefix) for column in table.columns)
    return [
        Query(
            header,
            table.name,
            column.comment or "",
            _type_names(semantic_type),
            column.distinct if with_cells else (),
            column.data_type,
            headers,
        )
        for header, column, semantic_type in zip(
            headers, table.columns, semantic_types, strict=True
        )
    ]


@lru_cache(maxsize=64)
def _shared_words(headers: tuple[str, ...]) -> tuple[str, ...]:
    counts = Counter(word for header in headers for word in words(plain(header)))
    return tuple(word for word, count in counts.items() if count > max(2, len(headers) // 2))


@cache
def _type_names(semantic_type: str | None) -> tuple[str, ...]:
    if not semantic_type or semantic_type.replace("_", " ") in _VAGUE_TYPES:
        return ()
    headers = next((known.headers for known in builtin_types() if known.name == semantic_type), ())
    return (semantic_type, *headers)
