"""Whether a session shows the task that a model learnt.

Skill changes how long a task takes and how cleanly it goes, but leaves the outline of a repetition.
So the outline decides, and time only when it is far beyond anyone in the training set.
"""

from collections.abc import Sequence

import numpy as np

from surehand.arrays import Floats
from surehand.glove.analysis.summary import DURATION_FEATURE, GloveSummary
from surehand.skill.models.model import TaskSignature

_FASTER, _SLOWER = 3, 4


def learn_signature(summaries: Sequence[GloveSummary], people: Sequence[int]) -> TaskSignature:
    channels = [channel.name for channel in summaries[0].channels]
    shapes = np.array([_shapes(summary, channels) for summary in summaries])
    similarities = [
        _similarity(summary, channels, shapes[np.not_equal(people, person)].mean(axis=0))
        for summary, person in zip(summaries, people, strict=True)
    ]
    durations_s = [summary.paper_features[DURATION_FEATURE] for summary in summaries]
    return TaskSignature(
        channels=channels,
        shapes=shapes.mean(axis=0).round(4).tolist(),
        # Where a task has no common outline, this falls below anything that a session reaches.
        least_similarity=min(0.5 * float(np.median(similarities)), min(similarities) - 0.15),
        shortest_s=min(durations_s),
        longest_s=max(durations_s),
    )


def unfamiliarity(
    signature: TaskSignature, summary: GloveSummary, *, same_glove: bool
) -> str | None:
    """Why the session cannot be the signature's task, or None if it can."""
    duration_s = summary.paper_features[DURATION_FEATURE]
    if not is_within_reach(duration_s, signature.shortest_s, signature.longest_s):
        return (
            f"The {summary.covers} took {duration_s:.1f} s, and the model learnt from ones of "
            f"{signature.shortest_s:.1f} to {signature.longest_s:.1f} s. "
            "Check the task, the sampling rate and the marks."
        )
    # Whole attempts have no common outline: a stitch's steps come at other times in each.
    if same_glove and summary.covers == "repetition":
        similarity = _similarity(summary, signature.channels, np.array(signature.shapes))
        if similarity < signature.least_similarity:
            return (
                "These movements are unlike those that the model learnt from. "
                "Check the task, the subject's handedness and the repetitions."
            )
    return None


def is_within_reach(amount: float, least: float, most: float) -> bool:
    """Whether skill could explain an amount, given the training sessions' range of it."""
    return least / _FASTER <= amount <= most * _SLOWER


def _shapes(summary: GloveSummary, channels: Sequence[str]) -> Floats:
    """A row for each of these channels, which is flat where the session lacks it."""
    return np.nan_to_num(summary.rows_by_name(summary.shapes(), channels))


def _similarity(summary: GloveSummary, channels: Sequence[str], template: Floats) -> float:
    """Mean correlation of the channels' outlines, weighted by how clear each is in the template."""
    agreement = (_shapes(summary, channels) * template).mean(axis=1)
    # Which way an axis points depends on the hand and on how the sensor was strapped on.
    with_axis = {each.name.casefold() for each in summary.channels if each.axis}
    directed = [name.casefold() in with_axis for name in channels]
    clarity = template.std(axis=1).sum()
    return float(np.where(directed, np.abs(agreement), agreement).sum() / (clarity or 1))
