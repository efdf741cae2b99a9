"""What can be followed over time or given a pass mark."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from app.schemas import Output
from surehand.motion import definitions


class Measure(Output):
    key: str
    label: str
    better: Literal["lower", "higher"] | None


MEASURES = {
    measure.key: measure
    for measure in (
        Measure(key="rating", label="Raters' total", better="higher"),
        Measure(key="score", label="Model's score (0 to 1, or a rating)", better="higher"),
        *(
            Measure(
                key=f"{source}.{each.key}", label=f"{each.label} ({source})", better=each.better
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


def _known(key: str) -> str:
    if key not in MEASURES:
        raise ValueError("must be rating, score, or glove. or video. and a metric's key")
    return key


MeasureKey = Annotated[str, AfterValidator(_known)]
