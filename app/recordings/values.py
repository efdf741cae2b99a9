"""What an analysis of a recording stores besides its signals."""

from pydantic import Field

from surehand.glove.channels import Channel
from surehand.glove.quality import QualityFinding
from surehand.values import Value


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
