from surehand.skill.feedback.ranges import ExpertRange, expert_range


def test_each_person_counts_once_and_a_range_needs_three():
    assert expert_range([[10] * 9 + [99], [20], [30]]) == ExpertRange(
        low=12, median=20, high=28, people=3
    )
    assert expert_range([[1] * 10, [2], []]) is None
