"""How well found steps match marked ones, by the measures of action segmentation."""

from collections.abc import Sequence

import numpy as np

from surehand.arrays import Floats, Ints
from surehand.steps.labels import TimedStep, classes_at, segments_of, step_names
from surehand.values import Value

END_TOLERANCE_S = 3
_RATE_HZ = 30


class StepScores(Value):
    """Each is a share, from 0 to 1."""

    accuracy: float
    """Of the time, that which has the right step or rightly none."""
    f1_10: float
    """Of segments, matched where they overlap by a tenth of their union."""
    f1_50: float
    ends: float
    """Of the marked stitches, those whose end was found within `END_TOLERANCE_S`."""
    right_count: float
    """Of the attempts, those in which as many stitches were found as were marked."""


Compared = tuple[Sequence[TimedStep], Sequence[TimedStep], float]
"""One attempt's marked steps, its found steps, and its duration in seconds."""


def score_steps(attempts: Sequence[Compared], *, last_step: str) -> StepScores:
    """Accuracy and F1 are means over attempts. The time between steps is a class like any other."""
    rows, ends_found = [], []
    for marked, found, duration_s in attempts:
        names = step_names([marked, found])
        time_s = np.arange(int(duration_s * _RATE_HZ) + 1) / _RATE_HZ
        truth, guess = (classes_at(each, names, time_s) for each in (marked, found))
        true_ends, found_ends = (
            [e.end_s for e in each if e.step == last_step] for each in (marked, found)
        )
        ends_found += [
            any(abs(end - each) <= END_TOLERANCE_S for each in found_ends) for end in true_ends
        ]
        rows.append(
            [
                np.mean(truth == guess),
                *(_f1(truth, guess, share) for share in (0.1, 0.5)),
                len(true_ends) == len(found_ends),
            ]
        )
    accuracy, f1_10, f1_50, right_count = np.mean(rows, axis=0).tolist()
    ends = float(np.mean(ends_found)) if ends_found else 0
    return StepScores(
        accuracy=accuracy, f1_10=f1_10, f1_50=f1_50, ends=ends, right_count=right_count
    )


def _f1(truth: Ints, guess: Ints, least_overlap: float) -> float:
    """As Lea et al. (2017) define it: a marked segment is credited to one found segment at most."""
    marked, found = segments_of(truth), segments_of(guess)[:, None]
    shared = np.minimum(found[..., 2], marked[:, 2]) - np.maximum(found[..., 1], marked[:, 1])
    union = np.maximum(found[..., 2], marked[:, 2]) - np.minimum(found[..., 1], marked[:, 1])
    overlap: Floats = shared / union * (found[..., 0] == marked[:, 0])
    hits = np.unique(overlap.argmax(axis=1)[overlap.max(axis=1) >= least_overlap])
    return 2 * len(hits) / (len(marked) + len(found))
