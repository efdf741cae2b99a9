"""What an analysis of a recording stores besides its signals."""

from uuid import UUID

from pydantic import Field

from surehand.glove import Channel, QualityFinding
from surehand.motion import Part
from surehand.values import Value

LONGEST_REPLAY_S = 600
READING_VERSION = 2
"""Raised whenever the same file would be read or divided otherwise. Labs then read theirs again."""


class Trim(Value):
    """Where a person says that an attempt in one go starts and ends."""

    start_s: float = Field(ge=0)
    end_s: float


class CountedRecording(Value):
    recording_id: UUID
    span_s: tuple[float, float]
    parts: list[Part]


class Repetition(Value):
    start_s: float = Field(ge=0)
    end_s: float
    excluded: bool = False


class Reading(Value):
    rows: int
    rate_hz: float
    duration_s: float
    channels: list[Channel]
    warnings: list[str]
    findings: list[QualityFinding]
