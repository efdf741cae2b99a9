"""From the tracker's many short tracks to the hand on the picture's left and that on its right.

A track ends whenever a hand is hidden, and now and then slips from one hand to the other. So the
tracks are cut into pieces, and a beam search gives each piece to one hand or to neither. It earns
confidence times seconds for what a hand is given, a little more on that hand's usual side, and
pays for jumps and for handing a track over. Hands that cross therefore keep their names.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from surehand.detector.boxes import Boxes, centres, sizes

UNSEEN = -1

PIECE_S = 1.0
MAX_GAP_IN_PIECE_S = 0.2
BEAM = 16

# Gains and costs, in seconds of a certain sighting.
SIDE_WEIGHT = 0.2
NEW_TRACK_COST = 0.05
HANDOVER_COST = 1.5
JUMP_COST = 0.5
MAX_JUMP_COST = 1.5
RESIZE_COST = 0.5

# In box sizes.
PLAUSIBLE_SPEED = 4.0
PLAUSIBLE_SHIFT = 0.5

SLIP_RATIO = 1.5
"""A box whose size changes this much at once has probably slipped onto something else."""

STILL_NOVELTY = 0.3
STILL_DISCOUNT = 0.5
"""Off the confidence of what never moves, such as a hand drawn on paper."""


@dataclass(frozen=True)
class Sightings:
    """Every tracked box of a video, in order of frame."""

    frame: NDArray[np.int64]
    track: NDArray[np.int64]
    xyxy: Boxes
    confidence: NDArray[np.float32]
    novelty: NDArray[np.float32]
    """One minus the correlation of the box's content with the scenery."""


@dataclass(frozen=True, eq=False)
class _Piece:
    track: tuple[int, int]
    """The tracker's number, and how often that track had slipped before."""
    rows: NDArray[np.int64]
    time_s: NDArray[np.float64]
    start: complex
    end: complex
    size: float
    gains: NDArray[np.float64]
    """(rows, 2): what each sighting earns as the left and as the right hand."""


class _Choice(NamedTuple):
    earlier: "_Choice | None"
    side: int
    rows: NDArray[np.int64]


class _Story(NamedTuple):
    worth: float
    latest: tuple[_Piece | None, _Piece | None]
    choice: _Choice | None


def two_hands(sightings: Sightings, time_s: NDArray[np.float64]) -> NDArray[np.int64]:
    """(frames, 2): the row of `sightings` for the left and the right hand, or `UNSEEN`."""
    stories = [_Story(0.0, (None, None), None)]
    for piece in sorted(_pieces(sightings, time_s), key=lambda piece: piece.time_s[0]):
        longer = [new for story in stories for new in _continuations(story, piece)]
        # Stories that end alike have the same future, so only the best of them matters.
        ranked = sorted(stories + longer, key=lambda story: story.worth)
        distinct = {story.latest: story for story in ranked}
        stories = sorted(distinct.values(), key=lambda story: -story.worth)[:BEAM]
    hands = np.full((len(time_s), 2), UNSEEN)
    choice = stories[0].choice
    while choice:
        hands[sightings.frame[choice.rows], choice.side] = choice.rows
        choice = choice.earlier
    return hands


def _continuations(story: _Story, piece: _Piece) -> Iterator[_Story]:
    for side in (0, 1):
        last, other = story.latest[side], story.latest[1 - side]
        skipped = int(piece.time_s.searchsorted(last.time_s[-1], "right")) if last else 0
        if skipped == len(piece.rows):
            continue
        worth = story.worth + piece.gains[skipped:, side].sum() - _cost(last, piece, other)
        latest = (piece, other) if side == 0 else (other, piece)
        yield _Story(worth, latest, _Choice(story.choice, side, piece.rows[skipped:]))


def _cost(last: _Piece | None, piece: _Piece, other_hand: _Piece | None) -> float:
    if last and last.track == piece.track:
        return 0.0
    cost = HANDOVER_COST if other_hand and other_hand.track == piece.track else NEW_TRACK_COST
    if last:
        distance = abs(piece.start - last.end) / max(piece.size, last.size)
        plausible = PLAUSIBLE_SHIFT + PLAUSIBLE_SPEED * max(0, piece.time_s[0] - last.time_s[-1])
        cost += min(JUMP_COST * max(0, distance - plausible), MAX_JUMP_COST)
        cost += RESIZE_COST * abs(math.log(piece.size / last.size))
    return cost


def _pieces(sightings: Sightings, time_s: NDArray[np.float64]) -> Iterator[_Piece]:
    if not len(sightings.frame):
        return
    order = np.argsort(sightings.track, kind="stable")
    tracks = np.split(order, np.flatnonzero(np.diff(sightings.track[order])) + 1)
    seen_s, step_s = time_s[sightings.frame], float(np.median(np.diff(time_s)))
    position = centres(sightings.xyxy) @ np.array([1, 1j])
    size = sizes(sightings.xyxy).mean(axis=1)
    trust = _trust(sightings, tracks)
    rightness = np.tanh((position.real - _midline(sightings, trust > 0)) / size)
    gains = (trust * step_s)[:, None] * (1 + SIDE_WEIGHT * np.outer(rightness, [-1, 1]))
    for track in tracks:
        after_gap = np.diff(seen_s[track]) > max(MAX_GAP_IN_PIECE_S, 1.5 * step_s)
        slipped = np.abs(np.diff(np.log(size[track]))) > math.log(SLIP_RATIO)
        cuts = np.flatnonzero(after_gap | slipped | (np.diff(seen_s[track] // PIECE_S) > 0))
        slips = [0, *np.cumsum(slipped)[cuts].tolist()]
        for rows, slip in zip(np.split(track, cuts + 1), slips, strict=True):
            if trust[rows].sum() > 0:
                yield _Piece(
                    track=(int(sightings.track[rows[0]]), slip),
                    rows=rows,
                    time_s=seen_s[rows],
                    start=complex(position[rows[0]]),
                    end=complex(position[rows[-1]]),
                    size=float(size[rows].mean()),
                    gains=gains[rows],
                )


def _trust(sightings: Sightings, tracks: list[NDArray[np.int64]]) -> NDArray[np.float64]:
    """Confidence, less for what never moves, and none if two moving hands were seen beside it."""
    still = [rows for rows in tracks if np.median(sightings.novelty[rows]) < STILL_NOVELTY]
    moving = np.bincount(sightings.frame)
    for rows in still:
        moving[sightings.frame[rows]] -= 1
    trust = sightings.confidence.astype(float)
    for rows in still:
        is_a_third_hand = (moving[sightings.frame[rows]] >= 2).mean() > 0.2
        trust[rows] = 0 if is_a_third_hand else trust[rows] - STILL_DISCOUNT
    return trust


def _midline(sightings: Sightings, trusted: NDArray[np.bool_]) -> float:
    """The usual x between the two hands; the middle of the picture if there are never two."""
    frame, x = sightings.frame[trusted], centres(sightings.xyxy[trusted])[:, 0]
    pairs = np.bincount(frame) == 2
    return float(np.median(np.bincount(frame, x)[pairs]) / 2) if pairs.any() else 0.5
