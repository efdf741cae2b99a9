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

from surehand.detector.refinement import Course, run_cycle
from surehand.detector.weights import STARTER
from surehand.video.analysis import analyse_video

clip, folder = map(Path, sys.argv[1:])
course = Course([clip], ["clip"], folder / "work", backbone=folder / "none")
run_cycle(course, number=1, weights=STARTER, out=folder / "out")
print(analyse_video(clip, name="clip", weights=folder / "out")[0].frames)
"""


def test_training_and_tracking_open_no_connection_and_print_nothing(clip, tmp_path):
    # These libraries keep quiet under pytest and in CI, so the child gets a new user's settings.
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    command = [sys.executable, "-P", "-c", SCRIPT, clip[0], tmp_path]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "120\n", "")
