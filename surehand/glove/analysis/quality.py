"""Faults in a recording that a reader of its report should know of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from surehand.arrays import runs
from surehand.glove.analysis.dead_sensors import frozen_span
from surehand.glove.analysis.dropouts import Dropouts, gaps_in
from surehand.glove.analysis.lead_sensors import LeadSensors, choose_leads
from surehand.glove.analysis.repetitions import find_repetitions
from surehand.glove.channels import Channel, Side
from surehand.glove.recording import Samples, Signals, Take, resolution
from surehand.motion.attempts import Span
from surehand.values import Value

QualityKind = Literal[
    "dead", "saturated", "gappy", "dropped_samples", "clock_wrap", "clock_restart", "incomplete"
]

_HARMFUL_SHARE = 0.05
_LEAST_LEVELS = 30
"""A sensor that spans fewer steps than this meets its extreme value often by chance."""
_CONVERTER_LIMITS = {
    sign * 2**bits + end for bits in (8, 10, 12, 15, 16) for sign, end in ((1, -1), (-1, 0))
}


class QualityFinding(Value):
    kind: QualityKind
    channel: str | None = None
    message: str
    start_s: float | None = None
    end_s: float | None = None
    """With `start_s`, the longest stretch that has the fault."""
    blocks_score: bool


@dataclass(frozen=True)
class Examination:
    findings: list[QualityFinding]
    faulty: frozenset[int]
    """The columns that no figure may rest on, whether or not one would."""
    whole: tuple[Span, ...]
    """The spans in which the lead sensors' gaps, if any, may be bridged."""


def check_quality(
    recording: Signals, repetitions: Sequence[Span] | None = None
) -> list[QualityFinding]:
    """A gap's harm depends on the `repetitions`, which are found here if they are not given."""

    @cache
    def work() -> Sequence[Span]:
        found = find_repetitions(recording) if repetitions is None else repetitions
        return found or ((0.0, float(recording.time_s[-1])),)

    findings = _Examiner(recording, choose_leads([recording]), work).findings()
    return _with_harmless_gaps_as_one(findings)


def _with_harmless_gaps_as_one(findings: list[QualityFinding]) -> list[QualityFinding]:
    """A tracker loses all of a sensor's channels at once, which would bury the other findings."""
    slight = [each for each in findings if each.kind == "gappy" and not each.blocks_score]
    if len(slight) < 2:
        return findings
    worst = max(slight, key=lambda each: (each.end_s or 0) - (each.start_s or 0))
    message = f"{len(slight)} channels have gaps that spoil no figure. The worst: {worst.message}"
    rest = [each for each in findings if each not in slight]
    return [*rest, worst.model_copy(update={"message": message})]


def examine(take: Take, leads: LeadSensors) -> Examination:
    examiner = _Examiner(take.recording, leads, lambda: take.repetitions)
    findings = examiner.findings()
    whole = tuple(span for span in take.repetitions if span not in examiner.broken)
    return Examination(findings, frozenset(examiner.faulty), whole)


class _Examiner:
    """A fault blocks a score only if it is in a channel that a figure needs, and in the work."""

    def __init__(
        self, recording: Signals, leads: LeadSensors, work: Callable[[], Sequence[Span]]
    ) -> None:
        self._recording, self._leads, self._work = recording, leads, work
        self._dropouts = Dropouts(recording)
        self.faulty = set(leads.dead)
        self.broken: set[Span] = set()

    def findings(self) -> list[QualityFinding]:
        recording = self._recording
        findings = [*_clock_findings(recording), *self._dropped_samples()]
        for column, channel in enumerate(recording.channels):
            for finding in self._of_channel(column, channel):
                if finding.blocks_score:
                    self.faulty.add(column)
                blocks = finding.blocks_score and column in self._leads.needed
                findings.append(finding.model_copy(update={"blocks_score": blocks}))
        return findings

    def _of_channel(self, column: int, channel: Channel) -> Iterator[QualityFinding]:
        """Each as it would be if a figure needed the channel."""
        time_s, values = self._recording.time_s, self._recording.values[:, column]
        missing, is_dead = np.isnan(values), column in self._leads.dead
        seen_s, readings = time_s[~missing], values[~missing]
        if dead := _dead(channel, seen_s, readings, blocks=is_dead):
            yield dead
        elif is_dead and not missing.any():
            message = f"{channel.name} hardly changes. Check that its sensor is on the hand."
            yield QualityFinding(
                kind="dead", channel=channel.name, message=message, blocks_score=True
            )
        elif saturated := _saturated(channel, seen_s, readings):
            yield saturated
        if missing.any() and not missing.all():
            gaps = gaps_in(time_s, missing)
            breaks = column in self._leads.needed and not is_dead
            (start_s, end_s), harmful = self._worst(gaps, channel.side, breaks=breaks)
            yield QualityFinding(
                kind="gappy",
                channel=channel.name,
                message=f"{channel.name} lacks {missing.sum()} of {len(values)} readings, for "
                f"{end_s - start_s:.2f} s from {start_s:.1f} s. Check its connection.",
                start_s=start_s,
                end_s=end_s,
                blocks_score=harmful or is_dead,
            )

    def _dropped_samples(self) -> Iterator[QualityFinding]:
        time_s = self._recording.time_s
        steps = np.diff(time_s)
        usual = np.median(steps)
        # On a clock that jitters, a late sample is not a lost one: a short step makes up for it.
        jitter = usual - np.quantile(steps, 0.02)
        rows = np.flatnonzero(steps > 1.5 * usual + 2 * jitter)
        if not len(rows):
            return
        lost = int(np.rint(steps[rows] / usual - 1).sum())
        gaps = list(zip(time_s[rows], time_s[rows + 1], strict=True))
        (start_s, end_s), harmful = self._worst(gaps, None, breaks=True)
        yield QualityFinding(
            kind="dropped_samples",
            message=f"About {lost} sample(s) were dropped in {len(rows)} gap(s). "
            f"The worst lasts {end_s - start_s:.2f} s, from {start_s:.1f} s.",
            start_s=start_s,
            end_s=end_s,
            blocks_score=harmful,
        )

    def _worst(self, gaps: list[Span], side: Side | None, *, breaks: bool) -> tuple[Span, bool]:
        """The gap to show, and whether the gaps do harm. If it `breaks`, their spans are lost."""
        working, time_s = self._dropouts.during_work(gaps, side), self._recording.time_s
        harmful = []
        for span in self._work() if any(map(self._dropouts.is_long, working)) else ():
            near = self._dropouts.harmful(working, span)
            harmful += near
            if breaks and any(start < span[1] and end > span[0] for start, end in near):
                self.broken.add(span)
        step_s = np.median(np.diff(time_s))
        brief_s = sum(g[1] - g[0] - step_s for g in working if not self._dropouts.is_long(g))
        worst = max(harmful or gaps, key=lambda gap: gap[1] - gap[0])
        return worst, bool(harmful or brief_s > 2 * _HARMFUL_SHARE * time_s[-1])


