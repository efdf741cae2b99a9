"""What an educator draws on a camera's reference frame, in shares of its width and height."""

import math
from typing import Annotated, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from surehand.values import Value

SHORTEST_LINE = 0.02


def _with_area(region: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    x1, y1, x2, y2 = region
    if x1 >= x2 or y1 >= y2:
        raise ValueError("a region is x1, y1, x2, y2, with x1 < x2 and y1 < y2")
    return region


Share = Annotated[float, Field(ge=0, le=1)]
Region = Annotated[tuple[Share, Share, Share, Share], AfterValidator(_with_area)]


class Masks(Value):
    """Regions are x1, y1, x2, y2, as shares of the upright picture."""

    model_config = ConfigDict(extra="forbid")

    blackouts: tuple[Region, ...] = Field(default=(), max_length=30)
    working_area: Region | None = Field(default=None, description="All outside it is blurred")
    hands_only: bool = Field(
        default=False, description="Blur all but the hands in any view, as suits a roving phone"
    )

    @property
    def drawn(self) -> bool:
        return bool(self.blackouts or self.working_area)

    @property
    def hide_anything(self) -> bool:
        return self.drawn or self.hands_only

    def hide(self, x: float, y: float) -> bool:
        """Whether this point of the reference view is blacked out or blurred."""
        blurred = self.working_area is not None and not _holds(self.working_area, x, y)
        return blurred or any(_holds(region, x, y) for region in self.blackouts)


class KnownLength(Value):
    """A line whose ends are x, y, as shares of the upright picture."""

    model_config = ConfigDict(extra="forbid")

    start: tuple[Share, Share]
    end: tuple[Share, Share]
    mm: float = Field(ge=1, le=10_000)

    @model_validator(mode="after")
    def _long_enough(self) -> Self:
        if math.dist(self.start, self.end) < SHORTEST_LINE:
            raise ValueError("the line is too short to measure by; draw along something longer")
        return self

    def mm_per_pixel(self, width: int, height: int) -> float:
        (x1, y1), (x2, y2) = self.start, self.end
        return self.mm / math.hypot((x2 - x1) * width, (y2 - y1) * height)


def _holds(region: Region, x: float, y: float) -> bool:
    x1, y1, x2, y2 = region
    return x1 <= x <= x2 and y1 <= y <= y2
