"""How long work tells its caller how far it has come."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

Progress = Callable[[float], None]
"""Called with the share of the work that is done, from 0 to 1."""


def ignore_progress(_share: float) -> None:
    """The default for callers that do not watch."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Report one step's 0 to 1 as the stretch from `start` to `end` of the whole."""
    return lambda share: progress(start + (end - start) * share)


def reporting(items: Sequence[Item], progress: Progress) -> Iterator[Item]:
    """The items, each reported as done when the next is asked for."""
    for done, item in enumerate(items, start=1):
        yield item
        progress(done / len(items))