def _clock_findings(recording: Signals) -> Iterator[QualityFinding]:
    if recording.incomplete:
        end_s = float(recording.time_s[-1])
        yield QualityFinding(
            kind="incomplete",
            message=f"The recording was cut off after {end_s:.1f} s. Record the session again.",
            start_s=end_s,
            end_s=end_s,
            blocks_score=True,
        )
    if restarts := recording.clock_restarts_s:
        yield QualityFinding(
            kind="clock_restart",
            message=f"The clock restarted {len(restarts)} time(s), first at {restarts[0]:.1f} s. "
            "The time lost is unknown. Check the glove's power and cable.",
            start_s=restarts[0],
            end_s=restarts[0],
            blocks_score=True,
        )
    if wraps := recording.clock_wraps_s:
        yield QualityFinding(
            kind="clock_wrap",
            message=f"The clock wrapped round {len(wraps)} time(s), first at {wraps[0]:.1f} s. "
            "It was continued exactly, and no time was lost.",
            start_s=wraps[0],
            end_s=wraps[0],
            blocks_score=False,
        )


def _dead(
    channel: Channel, time_s: Samples, readings: Samples, *, blocks: bool
) -> QualityFinding | None:
    start_s = end_s = None
    if not np.diff(readings).any():
        state = f"stays at {readings[0]:g}" if len(readings) else "has no readings"
    elif frozen := frozen_span(time_s, readings):
        start_s, end_s = frozen
        state = f"is frozen from {start_s:.1f} s to {end_s:.1f} s"
    else:
        return None
    return QualityFinding(
        kind="dead",
        channel=channel.name,
        message=f"{channel.name} {state}. Check the sensor, or ignore it in the device.",
        start_s=start_s,
        end_s=end_s,
        blocks_score=blocks,
    )


def _saturated(channel: Channel, time_s: Samples, readings: Samples) -> QualityFinding | None:
    """A hand never holds quite the same posture twice; a clipped sensor stops at one value."""
    step, extent = resolution(readings), np.ptp(readings)
    if extent < _LEAST_LEVELS * step or channel.kind == "gripper":
        return None
    for limit in (readings.max(), readings.min()):
        distance = np.abs(readings - limit)
        share, share_beside = np.mean(distance == 0), np.mean(distance <= 5 * step)
        if share < max(0.01, 5 / len(readings)) or share < 0.6 * share_beside:
            continue
        approaches = runs(distance < max(extent / 20, 5 * step))
        hits = sum(distance[first:after].min() == 0 for first, after in approaches)
        # A noiseless signal, as some devices give, returns to its resting value exactly.
        at_rest = distance[0] == distance[-1] == 0
        clipped = hits >= max(3, len(approaches) / 2) and not at_rest
        if clipped or limit in _CONVERTER_LIMITS:
            first, after = max(runs(distance == 0), key=np.ptp)
            return QualityFinding(
                kind="saturated",
                channel=channel.name,
                message=f"{channel.name} is stuck at its limit of {limit:g} in {share:.0%} of "
                "the samples. Widen the sensor's range, or refit the glove.",
                start_s=time_s[first],
                end_s=time_s[after - 1],
                blocks_score=bool(share > _HARMFUL_SHARE),
            )
    return None
