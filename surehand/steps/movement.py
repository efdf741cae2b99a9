"""What the step model is shown of a recording or a video: evenly timed, and right-handed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.ndimage import uniform_filter1d

from surehand.arrays import Floats, Singles
from surehand.errors import InputError
from surehand.geometry.boxes import centres
from surehand.glove.analysis.lead_sensors import choose_leads, standing
from surehand.glove.analysis.segments import segment_repetitions
from surehand.glove.channels import Channel
from surehand.glove.recording import Signals, Take
from surehand.glove.sensors import vectors_of
from surehand.motion.sampling import low_pass, resample
from surehand.tracking.metrics import hand_widths
from surehand.tracking.tracks import Tracks

RATE_HZ = 10
HANDS = ("dominant", "non-dominant")
_CUTOFF_HZ = 4
_SETTLING_S = 40
"""Where the hands usually are is taken over about this long, so a bench may shift meanwhile."""
_SHORTEST_S = 1

MovementKind = Literal["positions", "picture", "signals"]
"""Points in space, points in a picture, or the channels of a glove that knows no positions."""


@dataclass(frozen=True, eq=False)
class Movement:
    kind: MovementKind
    names: tuple[str, ...]
    """Of the points or channels, each after its hand. A hand's first point leads it."""
    values: Singles
    """(samples, names, dimensions), in no unit. A point's place is from the middle of all."""
    duration_s: float
    size: float = 1
    """For points: the length of 1, in the recording's own unit or in a video's hand-widths."""

    @property
    def time_s(self) -> Floats:
        return np.arange(len(self.values)) / RATE_HZ

    def only(self, names: Sequence[str]) -> "Movement":
        values = self.values[:, [self.names.index(name) for name in names]]
        return _standardised(replace(self, names=tuple(names), values=values))


def points_of(names: Sequence[str]) -> list[list[int]]:
    """For each hand that has any."""
    hands = ([at for at, name in enumerate(names) if name.startswith(hand)] for hand in HANDS)
    return [points for points in hands if points]


def movement_of_recording(recording: Signals, *, left_handed: bool = False) -> Movement:
    """From its position sensors if it has any, and otherwise from its other live channels."""
    channels, duration_s = recording.channels, _checked(float(recording.time_s[-1]))
    leads = choose_leads([recording], left_handed=left_handed)
    points = _points(channels, leads.dead, left_handed)
    # Positions are mirrored below, along whichever axis runs across the bench.
    mirrored = left_handed and not points
    even = segment_repetitions([Take(recording, ((0, duration_s),))], left_handed=mirrored)
    table = _thinned(even.whole[0].values, even.rate_hz, duration_s)
    if not points:
        signals = {
            f"{hand} {kind} {place + 1}": column
            for hand, kinds in zip(HANDS, leads.hands, strict=False)
            for kind, columns in sorted(kinds.items())
            for place, column in enumerate(columns)
            if kind != "orientation"  # An angle wraps around, at a bearing that means nothing.
        }
        if not signals:
            raise InputError("This recording has no working sensor that steps can be found from.")
        values = table[:, list(signals.values()), None]
        return _standardised(Movement("signals", tuple(signals), values, duration_s))
    values = table[:, list(points.values())]
    if left_handed:
        values[..., _axis_across(values, list(points))] *= -1
    return _standardised(Movement("positions", tuple(points), values, duration_s))


def movement_of_tracks(
    tracks: Tracks, *, left_handed: bool = False, speed_factor: float = 1
) -> Movement:
    """A hand that is unseen for a while is taken to go straight to where it is seen again."""
    time_s = tracks.time_s * speed_factor
    duration_s = _checked(float(time_s[-1]) if len(time_s) else 0)
    if not tracks.seen.any(axis=0).all():
        raise InputError("Steps are found from both hands, and this video does not show both.")
    fine_hz = 3 * RATE_HZ
    grid_s = np.arange(int(duration_s * fine_hz) + 1) / fine_hz
    table = np.column_stack(
        [
            np.interp(grid_s, time_s[seen], along[seen])
            for hand, seen in enumerate(tracks.seen.T)
            for along in centres(tracks.xyxy[:, hand]).T
        ]
    )
    values = _thinned(table, fine_hz, duration_s).reshape(-1, 2, 2)
    values /= hand_widths(tracks).mean()
    values[..., 0] *= -1 if left_handed else 1
    return _standardised(Movement("picture", HANDS, values, duration_s))


def _checked(duration_s: float) -> float:
    if duration_s < _SHORTEST_S:
        raise InputError(f"Steps cannot be found in less than {_SHORTEST_S} s of movement.")
    return duration_s


def _points(
    channels: Sequence[Channel], dead: frozenset[int], left_handed: bool
) -> dict[str, list[int]]:
    """The x, y and z columns of each live position sensor, by a name that says where it is worn."""
    two_hands = {"left", "right"} <= {channel.side for channel in channels}
    other = "right" if left_handed else "left"
    points: dict[str, list[int]] = {}
    for columns in sorted(vectors_of(channels), key=lambda each: standing(channels[each[0]])):
        first = channels[columns[0]]
        if first.kind == "position" and len(columns) == 3 and dead.isdisjoint(columns):
            hand = HANDS[two_hands and first.side == other]
            name = f"{hand} {first.finger or first.place or 'sensor'}"
            twins = sum(each.startswith(name) for each in points)
            in_order = sorted(columns, key=lambda column: channels[column].axis or "")
            points[f"{name} {twins + 1}" if twins else name] = in_order
    names = list(points)
    return {names[at]: points[names[at]] for hand in points_of(names) for at in hand}


def _axis_across(values: Singles, names: Sequence[str]) -> int:
    """That along which the hands lie furthest apart. With one hand it is y, as for its metrics."""
    hands = points_of(names)
    if len(hands) < 2:
        return 1
    return int(np.abs(np.median(values[:, hands[0][0]] - values[:, hands[1][0]], axis=0)).argmax())


def _thinned(table: Floats, rate_hz: float, duration_s: float) -> Singles:
    smooth = low_pass(table, rate_hz=rate_hz, cutoff_hz=min(_CUTOFF_HZ, 0.4 * rate_hz))
    time_s = np.arange(len(table)) / rate_hz
    grid_s = np.minimum(np.arange(int(duration_s * RATE_HZ) + 1) / RATE_HZ, time_s[-1])
    return resample(time_s, smooth, grid_s, max_gap_s=np.inf).astype(np.float32)


def _standardised(movement: Movement) -> Movement:
    values = movement.values
    if movement.kind == "signals":
        moved = values - np.median(values, axis=0)
        return replace(movement, values=moved / np.maximum(np.abs(moved).mean(axis=0), 1e-9))
    values = values - _settled(values.mean(axis=1, keepdims=True))
    spread = max(float(np.linalg.norm(values, axis=2).mean()), 1e-9)
    return replace(movement, values=values / spread, size=movement.size * spread)


def _settled(values: Singles) -> Singles:
    """Where something usually is, around each moment."""
    for _ in range(2):
        values = uniform_filter1d(values, _SETTLING_S * RATE_HZ, axis=0, mode="reflect")
    return values
