"""A weights file made ready for many frames: on CUDA if there is a GPU, or else on OpenVINO.

Importing torch and converting take longer than tracking a short video, so a conversion is kept,
and nothing here imports torch once there is one.
"""

import ctypes
import hashlib
import sys
from contextlib import suppress
from pathlib import Path

import openvino as ov

from surehand.detector.inference.openvino_engine import OpenVinoEngine
from surehand.detector.inference.predictor import Engine, Predictor
from surehand.detector.storage import written_whole
from surehand.detector.weights import METADATA_KEY, DetectorSpec

CONVERSION_VERSION = 2


def load_predictor(weights: Path, *, cache_dir: Path | None = None) -> Predictor:
    """A predictor of hands."""
    return Predictor.on(*fastest_engine(weights, cache_dir))


def fastest_engine(weights: Path, cache_dir: Path | None) -> tuple[Engine, DetectorSpec]:
    if _has_gpu():
        from surehand.detector.inference.engines import TorchEngine, fused
        from surehand.detector.network import load_detector

        detector = load_detector(weights)
        return TorchEngine(fused(detector)), detector.spec
    model = _cached(weights, cache_dir) if cache_dir else _converted(weights)
    spec = DetectorSpec.model_validate_json(bytes.fromhex(model.get_rt_info(METADATA_KEY).value))
    return OpenVinoEngine(model), spec


def _has_gpu() -> bool:
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    from surehand.detector.hardware import device

    return device().type == "cuda"


def _converted(weights: Path) -> ov.Model:
    from surehand.detector.inference.conversion import convert
    from surehand.detector.network import load_detector

    detector = load_detector(weights)
    model = convert(detector)
    # In hexadecimal, since class names may hold what XML cannot.
    model.set_rt_info(detector.spec.model_dump_json().encode().hex(), METADATA_KEY)
    return model


def _cached(weights: Path, cache_dir: Path) -> ov.Model:
    with weights.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(f"{CONVERSION_VERSION} {ov.__version__}".encode())
    graph = cache_dir / "openvino" / f"{digest.hexdigest()[:32]}.xml"
    with suppress(RuntimeError):  # Not there yet, or damaged: either way, convert.
        return ov.Core().read_model(graph)
    model = _converted(weights)
    # A cache that cannot be written costs time, and must not cost the result.
    with (
        suppress(OSError, RuntimeError),
        written_whole(graph) as partial_graph,
        written_whole(graph.with_suffix(".bin")) as partial_weights,
    ):
        ov.serialize(model, partial_graph, partial_weights)
    return model
