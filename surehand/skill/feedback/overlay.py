"""One trainee laid over the experts, by sensor and phase."""

from collections.abc import Sequence

import numpy as np

from surehand.arrays import Floats
from surehand.glove.analysis.summary import GloveSummary
from surehand.motion.basis import Covers
from surehand.skill.examples import Example
from surehand.skill.feedback import figures, outlines
from surehand.skill.feedback.figures import LEAST_DEPARTURE, Departure
from surehand.values import Value


class SensorOverlay(Value):
    """Outlines over the 39 windows, in spreads of the sensor's own readings."""

    channel: str
    part: str
    own: list[float]
    low: list[float]
    mean: list[float]
    high: list[float]
    """With `low`, the experts' band: two standard deviations on either side of their `mean`."""
    worst: Departure
    """The phase in which it is farthest from the experts, however near that is."""


class PartDistances(Value):
    part: str
    sizes: list[float]
    """By window, in standard deviations of the experts, over the part's sensors."""


class Overlay(Value):
    covers: Covers
    experts: int
    departures: list[Departure]
    parts: list[PartDistances]
    sensors: list[SensorOverlay]
    """The farthest from the experts first."""


def overlay_on_experts(
    summary: GloveSummary, experts: Sequence[Example[GloveSummary]]
) -> Overlay | None:
    """None if the session cannot be scored, or if under three experts were measured like it."""
    found = outlines.compare(summary, experts)
    if found is None:
        return None
    squares, reach = found.squares, LEAST_DEPARTURE * found.spread
    parts = figures.rows_by_part(found.channels)
    sensors = [
        SensorOverlay(
            channel=found.channels[row].name,
            part=part,
            own=_rounded(found.own[row]),
            low=_rounded(found.mean[row] - reach[row]),
            mean=_rounded(found.mean[row]),
            high=_rounded(found.mean[row] + reach[row]),
            worst=figures.worst_phase(part, [found.channels[row]], squares[row], summary.covers),
        )
        for part, rows in parts.items()
        for row in rows
    ]
    return Overlay(
        covers=summary.covers,
        experts=found.experts,
        departures=figures.largest_departures(found, summary.covers),
        parts=[
            PartDistances(part=part, sizes=_rounded(np.sqrt(squares[rows].mean(axis=0))))
            for part, rows in parts.items()
        ],
        sensors=sorted(sensors, key=lambda sensor: -sensor.worst.size),
    )


def _rounded(values: Floats) -> list[float]:
    return [round(value, 3) for value in values.tolist()]
