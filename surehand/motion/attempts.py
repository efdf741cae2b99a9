"""What one attempt is, which of a session's files shows it, and whether all of it is there."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high
from typing import Literal

from surehand.values import Value

Span = tuple[float, float]
"""Start and end, in seconds on a file's own clock."""
AttemptForm = Literal["one_go", "repetitions"]
"""Worked through without rests, or done several times with a rest between."""

_LEAST_STITCH_S = 3
_PARTIAL = 0.75
"""A file shorter than this share of another that shows the same attempt has missed some of it."""
_OF_EXPERTS, _OF_ANYONE = 0.4, 0.2
_LEAST_EXPERT_ATTEMPTS = 3
_TO_THE_END = 0.9


@dataclass(frozen=True, slots=True)
class Showing:
    """How much of an attempt one file shows."""

    whole_s: float | None
    """None if no work was found in it."""
    fault: str | None = None
    """Why even its time is not that of a whole attempt."""
    trimmed: bool = False
    """A person has said where the attempt starts or ends."""
    stitches: int | None = None
    """How many it holds, where marks say so."""
    has_motion: bool = True
    """More than its time could be measured."""


@dataclass(frozen=True, slots=True)
class Expectation:
    """What a whole attempt at one task is known to take."""

    stitches: int | None = None
    least_s: float = 0


class Part(Value):
    label: str
    start_s: float
    end_s: float
    seconds: float
    """Real time, which in slow motion is not the span's."""
    marked: bool
    """A stitch or a repetition, and not the time around one."""


def expectation_from(
    stitches: int | None, *, experts_s: Sequence[float] = (), everyone_s: Sequence[float] = ()
) -> Expectation:
    """From the times of the task's attempts. Nobody is several times as fast as the experts."""
    if len(experts_s) >= _LEAST_EXPERT_ATTEMPTS:
        least_s = _OF_EXPERTS * median_high(experts_s)
    else:
        least_s = _OF_ANYONE * median_high(everyone_s or [0])
    return Expectation(stitches, max(least_s, _LEAST_STITCH_S * (stitches or 0)))


def why_incomplete(file: Showing, beside: Sequence[Showing], expected: Expectation) -> str | None:
    """`beside` holds the session's other files of the same attempt, and may hold this one."""
    if file.fault or file.whole_s is None:
        return file.fault
    if file.stitches and expected.stitches and file.stitches < expected.stitches:
        return f"Its marks show {file.stitches} of the task's {expected.stitches} stitches."
    shows = f"It shows {file.whole_s:.0f} s of work"
    if file.whole_s < expected.least_s:
        return f"{shows}, and this task cannot be done in under {expected.least_s:.0f} s."
    longest_s = max((each.whole_s or 0 for each in beside), default=0)
    if not file.trimmed and file.whole_s < _PARTIAL * longest_s:
        return (
            f"{shows}, and another file of this session shows {longest_s:.0f} s. "
            "If that one holds more than the attempt, trim it."
        )
    return None


def counted_file(
    files: Sequence[Showing], expected: Expectation, *, beside: Sequence[Showing] = ()
) -> int:
    """The place of the file that counts, among those of one kind in their order of upload.

    It is the first that shows the whole attempt, with its motion if any does. So adding a file
    changes nothing, unless it shows more.
    """
    everything = [*files, *beside]

    def lack(place: int) -> tuple[bool, bool, float, bool]:
        file = files[place]
        partial = why_incomplete(file, everything, expected) is not None
        shortness = -(file.whole_s or 0) if partial else 0
        return file.whole_s is None, partial, shortness, not file.has_motion

    return min(range(len(files)), key=lack)


def stitches_shown(whole: Span, marked: Sequence[Span]) -> int | None:
    """Marks tell how many stitches there are only if they run from the start to the end."""
    covered = marked[-1][1] - marked[0][0] if marked else 0
    return len(marked) if covered > _TO_THE_END * (whole[1] - whole[0]) else None


def parts_of(
    whole: Span,
    spans: Sequence[Span],
    *,
    noun: str = "Stitch",
    gap: str = "Between stitches",
    speed_factor: float = 1,
) -> list[Part]:
    """The marked spans with the stretches around them, so that the parts add up to the whole."""
    parts: list[Part] = []

    def add(label: str, end_s: float, *, marked: bool = False) -> None:
        start_s = parts[-1].end_s if parts else whole[0]
        if end_s > start_s:
            seconds = (end_s - start_s) * speed_factor
            parts.append(
                Part(label=label, start_s=start_s, end_s=end_s, seconds=seconds, marked=marked)
            )

    inside = [
        (start, min(end, whole[1])) for start, end in spans if start < whole[1] and end > whole[0]
    ]
    for number, (start_s, end_s) in enumerate(inside, start=1):
        add(gap if number > 1 else f"Before {noun.lower()} 1", start_s)
        add(f"{noun} {number}", end_s, marked=True)
    if inside:
        add(f"After {noun.lower()} {len(inside)}", whole[1])
    return parts
