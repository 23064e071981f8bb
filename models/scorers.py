"""Fits an inference.scoring.Scorer: small boosted trees, calibrated on groups left out of a fit."""

import json
from dataclasses import asdict

import numpy as np
from safetensors.numpy import save_file
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from semcat.inference.scoring import Scorer, matrix


def fit(rows, labels, groups, weights=None, rising=(), trees=80, depth=4, share=1.0):
    """The scorer, and each row's probability from a fit that left its group out.

    More of a feature in `rising` never lowers a probability. Each split is chosen among a
    random `share` of the features.
    """
    names = sorted(set().union(*rows))
    signs = dict.fromkeys(rising, 1)
    return fit_matrix(
        matrix(rows, names), names, labels, groups, weights, signs, trees, depth, share
    )


def fit_matrix(features, names, labels, groups, weights, signs, trees, depth, share):
    """As `fit`, with a sign of 1 or -1 for each feature that may only raise or only lower the odds.

    A row of no weight is not fitted on, but gets its probability.
    """
    labels = np.asarray(labels, bool)
    weights = np.ones(len(labels)) if weights is None else np.asarray(weights, float)
    weights = weights / weights[weights > 0].mean()

    def boosted(chosen):
        chosen = chosen[weights[chosen] > 0]
        return HistGradientBoostingClassifier(
            max_iter=trees,
            max_depth=depth,
            max_features=share,
            min_samples_leaf=30,
            l2_regularization=5,
            monotonic_cst=[signs.get(name, 0) for name in names],
            early_stopping=False,
            random_state=0,
        ).fit(features[chosen], labels[chosen], weights[chosen])

    odds = np.empty((len(labels), 1))
    for seen, unseen in GroupKFold(min(5, len(set(groups)))).split(features, labels, groups):
        odds[unseen, 0] = boosted(seen).decision_function(features[unseen])
    line = LogisticRegression().fit(odds, labels, weights)
    model = boosted(np.arange(len(labels)))
    scorer = _as_arrays(model, names, line.coef_.item(), line.intercept_.item())
    expected = expit(line.decision_function(model.decision_function(features[:500])[:, None]))
    np.testing.assert_allclose(expit(scorer.log_odds(features[:500])), expected, 1e-6)
    return scorer, expit(line.decision_function(odds))


def save(scorer, path):
    arrays = asdict(scorer)
    save_file(arrays, path, {"names": json.dumps(arrays.pop("names"))})
    path.chmod(0o644)


def _as_arrays(model, names, slope, intercept):
    """scikit-learn has no public view of these trees, so `fit` checks the result."""
    trees = [predictor.nodes for (predictor,) in model._predictors]
    sizes = list(map(len, trees))
    nodes, roots = np.concatenate(trees), np.cumsum([0, *sizes[:-1]])
    children = np.stack([nodes["left"], nodes["right"]], 1) + np.repeat(roots, sizes)[:, None]
    value = slope * nodes["value"]
    for node in reversed(range(len(nodes))):  # children come after their parent
        if nodes["is_leaf"][node]:
            children[node] = node
        else:
            value[node] = np.average(value[children[node]], weights=nodes["count"][children[node]])
    value[: sizes[0]] += slope * model._baseline_prediction.item() + intercept
    feature, threshold = nodes["feature_idx"].astype(np.int64), nodes["num_threshold"].copy()
    return Scorer(names, roots, feature, threshold, children, value)
