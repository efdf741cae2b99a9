import numpy as np

from surehand.detector import Correction, masked_stills
from surehand.geometry import from_jpeg, to_jpeg
from surehand.video import Masker, Masks, view_at
from tests.support.scenes import BADGE, HAND, RATE, bench, film, look, moved


def test_a_hand_marked_where_a_mask_now_lies_is_not_learnt():
    masks = Masks(blackouts=[BADGE])
    correction = Correction.from_still(to_jpeg(bench()), [BADGE, HAND], "training", masks=masks)
    np.testing.assert_allclose(correction.boxes.xyxy, [HAND])
    assert np.abs(correction.image - bench().astype(int)).mean() < 2


def test_stills_carry_the_masks_and_leave_out_frames_of_another_view(tmp_path):
    video = film(tmp_path / "clip", [bench()] * RATE + [moved(bench(), right=0.2)] * RATE)
    stills = masked_stills(video, [0.2, 1.4], Masker(Masks(blackouts=[BADGE]), view_at(video, 0)))
    assert list(stills) == [0.2]
    assert [look(from_jpeg(stills[0.2]), region) for region in (BADGE, HAND)] == ["black", "sharp"]
