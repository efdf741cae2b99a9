"""From many short tracks to the hand on the picture's left and that on its right.

A track ends whenever a hand is hidden, and now and then slips from one hand to the other. So in
each slot of time each hand is given one track or none, and the Viterbi algorithm finds the best
such assignment for the whole video. It earns what the tracks are worth, a little more on a hand's
usual side and at its usual size. It pays for jumps, and for breaking a track that was seen clearly,
so hands that cross keep their names.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from surehand.arrays import Singles
from surehand.geometry.boxes import CONFIDENT, POSSIBLE, share_inside, shared_areas
from surehand.tracking.candidates import MEMORY_SLOTS, SLOT_S, Candidates, candidates
from surehand.tracking.tracklets import Tracklets

UNSEEN = -1
MOST_CANDIDATES = 10

# Shares of a detection's worth.
SIDE_WEIGHT = 0.25
SIZE_WEIGHT = 0.5

# Costs, in seconds of a certain detection.
NEW_TRACK_COST = 0.05
BREAK_COST = 0.6
JUMP_COST = 0.5
MAX_JUMP_COST = 1.0
RESIZE_COST = 0.15
VANISH_COST = 0.4

# In box sizes.
PLAUSIBLE_SPEED = 4.0
PLAUSIBLE_SHIFT = 0.25
ARMS_REACH = 3.0

HIDDEN = 0.6
"""A faint box that lies this far inside the other hand's is only following that hand."""
THIRD_HAND_S = 0.5
MARKED_WEIGHT = 10

Entries = NDArray[np.intp]


def two_hands(tracklets: Tracklets, *, marked_row: int | None = None) -> Entries:
    """(frames, 2): the row of the left and the right hand, or `UNSEEN`.

    `marked_row` is known to show one of the subject's hands.
    """
    rows, hands = tracklets.rows, np.full((len(tracklets.time_s), 2), UNSEEN)
    if not len(rows):
        return hands
    every = candidates(tracklets)
    worth = _worth_to_subject(every, None if marked_row is None else every.of_row[marked_row])
    # The first assignment knows only left from right. It shows the second how the two hands look.
    assignment = _best_assignment(every, _gains(every, worth, tracklets.aspect / 2, None))
    pairs = assignment[(assignment != UNSEEN).all(axis=1)]
    pairs = pairs[(every.confidence[pairs] >= CONFIDENT).all(axis=1)]
    if len(pairs):
        worth[_third_hands(every, pairs)] = 0
        midline = float(np.median(every.place.real[pairs].mean(axis=1)))
        sizes = np.median(every.size[pairs], axis=0)
        assignment = _best_assignment(every, _gains(every, worth, midline, sizes))
    for side in (0, 1):
        chosen = np.zeros(len(worth), bool)
        chosen[assignment[assignment[:, side] != UNSEEN, side]] = True
        (its_rows,) = np.nonzero((chosen & (worth > 0))[every.of_row])
        hands[rows["frame"][its_rows], side] = its_rows
    return _without_hidden(hands, rows)


def _worth_to_subject(every: Candidates, marked: int | None) -> Singles:
    """Less with distance from the marked hand, or else from where most of the movement is."""
    place, worth = every.place, every.worth.copy()
    if marked is None:
        steps = np.abs(np.diff(place, prepend=0)) * (np.diff(every.track, prepend=-1) == 0)
        weights = worth * steps + 1e-9 * worth + 1e-18
    else:
        is_marked = every.track == every.track[marked]
        weights = (is_marked & (every.age == 0)).astype(np.float32)
        worth[is_marked] = MARKED_WEIGHT * np.maximum(worth, 0.1 * SLOT_S * weights)[is_marked]
    home, size = np.average(place, weights=weights), np.average(every.size, weights=weights)
    return np.asarray(worth / (1 + np.abs((place - home) / (ARMS_REACH * size)) ** 2), np.float32)


def _gains(every: Candidates, worth: Singles, midline: float, sizes: Singles | None) -> Singles:
    """(entries, 2): what each earns as the left and as the right hand."""
    rightness = SIDE_WEIGHT * np.tanh((every.place.real - midline) / every.size)
    if sizes is not None:
        misfit = np.abs(np.log(every.size[:, None] / sizes))
        rightness += SIZE_WEIGHT * (misfit[:, 0] - misfit[:, 1])
    return np.asarray(worth[:, None] * (1 + np.outer(rightness.clip(-0.9, 0.9), [-1, 1])))


def _third_hands(every: Candidates, pairs: Entries) -> NDArray[np.bool_]:
    """The entries of tracks that were clearly seen beside both of the subject's hands."""
    pair_in = np.full((every.slot.max() + 1, 2), UNSEEN)
    pair_in[every.slot[pairs[:, 0]]] = pairs
    pair = pair_in[every.slot]
    smaller = np.minimum(every.size[:, None], every.size[pair]) ** 2
    apart = (shared_areas(every.xyxy[:, None], every.xyxy[pair]) < HIDDEN * smaller).all(axis=1)
    beside = (pair[:, 0] != UNSEEN) & apart & (every.confidence >= CONFIDENT)
    beside_s = np.bincount(every.track, beside) * SLOT_S
    chosen_s = np.bincount(every.track[pairs.ravel()], minlength=len(beside_s)) * SLOT_S
    return np.asarray((beside_s > np.maximum(THIRD_HAND_S, chosen_s / 4))[every.track])


