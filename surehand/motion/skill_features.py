"""The default recipe's features: a few metrics with a known meaning for skill.

Each is turned so that more is better, which lets a model forbid weights of the wrong sign. Amounts
are taken as logarithms, because people differ by factors and one slow attempt should not dominate.
"""

import math
from collections.abc import Callable, Mapping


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


def default_features(values: Mapping[str, float]) -> dict[str, float]:
    """From the metrics' numbers, by key."""
    return {
        key: _MORE_IS_BETTER[key](value) for key, value in values.items() if key in _MORE_IS_BETTER
    }
