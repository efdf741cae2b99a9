"""Running a converted network on every core of a processor, without torch."""

from collections import deque
from collections.abc import Iterable, Iterator

import openvino as ov

from surehand.detector.inference.engine import Logits
from surehand.detector.precision import cpu_has_bfloat16
from surehand.geometry.images import Image


class OpenVinoEngine:
    """Keeps every core inferring while the caller decodes the next picture and tracks the last."""

    def __init__(self, model: ov.Model) -> None:
        self._model = model
        self._compiled: dict[tuple[int, int], ov.CompiledModel] = {}

    def run(self, canvases: Iterable[Image], shape: tuple[int, int]) -> Iterator[Logits]:
        if shape not in self._compiled:
            self._compiled[shape] = self._compile(shape)
        compiled = self._compiled[shape]
        depth = 3 * compiled.get_property("OPTIMAL_NUMBER_OF_INFER_REQUESTS")
        running: deque[_Request] = deque()
        for canvas in canvases:
            if len(running) < depth:
                request = _Request(compiled)
            else:
                request = running.popleft()
                yield request.result()
            request.start(canvas)
            running.append(request)
        yield from (request.result() for request in running)

    def _compile(self, shape: tuple[int, int]) -> ov.CompiledModel:
        model = self._model.clone()
        model.reshape([1, 3, *shape])
        steps = ov.preprocess.PrePostProcessor(model)
        steps.input().tensor().set_element_type(ov.Type.u8).set_layout(ov.Layout("NHWC"))
        steps.input().model().set_layout(ov.Layout("NCHW"))
        steps.input().preprocess().convert_element_type(ov.Type.f32).scale(255)
        core = ov.Core()
        settings = {
            "PERFORMANCE_HINT": "THROUGHPUT",
            "ENABLE_CPU_PINNING": False,
            "INFERENCE_PRECISION_HINT": precision(
                core.get_property("CPU", "INFERENCE_PRECISION_HINT")
            ),
        }
        return core.compile_model(steps.build(), "CPU", settings)


def precision(proposed: ov.Type) -> ov.Type:
    """OpenVINO's own choice, unless that is a bfloat16 that the processor would emulate."""
    return ov.Type.f32 if proposed == ov.Type.bf16 and not cpu_has_bfloat16() else proposed


class _Request:
    def __init__(self, compiled: ov.CompiledModel) -> None:
        self._request = compiled.create_infer_request()
        self._input = self._request.get_input_tensor().data[0]
        self._outputs = [tensor.data[0] for tensor in self._request.output_tensors]

    def start(self, canvas: Image) -> None:
        self._input[:] = canvas
        self._request.start_async()

    def result(self) -> Logits:
        self._request.wait()
        return Logits(*(output.copy() for output in self._outputs))
