"""Any detector as an OpenVINO model, by way of torch."""

import warnings

import openvino as ov
import torch
from torch import Tensor

from surehand.detector.inference.layers import build_trunk, head_name, is_yolov8
from surehand.detector.inference.peak_head import with_peak_head
from surehand.detector.inference.torch_engine import fused
from surehand.detector.network import LoadedDetector, RawHead


class NotConvertibleError(Exception):
    """The detector runs only on torch."""


def convert(detector: LoadedDetector) -> ov.Model:
    architecture = detector.spec.architecture
    if architecture.get("activation"):
        raise NotConvertibleError("its activation is not SiLU")
    arrays = {name: value.numpy() for name, value in detector.network.state_dict().items()}
    trunk = build_trunk(architecture, arrays) if is_yolov8(architecture) else _exported(detector)
    return with_peak_head(trunk, arrays, head_name(architecture))


def _exported(detector: LoadedDetector) -> ov.Model:
    stride = max(detector.spec.strides)
    example = torch.zeros(1, 3, 3 * stride, 4 * stride)
    sides = {axis: stride * torch.export.Dim(f"cells_{axis}", min=2) for axis in (2, 3)}
    try:
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            trunk = _Trunk(fused(detector))
            model = ov.convert_model(
                torch.export.export(trunk, (example,), dynamic_shapes=(sides,))
            )
        model.reshape([1, 3, -1, -1])
    except Exception as error:  # Layers that we have never met can fail in any way.
        raise NotConvertibleError(str(error).partition("\n")[0]) from error
    return model


class _Trunk(RawHead):
    """Gives what `build_trunk`'s model does."""

    def forward(self, pixels: Tensor) -> tuple[Tensor, ...]:  # type: ignore[override]
        output = self.network(pixels)
        features = output.get("one2many", output)["feats"]
        branches = self.network.get_submodule("model")[-1].cv3  # type: ignore[index]
        return *features, *(branch(each) for branch, each in zip(branches, features, strict=True))
