from itertools import pairwise

import cv2
import numpy as np
import pytest
from hypothesis import given, strategies as st

from surehand.detector.refinement.sampling import Frames, plan_blocks, sample_frames
from surehand.errors import InputError
from surehand.progress import ignore_progress
from surehand.video.io.decoding import VideoReader


@given(st.lists(st.floats(4, 14_400), min_size=1, max_size=12))
def test_any_footage_gives_a_bounded_plan_with_both_sides_and_no_overlap(durations):
    blocks = plan_blocks(durations)
    assert len(blocks) <= 40
    assert 0 < sum(block.held_out for block in blocks) <= len(blocks) / 2
    assert all((a.video, a.end_s) <= (b.video, b.start_s) for a, b in pairwise(blocks))
    assert all(block.end_s <= durations[block.video] + 0.11 for block in blocks)


def test_hours_of_video_are_sampled_from_start_to_end():
    blocks = plan_blocks([14_400])
    assert (blocks[0].start_s, blocks[-1].end_s) == (0, 14_400)


def test_with_five_videos_a_whole_one_is_held_out():
    blocks = plan_blocks([60] * 5)
    held, trained = ({b.video for b in blocks if b.held_out is side} for side in (True, False))
    assert (len(held), len(trained), held & trained) == (1, 4, set())


def test_too_little_video_is_refused():
    with pytest.raises(InputError, match="at least 4 seconds"):
        plan_blocks([3])


def test_frames_are_taken_five_a_second_with_a_margin_around_those_held_out(clip):
    frames = sample_frames([VideoReader(clip[0], name="clip")], 416, ignore_progress)
    training, held_out = frames.split()
    assert (len(training), len(held_out)) == (10, 7)
    assert training.image(0).shape == (234, 416, 3)


def test_a_varied_sample_includes_a_brief_scene_that_an_even_one_would_miss():
    shades = [255 if index == 37 else 0 for index in range(100)]
    jpegs = [cv2.imencode(".jpg", np.full((96, 128, 3), shade, np.uint8))[1] for shade in shades]
    chosen = Frames(jpegs, *[np.zeros(100)] * 4).varied(6)
    assert len(set(chosen)) == 6
    assert {0, 37, 99} < set(chosen)
