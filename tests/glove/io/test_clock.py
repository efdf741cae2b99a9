import numpy as np
import pytest
from hypothesis import given, strategies as st

from surehand.errors import InputError
from surehand.glove.io.clock import mend_clock

TICKS = np.arange(200) * 10.0


def test_an_overflow_loses_no_time():
    clock = mend_clock((TICKS + 2**32 - 995) % 2**32, name="g")
    np.testing.assert_array_equal(clock.ticks, TICKS)
    assert (clock.wraps, clock.restarts) == ((1000,), ())


def test_a_restart_is_told_from_an_overflow():
    clock = mend_clock(np.concatenate([TICKS[:120] + 7300, TICKS[:80]]), name="g")
    np.testing.assert_array_equal(clock.ticks, TICKS)
    assert (clock.wraps, clock.restarts) == ((), (1200,))


@pytest.mark.parametrize("row", [0, 50, 199])
def test_one_garbled_time_costs_one_row(row):
    raw = TICKS + 123_450
    raw[row] = 3450
    clock = mend_clock(raw, name="g")
    assert clock.rows.tolist() == [index for index in range(200) if index != row]
    assert not clock.restarts


def test_swapped_rows_are_put_back():
    raw = TICKS.copy()
    raw[[20, 21]] = raw[[21, 20]]
    assert mend_clock(raw, name="g").rows[19:23].tolist() == [19, 21, 20, 22]


def test_bursts_are_spread_out_but_not_across_a_gap():
    index = np.arange(200)
    clock = mend_clock(index // 4 * 40 + index % 4 * 0.1 + 5000 * (index >= 100), name="g")
    np.testing.assert_allclose(clock.ticks, TICKS + 5000 * (index >= 100))
    assert clock.step == pytest.approx(10)


def test_shuffled_rows_are_refused():
    with pytest.raises(InputError, match="Sort the rows by time"):
        mend_clock(np.random.default_rng(0).permutation(TICKS), name="g")


@given(st.lists(st.sampled_from([0, 0, 1, 10, 10, 10, 10, 11, 900, -3, -700]), min_size=2))
def test_mended_time_rises_strictly_from_zero(steps):
    try:
        clock = mend_clock(np.cumsum(steps, dtype=float), name="g")
    except InputError:
        return
    assert clock.ticks[0] == 0
    assert np.all(np.diff(clock.ticks) > 0)
    assert clock.step > 0
