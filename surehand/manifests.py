"""A study's table of files: a row names a recording or a video, and whose it is."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from surehand.errors import InputError
from surehand.tables import read_text_table

_VIDEO_SUFFIX = re.compile(r"\.(mp4|m4v|mov|mkv|webm|avi|wmv|asf|mts|m2ts|ts|3gp)", re.IGNORECASE)
BLANK = {"", "-", "?", "na", "n/a", "#n/a", "nan", "none", "null", "unknown"}
_LEFT_HANDED = {"left": True, "l": True, "right": False, "r": False, "": False}


@dataclass(frozen=True)
class ManifestRow:
    where: str
    """For messages: the row's number and the manifest's name."""
    cells: dict[str, str]
    folder: Path
    recordings: tuple[Path, ...]
    videos: tuple[Path, ...]
    subject: str
    left_handed: bool

    def path_in(self, column: str) -> Path | None:
        return _path_in(self.cells, column, self.folder, self.where)


def read_rows(path: Path, *, required: Sequence[str]) -> Iterator[ManifestRow]:
    """Files lie relative to the manifest. `file` is a recording or a video, `video` adds a video to
    it, and `handedness` may say `left`."""
    table = read_text_table(path, name=path.name, required=["file", "subject", *required])
    if not table:
        raise InputError(f"{path.name} has no rows under its header. List the recordings there.")
    rows_of_files: dict[Path, int] = {}
    for number, cells in table:
        row = _row(cells, path.parent, f"Row {number} of {path.name}")
        for file in (*row.recordings, *row.videos):
            first = rows_of_files.setdefault(file.resolve(), number)
            if first != number:
                raise InputError(
                    f"{row.where} names the same file as row {first}. Remove one of them."
                )
        yield row


def is_video(path: Path) -> bool:
    return bool(_VIDEO_SUFFIX.fullmatch(path.suffix))


def plain(name: str) -> str:
    return " ".join(name.casefold().split())


def _row(cells: dict[str, str], folder: Path, where: str) -> ManifestRow:
    recordings: list[Path] = []
    videos: list[Path] = []
    for column in ("file", "video"):
        if file := _path_in(cells, column, folder, where):
            (videos if column == "video" or is_video(file) else recordings).append(file)
    for column, given in (("file", recordings or videos), ("subject", cells["subject"])):
        if not given:
            raise InputError(f"{where} has no {column}. Enter one.")
    handedness = cells.get("handedness", "").casefold()
    if handedness not in _LEFT_HANDED:
        raise InputError(f"{where} has the handedness {cells['handedness']}. Enter left or right.")
    # S01 and s01 as two people would put one person on both sides of a fold.
    subject = plain(cells["subject"])
    return ManifestRow(
        where, cells, folder, tuple(recordings), tuple(videos), subject, _LEFT_HANDED[handedness]
    )


def _path_in(cells: dict[str, str], column: str, folder: Path, where: str) -> Path | None:
    name = cells.get(column, "")
    if name.casefold() in BLANK:
        return None
    file = folder / name.replace("\\", "/")
    if not os.path.isfile(file):  # noqa: PTH113 (Path's raises on a name that is too long)
        raise InputError(
            f"{where} names {name}, which is not there. "
            "Give the file's path from the manifest's folder."
        )
    return file
