from types import SimpleNamespace

import numpy as np
import pytest

from surehand.detector.inference.loading import load_predictor
from surehand.geometry import Detections
from surehand.geometry.boxes import centres
from surehand.motion.metric import values_of
from surehand.tracking import storage
from surehand.tracking.corrections import HandMark, VideoCorrections
from surehand.tracking.metrics import measure_tracked
from surehand.tracking.tracker import track_hands
from surehand.video.io.decoding import VideoReader
from tests.tracking import scenes

EVERY = 2
"""Most scenes are filmed at 15 frames a second, since each frame costs a detection."""


@pytest.fixture(scope="module")
def track(tmp_path_factory):
    """With `known`, the true boxes stand in for the starter's, where it is not what is tested."""
    starter = load_predictor()

    def run(*hands, known=False, camera=None, every=EVERY, **options):
        path = tmp_path_factory.mktemp("scene") / "scene.mp4"
        boxes = scenes.shoot(path, *hands, camera=camera, every=every, **options)
        if camera is not None:
            boxes = boxes + np.tile(camera[::every], 2)[:, None]

        def detect(images, **_options):
            for _, xyxy in zip(images, boxes, strict=True):
                yield Detections.of((xyxy / (640, 360, 640, 360)).clip(0, 1), 0.9)

        oracle = SimpleNamespace(input_size=320, detect=detect)
        return track_hands(VideoReader(path), oracle if known else starter)

    return run


@pytest.fixture(scope="module")
def reaching(track):
    """Four strokes of 0.8 s by each hand, from 1.0 s to 5.4 s."""
    return track(*scenes.reaches(), every=1)


def measured(tracked, *, mm_per_pixel=None, **corrections):
    return measure_tracked(
        tracked,
        name="scene",
        viewpoint="facing",
        mm_per_pixel=mm_per_pixel,
        corrections=VideoCorrections(**corrections),
    )


def values(tracked, **options):
    return values_of(measured(tracked, **options).analysis.metrics)


@pytest.mark.parametrize("glove", range(3))
def test_path_length_in_millimetres_is_the_distance_that_the_hands_were_moved(track, glove):
    right, left = scenes.reaches(2)
    # Over the pad, the detector's box takes in part of an instrument: see docs/benchmarks.md.
    found = values(track(right, left, seed=glove, instrument_cm=0), mm_per_pixel=2)
    assert found["dominant_path_length"] == pytest.approx(2 * scenes.travel(right), rel=0.025)
    assert found["non_dominant_path_length"] == pytest.approx(2 * scenes.travel(left), rel=0.025)
    assert found["movements"] == 4


def test_instruments_lengthen_the_path_no_more_than_the_manual_says(reaching):
    found = values(reaching, mm_per_pixel=2)
    for key, path in zip(("dominant", "non_dominant"), scenes.reaches(), strict=True):
        assert found[f"{key}_path_length"] == pytest.approx(2 * scenes.travel(path), rel=0.06)


def test_a_scale_changes_the_lengths_and_not_the_movements(reaching):
    one, two = (values(reaching, mm_per_pixel=scale) for scale in (1, 2))
    assert two["path_length"] == pytest.approx(2 * one["path_length"])
    assert two["movements"] == values(reaching)["movements"] == 8


def test_the_idle_start_and_end_are_trimmed_unless_an_educator_says_otherwise(reaching):
    assert measured(reaching).analysis.task_s == pytest.approx((1.1, 5.3), abs=0.15)
    assert values(reaching, start_s=0)["duration"] == pytest.approx(5.3, abs=0.15)
    trimmed = values(reaching, start_s=2, end_s=4.4)
    assert (trimmed["duration"], trimmed["movements"]) == (pytest.approx(2.4), 4)


def test_a_trim_that_leaves_no_movement_gives_no_time(reaching):
    assert "duration" not in values(reaching, start_s=6.2)


def test_what_follows_the_last_marked_stitch_completes_the_whole(reaching):
    analysis = measured(reaching, stitches_s=[2]).analysis
    parts = [values_of(each.metrics) for each in (*analysis.stitches, analysis.remainder)]
    for key in ("duration", "movements", "path_length"):
        assert sum(part[key] for part in parts) == pytest.approx(values(reaching)[key], rel=0.01)
    assert measured(reaching, stitches_s=[2, 6.5]).analysis.remainder is None


def test_stitches_divide_the_task_between_them(reaching):
    first, second = measured(reaching, stitches_s=[6.5, 2, 0.1]).analysis.stitches
    assert first.span_s[1] == second.span_s[0] == pytest.approx(2)
    assert [values_of(each.metrics)["movements"] for each in (first, second)] == [2, 6]


