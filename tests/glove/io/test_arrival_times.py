import numpy as np
import pytest
from hypothesis import given, strategies as st

from surehand.glove.io.clock import mend_clock

TAKEN_MS = 10.0 * np.arange(2700)


def arrivals(seed, interval_ms):
    """A radio sends what has piled up at each interval, but misses one in five."""
    slots = np.arange(1, 28_000 / interval_ms) * interval_ms
    slots = slots[np.random.default_rng(seed).random(len(slots)) > 0.2]
    slot = np.searchsorted(slots, TAKEN_MS)
    return np.floor(slots[slot]) + (np.arange(len(slot)) - np.searchsorted(slot, slot)) // 2


@given(st.integers(0, 1000), st.sampled_from([30, 45, 48.75, 100, 200]))
def test_bursts_give_back_the_times_of_sampling(seed, interval_ms):
    clock = mend_clock(arrivals(seed, interval_ms), name="g")
    np.testing.assert_allclose(clock.ticks, TAKEN_MS, atol=15)


@given(st.integers(0, 1000), st.integers(300, 2300), st.integers(10, 200))
def test_samples_lost_among_bursts_stay_a_gap(seed, first, count):
    kept = np.delete(np.arange(len(TAKEN_MS)), slice(first, first + count))
    steps = np.diff(mend_clock(arrivals(seed, 45)[kept], name="g").ticks)
    assert steps[steps > 15].sum() == pytest.approx(10 * (count + 1), abs=40)
    assert abs(np.argmax(steps) - first) < 25


def test_rows_that_piled_up_behind_one_stall_were_not_lost():
    stalled = TAKEN_MS.copy()
    stalled[500:540] = TAKEN_MS[539] + np.arange(-39, 1) / 10
    np.testing.assert_allclose(mend_clock(stalled, name="g").ticks, TAKEN_MS)
