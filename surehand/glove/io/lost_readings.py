"""What devices write while a sensor is lost, turned into missing readings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from surehand.arrays import Mask, runs
from surehand.glove import column_names
from surehand.glove.channels import LENGTH_UNITS_M, RATES, Channel
from surehand.glove.io.jumps import without_jumps
from surehand.glove.io.table import Table
from surehand.glove.name_tokens import words
from surehand.glove.recording import Samples, Signals
from surehand.glove.sensors import is_robot, vectors_of

_HUGE = 1e9
_LEAST_LEVELS = 20
"""A finger that shows fewer values has hardly moved, so its range is not known."""
_NINES = (999, 999.9, 999.99, 999.999, 9999, 9999.9, 9999.99, 9999.999, 99_999, 999_999, 9_999_999)
_SAYS_LOST = re.compile(
    r"missing|lost|disabled|disconnected|invalid|occluded|out ?of|too ?few|untracked"
    r"|not? ?(track|visible|seen|data|signal|found)|^bad"
)
_TRUE_WHEN_SEEN = r"\b(valid|visible|tracked|tracking|connected)\b"
_TRUE_WHEN_LOST = r"\b(invalid|lost|missing|occluded)\b"
_STATUS = rf"{_TRUE_WHEN_SEEN}|{_TRUE_WHEN_LOST}|\b(status|state|is|flags?)\b"


@dataclass(frozen=True)
class StatusColumn:
    """A column that may say when a sensor was lost."""

    sensor: str
    """The rest of its name, in lower case and without spaces."""
    codes: Samples
    lost: Mask
    """Where its words or its name say so."""


def status_columns(
    table: Table, columns: Sequence[int], rows: NDArray[np.intp]
) -> Iterator[StatusColumn]:
    for column in columns:
        name, codes = words(table.names[column]), table.values[rows, column]
        if not re.search(_STATUS, name):
            continue
        texts = {code: words(text) for text, code in table.formats[column].codes.items()}
        false = [code for code, text in texts.items() if text in ("false", "no")] if texts else [0]
        true = [code for code, text in texts.items() if text in ("true", "yes")] if texts else [1]
        lost = [code for code, text in texts.items() if _SAYS_LOST.search(text)]
        lost += false if re.search(_TRUE_WHEN_SEEN, name) else []
        lost += true if re.search(_TRUE_WHEN_LOST, name) else []
        yield StatusColumn(re.sub(f"{_STATUS}| ", "", name), codes, np.isin(codes, lost))


def without_lost_readings(recording: Signals, statuses: Sequence[StatusColumn]) -> Signals:
    channels = recording.channels
    if is_robot(channels):
        return recording
    values = recording.values.copy()
    for channel, column in zip(channels, values.T, strict=True):
        column[_is_placeholder(column)] = np.nan
        if channel.kind == "bend":
            column[_is_spike(column)] = np.nan
    vectors = [each for each in vectors_of(channels) if channels[each[0]].kind != "other"]
    for columns in vectors:
        channel, own = channels[columns[0]], values[:, columns]
        lost = _zeroed(own, channel, recording.rate_hz)
        if channel.kind == "position":
            lost |= _held(np.where(lost[:, None], np.nan, own), recording.rate_hz)
        for status in statuses:
            if _is_about(status, channel, channels, alone=len(statuses) == 1):
                lost |= status.lost | _frozen_by(status, own)
        values[:, columns] = np.where(lost[:, None], np.nan, own)
    _spread_within_sensors(values, channels, vectors)

    warnings = []
    if (marked := (np.isnan(values) & ~np.isnan(recording.values)).any(axis=1)).any():
        warnings.append(
            f"{marked.sum()} row(s) hold a mark for a lost sensor, the first at "
            f"{recording.time_s[marked][0]:.1f} s. Those readings count as missing."
        )
    jumps_s: list[float] = []
    for columns in vectors:
        if (channel := channels[columns[0]]).kind == "position":
            unit_m = LENGTH_UNITS_M.get(channel.unit or "")
            values[:, columns], found = without_jumps(recording.time_s, values[:, columns], unit_m)
            jumps_s += found
    if jumps_s:
        warnings.append(
            f"The positions make {len(jumps_s)} jump(s) that no hand can, the first at "
            f"{min(jumps_s):.1f} s. Those do not count as movement."
        )
    return replace(recording, values=values, warnings=(*recording.warnings, *warnings))


def _is_placeholder(column: Samples) -> Mask:
    """A huge number, or one such as -9999, that lies far from the sensor's readings."""
    size = np.abs(column)
    suspect = (size >= _HUGE) | np.isin(size, _NINES)
    if not suspect.any():
        return suspect
    rest = column[~suspect & ~np.isnan(column)]
    if not len(rest):
        return (size >= _HUGE) & (len(np.unique(column[suspect])) < 3)
    far: Mask = np.abs(column - (rest.min() + rest.max()) / 2) > np.ptp(rest)
    return suspect & far


