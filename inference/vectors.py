"""The arrays that inference passes around, and which of their rows are near one another."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Indexes = NDArray[np.intp]

EPSILON = 1e-12  # the least divisor
_EXACT_UP_TO = 20_000


def unit(vectors: Vectors) -> Vectors:
    """Each row at length 1. A zero row, which stands for no information, stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, EPSILON), dtype=np.float32)


def nearest(vectors: Vectors, count: int) -> tuple[Indexes, Vectors]:
    """Each row's nearest other rows, in no order, and their cosines. Rows have length 1.

    A large set is searched block by block. Every scan comes here, and importing scikit-learn's
    NearestNeighbors takes 0.5 s, which is longer than most catalogs take to search.
    """
    count = max(0, min(count, len(vectors) - 1))
    neighbours = np.empty((len(vectors), count), np.intp)
    cosines = np.empty((len(vectors), count), np.float32)
    for block in blocks(vectors, _EXACT_UP_TO) if count else ():
        among = vectors[block]
        for rows in chunks(len(block), 512):
            scores = among[rows] @ among.T
            np.fill_diagonal(scores[:, rows], -np.inf)
            best = np.argpartition(scores, -count)[:, -count:]
            neighbours[block[rows]] = block[best]
            cosines[block[rows]] = np.take_along_axis(scores, best, axis=1)
    return neighbours, cosines


def blocks(vectors: Vectors, most: int) -> list[Indexes]:
    """Indexes in blocks of up to `most`, halved along their main axis to keep like with like."""
    pending, done = [np.arange(len(vectors))], []
    while pending:
        block = pending.pop()
        if len(block) <= most:
            done.append(block)
            continue
        sample = vectors[block[evenly_spaced(len(block), 512)]]
        sample = sample - sample.mean(axis=0)
        axis = sample[0]
        for _ in range(8):
            axis = sample.T @ (sample @ axis)
            axis /= np.linalg.norm(axis) + EPSILON
        pending += np.array_split(block[np.argsort(vectors[block] @ axis, kind="stable")], 2)
    return done


def evenly_spaced(count: int, most: int) -> Indexes:
    """Up to `most` of the indexes below `count`."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def chunks(count: int, size: int = 1024) -> list[slice]:
    """Slices that bound the memory of a matrix product."""
    return [slice(start, start + size) for start in range(0, count, size)]
