"""The API as programs use it: the guide's examples, and the glove recorder."""

import csv
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from surehand.tracking.results import METRIC_VERSION
from tests.cli.test_glove_record import HEADER, Bench
from tests.support.lab import SUREHAND, Lab
from tests.support.services import program

GUIDE = Path(__file__).parents[2] / "docs" / "api.md"


@pytest.fixture(scope="module")
def own_lab(tmp_path_factory):
    """The guide's names and its refinement would get in the way of tests that share a lab."""
    with Lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def environment(own_lab):
    access = {"SUREHAND_URL": own_lab.url, "SUREHAND_TOKEN": own_lab.educator.token}
    return os.environ | access | {"no_proxy": "*"}


def test_the_guides_examples_run(own_lab, environment, tmp_path, glove_file, video_file):
    for needed in ("curl", "jq"):
        program(needed)
    shutil.copy(glove_file, tmp_path / "glove.csv")
    shutil.copy(video_file, tmp_path / "hands.mp4")
    script = "".join(re.findall(r"```sh\n(.*?)```", GUIDE.read_text(), re.DOTALL))
    command = [program("bash"), "-euo", "pipefail", "-c", script]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    assert run.returncode == 0, run.stdout[-2000:] + run.stderr
    for printed in ("levle: Extra inputs", "2\nR-002\n", "\nR-001\n", "data: {", "cancelled\n"):
        assert printed in run.stdout
    assert f"detector-{METRIC_VERSION}-starter" in run.stdout.splitlines()[-1]
    assert (tmp_path / "summary.pdf").read_bytes().startswith(b"%PDF")
    assert re.search(r'"task_s":\[1(\.0)?,5(\.0)?\]', run.stdout)
    assert (tmp_path / "tracks.csv").read_text().startswith("frame,time_s,hand")
    assert (tmp_path / "annotated.mp4").read_bytes()[4:8] == b"ftyp"
    with (tmp_path / "research.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert {row["source"] for row in rows} == {"rater", "glove", "video"}
    assert {row["unit"] for row in rows if row["measure"] == "duration"} == {"s"}


def test_the_glove_recorder_uploads_to_the_server(own_lab, environment, tmp_path):
    session, bench = own_lab.educator.add_session(), Bench(tmp_path / "out.csv")
    options = ["--port", os.ttyname(bench._port), "--out", bench.out, "--json"]
    options += ["--server", own_lab.url, "--session", session["id"]]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    try:
        command = [*SUREHAND, "glove", "record", *options]
        bench.process = subprocess.Popen(command, env=environment, **pipes)
        assert b"Listening" in bench.process.stderr.readline()
        bench.send_rows(range(100), header=HEADER)
        bench.process.terminate()
        assert bench.finish()["uploaded"]
    finally:
        bench.close()

    [recording] = own_lab.educator.report(session)["recordings"]
    assert recording["analysis"]["reading"]["rows"] == 100
    stored = own_lab.educator.get(f"/recordings/{recording['id']}/original")
    assert stored.content == bench.out.read_bytes()
