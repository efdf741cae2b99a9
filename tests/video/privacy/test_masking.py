import numpy as np
import pytest
from pydantic import ValidationError

from surehand.detector.refinement.sampling import sample_frames
from surehand.errors import InputError
from surehand.progress import ignore_progress
from surehand.tracking.annotation import write_annotated
from surehand.video.privacy.markings import Masks
from surehand.video.privacy.masking import Masker
from surehand.video.privacy.playback import make_playback_copy
from surehand.video.privacy.view_matching import ReferenceView
from surehand.video.scale import KnownLength
from tests.support.scenes import BADGE, HAND, bench, film, look, moved, one_hand, watch

VIEW = ReferenceView.learnt_from(bench(), [])
BLACKOUT = Masks(blackouts=(BADGE,))
CORNER = (0.05, 0.7, 0.3, 0.95)
NUDGED = moved(bench(), right=0.05)


def looks(image):
    return [look(image, region) for region in (BADGE, HAND, CORNER)]


@pytest.mark.parametrize(
    ("masks", "view", "tracks", "expected"),
    [
        (Masks(), None, None, "sharp sharp sharp"),
        (BLACKOUT, VIEW, None, "black sharp sharp"),
        (Masks(working_area=(0.5, 0.5, 1, 1)), VIEW, None, "blurred sharp blurred"),
        (
            Masks(blackouts=(BADGE,), working_area=(0, 0, 1, 0.4)),
            VIEW,
            None,
            "black blurred blurred",
        ),
        (Masks(hands_only=True), VIEW, one_hand(1), "blurred sharp blurred"),
        (BLACKOUT, None, one_hand(1), "blurred sharp blurred"),
        (BLACKOUT, None, one_hand(1, [np.nan] * 4), "blurred blurred blurred"),
        (BLACKOUT, None, None, "blurred blurred blurred"),
    ],
)
def test_what_is_left_of_a_picture(masks, view, tracks, expected):
    assert (
        looks(Masker(masks, view, tracks and tracks.detected_at).mask(0, bench()))
        == expected.split()
    )


def test_blurring_leaves_nothing_of_fine_detail_to_recover():
    masker, shuffled = Masker(Masks(hands_only=True)), np.full((360, 480, 3), 100, np.uint8)
    written = shuffled.copy()
    written[40:60, 40:80], shuffled[40:80, 50:70] = 200, 200
    assert np.array_equal(masker.mask(0, written), masker.mask(0, shuffled))


def test_a_hand_does_not_uncover_a_blackout_when_the_view_is_lost_for_a_moment():
    masker = Masker(BLACKOUT, VIEW, one_hand(20, BADGE).detected_at)
    seen = [masker.mask(*each) for each in ((0, bench()), (0.2, bench(1)), (3, bench(1)))]
    assert [look(image, BADGE) for image in seen] == ["black", "black", "sharp"]


def test_the_playback_copy_blurs_from_the_frame_in_which_the_camera_is_nudged(tmp_path):
    video = film(tmp_path / "clip", [bench()] * 5 + [NUDGED] * 15)
    masker = Masker(BLACKOUT, VIEW, one_hand(20).detected_at)
    make_playback_copy(video, tmp_path / "copy", masker=masker)
    shown = watch(tmp_path / "copy")
    assert [look(image, CORNER) for image in shown] == ["sharp"] * 5 + ["blurred"] * 15
    assert (looks(shown[0]), looks(shown[-1])) == (
        ["black", "sharp", "sharp"],
        ["blurred", "sharp", "blurred"],
    )
    assert masker.blurred_share == 0.75


def test_the_annotated_copy_is_masked_and_has_a_box_a_name_and_a_trail(tmp_path):
    tracks = one_hand(5, (0.5, 0.5, 0.7, 0.75))
    tracks.xyxy[:2, 0, 0::2] -= 100
    video = film(tmp_path / "clip", [bench()] * 5)
    write_annotated(video, tracks, tmp_path / "out", masker=Masker(BLACKOUT, VIEW))
    last = watch(tmp_path / "out")[-1].astype(int)
    yellow = last[..., 0] - last[..., 2] > 40
    edge, name, trail = yellow[178:183, 200], yellow[108:118, 165:200], yellow[148:153, 120]
    assert (edge.any(), name.any(), trail.any(), yellow[:100].any()) == (True, True, True, False)
    assert look(last, BADGE) == "black"


def test_a_refinement_samples_only_frames_that_the_masks_hold_in(tmp_path):
    def sample(images):
        video = film(tmp_path / "clip", images)
        return sample_frames([video], 320, ignore_progress, Masker(BLACKOUT, VIEW))

    frames = sample([bench()] * 4 + [NUDGED] * 2 + [bench()] * 24)
    assert {look(image, BADGE) for image in frames.images()} == {"black"}
    assert frames.time_s[3:5].tolist() == pytest.approx([0.6, 1.2])
    assert frames.run[3] != frames.run[4]
    with pytest.raises(InputError, match="reference view"):
        sample([NUDGED] * 30)


def test_a_known_length_gives_the_size_of_a_pixel_at_any_resolution():
    # 300 by 400 pixels of a picture that is 1000 by 800.
    line = KnownLength(start=(0.1, 0.1), end=(0.4, 0.6), mm=250)
    assert (line.mm_per_pixel(1000, 800), line.mm_per_pixel(500, 400)) == pytest.approx((0.5, 1))


def test_shapes_without_extent_are_refused():
    with pytest.raises(ValidationError, match="x1 < x2"):
        Masks(blackouts=((0.5, 0, 0.5, 1),))
    with pytest.raises(ValidationError, match="too short"):
        KnownLength(start=(0.5, 0.5), end=(0.5, 0.5), mm=10)
