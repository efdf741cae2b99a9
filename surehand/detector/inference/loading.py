"""A weights file made ready for many frames: on CUDA if there is a GPU, or else on OpenVINO.

Importing torch takes longer than tracking a short video. A YOLOv8 that Surehand saved, such as the
starter or any refinement of it, needs none. Any other is converted once, and the result is kept.
"""

import ctypes
import hashlib
import logging
import sys
from contextlib import suppress
from pathlib import Path

import openvino as ov
from safetensors import SafetensorError
from safetensors.numpy import load_file

from surehand.detector.inference.engine import Engine
from surehand.detector.inference.layers import build_trunk, head_name, is_yolov8
from surehand.detector.inference.openvino_engine import OpenVinoEngine
from surehand.detector.inference.peak_head import with_peak_head
from surehand.detector.inference.predictor import Predictor
from surehand.detector.storage import written_whole
from surehand.detector.weights import METADATA_KEY, STARTER, DetectorSpec, read_spec

log = logging.getLogger(__name__)

CONVERSION_VERSION = 3

Loaded = tuple[Engine, DetectorSpec]


def load_predictor(weights: Path = STARTER, *, cache_dir: Path | None = None) -> Predictor:
    """A predictor of hands."""
    return Predictor.on(*fastest_engine(weights, cache_dir))


def fastest_engine(weights: Path, cache_dir: Path | None) -> Loaded:
    if _has_gpu():
        return _on_torch(weights)
    if built := _built(weights):
        return built
    graph = _place_in_cache(weights, cache_dir) if cache_dir else None
    return _cached(graph) or _converted(weights, graph) or _on_torch(weights)


def _has_gpu() -> bool:
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    from surehand.detector.hardware import device

    return device().type == "cuda"


def _on_torch(weights: Path) -> Loaded:
    from surehand.detector.inference.torch_engine import TorchEngine, fused
    from surehand.detector.network import load_detector

    detector = load_detector(weights)
    return TorchEngine(fused(detector)), detector.spec


def _built(weights: Path) -> Loaded | None:
    # Whatever else the file is, `load_detector` opens it or says what is wrong with it.
    with suppress(OSError, SafetensorError, LookupError, RuntimeError, TypeError, ValueError):
        spec = read_spec(weights)
        if is_yolov8(spec.architecture):
            arrays = load_file(weights)
            trunk = build_trunk(spec.architecture, arrays)
            return OpenVinoEngine(with_peak_head(trunk, arrays, head_name(spec.architecture))), spec
    return None


def _place_in_cache(weights: Path, cache_dir: Path) -> Path:
    with weights.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(f"{CONVERSION_VERSION} {ov.__version__}".encode())
    return cache_dir / "openvino" / f"{digest.hexdigest()[:32]}.xml"


def _cached(graph: Path | None) -> Loaded | None:
    if graph is None:
        return None
    try:
        model = ov.Core().read_model(graph)
    except RuntimeError:  # Not there yet, or damaged.
        return None
    spec = DetectorSpec.model_validate_json(bytes.fromhex(model.get_rt_info(METADATA_KEY).value))
    return OpenVinoEngine(model), spec


def _converted(weights: Path, graph: Path | None) -> Loaded | None:
    from surehand.detector.inference.conversion import NotConvertibleError, convert
    from surehand.detector.network import load_detector

    detector = load_detector(weights)
    try:
        model = convert(detector)
    except NotConvertibleError as error:
        log.warning("This detector runs on torch, which is slower than OpenVINO: %s", error)
        return None
    if graph:
        # In hexadecimal, since class names may hold what XML cannot.
        model.set_rt_info(detector.spec.model_dump_json().encode().hex(), METADATA_KEY)
        # A cache that cannot be written costs time, and must not cost the result.
        with (
            suppress(OSError, RuntimeError),
            written_whole(graph) as partial_graph,
            written_whole(graph.with_suffix(".bin")) as partial_weights,
        ):
            ov.serialize(model, partial_graph, partial_weights)
    return OpenVinoEngine(model), detector.spec
