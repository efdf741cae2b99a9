"""What can be followed over time or given a pass mark."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import AfterValidator, Field

from app.schemas import Output
from surehand.motion import definitions
from surehand.video.results import LengthUnit


class Measure(Output):
    key: str
    label: str
    better: Literal["lower", "higher"] | None
    unit: str | None = Field(None, description="Given for times, and for a video's lengths")

    @property
    def title(self) -> str:
        return f"{self.label} in {self.unit}" if self.unit else self.label


_TIMES = (definitions.DURATION, definitions.IDLE_TIME)
MEASURES = {
    measure.key: measure
    for measure in (
        Measure(key="rating", label="Raters' total", better="higher"),
        Measure(key="score", label="Model's score (0 to 1, or a rating)", better="higher"),
        *(
            Measure(
                key=f"{source}.{each.key}",
                label=f"{each.label} ({source})",
                better=each.better,
                unit="seconds" if each in _TIMES else None,
            )
            for source in ("glove", "video")
            for each in definitions.DEFINITIONS
        ),
    )
}
VIDEO_LENGTHS = {
    definitions.PATH_LENGTH.key: "{}",
    definitions.DOMINANT_PATH_LENGTH.key: "{}",
    definitions.NON_DOMINANT_PATH_LENGTH.key: "{}",
    definitions.SPEED.key: "{}/s",
    definitions.WORKING_AREA.key: "{}²",
}
"""The metrics whose unit depends on a video's unit of length, and how."""
HEADLINES = ("rating", "score", "glove.duration", "video.duration")
"""The measures that best say how someone is doing, in order of preference."""


def video_basis(detector_id: UUID, metric_version: int, unit: LengthUnit = "hand-widths") -> str:
    """Give the unit for lengths only: times and counts compare whether or not a scale held."""
    return f"{detector_id} {metric_version}" + ("" if unit == "hand-widths" else f" {unit}")


def measure_on(key: str, basis: str) -> Measure:
    """The measure with the unit that its figures have on this basis."""
    source, _, metric = key.partition(".")
    if source != "video" or metric not in VIDEO_LENGTHS:
        return MEASURES[key]
    length = "mm" if basis.endswith(" mm") else "hand-widths"
    return MEASURES[key].model_copy(update={"unit": VIDEO_LENGTHS[metric].format(length)})


def _known(key: str) -> str:
    if key not in MEASURES:
        raise ValueError("must be rating, score, or glove. or video. and a metric's key")
    return key


MeasureKey = Annotated[str, AfterValidator(_known)]
