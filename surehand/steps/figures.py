"""Where the time of a stitch goes."""

import math
from collections.abc import Sequence
from statistics import median

import numpy as np

from surehand.steps.labels import BETWEEN, TimedStep, classes_at, stitches_of
from surehand.steps.movement import RATE_HZ, Movement, points_of
from surehand.values import Value


class StepFigures(Value):
    """For one stitch, as the mean over an attempt's."""

    step: str
    seconds: float
    occurrences: float
    """A knot has several throws. The time between steps counts as one."""
    travel: float | None = None
    """Of both hands, in the movement's unit. None without positions."""


def step_figures(
    steps: Sequence[TimedStep],
    names: Sequence[str],
    *,
    last_step: str,
    start_s: float | None = None,
    movement: Movement | None = None,
) -> list[StepFigures]:
    """For each of `names`, and then for the time between steps. None at all without a whole stitch.

    The work runs from `start_s`, or else from the first step, to the end of the last stitch.
    """
    if not (stitches := stitches_of(steps, last_step)):
        return []
    start_s, end_s = min(stitches[0][0], math.inf if start_s is None else start_s), stitches[-1][1]
    done = [[each for each in steps if each.step == name and each.end_s <= end_s] for name in names]
    seconds = [sum(each.end_s - each.start_s for each in its) for its in done]
    counts = [*map(len, done), len(stitches)]
    seconds.append(max(end_s - start_s - sum(seconds), 0))
    travels: list[float | None] = [None] * len(seconds)
    if movement and movement.kind != "signals":
        leads = movement.values[:, [hand[0] for hand in points_of(movement.names)]]
        moved = np.linalg.norm(np.diff(leads, axis=0), axis=2).sum(axis=1) * movement.size
        time_s = movement.time_s[1:] - 0.5 / RATE_HZ
        working = (time_s >= start_s) & (time_s < end_s)
        classes = classes_at(steps, names, time_s[working])
        travels = (np.bincount(classes, moved[working], len(seconds)) / len(stitches)).tolist()
    return [
        StepFigures(
            step=name,
            seconds=time / len(stitches),
            occurrences=count / len(stitches),
            travel=travel,
        )
        for name, time, count, travel in zip(
            [*names, BETWEEN], seconds, counts, travels, strict=True
        )
    ]


def costliest_step(
    own: Sequence[StepFigures], experts: Sequence[Sequence[StepFigures]]
) -> tuple[str, float] | None:
    """The step that loses the most seconds a stitch against the experts' median, and how many.

    None if no step loses any. All figures must be of the same steps.
    """
    losses = {
        step.step: step.seconds - median(each.seconds for each in theirs)
        for step, *theirs in zip(own, *experts, strict=True)
    }
    worst = max(losses, key=losses.__getitem__)
    return (worst, losses[worst]) if losses[worst] > 0 else None
