"""What holds by definition, whatever the scorer says: what is flagged, and what is not safe."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..column_types.classifier import Typing
from ..column_types.header_evidence import header_words
from ..column_types.vocabulary import ColumnType, builtin_lineage, builtin_types, lineage
from ..samples import ColumnSample, TableSample
from .categories import CATEGORIES, category_of
from .features import is_free_text

_NOT_LATIN = re.compile(r"[^\W\d\0-\u036f\u1e00-\u1eff]{2}")
_MASKED = re.compile(r"[xX*•#]{3}")


class Certainty(NamedTuple):
    """It flags a column in rows about people, or `anywhere`. `found` are types inside its cells."""

    anywhere: bool
    category: str | None
    reason: str
    found: Sequence[str] = ()


class Certainties:
    def __init__(self, user_types: Sequence[ColumnType]) -> None:
        self._types = {kind.name: kind for kind in (*builtin_types(), *user_types)}
        self._parents = {name: kind.parent for name, kind in self._types.items()}
        self._own = {kind.name for kind in user_types}

    def of(self, table: TableSample, column: ColumnSample, typing: Typing) -> Iterator[Certainty]:
        names = lineage(typing.semantic_type, self._parents) if typing.semantic_type else []
        if self.sensitive_type(typing) and not self._only_looks_like_names(typing):
            kind = self._types[names[0]]
            if kind.sensitive_when == "always":
                yield Certainty(True, self.category(kind), "")
            elif kind.name in self._own:  # which no model has met
                anywhere = kind.sensitive_when == "not_public" and not self._is_public(table)
                yield Certainty(anywhere, self.category(kind), "")
        if "hash" in names or (column.distinct and all(map(_MASKED.search, column.distinct))):
            for kind in typing.named:
                if kind.sensitivity != "none" and kind.sensitive_when == "always":
                    reason = f"the header names {kind.name}, and the values are masked or hashed"
                    yield Certainty(True, self.category(kind), reason)
        for find in column.contents.finds:
            if find.kind not in names:
                reason = f"some values contain {find.kind} ({find.detail})".removesuffix(" ()")
                yield Certainty(True, self.category(self._types[find.kind]), reason, [find.kind])
        if is_free_text(column):
            yield Certainty(False, None, "it is free text")

    def sensitive_type(self, typing: Typing) -> list[str]:
        """Its type, if that can make a column sensitive."""
        name = typing.semantic_type
        return [name] if name and self._types[name].sensitivity != "none" else []

    def category(self, kind: ColumnType) -> str:
        """A user's type has its parent's, unless their sensitivities differ."""
        name, is_secret = (
            category_of(lineage(kind.name, self._parents)),
            kind.sensitivity == "secret",
        )
        if name and CATEGORIES[name].secret == is_secret:
            return name
        return "system_credential" if is_secret else "other"

    def _only_looks_like_names(self, typing: Typing) -> bool:
        """As those of ships, mills and teams do. The scorer weighs that."""
        kinds = [typing.semantic_type, *(kind.name for kind in typing.named)]
        own, *named = ("person_name" in builtin_lineage(name) for name in kinds)
        return own and not any(named)

    def _is_public(self, table: TableSample) -> bool:
        subjects = (s for t in self._types.values() if t.name != "person" for s in t.subjects)
        return header_words(table.name)[-1:] in map(header_words, subjects)


def unread(column: ColumnSample, typing: Typing) -> str:
    """Why nothing that was seen of a column can show that it is safe, if so."""
    cells = column.distinct[:20]
    if column.unread or column.contents.unread:
        return column.unread or column.contents.unread
    if column.data_type.startswith("bytea"):
        return "binary values are not searched"
    if not (column.readable and cells):
        return "no value was seen"
    if "person_name" in builtin_lineage(typing.semantic_type):
        return "its values may be people's names"
    if not typing.semantic_type and 2 * sum(map(bool, map(_NOT_LATIN.search, cells))) > len(cells):
        return "names in its script would not be recognised"
    return ""
