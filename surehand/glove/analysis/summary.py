"""One glove session, reduced to what models, figures and reports need."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from surehand.arrays import Floats
from surehand.glove.channels import Channel
from surehand.motion.basis import Basis, Covers
from surehand.motion.definitions import PATH_LENGTH, WRIST_TURNING
from surehand.motion.metric import Metric
from surehand.values import Value

METRIC_VERSION = 1
"""Rises whenever the same recording would give other metrics or features."""
WINDOWS = 39
DURATION_FEATURE = "duration"


def window_feature(channel: Channel, window: int) -> str:
    """The name of one of the paper's features. Windows count from 1."""
    return f"{channel.name}_w{window:02}"


@lru_cache(maxsize=1024)
def _window_features(channel: Channel) -> tuple[str, ...]:
    return tuple(window_feature(channel, window) for window in range(1, WINDOWS + 1))


def layout_of(channels: Sequence[Channel]) -> str:
    """Names a glove by its sensors, whatever the order and the letter case of its columns."""
    # Fields are spelt out so that a new field on Channel does not orphan stored models.
    fields = sorted(ascii((c.name.casefold(), c.kind, c.finger, c.joint, c.side)) for c in channels)
    return f"glove-{hashlib.sha256(''.join(fields).encode()).hexdigest()[:16]}"


class GloveSummary(Value):
    metric_version: int
    covers: Covers = "repetition"
    channels: list[Channel]
    ignored: tuple[Channel, ...] = ()
    """The glove's other sensors, which its device leaves out. They keep it the same glove."""
    lost_leads: tuple[str, ...] = ()
    """The channels that the figures come from when all of this glove works, and that were dead,
    missing or ignored here, so that other sensors stood in. Casefolded and sorted."""
    repetition_durations_s: list[float]
    """One, if the figures cover the whole attempt."""
    metrics: list[Metric]
    paper_features: dict[str, float]
    """39 window means for each channel, and the median duration in seconds."""
    default_features: dict[str, float]
    """The default recipe's, each turned so that more is better."""
    unscorable: str | None
    """Why no model may score or learn from this session."""

    @property
    def layout(self) -> str:
        return layout_of([*self.channels, *self.ignored])

    @property
    def basis(self) -> Basis:
        units = {metric.key: metric.unit for metric in self.metrics}
        return Basis(
            source="glove",
            covers=self.covers,
            instrument=self.layout,
            setup=" ".join(self.lost_leads),
            version=self.metric_version,
            length_unit=units.get(PATH_LENGTH.key),
            angle_unit=units.get(WRIST_TURNING.key),
        )

    def windows(self) -> Floats:
        """The paper's window means, a row a channel; NaN for a channel with no readings."""
        return np.array(
            [
                [self.paper_features.get(name, np.nan) for name in _window_features(channel)]
                for channel in self.channels
            ]
        )

    def shapes(self) -> Floats:
        """`windows` with each row at mean 0 and spread 1, which removes the glove's fit."""
        windows = np.nan_to_num(self.windows())
        centred = windows - windows.mean(axis=1, keepdims=True)
        spread = centred.std(axis=1, keepdims=True)
        varies = spread > 1e-9 * np.abs(windows).max(axis=1, keepdims=True)
        shapes: Floats = centred / np.where(varies, spread, np.inf)
        return shapes

    def rows_by_name(self, table: Floats, names: Sequence[str]) -> Floats:
        """`table`, such as `windows`, with a row for each of `names`; NaN for one that it lacks."""
        rows = {own.name.casefold(): row for own, row in zip(self.channels, table, strict=True)}
        return np.array([rows.get(name.casefold(), np.full(WINDOWS, np.nan)) for name in names])
