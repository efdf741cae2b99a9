"""From a session's recordings to its metrics and features."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from surehand.errors import InputError
from surehand.glove.analysis.hands import hands_of
from surehand.glove.analysis.lead_sensors import HandColumns, LeadSensors, choose_leads
from surehand.glove.analysis.metrics import (
    motion_metrics,
    of_a_whole_attempt,
    time_metrics,
    withheld_metrics,
)
from surehand.glove.analysis.paper_features import window_features
from surehand.glove.analysis.quality import Examination, examine
from surehand.glove.analysis.segments import Segments, other_hand_first, segment_repetitions
from surehand.glove.analysis.summary import DURATION_FEATURE, METRIC_VERSION, GloveSummary
from surehand.glove.channels import Channel
from surehand.glove.recording import Signals, Take
from surehand.glove.sensors import hands_unknown, is_robot
from surehand.motion.basis import Covers
from surehand.motion.metric import values_of
from surehand.motion.skill_features import default_features

_NO_MOVEMENT = "The repetitions hold no movement. Check them on the plot."


def summarise(
    takes: Sequence[Take], *, left_handed: bool, covers: Covers = "repetition"
) -> GloveSummary:
    """Summarise one session, recorded as one file or as one file a repetition.

    A whole attempt is one take with one span. A span with a long gap in its work gives its
    duration and nothing else.
    """
    if not takes:
        raise InputError("This session has no glove recording. Add one.")
    channels = takes[0].recording.channels
    takes = [_with_channels(take, channels) for take in takes]
    durations_s = [end - start for take in takes for start, end in take.repetitions]
    duration, time_variation = time_metrics(durations_s)
    leads = choose_leads([take.recording for take in takes], left_handed=left_handed)
    examined = [examine(take, leads) for take in takes]
    sound = [Take(take.recording, each.whole) for take, each in zip(takes, examined, strict=True)]
    segments = segment_repetitions(sound, left_handed=left_handed)
    faulty = frozenset().union(*(each.faulty for each in examined))
    unscorable = _fault(takes, examined, segments)
    if segments.whole and leads.complete and not hands_unknown(channels):
        hands = hands_of(segments, _without(leads, faulty - leads.needed))
        motion = motion_metrics(hands, rate_hz=segments.rate_hz)
        columns = _paper_columns(takes[0].recording, faulty, left_handed=left_handed)
        paper = window_features(segments, hands.hands, columns)
        paper[DURATION_FEATURE] = float(np.median(durations_s))
        if not any(each.movements for hand in hands.hands for each in hand.motions):
            unscorable = unscorable or _NO_MOVEMENT
    else:
        unscorable = unscorable or _NO_MOVEMENT
        motion, paper = withheld_metrics(channels, unscorable), {}
    metrics = [duration, *motion, time_variation]
    if covers == "attempt":
        metrics = of_a_whole_attempt(metrics)
    return GloveSummary(
        metric_version=METRIC_VERSION,
        covers=covers,
        channels=list(channels),
        ignored=takes[0].recording.ignored,
        lost_leads=leads.lost,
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


def _without(leads: LeadSensors, faulty: frozenset[int]) -> list[HandColumns]:
    """Each hand without those of its other sensors' columns, unless they are all that it has."""
    return [
        {kind: left for kind, own in hand.items() if (left := [c for c in own if c not in faulty])}
        or hand
        for hand in leads.hands
    ]


def _paper_columns(
    recording: Signals, faulty: frozenset[int], *, left_handed: bool
) -> dict[Channel, int]:
    """A faulty channel gets no features, so that no model can rest on it."""
    own = recording.channels
    whole = [*own, *recording.ignored]
    order = other_hand_first(whole) if left_handed else range(len(whole))
    if is_robot(own):
        faulty = frozenset(c for c in faulty if np.isnan(recording.values[:, c]).all())
    return {
        channel: column
        for channel, column in zip(own, order, strict=False)
        if column < len(own) and column not in faulty
    }


def _fault(
    takes: Sequence[Take], examined: Sequence[Examination], segments: Segments
) -> str | None:
    if hands_unknown(segments.channels):
        return (
            "It is not known which hand each sensor is on, so only time was measured. "
            "Choose the sensors' hands in the device."
        )
    if not any(take.repetitions for take in takes):
        return "No movement was found. Check the sensors, or mark the work on the plot."
    for finding in (finding for each in examined for finding in each.findings):
        if finding.blocks_score:
            return finding.message
    if not segments.whole:
        return "Every repetition has a gap in it or is too short. Check them on the plot."
    return None
