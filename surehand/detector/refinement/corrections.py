"""Frames that people have labelled, and keeping them on one side of the split."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from surehand.detector.data.reading import read_dataset
from surehand.detector.refinement.results import ENOUGH_CHECKED_FRAMES
from surehand.detector.refinement.sampling import Frames, evenly
from surehand.detector.refinement.stills import Corners, FrameUse
from surehand.detector.training.evaluation import reference_boxes
from surehand.detector.weights import DetectorSpec
from surehand.errors import InputError
from surehand.geometry.boxes import Detections, centres
from surehand.geometry.images import Image
from surehand.geometry.jpeg import from_jpeg
from surehand.geometry.warping import scale_to
from surehand.video.privacy.markings import Masks

MOST_CHECKS = 120


@dataclass(frozen=True, eq=False)
class Correction:
    image: Image
    boxes: Detections
    use: FrameUse
    moment: tuple[int, float] | None = None
    """The video's place in the refinement's list, and the time in it; None if it is not listed."""

    @classmethod
    def from_still(
        cls,
        jpeg: bytes,
        boxes: Sequence[Corners],
        use: FrameUse,
        *,
        masks: Masks,
        moment: tuple[int, float] | None = None,
    ) -> Self:
        """A hand that was marked before a mask covered it must not teach that masks are hands."""
        marked = Detections.of(boxes)
        hidden = np.array([masks.hide(x, y) for x, y in centres(marked.xyxy)], bool)
        return cls(from_jpeg(jpeg), marked[~hidden], use, moment)


def split_around(frames: Frames, corrections: Sequence[Correction]) -> tuple[Frames, Frames]:
    """The frames to train on and those held out, less any beside a correction of the other use."""
    clear = np.ones(len(frames), bool)
    for each in corrections:
        if each.moment:
            clear &= ~frames.near(*each.moment) | (frames.held_out == (each.use == "validation"))
    return frames[np.flatnonzero(clear)].split()


def read_checks(folder: Path, spec: DetectorSpec, *, name: str) -> list[Correction]:
    """A spread of a dataset's pictures, to score cycles on and never to train on."""
    examples = read_dataset(folder, name=name)
    examples = [examples[index] for index in evenly(len(examples), MOST_CHECKS)]
    if (labelled := sum(bool(each.hands) for each in examples)) < ENOUGH_CHECKED_FRAMES:
        raise InputError(
            f"Only {labelled} pictures of {name} have a box, which is too few to choose a cycle "
            f"by. Label at least {ENOUGH_CHECKED_FRAMES}."
        )
    return [
        Correction(scale_to(example.image(), spec.input_size), boxes, "validation")
        for example, boxes in zip(examples, reference_boxes(examples, spec, name=name), strict=True)
    ]
