"""Train a skill model, and validate it on people it has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from surehand.arrays import Mask
from surehand.progress import Progress, ignore_progress, part_of
from surehand.skill import level_sizes
from surehand.skill.examples import Example, Recipe, Target, ValidationProtocol, check_recipe
from surehand.skill.inputs import SessionSummary, glove_of, kind_of, video_of
from surehand.skill.models import paper_recipe
from surehand.skill.models.default_recipe import fit_default, fit_time
from surehand.skill.models.folds import at_random, by_subject, held_out_predictions
from surehand.skill.models.linear import level_ranks
from surehand.skill.models.model import FittedModel, SkillPredictor
from surehand.skill.models.signature import learn_signature
from surehand.skill.models.training_table import TrainingTable, count_levels, labelled, tabulate
from surehand.skill.models.video_signature import learn_video_signature
from surehand.skill.validation import measures, verdict
from surehand.skill.validation.card import ModelCard
from surehand.skill.validation.permutation import permutation_test
from surehand.skill.validation.stability import feature_uses

MOST_FOLDS = 20
"""Up to this many people, each is a fold of their own."""
PAPER_FOLDS = 6


@dataclass(frozen=True)
class _Trial:
    """A recipe fitted to a whole cohort, and to all but each fold of it."""

    examples: list[Example[SessionSummary]]
    cohort: TrainingTable
    folds: list[Mask]
    predictor: SkillPredictor
    fold_predictors: list[SkillPredictor]
    card: ModelCard


def train_model(
    examples: Sequence[Example[SessionSummary]],
    *,
    recipe: Recipe = "default",
    target: Target = "level",
    progress: Progress = ignore_progress,
) -> tuple[FittedModel, ModelCard]:
    """Examples that lack the target are skipped, and so are those of a level with too few people.

    Give each person's in order of date. Their summaries, which must be of one kind, decide what
    the model scores from.
    """
    trial = _try_recipe(examples, recipe, target, "by-subject", progress)
    cohort, summaries = trial.cohort, [example.summary for example in trial.examples]
    gloves = list(filter(None, map(glove_of, summaries)))
    videos = list(filter(None, map(video_of, summaries)))
    model = FittedModel(
        input_kind=trial.card.input_kind,
        recipe=recipe,
        target=target,
        layout=gloves[0].layout if gloves else None,
        levels=cohort.levels,
        rating_range=None if cohort.levels else (cohort.truth.min(), cohort.truth.max()),
        predictor=trial.predictor,
        fold_predictors=trial.fold_predictors,
        fold_of_subject={
            example.subject: int(fold)
            for example, fold in zip(trial.examples, np.argmax(trial.folds, axis=0), strict=True)
        },
        signature=learn_signature(gloves, cohort.people.tolist()) if gloves else None,
        glove_basis=gloves[0].basis if gloves else None,
        video_signature=learn_video_signature(videos) if videos else None,
    )
    return model, trial.card


def evaluate_recipe(
    examples: Sequence[Example[SessionSummary]],
    *,
    recipe: Recipe = "default",
    target: Target = "level",
    protocol: ValidationProtocol = "by-subject",
    progress: Progress = ignore_progress,
) -> ModelCard:
    """The card alone. Only this offers the paper's protocol, so no model in use rests on it."""
    return _try_recipe(examples, recipe, target, protocol, progress).card


