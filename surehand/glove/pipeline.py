"""A session's glove files in; its metrics and features out."""

from collections.abc import Sequence
from pathlib import Path

from surehand.glove.analysis.attempts import MarkedRecording, measure_attempt
from surehand.glove.analysis.repetitions import find_repetitions
from surehand.glove.analysis.summary import GloveSummary
from surehand.glove.io.device import Device
from surehand.glove.io.reading import read_recording


def summarise_files(
    files: Sequence[Path],
    *,
    left_handed: bool = False,
    device: Device | None = None,
    rate_hz: float | None = None,
) -> GloveSummary:
    """The files of one attempt, with the repetitions that are found in them."""
    recordings = [
        read_recording(file, name=file.name, device=device, rate_hz=rate_hz) for file in files
    ]
    marked = [MarkedRecording(recording, find_repetitions(recording)) for recording in recordings]
    return measure_attempt(marked, left_handed=left_handed).summary
