"""What an educator knows about a video that the picture does not say."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from surehand.errors import InputError
from surehand.values import Value
from surehand.video.info import VideoInfo

Seconds = Annotated[float, Field(ge=0, le=10**6)]

MOST_REAL_HOURS = 24
"""Measuring takes memory by the real second, so a mistyped speed factor could take gigabytes."""


class HandMark(Value):
    """A point on one of the subject's hands, in upright source pixels."""

    time_s: Seconds
    x: float = Field(ge=0, le=10**5)
    y: float = Field(ge=0, le=10**5)


class VideoCorrections(Value):
    """Times are on the video's own clock, as the player shows them."""

    model_config = ConfigDict(extra="forbid")

    start_s: Seconds | None = Field(None, description="If null, the first movement")
    end_s: Seconds | None = Field(None, description="If null, the last movement")
    stitches_s: list[Seconds] = Field([], max_length=200, description="When each stitch ends")
    speed_factor: float = Field(
        1, ge=0.01, le=100, description="Real seconds in a second of video: 0.25 for 4x slow motion"
    )
    person: HandMark | None = Field(None, description="Picks the subject among several people")

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.end_s is not None and self.end_s <= (self.start_s or 0):
            raise ValueError("the task must end after it starts")
        return self

    def check_against(self, info: VideoInfo, *, name: str) -> None:
        times_s = [self.start_s or 0, *self.stitches_s, self.person.time_s if self.person else 0]
        if max(times_s) > info.duration_s + 0.1:
            raise InputError(
                f"{name} lasts {info.duration_s:.1f} s, so nothing can be marked at "
                f"{max(times_s):.1f} s."
            )
        hours = info.duration_s * self.speed_factor / 3600
        if self.speed_factor > 1 and hours > MOST_REAL_HOURS:
            raise InputError(
                f"At a speed factor of {self.speed_factor:g}, {name} would show {hours:.0f} hours, "
                f"and the limit is {MOST_REAL_HOURS}. Check the factor."
            )
        if self.person and (self.person.x > info.width or self.person.y > info.height):
            raise InputError(
                f"{name} is {info.width} by {info.height} pixels, and the marked hand is outside."
            )


UNCORRECTED = VideoCorrections()
