import json

from surehand.detector.network import load_detector
from surehand.detector.synthetic.video import write_demo_video
from tests.support.commands import operate
from tests.support.detectors import save_small_starter, train_one_epoch


def test_evaluate_prints_the_contracts_keys(tmp_path):
    operate("detector", "synthesise", "--out", tmp_path, "--count", 4)
    result = json.loads(operate("detector", "evaluate", tmp_path, "--json").stdout)
    assert set(result) == {"precision", "recall", "map50", "map50_95"}
    assert result["map50"] > 0.5


def test_a_folder_that_is_no_dataset_ends_with_one_line(tmp_path):
    done = operate("detector", "evaluate", tmp_path, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "images/" in done.stderr


def test_without_the_teacher_the_last_cycle_is_written_and_called_unchecked(tmp_path, monkeypatch):
    write_demo_video(tmp_path / "clip.mp4", seed=0, seconds=4, frame_rate=5)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "empty"))
    monkeypatch.chdir(tmp_path)
    train_one_epoch(monkeypatch)
    options = ["--weights", save_small_starter(tmp_path / "small"), "--cycles", 2, "--json"]
    result = json.loads(
        operate("detector", "refine", "clip.mp4", "--out", "refined", *options).stdout
    )
    assert (result["best_cycle"], result["written_cycle"]) == (None, 2)
    assert "unchecked" in result["verdict"]
    for cycle in result["cycles"]:
        assert (cycle["labelled_by"], cycle["after"]) == ("detector", None)
        assert "could not be downloaded" in cycle["notes"][0]
    assert load_detector(tmp_path / "refined").spec.classes == ["hand"]
