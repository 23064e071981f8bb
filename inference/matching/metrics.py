"""Scores for ranked lists of terms."""

from collections.abc import Collection, Sequence


def reciprocal_rank(ranked: Sequence[str], right: Collection[str]) -> float:
    """Of the first right term; 0 if there is none."""
    return next((1 / rank for rank, iri in enumerate(ranked, 1) if iri in right), 0)


def ranking_metrics(reciprocals: Sequence[float]) -> dict[str, float]:
    hits = {f"hit_at_{k}": sum(r >= 1 / k for r in reciprocals) for k in (1, 3, 5, 10)}
    return {
        name: total / len(reciprocals) for name, total in {**hits, "mrr": sum(reciprocals)}.items()
    }
