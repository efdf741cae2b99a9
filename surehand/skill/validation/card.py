"""What is known about a model's worth. It names nobody, so trainees may see it."""

from typing import Literal

from pydantic import Field

from surehand.skill.examples import Recipe, Target, ValidationProtocol
from surehand.skill.inputs import InputKind
from surehand.skill.level_sizes import LevelCount
from surehand.values import Value


class Estimate(Value):
    """A result with its 95% interval over people."""

    value: float
    low: float
    high: float


class ValidationResults(Value):
    """Accuracies for a level target, the rest for a rating; None where there is no answer."""

    accuracy: Estimate | None = None
    balanced_accuracy: Estimate | None = None
    spearman: Estimate | None = None
    spearman_within_person: Estimate | None = None
    mean_absolute_error: Estimate | None = None


class CalibrationBin(Value):
    """For levels, the confidence in the chosen level against the share that was right.
    For ratings, the mean prediction against the mean rating."""

    predicted: float
    observed: float
    sessions: int


class PermutationTest(Value):
    model: str
    """The prespecified model whose fit was tested against labels shuffled between people."""
    permutations: int
    p_value: float


class FeatureUse(Value):
    name: str
    label: str
    share_of_folds: float
    """How stable the choice is: the share of the validation's models that used the feature."""
    in_model: bool
    weight: float | None = None
    """Its share of the weight in a linear model."""
    channel: str | None = None
    window: int | None = None
    """With `channel`, the place of one of the paper's features. Windows count from 1 to 39."""


class ModelCard(Value):
    format_version: Literal[1] = 1
    input_kind: InputKind = "glove"
    recipe: Recipe
    target: Target
    protocol: ValidationProtocol
    optimistic: bool
    """True if people were not held out, so that the results overstate."""
    time_only: bool = False
    """True if the model is a stopwatch: it scores new people by their time alone."""
    method: str
    validation: str
    people: int
    sessions: int
    cameras: int = 0
    """How many camera set-ups its videos came from."""
    levels: list[LevelCount]
    """From the lowest level; empty for a rating target."""
    left_out: list[LevelCount] = Field(default_factory=list)
    """The levels with too few people, which the model did not learn from."""
    notes: list[str] = Field(default_factory=list)
    """What was left out, in words."""
    results: ValidationResults
    baseline: ValidationResults
    """The same folds, with duration as the only feature."""
    confusion: list[list[int]]
    """Sessions, with a row a true level and a column a predicted one, in the order of `levels`."""
    calibration: list[CalibrationBin]
    permutation: PermutationTest
    features: list[FeatureUse]
    beats_chance: bool
    advice: str | None
    """What data would help, or what to bear in mind."""
