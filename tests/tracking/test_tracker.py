"""From any detector's boxes to metrics, with stand-ins for the video and the detector."""

import weakref
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import example, given, strategies as st

from surehand.geometry.boxes import Detections, areas
from surehand.geometry.images import fit
from surehand.motion.metric import values_of
from surehand.tracking.corrections import HandMark, VideoCorrections
from surehand.tracking.metrics import measure_tracked
from surehand.tracking.tracker import track_hands
from surehand.video.info import VideoInfo

NOTHING = Detections.of([])


def tracked(time_s, found, *, size=(640, 360), flicker=False, on_picture=lambda _: None):
    """The pictures are noise, which is new in each frame if they `flicker`."""
    rng = np.random.default_rng(0)

    def images(long_side):
        picture = None
        for at in time_s:
            if flicker or picture is None:
                picture = rng.integers(0, 256, (*fit(*size, long_side)[::-1], 3), np.uint8)
            on_picture(picture)
            yield float(at), picture

    def detect(pictures, *, min_confidence):
        return (each.at_least(min_confidence) for _, each in zip(pictures, found, strict=True))

    info = VideoInfo(width=size[0], height=size[1], duration_s=time_s[-1], frame_rate=30, codec="")
    video = SimpleNamespace(name="clip", info=info, damaged=False, images=images)
    return track_hands(video, SimpleNamespace(input_size=96, detect=detect))


def swinging(time_s, *middles, hz=0.5, reach=0.06):
    """A hand a fifth of the picture wide about each middle."""
    shifts = reach * np.sin(2 * np.pi * hz * time_s)
    return [
        Detections.of([[x + shift - 0.1, 0.3, x + shift + 0.1, 0.7] for x in middles], 0.9)
        for shift in shifts
    ]


@st.composite
def tracklets(draw):
    """Times, and boxes of any size that wander, blink and leave the picture."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    frames, things = draw(st.integers(2, 40)), draw(st.integers(0, 14))
    steps_s = np.full(frames, draw(st.sampled_from([1 / 240, 1 / 30, 0.2, 1.0, 10.0])))
    steps_s[rng.integers(frames)] = draw(st.sampled_from([1e-4, 1 / 30, 3, 300]))
    pace, misses = draw(st.sampled_from([0, 0.02, 0.3])), draw(st.sampled_from([0, 0.3, 0.95]))
    middles = rng.random((things, 2)) + rng.normal(0, pace, (frames, things, 2)).cumsum(axis=0)
    halves = rng.choice([1e-4, 0.1, 0.15, 0.2, 2], (things, 2))
    found = []
    for boxes in np.concatenate([middles - halves, middles + halves], axis=2).clip(0, 1):
        each = Detections.of(boxes, np.sort(rng.random(things))[::-1])
        found.append(each[(areas(each.xyxy) > 0) & (rng.random(things) >= misses)])
    return steps_s.cumsum() - steps_s[0], found


SECONDS = st.floats(0, 3) | st.floats(0, 1000)
CORRECTIONS = st.builds(
    VideoCorrections,
    start_s=st.none() | st.floats(0, 1),
    end_s=st.none() | st.floats(1.001, 1000),
    stitches_s=st.lists(SECONDS, max_size=3),
    speed_factor=st.sampled_from([1, 0.01, 0.25, 4]),
    person=st.none() | st.builds(HandMark, time_s=SECONDS, x=st.floats(0, 64), y=st.floats(0, 64)),
)
SIZES = st.sampled_from([(64, 64), (640, 360), (360, 640), (2, 2), (4000, 2), (2, 4000)])


@given(tracklets(), SIZES, st.booleans(), CORRECTIONS, st.sampled_from([None, 0.5]))
@example((np.array([0, 0.04]), [NOTHING] * 2), (64, 64), False, VideoCorrections(), None)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_boxes_give_each_metric_a_number_or_a_reason(seen, size, flicker, corrections, scale):
    footage = tracked(*seen, size=size, flicker=flicker)
    analysis = measure_tracked(
        footage, name="clip", corrections=corrections, mm_per_pixel=scale
    ).analysis
    assert analysis.frames == len(seen[0])
    for metric in analysis.metrics + [m for stitch in analysis.stitches for m in stitch.metrics]:
        assert (metric.value is None) == bool(metric.withheld)


def test_a_lone_hand_is_measured_and_what_needs_both_is_withheld():
    time_s = np.arange(90) / 30
    analysis = measure_tracked(tracked(time_s, swinging(time_s, 0.3)), name="clip").analysis
    assert [hand.share for hand in analysis.coverage] == [1, 0]
    assert "non-dominant hand was found in only 0%" in analysis.warnings[0]
    metrics = {metric.key: metric for metric in analysis.metrics}
    assert metrics["dominant_path_length"].value > 0
    assert "non-dominant hand was in view for 0%" in metrics["path_length"].withheld


def test_one_frame_a_second_gives_only_the_time():
    time_s = np.arange(20.0)
    footage = tracked(time_s, swinging(time_s, 0.3, 0.7, hz=0.2))
    assert values_of(measure_tracked(footage, name="clip").analysis.metrics).keys() == {"duration"}


def test_a_time_lapse_is_flagged_until_its_speed_factor_is_set():
    time_s = np.arange(330) / 30
    footage = tracked(time_s, swinging(time_s, 0.3, 0.7, hz=1.2, reach=0.1))
    as_filmed, corrected = (
        measure_tracked(
            footage, name="clip", viewpoint="facing", corrections=each
        ).analysis.warnings
        for each in (VideoCorrections(), VideoCorrections(speed_factor=4))
    )
    assert any("time-lapse" in warning for warning in as_filmed)
    assert not any("time-lapse" in warning for warning in corrected)


def test_pictures_are_let_go_as_the_video_goes_on():
    held, counts = weakref.WeakValueDictionary(), []

    def note(picture):
        held[len(counts)] = picture
        counts.append(len(held))

    tracked(np.arange(400) / 30, [NOTHING] * 400, flicker=True, on_picture=note)
    assert max(counts[200:]) <= max(counts[:200]) < 100
