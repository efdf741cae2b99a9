"""New attempts from the stitches of marked ones, as in a file that was paused or edited."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from surehand.steps.labels import TimedStep
from surehand.steps.marked import MarkedAttempt
from surehand.steps.movement import RATE_HZ

_STITCHES = 4
_SHIFT = 0.2


def spliced(
    like: MarkedAttempt, attempts: Sequence[MarkedAttempt], last_step: str, random: Generator
) -> MarkedAttempt:
    """From stitches drawn among the attempts that have the same sensors as `like`."""
    names = like.movement.names
    stitches = [
        (each, *span)
        for each in attempts
        if each.movement.names == names
        for span in pairwise(_bounds_s(each, last_step))
    ]
    pieces, steps, at_s = [], [], 0.0
    for number in random.integers(len(stitches), size=_STITCHES):
        attempt, start_s, end_s = stitches[number]
        first, last = int(start_s * RATE_HZ), int(np.ceil(end_s * RATE_HZ))
        piece = attempt.movement.values[first:last]
        pieces.append(piece + random.normal(0, _SHIFT, piece.shape[2]).astype(np.float32))
        later_s = at_s - first / RATE_HZ
        steps += [
            TimedStep(step=each.step, start_s=each.start_s + later_s, end_s=each.end_s + later_s)
            for each in attempt.steps
            if start_s < each.end_s <= end_s
        ]
        at_s += len(piece) / RATE_HZ
    movement = replace(like.movement, values=np.concatenate(pieces), duration_s=at_s)
    return replace(like, movement=movement.only(names), steps=steps)


def _bounds_s(attempt: MarkedAttempt, last_step: str) -> list[float]:
    ends_s = [each.end_s for each in attempt.steps if each.step == last_step]
    return [0, *(ends_s or [attempt.movement.duration_s])]
