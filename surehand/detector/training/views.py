"""What a detector is shown in pre-training: a dataset's picture, varied beyond recognition."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.detector.data.examples import HAND, Annotation, Shares, mask_of
from surehand.detector.synthetic.gloving import add_gloves
from surehand.detector.synthetic.hands import PosedHand, add_figure
from surehand.detector.synthetic.painting import any_shade, paint, splatter
from surehand.detector.synthetic.style import RGB, GloveStyle
from surehand.detector.training.augmentation import relight
from surehand.geometry.images import Image
from surehand.geometry.warping import Warp, box_around, is_visible

HAND_SIZES = (0.13, 0.7)
"""The range of a hand's long side in a view, as a share of the view's."""
PICTURE_SIZES = (0.45, 3.0)
"""The same for the whole picture, which takes precedence."""


class View(NamedTuple):
    picture: Image
    annotations: list[Annotation]
    slivers: list[Shares]
    """The corners of what the view's edge cuts too much of to be learnt either way."""


def random_view(
    image: Image, annotations: Sequence[Annotation], side: int, rng: np.random.Generator
) -> View:
    """A square view about one of the boxes: zoomed, mirrored, stretched and turned."""
    size = np.array(image.shape[1::-1])
    focus = annotations[rng.choice(len(annotations))].corners if annotations else None
    low, high = (np.array([[0.35] * 2, [0.65] * 2]) if focus is None else focus) * size
    wanted = np.exp(rng.uniform(*np.log(HAND_SIZES))) / max((high - low).max(), 1)
    zoom = side * np.clip(wanted, *np.divide(PICTURE_SIZES, size.max()))
    reach = side / 2 / zoom
    margin = np.minimum(0.8 * reach, size / 2)
    centre = ((low + high) / 2 + rng.uniform(-0.7, 0.7, 2) * reach).clip(margin, size - margin)

    # A box stays tight through quarter turns only. An outline does through any.
    angle = rng.choice(4) * np.pi / 2 * (rng.random() < 0.6)
    if all(each.outline for each in annotations) and rng.random() < 0.5:
        angle = rng.uniform(0, 2 * np.pi)
    stretch = np.exp(rng.uniform(-0.12, 0.12))
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    linear = zoom * turn @ np.diag([stretch * rng.choice([-1, 1]), 1 / stretch])
    warp = Warp(linear, side / 2 - linear @ centre, (image.shape[1], image.shape[0]), (side, side))
    smooth = cv2.GaussianBlur(image, (0, 0), 0.35 / zoom) if zoom < 0.6 else image

    view = View(warp.image(np.asarray(smooth)), [], [])
    for each in annotations:
        outline = [warp.points(polygon) for polygon in each.outline]
        whole = box_around(np.vstack(outline) if outline else warp.points(each.corners))
        corners = whole.clip(0, 1).reshape(2, 2).astype(float)
        if is_visible(whole):
            view.annotations.append(replace(each, corners=corners, outline=outline, landmarks=None))
        else:
            view.slivers.append(corners)
    return view


def augment_plainly(view: View, rng: np.random.Generator) -> View:
    grey = cv2.cvtColor(cv2.cvtColor(view.picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    saturation = rng.uniform(0.5, 1.4)
    picture = cv2.addWeighted(view.picture, saturation, grey, 1 - saturation, 0)
    return view._replace(picture=relight(np.asarray(picture), rng))


def augment_fully(
    view: View, any_figure: Callable[[], PosedHand] | None, rng: np.random.Generator
) -> View:
    """The starter's augmentation. Without `any_figure`, no synthetic hands are added."""
    picture, annotations = view.picture, view.annotations
    hands = [each for each in annotations if each.kind == HAND]
    if all(each.outline for each in annotations):
        _drape(picture, annotations, rng)
        if rng.random() < 0.75:
            picture = add_gloves(picture, hands, GloveStyle(opacity=rng.uniform(0.55, 1)), rng)
    elif rng.random() < 0.25:
        picture = np.ascontiguousarray(picture[..., rng.permutation(3)])
    for chance in (0.4 if annotations else 0.9, 0.3):
        if any_figure and rng.random() < chance:
            annotations = add_figure(picture, annotations, any_figure(), rng)
    for hand in hands[:2]:
        if rng.random() < 0.35:
            _instrument(picture, hand, rng)
    return augment_plainly(View(_filmed(picture, rng), annotations, view.slivers), rng)


def _drape(picture: Image, annotations: Sequence[Annotation], rng: np.random.Generator) -> None:
    """Glove colours and blood away from the hands, so that colour alone means nothing."""
    outlines = [polygon for each in annotations for polygon in each.outline]
    elsewhere = ~mask_of(outlines, picture.shape)
    if rng.random() < 0.45:
        cloth = _smooth_noise(picture, 5, rng) > rng.uniform(-0.8, 0.9)
        paint(picture, elsewhere * cloth, any_shade(list(RGB), rng), rng.uniform(0.6, 1))
    if rng.random() < 0.2:
        splatter(picture, elsewhere * (_smooth_noise(picture, 5, rng) > 0.4), rng)


def _instrument(picture: Image, hand: Annotation, rng: np.random.Generator) -> None:
    side = len(picture)
    start, end = ((hand.corners.mean(axis=0) + rng.normal(0, 0.15, (2, 2))) * side).astype(int)
    width = max(1, round(side * rng.uniform(0.005, 0.02)))
    cv2.line(picture, start.tolist(), end.tolist(), (rng.uniform(25, 215),) * 3, width, cv2.LINE_AA)


def _filmed(picture: Image, rng: np.random.Generator) -> Image:
    """Theatre lamps, defocus and a sensor's noise."""
    light = picture.astype(np.float32)
    if rng.random() < 0.4:
        light *= np.exp(_smooth_noise(picture, 4, rng) * rng.uniform(0, 0.5))[..., None]
    if rng.random() < 0.25:
        light[:] = cv2.GaussianBlur(light, (0, 0), rng.uniform(0.4, 1.1))
    if rng.random() < 0.3:
        light += rng.standard_normal(light.shape, np.float32) * rng.uniform(0, 8)
    return np.asarray(light.clip(0, 255), np.uint8)


def _smooth_noise(picture: Image, cells: int, rng: np.random.Generator) -> NDArray[np.float32]:
    noise = rng.standard_normal((cells, cells), np.float32)
    return np.asarray(cv2.resize(noise, picture.shape[1::-1], interpolation=cv2.INTER_CUBIC))
