"""One session's outlines against the experts', sensor by sensor and window by window.

An outline is a channel's window means at mean 0 and spread 1, so a glove's fit does not count.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from surehand.arrays import Floats
from surehand.glove.analysis.summary import GloveSummary
from surehand.glove.channels import Channel
from surehand.motion.basis import are_alike
from surehand.skill.examples import Example
from surehand.skill.feedback.ranges import LEAST_EXPERTS

OUTLINE = "outline"
"""The name under which outlines are found alike or not."""
_LEAST_VARIANCE = 0.01


@dataclass(frozen=True)
class OutlineComparison:
    """Each array has a row a channel and a column a window."""

    channels: list[Channel]
    """Those that the session shares with enough experts."""
    experts: int
    own: Floats
    mean: Floats
    spread: Floats
    """The standard deviation of one more expert about `mean`."""

    @property
    def squares(self) -> Floats:
        return ((self.own - self.mean) / self.spread) ** 2


def compare(
    summary: GloveSummary, experts: Sequence[Example[GloveSummary]]
) -> OutlineComparison | None:
    """None if the session cannot be scored, or if too few experts were measured like it."""
    by_person = defaultdict(list)
    for expert in experts:
        if (
            are_alike(OUTLINE, expert.summary.basis, summary.basis)
            and not expert.summary.unscorable
        ):
            by_person[expert.subject].append(_outlines(expert.summary, summary.channels))
    if summary.unscorable or len(by_person) < LEAST_EXPERTS:
        return None
    people = np.ma.stack([np.ma.masked_invalid(each).mean(axis=0) for each in by_person.values()])
    own, counts = _outlines(summary, summary.channels), people.count(axis=0)
    shared = np.isfinite(own).all(axis=1) & (counts >= LEAST_EXPERTS).all(axis=1)
    if not shared.any():
        return None
    known = people.filled(np.nan)[:, shared]
    variance = np.nanvar(known, axis=0, ddof=1)
    # A few experts agree in some windows by chance, so each borrows from its sensor's others.
    variance = (variance + variance.mean(axis=1, keepdims=True)) / 2 + _LEAST_VARIANCE
    return OutlineComparison(
        channels=[summary.channels[row] for row in np.flatnonzero(shared)],
        experts=len(by_person),
        own=own[shared],
        mean=np.nanmean(known, axis=0),
        spread=np.sqrt(variance * (1 + 1 / counts[shared])),
    )


def _outlines(summary: GloveSummary, channels: Sequence[Channel]) -> Floats:
    """A dead sensor has none."""
    shapes = summary.shapes()
    live = shapes.any(axis=1, keepdims=True)
    return summary.rows_by_name(np.where(live, shapes, np.nan), [each.name for each in channels])
