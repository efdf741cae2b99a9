"""The real command, against a simulated glove on a pseudo-terminal."""

import json
import os
import select
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from surehand.glove.analysis.quality import check_quality
from surehand.glove.io.reading import read_recording
from tests.support.commands import operate

pty = pytest.importorskip("pty")


class Bench:
    """The glove's end of the cable, and the recorder at the other."""

    def __init__(self, out):
        self.out = out
        self.glove, self._port = pty.openpty()
        self.process = None

    def start(self, *options, stdin=subprocess.PIPE, stderr=subprocess.PIPE):
        command = [sys.executable, "-P", "-m", "app.cli", "glove", "record", "--json", *options]
        self.process = subprocess.Popen(
            [*command, "--port", os.ttyname(self._port), "--out", self.out],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=os.environ | {"SUREHAND_TOKEN": "secret", "TERM": "xterm", "no_proxy": "*"},
        )
        if self.process.stderr:
            assert b"Listening" in self.process.stderr.readline()

    def send(self, data):
        os.write(self.glove, data)

    def send_rows(self, rows, *, header=b""):
        self.send(header + b"".join(b"%d,%d,%d\r\n" % (20 * i, i, 900 - i) for i in rows))
        self.wait_for(lambda: f",{20 * rows[-1]},{rows[-1]}," in self.written())

    def written(self):
        return self.out.read_text() if self.out.exists() else ""

    def wait_for(self, condition):
        while not condition():
            assert self.process.poll() is None, self.process.communicate()
            time.sleep(0.01)

    def press(self, key):
        self.process.stdin.write(key)
        self.process.stdin.flush()
        self.wait_for(lambda: not unread(self.process.stdin))

    def unplug(self):
        os.close(self.glove)
        self.glove = None

    def finish(self):
        output, self.errors = self.process.communicate(timeout=60)
        return json.loads(output) if output else None

    def recording(self):
        return read_recording(self.out, name="out.csv")

    def close(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        for descriptor in filter(None, (self.glove, self._port)):
            os.close(descriptor)


def unread(pipe):
    import fcntl
    import termios

    return any(fcntl.ioctl(pipe, termios.FIONREAD, b"\0" * 4))


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path / "out.csv")
    yield bench
    bench.close()


HEADER = b"millis,thumb,index\r\n"


def test_noise_and_split_lines_leave_whole_rows_and_key_presses_mark_them(bench):
    bench.start()
    bench.send_rows(range(10), header=b"\xff\x00\xe3boot\r\n" + b"load:0x3f,len:4\r\n" * 6 + HEADER)
    bench.press(b" ")
    bench.send(b"200,1")
    time.sleep(0.1)
    bench.send(b"0,890\r\n220,11\r\n")
    bench.send_rows(range(11, 21))
    bench.press(b" ")
    bench.send_rows(range(21, 30))
    bench.process.stdin.write(b"q")
    result, recording = bench.finish(), bench.recording()

    assert (result["rows"], result["discarded_lines"], result["complete"]) == (30, 9, True)
    assert [channel.finger for channel in recording.channels] == ["thumb", "index"]
    assert recording.values.tolist() == [[i, 900 - i] for i in range(30)]
    assert recording.rate_hz == 50
    assert recording.marked_repetitions == ((0.2, 0.4),)
    assert not recording.incomplete


@pytest.mark.parametrize("fault", ["unplugged", "silent", "killed"])
def test_what_arrived_before_a_fault_is_kept_and_marked_incomplete(bench, fault):
    bench.start("--timeout", "1.5" if fault == "silent" else "30", stdin=subprocess.DEVNULL)
    bench.send_rows(range(20), header=HEADER)
    bench.send(b"400,2")
    if fault == "unplugged":
        bench.unplug()
    elif fault == "killed":
        bench.process.kill()
    result, recording = bench.finish(), bench.recording()

    assert fault == "killed" or result["complete"] is False
    assert recording.values[:, 0].tolist() == list(range(20))
    assert [(f.kind, f.blocks_score) for f in check_quality(recording)] == [("incomplete", True)]


