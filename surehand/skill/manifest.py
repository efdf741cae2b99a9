"""A study's table of recordings: `file`, `subject`, and `level` or `rating`."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from surehand.errors import InputError
from surehand.skill.examples import LEVELS, Target
from surehand.tables import read_text_table

_BLANK = {"", "-", "?", "na", "n/a", "#n/a", "nan", "none", "null", "unknown"}
_LEVEL_OF_INITIAL = {level[0]: level for level in LEVELS}
_LEFT_HANDED = {"left": True, "l": True, "right": False, "r": False, "": False}
# A comma before three digits may part thousands, so it is no decimal mark.
_NUMBER = re.compile(r"[-+]?\d{1,9}(\.\d+|,\d{1,2})?([eE][-+]?0?\d)?")


@dataclass(frozen=True)
class Entry:
    """One session of a study, not yet read."""

    files: tuple[Path, ...]
    subject: str
    level: str | None
    rating: float | None
    left_handed: bool = False


def read_manifest(path: Path, *, target: Target) -> list[Entry]:
    """Files lie relative to the manifest. Rows with one `subject` and `session` are one session,
    and `handedness` may say `left`."""
    sessions: dict[tuple[str, str | int], Entry] = {}
    rows_of_files: dict[Path, int] = {}
    for number, cells in read_text_table(
        path, name=path.name, required=["file", "subject", target]
    ):
        where = f"Row {number} of {path.name}"
        entry = _entry(cells, path.parent, target, where)
        first = rows_of_files.setdefault(entry.files[0].resolve(), number)
        if first != number:
            raise InputError(f"{where} names the same file as row {first}. Remove one of them.")
        key = (entry.subject, cells.get("session") or number)
        if earlier := sessions.get(key):
            if replace(earlier, files=entry.files) != entry:
                raise InputError(
                    f"{where} gives another {target} or handedness than the session's first row. "
                    "Make them agree."
                )
            entry = replace(entry, files=earlier.files + entry.files)
        sessions[key] = entry
    if not sessions:
        raise InputError(f"{path.name} has no rows under its header. List the recordings there.")
    return list(sessions.values())


def _entry(cells: dict[str, str], folder: Path, target: Target, where: str) -> Entry:
    for column in ("file", "subject"):
        if not cells[column]:
            raise InputError(f"{where} has no {column}. Enter one.")
    file = folder / cells["file"].replace("\\", "/")
    if not file.is_file():
        raise InputError(
            f"{where} names {cells['file']}, which is not there. "
            "Give the file's path from the manifest's folder."
        )
    handedness = cells.get("handedness", "").casefold()
    if handedness not in _LEFT_HANDED:
        raise InputError(f"{where} has the handedness {cells['handedness']}. Enter left or right.")
    return Entry(
        files=(file,),
        # S01 and s01 as two people would put one person on both sides of a fold.
        subject=" ".join(cells["subject"].casefold().split()),
        level=level_named(cells["level"]) if target == "level" else None,
        rating=rating_of(cells["rating"], where) if target == "rating" else None,
        left_handed=_LEFT_HANDED[handedness],
    )


def level_named(text: str) -> str | None:
    name = " ".join(text.casefold().split())
    return None if name in _BLANK else _LEVEL_OF_INITIAL.get(name, name)


def rating_of(text: str, where: str) -> float | None:
    if text.casefold() in _BLANK:
        return None
    if not _NUMBER.fullmatch(text):
        raise InputError(f"{where} has the rating {text}. Enter a plain number, or nothing.")
    return float(text.replace(",", "."))
