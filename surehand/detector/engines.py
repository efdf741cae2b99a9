"""Two ways to run a network over a stream of pictures of one size, keeping their order."""

import copy
import hashlib
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import openvino as ov
import torch
from numpy.typing import NDArray
from torch import nn

from surehand.detector.hardware import device, fast_precision, lane_count, lanes
from surehand.detector.network import Detector, RawHead
from surehand.detector.storage import written_whole
from surehand.video.decoding import Image

Logits = tuple[NDArray[np.float32], NDArray[np.float32]]
"""One picture's share of what `RawHead` gives."""


class Engine(Protocol):
    def run(self, canvases: Iterable[Image], shape: tuple[int, int]) -> Iterator[Logits]: ...


def to_input(canvases: list[Image]) -> torch.Tensor:
    """A batch as networks take it. Its memory stays channels-last, which is their fast layout."""
    return torch.from_numpy(np.stack(canvases)).to(device()).permute(0, 3, 1, 2) / 255


def fused(detector: Detector) -> nn.Module:
    """A copy with BatchNorm folded into the convolutions: faster, and no longer trainable."""
    network: nn.Module = copy.deepcopy(detector.network).cpu().eval().fuse(verbose=False)
    return network


class TorchEngine:
    """Batches on the GPU if there is one. On a CPU it is the slower engine, but starts at once."""

    def __init__(self, network: nn.Module) -> None:
        self._network = RawHead(network).to(device())
        self._batch_size = 32 if device().type == "cuda" else 4

    def run(self, canvases: Iterable[Image], shape: tuple[int, int]) -> Iterator[Logits]:
        canvases = iter(canvases)
        running: deque[Future[list[Logits]]] = deque()
        with lanes() as pool:
            while batch := list(islice(canvases, self._batch_size)):
                running.append(pool.submit(self._infer, batch))
                if len(running) > lane_count():
                    yield from running.popleft().result()
            for future in running:
                yield from future.result()

    def _infer(self, batch: list[Image]) -> list[Logits]:
        with torch.no_grad(), fast_precision():
            boxes, scores = self._network(to_input(batch))
        return list(zip(boxes.float().cpu().numpy(), scores.float().cpu().numpy(), strict=True))


class OpenVinoEngine:
    """Keeps every core inferring while the caller decodes the next picture and tracks the last.

    OpenVINO picks bfloat16 by itself where the processor has it.
    """

    def __init__(self, detector: Detector, cache_dir: Path | None = None) -> None:
        self._core = ov.Core()
        self._model = self._converted(detector, cache_dir)
        self._compiled: dict[tuple[int, int], Any] = {}

    def run(self, canvases: Iterable[Image], shape: tuple[int, int]) -> Iterator[Logits]:
        if shape not in self._compiled:
            self._compiled[shape] = self._compile(shape)
        compiled = self._compiled[shape]
        depth = 3 * compiled.get_property("OPTIMAL_NUMBER_OF_INFER_REQUESTS")
        running: deque[Any] = deque()
        for canvas in canvases:
            if len(running) < depth:
                request = compiled.create_infer_request()
            else:
                request = running.popleft()
                yield _result(request)
            request.get_input_tensor().data[0] = canvas
            request.start_async()
            running.append(request)
        yield from map(_result, running)

    def _compile(self, shape: tuple[int, int]) -> object:
        model = self._model.clone()
        model.reshape([1, 3, *shape])
        steps = ov.preprocess.PrePostProcessor(model)
        steps.input().tensor().set_element_type(ov.Type.u8).set_layout(ov.Layout("NHWC"))
        steps.input().model().set_layout(ov.Layout("NCHW"))
        steps.input().preprocess().convert_element_type(ov.Type.f32).scale(255)
        settings = {"PERFORMANCE_HINT": "THROUGHPUT", "ENABLE_CPU_PINNING": False}
        return self._core.compile_model(steps.build(), "CPU", settings)

    def _converted(self, detector: Detector, cache_dir: Path | None) -> ov.Model:
        if cache_dir is None:
            return _convert(detector)
        graph = cache_dir / "openvino" / f"{_fingerprint(detector)}.xml"
        with suppress(RuntimeError):  # Not there yet, or damaged: either way, convert.
            return self._core.read_model(graph)
        model = _convert(detector)
        # A cache that cannot be written costs time, and must not cost the result.
        with (
            suppress(OSError, RuntimeError),
            written_whole(graph) as partial_graph,
            written_whole(graph.with_suffix(".bin")) as partial_weights,
        ):
            ov.serialize(model, partial_graph, partial_weights)
        return model


def _convert(detector: Detector) -> ov.Model:
    side = 2 * max(detector.spec.strides)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        example = torch.zeros(1, 3, side, side)
        traced = torch.jit.trace(RawHead(fused(detector)), example, check_trace=False)
        return ov.convert_model(traced, example_input=example, input=[1, 3, -1, -1])


def _fingerprint(detector: Detector) -> str:
    digest = hashlib.sha256(f"{ov.__version__} {detector.spec.model_dump_json()}".encode())
    for tensor in detector.network.state_dict().values():
        digest.update(tensor.cpu().numpy().tobytes())
    return digest.hexdigest()[:32]


def _result(request: ov.InferRequest) -> Logits:
    request.wait()
    boxes, scores = (output.data[0].copy() for output in request.output_tensors)
    return boxes, scores
