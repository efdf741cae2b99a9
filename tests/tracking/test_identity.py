import numpy as np
from hypothesis import given, strategies as st

from surehand.tracking.identity import UNSEEN, two_hands
from surehand.tracking.tracklets import ROW, Tracklets

TIME_S = np.arange(600) / 30
FRAMES = np.arange(600)
LEFT, RIGHT, OTHER = range(3)


def thing(who, x, *, track, frames=FRAMES, confidence=0.8, novelty=0.7):
    """Rows of frame, track, who it truly is, x, confidence and novelty."""
    columns = np.broadcast_arrays(FRAMES, track, who, x, confidence, novelty)
    return np.column_stack(columns)[frames]


def assign(*things, marked=None):
    """Who was taken for the left and the right hand in each frame."""
    rows = np.vstack([np.empty((0, 6)), *things])
    frame, track, who, x, confidence, novelty = rows[rows[:, 0].argsort()].T
    boxes = np.column_stack([x - 0.1, 0 * x + 0.4, x + 0.1, 0 * x + 0.6])
    table = np.rec.fromarrays([frame, track, boxes, confidence, novelty], ROW)
    marked_row = None if marked is None else np.flatnonzero(who == marked)[0]
    hands = two_hands(Tracklets(TIME_S, table, aspect=1), marked_row=marked_row)
    return np.append(who, UNSEEN)[hands]


def test_hands_keep_their_names_through_ten_crossings():
    apart = 0.1 + 0.25 * np.cos(TIME_S * np.pi / 2)
    assert np.count_nonzero(np.diff(apart > 0)) == 10
    hands = assign(thing(LEFT, 0.5 - apart, track=1), thing(RIGHT, 0.5 + apart, track=2))
    assert (hands == [LEFT, RIGHT]).all()


def test_a_hand_that_returns_as_a_new_track_gets_its_name_back():
    hands = assign(
        thing(LEFT, 0.3, track=1, frames=slice(200)),
        thing(LEFT, 0.35, track=3, frames=slice(300, None)),
        thing(RIGHT, 0.7, track=2),
    )
    assert (hands[:, 1] == RIGHT).all()
    assert hands[:, 0].tolist() == [LEFT] * 200 + [UNSEEN] * 100 + [LEFT] * 300


def test_tracks_that_trade_hands_are_traded_back():
    hands = assign(
        thing(LEFT, 0.3, track=np.where(FRAMES < 300, 1, 2)),
        thing(RIGHT, 0.7, track=np.where(FRAMES < 300, 2, 1)),
    )
    assert (hands == [LEFT, RIGHT]).all()


def test_a_passing_third_hand_is_ignored():
    assistant = thing(OTHER, 0.95, track=3, frames=slice(100, 160), confidence=0.9)
    hands = assign(thing(LEFT, 0.3, track=1), thing(RIGHT, 0.6, track=2), assistant)
    assert (hands == [LEFT, RIGHT]).all()


def test_a_drawn_hand_does_not_stand_in_for_one_that_left():
    drawing = thing(OTHER, 0.8, track=3, confidence=0.9, novelty=0.05)
    hands = assign(
        thing(LEFT, 0.3, track=1), thing(RIGHT, 0.7, track=2, frames=slice(300)), drawing
    )
    assert OTHER not in hands


def test_a_hand_that_holds_still_is_still_a_hand():
    hands = assign(thing(LEFT, 0.3, track=1), thing(RIGHT, 0.7, track=2, novelty=0))
    assert (hands == [LEFT, RIGHT]).all()


def test_a_lone_hand_is_named_for_its_side():
    assert (assign(thing(RIGHT, 0.7, track=1)) == [UNSEEN, RIGHT]).all()


def test_no_boxes_give_no_hands():
    assert (assign() == UNSEEN).all()


@given(st.lists(st.tuples(st.integers(0, 599), st.integers(1, 200), st.floats(0, 1)), max_size=6))
def test_one_box_is_never_both_hands(spans):
    things = [
        thing(index, x, track=index, frames=slice(start, start + length))
        for index, (start, length, x) in enumerate(spans)
    ]
    left, right = assign(*things).T
    assert ((left != right) | (left == UNSEEN)).all()
