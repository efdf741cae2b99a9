"""A study's table of recordings and videos: `file`, `subject`, and `level` or `rating`."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from surehand.errors import InputError
from surehand.skill.examples import LEVELS, Target
from surehand.skill.inputs import InputKind, possible_input_kinds
from surehand.tables import read_text_table

_VIDEO_SUFFIX = re.compile(r"\.(mp4|m4v|mov|mkv|webm|avi|wmv|asf|mts|m2ts|ts|3gp)", re.IGNORECASE)
_BLANK = {"", "-", "?", "na", "n/a", "#n/a", "nan", "none", "null", "unknown"}
_LEVEL_OF_INITIAL = {level[0]: level for level in LEVELS}
_LEFT_HANDED = {"left": True, "l": True, "right": False, "r": False, "": False}
# A comma before three digits may part thousands, so it is no decimal mark.
_NUMBER = re.compile(r"[-+]?\d{1,9}(\.\d+|,\d{1,2})?([eE][-+]?0?\d)?")


class Clip(NamedTuple):
    path: Path
    camera: str


@dataclass(frozen=True)
class ManifestEntry:
    """One session of a study, not yet read."""

    files: tuple[Path, ...]
    """The glove recordings."""
    subject: str
    level: str | None
    rating: float | None
    left_handed: bool = False
    clips: tuple[Clip, ...] = ()

    @property
    def paths(self) -> list[Path]:
        return [*self.files, *(clip.path for clip in self.clips)]

    @property
    def input_kinds(self) -> list[InputKind]:
        return possible_input_kinds(glove=bool(self.files), video=bool(self.clips))


def read_manifest(path: Path, *, target: Target) -> list[ManifestEntry]:
    """Files lie relative to the manifest. `file` is a recording or a video, and `video` adds a
    video to it. Rows with one `subject` and `session` are one session, `handedness` may say
    `left`, and `camera` names the set-up that filmed the row's video."""
    sessions: dict[tuple[str, str | int], ManifestEntry] = {}
    rows_of_files: dict[Path, int] = {}
    for number, cells in read_text_table(
        path, name=path.name, required=["file", "subject", target]
    ):
        where = f"Row {number} of {path.name}"
        entry = _entry(cells, path.parent, target, where)
        for file in entry.paths:
            first = rows_of_files.setdefault(file.resolve(), number)
            if first != number:
                raise InputError(f"{where} names the same file as row {first}. Remove one of them.")
        key = (entry.subject, cells.get("session") or number)
        if earlier := sessions.get(key):
            if replace(earlier, files=entry.files, clips=entry.clips) != entry:
                raise InputError(
                    f"{where} gives another {target} or handedness than the session's first row. "
                    "Make them agree."
                )
            entry = replace(
                entry, files=earlier.files + entry.files, clips=earlier.clips + entry.clips
            )
        sessions[key] = entry
    if not sessions:
        raise InputError(f"{path.name} has no rows under its header. List the recordings there.")
    return list(sessions.values())


def _entry(cells: dict[str, str], folder: Path, target: Target, where: str) -> ManifestEntry:
    files: list[Path] = []
    videos: list[Path] = []
    for column in ("file", "video"):
        if cells.get(column, "").casefold() not in _BLANK:
            file = _existing(folder, cells[column], where)
            is_video = column == "video" or _VIDEO_SUFFIX.fullmatch(file.suffix)
            (videos if is_video else files).append(file)
    for column, given in (("file", files or videos), ("subject", cells["subject"])):
        if not given:
            raise InputError(f"{where} has no {column}. Enter one.")
    handedness = cells.get("handedness", "").casefold()
    if handedness not in _LEFT_HANDED:
        raise InputError(f"{where} has the handedness {cells['handedness']}. Enter left or right.")
    return ManifestEntry(
        files=tuple(files),
        # S01 and s01 as two people would put one person on both sides of a fold.
        subject=_plain(cells["subject"]),
        level=level_named(cells["level"]) if target == "level" else None,
        rating=rating_of(cells["rating"], where) if target == "rating" else None,
        left_handed=_LEFT_HANDED[handedness],
        clips=tuple(Clip(video, _plain(cells.get("camera", ""))) for video in videos),
    )


def _existing(folder: Path, name: str, where: str) -> Path:
    file = folder / name.replace("\\", "/")
    if not os.path.isfile(file):  # noqa: PTH113 (Path's raises on a name that is too long)
        raise InputError(
            f"{where} names {name}, which is not there. "
            "Give the file's path from the manifest's folder."
        )
    return file


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


def level_named(text: str) -> str | None:
    name = _plain(text)
    return None if name in _BLANK else _LEVEL_OF_INITIAL.get(name, name)


def rating_of(text: str, where: str) -> float | None:
    if text.casefold() in _BLANK:
        return None
    if not _NUMBER.fullmatch(text):
        raise InputError(f"{where} has the rating {text}. Enter a plain number, or nothing.")
    return float(text.replace(",", "."))