def test_a_speed_factor_gives_real_times_and_leaves_the_players_clock(reaching):
    plain, lapse = measured(reaching), measured(reaching, speed_factor=2)
    one, other = (values_of(each.analysis.metrics) for each in (plain, lapse))
    assert other["duration"] == pytest.approx(2 * one["duration"], rel=0.06)
    assert other["path_length"] == pytest.approx(one["path_length"], rel=0.05)
    assert lapse.analysis.task_s == pytest.approx(plain.analysis.task_s, abs=0.15)


def test_slow_motion_is_flagged(reaching):
    assert measured(reaching).analysis.warnings == []
    assert "slow motion" in measured(reaching, speed_factor=4).analysis.warnings[0]


def test_a_sparse_time_lapse_gives_only_its_time(reaching):
    assert values(reaching, speed_factor=10).keys() <= {"duration"}


def test_the_timeline_shows_the_strokes_the_pauses_and_the_places(reaching):
    timeline = measured(reaching, mm_per_pixel=1).timeline
    travel = sum(filter(None, timeline.dominant)) * timeline.step_s
    assert travel == pytest.approx(scenes.travel(scenes.reaches()[0]), rel=0.07)
    assert timeline.pauses_s[0] == pytest.approx((0, 1.1), abs=0.15)
    heat = np.array(timeline.heat["dominant"])
    assert (heat.shape, heat[:, 16:].sum()) == ((18, 32), 0)
    assert heat.sum() == pytest.approx(4.2, abs=0.3)


def test_stored_boxes_measure_the_same_again(reaching, tmp_path):
    first = measured(reaching)
    storage.save_measured(tmp_path / "file", first.tracks, first.timeline, reaching)
    assert measured(storage.load_tracked(tmp_path / "file")).analysis == first.analysis
    assert storage.load_timeline(tmp_path / "file") == first.timeline


def test_hands_keep_their_names_through_ten_crossings(track):
    truth = np.stack(scenes.crossings(10, apart=25), axis=1)
    found = measured(track(*truth.swapaxes(0, 1), seed=2), mm_per_pixel=1)
    truth = truth[::EVERY]
    apart = np.abs(truth[:, 0, 0] - truth[:, 1, 0]) > 150
    assert np.abs(centres(found.tracks.xyxy) - truth)[apart].max() < 40
    path = values_of(found.analysis.metrics)["path_length"]
    assert path == pytest.approx(20 * 260, rel=0.05)


def test_still_hands_make_no_movement(track):
    found = values(track(*(np.tile(hand[0], (60, 1)) for hand in scenes.reaches())))
    assert (found["movements"], found["path_length"]) == (0, pytest.approx(0, abs=0.05))


def test_a_hand_held_camera_leaves_only_the_time(track):
    hands = scenes.reaches()
    phase = np.arange(len(hands[0]))[:, None] / (9, 13)
    analysis = measured(
        track(*hands, camera=15 * np.sin(phase), known=True), mm_per_pixel=1
    ).analysis
    assert values_of(analysis.metrics) == {"duration": pytest.approx(4.2, abs=0.5)}
    assert "camera moved" in analysis.metrics[1].withheld
    assert analysis.unit == "hand-widths"


def test_a_bump_of_the_camera_is_not_a_movement(track):
    hands = scenes.reaches()
    bump = np.interp(np.arange(len(hands[0])), [93, 97], [0, 30])[:, None] * (1, 0)
    tracked = track(*hands, camera=bump, known=True)
    ((start_s, end_s),) = measured(tracked).analysis.camera_moves_s
    assert start_s < 3.17 < end_s
    steady = track(*hands, known=True)
    assert values(tracked)["path_length"] == pytest.approx(values(steady)["path_length"], rel=0.04)


def test_one_mark_picks_the_person_among_two(track):
    near = scenes.strokes([(70, 200), (90, 130), (70, 200)])
    tracked = track(*(np.add(near, (x, 0)) for x in (0, 140, 340, 480)), known=True)
    assert "More than two hands" in measured(tracked).analysis.warnings[0]
    for x, expected in ((70, [70, 210]), (550, [410, 550])):
        tracks = measured(tracked, person=HandMark(time_s=0.5, x=x, y=200)).tracks
        assert centres(tracks.xyxy)[-1, :, 0] == pytest.approx(expected, abs=25)
        assert len(tracks.between(0.5, 0.56).others[0]) == 2


def test_an_assistant_who_reaches_in_adds_nothing(track, reaching):
    right, left = scenes.reaches()
    height = np.interp(np.arange(len(right)), [40, 70, 130, 160], [-150, 260, 260, -150])
    tracked = track(right, left, np.column_stack([0 * height + 585, height]), every=1)
    assert values(tracked)["path_length"] == pytest.approx(
        values(reaching)["path_length"], rel=0.03
    )
