"""One cycle of self-training on unlabelled video: label, filter, train, evaluate."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from surehand.detector.inference.predictor import Predictor
from surehand.detector.network import load_detector, save_detector
from surehand.detector.refinement import still_selection
from surehand.detector.refinement.corrections import Correction, split_around
from surehand.detector.refinement.guard import Check, check_by_people, check_by_teacher
from surehand.detector.refinement.label_filters import count, filter_labels
from surehand.detector.refinement.proposals import Proposal, ask_teacher
from surehand.detector.refinement.results import (
    CycleOutcome,
    PaperFilters,
    RefinementRecipe,
    RefinementStage,
)
from surehand.detector.refinement.stills import FrameUse, Still, StillKind
from surehand.detector.refinement.training_plan import plan_training
from surehand.detector.refinement.workspace import Workspace
from surehand.detector.weights import TEACHER_INPUT_SIZE
from surehand.errors import InputError
from surehand.progress import Progress, ignore_progress, part_of
from surehand.video.info import VideoLimits
from surehand.video.io.decoding import DEFAULT_LIMITS, VideoReader
from surehand.video.privacy.masking import Masker

FEW_CHECK_FRAMES = 20


@dataclass(frozen=True)
class RefinementSetup:
    """What all the cycles of one refinement have in common."""

    videos: Sequence[Path]
    names: Sequence[str]
    work_dir: Path
    recipe: RefinementRecipe = "default"
    filters: PaperFilters = "both"
    """For the paper's recipe."""
    corrections: Sequence[Correction] = ()
    backbone: Path | None = None
    masker: Masker | None = None
    limits: VideoLimits = DEFAULT_LIMITS


@dataclass(frozen=True)
class CycleResult:
    outcome: CycleOutcome
    stills: list[tuple[StillKind, Still]]
    for_review: dict[FrameUse, list[Still]]
    """The frames that people's labels would help most, best first."""


def run_cycle(
    setup: RefinementSetup,
    *,
    number: int,
    weights: Path,
    out: Path,
    on_stage: Callable[[RefinementStage], None] = lambda _stage: None,
    progress: Progress = ignore_progress,
) -> CycleResult:
    """Train from `weights`, write the result to `out`, and score both on held-out frames.

    A cycle may be killed at any moment and run again.
    """
    on_stage("labelling")
    detector = load_detector(weights)
    spec = detector.spec
    workspace = Workspace(
        setup.work_dir,
        [
            VideoReader(path, name=name, limits=setup.limits)
            for path, name in zip(setup.videos, setup.names, strict=True)
        ],
        long_side=max(TEACHER_INPUT_SIZE, spec.input_size),
        backbone=setup.backbone,
        masker=setup.masker,
    )
    sample = workspace.frames(part_of(progress, 0, 0.06))
    training, held_out = split_around(sample, setup.corrections)
    if not len(training):
        raise InputError("All this footage is held out to check the result. Add more video.")
    check = check_by_people(setup.corrections)
    if spec.finds_hands and not check:
        check = check_by_teacher(workspace, training, held_out, part_of(progress, 0.06, 0.18))
    with_teacher = spec.finds_hands and setup.recipe == "default"
    student = Predictor.of(detector, every_class=not with_teacher)
    seen = list(student.detect(training.images(part_of(progress, 0.18, 0.26))))
    proposal = Proposal("detector", training, seen, seen)
    labelled_at = 0.26
    if with_teacher:
        labelled_at = 0.58
        hand, asking = spec.hand_classes()[0], part_of(progress, 0.26, labelled_at)
        taught = ask_teacher(workspace, proposal, number=number, hand_class=hand, progress=asking)
        proposal = taught or proposal

    on_stage("filtering")
    sought = "hands" if spec.finds_hands else "objects of its classes"
    filtered = filter_labels(proposal, setup.recipe, setup.filters, sought=sought)
    plan = plan_training(
        proposal, filtered.labels, setup.corrections, recipe=setup.recipe, number=number
    )

    on_stage("training")
    tuned = plan.train(detector, seed=number, progress=part_of(progress, labelled_at, 0.97))
    save_detector(tuned, out)

    on_stage("evaluating")
    outcome = CycleOutcome(
        number=number,
        recipe=setup.recipe,
        labelled_by=proposal.by,
        checked_against=check.against if check else None,
        frames_labelled=len(proposal.frames),
        boxes_labelled=count(filtered.confident),
        boxes_dropped_by_spatial_filter=count(filtered.confident) - count(filtered.nearby),
        boxes_dropped_by_tracking_filter=count(filtered.nearby) - count(filtered.steady),
        boxes_added_in_gaps=count(filtered.added),
        frames_kept=len(plan.labels),
        boxes_kept=count([label.hands for label in plan.labels]),
        frames_missing_a_hand=sum(label.may_miss_a_hand for label in plan.labels),
        frames_without_boxes=sum(not label.hands for label in filtered.labels),
        frames_disputed=plan.disputed,
        frames_corrected=len(plan.corrections),
        frames_checked=len(check.images) if check else 0,
        before=check.score(detector) if check else None,
        after=check.score(tuned) if check else None,
        notes=list(_notes(workspace, check, finds_hands=spec.finds_hands)),
    )
    tuned_student = Predictor.of(tuned, every_class=not with_teacher)
    stills = list(still_selection.examples(proposal.frames, filtered))
    stills += [("clip", still) for still in still_selection.clip(held_out, student, tuned_student)]
    for_review: dict[FrameUse, list[Still]] = {}
    if spec.finds_hands:
        # Held-out frames are scarce, so they claim their moments first.
        for_review["validation"] = still_selection.worth_checking(held_out, Predictor.of(tuned))
        for_review["training"] = list(still_selection.worth_correcting(proposal, filtered))
    progress(1)
    return CycleResult(outcome, stills, for_review)


def _notes(workspace: Workspace, check: Check | None, *, finds_hands: bool) -> Iterator[str]:
    if not finds_hands:
        yield "The teacher knows only hands, so this detector learnt from its own labels."
    elif reason := workspace.why_no_teacher:
        yield f"There is no teacher, because {reason}. The detector learnt from its own labels."
    elif check is None:
        yield "The teacher found no hands in the held-out frames."
    if check is None:
        yield "Nothing independent checked this cycle, so it may have made the detector worse."
    elif len(check.images) < FEW_CHECK_FRAMES:
        more = "More video" if check.against == "teacher" else "Reviewing more"
        yield f"The check rests on only {len(check.images)} frames. {more} would firm it up."
