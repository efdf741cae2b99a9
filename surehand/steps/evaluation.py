"""How well a step model does on marked attempts, and on people it has not seen."""

from collections.abc import Sequence

from surehand.errors import InputError
from surehand.progress import Progress, ignore_progress, reporting
from surehand.steps.marked import MarkedAttempt
from surehand.steps.measures import Compared, StepScores, score_steps
from surehand.steps.model import StepModel, find_steps
from surehand.steps.training import BATCHES, train_step_models

_FOLDS = 4


def evaluate_step_model(
    model: StepModel,
    attempts: Sequence[MarkedAttempt],
    *,
    stitches: int | None = None,
    progress: Progress = ignore_progress,
) -> StepScores:
    compared = [_compare(model, each, stitches) for each in reporting(attempts, progress)]
    return score_steps(compared, last_step=model.spec.last_step)


def cross_validate_steps(
    attempts: Sequence[MarkedAttempt],
    *,
    for_video: bool = False,
    stitches: int | None = None,
    batches: int = BATCHES,
    progress: Progress = ignore_progress,
) -> StepScores:
    models = held_out_models(attempts, for_video=for_video, batches=batches, progress=progress)
    compared = [_compare(models[each.subject], each, stitches) for each in attempts]
    return score_steps(compared, last_step=models[attempts[0].subject].spec.last_step)


def held_out_models(
    attempts: Sequence[MarkedAttempt],
    *,
    for_video: bool = False,
    batches: int = BATCHES,
    progress: Progress = ignore_progress,
) -> dict[str, StepModel]:
    """For each person a model that has not seen them, by up to four folds.

    A fold's model has one network and fewer people, so it is a little worse than the final one.
    """
    people = sorted({each.subject for each in attempts})
    if len(people) < 2:
        raise InputError(
            "Holding people out takes the marked attempts of at least two. Add another's."
        )
    folds = min(_FOLDS, len(people))
    fold_of = {person: place % folds for place, person in enumerate(people)}
    models = train_step_models(
        [[each for each in attempts if fold_of[each.subject] != fold] for fold in range(folds)],
        for_video=for_video,
        networks=1,
        batches=batches,
        progress=progress,
    )
    return {person: models[fold] for person, fold in fold_of.items()}


def _compare(model: StepModel, attempt: MarkedAttempt, stitches: int | None) -> Compared:
    try:
        found = find_steps(model, attempt.movement, stitches=stitches)
    except InputError as error:
        raise InputError(f"{attempt.name}: {error}") from error
    return attempt.steps, found.steps, attempt.movement.duration_s
