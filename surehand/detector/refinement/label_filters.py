"""From a proposal to labels, keeping what each step dropped or added so that it can be shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from surehand.detector.refinement.continuity import gap_fillers, without_flickers
from surehand.detector.refinement.paper_filters import apply_filter, spatial_filter, tracking_filter
from surehand.detector.refinement.proposals import Proposal
from surehand.detector.refinement.results import PaperFilters, RefinementRecipe
from surehand.detector.refinement.sampling import FRAME_RATE
from surehand.detector.training.labels import Label, make_labels
from surehand.errors import InputError
from surehand.geometry.boxes import Detections

MIN_SHARE_WITH_BOXES = 0.1
"""Any model sees a stray hand in footage that has none, so fewer than this counts as none."""


@dataclass(frozen=True)
class FilteredLabels:
    """Each list has an entry for each of the proposal's frames."""

    confident: list[Detections]
    nearby: list[Detections]
    """Those that the spatial filter left."""
    steady: list[Detections]
    """Of those, the ones that tracking left."""
    added: list[Detections]
    labels: list[Label]


def filter_labels(
    proposal: Proposal, recipe: RefinementRecipe, filters: PaperFilters, *, sought: str
) -> FilteredLabels:
    """`sought` names what the detector finds, for the refusal of footage that shows none."""
    frames = proposal.frames
    nearby = confident = proposal.confident()
    require_boxes(confident, by=proposal.by, sought=sought)
    if proposal.by == "teacher":  # Its frames are too far apart for the paper's filters.
        witnesses = [a + b for a, b in zip(proposal.boxes, proposal.student, strict=True)]
        steady = without_flickers(frames, confident, witnesses)
    else:
        if recipe == "paper" and filters != "tracking":
            nearby = apply_filter(spatial_filter, confident, frames.run)
        steady = nearby
        if recipe == "default" or filters != "spatial":
            by_track = partial(tracking_filter, frame_rate=FRAME_RATE)
            steady = apply_filter(by_track, nearby, frames.run)
    if not count(steady):
        raise InputError(
            f"None of the {proposal.by}'s {count(confident)} boxes passed the filters: they were "
            f"scattered or fleeting. Choose videos in which {sought} stay in view for a while."
        )
    added = [Detections.of([])] * len(frames)
    if recipe == "default":
        added = gap_fillers(frames, steady, proposal.boxes)
    kept = [a + b for a, b in zip(steady, added, strict=True)]
    return FilteredLabels(confident, nearby, steady, added, make_labels(kept, proposal.boxes))


def require_boxes(frames: Sequence[Detections], *, by: str, sought: str) -> None:
    if (seen := sum(map(bool, frames))) < MIN_SHARE_WITH_BOXES * len(frames):
        where = f"in all but {seen} of {len(frames)} frames of" if seen else "in"
        raise InputError(
            f"The {by} found no {sought} {where} these videos, so there is nothing to learn from. "
            f"Choose videos in which {sought} are in view and well lit."
        )


def count(frames: Sequence[Detections]) -> int:
    return sum(map(len, frames))
