"""The network's input at each moment. Every function takes a batch: (clips, samples, ...)."""

from itertools import combinations

import numpy as np

from surehand.arrays import Singles
from surehand.steps.movement import RATE_HZ, MovementKind, points_of


def features_of(kind: MovementKind, names: tuple[str, ...], values: Singles) -> Singles:
    """From (clips, samples, names, dimensions) to (clips, samples, features)."""
    if kind == "signals":
        parts = [np.arcsinh(values), np.arcsinh(_rate(values))]
    else:
        parts = _of_points(values, points_of(names))
    return np.concatenate([part.reshape(*values.shape[:2], -1) for part in parts], axis=2)


def _of_points(points: Singles, hands: list[list[int]]) -> list[Singles]:
    leads = [hand[0] for hand in hands]
    middles = np.stack([points[:, :, hand].mean(axis=2) for hand in hands], axis=2)
    within = [pair for hand in hands for pair in combinations(hand[:3], 2)]
    vectors = [middles - middles.mean(axis=1, keepdims=True)]
    if len(leads) == 2:
        vectors.append(middles[:, :, :1] - middles[:, :, 1:])
    if within:
        first, second = np.transpose(within)
        vectors.append(points[:, :, second] - points[:, :, first])
    vector = np.concatenate(vectors, axis=2)
    velocity = _rate(vector)
    length = _length(vector)
    # Wrapping a thread around an instrument shows as steady turning, in one sense.
    turning = _cross(velocity, _rate(velocity)) / (0.3 + _length(velocity))[..., None]
    parts = [
        vector,
        np.arcsinh(3 * velocity),
        np.log(length + 0.1),
        np.arcsinh(3 * _rate(length)),
        np.log(_length(velocity) + 0.03),
        np.arcsinh(turning),
    ]
    if len(hands) == 2 and within:
        apart = _length(points[:, :, hands[0][:3], None] - points[:, :, None, hands[1][:3]])
        parts.append(np.log(apart + 0.1))
    return parts


def _rate(values: Singles) -> Singles:
    """Per second."""
    rate: Singles = np.gradient(values, axis=1) * RATE_HZ
    return rate


def _length(vectors: Singles) -> Singles:
    length: Singles = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))
    return length


def _cross(one: Singles, other: Singles) -> Singles:
    if one.shape[-1] == 3:
        return np.cross(one, other)
    return one[..., :1] * other[..., 1:] - one[..., 1:] * other[..., :1]
