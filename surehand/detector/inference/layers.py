"""YOLOv8's layers as OpenVINO operations, made straight from the arrays of a weights file.

Importing torch and exporting from it take longer than tracking a short video, and this takes a
tenth of a second. Each layer does what its namesake in ultralytics does.
"""

from collections.abc import Mapping
from itertools import count, takewhile
from typing import Any

import numpy as np
import openvino as ov
import openvino.opset13 as ops
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]
"""A network's weights, by the names that torch gives them."""

BATCH_NORM_EPSILON = 1e-3
_MOST_ARGUMENTS = {"Conv": 3, "C2f": 2, "SPPF": 2, "nn.Upsample": 3, "Concat": 1}
"""Further arguments choose variants that YOLOv8 does not use."""


def is_yolov8(architecture: Mapping[str, Any]) -> bool:
    """Whether it has only the layers that are built here, in whatever number and width."""
    *body, (_, _, head, _) = _rows(architecture)
    return (
        head == "Detect"
        and not architecture.get("activation")
        and all(
            len(arguments) <= _MOST_ARGUMENTS.get(kind, -1)
            and (repeats == 1 or kind == "C2f")
            and (kind != "nn.Upsample" or arguments[1:] == [2, "nearest"])
            for _, repeats, kind, arguments in body
        )
    )


def head_name(architecture: Mapping[str, Any]) -> str:
    return f"model.{len(_rows(architecture)) - 1}"


def build_trunk(architecture: Mapping[str, Any], arrays: Arrays) -> ov.Model:
    """From a picture to the features at each of the head's scales, and then each one's logits."""
    *body, (levels, *_) = _rows(architecture)
    pixels = ops.parameter([1, 3, -1, -1], np.float32)
    outputs: list[ov.Node] = []
    for index, (source, _, kind, arguments) in enumerate(body):
        name = f"model.{index}"
        inputs = [outputs[at] for at in np.ravel(source)] if outputs else [pixels]
        match kind:
            case "Conv":
                output = conv(inputs[0], arrays, name, *arguments[2:])
            case "C2f":
                output = _c2f(inputs[0], arrays, name, *arguments[1:])
            case "SPPF":
                output = _sppf(inputs[0], arrays, name, *arguments[1:])
            case "nn.Upsample":
                output = _doubled(inputs[0])
            case _:
                output = ops.concat(inputs, *arguments)
        outputs.append(output)

    features, logits = [outputs[at] for at in levels], []
    for level, hidden in enumerate(features):
        branch = f"{head_name(architecture)}.cv3.{level}"
        hidden = conv(conv(hidden, arrays, f"{branch}.0"), arrays, f"{branch}.1")
        logits.append(projection(hidden, arrays, f"{branch}.2"))
    return ov.Model([*features, *logits], [pixels])


def conv(x: ov.Node, arrays: Arrays, name: str, stride: int = 1, *, pad: bool = True) -> ov.Node:
    """A convolution with its BatchNorm folded in, and SiLU."""
    gain, shift, mean, variance = (
        arrays[f"{name}.bn.{part}"].astype(np.float32)
        for part in ("weight", "bias", "running_mean", "running_var")
    )
    scale = gain / np.sqrt(variance + BATCH_NORM_EPSILON)
    kernel = arrays[f"{name}.conv.weight"] * scale[:, None, None, None]
    margin = kernel.shape[-1] // 2 if pad else 0
    return ops.swish(_convolved(x, kernel, shift - mean * scale, stride, margin))


def projection(x: ov.Node, arrays: Arrays, name: str) -> ov.Node:
    """The bare 1 by 1 convolution that ends a branch of the head."""
    return _convolved(x, arrays[f"{name}.weight"], arrays[f"{name}.bias"], 1, 0)


def max_pool(x: ov.Node, side: int) -> ov.Output:
    margins = [side // 2] * 2
    return ops.max_pool(x, [1, 1], [1, 1], margins, margins, [side, side]).output(0)


def _rows(architecture: Mapping[str, Any]) -> list[tuple[Any, int, str, list[Any]]]:
    """For each layer: which earlier ones it takes, its repeats, its kind, and its arguments."""
    return [*architecture["backbone"], *architecture["head"]]


def _convolved(
    x: ov.Node, kernel: NDArray[Any], bias: NDArray[Any], stride: int, margin: int
) -> ov.Node:
    margins = [margin, margin]
    summed = ops.convolution(x, kernel.astype(np.float32), [stride] * 2, margins, margins, [1, 1])
    return ops.add(summed, bias.astype(np.float32).reshape(1, -1, 1, 1))


def _c2f(x: ov.Node, arrays: Arrays, name: str, shortcut: bool = False) -> ov.Node:
    parts = ops.split(conv(x, arrays, f"{name}.cv1"), 1, 2).outputs()
    blocks = (f"{name}.m.{number}" for number in count())
    for block in takewhile(lambda block: f"{block}.cv1.conv.weight" in arrays, blocks):
        change = conv(conv(parts[-1], arrays, f"{block}.cv1"), arrays, f"{block}.cv2")
        parts.append(ops.add(parts[-1], change) if shortcut else change)
    return conv(ops.concat(parts, 1), arrays, f"{name}.cv2")


def _sppf(x: ov.Node, arrays: Arrays, name: str, side: int = 5) -> ov.Node:
    parts = [conv(x, arrays, f"{name}.cv1")]
    for _ in range(3):
        parts.append(max_pool(parts[-1], side))
    return conv(ops.concat(parts, 1), arrays, f"{name}.cv2")


def _doubled(x: ov.Node) -> ov.Node:
    rule = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
    return ops.interpolate(x, np.full(2, 2, np.float32), "nearest", "scales", axes=[2, 3], **rule)
