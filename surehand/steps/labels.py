"""Steps in time, and the stitches that they make up. What lies between steps is never listed."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from surehand.arrays import Floats, Ints
from surehand.motion.attempts import Span
from surehand.values import Value

BETWEEN = "between steps"


class TimedStep(Value):
    step: str
    start_s: float
    end_s: float


def step_names(attempts: Sequence[Sequence[TimedStep]]) -> list[str]:
    """In the order in which they first occur."""
    return list(dict.fromkeys(each.step for steps in attempts for each in steps))


def classes_at(steps: Sequence[TimedStep], names: Sequence[str], time_s: Floats) -> Ints:
    """The place in `names` of the step at each time, and `len(names)` between steps."""
    starts_s = [-np.inf, *(each.start_s for each in steps)]
    ends_s = np.array([-np.inf, *(each.end_s for each in steps)])
    classes = np.array([len(names), *(names.index(each.step) for each in steps)])
    latest = np.searchsorted(starts_s, time_s, side="right") - 1
    return np.where(time_s < ends_s[latest], classes[latest], len(names))


def segments_of(classes: Ints) -> Ints:
    """A row for each unbroken run: its class, its first place, and the one after its last."""
    edges = np.flatnonzero(np.diff(classes, prepend=-1, append=-1))
    return np.column_stack([classes[edges[:-1]], edges[:-1], edges[1:]])


def stitches_of(steps: Sequence[TimedStep], last_step: str) -> list[Span]:
    """The first starts with the first step, and each later one where the one before it ends."""
    ends_s = [each.end_s for each in steps if each.step == last_step]
    return list(pairwise([steps[0].start_s, *ends_s])) if ends_s else []