def _is_spike(column: Samples) -> Mask:
    """A few readings, as from a garbled line, that leap far beyond the finger's whole range."""
    spikes = np.zeros(len(column), dtype=bool)
    present = column[~np.isnan(column)]
    if len(present) < 100:
        return spikes
    low, high = np.percentile(present, [1, 99])
    if len(np.unique(present.clip(low, high))) < _LEAST_LEVELS:
        return spikes
    beyond = np.fmax(low - column, column - high) / (high - low)
    for first, after in runs(beyond > 1):
        spikes[first:after] = after - first <= 3 and beyond[first:after].min() > 3
    return spikes


def _zeroed(own: Samples, channel: Channel, rate_hz: float) -> Mask:
    """Rows of exact zeros that the sensor jumped to, and did not pass through or rest at."""
    zero = (own == 0).all(axis=1)
    lost = np.zeros(len(own), dtype=bool)
    if own.shape[1] < 2 or not zero.any():
        return lost
    steps = np.linalg.norm(np.diff(own, axis=0), axis=1)
    real = steps[~zero[1:] & ~zero[:-1] & ~np.isnan(steps)]
    if not real.any():
        return lost
    leaps = np.concatenate([[True], ~(steps <= 2 * np.quantile(real, 0.99)), [True]])
    is_rate = channel.kind in RATES
    for first, after in runs(zero):
        lost[first:after] = leaps[first] and leaps[after]
        lost[first:after] &= not is_rate or after - first <= rate_hz / 4
    return lost


def _held(own: Samples, rate_hz: float) -> Mask:
    """Rows in which a tracker repeated its last reading, and then went on from somewhere else."""
    lost = np.zeros(len(own), dtype=bool)
    steps = np.linalg.norm(np.diff(own, axis=0), axis=1)
    if np.mean(steps > 0) < 0.5:
        return lost
    leap = 3 * np.quantile(steps[steps > 0], 0.95)
    for first, after in runs(steps[:-1] == 0):
        if after - first > rate_hz / 4 and steps[after] > leap:
            # The repeated reading itself is true only if the hand was seen to move to it.
            was_reached = first > 0 and steps[first - 1] <= leap
            lost[first + int(was_reached) : after + 1] = True
    return lost


def _is_about(
    status: StatusColumn, channel: Channel, channels: Sequence[Channel], *, alone: bool
) -> bool:
    def label(each: Channel) -> str:
        return words(each.sensor or "").replace(" ", "")

    if channel.kind == "bend" and any(each.kind != "bend" for each in channels):
        return False
    if status.sensor in map(label, channels):
        return status.sensor == label(channel)
    if side := column_names.side_named(status.sensor):
        return side == channel.side
    return alone and status.sensor in ("", "sensor", "tool", "tracker", "hand", "data")


def _frozen_by(status: StatusColumn, own: Samples) -> Mask:
    """Rows with a code under which, unlike the others, the sensor only repeats itself."""
    repeats = np.append(False, (np.diff(own, axis=0) == 0).all(axis=1))
    codes = np.unique(status.codes[repeats])
    if len(codes) > 16:
        return np.zeros(len(own), dtype=bool)
    lost = np.isin(
        status.codes, [c for c in codes if c == c and repeats[status.codes == c].mean() > 0.95]
    )
    return lost & (not lost.all() and repeats[~lost].mean() < 0.05)


def _spread_within_sensors(
    values: Samples, channels: Sequence[Channel], vectors: list[list[int]]
) -> None:
    """Zeros are a mark too in a row where the rest of their sensor is lost."""
    for one in vectors:
        if not (lost := np.isnan(values[:, one]).all(axis=1)).any() or lost.all():
            continue
        for other in vectors:
            if channels[other[0]].sensor == channels[one[0]].sensor:
                values[np.ix_(lost & (values[:, other] == 0).all(axis=1), other)] = np.nan
