"""A loss that has a detector imitate the teacher's backbone, which has seen far more."""

from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as functional
from torch import Tensor, nn

from surehand.detector.hardware import device
from surehand.detector.inference.teacher import TeacherUnavailableError, load_teacher_network
from surehand.detector.network import LoadedDetector
from surehand.errors import InputError

GAIN = 5


class DistillationLoss(nn.Module):
    def __init__(self, detector: LoadedDetector, backbone: Path | None) -> None:
        super().__init__()
        try:
            self.teacher = load_teacher_network(backbone).eval().requires_grad_(False)
        except TeacherUnavailableError as error:
            raise InputError(f"The teacher cannot be imitated, since {error}.") from error
        layers: Any = detector.network.model
        width = sum(branch[0].conv.in_channels for branch in layers[-1].cv2[-2:])
        features = self.teacher.backbone.embed_dim
        self.guess = nn.Sequential(
            nn.Conv2d(width, 2 * features, 1), nn.GELU(), nn.Conv2d(2 * features, features, 1)
        )
        self.to(device())

    def forward(self, pixels: Tensor, output: dict[str, Any]) -> Tensor:
        """Summed over the batch, as the detection loss is."""
        with torch.no_grad():
            wanted = self.teacher.features(pixels)[-1]
            wanted = wanted - wanted.mean((0, 2, 3), keepdim=True)
        coarsest = output.get("one2many", output)["feats"][-2:]
        levels = [functional.interpolate(level, wanted.shape[2:]) for level in coarsest]
        likeness = functional.cosine_similarity(self.guess(torch.cat(levels, 1)), wanted)
        return GAIN * (1 - likeness.float()).mean((1, 2)).sum()
