"""What a cycle trains on, for how long, and how much of the result it keeps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from surehand.detector.network import LoadedDetector
from surehand.detector.refinement.corrections import Correction
from surehand.detector.refinement.proposals import Proposal, disagreement
from surehand.detector.refinement.results import RefinementRecipe
from surehand.detector.refinement.sampling import Frames, evenly
from surehand.detector.training.labels import Label
from surehand.detector.training.trainer import Schedule, fine_tune
from surehand.geometry.boxes import Detections
from surehand.progress import Progress

OWN_LABELS = Schedule(epochs=5, learning_rate=2e-4)
FIRST_FROM_TEACHER = Schedule(epochs=8)
LATER_FROM_TEACHER = Schedule(epochs=4, learning_rate=1e-4)

DISPUTED = 0.15
MOST_DISPUTED_FRAMES = 32
REHEARSED_FRAMES = 32
CORRECTION_REPEATS = 3
"""People's frames are few, and the only ones known to be right."""
STEP = 0.7
"""The default recipe moves the weights only this share of the way, and so forgets less."""


@dataclass(frozen=True)
class TrainingPlan:
    frames: Frames
    labels: list[Label]
    corrections: list[Correction]
    schedule: Schedule
    step: float
    disputed: int

    def train(self, detector: LoadedDetector, *, seed: int, progress: Progress) -> LoadedDetector:
        images, labels = list(self.frames.images()), list(self.labels)
        for each in self.corrections * CORRECTION_REPEATS:
            images.append(each.image)
            hands = each.boxes.as_class(detector.spec.hand_classes()[0])
            labels.append(Label(hands, unknown=Detections.of([]).xyxy))
        tuned = fine_tune(detector, images, labels, self.schedule, seed=seed, progress=progress)
        pairs = zip(tuned.network.parameters(), detector.network.parameters(), strict=True)
        for new, old in pairs:
            new.data.lerp_(old.data.to(new.device), 1 - self.step)
        return tuned


def plan_training(
    proposal: Proposal,
    labels: list[Label],
    corrections: Sequence[Correction],
    *,
    recipe: RefinementRecipe,
    number: int,
) -> TrainingPlan:
    chosen = np.flatnonzero([len(label.hands) for label in labels])
    schedule = OWN_LABELS if proposal.by == "detector" else FIRST_FROM_TEACHER
    disputed: NDArray[np.int64] = chosen[:0]
    if proposal.by == "teacher" and number > 1:
        gap = disagreement(proposal.student, [label.hands for label in labels])[chosen]
        worst = np.argsort(-gap, kind="stable")[:MOST_DISPUTED_FRAMES]
        disputed = chosen[worst[gap[worst] >= DISPUTED]]
        # Hard frames alone would unteach the ordinary ones.
        agreed = np.setdiff1d(chosen, disputed)
        chosen = np.union1d(disputed, agreed[evenly(len(agreed), REHEARSED_FRAMES)])
        schedule = LATER_FROM_TEACHER
    return TrainingPlan(
        proposal.frames[chosen],
        [labels[index] for index in chosen],
        [each for each in corrections if each.use == "training"],
        schedule,
        step=STEP if recipe == "default" else 1,
        disputed=len(disputed),
    )
