"""How often labels that were shuffled between people fit as well as the true ones.

The model under test is fixed in advance and has nothing to tune, so its fit needs no folds: what it
gains from seeing the true labels, it gains from every shuffle too. Labels move only between
people who were filmed alike, so whatever a camera gives away, it gives to every shuffle as well.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from surehand.skill.card import PermutationTest
from surehand.skill.cohort import Cohort
from surehand.skill.examples import Recipe
from surehand.skill.model import Floats

PERMUTATIONS = 1999
_MODELS = {
    "default": "Linear: the motion metrics with equal weights",
    "paper": "Linear: the one of the paper's features that fits best, chosen anew for each shuffle",
}


def permutation_test(cohort: Cohort, recipe: Recipe) -> PermutationTest:
    values = cohort.standard_values()
    if recipe == "default":
        values = values.mean(axis=1, keepdims=True)
    signed = recipe == "default" and cohort.ordered
    true_fit = _fit(values, cohort, signed=signed)
    as_good = sum(
        _fit(values, shuffled, signed=signed) >= true_fit - 1e-9 for shuffled in _shuffles(cohort)
    )
    return PermutationTest(
        model=_MODELS[recipe],
        permutations=PERMUTATIONS,
        p_value=(as_good + 1) / (PERMUTATIONS + 1),
    )


def _fit(values: Floats, cohort: Cohort, *, signed: bool) -> float:
    weights = cohort.weights()
    target = cohort.truth[:, None] if cohort.ordered else np.eye(len(cohort.levels))[cohort.classes]
    target = target - weights @ target
    spread = np.sqrt(weights @ target**2).clip(min=1e-9)
    covariances = (weights * (target / spread).T) @ values
    return float(covariances.sum() if signed else np.sum(covariances**2, axis=0).max())


def _shuffles(cohort: Cohort) -> Iterator[Cohort]:
    """Each person gets another's labels, in their order, stretched over their own sessions."""
    person = np.unique(cohort.people, return_inverse=True)[1]
    sessions = np.bincount(person)
    order = person.argsort(kind="stable")
    first = np.cumsum(sessions) - sessions
    how_far = (order.argsort() - first[person] + 0.5) / sessions[person]
    group = cohort.camera_groups[order[first]]
    place_by_group = group.argsort(kind="stable").argsort()
    random = np.random.default_rng(0)
    for _ in range(PERMUTATIONS):
        drawn = random.permutation(len(sessions))
        donor = drawn[group[drawn].argsort(kind="stable")][place_by_group][person]
        rows = order[first[donor] + (how_far * sessions[donor]).astype(int)]
        yield replace(cohort, truth=cohort.truth[rows])
