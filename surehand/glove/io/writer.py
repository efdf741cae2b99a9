"""The file that the recorder writes: CSV that is whole after every row."""

import csv
from collections.abc import Sequence
from typing import TextIO

_OPENING = "# Surehand glove recording 1"
_CLOSING = "# End of recording"


class RecordingWriter:
    """The closing line is written last, so a file without it was cut off, whatever the cause."""

    def __init__(self, file: TextIO, names: Sequence[str], notes: Sequence[str] = ()) -> None:
        self._file = file
        self._rows = csv.writer(file, lineterminator="\n")
        file.writelines(f"{line}\n" for line in (_OPENING, *(f"# {note}" for note in notes)))
        self._rows.writerow(["host_time_s", *names, "repetition"])

    def write(self, time_s: float, values: Sequence[float], repetition: int) -> None:
        self._rows.writerow([f"{time_s:.6f}", *(f"{value:.10g}" for value in values), repetition])
        self._file.flush()

    def finish(self) -> None:
        self._file.write(f"{_CLOSING}\n")
        self._file.flush()


def was_cut_off(notes: Sequence[str]) -> bool:
    return _OPENING in notes and _CLOSING not in notes
