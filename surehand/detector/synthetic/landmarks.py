"""Landmarks for hands that have only a box, from a model in a file that the user names.

The model takes one square RGB crop from 0 to 1. Its first output of 42 or 63 numbers is x, y and
perhaps depth in the crop's pixels, and its first single number, if any, is its confidence. This is
how MediaPipe's hand landmark models work.
"""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import openvino as ov

from surehand.detector.data.examples import LANDMARKS, Annotation, ImageDataset
from surehand.errors import InputError
from surehand.geometry.images import Image
from surehand.progress import Progress, ignore_progress, reporting

CROP = 1.5
"""The side of the crop, in long sides of the hand's box."""
MIN_CONFIDENCE = 0.5

_SIZES = (2 * LANDMARKS, 3 * LANDMARKS)


class LandmarkModel:
    def __init__(self, path: Path, *, name: str) -> None:
        with path.open("rb") as file:
            suffix = ".tflite" if file.read(8)[4:] == b"TFL3" else ".onnx"
        try:
            with tempfile.TemporaryDirectory() as folder:
                # OpenVINO goes by the extension, and alone in a folder the file can refer to none.
                copy = shutil.copyfile(path, Path(folder, "model").with_suffix(suffix))
                settings = {"INFERENCE_PRECISION_HINT": "f32", "ENABLE_MMAP": False}
                self._model = ov.Core().compile_model(copy, "CPU", settings)
            _, first, self._side, last = (
                axis.get_max_length() for axis in self._model.input().partial_shape
            )
            self._channels_first = (first, last) == (3, self._side)
            self._infer(np.zeros((self._side, self._side, 3), np.uint8))
        except (RuntimeError, ValueError, StopIteration) as error:
            raise InputError(
                f"{name} is not a landmark model. Give an ONNX or TFLite file that takes one "
                "square picture and returns a hand's 21 landmarks."
            ) from error

    def _infer(self, crop: Image) -> tuple[np.ndarray, float]:
        pixels = crop[None] / np.float32(255)
        outputs = self._model(pixels.transpose(0, 3, 1, 2) if self._channels_first else pixels)
        points = next(each for each in outputs.values() if each.size in _SIZES)
        confidence = next((each.item() for each in outputs.values() if each.size == 1), 1)
        return points.reshape(LANDMARKS, -1)[:, :2] / self._side, confidence

    def annotate(self, image: Image, hand: Annotation) -> Annotation:
        """Such models expect fingers that point up, so each quarter turn is tried.

        A guess that is unsure, or that does not fill the hand's box, is left out.
        """
        low, high = hand.corners * image.shape[1::-1]
        span = CROP * (high - low).max()
        corner = (low + high - span) / 2
        zoom = self._side / span
        cropping = np.column_stack([zoom * np.eye(2), -zoom * corner])
        crop = np.asarray(cv2.warpAffine(image, cropping, (self._side, self._side)), np.uint8)
        guesses = [self._infer(np.rot90(crop, turns)) for turns in range(4)]
        turns = int(np.argmax([confidence for _, confidence in guesses]))
        points, confidence = guesses[turns]
        for _ in range(turns):
            points = np.column_stack([1 - points[:, 1], points[:, 0]])
        points = corner + span * points
        astray = np.abs([points.min(axis=0) - low, points.max(axis=0) - high]) / (high - low)
        if confidence >= MIN_CONFIDENCE and astray.max() < 0.3:
            return replace(hand, landmarks=points / image.shape[1::-1])
        return hand


def with_landmarks(
    dataset: ImageDataset, model: LandmarkModel, progress: Progress = ignore_progress
) -> ImageDataset:
    """The dataset's own keypoints are kept."""
    examples, hands = [], dataset.target_classes
    for example in reporting(dataset.examples, progress):
        image = example.image()
        annotations = [
            model.annotate(image, each) if each.kind in hands and each.landmarks is None else each
            for each in example.annotations
        ]
        examples.append(replace(example, annotations=annotations))
    return replace(dataset, examples=examples)
