"""Finding repetitions: movements that leave the rest posture, come back, and resemble each other.

Stillness alone does not mark a rest, since people hold still in mid-movement, and neither does
posture alone, since the rest posture drifts and a movement may pass through it. So a rest is
still and near the rest posture. How long and how near differs between tasks: a few settings are
tried, and the usual one gives way only to one whose pieces are clearly more alike.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from surehand.glove.activity import RATE_HZ, Activity, measure_activity
from surehand.glove.recording import Recording, Samples, Span, runs

Mask = NDArray[np.bool_]
Pieces = tuple[tuple[int, int], ...]

_NEAR = (0.4, 0.25, 0.6)
"""Distance from the rest posture, in parts of a typical excursion. The usual value is first."""
_PAUSE_S = (0.3, 0.6, 1.2, 2.4, 0.0)
_SURE_NEAR, _SURE_PAUSE_S = 0.4, 1.2
_STILL = 0.15
"""Speed, in parts of a typical movement's."""
_LEAST_TRAVEL = 0.3
"""In parts of a typical repetition's. Less is fidgeting."""
_SETTLING = 0.04
"""In parts of the repetition's own travel."""
_ALIKE = 0.35
_CLEARLY = 0.03
_UNPAUSED_HANDICAP = 0.15
"""Cutting where the hand does not stop takes more evidence than cutting where it does."""
_SHAPE_POINTS = 48


def find_repetitions(recording: Recording) -> tuple[Span, ...]:
    """The marked repetitions if there are any; none if the hand never moves."""
    if recording.marked_repetitions:
        return recording.marked_repetitions
    activity = measure_activity(recording)
    if not activity.speed.any():
        return ()
    speed = activity.speed
    typical = _weighted_median(speed, speed**2)
    floor = min(float(np.quantile(speed, 0.05)), typical / 4)
    still = speed < 1.5 * floor + _STILL * (typical - floor)
    travel = np.cumsum(np.where(still, 1e-6 * typical, speed - floor))

    distances = list(_distances_from_rest(activity, still))
    best: Pieces = ()
    best_likeness = -np.inf
    likeness: dict[Pieces, float] = {}
    for pause_s, distance, near in product(_PAUSE_S, distances, _NEAR):
        pieces = _between_rests(_rests(still, distance, near, pause_s), travel)
        if pieces not in likeness:
            likeness[pieces] = _likeness(activity.signals, travel, pieces)
        evidence = likeness[pieces] - (0 if pause_s else _UNPAUSED_HANDICAP)
        if evidence > best_likeness + _CLEARLY:
            best, best_likeness = pieces, evidence
    if best_likeness < _ALIKE:
        best = _between_rests(_rests(still, distances[0], _SURE_NEAR, _SURE_PAUSE_S), travel)
    spans = (_without_settling(first, last, still, travel) for first, last in best)
    return tuple((float(activity.time_s[a]), float(activity.time_s[b])) for a, b in spans)


def _without_settling(first: int, last: int, still: Mask, travel: Samples) -> tuple[int, int]:
    """Leave out twitches at either end that a stop parts from the movement itself."""
    stops = first + np.flatnonzero(still[first : last + 1])
    share = (travel[stops] - travel[first]) / (travel[last] - travel[first])
    return max(stops[share < _SETTLING], default=first), min(
        stops[share > 1 - _SETTLING], default=last
    )


def _weighted_median(values: Samples, weights: Samples) -> float:
    order = np.argsort(values)
    total = np.cumsum(weights[order])
    return float(values[order][np.searchsorted(total, total[-1] / 2)])


def _distances_from_rest(activity: Activity, still: Mask) -> Iterator[Samples]:
    """Distance in typical excursions, for each of two guesses at the rest posture."""
    if not activity.posture.size:
        yield np.zeros(len(still))
        return
    posture = _along_movement(activity.posture, still)
    rows = np.arange(len(posture))
    pauses = runs(still) if still.any() else np.array([[0, 1], [rows[-1], len(rows)]])
    held = np.array([np.median(posture[first:after], axis=0) for first, after in pauses])
    middles = pauses.mean(axis=1)

    def distance_from(times: Samples, postures: Samples) -> Samples:
        rest = np.column_stack([np.interp(rows, times, column) for column in postures.T])
        distance: Samples = np.linalg.norm(posture - rest, axis=1)
        excursion = np.quantile(distance if still.all() else distance[~still], 0.8)
        return distance / max(float(excursion), 1e-12)

    # A session begins and ends at rest; if one end was cut, the longest pause outvotes it.
    longest = np.argmax(pauses[:, 1] - pauses[:, 0])
    voted = np.median(held[[0, -1, int(longest)]], axis=0, keepdims=True)
    for guess in (
        distance_from(middles[[0, -1]], held[[0, -1]]),
        distance_from(middles[:1], voted),
    ):
        distance = guess
        for _ in range(2):
            resting = np.array([distance[a:b].mean() < _NEAR[0] for a, b in pauses])
            if resting.any():
                distance = distance_from(middles[resting], _running_median(held[resting]))
        yield distance


def _along_movement(posture: Samples, still: Mask) -> Samples:
    """Stretch the directions in which the hand keeps moving, so that a slipped sensor is small."""
    steps = np.gradient(posture, axis=0)[~still]
    lengths = np.linalg.norm(steps, axis=1, keepdims=True) + 1e-12
    travel, directions = np.linalg.eigh((steps / lengths).T @ steps)
    stretched: Samples = posture @ directions * np.sqrt(np.maximum(travel, 0))
    return stretched


def _running_median(postures: Samples) -> Samples:
    return np.array(
        [np.median(postures[max(0, i - 2) : i + 3], axis=0) for i in range(len(postures))]
    )


def _rests(still: Mask, distance: Samples, near: float, pause_s: float) -> Mask:
    rests = still & (distance < near)
    for first, after in runs(rests):
        if after - first < pause_s * RATE_HZ and first > 0 and after < len(rests):
            rests[first:after] = False
    if not pause_s:
        # One repetition may run into the next, and only turn at the rest posture.
        for first, after in runs(distance < near):
            if not rests[first:after].any():
                rests[first + np.argmin(distance[first:after])] = True
    return rests


def _between_rests(rests: Mask, travel: Samples) -> Pieces:
    moves = runs(~rests)
    if not len(moves):
        return ()
    firsts, lasts = np.maximum(moves[:, 0] - 1, 0), np.minimum(moves[:, 1], len(rests) - 1)
    lengths = travel[lasts] - travel[firsts]
    kept = lengths >= _LEAST_TRAVEL * _weighted_median(lengths, lengths)
    return tuple(zip(firsts[kept].tolist(), lasts[kept].tolist(), strict=True))


def _likeness(signals: Samples, travel: Samples, pieces: Pieces) -> float:
    """How well each piece correlates with the others, averaged over all the hand's travel.

    Shapes are sampled by distance travelled, so that pace and holds make no difference.
    """
    if len(pieces) < 2:
        return 0.0
    bounds = travel[np.array(pieces)]
    stations = np.linspace(bounds[:, 0], bounds[:, 1], _SHAPE_POINTS, axis=1)
    shapes = signals[np.minimum(np.searchsorted(travel, stations), len(travel) - 1)]
    shapes = (shapes - shapes.mean(axis=1, keepdims=True)).reshape(len(pieces), -1)
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-12
    correlation = (shapes @ shapes.sum(axis=0) - 1) / (len(pieces) - 1)
    return float(correlation @ (bounds[:, 1] - bounds[:, 0]) / travel[-1])
