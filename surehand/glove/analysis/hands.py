"""Whatever channels a device has, turned into hands that `surehand.motion` can measure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from surehand.glove.analysis.lead_sensors import HandColumns
from surehand.glove.analysis.segments import Segments
from surehand.glove.channels import RATES, VECTORS, ChannelKind
from surehand.glove.recording import Samples
from surehand.glove.sensors import best_evidence
from surehand.motion.kinematics import Motion, measure_motion, speed_of
from surehand.motion.sampling import low_pass

_CUTOFF_HZ = 5
_NOISE_MARGIN = 5
"""A channel that varies this many times more than its noise counts half, and soon fades out."""
_SCALE_S = 0.4
"""Thresholds follow the session's own typical speed, since a device's units may be unknown."""


@dataclass(frozen=True)
class HandPart:
    """One hand's channels of one kind."""

    unit: str | None
    paths: list[Samples]
    """Smoothed, one a repetition, in the device's unit. Rates are summed into paths."""
    relative_paths: list[Samples]
    """The same as multiples of their own spread, which no offset or gain changes."""


@dataclass(frozen=True)
class SensedHand:
    parts: dict[ChannelKind, HandPart]
    motions: list[Motion]
    """One a repetition, from the parts that best show the hand's movement."""


@dataclass(frozen=True)
class Hands:
    hands: list[SensedHand]
    """The dominant one first."""
    relative_values: list[Samples]
    """The hands' channels in multiples of its spread, smoothed, one array a repetition."""


def hands_of(segments: Segments, leads: Sequence[HandColumns]) -> Hands:
    """`segments` must hold at least one whole repetition."""
    rate_hz = segments.rate_hz
    raw = [segment.values - segment.resting for segment in segments.whole]
    cutoff_hz = min(_CUTOFF_HZ, 0.3 * rate_hz)
    smooth = [low_pass(values, rate_hz=rate_hz, cutoff_hz=cutoff_hz) for values in raw]
    joined = np.concatenate(smooth)
    noise = np.mean((np.concatenate(raw) - joined) ** 2, axis=0) + segments.resolution**2 / 12
    variance = joined.var(axis=0)

    hands = [
        {
            kind: _part(kind, columns, smooth, variance, noise, segments)
            for kind, columns in columns_by_kind.items()
        }
        for columns_by_kind in leads
    ]
    moves = [_lead_paths(parts) for parts in hands]
    used = sorted(column for hand in leads for own in hand.values() for column in own)
    scale = _SCALE_S * _typical_speed([path for paths in moves for path in paths], rate_hz)
    return Hands(
        [
            SensedHand(
                parts, [measure_motion(path, rate_hz=rate_hz, scale=scale) for path in paths]
            )
            for parts, paths in zip(hands, moves, strict=True)
        ],
        [(values * _gain(variance, noise))[:, used] for values in smooth],
    )


def _typical_speed(paths: list[Samples], rate_hz: float) -> float:
    """The speed above which half of the travel happens; pauses do not lower it."""
    speed = np.sort(np.concatenate([speed_of(path, rate_hz=rate_hz) for path in paths]))
    travel = np.cumsum(speed)
    return float(speed[np.searchsorted(travel, travel[-1] / 2)]) or 1


def _part(
    kind: ChannelKind,
    columns: list[int],
    smooth: list[Samples],
    variance: Samples,
    noise: Samples,
    segments: Segments,
) -> HandPart:
    if kind in VECTORS:
        gain = _gain(variance[columns].sum(), noise[columns].sum())
    else:
        gain = _gain(variance[columns], noise[columns]) / np.sqrt(len(columns))
    paths = [values[:, columns] for values in smooth]
    if kind in RATES:
        paths = [np.cumsum(rates, axis=0) / segments.rate_hz for rates in paths]
    return HandPart(segments.channels[columns[0]].unit, paths, [path * gain for path in paths])


def _gain(variance: Samples, noise: Samples) -> Samples:
    """One over the spread, but not so that a finger's mere noise is magnified into movement."""
    gain: Samples = variance**1.5 / (variance**2 + (_NOISE_MARGIN**2 * noise) ** 2)
    return gain


def _lead_paths(parts: dict[ChannelKind, HandPart]) -> list[Samples]:
    kinds = best_evidence(parts)
    if kinds in (["position"], ["velocity"]):
        # In true units, so that the two hands' travel can be compared.
        return parts[kinds[0]].paths
    chosen = [parts[kind].relative_paths for kind in kinds]
    return [np.hstack(paths) for paths in zip(*chosen, strict=True)]
