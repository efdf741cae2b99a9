"""A jointed right hand, as the 21 landmarks that hand datasets and landmark models use.

Units are centimetres. The wrist is at the origin, the fingers point along +y, the thumb is
towards -x and the back of the hand faces +z. Landmark 0 is the wrist; then come four for each of
the thumb, index, middle, ring and little finger, from base to tip.
"""

from dataclasses import dataclass

import numpy as np

from surehand.arrays import Floats

WRIST, THUMB_TIP, INDEX_TIP = 0, 4, 8

_KNUCKLES = np.array([(-2.8, 8.8, 0), (-0.8, 9.2, 0.3), (1.2, 8.7, 0.1), (3.0, 7.8, -0.4)])
_BONES = np.array([(4.2, 2.5, 1.8), (4.6, 2.9, 1.9), (4.3, 2.7, 1.9), (3.4, 2.0, 1.7)])
_FULL_BEND = np.radians([60, 80, 40])
_FAN = np.radians([-12, -2, 9, 22])
_OPEN_THUMB = np.array([(-1.9, 1.8, -0.6), (-5.0, 4.6, -1.2), (-6.8, 7.2, -1.6), (-7.6, 9.5, -1.8)])
_SHUT_THUMB = np.array([(-1.9, 1.8, -0.6), (-4.6, 4.8, -2.2), (-5.3, 7.9, -3.2), (-4.8, 10.2, -4)])


@dataclass(frozen=True)
class Pose:
    curl: tuple[float, float, float, float]
    """From the index to the little finger: 0 is straight and 1 a fist."""
    pinch: float
    """0 holds the thumb out, and 1 brings it under the index finger."""


def landmarks(pose: Pose) -> Floats:
    """(21, 3)."""
    thumb = _OPEN_THUMB + pose.pinch * (_SHUT_THUMB - _OPEN_THUMB)
    fingers = []
    for knuckle, bones, fan, curl in zip(_KNUCKLES, _BONES, _FAN, pose.curl, strict=True):
        bend = np.cumsum(curl * _FULL_BEND)
        splay = fan * (1 - curl)
        directions = np.column_stack(
            [np.sin(splay) * np.cos(bend), np.cos(splay) * np.cos(bend), -np.sin(bend)]
        )
        fingers += [knuckle, *(knuckle + np.cumsum(bones[:, None] * directions, axis=0))]
    return np.vstack([np.zeros(3), thumb, fingers])


def turned(points: Floats, *, roll: float, pitch: float, heading: float) -> Floats:
    """Rotate about the forearm, then tip the fingers down, then turn in the picture's plane."""
    x, y, z = points.T
    x, z = _rotated(x, z, roll)
    z, y = _rotated(z, y, pitch)
    x, y = _rotated(x, y, heading)
    return np.column_stack([x, y, z])


def _rotated(a: Floats, b: Floats, degrees: float) -> tuple[Floats, Floats]:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return a * cos - b * sin, a * sin + b * cos


def lifted(flat: Floats) -> tuple[Floats, float]:
    """21 landmarks in pixels, (21, 2), as a hand in centimetres, and the pixels in a centimetre.

    The least foreshortened bones give the scale. A finger's bone that looks shorter than it is
    must leave the picture's plane, and is taken to rise towards the camera.
    """
    parents = np.array([WRIST if joint % 4 == 1 else joint - 1 for joint in range(1, 21)])
    model = landmarks(Pose((0, 0, 0, 0), pinch=0))
    bones_cm = np.linalg.norm(model[1:] - model[parents], axis=1)
    seen = np.linalg.norm(flat[1:] - flat[parents], axis=1)
    pixels_per_cm = max(float(np.percentile(seen / bones_cm, 75)), 1e-6)
    rises = np.sqrt((bones_cm**2 - (seen / pixels_per_cm) ** 2).clip(min=0)) * (parents != WRIST)
    depths = np.r_[0, rises.reshape(5, 4).cumsum(axis=1).ravel()]
    return np.column_stack([flat / pixels_per_cm, depths]), pixels_per_cm
