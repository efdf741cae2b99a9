"""How much of an attempt a measured video shows."""

from surehand.motion.attempts import Part, Showing, parts_of, stitches_shown
from surehand.motion.definitions import DURATION, MOVEMENTS
from surehand.motion.metric import values_of
from surehand.tracking.corrections import UNCORRECTED, VideoCorrections
from surehand.tracking.results import VideoAnalysis

CUT_OFF = "The video is cut off or damaged, so it does not show the whole task."


def showing_of(analysis: VideoAnalysis, corrections: VideoCorrections = UNCORRECTED) -> Showing:
    values, marked = values_of(analysis.metrics), [each.span_s for each in analysis.stitches]
    return Showing(
        whole_s=values.get(DURATION.key),
        fault=None if analysis.complete else CUT_OFF,
        trimmed=corrections.start_s is not None or corrections.end_s is not None,
        stitches=stitches_shown(analysis.task_s, marked) if analysis.task_s else None,
        has_motion=MOVEMENTS.key in values,
    )


def attempt_parts(analysis: VideoAnalysis, corrections: VideoCorrections) -> list[Part]:
    if analysis.task_s is None:
        return []
    marked = [each.span_s for each in analysis.stitches]
    return parts_of(analysis.task_s, marked, speed_factor=corrections.speed_factor)
