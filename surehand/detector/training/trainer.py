"""Training a detector on labelled pictures, with nothing read from disk or the network."""

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice

import numpy as np
import torch
from torch import Tensor, nn

from surehand.detector.hardware import device, fast_precision, lane_count, lanes
from surehand.detector.inference.predictor import canvas_shape
from surehand.detector.inference.torch_engine import to_input
from surehand.detector.network import LoadedDetector
from surehand.detector.training.augmentation import augment
from surehand.detector.training.labels import Label
from surehand.detector.training.loss import detection_loss
from surehand.errors import InputError
from surehand.geometry.images import Image
from surehand.geometry.warping import scale_to
from surehand.progress import Progress, ignore_progress

WARM_UP_SHARE = 0.1

Batch = list[tuple[Image, Label]]
"""Pictures of one shape that the network can take as they are, each with its label."""


@dataclass(frozen=True)
class Schedule:
    epochs: int = 5
    batch_size: int = 8
    learning_rate: float = 3e-4
    weight_decay: float = 0


def fine_tune(
    detector: LoadedDetector,
    images: Iterable[Image],
    labels: Sequence[Label],
    schedule: Schedule,
    *,
    seed: int,
    progress: Progress = ignore_progress,
) -> LoadedDetector:
    """A tuned copy of `detector`, trained at its own input size."""
    scaled = [scale_to(image, detector.spec.input_size) for image in images]
    height, width = np.max([image.shape[:2] for image in scaled], axis=0).tolist()
    shape = canvas_shape(height, width, detector.spec.strides)
    rng = np.random.default_rng(seed)
    order = list(_batches(len(scaled), schedule, rng))
    batches = ([augment(scaled[at], labels[at], shape, rng) for at in batch] for batch in order)
    return train(detector, batches, schedule, steps=len(order), progress=progress)


def train(
    detector: LoadedDetector,
    batches: Iterable[Batch],
    schedule: Schedule,
    *,
    steps: int,
    live_batch_norm: bool = False,
    extra_loss: nn.Module | None = None,
    progress: Progress = ignore_progress,
) -> LoadedDetector:
    """A copy of `detector` that has learnt from the first `steps` batches.

    Lanes share the running statistics of a live BatchNorm, so measure those again afterwards.
    `extra_loss` takes the pixels and the network's output, and its own parameters learn too.
    """
    network = copy.deepcopy(detector.network).to(device()).to(memory_format=torch.channels_last)
    network.train()
    if not live_batch_norm:
        # Updating BatchNorm on one camera's frames makes the detector forget the others.
        _freeze_batch_norm(network)
    learners = nn.ModuleList([network, extra_loss] if extra_loss else [network])
    parameters = [parameter for parameter in learners.parameters() if parameter.requires_grad]
    groups = [
        {"params": [p for p in parameters if p.ndim > 1], "weight_decay": schedule.weight_decay},
        {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, schedule.learning_rate, fused=True)

    def gradients(examples: Batch) -> tuple[Tensor, ...]:
        pixels = to_input([canvas for canvas, _ in examples])
        with fast_precision():
            output = network(pixels)
            extra = extra_loss(pixels, output) if extra_loss else 0
        loss = detection_loss(network, output, [label for _, label in examples]) + extra
        if not loss.isfinite():
            raise InputError("Training diverged from these weights. Start from another detector.")
        return torch.autograd.grad(loss / schedule.batch_size, parameters, materialize_grads=True)

    with lanes() as pool:
        count = lane_count()
        for step, batch in enumerate(islice(batches, steps)):
            shares = pool.map(gradients, [batch[at::count] for at in range(count)[: len(batch)]])
            for parameter, *parts in zip(parameters, *shares, strict=True):
                # The fused optimiser needs a gradient laid out in memory as its parameter is.
                parameter.grad = torch.empty_like(parameter).copy_(reduce(torch.add, parts))
            nn.utils.clip_grad_norm_(parameters, 10)
            for group in optimiser.param_groups:
                group["lr"] = schedule.learning_rate * _pace(step, steps)
            optimiser.step()
            progress((step + 1) / steps)
    return LoadedDetector(network.eval(), detector.spec)


def _freeze_batch_norm(network: nn.Module) -> None:
    for module in network.modules():
        if isinstance(module, nn.BatchNorm2d):
            module.eval()


def _batches(count: int, schedule: Schedule, rng: np.random.Generator) -> Iterator[list[int]]:
    order = np.concatenate([rng.permutation(count) for _ in range(schedule.epochs)]).tolist()
    for start in range(0, len(order), schedule.batch_size):
        yield order[start : start + schedule.batch_size]


def _pace(step: int, steps: int) -> float:
    """A linear rise, then a linear fall to nearly nothing."""
    return min((step + 1) / math.ceil(WARM_UP_SHARE * steps), 1) * (1 - step / steps)
