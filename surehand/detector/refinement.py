"""One cycle of self-training on unlabelled video: label, filter, train, evaluate."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np

from surehand.detector.boxes import CONFIDENT, Detections
from surehand.detector.evaluation import evaluate
from surehand.detector.filters import spatial_filter, tracking_filter
from surehand.detector.inference import Predictor
from surehand.detector.labels import apply_filter, make_labels
from surehand.detector.network import Detector, load_detector, save_detector
from surehand.detector.results import CycleOutcome, DetectorScore, Recipe, Stage
from surehand.detector.sampling import FRAME_RATE, Frames
from surehand.detector.training import Schedule, fine_tune
from surehand.detector.weights import TEACHER_INPUT_SIZE
from surehand.detector.workspace import Workspace
from surehand.errors import InputError
from surehand.progress import Progress, ignore_progress, part_of
from surehand.video.decoding import Video

TEACHER_FRAMES = 160
TEACHER_CONFIDENT = 0.4
CHECK_FRAMES = 60
FEW_CHECK_FRAMES = 20
SCHEDULES = {"teacher": Schedule(epochs=8), "detector": Schedule(epochs=5, learning_rate=2e-4)}


@dataclass(frozen=True)
class _Proposal:
    """Everything that a model saw in the training frames, down to faint guesses."""

    by: Literal["teacher", "detector"]
    frames: Frames
    boxes: list[Detections]


@dataclass(frozen=True)
class _Check:
    """Held-out frames with boxes that do not come from the detector being trained."""

    frames: Frames
    hands: list[Detections]

    def score(self, detector: Detector) -> DetectorScore:
        return evaluate(Predictor.of(detector), self.frames.images(), self.hands)


def run_cycle(
    videos: Sequence[Path],
    *,
    names: Sequence[str],
    number: int,
    weights: Path,
    out: Path,
    work_dir: Path,
    recipe: Recipe = "default",
    backbone: Path | None = None,
    cache_dir: Path | None = None,
    on_stage: Callable[[Stage], None] = lambda _stage: None,
    progress: Progress = ignore_progress,
) -> CycleOutcome:
    """Train from `weights`, write the result to `out`, and score both on held-out frames.

    All cycles of a refinement share `work_dir`. A cycle may be killed at any moment and run again.
    `cache_dir` is not used: a cycle runs too few frames to repay converting its detectors.
    """
    on_stage("labelling")
    detector = load_detector(weights)
    workspace = Workspace(
        work_dir,
        [Video(path, name=name) for path, name in zip(videos, names, strict=True)],
        long_side=max(TEACHER_INPUT_SIZE, detector.spec.input_size),
        backbone=backbone,
    )
    training, held_out = workspace.frames(part_of(progress, 0, 0.08)).split()
    check = _check(workspace, held_out, part_of(progress, 0.08, 0.18))
    labelling = part_of(progress, 0.18, 0.4)
    proposal = (
        _ask_teacher(workspace, training, detector, labelling)
        if recipe == "default" and number == 1
        else None
    ) or _ask_detector(detector, training, labelling)

    on_stage("filtering")
    labelled, nearby, kept = _filter(proposal)
    labels = make_labels(kept, proposal.boxes)
    usable = np.flatnonzero([len(label.hands) for label in labels])

    on_stage("training")
    tuned = fine_tune(
        detector,
        proposal.frames[usable].images(),
        [labels[index] for index in usable],
        SCHEDULES[proposal.by],
        seed=number,
        progress=part_of(progress, 0.4, 0.95),
    )
    save_detector(tuned, out)

    on_stage("evaluating")
    outcome = CycleOutcome(
        number=number,
        recipe=recipe,
        labelled_by=proposal.by,
        checked_against="teacher" if check else None,
        frames_labelled=len(proposal.frames),
        boxes_labelled=_count(labelled),
        boxes_dropped_by_spatial_filter=_count(labelled) - _count(nearby),
        boxes_dropped_by_tracking_filter=_count(nearby) - _count(kept),
        frames_kept=len(usable),
        boxes_kept=_count(kept),
        frames_missing_a_hand=sum(labels[index].may_miss_a_hand for index in usable),
        frames_checked=len(check.frames) if check else 0,
        before=check.score(detector) if check else None,
        after=check.score(tuned) if check else None,
        notes=list(_notes(workspace, check)),
    )
    progress(1)
    return outcome


def _check(workspace: Workspace, held_out: Frames, progress: Progress) -> _Check | None:
    frames = held_out.spread(CHECK_FRAMES)
    boxes = workspace.teacher_boxes("check", frames, progress) or []
    hands = [found.at_least(TEACHER_CONFIDENT) for found in boxes]
    return _Check(frames, hands) if _count(hands) else None


def _ask_teacher(
    workspace: Workspace, training: Frames, student: Detector, progress: Progress
) -> _Proposal | None:
    # Neighbouring frames teach much the same, and the teacher is slow.
    frames = training.spread(min(TEACHER_FRAMES, (len(training) + 1) // 2))
    boxes = workspace.teacher_boxes("training", frames, progress)
    if boxes is None:
        return None
    hand = student.spec.hand_classes()[0]
    return _Proposal("teacher", frames, [Detections.of(b.xyxy, b.confidence, hand) for b in boxes])


def _ask_detector(detector: Detector, frames: Frames, progress: Progress) -> _Proposal:
    boxes = list(Predictor.of(detector).detect(frames.images(progress)))
    return _Proposal("detector", frames, boxes)


def _filter(proposal: _Proposal) -> tuple[list[Detections], list[Detections], list[Detections]]:
    """The confident boxes, those that the spatial filter leaves, and those that both leave."""
    threshold = TEACHER_CONFIDENT if proposal.by == "teacher" else CONFIDENT
    labelled = [found.at_least(threshold) for found in proposal.boxes]
    if not _count(labelled):
        raise InputError(
            f"The {proposal.by} found no hands in these videos, so there is nothing to learn from. "
            "Choose videos in which hands are in view and well lit."
        )
    if proposal.by == "teacher":  # Its frames are too far apart for filters that follow motion.
        return labelled, labelled, labelled
    nearby = apply_filter(spatial_filter, labelled, proposal.frames.run)
    kept = apply_filter(
        partial(tracking_filter, frame_rate=FRAME_RATE), nearby, proposal.frames.run
    )
    if not _count(kept):
        raise InputError(
            f"None of the detector's {_count(labelled)} boxes passed the filters: they were "
            "scattered or fleeting. Choose videos in which hands stay in view for a few seconds."
        )
    return labelled, nearby, kept


def _notes(workspace: Workspace, check: _Check | None) -> Iterator[str]:
    if reason := workspace.why_no_teacher:
        yield f"There is no teacher, because {reason}. The detector learnt from its own labels."
    elif check is None:
        yield "The teacher found no hands in the held-out frames."
    if check is None:
        yield "Nothing independent checked this cycle, so it may have made the detector worse."
    elif len(check.frames) < FEW_CHECK_FRAMES:
        yield f"The check rests on only {len(check.frames)} frames. More video would firm it up."


def _count(frames: Sequence[Detections]) -> int:
    return sum(map(len, frames))
