"""A dataset as one zip that holds its pictures once and its labels in both formats."""

from pathlib import Path
from zipfile import ZipFile

from surehand.detector.data.summary import ExportFormat

_FOR_BOTH = ("images/", "scenes.csv")
_COCO = "annotations/"


def write_bundle(folder: Path, out: Path) -> None:
    with ZipFile(out, "w") as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.write(path, path.relative_to(folder))


def export_bundle(path: Path, out: Path, export_format: ExportFormat) -> None:
    """Labelling tools guess the format from the files, so each gets only its own."""
    with ZipFile(path) as source, ZipFile(out, "w") as archive:
        for member in source.infolist():
            name = member.filename
            if name.startswith(_FOR_BOTH) or name.startswith(_COCO) == (export_format == "coco"):
                archive.writestr(name, source.read(name))
