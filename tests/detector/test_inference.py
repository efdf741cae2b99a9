import shutil
from unittest.mock import patch

import numpy as np
import openvino
import pytest
import torch
from ultralytics.utils.nms import non_max_suppression

from surehand.detector.inference import loading
from surehand.detector.inference.loading import load_predictor
from surehand.detector.inference.predictor import Predictor, scale_to
from surehand.detector.weights import STARTER


@pytest.fixture(scope="module", autouse=True)
def loading_on_openvino():
    """Even beside a GPU, so that these tests then compare it with CUDA."""
    with patch.object(loading, "_has_gpu", return_value=False):
        yield


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """With a fresh conversion, which the commands' own cache would not test."""
    folder = tmp_path_factory.mktemp("cache")
    load_predictor(STARTER, cache_dir=folder)
    return folder


@pytest.fixture(scope="module", params=["torch", "openvino"])
def predictor(request, starter, cache):
    if request.param == "torch":
        return Predictor.of(starter)
    return load_predictor(STARTER, cache_dir=cache)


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


def test_a_hand_at_the_edge_or_in_a_thin_picture_has_the_same_box_on_both_engines(
    starter, cache, stills
):
    image = scale_to(stills[0][0], 320)
    images = [np.roll(image, (-70, -65), (0, 1)), image[60:90], image[:, :3]]
    engines = Predictor.of(starter), load_predictor(STARTER, cache_dir=cache)
    dense, peaks = (list(each.detect(images, min_confidence=0.4)) for each in engines)
    assert len(dense[0]) > 0
    for one, other in zip(dense, peaks, strict=True):
        assert left_to_right(other.xyxy) == pytest.approx(left_to_right(one.xyxy), abs=0.01)


def test_a_conversion_is_reused_and_a_damaged_one_replaced(cache, tmp_path, monkeypatch, stills):
    (whole,) = cache.rglob("*.xml")
    monkeypatch.setattr(loading, "_converted", lambda _: openvino.Core().read_model(whole))
    shutil.copytree(cache, tmp_path, dirs_exist_ok=True)
    (tmp_path / whole.relative_to(cache)).write_text("<net")
    load_predictor(STARTER, cache_dir=tmp_path)
    monkeypatch.delattr(loading, "_converted")
    (found,) = load_predictor(STARTER, cache_dir=tmp_path).detect(stills[0][:1])
    assert len(found.at_least(0.5)) == 2
