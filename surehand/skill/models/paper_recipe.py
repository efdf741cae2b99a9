"""The paper's model: CFS, then a network of four hidden units trained by backpropagation."""

from collections.abc import Sequence

import numpy as np

from surehand.arrays import Floats
from surehand.glove.analysis.summary import DURATION_FEATURE
from surehand.progress import Progress
from surehand.skill.cfs import CfsSelector
from surehand.skill.models.model import NetworkLayer, SkillPredictor, logistic, softmax
from surehand.skill.models.training_table import TrainingTable

HIDDEN_UNITS = 4
LEARNING_RATE = 0.3
MOMENTUM = 0.2
EPOCHS = 500


def select_features(cohort: TrainingTable) -> TrainingTable:
    """Keep what CFS chooses, or duration alone if it finds nothing."""
    selector = CfsSelector(numeric_target=not cohort.levels).fit(cohort.values, cohort.truth)
    chosen = [cohort.features[column] for column in selector.get_support(indices=True)]
    return cohort.columns(chosen or [DURATION_FEATURE])


def fit_networks(cohorts: Sequence[TrainingTable], progress: Progress) -> list[SkillPredictor]:
    """A network for each cohort, on all its features, scaled from -1 to 1."""
    sessions = max(len(cohort.people) for cohort in cohorts)
    width = max(len(cohort.features) for cohort in cohorts)
    inputs = np.zeros((sessions, len(cohorts), 1, width + 1))
    targets = np.zeros((sessions, len(cohorts), 1, len(cohorts[0].levels) or 1))
    present = np.zeros((sessions, len(cohorts), 1, 1))
    for number, cohort in enumerate(cohorts):
        size, columns = cohort.values.shape
        places = np.random.default_rng(0).permutation(size)
        centre, spread = _range(cohort.values)
        inputs[places, number, 0, 0] = present[places, number] = 1
        inputs[places, number, 0, 1 : columns + 1] = (cohort.values - centre) / spread
        if cohort.levels:
            targets[places, number, 0, cohort.classes] = 1
        else:
            centre, spread = _range(cohort.truth)
            targets[places, number, 0, 0] = (cohort.truth - centre) / spread
    first, second = _backpropagate(inputs, targets, present, progress)
    return [_predictor(*each) for each in zip(cohorts, first, second, strict=True)]


def _range(values: Floats) -> tuple[Floats, Floats]:
    low, high = values.min(axis=0), values.max(axis=0)
    return (high + low) / 2, np.where(high > low, (high - low) / 2, 1)


def _backpropagate(
    inputs: Floats, targets: Floats, present: Floats, progress: Progress
) -> tuple[Floats, Floats]:
    """Both layers of each network, with the biases in row 0.

    The weights change after every session. Such small steps cost only overhead, which is why all
    networks take them together, on the second axis, and why scikit-learn's trainer is not used.
    """
    _, networks, _, width = inputs.shape
    outputs = targets.shape[-1]
    first, second = (
        np.tile(np.random.default_rng(seed).uniform(-0.05, 0.05, shape), (networks, 1, 1))
        for seed, shape in enumerate([(width, HIDDEN_UNITS), (HIDDEN_UNITS + 1, outputs)])
    )
    first_step, second_step = np.zeros_like(first), np.zeros_like(second)
    hidden = np.ones((networks, 1, HIDDEN_UNITS + 1))
    sessions = list(zip(inputs, targets, LEARNING_RATE * present, strict=True))
    for epoch in range(EPOCHS):
        for session, target, rate in sessions:
            hidden[..., 1:] = units = logistic(session @ first)
            output = hidden @ second
            error = rate * (target - (softmax(output) if outputs > 1 else output))
            gradient = (error @ second[:, 1:].mT) * units * (1 - units)
            first_step = MOMENTUM * first_step + session.mT * gradient
            second_step = MOMENTUM * second_step + hidden.mT * error
            first += first_step
            second += second_step
        progress((epoch + 1) / EPOCHS)
    return first, second


def _predictor(cohort: TrainingTable, first: Floats, second: Floats) -> SkillPredictor:
    if not cohort.levels:
        middle, half = _range(cohort.truth)
        second = second * half
        second[0] += middle
    layers = [first[: len(cohort.features) + 1], second]
    centre, spread = _range(cohort.values)
    return SkillPredictor(
        features=cohort.features,
        centre=centre.tolist(),
        spread=spread.tolist(),
        networks=[[NetworkLayer(weights=w[1:].tolist(), biases=w[0].tolist()) for w in layers]],
    )
