"""The library as its users meet it."""

import subprocess
import sys


def loaded_by(code, *arguments):
    """The modules that a new process has imported after running `code`."""
    script = f"import sys, surehand as sh\n{code}\nprint(*sys.modules)"
    command = [sys.executable, "-P", "-c", script, *arguments]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_measuring_and_scheduling_cycles_need_no_engine():
    names = "sh.tracking.track_video, sh.tracking.load_tracked, sh.detector.next_cycle"
    assert not {"torch", "openvino"} & loaded_by(f"{names}, sh.video.make_playback_copy")


def test_the_starter_runs_on_a_processor_without_torch():
    code = """
import numpy as np
from surehand.detector.inference import loading
loading._has_gpu = lambda: False
list(sh.detector.load_predictor().detect([np.zeros((8, 64, 3), np.uint8)]))
"""
    assert "torch" not in loaded_by(code)
