"""The numbers behind the paper's figures, for any cohort, and one trainee against the experts."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from surehand.arrays import Floats
from surehand.errors import InputError
from surehand.glove.analysis.summary import WINDOWS, GloveSummary
from surehand.glove.channels import Channel, Finger
from surehand.motion.basis import Covers, are_alike
from surehand.skill.examples import Example, in_order
from surehand.skill.feedback.outlines import OUTLINE, OutlineComparison, compare
from surehand.values import Value

LEAST_DEPARTURE = 2
"""In standard deviations of the experts."""
_PHASE_WINDOWS = 5
_MOST_DEPARTURES = 3
_PHASES = ("at the start of", "early in", "in the middle of", "late in", "at the end of")
_WHOLES: dict[Covers, str] = {"attempt": "the attempt", "repetition": "a repetition"}
_PART_OF_KIND = {"position": "hand", "velocity": "hand", "gripper": "grip"}


class BoxStatistics(Value):
    """Whiskers reach the farthest values within 1.5 interquartile ranges of the box."""

    low: float
    lower_quartile: float
    median: float
    upper_quartile: float
    high: float
    outliers: list[float]


class SessionDurations(Value):
    example_id: str
    subject: str
    level: str | None
    duration_s: BoxStatistics
    """Over the session's repetitions, or of its one attempt."""


class SensorWindows(Value):
    """One sensor over the sessions of one level, with an entry for each of the 39 windows."""

    channel: str
    level: str
    sessions: int
    boxes: list[BoxStatistics]
    variances: list[float]


class CohortFigures(Value):
    covers: Covers
    channels: list[Channel]
    levels: list[str]
    durations: list[SessionDurations]
    sensors: list[SensorWindows]


class Departure(Value):
    part: str
    """Such as "index finger" or "wrist"."""
    finger: Finger | None
    channels: list[str]
    start: float
    end: float
    """With `start`, the phase, as shares of the attempt or of a repetition."""
    size: float
    """In standard deviations of the experts."""
    description: str


def cohort_figures(examples: Sequence[Example[GloveSummary]]) -> CohortFigures:
    """Sessions that cannot be scored are left out, and sessions with no level have no sensors."""
    examples = [example for example in examples if not example.summary.unscorable]
    if not all(
        are_alike(OUTLINE, each.summary.basis, examples[0].summary.basis) for each in examples
    ):
        raise InputError(
            "These sessions come from different devices, or were measured in different ways. "
            "Choose those of one kind."
        )
    channels = _all_channels([example.summary for example in examples])
    levels = in_order({example.level for example in examples if example.level})
    sensors = []
    for level in levels:
        windows = [_readings(each.summary, channels) for each in examples if each.level == level]
        for channel, rows in zip(channels, np.swapaxes(windows, 0, 1), strict=True):
            values = rows[np.isfinite(rows).all(axis=1)]
            if len(values):
                sensors.append(
                    SensorWindows(
                        channel=channel.name,
                        level=level,
                        sessions=len(values),
                        boxes=_boxes(values),
                        variances=values.var(axis=0, ddof=min(1, len(values) - 1)).tolist(),
                    )
                )
    durations = [
        SessionDurations(
            example_id=example.id,
            subject=example.subject,
            level=example.level,
            duration_s=_boxes(np.array(example.summary.repetition_durations_s)[:, None])[0],
        )
        for example in examples
    ]
    return CohortFigures(
        covers=examples[0].summary.covers if examples else "attempt",
        channels=channels,
        levels=levels,
        durations=durations,
        sensors=sensors,
    )


def _all_channels(summaries: Sequence[GloveSummary]) -> list[Channel]:
    """Each in its most common spelling and unit."""
    versions: dict[str, Counter[Channel]] = defaultdict(Counter)
    for summary in summaries:
        for channel in summary.channels:
            versions[channel.name.casefold()][channel] += 1
    return [counts.most_common(1)[0][0] for counts in versions.values()]


