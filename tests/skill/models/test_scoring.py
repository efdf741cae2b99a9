import numpy as np
import pytest

from surehand.glove.simulation import simulate_lab
from surehand.skill.models.scoring import score_session
from surehand.skill.training import train_model
from tests.skill.variations import slowed, summary_of


def test_new_people_are_all_scored_and_experts_higher(trained):
    scores = {"novice": [], "expert": []}
    for session in simulate_lab(subjects=10, sessions=1, seed=2):
        result = score_session(trained[0], summary_of(session), subject="new")
        assert (result.withheld, result.held_out) == (None, False)
        assert result.value == pytest.approx(result.probabilities["expert"])
        scores[session.level].append(result.value)
    assert np.mean(scores["novice"]) < 0.35 < 0.65 < np.mean(scores["expert"])


def test_a_very_slow_novice_and_a_very_fast_expert_are_scored(trained, lab):
    assert score_session(trained[0], slowed(lab[0], 2.5), subject="new").level == "novice"
    assert score_session(trained[0], slowed(lab[2], 0.6), subject="new").level == "expert"


def test_a_wrong_sampling_rate_gets_no_score(trained, lab):
    result = score_session(trained[0], slowed(lab[0], 10), subject="new")
    assert (result.value, result.level) == (None, None)
    assert "sampling rate" in result.withheld


def test_another_task_with_the_same_glove_gets_no_score(trained, lab):
    random = np.random.default_rng(0)
    time_s = lab[0].recording.time_s
    phase = np.interp(time_s, np.ravel(lab[0].repetitions), np.tile([0, np.pi], 10))[:, None]
    values = 30 * np.sin(phase * random.integers(1, 6, 20)) * random.choice([-1, 1], 20)
    other_task = summary_of(lab[0], values=values + random.normal(0, 0.3, values.shape))
    assert "unlike" in score_session(trained[0], other_task, subject="new").withheld


def test_another_device_gets_no_score(trained, lab):
    recording = lab[0].recording
    bends = summary_of(lab[0], values=recording.values[:, :14], channels=recording.channels[:14])
    assert "different devices" in score_session(trained[0], bends, subject="new").withheld


def test_no_score_rests_on_a_dead_sensor(trained, lab):
    values = lab[0].recording.values.copy()
    values[:, 3] = 0
    assert (
        "index_pip"
        in score_session(trained[0], summary_of(lab[0], values=values), subject="x").withheld
    )


def test_the_papers_recipe_refuses_readings_on_another_scale(examples, lab):
    model, _ = train_model(examples, recipe="paper", target="rating")
    counts = summary_of(lab[0], values=lab[0].recording.values * 40 + 2048)
    assert "calibration" in score_session(model, counts, subject="new").withheld
