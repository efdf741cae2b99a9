"""Drawing a gloved hand, with its sleeve and instrument, around 21 landmarks.

Flesh is a union of spheres swept along the bones. Their tops make a height map, which is smoothed
like rubber over skin and lit.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.arrays import Floats
from surehand.detector.synthetic.hand_model import INDEX_TIP, THUMB_TIP, WRIST

Colour = tuple[int, int, int]

_GLOVE, _CUFF, _SLEEVE, _STEEL = range(4)
_FAR = -100.0
_KNUCKLES = (5, 9, 13, 17)


@dataclass(frozen=True)
class Look:
    glove: Colour
    sleeve: Colour
    instrument_cm: float = 0
    """How far the instrument reaches beyond the fingers."""
    lamp: tuple[float, float, float] = (-0.35, -0.45, 0.82)
    """A unit vector towards the light."""
    gloss: float = 0.1


@dataclass(frozen=True, eq=False)
class Sprite:
    """Pixel positions are x and y from the sprite's top left corner."""

    rgba: NDArray[np.uint8]
    box: NDArray[np.float64]
    """Around the hand alone, from wrist to fingertips."""
    hand: NDArray[np.bool_]
    """The pixels of the hand that its arm and instrument leave in view."""
    origin: NDArray[np.float64]
    """Where the landmarks' x and y are zero."""

    def paste(self, picture: NDArray[np.uint8], corner: NDArray[np.int64]) -> None:
        """Draw on an RGB picture, in place. `corner` may lie outside it."""
        (left, top), (rows, columns) = corner, self.rgba.shape[:2]
        under = picture[max(top, 0) : max(top + rows, 0), max(left, 0) : max(left + columns, 0)]
        over = self.rgba[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
        if under.size:
            alpha = over[..., 3] / np.float32(255)
            rgb = cv2.cvtColor(over, cv2.COLOR_RGBA2RGB)
            under[:] = cv2.blendLinear(rgb, under, alpha, 1 - alpha)


class _Limb(NamedTuple):
    start: Floats
    end: Floats
    start_radius: float
    end_radius: float
    part: int = _GLOVE


def render_hand(
    landmarks: Floats, look: Look, *, pixels_per_cm: float, arm_cm: float = 30, seed: int = 0
) -> Sprite:
    """`landmarks` are in centimetres, with x to the right, y down and z towards the camera."""
    arm = _arm(landmarks, arm_cm) if arm_cm else ()
    limbs = [*_hand(landmarks), *arm, *_instrument(landmarks, look)]
    return _render(limbs, look, pixels_per_cm, np.random.default_rng(seed))


def render_decoy(look: Look, *, pixels_per_cm: float, seed: int) -> Sprite:
    """Lumps with a glove's colour and shading that are no hand."""
    rng = np.random.default_rng(seed)
    ends = rng.normal(0, rng.uniform(2, 6), (rng.integers(1, 5), 2, 3))
    limbs = [_Limb(start, end, rng.uniform(0.8, 4), rng.uniform(0.8, 4)) for start, end in ends]
    return _render(limbs, look, pixels_per_cm, rng)


def _render(
    limbs: list[_Limb], look: Look, pixels_per_cm: float, rng: np.random.Generator
) -> Sprite:
    height, part, corner = _height_map(limbs, pixels_per_cm)
    solid = height > _FAR
    colours = np.array([look.glove, look.glove, look.sleeve, (150, 155, 160)], np.float32)
    light, shine = _lighting(height, part == _SLEEVE, look, pixels_per_cm, rng)
    rgb = colours[part] * light[..., None] + 255 * shine[..., None]
    alpha = 255 * cv2.GaussianBlur(solid.astype(np.float32), (3, 3), 0)
    hand = solid & (part == _GLOVE)
    x, y, width, tall = cv2.boundingRect(hand.astype(np.uint8))
    rgba = np.dstack([rgb, alpha]).clip(0, 255).astype(np.uint8)
    return Sprite(rgba, np.array([x, y, x + width, y + tall], float), hand, -corner * pixels_per_cm)


def _hand(points: Floats) -> Iterator[_Limb]:
    across = points[17] - points[5]
    for place, knuckle in enumerate(_KNUCKLES):
        yield _Limb(points[WRIST] + across * (place - 1.5) * 0.13, points[knuckle], 1.9, 1.3)
        radii = np.array([1.15, 1.02, 0.9, 0.78]) * (0.88 if knuckle == 17 else 1)
        for bone in range(3):
            yield _Limb(points[knuckle + bone], points[knuckle + bone + 1], *radii[bone : bone + 2])
    for bone, radii in enumerate(np.array([(2.0, 1.4), (1.35, 1.12), (1.12, 0.92)]), start=1):
        yield _Limb(points[bone], points[bone + 1], *radii)
    yield _Limb(points[2], (points[WRIST] + 3 * points[5]) / 4, 1.1, 1.2)


def _arm(points: Floats, length_cm: float) -> Iterator[_Limb]:
    back = _unit(points[WRIST] - points[9])
    for side in (-0.9, 0.9):
        start = points[WRIST] + side * _unit(points[17] - points[5])
        yield _Limb(start + back, start + 5 * back, 1.95, 2.3, _CUFF)
        yield _Limb(start + 7 * back, start + length_cm * back, 2.8, 4.2, _SLEEVE)


def _instrument(points: Floats, look: Look) -> Iterator[_Limb]:
    if look.instrument_cm:
        grip = (points[THUMB_TIP] + points[INDEX_TIP]) / 2
        along = _unit(grip - points[2])
        for side in (-0.5, 0.5):
            handle = grip - 3 * along + side * _unit(points[17] - points[5])
            yield _Limb(handle, grip + look.instrument_cm * along, 0.3, 0.14, _STEEL)


def _height_map(
    limbs: list[_Limb], pixels_per_cm: float
) -> tuple[NDArray[np.float32], NDArray[np.uint8], Floats]:
    """The nearest surface in centimetres at each pixel, its part, and the first pixel's place."""
    ends = np.array([point[:2] for limb in limbs for point in (limb.start, limb.end)])
    corner = ends.min(axis=0) - 5
    columns, rows = np.ceil((ends.max(axis=0) + 5 - corner) * pixels_per_cm).astype(int)
    xs, ys = (
        (corner[axis] + np.arange(count) / pixels_per_cm).astype(np.float32)
        for axis, count in enumerate((columns, rows))
    )
    height = np.full((rows, columns), _FAR, np.float32)
    part = np.zeros((rows, columns), np.uint8)
    for limb in limbs:
        count = 2 + int(3 * np.linalg.norm(limb.end - limb.start) / limb.end_radius)
        spheres = np.linspace([*limb.start, limb.start_radius], [*limb.end, limb.end_radius], count)
        for x, y, z, radius in spheres.tolist():
            across = slice(*xs.searchsorted([x - radius, x + radius]))
            down = slice(*ys.searchsorted([y - radius, y + radius]))
            rise = radius**2 - (xs[across] - x) ** 2 - (ys[down, None] - y) ** 2
            top = z + np.sqrt(np.maximum(rise, 0))
            nearer = (rise > 0) & (top > height[down, across])
            height[down, across][nearer] = top[nearer]
            part[down, across][nearer] = limb.part
    return height, part, corner


def _lighting(
    height: NDArray[np.float32],
    cloth: NDArray[np.bool_],
    look: Look,
    pixels_per_cm: float,
    rng: np.random.Generator,
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Diffuse light and highlights, each from 0 to about 1."""
    solid = (height > _FAR).astype(np.float32)

    def smoothed(cm: float) -> NDArray[np.float32]:
        total, weight = (
            cv2.GaussianBlur(layer, (0, 0), cm * pixels_per_cm) for layer in (height * solid, solid)
        )
        return np.asarray(total / np.maximum(weight, 1e-4), np.float32)

    cells = [max(2, round(side / pixels_per_cm / 1.6)) for side in height.shape]
    noise = rng.standard_normal(cells, np.float32)
    folds = np.abs(cv2.resize(noise, height.shape[::-1], interpolation=cv2.INTER_CUBIC))
    surface = smoothed(0.15) - folds * np.where(cloth, np.float32(0.3), np.float32(0.05))
    slope_y, slope_x = np.gradient(surface * pixels_per_cm)
    facing = (look.lamp[2] - look.lamp[0] * slope_x - look.lamp[1] * slope_y).clip(min=0)
    facing /= np.sqrt(1 + slope_x**2 + slope_y**2)
    in_the_open = np.exp(-0.7 * (smoothed(0.7) - smoothed(0.1)).clip(min=0))
    return (0.42 + 0.6 * facing) * in_the_open, look.gloss * facing**24 * ~cloth


def _unit(vector: Floats) -> Floats:
    return vector / max(float(np.linalg.norm(vector)), 1e-9)
