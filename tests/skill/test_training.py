from dataclasses import replace

import numpy as np
import pytest

from surehand.errors import InputError
from surehand.skill.models.folds import by_subject
from surehand.skill.models.model import FittedModel
from surehand.skill.models.scoring import score_session
from surehand.skill.models.training_table import tabulate
from surehand.skill.training import evaluate_recipe, train_model
from tests.skill.variations import with_false_levels, with_features


def test_the_card_of_a_true_cohort_is_whole_and_names_nobody(trained):
    _, card = trained
    assert (card.people, card.sessions, card.beats_chance) == (12, 24, True)
    assert [(each.level, each.people) for each in card.levels] == [("novice", 6), ("expert", 6)]
    assert np.sum(card.confusion, axis=1).tolist() == [12, 12]
    accuracy = card.results.accuracy
    assert accuracy.low < accuracy.value == np.trace(card.confusion) / 24 <= accuracy.high
    assert sum(each.sessions for each in card.calibration) == 24
    assert card.baseline.balanced_accuracy is not None
    assert "Time per repetition" in [feature.label for feature in card.features]
    assert "S01" not in card.model_dump_json()


@pytest.mark.parametrize("recipe", ["default", "paper"])
@pytest.mark.parametrize("target", ["level", "rating"])
def test_a_stored_model_scores_its_own_subjects_as_the_validation_did(examples, recipe, target):
    shares, examples = [], examples[:16]
    model, card = train_model(examples, recipe=recipe, target=target, progress=shares.append)
    model = FittedModel.model_validate_json(model.model_dump_json())
    scores = [score_session(model, each.summary, subject=each.subject) for each in examples]
    assert all(each.held_out for each in scores)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    if target == "level":
        right = [s.level == e.level for s, e in zip(scores, examples, strict=True)]
        assert np.mean(right) == pytest.approx(card.results.accuracy.value)
    else:
        assert np.corrcoef([s.value for s in scores], [e.rating for e in examples])[0, 1] > 0.3


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_a_subjects_own_label_has_no_part_in_their_score(examples, recipe):
    examples = examples[:18]
    relabelled = [replace(e, level="expert") if e.subject == "S01" else e for e in examples]
    one, other = (
        score_session(train_model(each, recipe=recipe)[0], examples[0].summary, subject="S01").value
        for each in (examples, relabelled)
    )
    assert one == pytest.approx(other, abs=1e-6)


def test_false_levels_score_as_chance(examples):
    cards = [evaluate_recipe(with_false_levels(examples[:16], seed)) for seed in range(20)]
    assert 0.4 < np.mean([card.results.balanced_accuracy.value for card in cards]) < 0.6
    assert sum(card.beats_chance for card in cards) <= 3
    assert all(card.advice for card in cards if not card.beats_chance)


def test_the_papers_protocol_flatters_false_levels_and_says_so(examples):
    false = with_false_levels(examples, 0)
    card, honest = (
        evaluate_recipe(false, recipe="paper", protocol=p) for p in ("paper", "by-subject")
    )
    assert card.results.accuracy.value > honest.results.accuracy.value + 0.2
    assert (card.optimistic, card.beats_chance) == (True, False)
    assert "optimistic" in card.advice
    chosen = [feature for feature in card.features if feature.channel]
    assert chosen
    assert all(each.name == f"{each.channel}_w{each.window:02}" for each in chosen)


def test_four_people_a_level_who_part_perfectly_have_one_chance_in_seventy(examples):
    parted = [with_features(e, duration=float(e.level == "expert")) for e in examples[:16]]
    card = evaluate_recipe(parted)
    assert card.permutation.p_value == pytest.approx(1 / 70, abs=0.006)
    assert card.beats_chance
    # Wilson's interval for 8 of 8.
    assert card.results.accuracy.low == pytest.approx(0.6756, abs=1e-3)


def test_three_people_a_level_never_beat_chance(examples):
    card = evaluate_recipe(
        [with_features(e, duration=float(e.level == "expert")) for e in examples[:12]]
    )
    assert not card.beats_chance
    assert "1 more of the level novice and 1 more of the level expert" in card.advice


