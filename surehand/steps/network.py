"""A temporal convolutional network, written once for torch, which trains it, and for numpy."""

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

import numpy as np

from surehand.arrays import Singles

STRIDE = 2
"""Samples to a frame."""
_CHANNELS = 48
_DILATIONS = (1, 2, 4, 8, 16, 32, 1, 2, 4)
"""In frames. Each frame's class then rests on 14 s to either side."""

Array = Any
"""Of numpy or of torch."""


def initial_weights(features: int, classes: int, random: np.random.Generator) -> dict[str, Singles]:
    shapes = {"stem": (STRIDE * features, _CHANNELS), "head": (_CHANNELS, classes)}
    for block in range(len(_DILATIONS)):
        shapes |= {
            f"wide{block}": (3 * _CHANNELS, _CHANNELS),
            f"point{block}": (_CHANNELS, _CHANNELS),
        }
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        gain = 0.3 if name.startswith(("point", "head")) else 1
        weights[name] = random.normal(0, gain / np.sqrt(inputs), (inputs, outputs)).astype(
            np.float32
        )
        weights[f"{name}.bias"] = np.zeros(outputs, np.float32)
    return weights


def logits_of(
    arrays: ModuleType,
    weights: Mapping[str, Array],
    features: Array,
    dropout: Callable[[Array], Array] = lambda values: values,
) -> Array:
    """From (clips, samples, features) to (clips, frames, classes). `arrays` is numpy or torch."""

    def layer(name: str, values: Array) -> Array:
        return values @ weights[name] + weights[f"{name}.bias"]

    features = (features - weights["centre"]) / weights["spread"]
    clips, frames = len(features), features.shape[1] // STRIDE
    state = layer("stem", dropout(features[:, : frames * STRIDE]).reshape(clips, frames, -1))
    for block, dilation in enumerate(_DILATIONS):
        reach = min(dilation, frames)
        nothing = arrays.zeros_like(state[:, :reach])
        earlier = arrays.concatenate([nothing, state[:, : frames - reach]], axis=1)
        later = arrays.concatenate([state[:, reach:], nothing], axis=1)
        wide = layer(f"wide{block}", arrays.concatenate([earlier, state, later], axis=2))
        state = state + layer(f"point{block}", dropout(wide.clip(min=0)))
    return layer("head", state)
