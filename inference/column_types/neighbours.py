"""The graph of each column's nearest columns, and the metric that it teaches."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..vectors import Vectors, nearest, unit

_DIMENSION = 192
PRECISION = float(np.finfo(np.float16).resolution)  # of stored vectors


@dataclass(frozen=True)
class Metric:
    """A projection in which what varies among near columns, such as which cities, counts for less.

    It is linear discriminant analysis with neighbours for classes, so it needs no labels.
    """

    mean: Vectors
    projection: Vectors

    def __call__(self, vectors: Vectors) -> Vectors:
        return unit(vectors @ self.projection - self.mean @ self.projection)


def learn_metric(vectors: Vectors) -> Metric:
    mean = vectors.mean(axis=0)
    centred = vectors - mean
    # A few columns have too few neighbours to learn from.
    if len(vectors) < 3 * _DIMENSION or vectors.shape[1] < _DIMENSION:
        return Metric(mean * 0, np.eye(len(mean), dtype=np.float32))
    # The main axes, by a randomised range finder: importing scikit-learn's adds 0.5 s to a scan.
    axes = np.random.default_rng(0).standard_normal((len(mean), _DIMENSION), np.float32)
    some = centred[:: len(centred) // 1000 or 1]
    for _ in range(2):
        axes = some.T @ (some @ axes)
    axes = np.linalg.qr(axes)[0]
    points = centred @ axes
    differences = points - _averaging(unit(points), 5) @ points
    variances, directions = np.linalg.eigh(differences.T @ differences)
    return Metric(mean, axes @ directions / np.sqrt(variances + np.median(variances) + PRECISION))


def smoothed(points: Vectors) -> Vectors:
    """Each point, moved toward its neighbours. In a small catalog those are of other kinds."""
    if len(points) < 1000:
        return points
    average = _averaging(unit(points), 5)
    for _ in range(6):
        points = average @ points
    return unit(points)


def _averaging(points: Vectors, count: int) -> sparse.csr_array:
    """The matrix that takes each point to the mean of itself and its neighbours, either way."""
    size = len(points)
    # Without ties, a thousand identical columns do not all become one another's neighbours.
    points = points + PRECISION * np.random.default_rng(0).standard_normal(points.shape, np.float32)
    columns = np.column_stack([np.arange(size), nearest(points, count)[0]]).ravel()
    rows = np.repeat(np.arange(size), count + 1)
    edges = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (size, size))
    edges += edges.T
    return sparse.csr_array(edges / edges.sum(axis=1)[:, None])
