"""Tables whose rows take turns between sensors, laid out as one row a sample."""

from dataclasses import replace

import numpy as np

from surehand.arrays import Indices
from surehand.errors import InputError
from surehand.glove import column_names
from surehand.glove.io.cells import CellFormat
from surehand.glove.io.clock import join_parts, mend_clock
from surehand.glove.io.columns import propose_columns
from surehand.glove.io.device import DeviceColumn
from surehand.glove.io.table import Table
from surehand.glove.io.timing import clock_columns, written_unit
from surehand.glove.name_tokens import in_natural_order
from surehand.glove.recording import Samples

_MOST_SENSORS = 32
_LONGEST_TURN = 16
_SAMPLE_ROWS = 4000


def one_row_a_sample(table: Table, *, name: str) -> Table:
    """The table itself, unless a column names each row's sensor. Then each has its own columns."""
    for key in sorted(range(len(table.names)), key=lambda i: in_natural_order(table.names[i])):
        if groups := _rows_by_sensor(table, key):
            return _side_by_side(table, key, groups, name)
    return table


def check_one_sensor_a_column(readings: Samples, by_time: Indices, *, name: str) -> None:
    """Refuse rows that take turns with no column to say so. `by_time` is their order of time."""
    if _has_period(readings) or _is_mixed_by_time(readings, by_time):
        raise InputError(
            f"The rows of {name} take turns between sensors, or between the parts of one reading, "
            "and no column says which is which. Export it with one row a sample, or with a column "
            "that names the sensor."
        )


def _is_mixed_by_time(readings: Samples, by_time: Indices) -> bool:
    """Sorting smooths one sensor's rows, and shuffles together those of two that send in runs."""
    if not 0.02 < np.mean(np.diff(by_time) < 0) < 0.98:
        return False
    values = np.nan_to_num(readings)
    rougher = _roughness(values[by_time], 1) > 1.5 * _roughness(values, 1)
    return bool(rougher.sum() >= max(2, values.shape[1] / 3))


