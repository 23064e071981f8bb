"""Finds an ontology's names by their spelling, and aligns their words with a header's.

An ontology's synonyms show which words stand for which: "lung cancer" beside "malignant lung
neoplasm" makes "cancer" a rewrite of "malignant neoplasm" in every other name too.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from math import log

import numpy as np
from numpy.typing import NDArray

from ..encoders.text import TextEncoder
from ..text import is_word
from ..vectors import Indexes, Vectors
from .contrasts import Contrasts
from .words import (
    BUCKETS,
    KIND_WORDS,
    MOST_WORDS,
    OWNERS,
    Words,
    WordVectors,
    abbreviates,
    incidence,
    thesaurus,
    trigrams,
    with_synonyms,
    words,
)

_REWRITE_WORDS = 3
_PAIRED_NAMES = 12
_REWRITES_A_PHRASE = 12
_LONGEST_ABBREVIATION = 7
_TINY = np.finfo(np.float32).eps


@dataclass(frozen=True)
class Phrase:
    """A header's words, and what some of them (by position) may be rewritten to, how surely."""

    words: Words
    rewrites: tuple[tuple[tuple[int, ...], tuple[int, ...], float], ...]


class NameIndex:
    """`groups` holds each term's names. They are numbered in that order."""

    def __init__(self, groups: Sequence[Sequence[str]], encoder: TextEncoder) -> None:
        split = [[words(name)[:MOST_WORDS] for name in group] for group in groups]
        names = [name for group in split for name in group]
        counts = Counter(w for group in split for w in dict.fromkeys(itertools.chain(*group)))
        self.vocabulary = ["", *counts]
        self.ids = {word: index for index, word in enumerate(self.vocabulary)}
        rows = [[self.ids[word] for word in name] for name in names]
        by_word = incidence(rows, len(self.vocabulary))
        self.words = np.zeros((len(names), max(map(len, names)) or 1), np.int32)
        self.words[np.arange(self.words.shape[1]) < np.diff(by_word.indptr)[:, None]] = (
            by_word.indices
        )
        self.vectors = WordVectors(self.vocabulary, encoder)
        self.is_core = np.array([bool(w) and w not in KIND_WORDS for w in self.vocabulary])
        self.is_owner = np.array([word in OWNERS for word in self.vocabulary])
        self.is_number = np.array([len(w) == 1 or w.isdigit() for w in self.vocabulary])

        self.rewrites, optional = _learn_rewrites(split, self.ids)
        self.owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        self.contrasts = Contrasts(self.words, self.owners)
        rarity = np.log(1 + len(groups) / np.array([1, *counts.values()]))
        self.weights = (rarity / rarity[0] * (1 - optional)).astype(np.float32)
        self.weights[0] = 0
        self.initials: dict[str, list[tuple[int, ...]]] = defaultdict(list)
        for name, row in zip(names, rows, strict=True):
            if 1 < len(name) < 7:
                self.initials["".join(word[0] for word in name)].append(tuple(row))

        # TF-IDF, written out because a scan cannot wait half a second for scikit-learn to load.
        pieces = (by_word @ incidence([trigrams(word) for word in self.vocabulary])).sign()
        uses = np.bincount(pieces.indices, minlength=BUCKETS)
        self.rarity = (1 + np.log((1 + len(names)) / (1 + uses))).astype(np.float32)
        lengths = np.sqrt(pieces @ self.rarity**2).clip(1)
        self.postings = (pieces * self.rarity / lengths[:, None]).tocsc()

    def phrase(self, text: str) -> Phrase:
        asked = words(text)[:MOST_WORDS]
        return Phrase(asked, tuple(self._rewrites(asked)))

    def spelling(self, phrase: Phrase) -> tuple[Vectors, Vectors]:
        """Each name's TF-IDF cosine with the phrase over trigrams, and that with its rewrites."""
        own = dict.fromkeys(piece for word in phrase.words for piece in trigrams(word))
        added: dict[int, float] = {}
        for _, replacement, strength in phrase.rewrites:
            for piece in itertools.chain(*(trigrams(self.vocabulary[i]) for i in replacement)):
                added[piece] = 0 if piece in own else max(added.get(piece, 0), strength)
        length = np.linalg.norm(self.rarity[list(own)]).clip(1)
        scores = self._products(dict.fromkeys(own, 1)) / length
        return scores, scores + self._products(added) / length

    def _products(self, shares: dict[int, float]) -> Vectors:
        """Slicing the columns with scipy was a sixth of the time of matching."""
        scores = np.zeros(self.postings.shape[0], np.float32)
        for piece, share in shares.items():
            own = slice(*self.postings.indptr[piece : piece + 2])
            if share and own.start < own.stop:
                weight = share * self.rarity[piece]
                scores[self.postings.indices[own]] += weight * self.postings.data[own]
        return scores

    def align(
        self, phrase: Phrase, names: Indexes, context: Words
    ) -> tuple[dict[str, Vectors], Vectors]:
        """Features of each name, and the share of the phrase that it misses for each word.

        A word is found as it is, `known` through a rewrite or an abbreviation, or `covered` by one
        that is alike. What is `left` is not in the `context` either.
        """
        rows = self.words[names].T  # names along the last axis, which makes reductions fast
        rows = rows[: max(1, np.count_nonzero(rows.any(axis=1)))]
        ids, places = np.unique(rows, return_inverse=True)
        places = places.reshape(rows.shape)
        asked = np.array([self.ids.get(word, -1) for word in phrase.words])
        same, contrasts = asked[:, None] == ids, self.contrasts.between(asked, ids)
        spelled = same.astype(np.float32)
        for row, against, word in zip(spelled, contrasts, phrase.words, strict=True):
            for (opposite,) in thesaurus(opposites=True).get((word,), ()):
                against[ids == self.ids.get(opposite, -1)] = 1
            if word not in self.ids and len(word) < _LONGEST_ABBREVIATION and not is_word(word):
                row[:] = [abbreviates(word, self.vocabulary[index]) for index in ids.tolist()]
        alike = self.vectors.similarity(phrase.words + context, ids)
        around = alike[len(asked) :]
        for row, word in zip(around, context, strict=True):
            for synonym in with_synonyms(word):
                row[ids == self.ids.get(synonym, -1)] = 1
        near, subject = around.max(axis=0, initial=0)[places], around[:, places].max(axis=1)
        alike = (alike[: len(asked)] * (1 - contrasts))[:, places]

        header_same, name_same = same[:, places].any(axis=1), same.any(axis=0)[places]
        header_known, name_known = spelled[:, places].max(axis=1), spelled.max(axis=0)[places]
        local = set(ids.tolist())
        for positions, replacement, strength in phrase.rewrites:
            if local.issuperset(replacement):
                found = reduce(np.logical_or, (rows == index for index in replacement))
                gain = (found.sum(axis=0) == len(replacement)) * np.float32(strength)
                for position in positions:
                    np.maximum(header_known[position], gain, out=header_known[position])
                np.maximum(name_known, found * gain, out=name_known)
        header = np.maximum(header_known, alike.max(axis=1))
        name = np.maximum(name_known, alike.max(axis=0))
        header_left = (1 - header) * [[word not in context] for word in phrase.words]
        name_left = (1 - np.maximum(name, near)) * (rows > 0)

        ours, theirs = np.where(asked < 0, 1, self.weights[asked]), self.weights[rows]
        our_shares, their_shares = ours / ours.sum(), theirs / theirs.sum(axis=0).clip(_TINY)
        numbers = [[len(word) == 1 or word.isdigit()] for word in phrase.words]
        lengths = (rows > 0).sum(axis=0).clip(1)
        is_core, ours_core = self.is_core[rows], [[w not in KIND_WORDS] for w in phrase.words]
        core_left = header_left * ours_core
        # Words before the best match qualify it, while those after it name something else.
        is_after = np.arange(len(asked))[:, None] > (header * ours_core).argmax(axis=0)
        features = {
            "header_core_left": core_left.max(axis=0),
            "header_thing_left": (core_left * [[w not in OWNERS] for w in phrase.words]).max(
                axis=0
            ),
            "name_owner_left": (name_left * self.is_owner[rows]).max(axis=0),
            "header_left_after": (core_left * is_after).max(axis=0),
            "header_kind_after": ((header_left - core_left) * is_after).max(axis=0),
            "header_left_to_others": (core_left * (asked >= 0)[:, None]).max(axis=0),
            "name_kind_left": (name_left * ~is_core).max(axis=0),
            "header_core_found": (header * ours_core).max(axis=0),
            "name_core_left": (name_left * is_core).max(axis=0),
            "name_core_missed": ((1 - name) * is_core).max(axis=0),
            "name_core_found": (name * is_core).max(axis=0),
            "context_first": subject[:1].sum(axis=0),
            "context_last": subject[-1:].sum(axis=0),
            "header_words": our_shares @ header_same,
            "header_known": our_shares @ header_known,
            "header_covered": our_shares @ header,
            "header_left": our_shares @ header_left,
            "header_words_left": header_left.sum(axis=0),
            "header_worst": (ours[:, None] * (1 - header)).max(axis=0),
            "header_first": header[0],
            "header_last": header[-1],
            "header_numbers": ((1 - header) * numbers).max(axis=0),
            "name_words": (their_shares * name_same).sum(axis=0),
            "name_known": (their_shares * name_known).sum(axis=0),
            "name_covered": (their_shares * name).sum(axis=0),
            "name_left": (their_shares * name_left).sum(axis=0),
            "name_words_left": name_left.sum(axis=0),
            "name_worst": (theirs * (1 - name)).max(axis=0),
            "name_first": name[0],
            "name_last": name[lengths - 1, np.arange(len(names))],
            "name_numbers": ((1 - name) * self.is_number[rows]).max(axis=0),
            "name_in_context": (their_shares * (near - name).clip(0)).sum(axis=0),
            "length": np.log(lengths / len(asked)),
            "contrast": ((contrasts[:, places] * ~name_same).max(axis=1) * ~header_same).max(
                axis=0
            ),
        }
        return features, (1 - header.T) * our_shares

    def found_in(self, text: Words, names: Indexes) -> Vectors:
        """The share of each name that is among some words."""
        rows = self.words[names]
        found = np.isin(rows, [self.ids.get(word, -1) for word in text]) * self.weights[rows]
        return np.asarray(found.sum(axis=1) / self.weights[rows].sum(axis=1).clip(_TINY))

    def _rewrites(self, asked: Words) -> Iterator[tuple[tuple[int, ...], tuple[int, ...], float]]:
        known = sorted((self.ids[word], at) for at, word in enumerate(asked) if word in self.ids)
        for size in range(1, _REWRITE_WORDS + 1):
            for part in itertools.combinations(known, size):
                ids, positions = zip(*part, strict=True)
                for replacement, strength in self.rewrites.get(ids, ()):
                    yield positions, replacement, strength
        for at, word in enumerate(asked):
            readings = self.initials.get(word, ()) if word not in KIND_WORDS else ()
            for replacement in readings[:_REWRITES_A_PHRASE]:
                yield (at,), replacement, 1 / (len(readings) + (word in self.ids))
            for cut in range(3, len(word) - 2):
                if word[:cut] in self.ids and word[cut:] in self.ids:
                    yield (at,), (self.ids[word[:cut]], self.ids[word[cut:]]), 1
            for end in range(at + 1, min(at + 6, len(asked)) + 1):
                span, positions = asked[at:end], tuple(range(at, end))
                for other in thesaurus().get(span, ()):
                    if all(map(self.ids.__contains__, other)):
                        yield positions, tuple(map(self.ids.__getitem__, other)), 1
                if len(span) > 1 and (joined := self.ids.get("".join(span))):
                    yield positions, (joined,), 1
                short = "".join(word[0] for word in span)
                if len(span) > 2 and short in self.ids and not is_word(short):
                    yield positions, (self.ids[short],), 1


