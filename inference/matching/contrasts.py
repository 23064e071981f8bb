"""Words that tell an ontology's terms apart.

Where two terms are named "minimum price" and "maximum price", the first words contrast: a header
with one hardly means a term with the other, however alike their vectors or their spelling.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..vectors import Indexes, Vectors

# A blank that more words fill, as in "_ syndrome", says little of any two, and its pairs are many.
_MOST_FILLERS = 40


class Contrasts:
    """`names` has the word ids of a name in each row, padded with 0, and `owners` its term."""

    def __init__(self, names: NDArray[np.int32], owners: Indexes) -> None:
        self.size = int(names.max()) + 1
        codes = np.random.default_rng(0).integers(1 << 58, size=self.size)
        codes[0] = 0
        rows, places = np.nonzero(names * (np.count_nonzero(names, axis=1) > 1)[:, None])
        words = names[rows, places]
        # The sum of the other words' codes stands for a name with one word blanked out.
        blanks = codes[names].sum(axis=1)[rows] - codes[words]
        anywhere = self._shared_blanks(words, blanks).tocoo()
        self.keys = np.append(anywhere.row * np.int64(self.size) + anywhere.col, self.size**2)
        self.strengths = np.zeros(len(self.keys), np.float32)
        if anywhere.nnz:
            # Words that fill one blank in the names of one term are synonyms instead.
            together = self._shared_blanks(words, blanks + owners[rows])[anywhere.row, anywhere.col]
            apart = (anywhere.data - together).clip(0) * (anywhere.row != anywhere.col)
            self.strengths[:-1] = apart / (anywhere.data + 1)

    def between(self, ours: NDArray[np.int_], theirs: NDArray[np.int32]) -> Vectors:
        """From 0 to 1, for each pair of word ids. An unknown word is -1, and gets 0."""
        keys = ours[:, None] * self.size + theirs
        found = np.searchsorted(self.keys, keys)
        return np.asarray(self.strengths[found] * (self.keys[found] == keys))

    def _shared_blanks(
        self, words: NDArray[np.int32], blanks: NDArray[np.int64]
    ) -> sparse.csr_array:
        """How many blanks each two words both fill."""
        numbers = np.unique(blanks, return_inverse=True)[1]
        fills = sparse.csr_array(
            (np.ones(len(words), bool), (numbers, words)), (len(words), self.size)
        )
        fills = fills[np.diff(fills.indptr) < _MOST_FILLERS].astype(np.float32)
        return (fills.T @ fills).tocsr().sorted_indices()
