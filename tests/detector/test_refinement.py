from functools import partial

import av
import numpy as np
import pytest

from surehand.detector import refinement, teacher, workspace
from surehand.detector.boxes import Detections
from surehand.detector.evaluation import evaluate
from surehand.detector.filters import spatial_filter
from surehand.detector.inference import Predictor
from surehand.detector.network import load_detector
from surehand.detector.refinement import run_cycle
from surehand.detector.results import best_cycle
from surehand.detector.weights import STARTER
from surehand.errors import InputError
from surehand.video.encoding import write_h264


@pytest.fixture
def cycle(clip, tmp_path):
    def run(number=1, video=clip[0], **options):
        return run_cycle(
            [video],
            names=["clip.mp4"],
            number=number,
            weights=STARTER,
            out=tmp_path / "out",
            work_dir=tmp_path / "work",
            **options,
        )

    return run


@pytest.fixture
def stand_in_teacher(monkeypatch, starter):
    """The starter plays the teacher, so that the recipe is tested without the download."""
    monkeypatch.setattr(teacher, "load_teacher", lambda _backbone: Predictor.of(starter))


def test_the_teacher_labels_the_first_cycle_and_checks_it(cycle, stills, tmp_path, monkeypatch):
    try:
        real = teacher.load_teacher()
    except teacher.TeacherUnavailableError as error:
        pytest.skip(str(error))
    monkeypatch.setattr(teacher, "load_teacher", lambda _backbone: real)
    outcome = cycle()
    assert (outcome.labelled_by, outcome.checked_against) == ("teacher", "teacher")
    assert outcome.boxes_kept == 2 * outcome.frames_labelled
    tuned = Predictor.of(load_detector(tmp_path / "out"))
    assert evaluate(tuned, stills[0], [Detections.of(boxes) for boxes in stills[1]]).map50 > 0.95


@pytest.mark.usefixtures("stand_in_teacher")
def test_a_cycle_run_again_needs_neither_decoding_nor_the_teacher(cycle, monkeypatch, tmp_path):
    def die_in_training(stage):
        if stage == "training":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cycle(on_stage=die_in_training)
    assert not (tmp_path / "out").exists()
    monkeypatch.delattr(teacher, "load_teacher")
    monkeypatch.delattr(workspace, "sample_frames")
    stages, shares = [], []
    outcome = cycle(on_stage=stages.append, progress=shares.append)
    assert outcome.labelled_by == "teacher"
    assert stages == ["labelling", "filtering", "training", "evaluating"]
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.usefixtures("stand_in_teacher")
@pytest.mark.parametrize(("recipe", "number"), [("paper", 1), ("default", 2)])
def test_the_papers_loop_labels_itself_and_is_checked_on_other_frames(cycle, recipe, number):
    outcome = cycle(number, recipe=recipe)
    assert (outcome.labelled_by, outcome.checked_against) == ("detector", "teacher")
    assert (outcome.frames_labelled, outcome.frames_checked) == (10, 7)
    dropped = outcome.boxes_dropped_by_spatial_filter + outcome.boxes_dropped_by_tracking_filter
    assert outcome.boxes_kept + dropped == outcome.boxes_labelled == 20


@pytest.mark.usefixtures("stand_in_teacher")
def test_a_cycle_that_learns_wrong_labels_is_not_the_best(cycle, monkeypatch):
    make_labels = refinement.make_labels

    def misplaced(kept, _proposed):
        shifted = [Detections.of(hands.xyxy + np.array([0, 0.2, 0, 0.2])) for hands in kept]
        return make_labels(shifted, shifted)

    monkeypatch.setattr(refinement, "make_labels", misplaced)
    outcome = cycle()
    assert outcome.after.merit < outcome.before.merit - 0.1
    assert best_cycle([outcome]) == 0


@pytest.mark.parametrize("file", [STARTER, STARTER.with_name("CARD.md"), STARTER.with_name("none")])
def test_a_file_that_is_not_the_backbone_gives_no_teacher(file):
    with pytest.raises(teacher.TeacherUnavailableError, match="backbone file"):
        teacher.load_teacher(file)


def test_video_without_hands_is_refused_and_nothing_is_written(cycle, tmp_path):
    blank = np.full((96, 96), 128, np.uint8)
    frames = [av.VideoFrame.from_ndarray(blank, "yuv420p") for _ in range(25)]
    for index, frame in enumerate(frames):
        frame.pts = index * 18_000
    write_h264(tmp_path / "bench", frames, size=(96, 64), frame_rate=5)
    with pytest.raises(InputError, match="found no hands"):
        cycle(video=tmp_path / "bench", backbone=tmp_path / "none")
    assert not (tmp_path / "out").exists()


def test_labels_that_all_fail_the_filters_stop_the_cycle(cycle, monkeypatch, tmp_path):
    monkeypatch.setattr(refinement, "spatial_filter", partial(spatial_filter, radius=0))
    with pytest.raises(InputError, match="None of the detector's 20 boxes"):
        cycle(backbone=tmp_path / "none")
