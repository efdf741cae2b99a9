"""YOLOv8's loss, except that an anchor in an unknown region is not pushed towards background."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from ultralytics.utils.loss import v8DetectionLoss

from surehand.detector.inference.predictor import anchors
from surehand.detector.training.labels import Label
from surehand.geometry.boxes import Boxes, to_xywh

_GAINS = SimpleNamespace(box=7.5, cls=0.5, dfl=1.5)


def detection_loss(network: nn.Module, output: dict[str, Any], labels: Sequence[Label]) -> Tensor:
    """The loss summed over a batch, from what `network` gave for it in training mode."""
    output = output.get("one2many", output)
    # ultralytics reads its gains from the model, which is all that this stands in for.
    model: Any = SimpleNamespace(model=network.model, parameters=network.parameters, args=_GAINS)
    criterion: Any = v8DetectionLoss(model)

    strides = tuple(criterion.stride.int().tolist())
    height, width = (side * strides[0] for side in output["feats"][0].shape[2:])
    points = np.divide(anchors((height, width), strides)[0], (width, height), dtype=np.float32)
    unknown = np.array([_inside(points, label.unknown) for label in labels])
    known = torch.from_numpy(~unknown).to(criterion.device)[..., None]
    everywhere = criterion.bce
    criterion.bce = lambda logits, wanted: everywhere(logits, wanted) * (known | (wanted > 0))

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
    parts, _ = criterion(exact, {key: torch.from_numpy(v).float() for key, v in targets.items()})
    return torch.sum(parts)


def _inside(points: NDArray[np.float32], boxes: Boxes) -> NDArray[np.bool_]:
    within = (boxes[:, :2] <= points[:, None]) & (points[:, None] <= boxes[:, 2:])
    return np.asarray(np.any(np.all(within, axis=2), axis=1))