def _try_recipe(
    examples: Sequence[Example[SessionSummary]],
    recipe: Recipe,
    target: Target,
    protocol: ValidationProtocol,
    progress: Progress,
) -> _Trial:
    examples = labelled(examples, target)
    left_out = level_sizes.levels_too_small(count_levels(examples)) if target == "level" else []
    examples = [each for each in examples if each.level not in {small.level for small in left_out}]
    input_kind = kind_of(examples[0].summary)
    check_recipe(recipe, input_kind)
    metrics = _lowest_level_first(tabulate(examples, recipe="default", target=target))
    cohort = metrics
    if recipe == "paper":
        windows = tabulate(examples, recipe="paper", target=target)
        cohort = replace(metrics, features=windows.features, values=windows.values)
    optimistic = protocol == "paper"
    folds = at_random(cohort, PAPER_FOLDS) if optimistic else by_subject(cohort, MOST_FOLDS)
    # The matrices are tiny, and threads only wait on each other.
    with threadpool_limits(1):
        predictor, *fold_predictors = _fit(
            cohort, folds, recipe, protocol, part_of(progress, 0, 0.9)
        )
        test = permutation_test(cohort, recipe, time_only=predictor.time_only)

    predictions = held_out_predictions(cohort, folds, fold_predictors)
    results = measures.measure(cohort, predictions)
    timers = [fit_time(metrics.rows(~fold)) for fold in folds]
    baseline = measures.measure(metrics, held_out_predictions(metrics, folds, timers))
    objection = verdict.OPTIMISTIC if optimistic else verdict.objection(cohort, results, test)
    card = ModelCard(
        input_kind=input_kind,
        recipe=recipe,
        target=target,
        protocol=protocol,
        optimistic=optimistic,
        time_only=predictor.time_only,
        method=_method(recipe, predictor, fold_predictors),
        validation=f"{len(folds)} folds, "
        + ("of sessions drawn at random." if optimistic else "with whole people held out."),
        people=cohort.size,
        sessions=len(examples),
        cameras=len({video.camera for each in examples if (video := video_of(each.summary))}),
        levels=cohort.level_counts(),
        left_out=left_out,
        notes=[*map(level_sizes.left_out_note, left_out)],
        results=results,
        baseline=baseline,
        confusion=measures.confusion(cohort, predictions).tolist() if cohort.levels else [],
        calibration=measures.calibration(cohort, predictions),
        permutation=test,
        features=feature_uses(predictor, fold_predictors, examples[0].summary),
        beats_chance=objection is None,
        advice=objection
        or verdict.warning(cohort, results, baseline, time_only=predictor.time_only),
    )
    progress(1)
    return _Trial(examples, cohort, folds, predictor, fold_predictors, card)


def _lowest_level_first(cohort: TrainingTable) -> TrainingTable:
    """This only sorts the names: where their order is not known, each fold finds it anew."""
    if cohort.ordered:
        return cohort
    ranks = level_ranks(cohort)
    levels = [cohort.levels[place] for place in ranks.argsort()]
    return replace(cohort, levels=levels, truth=ranks[cohort.classes].astype(np.float64))


def _fit(
    cohort: TrainingTable,
    folds: Sequence[Mask],
    recipe: Recipe,
    protocol: ValidationProtocol,
    progress: Progress,
) -> list[SkillPredictor]:
    """The model of everyone, then one without each fold."""
    if recipe == "paper" and protocol == "paper":
        cohort = paper_recipe.select_features(cohort)
    trainings = [cohort, *(cohort.rows(~fold) for fold in folds)]
    if recipe == "paper":
        if protocol == "by-subject":
            trainings = [paper_recipe.select_features(training) for training in trainings]
        return paper_recipe.fit_networks(trainings, progress)
    predictors = []
    for training in trainings:
        predictors.append(fit_default(training))
        progress(len(predictors) / len(trainings))
    return predictors


def _method(recipe: Recipe, predictor: SkillPredictor, others: Sequence[SkillPredictor]) -> str:
    if recipe == "paper":
        return (
            f"CFS kept {len(predictor.features)} of the paper's features, for a network with "
            f"{paper_recipe.HIDDEN_UNITS} hidden units."
        )
    if predictor.time_only:
        kind = "Time alone, since motion added nothing clear to it"
    else:
        form = "A linear model" if predictor.linear else "An ensemble of small networks"
        kind = f"{form} on {len(predictor.features)} motion metrics"
    choice = (predictor.time_only, predictor.linear)
    agreeing = sum((other.time_only, other.linear) == choice for other in others)
    return f"{kind}. {agreeing} of {len(others)} folds chose the same kind of model."