def test_a_cyberglove_is_polled_and_a_short_reply_is_discarded(bench):
    bench.start("--protocol", "cyberglove", "--rate", "100")
    for poll in range(30):
        assert os.read(bench.glove, 1) == b"G"
        reply = b"G" + bytes(range(60 + poll, 82 + poll)) + b"\0"
        bench.send(reply[:9] + reply[10:] if poll == 12 else reply)
    bench.wait_for(lambda: ",89,90," in bench.written().splitlines()[-1][:16])
    bench.process.send_signal(signal.SIGINT)
    result, recording = bench.finish(), bench.recording()

    assert (result["discarded_lines"], result["complete"]) == (1, True)
    assert recording.values[:, 0].tolist() == [60 + poll for poll in range(30) if poll != 12]
    assert np.all(np.diff(recording.values, axis=1) == 1)
    assert (recording.channels[5].finger, recording.channels[5].joint) == ("index", "pip")


def test_on_a_terminal_two_poses_turn_json_lines_into_degrees(bench):
    keyboard, terminal = pty.openpty()
    bench.start("--calibrate", "--duration", "0.3", stdin=terminal, stderr=terminal)
    script = [
        (b"Lay the hand flat", 200, b" "),
        (b"Make a fist", 600, b" "),
        (b"At rest", 400, b""),
    ]
    screen, bend = b"", 200
    while bench.process.poll() is None:
        if b"Listening" in screen:
            bench.send(b'{"index": %d, "ax": 1}\n' % bend)
        if select.select([keyboard], [], [], 0.01)[0]:
            screen += os.read(keyboard, 65536)
        if script and script[0][0] in screen:
            _, bend, key = script.pop(0)
            bench.send(b'{"index": %d, "ax": 1}\n' % bend)
            bench.wait_for(lambda: not unread(bench._port))
            os.write(keyboard, key)
    os.close(keyboard)
    os.close(terminal)

    assert bench.finish()["columns"] == ["index (deg)", "ax"]
    assert b"index [" in screen
    assert bench.recording().channels[0].unit == "deg"
    assert set(bench.recording().values[:, 0]) <= {90, 45}


@pytest.mark.parametrize("status", [201, 403])
def test_the_file_is_uploaded_and_a_refusal_is_explained(bench, status):
    requests = []

    class Server(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            requests.append((self.path, self.headers["Authorization"], body))
            self.send_response(status)
            self.send_header("Content-Type", "application/problem+json")
            self.end_headers()
            self.wfile.write(b'{"detail": "This session is not yours."}')

    with HTTPServer(("127.0.0.1", 0), Server) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        bench.start("--server", f"http://127.0.0.1:{server.server_port}/", "--session", "s1")
        bench.send_rows(range(10), header=HEADER)
        bench.process.terminate()
        result = bench.finish()

    [(path, authorization, body)] = requests
    assert (path, authorization) == ("/api/v1/sessions/s1/recordings", "Bearer secret")
    assert b'name="file"' in body
    assert bench.out.read_bytes() in body
    if status == 201:
        assert result["uploaded"]
    else:
        assert bench.process.returncode == 2
        assert b"This session is not yours" in bench.errors


def test_a_port_that_sends_no_readings_is_refused_and_leaves_no_file(bench):
    bench.start("--timeout", "0.3")
    bench.send(b"\xfe\x80\n")
    bench.finish()
    assert bench.process.returncode == 2
    assert b"baud rate" in bench.errors
    assert not bench.out.exists()


def test_an_earlier_recording_is_never_overwritten(tmp_path):
    (tmp_path / "out.csv").write_text("precious")
    done = operate("glove", "record", "--port", tmp_path / "no", "--out", tmp_path / "out.csv")
    assert (done.returncode, (tmp_path / "out.csv").read_text()) == (2, "precious")
    assert "exists already" in done.stderr


def test_a_missing_port_points_to_the_list_of_ports(tmp_path):
    done = operate("glove", "record", "--port", tmp_path / "no", "--out", tmp_path / "out.csv")
    assert done.returncode == 2
    assert "surehand glove ports" in done.stderr
    assert isinstance(json.loads(operate("glove", "ports", "--json").stdout)["ports"], list)
