"""Models from video, and from video beside a glove, on simulated hand paths."""

from dataclasses import replace

import numpy as np
import pytest

from surehand.errors import InputError
from surehand.motion.metric import values_of
from surehand.skill.examples import Example
from surehand.skill.inputs import JointSummary, summarise_video
from surehand.skill.models.model import FittedModel, SkillScore
from surehand.skill.models.scoring import score_session
from surehand.skill.training import evaluate_recipe, train_model
from surehand.skill.validation.card import ModelCard
from tests.skill.variations import with_false_levels
from tests.support.hand_paths import analysis_of

LEVELS = ["novice", "expert"] * 5


def summary_of(analysis, *, camera="bench", detector="starter"):
    return summarise_video(analysis, values_of(analysis.metrics), camera=camera, detector=detector)


def filmed_by(examples, camera_of):
    return [
        replace(each, summary=replace(each.summary, camera=camera_of(number, each.level)))
        for number, each in enumerate(examples)
    ]


@pytest.fixture(scope="module")
def filmed():
    return [
        Example(str(n), f"person {n}", level, None, summary_of(analysis_of(level, n)))
        for n, level in enumerate(LEVELS)
    ]


@pytest.fixture(scope="module")
def model(filmed):
    fitted, card = train_model(filmed)
    assert (card.input_kind, card.cameras, card.beats_chance) == ("video", 1, True)
    return FittedModel.model_validate_json(fitted.model_dump_json())


def test_new_people_get_their_level_from_video_alone(model):
    scores = [
        score_session(model, summary_of(analysis_of(level, 100 + n)), subject="new")
        for n, level in enumerate(LEVELS)
    ]
    assert [each.level for each in scores] == LEVELS
    assert {(each.input_kind, each.held_out) for each in scores} == {("video", False)}


def at_one_pace(summary):
    return replace(summary, values={**summary.values, "duration": 30})


def test_videos_that_take_equally_long_are_told_apart_by_motion(filmed):
    card = evaluate_recipe([replace(each, summary=at_one_pace(each.summary)) for each in filmed])
    assert (card.beats_chance, card.time_only) == (True, False)
    assert "Path length" in [feature.label for feature in card.features]


def test_shuffled_levels_seldom_beat_chance(filmed):
    cards = [evaluate_recipe(with_false_levels(filmed, seed)) for seed in range(10)]
    assert sum(card.beats_chance for card in cards) <= 1


def test_a_camera_that_only_the_experts_used_cannot_pass_for_skill(filmed):
    card = evaluate_recipe(filmed_by(filmed, lambda _, level: level))
    assert (card.beats_chance, card.permutation.p_value) == (False, 1)
    assert "learnt the camera" in card.advice


def test_a_camera_that_mostly_goes_with_skill_is_pointed_out(filmed):
    again = [replace(each, subject=f"another {each.subject}") for each in filmed]
    card = evaluate_recipe(
        filmed_by(filmed + again, lambda n, level: str((level == "expert") != (n < 4)))
    )
    assert card.beats_chance
    assert "skill also went with the camera" in card.advice


@pytest.mark.parametrize("camera_of", [lambda n, _: str(n < 4), lambda n, _: str(n)])
def test_cameras_that_both_levels_share_or_that_are_personal_do_no_harm(filmed, camera_of):
    card = evaluate_recipe(filmed_by(filmed, camera_of))
    assert card.beats_chance
    assert "camera" not in (card.advice or "")


@pytest.fixture(scope="module")
def evenly_paced(filmed):
    return [replace(each, summary=at_one_pace(each.summary)) for each in filmed]


def test_a_model_of_motion_keeps_to_its_detector_and_version(evenly_paced):
    fitted, _ = train_model(evenly_paced)

    def scored(**changes):
        return score_session(fitted, replace(evenly_paced[0].summary, **changes), subject="new")

    assert "different hand detectors" in scored(detector="refined").withheld
    assert "different versions" in scored(metric_version=0).withheld
    at_home = scored(camera="home")
    longer = evenly_paced[0].summary.values | {"path_length": 9999}
    assert at_home.level == "novice"
    assert scored(camera="home", values=longer) == at_home != scored(values=longer)


def test_a_model_of_time_alone_scores_any_view_detector_and_version(filmed, model):
    other = replace(filmed[0].summary, camera="home", detector="refined", metric_version=0)
    assert score_session(model, other, subject="new") == score_session(
        model, filmed[0].summary, subject="new"
    )


def test_a_model_learns_only_from_figures_that_all_its_sessions_have_alike(evenly_paced):
    def features(**changes):
        some = [
            replace(each, summary=replace(each.summary, **changes)) for each in evenly_paced[:4]
        ]
        return set(train_model([*some, *evenly_paced[4:]])[0].predictor.features)

    assert features() - features(camera="desk") == {"path_length"}
    assert features(detector="refined") == {"duration"}


@pytest.mark.parametrize(
    ("options", "changes", "reason"),
    [
        ({"lost": 0.8}, {}, "non-dominant hand was in view for"),
        ({"lost": 0.42}, {}, "needs 70%"),
        ({"slowed": 8}, {}, "Check the task"),
        ({}, {"complete": False}, "cut off"),
    ],
)
def test_a_video_that_cannot_be_trusted_gets_a_reason(model, options, changes, reason):
    analysis = analysis_of("novice", 0, **options).model_copy(update=changes)
    result = score_session(model, summary_of(analysis), subject="new")
    assert result.value is None
    assert reason in result.withheld


def test_a_joint_model_uses_both_inputs_and_needs_both(examples):
    joint = [
        replace(e, summary=JointSummary(e.summary, summary_of(analysis_of(e.level, n))))
        for n, e in enumerate(examples[:16])
    ]
    fitted, card = train_model(joint)
    assert (card.input_kind, card.beats_chance) == ("both", True)
    labels = {feature.label for feature in card.features if feature.in_model}
    assert labels >= {"Time per repetition (glove)", "Time (video)"}
    both = joint[0].summary
    assert score_session(fitted, both, subject="new").level == joint[0].level
    assert "and a video" in score_session(fitted, both.glove, subject="new").withheld
    with pytest.raises(InputError, match="gloves only"):
        train_model(joint, recipe="paper")


def test_documents_that_name_no_input_are_a_gloves(trained, examples):
    def reopened(kind, value):
        added = {"input_kind", "video_signature", "cameras", "time_only", "left_out", "notes"}
        return kind.model_validate_json(value.model_dump_json(exclude=added))

    fitted, card = trained
    given = score_session(fitted, examples[0].summary, subject="new")
    assert np.isfinite(given.value)
    assert (reopened(FittedModel, fitted), reopened(ModelCard, card)) == trained
    assert reopened(SkillScore, given) == given
