"""What a skill model learns from."""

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
