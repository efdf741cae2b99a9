"""What can be followed over time or given a pass mark."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.core.schemas import Output
from surehand.motion import DEFINITIONS, DURATION, IDLE_TIME, Basis, Covers, unit_of_measure


class Measure(Output):
    key: str
    label: str
    better: Literal["lower", "higher"] | None
    unit: str | None = Field(None, description="Given for times, lengths and angles")
    covers: Covers = "attempt"

    @property
    def title(self) -> str:
        title = f"{self.label} in {self.unit}" if self.unit else self.label
        return f"{title}, per repetition" if self.covers == "repetition" else title


_TIMES = (DURATION, IDLE_TIME)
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
            for each in DEFINITIONS
        ),
    )
}
HEADLINES = ("rating", "score", "glove.duration", "video.duration")
"""The measures that best say how someone is doing, in order of preference."""


def metric_key(measure: str) -> str:
    """A measure without its source."""
    return measure.rpartition(".")[2]


def rating_basis(scale: str) -> Basis:
    return Basis("rater", instrument=scale)


def measure_on(key: str, basis: Basis) -> Measure:
    """The measure with the unit that its figures have on this basis, and what they cover."""
    unit = unit_of_measure(metric_key(key), basis) or MEASURES[key].unit
    return MEASURES[key].model_copy(update={"unit": unit, "covers": basis.covers})


def _known(key: str) -> str:
    if key not in MEASURES:
        raise ValueError("must be rating, score, or glove. or video. and a metric's key")
    return key


MeasureKey = Annotated[str, AfterValidator(_known)]
