"""A detector as an OpenVINO model, which works out boxes only where something may be."""

import warnings

import openvino as ov
import torch
from torch import Tensor, nn
from torch.nn.functional import conv2d, max_pool2d, pad
from ultralytics.nn.modules import Conv, Detect

from surehand.detector.inference.engines import fused
from surehand.detector.network import LoadedDetector, RawHead

PEAKS = 10
"""For each class, at each of the head's three scales."""


def convert(detector: LoadedDetector) -> ov.Model:
    side = 2 * max(detector.spec.strides)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        example = torch.zeros(1, 3, side, side)
        traced = torch.jit.trace(PeakHead(fused(detector)), example, check_trace=False)
        return ov.convert_model(traced, example_input=example, input=[1, 3, -1, -1])


class PeakHead(RawHead):
    """For one picture: `RawHead`'s logits at the highest peaks of each class, and their anchors.

    A fifth of the network's work goes into boxes at every anchor, of which a few are kept. The
    others overlap a more confident neighbour, or show nothing.
    """

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor]:  # type: ignore[override]
        output = self.network(pixels)
        head = next(each for each in self.network.modules() if isinstance(each, Detect))
        boxes, scores, anchors, first = [], [], [], 0
        for level, features in enumerate(output.get("one2many", output)["feats"]):
            logits = head.cv3[level](features)
            cells = _peaks(logits)
            boxes.append(_boxes_at(head.cv2[level], features, cells))
            scores.append(logits.flatten(2).index_select(2, cells))
            anchors.append(first + cells)
            first = first + features.shape[2] * features.shape[3]
        return torch.cat(boxes, 2), torch.cat(scores, 2), torch.cat(anchors)[None]


def _peaks(logits: Tensor) -> Tensor:
    """The cells of the highest local maxima. Where there are too few, some come twice."""
    peaks = logits - 1000 * (max_pool2d(logits, 3, 1, 1) > logits)
    cells = pad(peaks[0].flatten(1), (0, PEAKS), value=-2000).topk(PEAKS).indices.flatten()
    return cells % (logits.shape[2] * logits.shape[3])


def _boxes_at(branch: nn.Module, features: Tensor, cells: Tensor) -> Tensor:
    """The branch's two 3 by 3 convolutions and its last one, on the 5 by 5 cells that they see."""
    _, channels, height, width = features.shape
    around = torch.arange(-2, 3)
    y = (cells // width)[:, None, None] + around[:, None]
    x = (cells % width)[:, None, None] + around
    inside = (y >= 0) & (y < height) & (x >= 0) & (x < width)
    table = features.permute(0, 2, 3, 1).reshape(-1, channels)
    patches = table.index_select(0, ((y * width + x) * inside).flatten())
    patches, inside = patches.view(-1, 5, 5, channels).permute(0, 3, 1, 2), inside[:, None].float()
    *layers, last = branch.children()
    for layer in (each for each in layers if isinstance(each, Conv)):
        patches = layer.act(conv2d(patches * inside, layer.conv.weight, layer.conv.bias))
        inside = inside[..., 1:-1, 1:-1]
    logits: Tensor = last(patches).flatten(1).T[None]
    return logits
