import cv2
import numpy as np
import pytest

from surehand.video.privacy.view_matching import ReferenceView, view_at
from surehand.video.scale import KnownLength, mm_per_pixel_in
from tests.support.scenes import bench, film, moved

VIEW = ReferenceView.learnt_from(bench(), [])


def covered(image, seed):
    """Someone else in front of half of it."""
    image = image.copy()
    image[:, 100:260] = bench(seed)[:, 100:260]
    return image


@pytest.mark.parametrize(
    "image",
    [bench() // 3, cv2.resize(bench(), (1280, 960)), bench()[::2, ::2], covered(bench(), 1)],
    ids=["darker", "larger", "smaller", "half covered"],
)
def test_the_same_view_matches(image):
    assert VIEW.matches(np.ascontiguousarray(image))


@pytest.mark.parametrize(
    "image",
    [
        moved(bench(), right=0.015),
        moved(bench(), right=0.2),
        moved(bench(), zoom=1.03),
        moved(bench(), degrees=1.5),
        cv2.resize(bench(), (320, 180)),
        bench(1),
        bench() * 0,
    ],
    ids=["nudged", "panned", "zoomed", "turned", "reshaped", "elsewhere", "dark"],
)
def test_another_view_does_not_match(image):
    assert not VIEW.matches(image)


def test_a_burnt_in_clock_does_not_make_two_views_alike():
    def stamped(image):
        for y in (20, 232):
            cv2.putText(image, "2026-01-01 10:00:00 CAM 1", (5, y), 0, 0.6, (0, 0, 0), 2)
        return image

    plain = np.full_like(bench(), 128)
    plain[100:140, 80:240] = bench()[100:140, 80:240]
    view = ReferenceView.learnt_from(stamped(plain.copy()), [])
    assert view.matches(stamped(plain.copy()))
    assert not view.matches(stamped(np.full_like(plain, 128)))


def test_landmarks_are_not_on_what_moves():
    vacated = bench()
    vacated[:, 100:260] = 128
    view = ReferenceView.learnt_from(covered(bench(), 1), [vacated] * 2)
    assert view.recognisable
    assert not [x for x, _ in view.landmarks if 112 < 320 * x < 248]


def test_a_blank_frame_cannot_be_a_reference():
    assert not ReferenceView.learnt_from(bench() * 0, [bench()]).recognisable


@pytest.mark.parametrize(
    ("changed", "holds"), [(range(0), True), ([6], True), ([5, 6], False), ([11], False)]
)
def test_a_view_holds_throughout_unless_it_is_lost_for_more_than_a_moment(tmp_path, changed, holds):
    images = [moved(bench(), right=0.05 * (index in changed)) for index in range(12)]
    video = film(tmp_path / "clip", images)
    view = view_at(video, 0, view_at(video, 0).landmarks)
    assert view.holds_throughout(video) == holds
    half_the_width = KnownLength(start=(0.25, 0.5), end=(0.75, 0.5), mm=80)
    assert mm_per_pixel_in(video, half_the_width, view) == (0.5 if holds else None)
