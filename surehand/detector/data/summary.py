"""What a dataset holds, in numbers."""

from typing import Literal

from surehand.values import Value

DatasetFormat = Literal["yolo", "coco", "masks", "egohands", "unlabelled"]
ExportFormat = Literal["yolo", "coco"]

MAX_SAMPLES = 6
"""How many of a dataset's pictures are kept for previews."""


class DatasetSummary(Value):
    read_as: DatasetFormat
    classes: list[str]
    pictures: int
    boxes: int
    boxes_with_outline: int
    boxes_with_landmarks: int
    scenes: int
    pictures_held_out: int
    """About a fifth, in whole scenes. None can be held out of a single scene."""
