"""From a bend sensor's counts to degrees, by a straight line through two poses."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from surehand.errors import InputError
from surehand.glove.column_names import channel_named
from surehand.glove.recording import Samples

FIST_DEG = 90
_LEAST_SPAN = 5
"""How far the poses must lie apart, in deviations of the sensor within a pose."""


@dataclass(frozen=True)
class Calibration:
    """The default changes nothing."""

    poses: dict[int, tuple[float, float]] = field(default_factory=dict)
    """By column: the reading of a flat hand, and of a fist."""
    unmoved: tuple[str, ...] = ()
    """Finger sensors that read the same in both poses, and are left as they are."""

    def apply(self, values: Sequence[float]) -> list[float]:
        angles = list(values)
        for column, (flat, fist) in self.poses.items():
            angles[column] = round(FIST_DEG * (values[column] - flat) / (fist - flat), 4)
        return angles

    def label(self, names: Sequence[str]) -> list[str]:
        return [f"{name} (deg)" if at in self.poses else name for at, name in enumerate(names)]

    def describe(self, names: Sequence[str]) -> list[str]:
        """Enough to get the raw readings back."""
        return [
            f"{names[column]} read {flat:g} flat and {fist:g} in a fist"
            for column, (flat, fist) in self.poses.items()
        ]


def finger_columns(names: Sequence[str]) -> list[int]:
    """The sensors that a fist bends: those named after a finger, or else all bend sensors."""
    bends = {
        column: channel
        for column, name in enumerate(names)
        if (channel := channel_named(name)) and channel.kind == "bend"
    }
    if not bends:
        raise InputError(
            "No column is named as a finger sensor, so none can be calibrated. "
            "Name the columns, for example thumb,index,middle."
        )
    return [column for column, channel in bends.items() if channel.finger] or list(bends)


def calibrate(names: Sequence[str], *, flat: Samples, fist: Samples) -> Calibration:
    poses, unmoved = {}, []
    for column in finger_columns(names):
        low, high = float(np.median(flat[:, column])), float(np.median(fist[:, column]))
        wobble = max(flat[:, column].std(), fist[:, column].std())
        if abs(high - low) > _LEAST_SPAN * wobble:
            poses[column] = (low, high)
        else:
            unmoved.append(names[column])
    if not poses:
        raise InputError("No sensor told the fist from the flat hand. Hold each still, and retry.")
    return Calibration(poses, tuple(unmoved))
