"""A trained step model as plain numbers, and the steps that it finds. None of this needs torch."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save
from scipy.special import softmax

from surehand.arrays import Floats, Ints, Singles
from surehand.errors import InputError
from surehand.motion.attempts import Span
from surehand.steps.augmentation import filmed, upright
from surehand.steps.decoding import decode
from surehand.steps.features import features_of
from surehand.steps.grammar import Grammar
from surehand.steps.labels import TimedStep, segments_of, stitches_of
from surehand.steps.movement import HANDS, RATE_HZ, Movement, MovementKind, points_of
from surehand.steps.network import STRIDE, logits_of
from surehand.values import Value

FRAME_S = STRIDE / RATE_HZ
_FORMAT = "surehand-steps-1"
_CAMERAS = 4
_SOURCES: dict[MovementKind, str] = {
    "positions": "position sensors",
    "picture": "video of both hands",
    "signals": "a glove without position sensors",
}


class StepModelSpec(Value):
    steps: list[str]
    kind: MovementKind
    inputs: tuple[str, ...]
    grammar: Grammar

    @property
    def last_step(self) -> str:
        return self.steps[self.grammar.last_step]


@dataclass(frozen=True, eq=False)
class StepModel:
    spec: StepModelSpec
    networks: list[dict[str, Singles]]

    def save(self, path: Path) -> None:
        arrays = {
            f"{number}/{name}": array
            for number, weights in enumerate(self.networks)
            for name, array in weights.items()
        }
        path.write_bytes(save(arrays, {_FORMAT: self.spec.model_dump_json()}))


def load_step_model(path: Path) -> StepModel:
    networks: dict[str, dict[str, Singles]] = {}
    path.stat()  # safetensors would not name a missing file.
    try:
        with safe_open(path, "numpy") as file:
            spec = StepModelSpec.model_validate_json((file.metadata() or {})[_FORMAT])
            for key in file.keys():  # noqa: SIM118 (it is no mapping)
                number, name = key.split("/")
                networks.setdefault(number, {})[name] = file.get_tensor(key)
    except (SafetensorError, KeyError, ValidationError, OSError) as error:
        raise InputError(
            f"{path.name} is not a step model. Make one with `surehand steps train`."
        ) from error
    return StepModel(spec, list(networks.values()))


class FoundSteps(Value):
    steps: list[TimedStep]
    stitches: list[Span]
    confidence: float
    """The mean probability that the networks give to what was found, from 0 to 1."""


def find_steps(model: StepModel, movement: Movement, *, stitches: int | None = None) -> FoundSteps:
    """With `stitches`, exactly so many are found."""
    spec = model.spec
    features = features_of(spec.kind, spec.inputs, _as_taught(spec, movement))
    logits = np.concatenate([logits_of(np, weights, features) for weights in model.networks])
    probabilities: Floats = softmax(logits.mean(axis=0).astype(np.float64), axis=1)
    classes = decode(probabilities, spec.grammar, frame_s=FRAME_S, stitches=stitches)
    if classes is None:
        raise InputError(f"{stitches} stitches do not fit into {movement.duration_s:.1f} s.")
    steps = _timed(classes, spec.steps, movement.duration_s)
    return FoundSteps(
        steps=steps,
        stitches=stitches_of(steps, spec.last_step),
        confidence=float(probabilities[np.arange(len(classes)), classes].mean()),
    )


def _as_taught(spec: StepModelSpec, movement: Movement) -> Singles:
    """A batch of views of the movement. A model for video sees sensors through a few cameras."""
    if spec.kind == "picture" and can_be_filmed(movement):
        clips = np.stack([upright(movement)] * _CAMERAS)
        return filmed(clips, movement.names, np.random.default_rng(0))
    if spec.kind != movement.kind:
        raise InputError(
            f"This step model was taught for {_SOURCES[spec.kind]}, and cannot read "
            f"{_SOURCES[movement.kind]}. Train one on files of that kind."
        )
    if missing := [name for name in spec.inputs if name not in movement.names]:
        raise InputError(
            f"This step model needs sensors that are missing or dead here: {', '.join(missing)}."
        )
    return movement.only(spec.inputs).values[None]


def can_be_filmed(movement: Movement) -> bool:
    return movement.kind == "positions" and len(points_of(movement.names)) == len(HANDS)


def _timed(classes: Ints, names: list[str], duration_s: float) -> list[TimedStep]:
    return [
        TimedStep(
            step=names[step],
            start_s=round(start * FRAME_S, 3),
            end_s=round(min(end * FRAME_S, duration_s), 3),
        )
        for step, start, end in segments_of(classes).tolist()
        if step < len(names)
    ]
