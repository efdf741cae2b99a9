"""The default recipe's features: a few metrics with a known meaning for skill.

Each is turned so that more is better, which lets a model forbid weights of the wrong sign. Amounts
are taken as logarithms, because people differ by factors and one slow attempt should not dominate.
"""

import math
from collections.abc import Callable, Sequence

from surehand.motion.metric import Metric


def _less(value: float) -> float:
    return -math.log(max(value, 1e-9))


def _fewer(count: float) -> float:
    return -math.log1p(count)


_MORE_IS_BETTER: dict[str, Callable[[float], float]] = {
    "duration": _less,
    "movements": _fewer,
    "path_length": _less,
    "wrist_turning": _less,
    "finger_travel": _less,
    "grasps": _fewer,
    "smoothness": lambda arc: _less(-arc),
    "time_variation": _fewer,
    "shape_variation": _fewer,
    "non_dominant_share": lambda percent: -abs(percent - 50) / 50,
    "coordination": float,
}


def default_features(metrics: Sequence[Metric]) -> dict[str, float]:
    return {
        metric.key: _MORE_IS_BETTER[metric.key](metric.value)
        for metric in metrics
        if metric.key in _MORE_IS_BETTER and metric.value is not None
    }
