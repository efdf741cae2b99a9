import copy
from dataclasses import replace
from functools import partial

import av
import numpy as np
import pytest
import torch

from surehand.detector.inference import teacher
from surehand.detector.inference.predictor import Predictor
from surehand.detector.network import load_detector, save_detector
from surehand.detector.refinement import label_filters, workspace
from surehand.detector.refinement.corrections import Correction
from surehand.detector.refinement.cycle import RefinementSetup, run_cycle
from surehand.detector.refinement.driver import RefinementRun
from surehand.detector.refinement.paper_filters import spatial_filter
from surehand.detector.training.evaluation import evaluate_detector
from surehand.detector.training.labels import make_labels
from surehand.detector.weights import STARTER, read_spec
from surehand.errors import InputError
from surehand.geometry.boxes import Detections
from surehand.video.io.encoding import write_h264
from tests.support.detectors import train_one_epoch


@pytest.fixture
def cycle(clip, small_weights, tmp_path):
    def run(number=1, video=clip[0], weights=small_weights, watchers=None, **options):
        setup = RefinementSetup([video], ["clip.mp4"], tmp_path / "work", **options)
        out = tmp_path / "out"
        return run_cycle(setup, number=number, weights=weights, out=out, **watchers or {})

    return run


@pytest.fixture
def stand_in_teacher(monkeypatch, small):
    """The starter plays the teacher, so that the recipe is tested without the download."""
    monkeypatch.setattr(teacher, "load_teacher", lambda _backbone: Predictor.of(small))


@pytest.fixture
def one_epoch(monkeypatch):
    train_one_epoch(monkeypatch)


def true_score(weights, stills):
    truth = [Detections.of(boxes) for boxes in stills[1]]
    return evaluate_detector(load_detector(weights), stills[0], truth)


def test_the_teacher_labels_the_first_cycle_and_checks_it(cycle, stills, tmp_path, monkeypatch):
    try:
        real = teacher.load_teacher()
    except teacher.TeacherUnavailableError as error:
        pytest.skip(str(error))
    monkeypatch.setattr(teacher, "load_teacher", lambda _backbone: real)
    outcome = cycle().outcome
    assert (outcome.labelled_by, outcome.checked_against) == ("teacher", "teacher")
    assert outcome.boxes_kept == 2 * outcome.frames_labelled
    assert true_score(tmp_path / "out", stills).map50 > 0.95


@pytest.mark.usefixtures("stand_in_teacher", "one_epoch")
def test_a_cycle_run_again_needs_neither_decoding_nor_the_teacher(cycle, monkeypatch, tmp_path):
    def die_in_training(stage):
        if stage == "training":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cycle(watchers={"on_stage": die_in_training})
    assert not (tmp_path / "out").exists()
    monkeypatch.delattr(teacher, "load_teacher")
    monkeypatch.delattr(workspace, "sample_frames")
    stages, shares = [], []
    result = cycle(watchers={"on_stage": stages.append, "progress": shares.append})
    assert result.outcome.labelled_by == "teacher"
    assert stages == ["labelling", "filtering", "training", "evaluating"]
    assert shares == sorted(shares)
    assert shares[-1] == 1
    # The clip's first two seconds are for training, and the others are held out.
    assert all(still.time_s < 2 for still in result.for_review["training"])
    assert all(still.time_s > 2 for still in result.for_review["validation"])
    assert [still.time_s > 2 for kind, still in result.stills if kind == "clip"] == [True] * 7


@pytest.mark.usefixtures("stand_in_teacher", "one_epoch")
def test_the_papers_loop_labels_itself_and_is_checked_on_other_frames(cycle):
    outcome = cycle(recipe="paper").outcome
    assert (outcome.labelled_by, outcome.checked_against) == ("detector", "teacher")
    assert (outcome.frames_labelled, outcome.frames_checked) == (10, 7)
    dropped = outcome.boxes_dropped_by_spatial_filter + outcome.boxes_dropped_by_tracking_filter
    assert outcome.boxes_kept + dropped == outcome.boxes_labelled == 20