def test_a_feature_cannot_get_a_weight_of_the_wrong_sign(examples):
    backwards = [with_features(e, duration=e.rating, movements=-e.rating) for e in examples[:16]]
    model, _ = train_model(backwards, target="rating")
    assert np.min(model.predictor.networks[0][0].weights) >= 0


def test_networks_take_over_where_skill_is_not_linear(examples):
    places = np.linspace(-2, 2, 15)
    bowl = [
        replace(with_features(examples[0], duration=place), subject=str(place), rating=place**2)
        for place in places
    ]
    model, card = train_model(bowl, target="rating")
    assert not model.predictor.linear
    assert card.results.spearman.value > 0.8


def test_levels_with_other_names_are_ordered_by_how_they_perform(examples):
    names = ["student", "resident", "attending"]
    renamed = [
        replace(with_features(e, duration=n // 8 + n % 8 / 20), level=names[n // 8])
        for n, e in enumerate(examples)
    ]
    model, card = train_model(renamed)
    assert model.levels == names
    assert card.confusion == [[8, 0, 0], [0, 8, 0], [0, 0, 8]]
    assert card.beats_chance


@pytest.mark.parametrize(
    ("people", "strays", "beats_chance"), [(8, 1, True), (8, 3, True), (6, 1, False)]
)
def test_a_level_with_too_few_people_is_left_out_and_still_scored(
    examples, people, strays, beats_chance
):
    kept = [with_features(e, duration=float(e.level == "expert")) for e in examples[: 2 * people]]
    others = [replace(e, level="intermediate") for e in examples[-2 * strays :]]
    model, card = train_model(kept + others)
    assert model == train_model(kept)[0]
    assert (card.people, card.beats_chance) == (people, beats_chance)
    assert [(each.level, each.people) for each in card.left_out] == [("intermediate", strays)]
    assert f"intermediate is left out: only {strays} p" in card.notes[0]
    given = score_session(model, others[0].summary, subject=others[0].subject)
    assert (given.withheld, given.held_out) == (None, False)


def test_small_levels_are_all_kept_while_no_two_could_beat_chance(examples):
    names = ["novice"] * 4 + ["intermediate"] * 4 + ["expert"] * 8
    card = evaluate_recipe(
        [replace(e, level=name) for e, name in zip(examples, names, strict=False)]
    )
    assert ([each.people for each in card.levels], card.notes) == ([2, 2, 4], [])


def test_a_person_who_became_an_expert_is_still_held_out_whole(examples):
    model, card = train_model(
        [replace(e, level="expert") if e.id == "S01-2" else e for e in examples[:16]]
    )
    assert (card.people, len(model.fold_predictors)) == (8, 8)
    assert [level.people for level in card.levels] == [4, 5]


@pytest.mark.parametrize(
    ("change", "target", "message"),
    [
        (lambda all_: [], "level", "No session .* has a level"),
        (lambda all_: [replace(e, rating=None) for e in all_], "rating", "has a rating"),
        (lambda all_: [e for e in all_ if e.level == "novice"], "level", "another level"),
        (lambda all_: all_[:6], "level", "Only one person has the level expert"),
        (lambda all_: all_[:4], "rating", "takes 3 people"),
        (lambda all_: [replace(e, rating=20) for e in all_], "rating", "the same rating"),
    ],
)
def test_too_little_data_is_refused_with_what_is_missing(examples, change, target, message):
    with pytest.raises(InputError, match=message):
        train_model(change(examples), target=target)


def test_more_sessions_a_person_favour_the_feature_that_follows_their_own_ratings(examples):
    def weight_of_duration(pairs):
        # Both features rise from person to person, but only duration with a person's form.
        sessions = [
            replace(
                with_features(examples[0], duration=usual + form, movements=usual - form),
                subject=str(usual),
                rating=usual + form,
            )
            for usual in range(6)
            for form in [-0.5, 0.5] * pairs
        ]
        card = evaluate_recipe(sessions, target="rating")
        return next(each.weight for each in card.features if each.name == "duration")

    assert weight_of_duration(2) > weight_of_duration(1) + 0.02 > 0.55


def test_peoples_names_do_not_decide_the_folds(examples):
    renamed = [replace(each, subject=each.subject[::-1]) for each in examples]
    one, other = (
        by_subject(tabulate(each, recipe="default", target="level"), 3)
        for each in (examples, renamed)
    )
    np.testing.assert_array_equal(one, other)
