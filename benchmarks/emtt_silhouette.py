"""How EmTT's silhouette goes on past its cap on top types, and what each cut would score.

As in emtt_baseline.py, SBERT embeds the labelled subject columns and scikit-learn clusters them.

Usage: emtt_silhouette.py DATA_FOLDER
"""

import sys
from pathlib import Path

from column_types_data import records
from emtt_baseline import MODEL, sentences, sweep
from sentence_transformers import SentenceTransformer
from sklearn.metrics import adjusted_rand_score, rand_score
from training import heading, row

COUNTS = (7, 15, 19, 40, 80)


def report(folder, model):
    labels = records(folder / "tables.csv")
    tops, types = ([label[key].split("|")[0] for label in labels] for key in ("top_type", "type"))
    texts = [
        sentences(folder / "tables" / f"{label['table']}.csv")[int(label["subject_column"] or 0)]
        for label in labels
    ]
    counts = range(2, len(texts) // 2)
    cuts = dict(zip(counts, sweep(model.encode(texts), counts), strict=True))
    peak = max(cuts, key=lambda count: cuts[count][0])
    for count in sorted({*COUNTS, peak}):
        silhouette, found = cuts[count]
        scores = [rand_score(tops, found), *(adjusted_rand_score(t, found) for t in (tops, types))]
        row(folder.name, f"{count} (peak)" if count == peak else count, float(silhouette), *scores)


if __name__ == "__main__":
    heading("set", "clusters", "silhouette", "Rand", "ARI", "ARI with the leaf types")
    model = SentenceTransformer(MODEL, device="cpu")
    for name in ("t2dv2", "wdc200", "wdc_rebuilt"):
        report(Path(sys.argv[1]) / "taxonomy" / name, model)
