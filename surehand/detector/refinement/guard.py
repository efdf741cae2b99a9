"""The check of a cycle: held-out frames, with boxes that do not come from the detector."""

from collections.abc import Sequence
from dataclasses import dataclass

from surehand.detector.network import LoadedDetector
from surehand.detector.refinement.corrections import Correction
from surehand.detector.refinement.label_filters import require_boxes
from surehand.detector.refinement.proposals import TEACHER_CONFIDENT
from surehand.detector.refinement.results import ENOUGH_CHECKED_FRAMES, Reference
from surehand.detector.refinement.sampling import Frames
from surehand.detector.refinement.workspace import Workspace
from surehand.detector.training.evaluation import evaluate_detector
from surehand.detector.training.scores import DetectorScore
from surehand.geometry.boxes import Detections
from surehand.geometry.images import Image
from surehand.progress import Progress, ignore_progress

CHECK_FRAMES = 60


@dataclass(frozen=True)
class Check:
    against: Reference
    images: list[Image]
    boxes: list[Detections]

    def score(self, detector: LoadedDetector) -> DetectorScore:
        return evaluate_detector(detector, self.images, self.boxes)


def check_by_people(corrections: Sequence[Correction]) -> Check | None:
    held_out = [each for each in corrections if each.use == "validation"]
    if sum(bool(each.boxes) for each in held_out) < ENOUGH_CHECKED_FRAMES:
        return None
    return Check("people", [each.image for each in held_out], [each.boxes for each in held_out])


def check_by_teacher(
    workspace: Workspace, training: Frames, held_out: Frames, progress: Progress
) -> Check | None:
    frames = held_out.spread(CHECK_FRAMES)
    hands = _teachers_hands(workspace, frames, progress)
    if any(hands):
        return Check("teacher", list(frames.images()), hands)
    # Where there are no hands at all, the detector's own labels would teach it its mistakes.
    elsewhere = _teachers_hands(workspace, training.spread(CHECK_FRAMES), ignore_progress)
    require_boxes(elsewhere, by="teacher", sought="hands")
    return None


def _teachers_hands(workspace: Workspace, frames: Frames, progress: Progress) -> list[Detections]:
    """An empty list if there is no teacher."""
    boxes = workspace.teacher_boxes(frames, progress) or []
    return [found.at_least(TEACHER_CONFIDENT) for found in boxes]
