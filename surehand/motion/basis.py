"""What a figure rests on, and the one rule for whether two figures can be compared."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from surehand.motion import definitions

Source = Literal["glove", "video", "rater", "model"]
Covers = Literal["attempt", "repetition"]

LENGTHS = {
    definitions.PATH_LENGTH.key: "{}",
    definitions.DOMINANT_PATH_LENGTH.key: "{}",
    definitions.NON_DOMINANT_PATH_LENGTH.key: "{}",
    definitions.SPEED.key: "{}/s",
    definitions.WORKING_AREA.key: "{}²",
}
"""The metrics whose unit follows from the unit of length, and how."""


@dataclass(frozen=True, slots=True)
class Basis:
    source: Source
    covers: Covers = "attempt"
    instrument: str = ""
    """The glove, the detector, the rubric's scale or the model. It is compared, never read."""
    setup: str = ""
    """A video's view. For a glove, the sensors that should have led its figures and could not."""
    version: int = 0
    """Of the metrics."""
    length_unit: str | None = None
    angle_unit: str | None = None


_REASONS: dict[str, dict[Source | None, str]] = {
    "covers": {None: "one covers a whole attempt and the other a single repetition"},
    "source": {None: "one is from a glove and the other from a video"},
    "version": {None: "they come from different versions of the metrics"},
    "instrument": {
        "glove": "they come from different devices",
        "video": "they come from different hand detectors",
        "rater": "they answer different rubrics",
        "model": "they come from different models",
    },
    "setup": {
        "glove": "they come from different sensors of the device",
        "video": "they were filmed from different views",
    },
    "length_unit": {None: "they are in different units"},
    "angle_unit": {None: "they are in different units"},
}


def needs_only_a_clock(measure: str) -> bool:
    """A stopwatch would give it, so it does not depend on what measured it."""
    return measure in (definitions.DURATION.key, definitions.TIME_VARIATION.key)


def deciding_fields(measure: str, source: Source) -> tuple[str, ...]:
    """The fields of a basis that must agree."""
    if needs_only_a_clock(measure):
        return ("covers",)
    if source == "video" and measure == definitions.IDLE_TIME.key:
        return "covers", "source", "version"
    fields = ("covers", "source", "version", "instrument")
    if measure in LENGTHS:
        return *fields, "setup", "length_unit"
    if measure == definitions.WRIST_TURNING.key:
        return *fields, "setup", "angle_unit"
    # A video's counts and shapes are taken in hand-widths, which leaves little of the view in them.
    return fields if source == "video" else (*fields, "setup")


@lru_cache(maxsize=8192)
def why_unlike(measure: str, one: Basis, other: Basis) -> str | None:
    """Why two figures of a measure cannot be compared, to follow "because". None if they can.

    `measure` is a metric's key, or any other name for a figure that depends on all of its basis.
    """
    for field in deciding_fields(measure, one.source):
        if getattr(one, field) != getattr(other, field):
            reasons = _REASONS[field]
            return reasons.get(one.source) or reasons[None]
    return None


def are_alike(measure: str, one: Basis, other: Basis) -> bool:
    """An equivalence: whatever is alike to one of a group is alike to all of it."""
    return why_unlike(measure, one, other) is None


def most_common_basis(measure: str, bases: Iterable[Basis]) -> Basis | None:
    """The first basis of the largest group whose figures of this measure are alike."""
    groups: Counter[Basis] = Counter()
    for basis, count in Counter(bases).items():
        groups[next((each for each in groups if are_alike(measure, each, basis)), basis)] += count
    return groups.most_common(1)[0][0] if groups else None


def unit_of_measure(measure: str, basis: Basis) -> str | None:
    """The measure's unit, if it is one that depends on the basis."""
    if measure in LENGTHS and basis.length_unit:
        return LENGTHS[measure].format(basis.length_unit)
    return basis.angle_unit if measure == definitions.WRIST_TURNING.key else None