@pytest.mark.usefixtures("stand_in_teacher")
@pytest.mark.parametrize("corrupted", [False, True])
def test_clean_labels_return_a_better_detector_and_half_corrupted_ones_no_worse(
    corrupted, small, clip, stills, tmp_path, monkeypatch
):
    def half_corrupted(kept, _proposed):
        wrong = [Detections.of(hands.xyxy * [1, 0.3, 1, 0.3]) for hands in kept]
        mixed = [pair[index % 2] for index, pair in enumerate(zip(wrong, kept, strict=True))]
        return make_labels(mixed, mixed)

    # It draws boxes that are too small, so there is something to learn.
    tight = copy.deepcopy(small)
    for branch in tight.network.model[-1].cv2:
        branch[-1].bias.data -= 0.8 * torch.arange(16).repeat(4)
    save_detector(tight, tmp_path / "tight")
    if corrupted:
        monkeypatch.setattr(label_filters, "make_labels", half_corrupted)
    run = RefinementRun(RefinementSetup([clip[0]], ["clip"], tmp_path / "work"), tmp_path / "tight")
    run.run(1)
    before, after = (true_score(run.weights_after(n), stills) for n in (0, run.kept_cycle))
    assert after.merit >= before.merit + (0 if corrupted else 0.02)


@pytest.mark.usefixtures("stand_in_teacher")
def test_a_cycle_that_learns_wrong_labels_is_not_kept(clip, small_weights, tmp_path, monkeypatch):
    def misplaced(kept, _proposed):
        shifted = [Detections.of(hands.xyxy + np.array([0, 0.2, 0, 0.2])) for hands in kept]
        return make_labels(shifted, shifted)

    monkeypatch.setattr(label_filters, "make_labels", misplaced)
    run = RefinementRun(RefinementSetup([clip[0]], ["clip"], tmp_path), small_weights)
    run.run(1)
    [outcome] = run.outcomes
    assert outcome.after.merit < outcome.before.merit
    assert run.weights_after(run.kept_cycle) == small_weights


@pytest.mark.usefixtures("one_epoch")
def test_a_tool_detector_goes_through_the_papers_loop(cycle, small, stills, tmp_path, monkeypatch):
    monkeypatch.delattr(teacher, "load_teacher")
    spec = small.spec.model_copy(update={"classes": ["forceps"]})
    save_detector(replace(small, spec=spec), tmp_path / "tools")
    labelled = [
        Correction(image, Detections.of(boxes), "validation")
        for image, boxes in zip(*stills, strict=True)
    ]
    result = cycle(weights=tmp_path / "tools", recipe="paper", corrections=labelled * 2)
    assert (result.outcome.labelled_by, result.outcome.checked_against) == ("detector", "people")
    assert result.outcome.after.map50 > 0.9
    assert read_spec(tmp_path / "out").classes == ["forceps"]
    assert not result.for_review


@pytest.mark.parametrize("file", [STARTER, STARTER.with_name("CARD.md"), STARTER.with_name("none")])
@pytest.mark.parametrize("downloaded", [False, True])
def test_a_file_that_is_not_the_backbone_gives_no_teacher(monkeypatch, file, downloaded):
    monkeypatch.setattr(teacher, "_download", lambda: file)
    with pytest.raises(teacher.TeacherUnavailableError, match="backbone file"):
        teacher.load_teacher(None if downloaded else file)


@pytest.mark.parametrize("finder", ["detector", "teacher"])
def test_video_without_hands_is_refused_and_nothing_is_written(cycle, tmp_path, finder, request):
    if finder == "teacher":
        request.getfixturevalue("stand_in_teacher")
    blank = np.full((96, 96), 128, np.uint8)
    frames = [av.VideoFrame.from_ndarray(blank, "yuv420p") for _ in range(25)]
    for index, frame in enumerate(frames):
        frame.pts = index * 18_000
    write_h264(tmp_path / "bench", frames, size=(96, 64), frame_rate=5)
    with pytest.raises(InputError, match=f"The {finder} found no hands"):
        cycle(video=tmp_path / "bench", recipe="paper", backbone=tmp_path / "none")
    assert not (tmp_path / "out").exists()


def test_labels_that_all_fail_the_filters_stop_the_cycle(cycle, monkeypatch, tmp_path):
    monkeypatch.setattr(label_filters, "spatial_filter", partial(spatial_filter, radius=0))
    with pytest.raises(InputError, match="None of the detector's 20 boxes"):
        cycle(recipe="paper", backbone=tmp_path / "none")
