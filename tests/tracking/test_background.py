import numpy as np

from surehand.tracking.background import BackgroundModel


def test_only_what_came_into_view_is_novel_however_the_exposure_changes():
    room, hand = np.random.default_rng(0).integers(0, 255, (2, 80, 80), np.uint8)
    halves = np.array([[0, 0, 0.45, 1], [0.55, 0, 1, 1]])
    background = BackgroundModel()
    for time_s in range(10):
        background.update(time_s, room)
    furniture, newcomer = background.novelty(np.hstack([room[:, :40], hand[:, 40:]]) // 2, halves)
    assert furniture < 0.05
    assert newcomer > 0.9
