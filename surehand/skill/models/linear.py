"""A linear model for labs of a handful of people.

Free weights fitted to so few are mostly noise. These start equal, cannot turn negative, and move
only as far as the number of people warrants.
"""

import numpy as np
from scipy.optimize import nnls

from surehand.arrays import Floats, Ints
from surehand.skill.models.model import NetworkLayer, SkillPredictor
from surehand.skill.models.training_table import TrainingTable

PRIOR_PEOPLE = 20
"""Equal weights count as much as this many people: a residual variance of 0.5, against a spread
of 0.16 in the standardised weights."""
_SESSION_WORTH, _MOST_WORTH = 2, 10
"""In people: what one difference within a person counts, and all of one person's together."""
_PRIOR_CORRELATION = 0.6
_LEAST_SLOPE = 0.05
_PRIOR_PEOPLE = 2
"""Imagined people who fit no level, so that a few well-parted real ones give no certainty."""


def fit_linear(cohort: TrainingTable) -> SkillPredictor:
    values, weights = cohort.standard_values(), cohort.weights()
    ranks = level_ranks(cohort)
    target = ranks[cohort.classes] if cohort.levels else cohort.truth
    mean = weights @ target
    spread = _spread(target - mean, weights)
    direction = _direction(cohort, values, (target - mean) / spread)
    if cohort.levels:
        index = values @ direction
        slope = max(float(weights @ (index * (target - mean))) / spread**2, _LEAST_SLOPE)
        centres = slope * (ranks - mean)
        scatter = weights @ (index - centres[cohort.classes]) ** 2
        variance = (cohort.size * scatter + _PRIOR_PEOPLE) / (cohort.size + _PRIOR_PEOPLE)
        # Each level is a normal curve along the index, and all are equally likely beforehand.
        gains, biases = centres / variance, -(centres**2) / (2 * variance)
    else:
        # Ratings keep the raters' spread. Shrunk towards the mean, they would mostly show who was
        # left out, since leaving out a good performer lowers that mean.
        gains, biases = np.array([spread]), np.array([mean])
    layer = NetworkLayer(weights=np.outer(direction, gains).tolist(), biases=biases.tolist())
    centre, scale = cohort.scaling()
    return SkillPredictor(
        features=cohort.features, centre=centre.tolist(), spread=scale.tolist(), networks=[[layer]]
    )


def level_ranks(cohort: TrainingTable) -> Ints:
    """Each level's place from the lowest: as named if that is known, or else as they perform."""
    if cohort.ordered:
        return np.arange(len(cohort.levels))
    index = cohort.standard_values().mean(axis=1) * cohort.weights()
    return np.bincount(cohort.classes, index, minlength=len(cohort.levels)).argsort().argsort()


def _direction(cohort: TrainingTable, values: Floats, target: Floats) -> Floats:
    """Weights for the features, which give an index with a spread of 1."""
    weights, equal = cohort.weights(), np.ones(values.shape[1])
    prior = _PRIOR_CORRELATION * equal / _spread(values @ equal, weights)
    table = np.column_stack([values, target])
    evidence = [
        np.sqrt(cohort.size * weights)[:, None] * table,
        np.sqrt(PRIOR_PEOPLE) * np.column_stack([np.diag(equal), prior]),
    ]
    if not cohort.levels:
        evidence.append(_within_person(table, cohort.people))
    rows = np.vstack(evidence)
    fitted, _ = nnls(rows[:, :-1], rows[:, -1])
    direction: Floats = fitted if fitted.any() else equal
    return direction / _spread(values @ direction, weights)


def _within_person(table: Floats, people: Ints) -> Floats:
    """Each session against the person's own average, weighted as evidence.

    Personal style cancels in these differences, so they say more about the features than the
    differences between a few people do.
    """
    sessions = np.bincount(people)[people, None]
    totals = np.zeros((people.max() + 1, table.shape[1]))
    np.add.at(totals, people, table)
    worth = np.minimum(_SESSION_WORTH, _MOST_WORTH / sessions)
    differences: Floats = np.sqrt(worth) * (table - totals[people] / sessions)
    return differences


def _spread(centred: Floats, weights: Floats) -> float:
    spread = float(np.sqrt(weights @ centred**2))
    return spread if spread > 1e-9 else 1
