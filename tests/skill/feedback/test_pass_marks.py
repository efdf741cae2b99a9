from statistics import NormalDist

import pytest

from surehand.errors import InputError
from surehand.skill.feedback.pass_marks import contrast_groups


def test_equally_spread_groups_are_cut_half_way():
    found = contrast_groups([8, 10, 12], [18, 20, 22], higher_is_better=True)
    assert found.cutoff == pytest.approx(15)
    assert found.novices.expected_misjudged_share == pytest.approx(0.0062, abs=1e-4)  # z = 2.5


def test_the_cut_is_where_the_curves_cross_when_lower_is_better():
    found = contrast_groups([40, 100, 160], [30, 40, 50], higher_is_better=False)
    assert NormalDist(100, 60).pdf(found.cutoff) == pytest.approx(
        NormalDist(40, 10).pdf(found.cutoff)
    )
    assert 40 < found.cutoff < 100
    assert (found.novices.misjudged, found.experts.misjudged) == (1, 0)


def test_experts_who_all_score_full_marks_do_not_put_the_mark_at_full_marks():
    assert contrast_groups([10, 13, 16], [25] * 3, higher_is_better=True).cutoff < 23


@pytest.mark.parametrize(
    ("novices", "experts", "cause"),
    [
        ([1, 2], [5, 6, 7], "needs 3"),
        ([5, 6, 7], [1, 2, 3], "no better"),
        ([0, 10, 20], [10, 11, 12], "overlap"),
    ],
)
def test_groups_that_cannot_be_contrasted_get_a_reason(novices, experts, cause):
    with pytest.raises(InputError, match=cause):
        contrast_groups(novices, experts, higher_is_better=True)
