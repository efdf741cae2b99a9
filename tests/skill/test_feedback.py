from surehand.motion import definitions
from surehand.skill.feedback import Observation, what_improved, what_to_practise, where_they_stand
from surehand.skill.ranges import ExpertRange

EXPERTS = ExpertRange(low=8, median=10, high=12, people=3)


def seen(definition, value, *, earlier=(), experts=EXPERTS):
    return Observation(
        "glove", definition.measured(value, "s", otherwise="Unseen."), experts, earlier
    )


def test_doing_better_than_the_experts_counts_as_matching_them():
    observations = [
        seen(definitions.DURATION, 5),
        seen(definitions.IDLE_TIME, 13),
        seen(definitions.MOVEMENTS, None),
        seen(definitions.SPEED, 99),
    ]
    assert "on 1 of 2 measures" in where_they_stand(observations)


def test_the_advice_is_never_to_go_faster():
    observations = [seen(definitions.DURATION, 90), seen(definitions.IDLE_TIME, 14)]
    chosen, advice = what_to_practise(observations)
    assert chosen.metric.key == "idle_time"
    assert "Idle time was 14 s, and the experts' is typically 10 s." in advice


def test_without_experts_the_advice_is_about_what_slipped():
    slipped = seen(definitions.MOVEMENTS, 20, earlier=[15], experts=None)
    assert "it was 15 s" in what_to_practise([slipped])[1]
    assert what_to_practise([seen(definitions.MOVEMENTS, 15, earlier=[15], experts=None)]) is None


def test_improvement_is_against_the_last_three_attempts_in_the_better_direction():
    smoother = seen(definitions.SMOOTHNESS, -2, earlier=[-9, -3, -4, -5])
    slower = seen(definitions.DURATION, 50, earlier=[10])
    assert what_improved([slower, smoother]).startswith("Smoothness improved, from -4 s")
    assert "no better" in what_improved([slower])