def _best_assignment(every: Candidates, gains: Singles) -> Entries:
    """(slots, 2): each hand's entry, or `UNSEEN`."""
    changes = _Changes(every)
    best, before = np.zeros((1, 1)), np.zeros(0, np.intp)
    trail = []
    for entries in _slots(every, gains):
        cost = changes.costs(before, entries)
        # An assignment's cost is the sum of the two hands', so they can move one after the other.
        moved = best[:, None, :] - cost[:, :, None]
        from_left, best = moved.argmax(axis=0), moved.max(axis=0)
        moved = best[:, :, None] - cost
        from_right, best = moved.argmax(axis=1), moved.max(axis=1)
        best += _pair_gains(every, gains, entries)
        # One array a slot, since a long video has tens of thousands of them.
        trail.append((entries, np.vstack([from_left.T, from_right]).astype(np.int8)))
        before = entries
    assignment = np.empty((len(trail), 2), np.intp)
    left, right = np.unravel_index(best.argmax(), best.shape)
    for slot, (entries, origins) in reversed(list(enumerate(trail))):
        assignment[slot] = np.append(entries, UNSEEN)[[left, right]]
        right = origins[len(origins) - len(entries) - 1 + left, right]
        left = origins[right, left]
    return assignment


def _slots(every: Candidates, gains: Singles) -> Iterator[Entries]:
    """The entries of each slot, the best first, without tracks that are worth nothing."""
    track_worth = np.bincount(every.track, gains.sum(axis=1))[every.track]
    order = np.lexsort((-track_worth, -gains.sum(axis=1), every.slot))
    order = order[track_worth[order] > 0]
    starts = np.searchsorted(every.slot[order], np.arange(1, every.slot.max() + 1))
    return (entries[:MOST_CANDIDATES] for entries in np.split(order, starts))


def _pair_gains(every: Candidates, gains: Singles, entries: Entries) -> NDArray[np.float64]:
    """For each choice of left and right hand. The last row and column are for an unseen hand."""
    own, boxes, confidence = gains[entries], every.xyxy[entries], every.confidence[entries]
    hidden = (share_inside(boxes[:, None], boxes) > HIDDEN) & (
        confidence[:, None] < np.minimum(confidence, POSSIBLE)
    )
    pairs = np.zeros((len(entries) + 1,) * 2)
    pairs[:-1, -1], pairs[-1, :-1] = own.T
    pairs[:-1, :-1] = own[:, :1] * ~hidden + own[:, 1] * ~hidden.T
    np.fill_diagonal(pairs[:-1, :-1], -np.inf)
    return pairs


class _Changes:
    """What it costs a hand to go from an entry of one slot to an entry of the next."""

    def __init__(self, every: Candidates) -> None:
        self._every, self._place, self._size = every, every.place, every.size
        goes_on = np.append(np.diff(every.track) == 0, False)
        continuity = np.minimum(every.confidence, np.roll(every.confidence, -1)) * goes_on
        self._break_after = BREAK_COST * np.minimum(2 * continuity, 1)
        self._joining = np.roll(self._break_after, 1) + np.where(every.age, np.inf, NEW_TRACK_COST)

    def costs(self, before: Entries, after: Entries) -> NDArray[np.float64]:
        """The last row and column are for an unseen hand."""
        old, age = before[:, None], self._every.age[before, None]
        larger = np.maximum(self._size[old], self._size[after])
        distance = np.abs(self._place[after] - self._place[old]) / larger
        excess = distance - PLAUSIBLE_SHIFT - PLAUSIBLE_SPEED * SLOT_S * (age + 0.5)
        resize = np.abs(np.log(self._size[after] / self._size[old])) / (1 + age)
        jump = np.minimum(JUMP_COST * np.maximum(excess, 0), MAX_JUMP_COST) + RESIZE_COST * resize
        costs = np.zeros((len(before) + 1, len(after) + 1))
        costs[:-1, :-1] = jump
        costs[:-1, -1] = VANISH_COST * (1 - age[:, 0] / MEMORY_SLOTS)
        costs[:-1] += self._break_after[old]
        costs[:, :-1] += self._joining[after]
        costs[:-1, :-1][self._every.track[old] == self._every.track[after]] = 0
        return costs


def _without_hidden(hands: Entries, rows: NDArray[np.void]) -> Entries:
    (both,) = np.nonzero((hands != UNSEEN).all(axis=1))
    boxes, confidence = rows["xyxy"][hands[both]], rows["confidence"][hands[both]]
    hidden = (share_inside(boxes, boxes[:, ::-1]) > HIDDEN) & (confidence < POSSIBLE)
    hands[both] = np.where(hidden, UNSEEN, hands[both])
    return hands
