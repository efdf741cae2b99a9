"""Each step's figures as features of a skill model, turned so that more is better."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from surehand.motion.definitions import PATH_LENGTH

if TYPE_CHECKING:
    from surehand.steps.figures import StepFigures

_STEP = "step."


def step_features(figures: Sequence["StepFigures"]) -> dict[str, float]:
    """Amounts are for one occurrence, since more throws are a choice and no sign of less skill."""
    features = {}
    for each in figures:
        if not (each.occurrences and each.seconds):
            continue
        name = _STEP + each.step
        features[f"{name}.time"] = -math.log1p(each.seconds / each.occurrences)
        if each.travel:
            features[f"{name}.travel"] = -math.log(each.travel / each.occurrences)
            features[f"{name}.speed"] = math.log(each.travel / each.seconds)
    return features


def measure_of(feature: str) -> str:
    """The metric whose rule says with what a feature compares."""
    is_length = feature.startswith(_STEP) and not feature.endswith(".time")
    return PATH_LENGTH.key if is_length else feature


def step_labels(features: Sequence[str]) -> dict[str, str]:
    steps = [each for each in features if each.startswith(_STEP)]
    return {each: ": ".join(each.removeprefix(_STEP).capitalize().rsplit(".", 1)) for each in steps}
