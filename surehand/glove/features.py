"""From a session's recordings to its metrics and features."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from surehand.errors import InputError
from surehand.glove.channels import Channel
from surehand.glove.cuts import Cuts, cut_repetitions
from surehand.glove.hands import hands_of
from surehand.glove.metrics import motion_metrics, of_a_whole_attempt, time_metrics
from surehand.glove.paper_features import window_features
from surehand.glove.quality import check_quality
from surehand.glove.recording import Take
from surehand.glove.summary import DURATION_FEATURE, METRIC_VERSION, GloveSummary
from surehand.motion import definitions
from surehand.motion.basis import Covers
from surehand.motion.metric import values_of
from surehand.motion.skill_features import default_features


def summarise(
    takes: Sequence[Take], *, left_handed: bool, covers: Covers = "repetition"
) -> GloveSummary:
    """Summarise one session, recorded as one file or as one file a repetition.

    A whole attempt is one take with one span. A span with a gap in it gives its duration and
    nothing else.
    """
    if not takes:
        raise InputError("This session has no glove recording. Add one.")
    channels = takes[0].recording.channels
    takes = [_with_channels(take, channels) for take in takes]
    durations_s = [end - start for take in takes for start, end in take.repetitions]
    cuts = cut_repetitions(takes, left_handed=left_handed)
    duration, time_variation = time_metrics(durations_s)
    unscorable = _fault(takes, cuts)
    if cuts.whole:
        hands = hands_of(cuts)
        motion = motion_metrics(hands, rate_hz=cuts.rate_hz)
        paper = window_features(cuts, hands.hands)
        paper[DURATION_FEATURE] = float(np.median(durations_s))
        if not any(each.movements for hand in hands.hands for each in hand.motions):
            unscorable = unscorable or "The repetitions hold no movement. Check them on the plot."
    else:
        motion, paper = [definitions.MOVEMENTS.measured(None, "", otherwise=unscorable)], {}
    metrics = [duration, *motion, time_variation]
    if covers == "attempt":
        metrics = of_a_whole_attempt(metrics)
    return GloveSummary(
        metric_version=METRIC_VERSION,
        covers=covers,
        channels=list(channels),
        ignored=takes[0].recording.ignored,
        repetition_durations_s=durations_s,
        metrics=metrics,
        paper_features=paper,
        default_features=default_features(values_of(metrics)),
        unscorable=unscorable,
    )


def _with_channels(take: Take, channels: tuple[Channel, ...]) -> Take:
    """The take with these channels, which it may have in another order or letter case."""
    own = take.recording.channels
    if own == channels:
        return take
    theirs, wanted = (
        [(each.name.casefold(), each.kind, each.unit, each.side) for each in group]
        for group in (own, channels)
    )
    if set(theirs) != set(wanted):
        raise InputError(
            "This session's glove files have different channels. "
            "Keep the files of one device in a session, and read them all as that device."
        )
    values = take.recording.values[:, [theirs.index(each) for each in wanted]]
    return replace(take, recording=replace(take.recording, values=values, channels=channels))


def _fault(takes: Sequence[Take], cuts: Cuts) -> str | None:
    if not any(take.repetitions for take in takes):
        return "No movement was found. Check the sensors, or mark the work on the plot."
    for take in takes:
        for finding in check_quality(take.recording):
            if finding.blocks_score:
                return finding.message
    for channel in takes[0].recording.channels:
        if channel not in cuts.channels:
            return f"{channel.name} has no readings for much of the recording. Check that sensor."
    if not cuts.whole:
        return "Every repetition has a gap in it or is too short. Check them on the plot."
    return None
