import cv2
import numpy as np
import pytest
from hypothesis import given, strategies as st

from surehand.detector.data.reading import open_dataset
from surehand.detector.data.scenes import hold_out
from surehand.errors import InputError

WALLS = [(20, 20, 230), (20, 230, 20), (230, 20, 20), (230, 230, 20), (20, 20, 20)]


def split(folder, pattern, *, same_look):
    for video, wall in enumerate(WALLS):
        for frame in range(4):
            picture = np.full((16, 16, 3), WALLS[0] if same_look else wall, np.uint8)
            picture[frame : frame + 4, :4] = 150
            path = folder / pattern.format(video=video, frame=frame, running=frame * 5 + video)
            path.parent.mkdir(parents=True, exist_ok=True)
            cv2.imwrite(path, picture)
    with open_dataset(folder, name="set") as dataset:
        return dataset


@pytest.mark.parametrize(
    "pattern",
    [
        "images/clip{video}/{frame}.png",
        "set/images/P{video}_suturing_{frame:05}.png",
        "train/images/take{video}_mp4-{frame}_jpg.rf.a{running}f.png",
    ],
)
def test_frames_of_a_named_video_stay_together(tmp_path, pattern):
    examples = split(tmp_path, pattern, same_look=True).examples
    assert len({example.scene for example in examples}) == 5
    held_out = [example.scene for example in examples if example.held_out]
    assert held_out == held_out[:1] * 4


@pytest.mark.parametrize(
    "pattern", ["set/images/{running}.png", "IMG_{running}.png", "images/hands_{running}.png"]
)
def test_pictures_whose_names_say_nothing_are_grouped_by_their_look(tmp_path, pattern):
    examples = split(tmp_path, pattern, same_look=False).examples
    walls = [tuple(example.image()[-1, -1]) for example in examples if example.held_out]
    assert walls == walls[:1] * 4


def test_a_single_scene_is_not_split(tmp_path):
    assert split(tmp_path, "{running}.png", same_look=True).summary().pictures_held_out == 0


@given(st.lists(st.integers(1, 200), min_size=2, max_size=60))
def test_several_scenes_always_leave_some_on_each_side(sizes):
    scenes = [str(scene) for scene, size in enumerate(sizes) for _ in range(size)]
    assert 0 < sum(sizes[int(scene)] for scene in hold_out(scenes)) <= len(scenes) / 2


def test_a_list_that_divides_a_scene_is_refused(tmp_path):
    rows = [f"{number}.png;bench;{'Yes' if number else 'No'}\n" for number in range(20)]
    (tmp_path / "scenes.csv").write_text("".join(["Picture;Scene;Held_out\n", *rows]))
    with pytest.raises(InputError, match="only part of bench"):
        split(tmp_path, "{running}.png", same_look=True)
