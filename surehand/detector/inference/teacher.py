"""The teacher: a YOLO head on frozen DINOv2-S. Too slow to track with, and right for labelling."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import huggingface_hub as hub
import timm
import torch
import torch.nn.functional as functional
from safetensors.torch import load_file
from torch import Tensor, nn
from ultralytics.nn.modules import C2f, Conv, Detect

from surehand.detector.inference.predictor import Predictor
from surehand.detector.inference.torch_engine import TorchEngine
from surehand.detector.weights import (
    BACKBONE,
    BACKBONE_REVISION,
    BACKBONE_SHA256,
    TEACHER_HEAD,
    TEACHER_INPUT_SIZE,
)

STRIDES = (8, 16, 32)
CONNECT_TIMEOUT_S = 5

_HUB_FILE = f"timm/{BACKBONE}", "model.safetensors"


class TeacherUnavailableError(Exception):
    """The message says why, as the end of a sentence."""


def load_teacher(backbone: Path | None = None) -> Predictor:
    return Predictor(TorchEngine(load_teacher_network(backbone)), TEACHER_INPUT_SIZE, STRIDES, [0])


def load_teacher_network(backbone: Path | None = None) -> "_Teacher":
    """With the backbone from a file, or else from Hugging Face, downloaded once."""
    state = _verified(backbone or _download())
    with torch.device("meta"):  # Drawing random weights would take longer than loading.
        features = timm.create_model(BACKBONE, dynamic_img_size=True)
    features.load_state_dict(state, assign=True)
    network = _Teacher()
    network.load_state_dict(load_file(TEACHER_HEAD))
    network.backbone = features.float()
    return network


def _verified(path: Path) -> dict[str, Tensor]:
    """Other weights of the same shapes would load, and then label nonsense."""
    with suppress(OSError), path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() == BACKBONE_SHA256:
            return load_file(path)
    raise TeacherUnavailableError(
        f"the backbone file is missing, or is not the model.safetensors of {_HUB_FILE[0]}"
    )


def _download() -> Path:
    cached = hub.try_to_load_from_cache(*_HUB_FILE, revision=BACKBONE_REVISION)
    if isinstance(cached, str):
        return Path(cached)
    try:
        # The download itself retries for minutes when there is no network.
        url = hub.hf_hub_url(*_HUB_FILE, revision=BACKBONE_REVISION)
        hub.get_hf_file_metadata(url, timeout=CONNECT_TIMEOUT_S)
        return Path(hub.hf_hub_download(*_HUB_FILE, revision=BACKBONE_REVISION))
    except Exception as error:  # The client passes on whatever its HTTP library raises.
        raise TeacherUnavailableError("its backbone could not be downloaded") from error


class _Teacher(nn.Module):
    """The names of the layers are those of the stored weights."""

    backbone: Any
    mean: Tensor

    def __init__(self) -> None:
        super().__init__()
        narrow, wide = 128, 256
        self.lateral = nn.ModuleList(Conv(384, width) for width in (narrow, wide, wide))
        self.up4, self.up3 = C2f(2 * wide, wide), C2f(narrow + wide, narrow)
        self.s3, self.s4 = Conv(narrow, narrow, 3, 2), Conv(wide, wide, 3, 2)
        self.down4, self.down5 = C2f(narrow + wide, wide), C2f(2 * wide, wide)
        Detect.legacy = False  # A class-wide switch, which building any YOLOv8 flips.
        self.model = nn.ModuleList([Detect(nc=1, ch=(narrow, wide, wide))])
        self.register_buffer("mean", torch.zeros(1, 3, 1, 1))

    def features(self, pixels: Tensor) -> list[Tensor]:
        # One 14-pixel patch for every 16 pixels puts the features on YOLO's middle grid.
        size = [side // 16 * 14 for side in pixels.shape[2:]]
        pixels = functional.interpolate((pixels - self.mean) / 0.226, size, mode="bilinear")
        features: list[Tensor] = self.backbone.forward_intermediates(
            pixels, indices=[5, 9, 11], norm=True, intermediates_only=True
        )
        return features

    def forward(self, pixels: Tensor) -> object:
        early, middle, late = self.features(pixels)
        levels = _doubled(early), middle, functional.avg_pool2d(late, 2)
        p3, p4, p5 = (layer(level) for layer, level in zip(self.lateral, levels, strict=True))
        p4 = self.up4(torch.cat([p4, _doubled(p5)], 1))
        p3 = self.up3(torch.cat([p3, _doubled(p4)], 1))
        p4 = self.down4(torch.cat([p4, self.s3(p3)], 1))
        p5 = self.down5(torch.cat([p5, self.s4(p4)], 1))
        return self.model[0]([p3, p4, p5])


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2)
