"""Reporting progress through a sequence while something else consumes it."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from surehand.progress import Progress

Item = TypeVar("Item")


def reporting(items: Sequence[Item], progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items, start=1):
        yield item
        progress(done / len(items))
