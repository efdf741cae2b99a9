import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from surehand.progress import ignore_progress
from surehand.skill.models import paper_recipe


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_papers_network_learns_the_same_weights_as_scikit_learns(monkeypatch):
    features, levels = np.random.default_rng(0).uniform(-1, 1, (12, 5)), np.arange(12) % 3
    inputs = np.column_stack([np.ones(12), features])[:, None, None]

    def weights_after(epochs):
        monkeypatch.setattr(paper_recipe, "EPOCHS", epochs)
        targets, present = np.eye(3)[levels][:, None, None], np.ones((12, 1, 1, 1))
        layers = paper_recipe._backpropagate(inputs, targets, present, ignore_progress)
        return [layer[0] for layer in layers]

    start = iter([(layer[1:], layer[0]) for layer in weights_after(0)])
    monkeypatch.setattr(MLPClassifier, "_init_coef", lambda *_: next(start))
    reference = MLPClassifier(
        hidden_layer_sizes=[4],
        activation="logistic",
        solver="sgd",
        learning_rate_init=0.3,
        momentum=0.2,
        nesterovs_momentum=False,
        alpha=0,
        batch_size=1,
        shuffle=False,
        max_iter=40,
        n_iter_no_change=40,
    ).fit(features, levels)
    for ours, biases, weights in zip(
        weights_after(40), reference.intercepts_, reference.coefs_, strict=True
    ):
        assert ours == pytest.approx(np.vstack([biases, weights]), abs=1e-9)
