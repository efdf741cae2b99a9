"""A session's measured files, as everything that compares figures sees them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from uuid import UUID

from surehand.motion import LENGTHS, Basis, Showing, are_alike, needs_only_a_clock


class Figure(NamedTuple):
    value: float
    basis: Basis


@dataclass(slots=True)
class Measurement:
    """A session's glove recordings together, or one of its videos."""

    id: UUID
    """Of the assessment or the tracking."""
    basis: Basis
    values: dict[str, float]
    showing: Showing
    in_hand_widths: dict[str, float] | None = None
    """The values again, for a video whose lengths are in millimetres."""
    sensor_fault: str | None = None
    """Why nothing but its time can be trusted."""
    incomplete: str | None = None

    def why_not_compared(self, key: str) -> str | None:
        if self.incomplete:
            return "An incomplete attempt is compared with nothing."
        return None if needs_only_a_clock(key) else self.sensor_fault

    def figures(self, key: str) -> list[Figure]:
        """The metric in each unit in which it is known, if it may be compared at all."""
        if key not in self.values or self.why_not_compared(key):
            return []
        figures = [Figure(self.values[key], self.basis)]
        if self.in_hand_widths and key in LENGTHS:
            plain = replace(self.basis, length_unit="hand-widths")
            figures.append(Figure(self.in_hand_widths[key], plain))
        return figures


@dataclass(slots=True)
class Measurements:
    """One session's."""

    glove: Measurement | None = None
    video: Measurement | None = None
    """The one of `videos` that counts."""
    videos: list[Measurement] = field(default_factory=list)

    def counted(self) -> Iterator[Measurement]:
        return filter(None, (self.glove, self.video))

    def like(self, key: str, basis: Basis) -> Figure | None:
        """The figure that can be set beside one of this basis, from the same source if both can."""
        order = (self.video, self.glove) if basis.source == "video" else (self.glove, self.video)
        for measurement in filter(None, order):
            for figure in measurement.figures(key):
                if are_alike(key, basis, figure.basis):
                    return figure
        return None
