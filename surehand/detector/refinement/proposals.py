"""Who labels which frames in a cycle: the teacher a varied sample, or the detector all of them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from surehand.detector.refinement.sampling import Frames
from surehand.detector.refinement.workspace import Workspace
from surehand.geometry.boxes import CONFIDENT, Detections, iou
from surehand.progress import Progress

TEACHER_FRAMES = 160
SECOND_OPINIONS = 32
"""How many more frames the teacher looks at in each later cycle."""
TEACHER_CONFIDENT = 0.4


@dataclass(frozen=True)
class Proposal:
    """Everything that a model saw in some training frames, down to faint guesses."""

    by: Literal["teacher", "detector"]
    frames: Frames
    boxes: list[Detections]
    student: list[Detections]
    """What the detector being trained saw in the same frames."""

    def confident(self) -> list[Detections]:
        threshold = TEACHER_CONFIDENT if self.by == "teacher" else CONFIDENT
        return [found.at_least(threshold) for found in self.boxes]


def ask_teacher(
    workspace: Workspace, own: Proposal, *, number: int, hand_class: int, progress: Progress
) -> Proposal | None:
    """A varied sample, and after cycle 1 also the frames of which the detector is least sure."""
    # Neighbouring frames teach much the same, and the teacher is slow.
    chosen = own.frames.varied(min(TEACHER_FRAMES, (len(own.frames) + 1) // 2))
    if number > 1:
        chosen = np.union1d(chosen, np.flatnonzero(workspace.seen_by_teacher(own.frames)))
        unseen = np.setdiff1d(np.arange(len(own.frames)), chosen)
        least_sure = unseen[np.argsort(-uncertainty(own.boxes)[unseen], kind="stable")]
        chosen = np.union1d(chosen, least_sure[:SECOND_OPINIONS])
    boxes = workspace.teacher_boxes(own.frames[chosen], progress)
    if boxes is None:
        return None
    hands = [found.as_class(hand_class) for found in boxes]
    return Proposal("teacher", own.frames[chosen], hands, [own.boxes[index] for index in chosen])


def uncertainty(boxes: list[Detections]) -> NDArray[np.float64]:
    """For each frame: 1 for each box more or fewer than usual, and up to 1 for each unsure box."""
    counts = np.array([len(found.at_least(CONFIDENT)) for found in boxes])
    unsure = [(1 - np.abs(2 * found.confidence - 1)).sum() for found in boxes]
    return np.asarray(np.abs(counts - np.median(counts)) + unsure, np.float64)


def disagreement(student: list[Detections], labels: list[Detections]) -> NDArray[np.float64]:
    """For each frame: 0 when the confident boxes are the labels, and 1 when none overlaps."""
    shares = []
    for found, wanted in zip(student, labels, strict=True):
        overlap = iou(found.at_least(CONFIDENT).xyxy, wanted.xyxy)
        best = np.concatenate([overlap.max(axis, initial=0) for axis in (0, 1)])
        shares.append(1 - best.mean() if len(best) else 0)
    return np.array(shares, np.float64)
