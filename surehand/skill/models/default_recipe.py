"""The default model: time alone, a linear model of motion, or an ensemble of small networks."""

import warnings
from collections.abc import Callable, Sequence

import numpy as np
from scipy import stats
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor

from surehand.arrays import Floats
from surehand.glove.analysis.summary import DURATION_FEATURE
from surehand.skill.models.folds import by_subject, held_out_predictions
from surehand.skill.models.linear import fit_linear, level_ranks
from surehand.skill.models.model import NetworkLayer, SkillPredictor
from surehand.skill.models.training_table import TrainingTable

_MEMBERS = 3
_HIDDEN_UNITS = 4
_WEIGHT_DECAY = 0.1
_ITERATIONS = 40
_NETWORK_FOLDS = 3
_LINEAR_FOLDS = 10
_ROUNDING = 1e-9
_LEAST_PEOPLE_FOR_NETWORKS = 10
"""Among fewer, the comparison of the two candidates would itself be noise."""
_LEAST_RATED_PEOPLE_FOR_TIME = 10
"""Among fewer, a held-out rating's error mostly shows who was left out."""

Fit = Callable[[TrainingTable], SkillPredictor]


def fit_default(cohort: TrainingTable) -> SkillPredictor:
    """Every choice rests on `cohort` alone, so a fold's model owes nothing to those held out."""
    by_time = _time_is_enough(cohort)
    # Where time tells the levels and motion adds nothing, a network could only learn odd people.
    if not (by_time and _time_tells_levels(cohort)) and _ensemble_is_better(cohort):
        return fit_ensemble(cohort)
    return fit_time(cohort) if by_time else fit_linear(cohort)


def fit_time(cohort: TrainingTable) -> SkillPredictor:
    """A stopwatch: the linear model with duration as its only feature."""
    return fit_linear(cohort.columns([DURATION_FEATURE]))


def may_use_time_alone(cohort: TrainingTable) -> bool:
    return bool(cohort.levels) or cohort.size >= _LEAST_RATED_PEOPLE_FOR_TIME


def _ensemble_is_better(cohort: TrainingTable) -> bool:
    """Clearly, and than both of the simpler models."""
    if cohort.size < _LEAST_PEOPLE_FOR_NETWORKS:
        return False
    compared = _held_out(cohort, [fit_ensemble, fit_linear, fit_time], _NETWORK_FOLDS)
    return bool(compared) and all(
        _clearly_better(cohort, compared[0], simpler) for simpler in compared[1:]
    )


def _time_is_enough(cohort: TrainingTable) -> bool:
    if not may_use_time_alone(cohort):
        return False
    if cohort.levels:
        return not _motion_adds_to_time(cohort)
    # Raters judge more than speed, so here it is time that must prove itself.
    return _clearly_better(cohort, *_held_out(cohort, [fit_time, fit_linear], _LINEAR_FOLDS))


def _motion_adds_to_time(cohort: TrainingTable) -> bool:
    """It does if it tells the levels apart and time does not.

    Or else, on held-out people, it must both get more sessions right and set the levels further
    apart, since among a few people either alone is too often luck. A tie goes to time.
    """
    timed = cohort.columns([DURATION_FEATURE])
    time, motion = (each.standard_values().mean(axis=1) for each in (timed, cohort))
    if _tells_levels(cohort, motion) and not _time_tells_levels(cohort):
        return True
    compared = _held_out(cohort, [fit_linear, fit_time], _LINEAR_FOLDS)
    if not compared:
        return False
    motion_right, time_right = (
        cohort.weights() @ (each.argmax(axis=1) == cohort.classes) for each in compared
    )
    ranks = level_ranks(cohort)
    log_odds = np.log(compared[0].clip(min=1e-12)) @ (ranks - ranks.mean())
    further = _separation(cohort, log_odds) > _separation(timed, time)
    return further and bool(motion_right > time_right + _ROUNDING)


def _time_tells_levels(cohort: TrainingTable) -> bool:
    timed = cohort.columns([DURATION_FEATURE])
    return bool(cohort.levels) and _tells_levels(timed, timed.standard_values()[:, 0])


def _tells_levels(cohort: TrainingTable, index: Floats) -> bool:
    """By Student's test at 5%, with each person's mean standing for their sessions."""
    if cohort.size <= 2:
        return False
    person = cohort.person
    means = np.bincount(person, index) / np.bincount(person)
    freedom = cohort.size - 2
    critical = stats.t.ppf(0.975, freedom)
    return bool(_separation(cohort, means[person]) > critical / np.sqrt(critical**2 + freedom))


def _separation(cohort: TrainingTable, index: Floats) -> float:
    """The correlation of an index with the levels' ranks."""
    spreads = np.cov(index, level_ranks(cohort)[cohort.classes], aweights=cohort.weights())
    return float(spreads[0, 1] / max(np.sqrt(spreads[0, 0] * spreads[1, 1]), _ROUNDING))


def _held_out(cohort: TrainingTable, fits: Sequence[Fit], most_folds: int) -> list[Floats]:
    """Each candidate's predictions; none if a fold would take a whole level with it."""
    folds = by_subject(cohort, most_folds)
    trainings = [cohort.rows(~fold) for fold in folds]
    if any(len(np.unique(training.truth)) < len(cohort.levels) for training in trainings):
        return []
    return [held_out_predictions(cohort, folds, [*map(fit, trainings)]) for fit in fits]


def _clearly_better(cohort: TrainingTable, challenger: Floats, holder: Floats) -> bool:
    """The one-standard-error rule, over people."""
    person = cohort.person
    gain = _errors(cohort, holder) - _errors(cohort, challenger)
    gains = np.bincount(person, cohort.weights() * gain)
    return bool(gains.mean() > gains.std(ddof=1) / np.sqrt(len(gains)))


def _errors(cohort: TrainingTable, predictions: Floats) -> Floats:
    """Squared errors, which for levels are Brier scores."""
    truth = np.eye(len(cohort.levels))[cohort.classes] if cohort.levels else cohort.truth[:, None]
    errors: Floats = ((predictions - truth) ** 2).sum(axis=1)
    return errors


def fit_ensemble(cohort: TrainingTable) -> SkillPredictor:
    centre, spread = cohort.scaling()
    return SkillPredictor(
        features=cohort.features,
        centre=centre.tolist(),
        spread=spread.tolist(),
        networks=[_fit_member(cohort, seed) for seed in range(_MEMBERS)],
    )


def _fit_member(cohort: TrainingTable, seed: int) -> list[NetworkLayer]:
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
