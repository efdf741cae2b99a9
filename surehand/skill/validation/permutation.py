"""How often labels that were shuffled between people fit as well as the true ones.

The models under test are fixed in advance and have nothing to tune, so they need no folds: what
they gain from seeing the true labels, they gain from every shuffle too. Labels move only between
people who were filmed alike, so whatever a camera gives away, it gives to every shuffle as well.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from surehand.arrays import Floats
from surehand.glove.analysis.summary import DURATION_FEATURE
from surehand.skill.examples import Recipe
from surehand.skill.models.default_recipe import may_use_time_alone
from surehand.skill.models.training_table import TrainingTable
from surehand.skill.validation.card import PermutationTest

PERMUTATIONS = 1999
_MOTION = "Linear: the motion metrics with equal weights"
_MOTION_OR_TIME = (
    "Linear: time alone or the motion metrics with equal weights, whichever fits a shuffle better"
)
_PAPER = "Linear: the one of the paper's features that fits best, chosen anew for each shuffle"


def permutation_test(cohort: TrainingTable, recipe: Recipe, *, time_only: bool) -> PermutationTest:
    """Every shuffle has the choice that the recipe had (Westfall and Young's max-T). A model of
    time alone gets no credit for what motion would have told."""
    model, values = _candidates(cohort, recipe)
    signed = recipe == "default" and cohort.ordered
    used = values[:, -1:] if time_only and model == _MOTION_OR_TIME else values
    true_fit = _fit(used, cohort, signed=signed)

    @lru_cache(256)  # A small lab's levels can be shuffled in only a few ways.
    def fit_of(truth: bytes) -> float:
        return _fit(values, replace(cohort, truth=np.frombuffer(truth)), signed=signed)

    as_good = sum(fit_of(truth.tobytes()) >= true_fit - 1e-9 for truth in _shuffles(cohort))
    return PermutationTest(
        model=model, permutations=PERMUTATIONS, p_value=(as_good + 1) / (PERMUTATIONS + 1)
    )


def _candidates(cohort: TrainingTable, recipe: Recipe) -> tuple[str, Floats]:
    """Their description, and a column for each. Time, if it is one, comes last."""
    values = cohort.standard_values()
    if recipe == "paper":
        return _PAPER, values
    motion = values.mean(axis=1, keepdims=True)
    if not may_use_time_alone(cohort):
        return _MOTION, motion
    both = np.hstack([motion, cohort.columns([DURATION_FEATURE]).standard_values()])
    return _MOTION_OR_TIME, both / both.std(axis=0).clip(min=1e-9)


def _fit(values: Floats, cohort: TrainingTable, *, signed: bool) -> float:
    """That of the best column."""
    weights = cohort.weights()
    target = cohort.truth[:, None] if cohort.ordered else np.eye(len(cohort.levels))[cohort.classes]
    target = target - weights @ target
    spread = np.sqrt(weights @ target**2).clip(min=1e-9)
    covariances = (weights * (target / spread).T) @ values
    return float(np.sum(covariances if signed else covariances**2, axis=0).max())


def _shuffles(cohort: TrainingTable) -> Iterator[Floats]:
    """Each person gets another's labels, in their order, stretched over their own sessions."""
    person = cohort.person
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
        yield cohort.truth[rows].astype(np.float64)
