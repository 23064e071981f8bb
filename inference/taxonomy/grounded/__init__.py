"""The default taxonomy: each table gets a type of a vocabulary, which its name may narrow."""

from collections import defaultdict
from collections.abc import Sequence

from ...encoders import DEFAULT_MODEL
from ...encoders.text import TextEncoder
from ...scoring import LIKELY
from ..attributes import build_attributes
from ..model import EntityType, TableFeatures, Taxonomy
from ..tree import follow_owners, in_use
from ..vocabulary import Vocabulary, builtin_key, builtin_vocabulary
from .candidates import look
from .discovery import discover_subtypes, discover_types
from .placing import Models, place, shipped
from .titles import HEAD, WHOLE, title_case


def build_grounded(
    tables: Sequence[TableFeatures], text: TextEncoder, vocabulary: Vocabulary | None = None
) -> Taxonomy:
    taxonomy = type_tables(tables, text, vocabulary or builtin_vocabulary(), shipped())
    taxonomy.attributes[:] = build_attributes(tables, taxonomy.top_keys(), text)
    return in_use(follow_owners(discover_subtypes(taxonomy, tables)))


def type_tables(
    tables: Sequence[TableFeatures], text: TextEncoder, vocabulary: Vocabulary, models: Models
) -> Taxonomy:
    """Only things and events get new types: lookups, logs and parts would make a type a table."""
    if not tables:
        return Taxonomy([], [], [])
    seen = look(tables, vocabulary, models.network, text.name == DEFAULT_MODEL)
    assignments, placements = place(seen, vocabulary, text, models)
    types = dict(vocabulary.types)

    def narrow(index: int, name: str) -> None:
        parent, confidence = assignments[index]
        subtype = types.setdefault(key := builtin_key(name), EntityType(key, name, parent))
        if subtype.parent == parent:
            assignments[index] = key, confidence

    vague = defaultdict(list)
    for index, (key, confidence) in enumerate(assignments):
        if key and placements[index].role in ("entity", "event") and not placements[index].is_part:
            named = seen.mentions[index][WHOLE] or seen.mentions[index][HEAD]
            kinds = [kind for n, kind in named.items() if vocabulary.concepts[n].key == key]
            if any(kinds):
                narrow(index, title_case(max(kinds).split()))
            elif not kinds and not types[key].parent and (confidence or 0) >= LIKELY:
                vague[key].append(index)
    for _, among in sorted(vague.items()):
        for name, members in discover_types(tables, seen.ties.titles, among):
            for index in members:
                if len(members) > 1 or placements[index].role == "entity":
                    narrow(index, name)
    return follow_owners(Taxonomy([*types.values()], assignments, [], dict(enumerate(placements))))
