from dataclasses import replace

import numpy as np
import pytest

from surehand.glove.features import summarise
from surehand.glove.recording import Take
from surehand.skill.figures import cohort_figures, departures


def summary_of(session, values):
    take = Take(replace(session.recording, values=values), session.repetitions)
    return summarise([take], left_handed=session.left_handed)


@pytest.fixture
def experts(examples):
    return [each for each in examples if each.level == "expert" and each.subject != "S02"]


def test_figures_hold_each_sensor_by_level_over_39_windows(examples):
    figures = cohort_figures(examples)
    assert figures.levels == ["novice", "expert"]
    assert [each.example_id for each in figures.durations] == [each.id for each in examples]
    sensor = next(s for s in figures.sensors if (s.channel, s.level) == ("gyro_z", "expert"))
    values = [e.summary.paper_features["gyro_z_w20"] for e in examples if e.level == "expert"]
    assert (len(figures.sensors), len(sensor.boxes)) == (40, 39)
    assert sensor.boxes[19].median == pytest.approx(np.median(values))
    assert sensor.variances[19] == pytest.approx(np.var(values, ddof=1))


def test_whiskers_stop_short_of_an_outlier(examples):
    summary = examples[0].summary.model_copy(update={"repetition_durations_s": [1.0, 2, 3, 4, 50]})
    box = cohort_figures([replace(examples[0], summary=summary)]).durations[0].duration_s
    assert list(box.model_dump().values()) == [1, 2, 3, 4, 4, [50]]


def test_no_sessions_give_empty_figures():
    assert cohort_figures([]).sensors == []


def test_a_finger_that_goes_astray_is_named_with_its_phase(lab, experts):
    session = lab[2]
    phase = np.interp(session.recording.time_s, np.ravel(session.repetitions), np.tile([0, 1], 10))
    values = session.recording.values.copy()
    values[:, 8:11] -= 45 * np.exp(-(((phase[:, None] - 0.5) / 0.06) ** 2))
    worst = departures(summary_of(session, values), experts)[0]
    assert worst.finger == "ring"
    assert worst.start < 0.5 < worst.end
    assert worst.description.startswith("The ring finger differs from the experts' in the middle")


def test_a_badly_fitting_glove_is_no_departure(lab, experts):
    values = lab[2].recording.values.copy()
    values[:, :14] = values[:, :14] * np.linspace(0.4, 3, 14) + 200
    assert departures(summary_of(lab[2], values), experts) == []


def test_two_experts_are_too_few_to_compare_with(examples, experts):
    assert departures(examples[0].summary, experts[:4]) == []
