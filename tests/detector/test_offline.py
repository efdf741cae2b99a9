import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SCRIPT = """
import os, sys
from pathlib import Path

def forbid(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        os.write(2, f"{event} {arguments}".encode())
        os._exit(1)

sys.addaudithook(forbid)

from types import SimpleNamespace
import surehand as sh
from tests.support.detectors import train_one_epoch
import openvino, torch

clip, weights, folder = map(Path, sys.argv[1:])
train_one_epoch(SimpleNamespace(setattr=setattr))
setup = sh.detector.RefinementSetup([clip], ["clip"], folder / "work", backbone=folder / "none")
sh.detector.run_cycle(setup, number=1, weights=weights, out=folder / "out")
print(sh.tracking.analyse_video(clip, weights=folder / "out")[0].frames)
openvino.convert_model(torch.export.export(torch.nn.ReLU(), (torch.zeros(1),)))
"""


def test_training_tracking_and_converting_open_no_connection_and_print_nothing(
    clip, small_weights, tmp_path
):
    # These libraries keep quiet under pytest and in CI, so the child gets a new user's settings.
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-c", SCRIPT, clip[0], small_weights, tmp_path]
    done = subprocess.run(
        command, env=environment, cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "40\n", "")
