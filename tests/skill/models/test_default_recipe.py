"""The default recipe keeps motion only where it adds to a stopwatch."""

from dataclasses import replace

import numpy as np
import pytest

from surehand.skill.models.scoring import score_session
from surehand.skill.models.training_table import tabulate
from surehand.skill.training import evaluate_recipe, train_model
from surehand.skill.validation.permutation import permutation_test
from tests.skill.variations import slowed, with_features

MOTION = ["movements", "path_length", "smoothness", "coordination"]


def lab_of(sample, *, time, motion, people=12, seed=0):
    """The levels lie `time` and `motion` standard deviations apart on those features."""
    random = np.random.default_rng(seed)
    return [
        replace(
            with_features(
                sample,
                duration=random.normal(time * (n % 2)),
                **{name: random.normal(motion * (n % 2)) for name in MOTION},
            ),
            subject=str(n),
            level=["novice", "expert"][n % 2],
            rating=n % 2 + random.normal(0, 0.05),
        )
        for n in range(people)
    ]


@pytest.mark.parametrize("seed", range(3))
def test_where_motion_is_noise_the_model_is_a_stopwatch_and_says_so(examples, seed):
    lab = lab_of(examples[0], time=5, motion=0, people=8, seed=seed)
    model, card = train_model(lab)
    assert model.predictor.features == ["duration"]
    assert (card.time_only, card.beats_chance, card.results) == (True, True, card.baseline)
    assert card.method.startswith("Time alone")
    assert "rushed" in card.advice
    assert score_session(model, lab[0].summary, subject="new").time_only


def test_groups_that_take_equally_long_are_told_apart_by_motion(lab, examples):
    alike = [
        replace(each, summary=slowed(session, 8 / each.summary.paper_features["duration"]))
        for session, each in zip(lab, examples, strict=True)
    ]
    model, card = train_model(alike)
    assert (card.time_only, card.beats_chance) == (False, True)
    assert card.baseline.balanced_accuracy.value < 0.6 < card.results.balanced_accuracy.value
    assert not score_session(model, alike[0].summary, subject="new").time_only


def test_a_score_says_what_the_model_that_gave_it_used(examples):
    lab = lab_of(examples[0], time=1.5, motion=1.5, people=8, seed=1)
    model, _ = train_model(lab)
    used = [model.fold_predictors[model.fold_of_subject[e.subject]].features for e in lab]
    said = [score_session(model, e.summary, subject=e.subject).time_only for e in lab]
    assert said == [features == ["duration"] for features in used]
    assert set(said) == {True, False}


def test_a_stopwatch_gets_no_credit_for_what_motion_tells(examples):
    lab = lab_of(examples[0], time=0, motion=5)
    cohort = tabulate(lab, recipe="default", target="level")
    assert permutation_test(cohort, "default", time_only=False).p_value < 0.01
    assert permutation_test(cohort, "default", time_only=True).p_value > 0.1


@pytest.mark.parametrize("target", ["level", "rating"])
def test_sessions_that_share_only_their_time_give_a_stopwatch(examples, target):
    timed = [
        with_features(each, duration=each.summary.default_features["duration"])
        for each in lab_of(examples[0], time=5, motion=0, people=8)
    ]
    card = evaluate_recipe(timed, target=target)
    assert (card.time_only, card.beats_chance) == (True, True)


@pytest.mark.parametrize(
    ("people", "time", "motion", "time_only"),
    [(8, 20, 0, False), (14, 20, 0, True), (14, 3, 3, False)],
)
def test_ratings_give_up_motion_only_if_many_people_show_time_to_be_better(
    examples, people, time, motion, time_only
):
    lab = lab_of(examples[0], time=time, motion=motion, people=people)
    assert evaluate_recipe(lab, target="rating").time_only == time_only
