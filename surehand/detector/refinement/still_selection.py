"""Choosing the stills that explain a cycle, and those that people should label."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from surehand.detector.inference.predictor import Predictor
from surehand.detector.refinement.label_filters import FilteredLabels
from surehand.detector.refinement.proposals import Proposal, disagreement, uncertainty
from surehand.detector.refinement.sampling import FRAME_RATE, Frames, evenly
from surehand.detector.refinement.stills import (
    REVIEW_FRAMES_OF_EACH_USE,
    BoxRole,
    MarkedBox,
    Still,
    StillKind,
)
from surehand.geometry.boxes import CONFIDENT, Detections, iou

EXAMPLES_OF_EACH_KIND = 3
CLIP_S = 4


def examples(frames: Frames, filtered: FilteredLabels) -> Iterator[tuple[StillKind, Still]]:
    """A few frames in which each step changed something."""
    changes: list[tuple[StillKind, BoxRole, list[Detections]]] = [
        ("out_of_place", "dropped", list(map(_without, filtered.confident, filtered.nearby))),
        ("fleeting", "dropped", list(map(_without, filtered.nearby, filtered.steady))),
        ("gap", "added", filtered.added),
    ]
    for kind, role, changed in changes:
        for index in _a_few(list(map(bool, changed))):
            yield (
                kind,
                _still(frames, index, {"kept": filtered.steady[index], role: changed[index]}),
            )
    for index in _a_few([label.may_miss_a_hand for label in filtered.labels]):
        yield "missing_hand", _still(frames, index, {"kept": filtered.labels[index].hands})


def clip(held_out: Frames, before: Predictor, after: Predictor) -> Iterator[Still]:
    """A few held-out seconds, the same in every cycle, as two detectors see them."""
    if not len(held_out):
        return
    middle = held_out.run[len(held_out) // 2]
    frames = held_out[np.flatnonzero(held_out.run == middle)[: CLIP_S * FRAME_RATE]]
    seen = [
        list(each.detect(frames.images(), min_confidence=CONFIDENT)) for each in (before, after)
    ]
    for index, (earlier, later) in enumerate(zip(*seen, strict=True)):
        yield _still(frames, index, {"before": earlier, "after": later})


def worth_correcting(proposal: Proposal, filtered: FilteredLabels) -> Iterator[Still]:
    """Training frames, with the most uncertain or disputed labels first; none near another."""
    frames, hands = proposal.frames, [label.hands for label in filtered.labels]
    worth = uncertainty(proposal.boxes) + 2 * disagreement(proposal.student, hands)
    while worth.max() >= 0:
        index = int(worth.argmax())
        yield _still(frames, index, {"kept": hands[index]})
        worth[frames.near(frames.video[index], frames.time_s[index])] = -1


def worth_checking(held_out: Frames, predictor: Predictor) -> list[Still]:
    """Held-out frames, evenly spread: those that one detector finds hard would favour any other."""
    frames = held_out.spread(REVIEW_FRAMES_OF_EACH_USE)
    seen = predictor.detect(frames.images(), min_confidence=CONFIDENT)
    return [_still(frames, index, {"kept": found}) for index, found in enumerate(seen)]


def _a_few(wanted: list[bool]) -> NDArray[np.int64]:
    indices = np.flatnonzero(wanted)
    return indices[evenly(len(indices), EXAMPLES_OF_EACH_KIND)]


def _without(found: Detections, kept: Detections) -> Detections:
    return found[iou(found.xyxy, kept.xyxy).max(axis=1, initial=0) < 0.999]


def _still(frames: Frames, index: int, boxes: dict[BoxRole, Detections]) -> Still:
    marked = [
        MarkedBox(xyxy=corners, role=role)
        for role, found in boxes.items()
        for corners in found.xyxy.astype(float).round(4).tolist()
    ]
    moment = int(frames.video[index]), float(frames.time_s[index])
    return Still(*moment, frames.jpegs[index].tobytes(), marked)
