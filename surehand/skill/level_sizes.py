"""How many people a level needs, and which levels a model does without."""

from collections.abc import Sequence

from surehand.values import Value

LEAST_TO_VALIDATE = 2
"""One to hold out, and one to learn from."""
LEAST_TO_BEAT_CHANCE = 4
"""With fewer there are hardly enough ways to shuffle the labels for p to reach 0.05."""


class LevelCount(Value):
    level: str
    people: int
    sessions: int


def levels_too_small(counts: Sequence[LevelCount]) -> list[LevelCount]:
    """The levels that would keep a model of the others from being used, or from being trained."""
    for least in (LEAST_TO_BEAT_CHANCE, LEAST_TO_VALIDATE):
        small = [count for count in counts if count.people < least]
        if len(counts) - len(small) >= 2:
            return small
    return []


def left_out_note(count: LevelCount) -> str:
    people = "1 person has" if count.people == 1 else f"{count.people} people have"
    return (
        f"The level {count.level} is left out: only {people} it, and a level needs "
        f"{LEAST_TO_BEAT_CHANCE}. Its sessions are still scored, against the other levels."
    )
