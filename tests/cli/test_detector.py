import json
import os
from pathlib import Path

import pytest

from surehand.detector.network import load_detector
from surehand.detector.synthetic.video import write_demo_video
from tests.support.commands import operate

LABELLED = Path(__file__).parents[3] / "shared/data/suturing/labelled"


@pytest.mark.skipif(not LABELLED.exists(), reason="needs the labelled suturing frames")
def test_the_starter_finds_real_gloved_hands():
    result = json.loads(operate("detector", "evaluate", LABELLED, "--json").stdout)
    assert set(result) == {"precision", "recall", "map50", "map50_95"}
    assert result["map50"] >= 0.89


def test_a_folder_that_is_no_dataset_ends_with_one_line(tmp_path):
    done = operate("detector", "evaluate", tmp_path, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "images/" in done.stderr


def test_without_the_teacher_the_last_cycle_is_written_and_called_unchecked(surehand, tmp_path):
    write_demo_video(tmp_path / "clip.mp4", seed=0, seconds=4)
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    arguments = ["detector", "refine", "clip.mp4", "--out", "refined", "--cycles", 2, "--json"]
    result = json.loads(surehand(*arguments, cwd=tmp_path, env=offline).stdout)
    assert (result["best_cycle"], result["written_cycle"]) == (None, 2)
    assert "unchecked" in result["verdict"]
    for cycle in result["cycles"]:
        assert (cycle["labelled_by"], cycle["after"]) == ("detector", None)
        assert "could not be downloaded" in cycle["notes"][0]
    assert load_detector(tmp_path / "refined").spec.classes == ["hand"]
