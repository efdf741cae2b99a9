"""A trained model as plain numbers, and the score that it gives."""

from typing import Literal

import numpy as np

from surehand.arrays import Floats
from surehand.glove.analysis.summary import DURATION_FEATURE
from surehand.motion.basis import Basis, why_unlike
from surehand.skill.examples import Recipe, Target
from surehand.skill.inputs import InputKind
from surehand.tracking.results import video_basis
from surehand.values import Value


class NetworkLayer(Value):
    weights: list[list[float]]
    """A row an input and a column an output."""
    biases: list[float]


class SkillPredictor(Value):
    """An ensemble of networks with logistic hidden units. A linear model is one with one layer."""

    features: list[str]
    centre: list[float]
    spread: list[float]
    networks: list[list[NetworkLayer]]

    @property
    def linear(self) -> bool:
        return all(len(layers) == 1 for layers in self.networks)

    @property
    def time_only(self) -> bool:
        return self.features == [DURATION_FEATURE]

    def standardise(self, values: Floats) -> Floats:
        """A feature that a session lacks counts as average."""
        standard: Floats = np.nan_to_num((values - self.centre) / self.spread)
        return standard

    def predict(self, values: Floats) -> Floats:
        """For each row of `features`, the levels' probabilities, or the rating in one column."""
        standard = self.standardise(values)
        mean: Floats = np.mean([_forward(layers, standard) for layers in self.networks], axis=0)
        return mean


def logistic(values: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(values / 2)


def softmax(values: Floats) -> Floats:
    shares: Floats = np.exp(values - values.max(axis=-1, keepdims=True))
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares


def _forward(layers: list[NetworkLayer], values: Floats) -> Floats:
    for layer in layers[:-1]:
        values = logistic(values @ np.array(layer.weights) + layer.biases)
    values = values @ np.array(layers[-1].weights) + layers[-1].biases
    return softmax(values) if values.shape[1] > 1 else values


class TaskSignature(Value):
    """What the training sessions' glove recordings have in common, whatever their skill."""

    channels: list[str]
    shapes: list[list[float]]
    """A row for each of `channels`."""
    least_similarity: float
    shortest_s: float
    longest_s: float


class VideoSignature(Value):
    """How the training sessions' videos were measured, and how much happened in them."""

    metric_version: int
    detector_of_camera: dict[str, str]
    ranges: dict[str, tuple[float, float]]
    """The least and the most, by metric."""

    @property
    def bases(self) -> list[Basis]:
        pairs = self.detector_of_camera.items()
        return [video_basis(detector, camera, self.metric_version) for camera, detector in pairs]


class FittedModel(Value):
    format_version: Literal[1] = 1
    input_kind: InputKind = "glove"
    recipe: Recipe
    target: Target
    layout: str | None
    """The glove's. Like `signature`, it is None for a model of video alone."""
    levels: list[str]
    """From the lowest; empty for a rating target."""
    rating_range: tuple[float, float] | None
    predictor: SkillPredictor
    fold_predictors: list[SkillPredictor]
    fold_of_subject: dict[str, int]
    """For each training subject, which of `fold_predictors` never saw them."""
    signature: TaskSignature | None
    video_signature: VideoSignature | None = None
    glove_basis: Basis | None = None

    def why_unlike(self, measure: str, basis: Basis) -> str | None:
        """Why a figure cannot be set beside those that the model learnt from, or None."""
        if basis.source == "glove":
            learnt = [self.glove_basis] if self.glove_basis else []
        else:
            learnt = self.video_signature.bases if self.video_signature else []
        reasons = [why_unlike(measure, each, basis) for each in learnt]
        return reasons[0] if reasons and all(reasons) else None


class SkillScore(Value):
    value: float | None
    """From 0 at the lowest level to 1 at the highest, or the predicted rating."""
    input_kind: InputKind = "glove"
    """What the score rests on."""
    target: Target
    level: str | None
    probabilities: dict[str, float]
    held_out: bool
    """True if the subject is in the training set, and a model that left them out gave this."""
    withheld: str | None
    time_only: bool = False
    """True if the time taken is all that went into this score."""

    def withholding(self, reason: str) -> "SkillScore":
        return self.model_copy(
            update={"value": None, "level": None, "probabilities": {}, "withheld": reason}
        )
