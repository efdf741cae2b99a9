"""What a skill model learns from."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Literal

from surehand.glove.summary import GloveSummary

Recipe = Literal["default", "paper"]
Target = Literal["level", "rating"]
ValidationProtocol = Literal["by-subject", "paper"]

LEVELS = ("novice", "intermediate", "expert")
"""The levels whose order is known, from the lowest. A model finds the order of any others."""


@dataclass(frozen=True)
class Example:
    """One session. `id` and `subject` are opaque: they are compared, never read."""

    id: str
    subject: str
    level: str | None
    rating: float | None
    summary: GloveSummary


def in_order(levels: Set[str]) -> list[str]:
    """The known levels from the lowest, then any others by name."""
    return [level for level in LEVELS if level in levels] + sorted(levels - set(LEVELS))


def features_of(summary: GloveSummary, recipe: Recipe) -> dict[str, float]:
    return summary.paper_features if recipe == "paper" else summary.default_features
