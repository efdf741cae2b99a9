"""The default model: linear, unless an ensemble of small networks is clearly better."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor

from surehand.skill.cohort import Cohort
from surehand.skill.folds import by_subject, held_out_predictions
from surehand.skill.linear import fit_linear
from surehand.skill.model import Floats, NetworkLayer, SkillPredictor

_MEMBERS = 3
_HIDDEN_UNITS = 4
_WEIGHT_DECAY = 0.1
_ITERATIONS = 40
_INNER_FOLDS = 3
_LEAST_PEOPLE_FOR_NETWORKS = 10
"""Among fewer, the comparison of the two candidates would itself be noise."""


def fit_default(cohort: Cohort) -> SkillPredictor:
    return fit_ensemble(cohort) if _ensemble_is_better(cohort) else fit_linear(cohort)


def _ensemble_is_better(cohort: Cohort) -> bool:
    """By more than one standard error over people, each of them held out."""
    if cohort.size < _LEAST_PEOPLE_FOR_NETWORKS:
        return False
    folds = by_subject(cohort, _INNER_FOLDS)
    trainings = [cohort.rows(~fold) for fold in folds]
    if any(len(np.unique(training.truth)) < len(cohort.levels) for training in trainings):
        return False
    linear, ensemble = (
        _errors(cohort, held_out_predictions(cohort, folds, [fit(each) for each in trainings]))
        for fit in (fit_linear, fit_ensemble)
    )
    person = np.unique(cohort.people, return_inverse=True)[1]
    gains = np.bincount(person, cohort.weights() * (linear - ensemble))
    return bool(gains.mean() > gains.std(ddof=1) / np.sqrt(len(gains)))


def _errors(cohort: Cohort, predictions: Floats) -> Floats:
    truth = np.eye(len(cohort.levels))[cohort.classes] if cohort.levels else cohort.truth[:, None]
    errors: Floats = ((predictions - truth) ** 2).sum(axis=1)
    return errors


def fit_ensemble(cohort: Cohort) -> SkillPredictor:
    centre, spread = cohort.scaling()
    return SkillPredictor(
        features=cohort.features,
        centre=centre.tolist(),
        spread=spread.tolist(),
        networks=[_fit_member(cohort, seed) for seed in range(_MEMBERS)],
    )


def _fit_member(cohort: Cohort, seed: int) -> list[NetworkLayer]:
    network = (MLPClassifier if cohort.levels else MLPRegressor)(
        hidden_layer_sizes=[_HIDDEN_UNITS],
        activation="logistic",
        solver="lbfgs",
        alpha=_WEIGHT_DECAY,
        max_iter=_ITERATIONS,
        random_state=seed,
    )
    mean, spread = cohort.truth.mean(), cohort.truth.std() or 1
    target = cohort.classes if cohort.levels else (cohort.truth - mean) / spread
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        # Weights add up to the number of people, so more sessions do not loosen the decay.
        network.fit(cohort.standard_values(), target, sample_weight=cohort.size * cohort.weights())
    weights, biases = network.coefs_[1], network.intercepts_[1]
    if not cohort.levels:
        weights, biases = weights * spread, biases * spread + mean
    elif len(cohort.levels) == 2:
        # scikit-learn gives two classes a single output, the log odds of the second.
        weights, biases = weights * [-0.5, 0.5], biases * [-0.5, 0.5]
    return [
        NetworkLayer(weights=network.coefs_[0].tolist(), biases=network.intercepts_[0].tolist()),
        NetworkLayer(weights=weights.tolist(), biases=biases.tolist()),
    ]
