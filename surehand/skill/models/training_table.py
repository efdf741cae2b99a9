"""Labelled sessions as a table of numbers, once it is clear that a model can learn from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from surehand.arrays import Floats, Ints, Mask
from surehand.errors import InputError
from surehand.glove.analysis.summary import DURATION_FEATURE
from surehand.motion.basis import Basis, are_alike
from surehand.skill.examples import LEVELS, Example, Recipe, Target, features_of, in_order
from surehand.skill.inputs import (
    SessionSummary,
    glove_of,
    kind_of,
    source_of,
    video_of,
)
from surehand.skill.level_sizes import LEAST_TO_VALIDATE, LevelCount
from surehand.skill.models.video_signature import camera_groups

_LEAST_RATED_PEOPLE = 3


@dataclass(frozen=True)
class TrainingTable:
    features: list[str]
    values: Floats
    """A row a session; NaN where it lacks a feature."""
    people: Ints
    camera_groups: Ints
    """Equal for people who were filmed alike, and for everyone if there is no video."""
    truth: Floats
    """The rating, or the level's place in `levels`."""
    levels: list[str]
    """Empty for a rating target."""

    @property
    def ordered(self) -> bool:
        """Whether a higher `truth` is known to mean more skill."""
        return set(self.levels) <= set(LEVELS)

    @property
    def classes(self) -> Ints:
        return self.truth.astype(np.int64)

    @property
    def person(self) -> Ints:
        """`people`, numbered from 0 without gaps."""
        return np.unique(self.people, return_inverse=True)[1]

    @property
    def size(self) -> int:
        """The number of people, which is what limits how much can be learnt."""
        return len(np.unique(self.people))

    def rows(self, keep: Mask) -> "TrainingTable":
        return replace(
            self,
            values=self.values[keep],
            people=self.people[keep],
            camera_groups=self.camera_groups[keep],
            truth=self.truth[keep],
        )

    def columns(self, features: Sequence[str]) -> "TrainingTable":
        places = [self.features.index(feature) for feature in features]
        return replace(self, features=list(features), values=self.values[:, places])

    def weights(self) -> Floats:
        """Shares that add to 1, with levels alike, and within a level people alike.

        Holding a person out tips the rest towards the other levels, and this tips them back.
        """
        classes = self.classes if self.levels else np.zeros_like(self.people)
        cells = self.people * (len(self.levels) + 1) + classes
        weights: Floats = 1 / np.bincount(cells)[cells]
        weights /= np.bincount(classes, weights)[classes]
        weights /= weights.sum()
        return weights

    def scaling(self) -> tuple[Floats, Floats]:
        """Each feature's weighted mean and standard deviation."""
        known = self.weights()[:, None] * np.isfinite(self.values)
        known /= known.sum(axis=0).clip(min=1e-12)
        centre = np.nansum(known * self.values, axis=0)
        spread = np.sqrt(np.nansum(known * (self.values - centre) ** 2, axis=0))
        return centre, np.where(spread > 1e-9, spread, 1)

    def standard_values(self) -> Floats:
        centre, spread = self.scaling()
        standard: Floats = np.nan_to_num((self.values - centre) / spread)
        return standard

    def level_counts(self) -> list[LevelCount]:
        groups = [self.rows(self.truth == place) for place in range(len(self.levels))]
        return [
            LevelCount(level=level, people=group.size, sessions=len(group.people))
            for level, group in zip(self.levels, groups, strict=True)
        ]


def labelled(
    examples: Sequence[Example[SessionSummary]], target: Target
) -> list[Example[SessionSummary]]:
    """The examples that have the target, which must be measured alike and fit to be scored."""
    kept = [
        each for each in examples if (each.level if target == "level" else each.rating) is not None
    ]
    if not kept:
        raise InputError(f"No session that can be scored has a {target}. Enter some, then train.")
    summaries = [example.summary for example in kept]
    if len(set(map(kind_of, summaries))) > 1:
        raise InputError("These sessions have different inputs. Train on those of one kind.")
    if len({glove.layout for glove in map(glove_of, summaries) if glove}) > 1:
        raise InputError(
            "These sessions come from different devices. Train on those of one device."
        )
    if not _is_alike_in(summaries, DURATION_FEATURE):
        raise InputError(
            "Some of these sessions are measured whole and some by repetition. Train on one kind."
        )
    for example in kept:
        if example.summary.unscorable:
            raise InputError(f"Leave out session {example.id}. {example.summary.unscorable}")
    return kept


def count_levels(examples: Sequence[Example[SessionSummary]]) -> list[LevelCount]:
    counts = []
    for level in in_order({each.level for each in examples if each.level is not None}):
        subjects = [each.subject for each in examples if each.level == level]
        counts.append(LevelCount(level=level, people=len(set(subjects)), sessions=len(subjects)))
    return counts


def tabulate(
    examples: Sequence[Example[SessionSummary]], *, recipe: Recipe, target: Target
) -> TrainingTable:
    """Takes the features that at least half of the sessions have, and that all have alike."""
    rows = [features_of(example.summary, recipe) for example in examples]
    counts = Counter(feature for row in rows for feature in row)
    summaries = [example.summary for example in examples]
    distinct = list({_bases(each): each for each in summaries}.values())
    features = [
        feature
        for feature, count in counts.items()
        if 2 * count >= len(rows) and _is_alike_in(distinct, feature)
    ]
    present = {example.level or "" for example in examples} if target == "level" else set()
    levels = in_order(present)
    cohort = TrainingTable(
        features=features,
        values=np.array([[row.get(feature, np.nan) for feature in features] for row in rows]),
        people=np.unique([example.subject for example in examples], return_inverse=True)[1],
        camera_groups=np.array(camera_groups(examples)),
        truth=np.array(
            [levels.index(each.level or "") if levels else each.rating for each in examples],
            dtype=np.float64,
        ),
        levels=levels,
    )
    _check_size(cohort)
    return cohort


def _bases(summary: SessionSummary) -> tuple[Basis, ...]:
    return tuple(each.basis for each in (glove_of(summary), video_of(summary)) if each)


def _is_alike_in(summaries: Sequence[SessionSummary], feature: str) -> bool:
    (measure, first), *others = (source_of(summary, feature) for summary in summaries)
    return all(are_alike(measure, first, basis) for _, basis in others)


def _check_size(cohort: TrainingTable) -> None:
    if len(cohort.levels) == 1:
        raise InputError(
            f"Every session has the level {cohort.levels[0]}. "
            f"Add at least {LEAST_TO_VALIDATE} people of another level."
        )
    for count in cohort.level_counts():
        if count.people < LEAST_TO_VALIDATE:
            raise InputError(
                f"Only one person has the level {count.level}. Testing a model on people it has "
                f"not seen takes {LEAST_TO_VALIDATE} a level, so add another."
            )
    if cohort.size < _LEAST_RATED_PEOPLE:
        raise InputError(
            f"Testing a model on people it has not seen takes {_LEAST_RATED_PEOPLE} people, and "
            f"these sessions come from {cohort.size}. Add other people's sessions."
        )
    if not np.ptp(cohort.truth):
        raise InputError("Every session has the same rating. Add some that were rated differently.")
