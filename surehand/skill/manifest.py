"""A study's table of recordings and videos: `file`, `subject`, and `level` or `rating`."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from surehand.errors import InputError
from surehand.manifests import BLANK, ManifestRow, plain, read_rows
from surehand.skill.examples import LEVELS, Target
from surehand.skill.inputs import InputKind, possible_input_kinds

_LEVEL_OF_INITIAL = {level[0]: level for level in LEVELS}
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
    """Rows with one `subject` and `session` are one session, and `camera` names the set-up that
    filmed the row's video."""
    sessions: dict[tuple[str, str], ManifestEntry] = {}
    for row in read_rows(path, required=[target]):
        entry = _entry(row, target)
        key = (entry.subject, row.cells.get("session") or row.where)
        if earlier := sessions.get(key):
            if replace(earlier, files=entry.files, clips=entry.clips) != entry:
                raise InputError(
                    f"{row.where} gives another {target} or handedness than the session's first "
                    "row. Make them agree."
                )
            entry = replace(
                entry, files=earlier.files + entry.files, clips=earlier.clips + entry.clips
            )
        sessions[key] = entry
    return list(sessions.values())


def _entry(row: ManifestRow, target: Target) -> ManifestEntry:
    return ManifestEntry(
        files=row.recordings,
        subject=row.subject,
        level=level_named(row.cells["level"]) if target == "level" else None,
        rating=rating_of(row.cells["rating"], row.where) if target == "rating" else None,
        left_handed=row.left_handed,
        clips=tuple(Clip(video, plain(row.cells.get("camera", ""))) for video in row.videos),
    )


def level_named(text: str) -> str | None:
    name = plain(text)
    return None if name in BLANK else _LEVEL_OF_INITIAL.get(name, name)


def rating_of(text: str, where: str) -> float | None:
    if text.casefold() in BLANK:
        return None
    if not _NUMBER.fullmatch(text):
        raise InputError(f"{where} has the rating {text}. Enter a plain number, or nothing.")
    return float(text.replace(",", "."))
