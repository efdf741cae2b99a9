"""The numbers behind the paper's figures, for any cohort, and one trainee against the experts."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from surehand.errors import InputError
from surehand.glove.channels import Channel, Finger
from surehand.glove.summary import WINDOWS, GloveSummary
from surehand.skill.examples import Example, in_order
from surehand.skill.model import Floats
from surehand.skill.ranges import LEAST_EXPERTS
from surehand.values import Value

_PHASE_WINDOWS = 5
_LEAST_DEPARTURE = 2
_MOST_DEPARTURES = 3
_LEAST_VARIANCE = 0.01
_PHASES = ("at the start of", "early in", "in the middle of", "late in", "at the end of")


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
    """Over the session's repetitions."""


class SensorWindows(Value):
    """One sensor over the sessions of one level, with an entry for each of the 39 windows."""

    channel: str
    level: str
    sessions: int
    boxes: list[BoxStatistics]
    variances: list[float]


class CohortFigures(Value):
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
    """With `start`, the phase, as shares of a repetition."""
    size: float
    """In standard deviations of the experts."""
    description: str


def cohort_figures(examples: Sequence[Example[GloveSummary]]) -> CohortFigures:
    """Sessions that cannot be scored are left out, and sessions with no level have no sensors."""
    examples = [example for example in examples if not example.summary.unscorable]
    if len({example.summary.layout for example in examples}) > 1:
        raise InputError("These sessions come from different devices. Choose those of one device.")
    channels = examples[0].summary.channels if examples else []
    levels = in_order({example.level for example in examples if example.level})
    sensors = []
    for level in levels:
        windows = np.array([each.summary.windows() for each in examples if each.level == level])
        sensors += [
            SensorWindows(
                channel=channel.name,
                level=level,
                sessions=len(values),
                boxes=_boxes(values),
                variances=values.var(axis=0, ddof=min(1, len(values) - 1)).tolist(),
            )
            for channel, values in zip(channels, windows.swapaxes(0, 1), strict=True)
        ]
    durations = [
        SessionDurations(
            example_id=example.id,
            subject=example.subject,
            level=example.level,
            duration_s=_boxes(np.array(example.summary.repetition_durations_s)[:, None])[0],
        )
        for example in examples
    ]
    return CohortFigures(channels=channels, levels=levels, durations=durations, sensors=sensors)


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


def departures(summary: GloveSummary, experts: Sequence[Example[GloveSummary]]) -> list[Departure]:
    """The parts of the hand that differ most from the experts, each in its worst phase.

    Outlines are compared, not readings, so a glove's fit does not count. The largest comes first;
    the list is empty if nothing stands out, or if under three experts used the same device.
    """
    by_person = defaultdict(list)
    for expert in experts:
        if expert.summary.layout == summary.layout and not expert.summary.unscorable:
            by_person[expert.subject].append(expert.summary.shapes())
    if summary.unscorable or len(by_person) < LEAST_EXPERTS:
        return []
    people = np.array([np.mean(sessions, axis=0) for sessions in by_person.values()])
    variance = people.var(axis=0, ddof=1)
    # A few experts agree in some windows by chance, so each borrows from its sensor's others.
    variance = (variance + variance.mean(axis=1, keepdims=True)) / 2 + _LEAST_VARIANCE
    squares = (summary.shapes() - people.mean(axis=0)) ** 2 / (variance * (1 + 1 / len(people)))

    parts = defaultdict(list)
    for row, channel in enumerate(summary.channels):
        parts[_part_of_hand(channel)].append(row)
    found = [
        _worst_phase(part, [summary.channels[row] for row in rows], squares[rows].mean(axis=0))
        for part, rows in parts.items()
    ]
    found.sort(key=lambda departure: -departure.size)
    return [each for each in found[:_MOST_DEPARTURES] if each.size >= _LEAST_DEPARTURE]


def _part_of_hand(channel: Channel) -> str:
    if channel.finger:
        part = "thumb" if channel.finger == "thumb" else f"{channel.finger} finger"
    elif channel.kind in ("bend", "other"):
        return f"sensor {channel.name}"
    else:
        part = {"position": "hand", "velocity": "hand", "gripper": "grip"}.get(
            channel.kind, "wrist"
        )
    # Left-handers are mirrored, so the right side is always the dominant one.
    return {None: "", "right": "dominant ", "left": "non-dominant "}[channel.side] + part


def _worst_phase(part: str, channels: Sequence[Channel], squares: Floats) -> Departure:
    sizes = np.sqrt(sliding_window_view(squares, _PHASE_WINDOWS).mean(axis=1))
    first = int(sizes.argmax())
    # Windows overlap by half, so 39 of them span 40 steps.
    start, end = first / (WINDOWS + 1), (first + _PHASE_WINDOWS + 1) / (WINDOWS + 1)
    phase = _PHASES[int((start + end) / 2 * len(_PHASES))]
    return Departure(
        part=part,
        finger=channels[0].finger,
        channels=[channel.name for channel in channels],
        start=start,
        end=end,
        size=sizes[first],
        description=f"The {part} differs from the experts' {phase} a repetition, "
        f"from {start:.0%} to {end:.0%} of the way through.",
    )
