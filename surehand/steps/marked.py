"""An attempt whose steps a person has marked."""

from collections.abc import Sequence
from dataclasses import dataclass

from surehand.steps.labels import TimedStep
from surehand.steps.movement import Movement


@dataclass(frozen=True, eq=False)
class MarkedAttempt:
    name: str
    subject: str
    movement: Movement
    steps: Sequence[TimedStep]
    """All of them, in order. Whatever is not marked counts as time between steps."""
