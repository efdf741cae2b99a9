"""A task folder of the JIGSAWS data set (Gao et al. 2014), as a study's entries."""

import re
from pathlib import Path

from surehand.errors import InputError
from surehand.skill.manifest import ManifestEntry, level_named, rating_of

_TRIAL = re.compile(r"\w+_(?P<person>[A-Z])\d+")


def read_task_folder(folder: Path) -> tuple[list[ManifestEntry], list[str]]:
    """The trials that have both a row and a file, and a note on each that lacks one."""
    metas = sorted(folder.glob("meta_file_*.txt"))
    if len(metas) != 1:
        raise InputError(
            f"{folder.name} is not a JIGSAWS task folder, which holds one meta_file_<Task>.txt. "
            "Give such a folder, or a manifest file."
        )
    files = {file.stem: file for file in folder.glob("kinematics/AllGestures/*.txt")}
    entries, notes = [], []
    lines = metas[0].read_text(encoding="utf-8-sig", errors="replace").splitlines()
    for number, cells in enumerate(map(str.split, lines), start=1):
        if not cells:
            continue
        where = f"Row {number} of {metas[0].name}"
        trial = _TRIAL.fullmatch(cells[0])
        if not trial or len(cells) < 3 or cells[1] not in ("N", "I", "E"):
            raise InputError(f"{where} must begin with a trial's name, N, I or E, and its score.")
        if file := files.pop(cells[0], None):
            level, rating = level_named(cells[1]), rating_of(cells[2], where)
            entries.append(ManifestEntry((file,), trial["person"], level, rating))
        else:
            notes.append(f"{cells[0]} is left out: it has no file, or has two rows.")
    notes += [f"{name} is left out: it has no row in {metas[0].name}." for name in sorted(files)]
    return entries, notes
