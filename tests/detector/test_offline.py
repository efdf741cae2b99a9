import os
import subprocess
import sys

SCRIPT = """
import os, sys
from pathlib import Path

def forbid(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        os.write(2, f"{event} {arguments}".encode())
        os._exit(1)

sys.addaudithook(forbid)

import surehand as sh

clip, folder = map(Path, sys.argv[1:])
print(sh.tracking.analyse_video(clip)[0].frames)
setup = sh.detector.RefinementSetup([clip], ["clip"], folder / "work", backbone=folder / "none")
sh.detector.run_cycle(setup, number=1, weights=sh.detector.STARTER, out=folder / "out")
"""


def test_training_and_tracking_open_no_connection_and_print_nothing(clip, tmp_path):
    # These libraries keep quiet under pytest and in CI, so the child gets a new user's settings.
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    command = [sys.executable, "-P", "-c", SCRIPT, clip[0], tmp_path]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "120\n", "")
