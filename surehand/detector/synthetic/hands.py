"""Domain-randomised hands, after HaDR: the hand model in any pose, colour, light and place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from surehand.arrays import Floats
from surehand.detector.data.examples import (
    Annotation,
    ImageDataset,
    LabelledImage,
    Picture,
    Shares,
    polygons_of,
)
from surehand.detector.data.scenes import hold_out
from surehand.detector.synthetic.hand_model import Pose, landmarks, turned
from surehand.detector.synthetic.hand_rendering import (
    Colour,
    Look,
    Sprite,
    render_decoy,
    render_hand,
)
from surehand.detector.synthetic.painting import any_shade, splatter
from surehand.detector.synthetic.style import RGB
from surehand.errors import InputError
from surehand.geometry.images import Image
from surehand.geometry.jpeg import to_jpeg
from surehand.progress import Progress, ignore_progress, reporting

PICTURE_SIZE = 320

_SKIN = [(240, 200, 175), (215, 165, 135), (190, 140, 115), (150, 105, 75), (100, 68, 50)]
_HAND_CM = 17


class PosedHand(NamedTuple):
    sprite: Sprite
    landmarks: Floats | None
    """In the sprite's pixels. None for a decoy, which keeps colour from meaning a hand."""


def random_figure(side: int, seed: Sequence[int]) -> PosedHand:
    """A hand, or one time in six a decoy, of a size that suits a picture of `side` pixels."""
    rng = np.random.default_rng(seed)
    scale = side * np.exp(rng.uniform(np.log(0.17), np.log(0.6))) / _HAND_CM
    look, folds = _random_look(rng), int(rng.integers(2**31))
    if rng.random() < 1 / 6:
        return PosedHand(render_decoy(look, pixels_per_cm=scale, seed=folds), None)
    index, middle, ring, little = (
        rng.random() + rng.uniform(-0.05, 0.15) * np.arange(4) + rng.normal(0, 0.1, 4)
    ).clip(0, 1)
    points = turned(
        landmarks(Pose((index, middle, ring, little), pinch=rng.random())),
        roll=rng.uniform(-180, 180),
        pitch=rng.uniform(-45, 45),
        heading=rng.uniform(-180, 180),
    )
    points *= rng.uniform(0.88, 1.08) * np.array([rng.choice([-1, 1]), 1, 1])
    sprite = render_hand(points, look, pixels_per_cm=scale, arm_cm=rng.uniform(18, 32), seed=folds)
    if rng.random() < 0.2:
        splatter(sprite.rgba[..., :3], sprite.hand * np.uint8(255), rng)
    return PosedHand(sprite, points[:, :2] * scale + sprite.origin)


def _random_look(rng: np.random.Generator) -> Look:
    skin: Colour = _SKIN[rng.integers(len(_SKIN))]
    lamp = np.array([*rng.uniform(-0.9, 0.9, 2), rng.uniform(0.4, 1)])
    x, y, z = (lamp / np.linalg.norm(lamp)).tolist()
    return Look(
        glove=skin if rng.random() < 0.25 else any_shade(list(RGB), rng),
        sleeve=skin if rng.random() < 0.35 else any_shade(list(RGB), rng),
        instrument_cm=rng.uniform(5, 13) * (rng.random() < 0.6),
        lamp=(x, y, z),
        gloss=rng.uniform(0, 0.5) ** 2,
    )


def add_figure(
    picture: Image, hands: Sequence[Annotation], figure: PosedHand, rng: np.random.Generator
) -> list[Annotation]:
    """Draw a figure at random, in place, unless it finds no place that leaves `hands` in view."""
    sprite, size = figure.sprite, np.array(picture.shape[1::-1])
    box = sprite.box.reshape(2, 2)
    margin = np.minimum(0.3 * (box[1] - box[0]), size / 2)
    for _ in range(4):
        corner = (rng.uniform(margin, size - margin) - box.mean(axis=0)).round().astype(int)
        shift = np.column_stack([np.eye(2), corner])
        cover = cv2.warpAffine(sprite.rgba[..., 3], shift, picture.shape[1::-1]) / 255
        if all(_mean_within(cover, hand.corners) < 0.25 for hand in hands):
            break
    else:
        return list(hands)
    shadow = cv2.blur(np.roll(cover, rng.integers(-6, 7, 2), (0, 1)), (size.max() // 16,) * 2)
    picture[:] = picture * (1 - rng.uniform(0, 0.5) * shadow[..., None])
    sprite.paste(picture, corner)
    visible = cv2.warpAffine(sprite.hand.astype(np.uint8), shift, picture.shape[1::-1])
    if figure.landmarks is None or not (outline := polygons_of(visible > 0)):
        return list(hands)
    drawn = replace(Annotation.outlined(outline), landmarks=(figure.landmarks + corner) / size)
    return [*hands, drawn]


def _mean_within(values: np.ndarray, corners: Shares) -> float:
    (left, top), (right, bottom) = (corners * (np.array(values.shape[::-1]) - 1)).astype(int)
    return float(values[top : bottom + 1, left : right + 1].mean())


def synthetic_pictures(
    count: int,
    photographs: ImageDataset | None = None,
    *,
    seed: int = 0,
    progress: Progress = ignore_progress,
) -> Iterator[Picture]:
    """Hands on photographs without people, or else on random shapes. A photograph is a scene."""
    if photographs and photographs.classes:
        raise InputError(f"{photographs.name} has boxes. Backgrounds must show no hands.")
    backgrounds = photographs.examples if photographs else []
    scenes = [f"background {at % (len(backgrounds) or count)}" for at in range(count)]
    held_out = hold_out(scenes)
    for at, scene in enumerate(reporting(scenes, progress)):
        rng = np.random.default_rng([seed, at])
        behind = backgrounds[at % len(backgrounds)].image() if backgrounds else _shapes(rng)
        picture, hands = _square_of(behind, rng), list[Annotation]()
        for number in range(rng.integers(1, 4)):
            figure = random_figure(PICTURE_SIZE, [seed, at, number + 1])
            hands = add_figure(picture, hands, figure, rng)
        yield LabelledImage(Path(f"{at:06}.jpg"), hands, scene, scene in held_out), to_jpeg(picture)


def _square_of(image: Image, rng: np.random.Generator) -> Image:
    side = max(1, round(min(image.shape[:2]) * rng.uniform(0.5, 1)))
    top, left = (rng.integers(length - side + 1) for length in image.shape[:2])
    square = np.rot90(image[top : top + side, left : left + side], rng.choice(4))
    return np.asarray(cv2.resize(square, (PICTURE_SIZE,) * 2, interpolation=cv2.INTER_AREA))


def _shapes(rng: np.random.Generator) -> Image:
    colours = rng.integers(0, 256, (3, 3, 3), np.uint8)
    picture = cv2.resize(colours, (PICTURE_SIZE,) * 2, interpolation=cv2.INTER_CUBIC)
    for _ in range(rng.integers(5, 30)):
        corners = rng.uniform(0, PICTURE_SIZE, 2) + rng.normal(0, rng.uniform(8, 70), (4, 2))
        colour = rng.integers(0, 256, 3).tolist()
        cv2.fillPoly(picture, [corners.astype(np.int32)], colour, cv2.LINE_AA)
    return np.asarray((picture + rng.normal(0, 5, picture.shape)).clip(0, 255), np.uint8)
