"""Fine-tuning a detector on labelled frames, with nothing read from disk or the network."""

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from ultralytics.utils.loss import v8DetectionLoss

from surehand.detector.augmentation import augment
from surehand.detector.boxes import Boxes, to_xywh
from surehand.detector.engines import to_input
from surehand.detector.hardware import device, fast_precision
from surehand.detector.inference import anchors, canvas_shape, scale_to
from surehand.detector.labels import Label
from surehand.detector.network import Detector
from surehand.errors import InputError
from surehand.progress import Progress, ignore_progress
from surehand.video.decoding import Image

WARM_UP_SHARE = 0.1


@dataclass(frozen=True)
class Schedule:
    epochs: int = 5
    batch_size: int = 8
    learning_rate: float = 3e-4


def fine_tune(
    detector: Detector,
    images: Iterable[Image],
    labels: Sequence[Label],
    schedule: Schedule,
    *,
    seed: int,
    progress: Progress = ignore_progress,
) -> Detector:
    """A tuned copy of `detector`, trained at its own input size."""
    scaled = [scale_to(image, detector.spec.input_size) for image in images]
    height, width = np.max([image.shape[:2] for image in scaled], axis=0).tolist()
    shape = canvas_shape(height, width, detector.spec.strides)

    network = copy.deepcopy(detector.network).to(device(), memory_format=torch.channels_last)
    network.train()
    # Updating BatchNorm on one camera's frames makes the detector forget the others.
    _freeze_batch_norm(network)
    loss_of = _Loss(network, shape, tuple(detector.spec.strides))
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters, schedule.learning_rate, weight_decay=0, fused=True)

    rng = np.random.default_rng(seed)
    batches = list(_batches(len(scaled), schedule, rng))
    for step, batch in enumerate(batches):
        examples = [augment(scaled[index], labels[index], shape, rng) for index in batch]
        with fast_precision():
            output = network(to_input([canvas for canvas, _ in examples]))
        loss = loss_of(output.get("one2many", output), [label for _, label in examples])
        if not loss.isfinite():
            raise InputError("Training diverged from these weights. Start from another detector.")
        optimiser.param_groups[0]["lr"] = schedule.learning_rate * _pace(step, len(batches))
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(parameters, 10)
        optimiser.step()
        progress((step + 1) / len(batches))
    return Detector(network.eval(), detector.spec)


class _Loss:
    """YOLOv8's loss, except that an anchor in an unknown region is not pushed to background."""

    def __init__(
        self, network: nn.Module, shape: tuple[int, int], strides: tuple[int, ...]
    ) -> None:
        network.args = SimpleNamespace(box=7.5, cls=0.5, dfl=1.5)  # type: ignore[assignment]
        self._loss = v8DetectionLoss(network)
        self._loss.bce = self._class_loss  # type: ignore[assignment]
        self._points = (anchors(shape, strides)[0] / shape[::-1])[:, None]
        self._known = torch.empty(0)

    def __call__(self, output: dict[str, Any], labels: list[Label]) -> Tensor:
        known = np.array([~self._inside(label.unknown) for label in labels])
        self._known = torch.from_numpy(known).to(device())[..., None]
        hands = [label.hands for label in labels]
        targets = {
            "batch_idx": np.repeat(np.arange(len(hands)), [len(each) for each in hands]),
            "cls": np.concatenate([each.class_id for each in hands]),
            "bboxes": to_xywh(np.concatenate([each.xyxy for each in hands])),
        }
        # Boxes are decoded from these, and bfloat16 cannot tell neighbouring pixels apart.
        exact = {
            "boxes": output["boxes"].float(),
            "scores": output["scores"].float(),
            "feats": [level[:1, :1].detach().float() for level in output["feats"]],
        }
        batch = {key: torch.from_numpy(value).float() for key, value in targets.items()}
        return self._loss(exact, batch)[0].sum() / len(labels)

    def _inside(self, boxes: Boxes) -> NDArray[np.bool_]:
        within = (boxes[:, :2] <= self._points) & (self._points <= boxes[:, 2:])
        return np.asarray(within.all(axis=2).any(axis=1))

    def _class_loss(self, logits: Tensor, wanted: Tensor) -> Tensor:
        loss = nn.functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
        return loss * (self._known | (wanted > 0))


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
