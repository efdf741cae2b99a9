import numpy as np
import pytest
import torch
from ultralytics.nn.tasks import DetectionModel

from surehand.detector.inference.predictor import Predictor
from surehand.detector.network import load_detector, save_detector
from surehand.detector.weights import STARTER, TEACHER_HEAD
from surehand.errors import InputError


def same_weights(one, other):
    theirs = other.state_dict()
    return all(torch.equal(value, theirs[key]) for key, value in one.state_dict().items())


def test_a_saved_detector_comes_back_whole(starter, tmp_path):
    save_detector(starter, tmp_path / "id")
    loaded = load_detector(tmp_path / "id")
    assert (loaded.spec.classes, loaded.spec.input_size) == (["hand"], 320)
    assert same_weights(loaded.network, starter.network)


@pytest.mark.parametrize("architecture", ["yolov8n.yaml", "yolo26n.yaml"])
def test_an_ultralytics_checkpoint_is_imported_and_runs(tmp_path, architecture):
    model = DetectionModel(architecture, nc=3, verbose=False)
    model.names = {0: "forceps", 1: "Left_hand", 2: "handbag"}
    torch.save({"model": model, "train_args": {"imgsz": 96}}, tmp_path / "upload")
    detector = load_detector(tmp_path / "upload")
    assert (detector.spec.input_size, detector.spec.hand_classes()) == (96, [1])
    assert same_weights(detector.network, model)
    (found,) = Predictor.of(detector).detect([np.zeros((50, 70, 3), "u1")], min_confidence=1e-6)
    assert set(found.class_id) == {1}


def test_a_detector_of_other_things_is_refused(starter):
    with pytest.raises(InputError, match="named hand"):
        starter.spec.model_copy(update={"classes": ["person", "handbag"]}).hand_classes()


def test_a_checkpoint_that_would_run_code_is_refused_unrun(tmp_path):
    class WritesAFile:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    torch.save({"model": WritesAFile()}, tmp_path / "weights.pt")
    with pytest.raises(InputError, match="code that would run"):
        load_detector(tmp_path / "weights.pt")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("source", "length"), [(STARTER, 0), (STARTER, 100_000), (TEACHER_HEAD, None)]
)
def test_files_that_are_not_detectors_are_refused(tmp_path, source, length):
    (tmp_path / "weights").write_bytes(source.read_bytes()[:length])
    with pytest.raises(InputError, match="neither a detector"):
        load_detector(tmp_path / "weights")
