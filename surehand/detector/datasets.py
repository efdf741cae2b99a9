"""Labelled pictures in YOLO's layout: `images/NAME.jpg` beside `labels/NAME.txt`."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from surehand.detector.boxes import Detections
from surehand.errors import InputError
from surehand.video.decoding import Image

IMAGE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff"}

# Labelling tools round, and so overshoot the edge a little.
_EDGE_SLACK = 0.05


@dataclass(frozen=True)
class Example:
    path: Path
    hands: Detections

    def image(self) -> Image:
        content = np.fromfile(self.path, np.uint8)
        image = cv2.imdecode(content, cv2.IMREAD_COLOR_RGB) if len(content) else None
        if image is None:
            raise InputError(f"{self.path.name} is not a readable picture. Replace or remove it.")
        return np.asarray(image)


def read_dataset(folder: Path, *, name: str) -> list[Example]:
    """A picture with no label file shows no hands, as YOLO has it."""
    images, labels = folder / "images", folder / "labels"
    paths = sorted(
        path
        for path in images.rglob("*")
        if path.suffix.lower() in IMAGE_SUFFIXES and not path.name.startswith(".")
    )
    if not paths:
        raise InputError(f"{name} has no pictures. It needs the folders images/ and labels/.")
    examples = [
        Example(path, _read_labels((labels / path.relative_to(images)).with_suffix(".txt")))
        for path in paths
    ]
    if not any(example.hands for example in examples):
        raise InputError(f"{name} has no boxes. Put labels/NAME.txt beside each images/NAME.jpg.")
    return examples


def _read_labels(path: Path) -> Detections:
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.exists() else ""
    boxes, classes = [], []
    for number, line in enumerate(text.splitlines(), start=1):
        if fields := line.split():
            try:
                classes.append(int(fields[0]))
                boxes.append(_box([float(field) for field in fields[1:]]))
            except ValueError as error:
                raise InputError(
                    f"Line {number} of {path.name} is not a YOLO box or polygon. Write a class "
                    "number, then coordinates as shares of the picture, from 0 to 1."
                ) from error
    return Detections.of(boxes, class_id=classes)


def _box(values: list[float]) -> list[float]:
    points = np.reshape(values, (-1, 2))
    if len(points) < 2 or not (np.abs(points - 0.5) <= 0.5 + _EDGE_SLACK).all():
        raise ValueError("too few points, or points outside the picture")
    if len(points) == 2:
        centre, size = points
        points = np.array([centre - size / 2, centre + size / 2])
    return [*points.min(axis=0).clip(0, 1), *points.max(axis=0).clip(0, 1)]