def _learn_rewrites(
    groups: Sequence[Sequence[Words]], ids: dict[str, int]
) -> tuple[dict[tuple[int, ...], list[tuple[tuple[int, ...], float]]], NDArray[np.float64]]:
    """What each phrase is rewritten to, and how often each word is simply left out."""
    seen: Counter[tuple[tuple[int, ...], tuple[int, ...]]] = Counter()
    uses, omissions = np.zeros(len(ids)), np.zeros(len(ids))
    for group in groups:
        bags = {frozenset(ids[word] for word in name) for name in group[:_PAIRED_NAMES]}
        if len(bags) < 2:
            continue
        changes = {
            (tuple(sorted(one - other)), tuple(sorted(other - one)))
            for one, other in itertools.permutations(bags, 2)
            if one & other or len(one) == 1
        }
        seen.update(c for c in changes if all(0 < len(side) <= _REWRITE_WORDS for side in c))
        uses[list(frozenset.union(*bags))] += 1
        omissions[list({word for old, new in changes if not new for word in old})] += 1
    rewrites: dict[tuple[int, ...], list[tuple[tuple[int, ...], float]]] = defaultdict(list)
    for (old, new), count in sorted(seen.items(), key=lambda item: (-item[1], item[0])):
        if len(rewrites[old]) < _REWRITES_A_PHRASE:
            # Once is good evidence for rare words, and chance for common ones.
            chances = min(uses[word] for word in old)
            rewrites[old].append((new, log(1 + count) / log(2 + chances)))
    return dict(rewrites), omissions / (uses + 1)
