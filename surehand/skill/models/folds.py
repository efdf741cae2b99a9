"""Splitting sessions for validation. A fold is the mask of the sessions that it holds out."""

from collections.abc import Sequence

import numpy as np

from surehand.arrays import Floats, Mask
from surehand.skill.models.model import SkillPredictor
from surehand.skill.models.training_table import TrainingTable


def by_subject(cohort: TrainingTable, most: int) -> list[Mask]:
    """Whole people, dealt out from the lowest to the highest so that every fold gets a mix.

    Equals are dealt by how they performed, so that the folds do not depend on people's names.
    """
    person = cohort.person
    performance, standing = (
        np.bincount(person, values) / np.bincount(person)
        for values in (cohort.standard_values().mean(axis=1), cohort.truth)
    )
    fold = np.lexsort((performance, standing)).argsort()[person] % most
    return [fold == number for number in np.unique(fold)]


def at_random(cohort: TrainingTable, most: int) -> list[Mask]:
    """The paper's split, which puts one person's sessions on both sides."""
    fold = np.random.default_rng(0).permutation(len(cohort.people)) % most
    return [fold == number for number in np.unique(fold)]


def held_out_predictions(
    cohort: TrainingTable, folds: Sequence[Mask], predictors: Sequence[SkillPredictor]
) -> Floats:
    predictions = np.empty((len(cohort.people), len(cohort.levels) or 1))
    for fold, predictor in zip(folds, predictors, strict=True):
        predictions[fold] = predictor.predict(cohort.columns(predictor.features).values[fold])
    return predictions
