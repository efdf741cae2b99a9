import pytest
from hypothesis import given, strategies as st

from surehand.skill.validation.agreement import icc, rank_correlation

# Shrout and Fleiss (1979), Table 2: six targets, four judges.
PUBLISHED = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]


def test_icc_matches_shrout_and_fleiss():
    found = icc(PUBLISHED)
    assert (found.value, found.low, found.high) == pytest.approx((0.29, 0.02, 0.76), abs=0.005)


def test_raters_who_always_agree_have_an_icc_of_one():
    assert icc([[1, 1], [2, 2], [4, 4]]).value == pytest.approx(1)


@pytest.mark.parametrize("table", [[], [[1, 2], [3, 4]], [[3, 3]] * 5])
def test_too_few_or_identical_sessions_give_no_number(table):
    assert icc(table) is None
    assert rank_correlation(table) is None


@given(st.lists(st.tuples(st.integers(5, 25), st.integers(5, 25)), min_size=3, max_size=12))
def test_icc_is_at_most_one_and_ignores_the_order_of_raters(table):
    found, swapped = icc(table), icc([row[::-1] for row in table])
    assert (found is None) == (swapped is None)
    if found:
        assert found.low - 1e-9 <= found.value <= found.high + 1e-9 <= 1 + 2e-9
        assert swapped.value == pytest.approx(found.value)
