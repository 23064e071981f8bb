"""How well a column's cells fit a term's example values and its range."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from ..encoders.text import TextEncoder
from ..samples import is_number_type
from ..vectors import Indexes, Vectors
from .terms import Term
from .words import incidence, trigrams

_MOST_CELLS, _SPELLED_CELLS = 64, 8
_WORD = re.compile(r"[^\W_]+")
_FORMS = {
    "date": re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{2,4}"),
    "number": re.compile(r"[-+]?(\d[\d,]*)?\.?\d+(e[-+]?\d+)?", re.IGNORECASE),
    "flag": re.compile(r"true|false|t|f|yes|no|y|n", re.IGNORECASE),
}
_RANGES = {
    "date": re.compile(r"[#/](date|datetime|gyearmonth)$", re.IGNORECASE),
    "number": re.compile(r"(integer|[#/](int|long|double|float|decimal|number))$", re.IGNORECASE),
    "flag": re.compile(r"[#/]boolean$", re.IGNORECASE),
}


class ValueIndex:
    def __init__(self, terms: Sequence[Term], encoder: TextEncoder) -> None:
        self.encoder, self.count = encoder, len(terms)
        self.postings: dict[str, list[int]] = defaultdict(list)
        self.described = [position for position, term in enumerate(terms) if term.examples]
        for position in self.described:
            for key in dict.fromkeys(_keys(terms[position].examples)):
                self.postings[key].append(position)
        self.vectors = encoder.encode_static([_text(terms[p].examples) for p in self.described])
        # Each distinct example by its trigrams, for cells that are spelled a little differently.
        self.pieces = _pieces(self.postings).T.tocsr()
        self.owners = incidence(list(self.postings.values()), len(terms))
        self.sizes = np.array([len(term.examples) for term in terms], np.float32)
        self.forms = np.array([_term_forms(term) for term in terms], np.float32)

    def features(self, cells: Sequence[str]) -> dict[str, Vectors]:
        """For every term. A cell that many terms list says less, which `rare` allows for."""
        listed, rare, alike, spelled = np.zeros((4, self.count), np.float32)
        keys = list(dict.fromkeys(_keys(cells[:_MOST_CELLS])))
        for key in keys:
            if postings := self.postings.get(key):
                listed[postings] += 1
                rare[postings] += 1 / len(postings)
        if self.described and keys:
            alike[self.described] = self.vectors @ self.encoder.encode_static([_text(cells)])[0]
            close = (_pieces(keys[:_SPELLED_CELLS]) @ self.pieces).tocoo()
            links = self.owners[close.col]
            best = np.zeros((close.shape[0], self.count), np.float32)
            rows, cosines = (np.repeat(a, np.diff(links.indptr)) for a in (close.row, close.data))
            np.maximum.at(best, (rows, links.indices), cosines)
            spelled = best.mean(axis=0)
        return {
            "cells_listed": listed / max(1, len(keys)),
            "cells_rare": rare / max(1, len(keys)),
            "cells_alike": alike,
            "cells_spelled": spelled,
            "examples_found": listed / self.sizes.clip(1),
            "cells_unlisted": (self.sizes > 0) * (len(keys) - listed) / max(1, len(keys)),
        }

    def clash(self, terms: Indexes, forms: Vectors) -> Vectors:
        """Up to 1 where a term takes only dates, numbers, flags or text, and the column another."""
        return np.asarray(forms.sum() - self.forms[terms] @ forms, np.float32)


def column_forms(cells: Sequence[str], data_type: str) -> Vectors:
    """The shares of dates, numbers, flags and other text: by the cells, or else by the type."""
    is_date = data_type.startswith(("date", "timestamp"))
    declared = [is_date, is_number_type(data_type), data_type == "boolean", 0]
    return _form_shares(cells[:_MOST_CELLS]) if cells else np.array(declared, np.float32)


def _keys(cells: Iterable[str]) -> list[str]:
    """Numbers are left out: they agree by chance."""
    texts = (cell for cell in cells if not _FORMS["number"].fullmatch(cell))
    return [key for cell in texts if (key := " ".join(_WORD.findall(cell.casefold())))]


def _pieces(keys: Iterable[str]) -> sparse.csr_array:
    """The trigrams of each, as a row of length 1."""
    found = incidence(
        [list({p for word in key[:48].split() for p in trigrams(word)}) for key in keys]
    )
    return (found / np.sqrt(np.diff(found.indptr), dtype=np.float32)[:, None]).tocsr()


def _text(cells: Sequence[str]) -> str:
    return " ".join(key[:48] for key in _keys(cells[:: len(cells) // _MOST_CELLS + 1]))


def _form_shares(cells: Sequence[str]) -> Vectors:
    forms = [
        next((at for at, form in enumerate(_FORMS.values()) if form.fullmatch(cell)), len(_FORMS))
        for cell in cells
    ]
    return np.asarray(np.bincount(forms, minlength=len(_FORMS) + 1) / len(cells), np.float32)


def _term_forms(term: Term) -> list[bool]:
    """Which forms the term's values can take."""
    if term.examples:
        return [bool(share) for share in _form_shares(term.examples[:_MOST_CELLS])]
    fits = [[bool(form.search(iri)) for form in _RANGES.values()] for iri in term.ranges]
    if not fits or not all(map(any, fits)):
        return [True] * (len(_FORMS) + 1)
    date, number, flag = map(any, zip(*fits, strict=True))
    return [date, number or date or flag, flag, False]  # a year, or 0 and 1
