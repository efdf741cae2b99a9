"""Examples from files: a manifest with its recordings, or a JIGSAWS task folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from surehand.errors import InputError
from surehand.glove.device import BUILT_IN_DEVICES, Device
from surehand.glove.features import summarise
from surehand.glove.reading import read_recording
from surehand.glove.recording import Take
from surehand.glove.repetitions import find_repetitions
from surehand.glove.summary import WINDOWS, GloveSummary
from surehand.progress import Progress, ignore_progress
from surehand.skill.examples import Example, Target
from surehand.skill.jigsaws import read_task_folder
from surehand.skill.manifest import level_named, read_manifest


@dataclass(frozen=True)
class Study:
    examples: list[Example]
    warnings: list[str]
    """Every session that was left out, and why."""


def summarise_files(
    files: Sequence[Path], *, left_handed: bool, device: Device | None, rate_hz: float | None
) -> GloveSummary:
    recordings = [
        read_recording(file, name=file.name, device=device, rate_hz=rate_hz) for file in files
    ]
    takes = [Take(recording, find_repetitions(recording)) for recording in recordings]
    return summarise(takes, left_handed=left_handed)


def load_study(
    source: Path,
    *,
    target: Target,
    levels: Sequence[str] = (),
    device: Device | None = None,
    rate_hz: float | None = None,
    progress: Progress = ignore_progress,
) -> Study:
    """`levels`, if given, keeps only the sessions of those levels."""
    is_jigsaws = source.is_dir()
    if is_jigsaws:
        entries, warnings = read_task_folder(source)
        device = BUILT_IN_DEVICES["jigsaws"].device
    else:
        entries, warnings = read_manifest(source, target=target), []
    if levels:
        entries = [entry for entry in entries if entry.level in set(map(level_named, levels))]

    examples: list[Example] = []
    for number, entry in enumerate(entries):
        progress(number / len(entries))
        name = entry.files[0].name
        if (entry.level if target == "level" else entry.rating) is None:
            warnings.append(f"{name} is left out: it has no {target}.")
            continue
        summary = summarise_files(
            entry.files, left_handed=entry.left_handed, device=device, rate_hz=rate_hz
        )
        complete = len(summary.paper_features) > WINDOWS * len(summary.channels)
        if summary.unscorable and is_jigsaws and complete:
            # Published results use every trial, and a robot arm that is parked reads as frozen.
            warnings.append(f"{name} is kept despite a finding: {summary.unscorable}")
            summary = summary.model_copy(update={"unscorable": None})
        if summary.unscorable:
            warnings.append(f"{name} is left out: {summary.unscorable}")
            continue
        if examples and summary.layout != examples[0].summary.layout:
            raise InputError(
                f"{name} has other channels than {examples[0].id}. List the files of one device."
            )
        examples.append(Example(name, entry.subject, entry.level, entry.rating, summary))
    if warnings and not examples:
        raise InputError(f"No session in {source.name} can be used. {warnings[0]}")
    return Study(examples, warnings)
