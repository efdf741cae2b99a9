import numpy as np
import pytest

from surehand.motion.smoothness import log_dimensionless_jerk, sparc

TIME_S = np.arange(-1, 1, 0.01)
BELL = np.exp(-5 * TIME_S**2)


def test_a_bell_of_speed_gives_the_published_values():
    assert sparc(BELL, rate_hz=100) == pytest.approx(-1.41403, abs=1e-5)
    assert log_dimensionless_jerk(BELL, rate_hz=100) == pytest.approx(-5.81636, abs=1e-5)


@pytest.mark.parametrize("measure", [sparc, log_dimensionless_jerk])
def test_a_correction_makes_a_movement_less_smooth_and_size_does_not(measure):
    corrected = np.concatenate([BELL, BELL / 2])
    assert measure(corrected, rate_hz=100) < measure(BELL, rate_hz=100)
    assert measure(7 * BELL, rate_hz=100) == pytest.approx(measure(BELL, rate_hz=100))