def _has_period(readings: Samples) -> bool:
    """Whether readings follow those some rows back far more closely than the row before."""
    values = readings[max(0, len(readings) - _SAMPLE_ROWS) // 2 :][:_SAMPLE_ROWS]
    values = values[np.isfinite(values).all(axis=1)]
    if len(values) < 8 * _LONGEST_TURN:
        return False
    values = values.clip(*np.percentile(values, [1, 99], axis=0))
    values = values[:, values.std(axis=0) > 0]
    adjacent = _roughness(values, 1)
    for period in range(2, _LONGEST_TURN + 1):
        own = _roughness(values, period)
        alternates = own < 0.4 * adjacent
        if period > 3 and alternates.any():
            # A tremor also comes round in a few rows, but as a sine wave that goes nowhere.
            means = np.array([values[turn::period].mean(axis=0) for turn in range(period)])
            power = np.abs(np.fft.rfft(means, axis=0)[1:]) ** 2
            alternates &= power.max(axis=0) < 0.97 * power.sum(axis=0)
            alternates &= means.var(axis=0) > 0.3 * values.var(axis=0)
            alternates &= _roughness(values, 6 * period) > 2 * own + 1e-6 * adjacent
        if alternates.sum() >= max(2, values.shape[1] / 3):
            return True
    return False


def _roughness(values: Samples, lag: int) -> Samples:
    roughness: Samples = np.abs(values[lag:] - values[:-lag]).mean(axis=0)
    return roughness


def _rows_by_sensor(table: Table, key: int) -> dict[str, Indices] | None:
    title, form, codes = table.names[key], table.formats[key], table.values[:, key]
    named = column_names.names_identity(title)
    if column_names.names_status(title) and not named:
        return None
    if form.kind == "text":
        first_spelt = {text.casefold(): code for text, code in reversed(form.codes.items())}
        same = [np.nan, *(first_spelt[text.casefold()] for text in form.codes)]
        codes = np.array(same)[np.nan_to_num(codes).astype(int)]
    elif not (form.whole and (named or not table.has_names)):
        return None
    distinct, counts = np.unique(codes[~np.isnan(codes)], return_counts=True)
    # A garbled line makes a name of its own.
    distinct = distinct[counts >= max(4, counts.max(initial=0) / 50)]
    if not 2 <= len(distinct) <= _MOST_SENSORS or np.isin(codes, distinct).mean() < 0.9:
        return None
    turns = np.flatnonzero(np.diff(codes))
    if len(turns) < (0 if named else 0.02 if form.kind == "text" else 0.9) * len(codes):
        return None
    if not (named or form.kind == "text") and len(set(np.diff(codes)[: 4 * len(distinct)])) > 2:
        return None
    texts = {code: text for text, code in form.codes.items()}
    stem = title if table.has_names else "sensor"
    groups = {
        texts.get(code, f"{stem} {code:g}"): np.flatnonzero(codes == code) for code in distinct
    }
    if not _are_sensors(table, list(groups.values()), turns):
        return None
    return dict(sorted(groups.items(), key=lambda group: in_natural_order(group[0])))


def _are_sensors(table: Table, groups: list[Indices], turns: Indices) -> bool:
    """A label changes while time and readings go on. A change of sensor breaks one or the other."""
    most = max(groups, key=len)
    columns = propose_columns(_only(table, most))
    if clock := clock_columns(columns):
        times = join_parts(table.values[:, clock], written_unit(table, clock))
        stands = np.mean(np.diff(times)[turns] <= 0)
        within = np.mean(np.diff(times[most]) <= 0)
        if stands > 0.3 and stands > 1.5 * within:
            return True
    values = np.nan_to_num(table.values[:, [i for i, c in enumerate(columns) if c.channel]])
    values = values.clip(*np.percentile(values, [5, 95], axis=0))
    across = np.abs(values[turns + 1] - values[turns]).mean(axis=0)
    own = np.mean([_roughness(values[rows], 1) for rows in groups], axis=0)
    often = len(turns) > 0.02 * len(values)
    return often and bool(np.sum(across > 2 * own) >= max(1, values.shape[1] / 3))


def _only(table: Table, rows: Indices) -> Table:
    return replace(table, values=table.values[rows], row_numbers=table.row_numbers[rows])


def _side_by_side(table: Table, key: int, groups: dict[str, Indices], name: str) -> Table:
    """Each row holds every sensor's nearest reading. Interpolating would smear marks and flips."""
    columns = propose_columns(_only(table, max(groups.values(), key=len)))
    clock = clock_columns(columns)
    series, restarts = _times(table, clock, list(groups.values()), name)
    grid = _common_times([times for _, times in series])
    own = [i for i, column in enumerate(columns) if i != key and _is_per_sensor(table, i, column)]
    shared = [i for i, column in enumerate(columns) if column.role == "repetition"]
    blocks = [_nearest(table.values[rows], times, grid) for rows, times in series]
    stamps = grid.copy()
    for restart in restarts:
        stamps[grid >= restart] -= stamps[grid >= restart][0] - grid[0]

    names = [table.names[i] for i in clock[-1:] + shared]
    formats = [table.formats[i] for i in clock[-1:] + shared]
    parts = [stamps[:, None]] * len(clock[-1:]) + [np.fmax.reduce([b[:, shared] for b in blocks])]
    sensors: list[str | None] = [None] * len(names)
    for sensor, block in zip(groups, blocks, strict=True):
        names += [f"{sensor} {table.names[i]}" for i in own]
        formats += [table.formats[i] for i in own]
        sensors += [sensor] * len(own)
        parts.append(block[:, own])
    values = np.hstack(parts)
    warning = f"The rows were parted into {len(groups)} sensors by the column {table.names[key]}."
    return replace(
        table,
        names=names,
        formats=formats,
        sensors=tuple(sensors),
        values=values,
        row_numbers=np.arange(len(values)),
        first_rows=[list(map(_as_text, row, formats)) for row in values[:8]],
        warnings=[*table.warnings, warning],
    )


def _is_per_sensor(table: Table, index: int, column: DeviceColumn) -> bool:
    is_clock = table.formats[index].kind == "clock" or column_names.names_time(column.name)
    return column.role == "channel" or (
        column.role == "ignored" and not is_clock and column_names.names_status(column.name)
    )


def _times(
    table: Table, clock: list[int], groups: list[Indices], name: str
) -> tuple[list[tuple[Indices, Samples]], list[float]]:
    """Each sensor's rows with their times on one clock, and when that clock began again."""
    if not clock:
        even = np.ptp([len(rows) for rows in groups]) <= 1
        turns = [np.arange(len(rows)) if even else rows - rows[0] for rows in groups]
        return list(zip(groups, (each.astype(np.float64) for each in turns), strict=True)), []
    raw = join_parts(table.values[:, clock], written_unit(table, clock))
    clocks = [mend_clock(raw[rows], name=name) for rows in groups]
    series = [
        (rows[each.rows], each.ticks + each.origin)
        for rows, each in zip(groups, clocks, strict=True)
    ]
    lead = int(np.argmax([len(rows) for rows in groups]))
    lead_rows, lead_times = series[lead]
    for rows, times in series:
        # Sensors may each count from their own switching on; neighbouring rows show by how much.
        among = (rows > lead_rows.min()) & (rows < lead_rows.max())
        if among.mean() > 0.5 and np.all(np.diff(lead_rows) > 0):
            ahead = np.median((times - np.interp(rows, lead_rows, lead_times))[among])
            times -= ahead if abs(ahead) > 50 * clocks[lead].step else 0
    return series, [clocks[lead].origin + tick for tick in clocks[lead].restarts]


def _common_times(series: list[Samples]) -> Samples:
    """The times of the sensor with the most, and the others' where it has none."""
    grid, *others = sorted(series, key=len, reverse=True)
    step = float(np.median(np.diff(grid)))
    for times in others:
        alone = np.abs(grid[_nearest_rows(grid, times)] - times) > 0.9 * step
        grid = np.sort(np.concatenate([grid, times[alone]]))
    return grid


def _nearest_rows(times: Samples, wanted: Samples) -> Indices:
    # Just short of half way, so that rounding does not pick now one neighbour and now the other.
    return np.searchsorted(times[:-1] + 0.49 * np.diff(times), wanted)


def _nearest(values: Samples, times: Samples, grid: Samples) -> Samples:
    rows = _nearest_rows(times, grid)
    near = np.abs(times[rows] - grid) <= 0.9 * np.median(np.diff(times))
    return np.where(near[:, None], values[rows], np.nan)


def _as_text(value: float, form: CellFormat) -> str:
    texts = (text for text, code in form.codes.items() if code == value)
    return "" if np.isnan(value) else next(texts, f"{value:.15g}")
