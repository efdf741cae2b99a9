from surehand.motion.definitions import DURATION, SPEED
from surehand.motion.metric import values_of
from surehand.skill.ranges import ExpertRange, expert_ranges


def session(duration_s, speed=None):
    return values_of(
        [DURATION.measured(duration_s, "s"), SPEED.measured(speed, "m/s", otherwise="Unseen.")]
    )


def test_each_person_counts_once_and_a_range_needs_three():
    ranges = expert_ranges(
        {"a": [session(10, 1)] * 9 + [session(99, 1)], "b": [session(20, 2)], "c": [session(30)]}
    )
    assert ranges == {"duration": ExpertRange(low=12, median=20, high=28, people=3)}
