"""Whether a model may be used, and what data would help it."""

import numpy as np

from surehand.skill.level_sizes import LEAST_TO_BEAT_CHANCE
from surehand.skill.models.training_table import TrainingTable
from surehand.skill.validation.card import PermutationTest, ValidationResults

SIGNIFICANCE = 0.05
LEAST_RATED_PEOPLE = 5
"""With fewer there are hardly enough ways to shuffle the labels for p to reach 0.05."""
_MORE_PEOPLE = "More people help more than more sessions from the same people."
_MOST_TOLD_BY_CAMERA = 0.25
_MIX_CAMERAS = "Film people of low and of high skill with each camera set-up."
_TIME_ONLY = (
    "This model's scores are time alone. They cannot tell careful work from rushed work, so judge "
    "the result too, and let speed come with practice."
)
OPTIMISTIC = (
    "These results are optimistic: features were chosen on all sessions, and one person's sessions "
    "were in both training and testing. False labels score about as well. Validate by subject."
)


def objection(
    cohort: TrainingTable, results: ValidationResults, test: PermutationTest
) -> str | None:
    """Why the model has not been shown to beat chance, and what to add; None if it has."""
    lacking = [
        f"{LEAST_TO_BEAT_CHANCE - count.people} more of the level {count.level}"
        for count in cohort.level_counts()
        if count.people < LEAST_TO_BEAT_CHANCE
    ]
    if lacking:
        return (
            f"Beating chance takes {LEAST_TO_BEAT_CHANCE} people a level. "
            f"Record {' and '.join(lacking)}."
        )
    if cohort.size < LEAST_RATED_PEOPLE:
        return (
            f"Beating chance takes {LEAST_RATED_PEOPLE} people. "
            f"Record and rate {LEAST_RATED_PEOPLE - cohort.size} more."
        )
    check = "each person's level is right" if cohort.levels else "the raters agree"
    remedy = f"Check that {check}, and add people who clearly differ in skill. {_MORE_PEOPLE}"
    if test.p_value > SIGNIFICANCE and _camera_tells_skill(cohort):
        return (
            "People of different skill were filmed with different camera set-ups, so the model "
            f"may have learnt the camera and not the skill. {_MIX_CAMERAS}"
        )
    if test.p_value > SIGNIFICANCE:
        return (
            f"Labels shuffled between people fit as well in {test.p_value:.1%} of tries. {remedy}"
        )
    if _headline(results) <= (1 / len(cohort.levels) if cohort.levels else 0):
        return f"The model did no better than guessing on people it had not seen. {remedy}"
    return None


def warning(
    cohort: TrainingTable,
    results: ValidationResults,
    baseline: ValidationResults,
    *,
    time_only: bool,
) -> str | None:
    """What to bear in mind about a model that beats chance."""
    warnings = [_TIME_ONLY] if time_only else []
    if _camera_tells_skill(cohort):
        warnings.append(
            "The model tells skill among people who were filmed alike, but skill also went with "
            f"the camera set-up, so the results may overstate. {_MIX_CAMERAS}"
        )
    if not warnings and _headline(results) <= _headline(baseline):
        warnings += ["Time alone did as well as this model, so read its score beside the time."]
        warnings += [_MORE_PEOPLE]
    return " ".join(warnings) or None


def _camera_tells_skill(cohort: TrainingTable) -> bool:
    """By the share of the labels' variance that lies between camera groups, beyond chance."""
    group, weights = np.unique(cohort.camera_groups, return_inverse=True)[1], cohort.weights()
    centred = cohort.truth - weights @ cohort.truth
    between = np.sum(np.bincount(group, weights * centred) ** 2 / np.bincount(group, weights))
    by_chance = group.max() / (cohort.size - 1)
    excess = between / (weights @ centred**2) - by_chance
    return bool(excess > _MOST_TOLD_BY_CAMERA * (1 - by_chance))


def _headline(results: ValidationResults) -> float:
    estimate = results.balanced_accuracy or results.spearman
    return estimate.value if estimate else 0
