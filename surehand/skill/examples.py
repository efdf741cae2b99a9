"""What a skill model learns from."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from surehand.errors import InputError
from surehand.glove.analysis.summary import GloveSummary
from surehand.skill.inputs import InputKind, SessionSummary

Recipe = Literal["default", "paper"]
Target = Literal["level", "rating"]
ValidationProtocol = Literal["by-subject", "paper"]

LEVELS = ("novice", "intermediate", "expert")
"""The levels whose order is known, from the lowest. A model finds the order of any others."""

Summary_co = TypeVar("Summary_co", bound=SessionSummary, covariant=True)


@dataclass(frozen=True)
class Example(Generic[Summary_co]):
    """One session. `id` and `subject` are opaque: they are compared, never read."""

    id: str
    subject: str
    level: str | None
    rating: float | None
    summary: Summary_co


def in_order(levels: Set[str]) -> list[str]:
    """The known levels from the lowest, then any others by name."""
    return [level for level in LEVELS if level in levels] + sorted(levels - set(LEVELS))


def check_recipe(recipe: Recipe, input_kind: InputKind) -> None:
    if recipe == "paper" and input_kind != "glove":
        raise InputError(
            "The paper's recipe is for gloves only: its features are the readings of a glove's "
            "sensors, which a video does not have. Use the default recipe, or the glove alone."
        )


def features_of(summary: SessionSummary, recipe: Recipe) -> dict[str, float]:
    """By name in lower case, since a glove's files may spell its channels either way."""
    if recipe == "paper" and isinstance(summary, GloveSummary):
        return {name.casefold(): value for name, value in summary.paper_features.items()}
    return summary.default_features
