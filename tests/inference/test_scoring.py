import numpy as np
import pytest
from scipy.special import expit

from models import scorers
from semcat.inference.scoring import Scorer, matrix


def drawn(seed, count):
    """Two features set the odds, and a third is noise."""
    draw = np.random.default_rng(seed)
    features = draw.random((count, 3)) * (draw.random((count, 3)) < 0.6)
    chances = 1 / (1 + np.exp(3 - 6 * features[:, 0] - 3 * features[:, 1]))
    rows = [dict(zip(["strong", "weak", "noise"], row, strict=True)) for row in features.tolist()]
    return rows, draw.random(count) < chances, chances


@pytest.fixture(scope="module")
def scorer(tmp_path_factory):
    rows, labels, _ = drawn(0, 4000)
    path = tmp_path_factory.mktemp("scorer") / "scorer.safetensors"
    scorers.save(scorers.fit(rows, labels, np.arange(4000) % 5, rising=["strong"])[0], path)
    return Scorer.load(path)


def test_its_probabilities_hold_on_new_rows(scorer):
    rows, _, chances = drawn(1, 1000)
    assert np.abs([score.probability for score in scorer.score(rows)] - chances).mean() < 0.05


def test_evidence_names_what_is_present_and_counted_most(scorer):
    both, weak, nothing = scorer.score([{"strong": 0.9, "weak": 1, "noise": 1}, {"weak": 1}, {}])
    assert (both.reasons[0], weak.reasons, nothing.reasons) == ("strong", ("weak",), ())
    assert "noise" not in both.reasons


def test_a_rising_feature_never_lowers_a_score_and_a_batch_changes_none(scorer):
    rows = [{"strong": share, "weak": 0.3} for share in np.linspace(0, 1, 50)]
    scores = scorer.score(rows)
    assert np.all(np.diff([score.probability for score in scores]) >= 0)
    assert scores == [scorer.score([row])[0] for row in rows]
    assert scorer.score([]) == []


def test_a_row_of_no_weight_is_scored_but_teaches_nothing():
    rows, labels, chances = drawn(2, 4000)
    names, is_shown = ["strong", "weak"], np.arange(4000) % 2 == 0
    features = matrix(rows, names)
    scorer, unseen = scorers.fit_matrix(
        features, names, labels == is_shown, np.arange(4000) % 5, is_shown, {}, 80, 4, 1.0
    )
    assert np.abs(unseen - chances)[~is_shown].mean() < 0.06
    probabilities = [score.probability for score in scorer.score(rows)]
    assert expit(scorer.log_odds(features)) == pytest.approx(probabilities)
