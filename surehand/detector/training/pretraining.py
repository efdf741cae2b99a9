"""Pre-training: from nothing or from any detector, on any mix of datasets."""

import math
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import torch
from torch.optim.swa_utils import update_bn
from ultralytics.nn.tasks import DetectionModel

from surehand.detector.hardware import lanes
from surehand.detector.inference.torch_engine import to_input
from surehand.detector.network import LoadedDetector, load_detector
from surehand.detector.training.comparison import score_on_dataset
from surehand.detector.training.distillation import DistillationLoss
from surehand.detector.training.mixture import Mixture, TrainingSource
from surehand.detector.training.pretraining_plan import PretrainingPlan, PretrainingReport
from surehand.detector.training.trainer import Schedule, train
from surehand.detector.weights import STARTER
from surehand.errors import InputError
from surehand.progress import Progress, ignore_progress, part_of

RATE_FROM_NOTHING, RATE_FROM_A_DETECTOR = 3e-3, 5e-4
DEFAULT_EPOCHS = 20
WEIGHT_DECAY = 0.05
STATISTICS_BATCHES = 20


def pretrain_detector(
    sources: Sequence[TrainingSource],
    plan: PretrainingPlan,
    *,
    start: Path | None,
    backbone: Path | None = None,
    progress: Progress = ignore_progress,
) -> tuple[LoadedDetector, PretrainingReport]:
    """Held-out scenes are only scored. With no `start`, the starter's layers begin at random."""
    base = load_detector(start or STARTER)
    side = plan.input_size or base.spec.input_size
    if side % max(base.spec.strides):
        raise InputError(f"Choose an input size that is a multiple of {max(base.spec.strides)}.")
    mixture = Mixture(sources, plan, side)
    torch.manual_seed(plan.seed)
    detector = _rebuilt(base, mixture.classes, side, keep_weights=start is not None)

    rate = plan.learning_rate or (RATE_FROM_A_DETECTOR if start else RATE_FROM_NOTHING)
    steps = math.ceil((plan.pictures or DEFAULT_EPOCHS * mixture.size) / plan.batch_size)
    batches = mixture.batches()
    detector = train(
        detector,
        batches,
        Schedule(batch_size=plan.batch_size, learning_rate=rate, weight_decay=WEIGHT_DECAY),
        steps=steps,
        live_batch_norm=True,
        extra_loss=DistillationLoss(detector, backbone) if plan.imitate_teacher else None,
        progress=part_of(progress, 0, 0.95),
    )
    last = islice(batches, min(steps, STATISTICS_BATCHES))
    with lanes():  # For its limit on the threads within a layer.
        update_bn((to_input([picture for picture, _ in batch]) for batch in last), detector.network)

    scores = [
        score_on_dataset(
            detector, source.dataset, held_out_only=True, progress=part_of(progress, 0.95, 1)
        )
        for source in sources
        if any(example.annotations for example in source.dataset.targets(held_out_only=True))
    ]
    report = PretrainingReport(
        classes=mixture.classes,
        input_size=side,
        training_pictures=mixture.size,
        pictures_shown=steps * plan.batch_size,
        held_out=scores,
    )
    return detector, report


def _rebuilt(
    base: LoadedDetector, classes: list[str], side: int, *, keep_weights: bool
) -> LoadedDetector:
    """The layers of `base` for other classes. Those whose shape changes begin at random."""
    architecture = base.spec.architecture | {"nc": len(classes)}
    network = DetectionModel(dict(architecture), verbose=False)
    if keep_weights:
        fresh, learnt = network.state_dict(), base.network.state_dict()
        fitting = {key: value for key, value in learnt.items() if value.shape == fresh[key].shape}
        network.load_state_dict(fitting, strict=False)
    changes = {"architecture": architecture, "classes": classes, "input_size": side}
    return LoadedDetector(network, base.spec.model_copy(update=changes))
