"""Finding repetitions: movements that leave the rest posture, come back, and resemble each other.

Stillness alone does not mark a rest, since people hold still in mid-movement, and neither does
posture alone, since the rest posture drifts and a movement may pass through it. So a rest is
still and near the rest posture. How long and how near differs between tasks: a few settings are
tried, and the usual one gives way only to one whose pieces are clearly more alike. The
pieces stand only if the rests between them are beyond doubt.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import numpy as np

from surehand.arrays import Mask, runs
from surehand.glove.analysis.activity import RATE_HZ, Activity, measure_activity, weighted_median
from surehand.glove.analysis.trimming import span_of_work
from surehand.glove.recording import Samples, Signals
from surehand.motion.attempts import AttemptForm, Span

Pieces = tuple[tuple[int, int], ...]

_NEAR = (0.4, 0.25, 0.6)
"""Distance from the rest posture, in parts of a typical excursion. The usual value is first."""
_PAUSE_S = (0.3, 0.6, 1.2, 2.4, 0.0)
_SURE_NEAR, _SURE_PAUSE_S = 0.4, 1.2
_LEAST_REST_S = 0.5
_STILL_IN_A_REST = 0.9
_AT_THE_OPENING = 0.25
_OF_A_SIZE = 2.5
"""The most that one repetition may travel, in multiples of another."""
_LEAST_TRAVEL = 0.3
"""In parts of a typical repetition's. Less is fidgeting."""
_SETTLING = 0.04
"""In parts of the repetition's own travel."""
_ALIKE, _WELL_ALIKE, _MUCH_ALIKE = 0.35, 0.5, 0.7
_CLEARLY = 0.03
_UNPAUSED_HANDICAP = 0.15
"""Cutting where the hand does not stop takes more evidence than cutting where it does."""
_SHAPE_POINTS = 48


def find_repetitions(recording: Signals, form: AttemptForm | None = None) -> tuple[Span, ...]:
    """The marked repetitions if there are any, and none if the hand never moves.

    Unless the recording clearly rests, its whole work is one span. `form` is the task's.
    """
    if recording.marked_repetitions:
        return recording.marked_repetitions
    activity = measure_activity(recording)
    if not activity.speed.any():
        return ()
    pieces = _likeliest_pieces(activity) if form != "one_go" else ()
    if not _clearly_rests(activity, pieces, expected=form == "repetitions"):
        return tuple(filter(None, [span_of_work(activity)]))
    spans = (_without_settling(a, b, activity.still, activity.travel) for a, b in pieces)
    return tuple((float(activity.time_s[a]), float(activity.time_s[b])) for a, b in spans)


def rests_between(recording: Signals, marked: Sequence[Span]) -> bool:
    """Whether the hand is still between the spans, as between repetitions and not stitches."""
    activity = measure_activity(recording)
    rows = np.searchsorted(activity.time_s, marked).tolist()
    return bool(activity.speed.any()) and _is_still_between(activity, rows)


def _likeliest_pieces(activity: Activity) -> Pieces:
    still, travel = activity.still, activity.travel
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
        return _between_rests(_rests(still, distances[0], _SURE_NEAR, _SURE_PAUSE_S), travel)
    return best


def _clearly_rests(activity: Activity, pieces: Pieces, *, expected: bool) -> bool:
    """Someone who sutures without resting also pauses, in much the same posture for each stitch.

    But their hands keep working in those pauses, away from where they lay at the start, and the
    pieces between are only somewhat alike.
    """
    if len(pieces) < 2:
        return False
    likeness = _likeness(activity.signals, activity.travel, pieces)
    if likeness >= _MUCH_ALIKE:
        return True
    if not _is_still_between(activity, pieces):
        return False
    if likeness >= _WELL_ALIKE:
        return True
    travels = np.diff(activity.travel[np.array(pieces)])
    # One rest may be an interruption, and with rates alone there is no posture to return to.
    plain = len(pieces) > 2
    return (
        (expected or plain)
        and travels.max() < _OF_A_SIZE * travels.min()
        and _returns_to_the_opening(activity, pieces)
    )


def _gaps(pieces: Sequence[Sequence[int]]) -> list[slice]:
    return [slice(before[1], after[0] + 1) for before, after in pairwise(pieces)]


def _is_still_between(activity: Activity, pieces: Sequence[Sequence[int]]) -> bool:
    shares = [
        activity.still[gap].sum() / max(gap.stop - gap.start, _LEAST_REST_S * RATE_HZ)
        for gap in _gaps(pieces)
    ]
    return bool(shares) and bool(np.median(shares) >= _STILL_IN_A_REST)


def _returns_to_the_opening(activity: Activity, pieces: Pieces) -> bool:
    if not activity.posture.size:
        return True
    posture, pauses = _along_movement(activity.posture, activity.still), runs(activity.still)
    distance = np.linalg.norm(posture - np.median(posture[slice(*pauses[0])], axis=0), axis=1)
    rests = [np.median(distance[gap]) for gap in _gaps(pieces)]
    return bool(np.median(rests) < _AT_THE_OPENING * np.quantile(distance[~activity.still], 0.8))


def _without_settling(first: int, last: int, still: Mask, travel: Samples) -> tuple[int, int]:
    """Leave out twitches at either end that a stop parts from the movement itself."""
    stops = first + np.flatnonzero(still[first : last + 1])
    share = (travel[stops] - travel[first]) / (travel[last] - travel[first])
    return max(stops[share < _SETTLING], default=first), min(
        stops[share > 1 - _SETTLING], default=last
    )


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
    kept = lengths >= _LEAST_TRAVEL * weighted_median(lengths, lengths)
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
