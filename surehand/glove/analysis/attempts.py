"""A session's recordings as one attempt: measured whole, or one repetition at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from surehand.glove.analysis.activity import measure_activity
from surehand.glove.analysis.features import summarise
from surehand.glove.analysis.quality import check_quality
from surehand.glove.analysis.repetitions import find_repetitions, rests_between
from surehand.glove.analysis.summary import GloveSummary
from surehand.glove.analysis.trimming import span_of_work
from surehand.glove.recording import Signals, Take
from surehand.motion.attempts import (
    AttemptForm,
    Part,
    Showing,
    Span,
    counted_file,
    expectation_from,
    parts_of,
    stitches_shown,
)

_SCRAP = 0.25
"""A file with less than this share of another's work is a false start."""
_NEARLY_ALL = 0.8
_TIME_UNKNOWN = ("incomplete", "clock_restart")


@dataclass(frozen=True)
class MarkedRecording:
    recording: Signals
    spans: tuple[Span, ...]
    """What `find_repetitions` gave, or what a person marked and did not exclude."""
    by_hand: bool = False
    trim: Span | None = None
    """Where a person says that the attempt starts and ends."""


@dataclass(frozen=True)
class Counted:
    place: int
    """Among the files that were given."""
    span: Span
    parts: list[Part]


@dataclass(frozen=True)
class GloveAttempt:
    summary: GloveSummary
    showing: Showing
    counted: list[Counted]


def measure_attempt(
    files: Sequence[MarkedRecording],
    *,
    left_handed: bool,
    form: AttemptForm | None = None,
    stitches: int | None = None,
) -> GloveAttempt:
    """`files` are in their order of upload, and `form` and `stitches` are the task's."""
    wholes = [_whole(file) for file in files]
    lengths_s = [whole[1] - whole[0] if whole else 0 for whole in wholes]
    longest_s = max(lengths_s)
    works = [f for f, s in zip(files, lengths_s, strict=True) if s >= _SCRAP * longest_s]
    if form != "one_go" and longest_s and (len(works) > 1 or _holds_repetitions(works[0], form)):
        return _by_repetition(files, left_handed)

    showings = [_showing(file, whole) for file, whole in zip(files, wholes, strict=True)]
    place = counted_file(showings, expectation_from(stitches))
    file, whole, showing = files[place], wholes[place], showings[place]
    if len(works) > 1 and len(works) == stitches:
        fault = (
            f"This session has {stitches} recordings and the task has {stitches} stitches in one "
            "go, so each may hold only one. Keep the one that holds the whole attempt."
        )
        showing = replace(showing, fault=fault)
    take = Take(file.recording, (whole,) if whole else ())
    summary = summarise([take], left_handed=left_handed, covers="attempt")
    if whole is None:
        return GloveAttempt(summary, showing, [])
    parts = parts_of(whole, _stitches(file, whole))
    return GloveAttempt(summary, showing, [Counted(place, whole, parts)])


def _holds_repetitions(file: MarkedRecording, form: AttemptForm | None) -> bool:
    if file.recording.marked_repetitions:
        return True
    if not file.by_hand:
        return len(file.spans) > 1
    if file.trim and not file.spans:
        return False
    return (
        form == "repetitions"
        or rests_between(file.recording, file.spans)
        or len(find_repetitions(file.recording)) > 1
    )


def _by_repetition(files: Sequence[MarkedRecording], left_handed: bool) -> GloveAttempt:
    # A sum's last digits depend on its order, which must not be that in which uploads finished.
    takes = [Take(file.recording, file.spans) for file in sorted(files, key=lambda f: f.spans)]
    counted = [
        Counted(place, whole, parts_of(whole, file.spans, noun="Repetition", gap="Rest"))
        for place, file in enumerate(files)
        if (whole := _envelope(file.spans))
    ]
    showing = Showing(
        whole_s=sum(each.span[1] - each.span[0] for each in counted) or None,
        fault=next(filter(None, map(_why_time_is_unknown, files)), None),
    )
    return GloveAttempt(summarise(takes, left_handed=left_handed), showing, counted)


def _whole(file: MarkedRecording) -> Span | None:
    """Marking stitches never shortens an attempt: some of them may not be marked yet."""
    if file.trim or not file.by_hand:
        return file.trim or _envelope(file.spans)
    recording = file.recording
    found = _envelope(recording.marked_repetitions) or span_of_work(measure_activity(recording))
    if found and len(file.spans) == 1 and _is_nearly_all(file.spans[0], found):
        return file.spans[0]
    return _envelope([*file.spans, *filter(None, [found])])


def _stitches(file: MarkedRecording, whole: Span) -> tuple[Span, ...]:
    """One span over nearly all of the attempt gives its bounds, and is no stitch."""
    return () if len(file.spans) == 1 and _is_nearly_all(file.spans[0], whole) else file.spans


def _showing(file: MarkedRecording, whole: Span | None) -> Showing:
    return Showing(
        whole_s=whole[1] - whole[0] if whole else None,
        fault=_why_time_is_unknown(file),
        trimmed=file.trim is not None,
        stitches=stitches_shown(whole, _stitches(file, whole)) if whole else None,
    )


def _why_time_is_unknown(file: MarkedRecording) -> str | None:
    recording = file.recording
    if not (recording.incomplete or recording.clock_restarts_s):
        return None
    return next(each.message for each in check_quality(recording) if each.kind in _TIME_UNKNOWN)


def _envelope(spans: Sequence[Span]) -> Span | None:
    return (min(start for start, _ in spans), max(end for _, end in spans)) if spans else None


def _is_nearly_all(span: Span, whole: Span) -> bool:
    return span[1] - span[0] >= _NEARLY_ALL * (whole[1] - whole[0])
