"""A few small pictures of a dataset, kept apart so that gloves can be tried on them at once."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from pydantic import ConfigDict

from surehand.detector.data.examples import Annotation, ImageDataset
from surehand.detector.data.summary import MAX_SAMPLES
from surehand.detector.synthetic.gloving import add_gloves, can_wear_gloves
from surehand.detector.synthetic.style import GloveStyle
from surehand.geometry.images import Image, fit
from surehand.geometry.jpeg import from_jpeg, to_jpeg
from surehand.values import Value

LONG_SIDE = 480

_Polygon = list[tuple[float, float]]


class _Shape(Value):
    corners: _Polygon
    outline: list[_Polygon]
    landmarks: _Polygon | None

    def annotation(self) -> Annotation:
        return replace(
            Annotation.around(self.corners),
            outline=[np.array(polygon) for polygon in self.outline],
            landmarks=np.array(self.landmarks) if self.landmarks else None,
        )


class _Samples(Value):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format_version: Literal[1] = 1
    pictures: list[tuple[bytes, list[_Shape]]]


def save_samples(dataset: ImageDataset, path: Path) -> None:
    """Spread over the pictures that can wear gloves, if there are enough of those."""
    examples = dataset.targets()
    wearing = [
        e for e in examples if any(can_wear_gloves(each, GloveStyle()) for each in e.annotations)
    ]
    examples = wearing if len(wearing) >= MAX_SAMPLES else examples
    pictures = []
    for example in examples[:: max(1, len(examples) // MAX_SAMPLES)][:MAX_SAMPLES]:
        image = example.image()
        size = fit(image.shape[1], image.shape[0], LONG_SIDE)
        small = np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)
        shapes = [_Shape.model_validate(each, from_attributes=True) for each in example.annotations]
        pictures.append((to_jpeg(small), shapes))
    path.write_text(_Samples(pictures=pictures).model_dump_json())


def labelled_sample(path: Path, index: int) -> bytes:
    """A JPEG with its boxes, outlines and landmarks drawn on."""
    picture, hands = _sample(path, index)
    size = picture.shape[1::-1]
    for colour, width in (((0, 0, 0), 3), ((255, 235, 60), 2)):
        for hand in hands:
            low, high = (hand.corners * size).astype(int).tolist()
            cv2.rectangle(picture, low, high, colour, width)
            outline = [(polygon * size).astype(np.int32) for polygon in hand.outline]
            cv2.polylines(picture, outline, True, colour, width - 1, cv2.LINE_AA)
            for point in [] if hand.landmarks is None else (hand.landmarks * size).astype(int):
                cv2.circle(picture, point.tolist(), 1, colour, width)
    return to_jpeg(picture)


def gloved_sample(path: Path, index: int, style: GloveStyle) -> bytes:
    return to_jpeg(add_gloves(*_sample(path, index), style, np.random.default_rng(index)))


def _sample(path: Path, index: int) -> tuple[Image, list[Annotation]]:
    jpeg, shapes = _Samples.model_validate_json(path.read_bytes()).pictures[index]
    picture = from_jpeg(jpeg)
    return np.asarray(picture), [shape.annotation() for shape in shapes]
