"""How like each concept of a vocabulary a table is, by what the vocabulary says of the concept.

Unlike the network, this needs no labelled table, and so serves an ontology's classes too.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...encoders.text import TextEncoder
from ...text import header_text
from ...vectors import Vectors, chunks, unit
from ..clustering import count_matrix
from ..descriptions import background_axes, parts, project_out, reduce_width
from ..model import TableFeatures
from ..names import stems
from ..vocabulary import Concept, Vocabulary
from .titles import Title

SIGNS = (
    "subject like its examples",
    "subject in its examples' words",
    "subject in the words for it",
    "headers like its attributes",
    "headers in its attributes' words",
    "a name like its own",
    "a name like its description",
    "all signs together",
)
_TABLES = 128  # at once


@dataclass(frozen=True)
class Phrases:
    """Vectors for several phrases of each concept, concept after concept."""

    vectors: Vectors
    starts: Sequence[int]

    @classmethod
    def of(
        cls, phrases: Sequence[Sequence[str]], encode: Callable[[list[str]], Vectors]
    ) -> "Phrases":
        lists = [each or [""] for each in phrases]
        vectors = reduce_width(encode([phrase for each in lists for phrase in each]))
        return cls(vectors, np.cumsum([0, *map(len, lists[:-1])]).tolist())

    def means(self) -> Vectors:
        return unit(np.add.reduceat(self.vectors, self.starts))

    def best(self, queries: Vectors) -> Vectors:
        """Each query's cosine with each concept's nearest phrase."""
        return np.maximum.reduceat(queries @ self.vectors.T, self.starts, axis=1)


def likenesses(
    tables: Sequence[TableFeatures],
    titles: Sequence[Title],
    vocabulary: Vocabulary,
    text: TextEncoder,
) -> Iterator[Vectors]:
    """For each table, its cosines: a row for each concept, and a column for each of SIGNS."""
    lines, cells, attributes, descriptions, words, names = _prototypes(vocabulary, text)
    header_words, own_words = _tf_idf(titles, vocabulary.concepts)
    for rows in chunks(len(tables), _TABLES):
        line, subject, _, headers = parts(np.array([table.embedding for table in tables[rows]]))
        named = reduce_width(text.encode([" ".join(title.words) for title in titles[rows]]))
        signs = [
            line @ lines.T,
            subject @ cells.T,
            words.best(subject),
            headers @ attributes.T,
            (header_words[rows] @ own_words.T).toarray(),
            names.best(named),
            named @ descriptions.T,
        ]
        yield from np.stack([*signs, sum(signs)], axis=2)


@lru_cache(maxsize=1)
def _prototypes(
    vocabulary: Vocabulary, text: TextEncoder
) -> tuple[Vectors, Vectors, Vectors, Vectors, Phrases, Phrases]:
    """What tables are compared with. A worker or a server keeps them between jobs."""
    concepts = vocabulary.concepts

    def contextual(phrases: Callable[[Concept], Sequence[str]]) -> Phrases:
        lists = [phrases(concept) or concept.names[:1] for concept in concepts]
        shipped = sum(map(len, lists[: vocabulary.builtin]))

        def encode(texts: list[str]) -> Vectors:
            return np.vstack([text.encode_builtin(texts[:shipped]), text.encode(texts[shipped:])])

        return Phrases.of(lists, encode)

    contextual_axes, static_axes = background_axes(text)
    names = contextual(lambda c: c.names[:3] + c.kinds[:3])
    about = contextual(lambda c: [f"{c.names[0]}: {c.description}"] if c.description else [])
    attributes = _centred(contextual(lambda c: c.attributes if c.description else []).means())
    lines = contextual(lambda c: c.examples).means() + contextual(_example_lines).means()
    lines = project_out(_centred(lines + (names.means() + about.means()) / 2), contextual_axes)
    words = Phrases.of([c.names + c.kinds for c in concepts], text.encode_static)
    cells = Phrases.of([[" ".join(c.examples)] for c in concepts], text.encode_static).vectors
    cells = project_out(_centred(cells + words.means() / 2), static_axes)
    return lines, cells, attributes, _centred(about.vectors), words, names


def _example_lines(concept: Concept) -> list[str]:
    examples = concept.examples
    return ["; ".join(examples[start : start + 4]) for start in range(0, len(examples), 3)]


def _centred(sums: NDArray[np.floating]) -> Vectors:
    """Without what all concepts share, so that none attracts every vague table."""
    prototypes = unit(sums.astype(np.float32))
    return unit(prototypes - prototypes.mean(axis=0))


def _tf_idf(titles: Sequence[Title], concepts: Sequence[Concept]) -> list[sparse.csr_array]:
    """Of the headers' words and the concepts'. Importing scikit-learn's would take 0.5 s."""
    own = [
        [
            word
            for phrase in (*c.names, *c.kinds, *c.attributes)
            for word in stems(header_text(phrase))
        ]
        for c in concepts
    ]
    frequency = Counter(word for words in own for word in dict.fromkeys(words))
    idf = np.log((1 + len(concepts)) / np.array([*frequency.values()]), dtype=np.float32)

    def weighted(bags: Sequence[Sequence[str]]) -> sparse.csr_array:
        weights = count_matrix(bags, frequency)
        weights.data = (1 + np.log(weights.data)) * idf[weights.indices]
        weights.data /= np.sqrt((weights**2).sum(axis=1)).repeat(np.diff(weights.indptr))
        return weights

    headers = [[word for header in title.headers for word in header] for title in titles]
    return [weighted(headers), weighted(own)]