def _readings(summary: GloveSummary, channels: Sequence[Channel]) -> Floats:
    """A row for each channel; NaN if the session lacks it, or has it in another unit."""
    units = {own.name.casefold(): own.unit for own in summary.channels}
    same_unit = [[units.get(each.name.casefold()) == each.unit] for each in channels]
    rows = summary.rows_by_name(summary.windows(), [channel.name for channel in channels])
    return np.where(same_unit, rows, np.nan)


def _boxes(values: Floats) -> list[BoxStatistics]:
    """A box for each column."""
    lower, median, upper = np.percentile(values, [25, 50, 75], axis=0)
    inside = (values >= lower - 1.5 * (upper - lower)) & (values <= upper + 1.5 * (upper - lower))
    low = values.min(axis=0, where=inside, initial=np.inf).clip(max=lower)
    high = values.max(axis=0, where=inside, initial=-np.inf).clip(min=upper)
    return [
        BoxStatistics(
            low=low[column],
            lower_quartile=lower[column],
            median=median[column],
            upper_quartile=upper[column],
            high=high[column],
            outliers=values[~inside[:, column], column].tolist(),
        )
        for column in range(values.shape[1])
    ]


def find_departures(
    summary: GloveSummary, experts: Sequence[Example[GloveSummary]]
) -> list[Departure]:
    """The parts of the hand that differ most from the experts, each in its worst phase.

    Outlines are compared, not readings, so a glove's fit does not count. The largest comes first;
    the list is empty if nothing stands out, or if under three experts used the same device.
    """
    comparison = compare(summary, experts)
    return largest_departures(comparison, summary.covers) if comparison else []


def largest_departures(comparison: OutlineComparison, covers: Covers) -> list[Departure]:
    channels, squares = comparison.channels, comparison.squares
    found = [
        worst_phase(part, [channels[row] for row in rows], squares[rows].mean(axis=0), covers)
        for part, rows in rows_by_part(channels).items()
    ]
    found.sort(key=lambda departure: -departure.size)
    return [each for each in found[:_MOST_DEPARTURES] if each.size >= LEAST_DEPARTURE]


def rows_by_part(channels: Sequence[Channel]) -> dict[str, list[int]]:
    parts = defaultdict(list)
    for row, channel in enumerate(channels):
        parts[_part_of_hand(channel)].append(row)
    return parts


def _part_of_hand(channel: Channel) -> str:
    if channel.finger:
        part = "thumb" if channel.finger == "thumb" else f"{channel.finger} finger"
    elif channel.kind in ("bend", "other"):
        return _as_sensor(channel.name)
    elif channel.sensor and not (channel.side or channel.place):
        return _as_sensor(channel.sensor)
    else:
        part = _PART_OF_KIND.get(channel.kind, "wrist")
        part = part if channel.kind == "gripper" else channel.place or part
    # Left-handers are mirrored, so the right side is always the dominant one.
    return {None: "", "right": "dominant ", "left": "non-dominant "}[channel.side] + part


def _as_sensor(name: str) -> str:
    return name if name.casefold().startswith("sensor") else f"sensor {name}"


def worst_phase(
    part: str, channels: Sequence[Channel], squares: Floats, covers: Covers
) -> Departure:
    sizes = np.sqrt(sliding_window_view(squares, _PHASE_WINDOWS).mean(axis=1))
    first = int(sizes.argmax())
    # Windows overlap by half, so 39 of them span 40 steps.
    start, end = first / (WINDOWS + 1), (first + _PHASE_WINDOWS + 1) / (WINDOWS + 1)
    phase = _PHASES[int((start + end) / 2 * len(_PHASES))]
    named = part[0].upper() + part[1:] if part.casefold().startswith("sensor") else f"The {part}"
    return Departure(
        part=part,
        finger=channels[0].finger,
        channels=[channel.name for channel in channels],
        start=start,
        end=end,
        size=sizes[first],
        description=f"{named} differs from the experts' {phase} {_WHOLES[covers]}, "
        f"from {start:.0%} to {end:.0%} of the way through.",
    )
