"""A recording as one file that loads without parsing: a numpy archive, with no pickle."""

from pathlib import Path
from typing import Literal

import numpy as np

from surehand.glove.channels import Channel
from surehand.glove.recording import Signals
from surehand.motion.attempts import Span
from surehand.values import Value


class _Description(Value):
    """All of a recording but its arrays."""

    version: Literal[1] = 1
    channels: tuple[Channel, ...]
    rate_hz: float
    warnings: tuple[str, ...]
    marked_repetitions: tuple[Span, ...]
    clock_wraps_s: tuple[float, ...]
    clock_restarts_s: tuple[float, ...]
    incomplete: bool
    ignored: tuple[Channel, ...] = ()


def save_recording(recording: Signals, path: Path) -> None:
    description = _Description.model_validate(recording, from_attributes=True).model_dump_json()
    # Given a path, numpy would add ".npz" to it.
    with path.open("wb") as file:
        np.savez(file, description=description, time_s=recording.time_s, values=recording.values)


def load_recording(path: Path) -> Signals:
    with np.load(path, allow_pickle=False) as archive:
        fields = dict(_Description.model_validate_json(archive["description"].item()))
        del fields["version"]
        return Signals(time_s=archive["time_s"], values=archive["values"], **fields)
