import numpy as np
import pytest
import torch
from ultralytics.utils.nms import non_max_suppression

from surehand.detector import engines
from surehand.detector.engines import OpenVinoEngine
from surehand.detector.inference import Predictor, scale_to


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="module", params=["torch", "openvino"])
def predictor(request, starter, cache):
    engine = OpenVinoEngine(starter, cache) if request.param == "openvino" else None
    return Predictor.of(starter, engine)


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


def test_a_conversion_is_reused_and_a_damaged_one_replaced(starter, cache, monkeypatch, stills):
    OpenVinoEngine(starter, cache)
    (graph,) = cache.rglob("*.xml")
    graph.write_text("<net")
    OpenVinoEngine(starter, cache)
    monkeypatch.delattr(engines, "_convert")
    (found,) = Predictor.of(starter, OpenVinoEngine(starter, cache)).detect(stills[0][:1])
    assert len(found.at_least(0.5)) == 2
