import csv
import json

import pytest

from surehand.detector.synthetic.video import write_demo_video
from surehand.video.io.decoding import probe
from tests.support.commands import operate


def test_track_prints_the_contracts_keys_and_writes_the_boxes(surehand, tmp_path):
    write_demo_video(tmp_path / "手 clip.mp4", seed=2, seconds=2, frame_rate=15)
    more = ["--start", "0.5", "--stitch", "1.5", "--annotated", "drawn.mp4", "--json"]
    done = surehand("video", "track", "手 clip.mp4", "--out", "t.csv", *more, cwd=tmp_path)
    result = json.loads(done.stdout)
    assert [result[key] for key in ("frames", "duration_s", "width", "height")] == [30, 2, 640, 360]
    assert result["coverage"] == {"dominant": 1, "non_dominant": 1}
    assert result["metrics"]["path_length"] > 0
    assert result["units"]["path_length"] == "hand-widths"
    header, *rows = csv.reader((tmp_path / "t.csv").read_text().splitlines())
    assert header == ["frame", "time_s", "hand", "x1", "y1", "x2", "y2", "confidence"]
    assert len(rows) == 60
    assert result["stitches"][0]["span_s"] == [0.5, 1.5]
    assert probe(tmp_path / "drawn.mp4", name="drawn").codec == "h264"


def test_a_file_that_is_no_video_ends_with_one_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.mp4").write_text("Remember the needle holder.")
    done = operate("video", "track", "notes.mp4", "--out", "t.csv", "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "notes.mp4" in done.stderr
    assert not (tmp_path / "t.csv").exists()


def test_the_video_is_never_written_over(tmp_path):
    (tmp_path / "a.mp4").write_text("original")
    done = operate("video", "track", tmp_path / "a.mp4", "--out", tmp_path / "a.mp4")
    assert done.returncode == 2
    assert "also an input" in done.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--speed-factor", 0], "--speed-factor 0"),
        (["--start", 5, "--end", 2], "must end after it starts"),
        (["--annotated", "./t.csv"], "a file of its own"),
    ],
)
def test_an_impossible_option_is_named(options, cause):
    done = operate("video", "track", "a.mp4", "--out", "t.csv", *options)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_missing_weights_are_named_in_plain_words(tmp_path):
    write_demo_video(video_file := tmp_path / "clip.mp4", seed=0, seconds=0.1)
    done = operate("video", "track", video_file, "--out", tmp_path / "t.csv", "--weights", "absent")
    assert (done.returncode, done.stderr) == (2, "surehand: absent: No such file or directory.\n")
