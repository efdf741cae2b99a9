from dataclasses import replace

import numpy as np
import pytest

from surehand.errors import InputError
from surehand.glove.analysis.features import summarise
from surehand.glove.recording import Take
from surehand.skill.feedback.figures import cohort_figures, find_departures
from surehand.skill.feedback.overlay import overlay_on_experts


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


@pytest.fixture
def astray(lab):
    """An expert whose ring finger opens halfway through each repetition."""
    session = lab[2]
    phase = np.interp(session.recording.time_s, np.ravel(session.repetitions), np.tile([0, 1], 10))
    values = session.recording.values.copy()
    values[:, 8:11] -= 45 * np.exp(-(((phase[:, None] - 0.5) / 0.06) ** 2))
    return summary_of(session, values)


def test_a_finger_that_goes_astray_is_named_with_its_phase(astray, experts):
    worst = find_departures(astray, experts)[0]
    assert worst.finger == "ring"
    assert worst.start < 0.5 < worst.end
    assert worst.description.startswith("The ring finger differs from the experts' in the middle")


def test_a_badly_fitting_glove_is_no_departure(lab, experts):
    values = lab[2].recording.values.copy()
    values[:, :14] = values[:, :14] * np.linspace(0.4, 3, 14) + 200
    assert find_departures(summary_of(lab[2], values), experts) == []


def test_two_experts_are_too_few_to_compare_with(examples, experts):
    assert find_departures(examples[0].summary, experts[:4]) == []


def changed(examples, **changes):
    return [replace(each, summary=each.summary.model_copy(update=changes)) for each in examples]


def in_capitals_backwards(example):
    channels = [c.model_copy(update={"name": c.name.upper()}) for c in example.summary.channels]
    features = {
        key[:-4].upper() + key[-4:]: value for key, value in example.summary.paper_features.items()
    }
    return changed([example], channels=channels[::-1], paper_features=features)[0]


def ignoring_the_first(example):
    first, *rest = example.summary.channels
    return changed([example], channels=rest, ignored=(first,))[0]


def test_the_overlay_leads_with_the_sensors_that_leave_the_band(astray, experts):
    overlay = overlay_on_experts(astray, experts)
    assert (overlay.experts, len(overlay.sensors)) == (5, 20)
    assert overlay.departures == find_departures(astray, experts)
    assert {sensor.part for sensor in overlay.sensors[:3]} == {"ring finger"}
    worst = overlay.sensors[0]
    assert worst.own[19] < worst.low[19] < worst.mean[19] < worst.high[19]
    ring = next(part for part in overlay.parts if part.part == "ring finger")
    assert np.argmax(ring.sizes) == pytest.approx(19, abs=2)


def test_channels_are_matched_by_name_whatever_their_order_and_case(astray, experts):
    mixed = [in_capitals_backwards(each) if n % 3 == 2 else each for n, each in enumerate(experts)]
    assert overlay_on_experts(astray, mixed) == overlay_on_experts(astray, experts)
    assert cohort_figures(mixed) == cohort_figures(experts)


def test_an_ignored_sensor_costs_only_its_own_figures(astray, experts):
    some = [*map(ignoring_the_first, experts[:6]), *experts[6:]]
    assert [sensor.sessions for sensor in cohort_figures(some).sensors[-2:]] == [10, 4]
    whole = overlay_on_experts(astray, experts).sensors
    assert overlay_on_experts(astray, some).sensors == [
        s for s in whole if s.channel != "thumb_pip"
    ]


def test_a_dead_sensor_is_no_departure(astray, experts):
    flat = {k: 0 if k.startswith("ring") else v for k, v in astray.paper_features.items()}
    overlay = overlay_on_experts(astray.model_copy(update={"paper_features": flat}), experts)
    assert "ring finger" not in [part.part for part in overlay.parts]


def test_readings_in_another_unit_stay_out_of_the_boxes(experts):
    first, *rest = experts[0].summary.channels
    odd = changed(experts[:1], channels=[first.model_copy(update={"unit": "rad"}), *rest])
    assert [s.sessions for s in cohort_figures(odd + experts[1:]).sensors[:2]] == [9, 10]


def test_a_whole_attempt_is_called_one_and_meets_only_whole_attempts(astray, experts):
    whole = astray.model_copy(update={"covers": "attempt"})
    assert overlay_on_experts(whole, experts) is None
    attempts = changed(experts, covers="attempt")
    assert "in the middle of the attempt" in find_departures(whole, attempts)[0].description
    with pytest.raises(InputError, match="different ways"):
        cohort_figures(experts + attempts)
