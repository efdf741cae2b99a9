"""What a pre-training is asked to do, and what it reports."""

from typing import Literal

from pydantic import Field

from surehand.detector.training.scores import DetectorScore
from surehand.values import Value

Augmentation = Literal["full", "plain"]


class PretrainingPlan(Value):
    pictures: int | None = Field(None, ge=16, le=100_000_000)
    """How many to show the detector, repeats included. If null, 20 times as many as there are."""
    input_size: int | None = Field(None, ge=64, le=2048, multiple_of=32)
    """If null, that of the starting detector."""
    batch_size: int = Field(32, ge=8, le=1024)
    learning_rate: float | None = Field(None, gt=0, le=0.1)
    """If null, 0.003 from nothing and 0.0005 from a detector."""
    augmentation: Augmentation = "full"
    """`plain` moves and relights. `full` adds gloves, drapes, synthetic hands and instruments."""
    imitate_teacher: bool = False
    """Also learn the features of the teacher's backbone, which is several times slower."""
    seed: int = Field(0, ge=0, lt=2**31)


class DatasetScore(Value):
    dataset: str
    pictures: int
    score: DetectorScore


class PretrainingReport(Value):
    classes: list[str]
    input_size: int
    training_pictures: int
    """The different pictures that it learnt from."""
    pictures_shown: int
    held_out: list[DatasetScore]
    """On each dataset's held-out scenes. A starting detector may have seen those before."""
