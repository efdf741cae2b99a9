"""How good held-out predictions were. Intervals count people, not their look-alike sessions."""

import numpy as np
from scipy import stats

from surehand.arrays import Floats, Ints
from surehand.skill.models.training_table import TrainingTable
from surehand.skill.validation.card import CalibrationBin, Estimate, ValidationResults

_Z = 1.96
_CALIBRATION_BINS = 5
_LEAST_SESSIONS_A_BIN = 8


def measure(cohort: TrainingTable, predictions: Floats) -> ValidationResults:
    if cohort.levels:
        table = confusion(cohort, predictions)
        people = [count.people for count in cohort.level_counts()]
        recalls = table.diagonal() / table.sum(axis=1)
        return ValidationResults(
            accuracy=_share(table.trace() / table.sum(), cohort.size),
            balanced_accuracy=_share(recalls.mean(), len(people) * stats.hmean(people)),
        )
    pairs = [
        (cohort.truth[cohort.people == person], predictions[cohort.people == person, 0])
        for person in np.unique(cohort.people)
    ]
    within = [_spearman(truth, predicted) for truth, predicted in pairs if np.ptp(truth)]
    errors = [np.abs(truth - predicted).mean() for truth, predicted in pairs]
    return ValidationResults(
        spearman=_correlation(_spearman(cohort.truth, predictions[:, 0]), cohort.size),
        spearman_within_person=_mean(within, limits=(-1, 1)) if within else None,
        mean_absolute_error=_mean(errors, limits=(0, np.inf)),
    )


def confusion(cohort: TrainingTable, predictions: Floats) -> Ints:
    table = np.zeros((len(cohort.levels),) * 2, dtype=np.int64)
    np.add.at(table, (cohort.classes, predictions.argmax(axis=1)), 1)
    return table


def calibration(cohort: TrainingTable, predictions: Floats) -> list[CalibrationBin]:
    """Bins of equal size, from the lowest prediction."""
    predicted = predictions.max(axis=1)
    observed = predictions.argmax(axis=1) == cohort.classes if cohort.levels else cohort.truth
    count = np.clip(len(predicted) // _LEAST_SESSIONS_A_BIN, 1, _CALIBRATION_BINS)
    return [
        CalibrationBin(
            predicted=predicted[rows].mean(), observed=observed[rows].mean(), sessions=len(rows)
        )
        for rows in np.array_split(predicted.argsort(), count)
    ]


def _spearman(truth: Floats, predicted: Floats) -> float:
    return float(stats.spearmanr(truth, predicted).statistic) if np.ptp(predicted) else 0


def _share(share: float, people: float) -> Estimate:
    """Wilson's interval, which unlike a bootstrap still has width when every answer is right."""
    middle = (share * people + _Z**2 / 2) / (people + _Z**2)
    reach = _Z * np.sqrt(people * share * (1 - share) + _Z**2 / 4) / (people + _Z**2)
    return Estimate(value=share, low=max(middle - reach, 0), high=min(middle + reach, 1))


def _correlation(rho: float, people: int) -> Estimate:
    """Fisher's interval, with Bonett and Wright's variance for ranks."""
    if people <= 3:
        return Estimate(value=rho, low=-1, high=1)
    middle = np.arctanh(np.clip(rho, -0.99, 0.99))
    reach = _Z * np.sqrt((1 + rho**2 / 2) / (people - 3))
    low, high = np.tanh([middle - reach, middle + reach])
    return Estimate(value=rho, low=min(low, rho), high=max(high, rho))


def _mean(by_person: list[float], *, limits: tuple[float, float]) -> Estimate:
    mean, people = float(np.mean(by_person)), len(by_person)
    reach = stats.t.ppf(0.975, people - 1) * stats.sem(by_person) if people > 1 else np.inf
    low, high = np.clip([mean - reach, mean + reach], *limits)
    return Estimate(value=mean, low=low, high=high)
