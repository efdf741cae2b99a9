from unittest.mock import patch

import numpy as np
import openvino
import pytest
import torch
from safetensors.numpy import load_file, save_file
from torch.optim.swa_utils import update_bn
from ultralytics.nn.tasks import DetectionModel, yaml_model_load
from ultralytics.utils.nms import non_max_suppression

from surehand.detector.inference import conversion, loading, openvino_engine
from surehand.detector.inference.loading import load_predictor
from surehand.detector.inference.predictor import Predictor
from surehand.detector.inference.torch_engine import TorchEngine
from surehand.detector.network import LoadedDetector, RawHead, save_detector
from surehand.detector.weights import METADATA_KEY, STARTER, DetectorSpec
from surehand.errors import InputError
from surehand.geometry.warping import scale_to


@pytest.fixture(scope="module", autouse=True)
def loading_on_openvino():
    """Even beside a GPU, so that these tests then compare it with CUDA."""
    with patch.object(loading, "_has_gpu", return_value=False):
        yield


@pytest.fixture(scope="module", params=["torch", "openvino"])
def predictor(request, starter):
    if request.param == "torch":
        return Predictor.of(starter)
    return load_predictor()


def left_to_right(boxes):
    return boxes[boxes[:, 0].argsort()]


def test_boxes_match_those_that_ultralytics_decodes_in_full_precision(predictor, starter, stills):
    images = [np.ascontiguousarray(scale_to(image, 320)[:160]) for image in stills[0]]
    with torch.no_grad():
        output = starter.network(torch.tensor(np.array(images)).permute(0, 3, 1, 2) / 255)
    expected = non_max_suppression(output, conf_thres=0.5, iou_thres=0.6)
    for found, theirs in zip(predictor.detect(images, min_confidence=0.5), expected, strict=True):
        ours = left_to_right(found.xyxy * (320, 160, 320, 160))
        assert len(ours) == 2
        assert ours == pytest.approx(left_to_right(theirs[:, :4].numpy()), abs=2)


def test_pictures_of_mixed_shapes_come_back_in_order(predictor, stills):
    hands, blank = stills[0][0], np.zeros((99, 51, 3), np.uint8)
    found = predictor.detect([hands, blank, blank, hands, 0 * hands] * 3, min_confidence=0.5)
    assert [len(each) for each in found] == [2, 0, 0, 2, 0] * 3


def test_a_hand_at_the_edge_or_in_a_thin_picture_has_the_same_box_on_both_engines(starter, stills):
    image = scale_to(stills[0][0], 320)
    images = [np.roll(image, (-70, -65), (0, 1)), image[60:90], image[:, :3]]
    engines = Predictor.of(starter), load_predictor()
    dense, peaks = (list(each.detect(images, min_confidence=0.4)) for each in engines)
    assert len(dense[0]) > 0
    for one, other in zip(dense, peaks, strict=True):
        assert left_to_right(other.xyxy) == pytest.approx(left_to_right(one.xyxy), abs=0.01)


def untrained(path, name, **changes):
    """Saved with weights that respond to the picture, as those of a new network hardly do."""
    torch.manual_seed(0)
    network = DetectionModel(yaml_model_load(name) | changes, nc=2, verbose=False)
    update_bn([torch.rand(2, 3, 96, 96)], network)
    spec = DetectorSpec(
        architecture=network.yaml, classes=["hand", "glove"], input_size=96, strides=[8, 16, 32]
    )
    detector = LoadedDetector(network.eval(), spec)
    save_detector(detector, path)
    return detector


def assert_same_logits(engine, detector):
    canvases = list(np.random.default_rng(0).integers(0, 256, (1, 64, 96, 3), np.uint8))
    (ours,) = engine.run(canvases, (64, 96))
    with torch.no_grad():
        boxes, scores = RawHead(detector.network)(
            torch.tensor(canvases[0]).permute(2, 0, 1)[None] / 255
        )
    assert scores[0].max(dim=0).values.argmax().item() in ours.anchors
    assert ours.distances == pytest.approx(boxes[0].numpy()[:, ours.anchors], abs=0.01)
    assert ours.scores == pytest.approx(scores[0].numpy()[:, ours.anchors], abs=0.01)


@pytest.fixture
def full_precision(monkeypatch):
    monkeypatch.setattr(openvino_engine, "precision", lambda _proposed: openvino.Type.f32)


def test_a_yolov8_of_any_size_is_built_without_a_conversion(tmp_path, full_precision):
    detector = untrained(tmp_path / "weights", "yolov8n.yaml", scales={"n": [0.67, 0.125, 512]})
    engine, _ = loading.fastest_engine(tmp_path / "weights", tmp_path / "cache")
    assert_same_logits(engine, detector)
    assert not (tmp_path / "cache").exists()


def test_another_architecture_is_converted_once_and_again_if_the_copy_is_damaged(
    tmp_path, monkeypatch, full_precision
):
    weights = tmp_path / "weights"
    detector = untrained(weights, "yolo26n.yaml")
    monkeypatch.delattr(torch.jit, "trace")
    loading.fastest_engine(weights, tmp_path)
    (graph,) = tmp_path.rglob("*.xml")
    whole = openvino.Core().read_model(graph)
    graph.write_text("<net")
    monkeypatch.setattr(conversion, "convert", lambda _: whole)
    loading.fastest_engine(weights, tmp_path)
    monkeypatch.delattr(conversion, "convert")
    engine, spec = loading.fastest_engine(weights, tmp_path)
    assert_same_logits(engine, detector)
    assert spec.classes == ["hand", "glove"]


def test_a_detector_that_cannot_be_converted_runs_on_torch(tmp_path, caplog):
    untrained(tmp_path / "weights", "yolov8n.yaml", activation="nn.ReLU()")
    assert isinstance(load_predictor(tmp_path / "weights").engine, TorchEngine)
    assert "runs on torch" in caplog.text


def test_weights_that_lack_a_layer_are_refused(starter, tmp_path):
    arrays = load_file(STARTER)
    del arrays["model.1.conv.weight"]
    save_file(arrays, tmp_path / "weights", {METADATA_KEY: starter.spec.model_dump_json()})
    with pytest.raises(InputError, match="do not fit their own architecture"):
        load_predictor(tmp_path / "weights")
