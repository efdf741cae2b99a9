"""The library as its users meet it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import surehand
from tests.support.commands import operate

PAGE = Path(__file__).parents[1] / "docs/library.md"
PACKAGES = sorted(path.parent.name for path in Path(surehand.__file__).parent.glob("*/__init__.py"))


@pytest.mark.parametrize("name", PACKAGES)
def test_every_public_name_resolves_to_something_that_is_no_module(name):
    package = getattr(surehand, name)
    assert package.__all__
    assert not [each for each in package.__all__ if type(getattr(package, each)) is type(sys)]


def test_the_documented_home_of_the_feature_selector_is_its_real_one():
    assert surehand.skill.CfsSelector.__module__ == "surehand.skill.cfs"


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    page, names = PAGE.read_text("utf-8"), {}
    monkeypatch.chdir(tmp_path)
    operate(*re.search(r"`surehand (glove simulate .*?)`", page)[1].split())
    surehand.detector.write_demo_video(Path("attempt.mp4"), seed=0, seconds=2, frame_rate=15)
    recording, video, model = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(recording + video + model, names)
    assert len(names["summary"].repetition_durations_s) == 10
    assert names["tracks"].xyxy.shape == (30, 2, 4)
    assert (names["score"].level, names["score"].held_out) == ("novice", True)


def loaded_by(code):
    """The modules that a new process has imported after running `code`."""
    script = f"import sys, surehand as sh\n{code}\nprint(*sys.modules)"
    command = [sys.executable, "-P", "-c", script]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_what_the_server_uses_needs_no_slow_library():
    names = "sh.skill.score_session, sh.skill.cohort_figures, sh.skill.ModelCard, "
    names += "sh.skill.expert_range, sh.tracking.find_offset, sh.detector.next_cycle"
    assert not {"torch", "cv2", "av", "sklearn", "scipy"} & loaded_by(names)


def test_measuring_stored_tracks_and_copying_a_video_need_no_engine():
    names = "sh.tracking.track_video, sh.tracking.load_tracked, sh.video.make_playback_copy"
    assert not {"torch", "openvino"} & loaded_by(names)


def test_the_starter_runs_on_a_processor_without_torch():
    code = """
import numpy as np
from surehand.detector.inference import loading
loading._has_gpu = lambda: False
list(sh.detector.load_predictor().detect([np.zeros((8, 64, 3), np.uint8)]))
"""
    assert "torch" not in loaded_by(code)
