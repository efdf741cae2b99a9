import pytest

from surehand.skill.feedback.trends import is_improving


@pytest.mark.parametrize(
    ("seconds", "improving"),
    [
        ([100, 90, 80], True),
        ([100, 99, 98], False),
        ([80, 90, 100], False),
        ([100, 100, 100, 100, 100, 20], False),
        ([100, 90, 80, 70, 60, 200], True),
    ],
)
def test_a_trend_needs_more_than_one_odd_attempt(seconds, improving):
    assert is_improving(seconds, higher_is_better=False) is improving


def test_a_score_that_stays_near_zero_is_not_improving():
    assert not is_improving([0.001, 0.004, 0.02], higher_is_better=True, least_size=1)
    assert is_improving([0.01, 0.1, 0.2], higher_is_better=True, least_size=1)
