"""Headers in one spelling, so that `Cust_Tel No.` in customers and `phone` in clients compare."""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache, lru_cache

from ..text import header_text, shared_prefix, singular
from .model import TableFeatures
from .names import WORDS, spelling, stems, table_words, type_words
from .vocabulary import builtin_vocabulary

_FOOTNOTE = re.compile(r"\[\w{1,3}\]|\(s\)")
_NUMBER = re.compile(r"(?<= )no$|^no(?= of |$)")
_KEY = re.compile(r"(?<= )(key|sk|pk|fk)$")
_SYNONYMS = dict(pair.split("=") for pair in WORDS["synonyms"])
_SAME_WORDS = dict(pair.split("=") for pair in WORDS["same_words"])
UNITS = dict(pair.split("=") for pair in WORDS["units"])
_ENDING = re.compile(r"(?<=...)(e|ed|ing)$|(?<=(.))\2(ed|ing)$")
_NAME_BYTES = 48


def column_words(table: TableFeatures, top_key: str) -> list[str]:
    """Each column's header in full words, less the table's own name. The subject's is "name"."""
    prefix = shared_prefix(table.headers)
    plain = [_spelled_out(header.removeprefix(prefix)) for header in table.headers]
    own = stems(table_words(table.name))
    firsts = {singular(words.partition(" ")[0]) for words in plain}
    # `web_orders.order_id` is the row's own id; in `film_actor`, beside `film_id`, none is.
    prefixes = [own[i:] for i in range(len(own)) if not firsts.intersection(own[:i])]
    short = [_without(words, prefixes) for words in plain]
    counts = Counter(short)
    words = [new if counts[new] == 1 else old for old, new in zip(plain, short, strict=True)]
    if (subject := table.subject) is not None and "name" not in words:
        header, kind = words[subject], type_words(table.semantic_types[subject])
        # In `orders`, a customer's name may be the only text, but it does not name the order.
        noun = spelling(header.removesuffix(" name"))
        is_own = noun in own or noun in _nouns().get(top_key, ())
        names_row = not own or is_own or header in WORDS["name_headers"]
        if (names_row or (subject == 0 and header.endswith(" name"))) and (
            not WORDS["not_the_name"] & {header, kind}
        ):
            words[subject] = "name"
    return words


def meaning(words: str, table: str, is_figure: bool) -> frozenset[str]:
    """The words of a header that set it apart, by their roots: `hired on` as `hire date` is."""
    kept = stems(words.removeprefix("number ") if is_figure else words)
    nouns = [word for word in stems(table_words(table)) if word not in WORDS["generic_heads"]]
    # In `sales_order_header`, an `order_date` is the row's own date.
    if len(kept) > 1 and [kept[0]] == nouns[-1:] and kept[-1] not in WORDS["key_endings"]:
        kept = kept[1:]
    empty = {*WORDS["empty_words"], *((*WORDS["empty_in_figures"], *UNITS) if is_figure else ())}
    return frozenset(_ENDING.sub("", _SAME_WORDS.get(w, w)) for w in kept if w not in empty)


def identifier(words: str) -> str:
    """Words as a column name that needs no more than quoting, and fits PostgreSQL's limit."""
    letters = unicodedata.normalize("NFKC", words).replace(" ", "_")
    name = f"_{letters}" if letters[0].isdigit() else letters
    return name.encode()[:_NAME_BYTES].decode(errors="ignore").rstrip("_")


@cache
def _nouns() -> dict[str, set[str]]:
    """What the things of each built-in top type are called."""
    vocabulary = builtin_vocabulary()
    nouns: dict[str, set[str]] = defaultdict(set)
    for concept in vocabulary.concepts:
        nouns[vocabulary.paths[concept.key][0]].update(map(spelling, concept.names + concept.kinds))
    return nouns


@lru_cache(maxsize=1 << 17)
def _spelled_out(header: str) -> str:
    words = header_text(_FOOTNOTE.sub(" ", header[:200]))
    return _KEY.sub("id", _NUMBER.sub("number", words)).replace("telephone", "phone")


def _without(header: str, prefixes: list[tuple[str, ...]]) -> str:
    words = header.split()
    for prefix in prefixes:
        if len(words) > len(prefix) and tuple(map(singular, words[: len(prefix)])) == prefix:
            header = " ".join(words[len(prefix) :]) if words[len(prefix)].isalpha() else header
            break
    return _SYNONYMS.get(header, header)
