"""A detector's network: loading it, saving it, and reading its head."""

import pickle
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor, nn
from ultralytics.nn.modules import Detect
from ultralytics.nn.tasks import DetectionModel, _SafeLoad, torch_safe_load

from surehand.detector.archives import checked_zip
from surehand.detector.storage import written_whole
from surehand.detector.weights import METADATA_KEY, DetectorSpec
from surehand.errors import InputError

_ZIP_MAGIC = b"PK\x03\x04"
_ULTRALYTICS_INPUT_SIZE = 640


@dataclass(frozen=True)
class LoadedDetector:
    network: DetectionModel
    spec: DetectorSpec


class RawHead(nn.Module):
    """A YOLO network that stops at its logits, so that boxes can be decoded in full precision.

    Takes (batch, 3, height, width) RGB from 0 to 1. Gives the logits of the four distances from
    each anchor, (batch, 4 * bins, anchors), and of the classes, (batch, classes, anchors).
    """

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network
        self.eval()
        for module in network.modules():
            if isinstance(module, Detect):
                module.training = True  # On the head alone, this only skips the decoding.

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        output = self.network(pixels)
        output = output.get("one2many", output)
        return output["boxes"], output["scores"]


def load_detector(path: Path) -> LoadedDetector:
    """Open Surehand's safetensors or import an ultralytics checkpoint, whatever the file's name."""
    with path.open("rb") as file:
        is_checkpoint = file.read(4) == _ZIP_MAGIC
    spec, state = _read_checkpoint(path) if is_checkpoint else _read_safetensors(path)
    try:
        network = DetectionModel(dict(spec.architecture), verbose=False)
        network.load_state_dict(state)
    except (LookupError, RuntimeError, TypeError, ValueError, AttributeError) as error:
        raise InputError(
            "The weights do not fit their own architecture. Use the file that training saved, "
            "not a fused or exported one."
        ) from error
    return LoadedDetector(network.eval(), spec)


def save_detector(detector: LoadedDetector, path: Path) -> None:
    state = {key: value.cpu().contiguous() for key, value in detector.network.state_dict().items()}
    content = safetensors.torch.save(state, {METADATA_KEY: detector.spec.model_dump_json()})
    with written_whole(path) as partial:
        partial.write_bytes(content)


def _read_safetensors(path: Path) -> tuple[DetectorSpec, dict[str, Tensor]]:
    try:
        with safe_open(path, "pt") as file:
            spec = DetectorSpec.model_validate_json((file.metadata() or {})[METADATA_KEY])
        return spec, safetensors.torch.load_file(path)
    except (SafetensorError, KeyError, ValueError) as error:
        raise InputError(
            "The weights are neither a detector that this version of Surehand can open nor an "
            "ultralytics checkpoint. Choose a file saved by a refinement, or a YOLO .pt file."
        ) from error


def _read_checkpoint(path: Path) -> tuple[DetectorSpec, dict[str, Tensor]]:
    with checked_zip(path, name="The checkpoint"):
        pass
    if not _SafeLoad.SUPPORTED:  # ultralytics would silently run the pickle instead.
        raise InputError("This version of torch cannot open a checkpoint safely. Upgrade torch.")
    try:
        with tempfile.TemporaryDirectory() as folder:
            # ultralytics insists on the extension, and downloads files that have a stock name.
            copy = shutil.copyfile(path, Path(folder, "imported.pt"))
            checkpoint, _ = torch_safe_load(str(copy), safe_only=True)
        model = checkpoint.get("ema") or checkpoint["model"]
        if type(model.model[-1]) is not Detect:
            raise TypeError("not a detection head")
        spec = DetectorSpec(
            architecture=model.yaml,
            classes=[model.names[index] for index in range(len(model.names))],
            input_size=checkpoint.get("train_args", {}).get("imgsz", _ULTRALYTICS_INPUT_SIZE),
            strides=torch.as_tensor(model.stride).int().tolist(),
        )
        return spec, model.state_dict()
    except Exception as error:  # A foreign pickle can fail in any way.
        cause = (
            "holds code that would run on opening it"
            if isinstance(error.__cause__, pickle.UnpicklingError)
            else "is damaged, or is not a YOLO detection model"
        )
        raise InputError(
            f"The checkpoint {cause}. Use a .pt file as ultralytics' training saved it."
        ) from error
