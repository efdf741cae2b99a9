"""What an educator draws on a camera's reference frame, in shares of its width and height."""

from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field

from surehand.values import Value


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


def _holds(region: Region, x: float, y: float) -> bool:
    x1, y1, x2, y2 = region
    return x1 <= x <= x2 and y1 <= y <= y2
