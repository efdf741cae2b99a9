"""Examples from files: a manifest with its recordings and videos, or a JIGSAWS task folder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from surehand.errors import InputError
from surehand.glove.analysis.summary import WINDOWS
from surehand.glove.io.device import BUILT_IN_DEVICES, Device
from surehand.motion.basis import most_common_basis, why_unlike
from surehand.motion.definitions import PATH_LENGTH
from surehand.progress import Progress, ignore_progress, part_of
from surehand.skill.examples import Example, Recipe, Target, check_recipe
from surehand.skill.inputs import (
    BEST_INFORMED_FIRST,
    INPUT_NAMES,
    InputKind,
    SessionSummary,
    combine_summaries,
    glove_of,
)
from surehand.skill.jigsaws import read_task_folder
from surehand.skill.manifest import ManifestEntry, level_named, read_manifest
from surehand.skill.session_reader import SessionReader
from surehand.steps.model import StepModel


@dataclass(frozen=True)
class Study:
    examples: list[Example[SessionSummary]]
    warnings: list[str]
    """Every session that was left out, and why."""


def load_study(
    source: Path,
    *,
    target: Target,
    input_kind: InputKind | None = None,
    recipe: Recipe = "default",
    levels: Sequence[str] = (),
    device: Device | None = None,
    rate_hz: float | None = None,
    weights: Path | None = None,
    cache_dir: Path | None = None,
    step_model: StepModel | None = None,
    stitches: int | None = None,
    progress: Progress = ignore_progress,
) -> Study:
    """`levels`, if given, keeps only the sessions of those levels. Without an `input_kind`, it is
    the one that most sessions have. Videos are tracked with `weights`, or else the starter's.

    With a `step_model`, each step's figures are features too, and `stitches` is each attempt's.
    """
    is_jigsaws = source.is_dir()
    if is_jigsaws:
        entries, warnings = read_task_folder(source)
        device = BUILT_IN_DEVICES["jigsaws"].device
    else:
        entries, warnings = read_manifest(source, target=target), []
    if levels:
        entries = [entry for entry in entries if entry.level in set(map(level_named, levels))]
    input_kind = input_kind or _most_common_input(entries)
    check_recipe(recipe, input_kind)
    if step_model and recipe == "paper":
        raise InputError("The paper's recipe has its own features. Use steps with the default one.")
    reader = SessionReader(
        input_kind, device, rate_hz, weights, cache_dir, step_model, stitches, warnings
    )

    usable = []
    for entry in entries:
        if (entry.level if target == "level" else entry.rating) is None:
            warnings.append(f"{entry.paths[0].name} is left out: it has no {target}.")
        elif input_kind not in entry.input_kinds:
            lack = f"the model needs {INPUT_NAMES[input_kind]}"
            warnings.append(f"{entry.paths[0].name} is left out: {lack}.")
        else:
            usable.append(entry)
    if input_kind != "glove":
        _check_videos(usable)

    examples: list[Example[SessionSummary]] = []
    for number, entry in enumerate(usable):
        progress(number / len(usable))
        name = (entry.clips[0].path if input_kind == "video" else entry.files[0]).name
        glove = video = None
        if input_kind != "video":
            glove = reader.glove(entry)
            complete = len(glove.paper_features) > WINDOWS * len(glove.channels)
            if glove.unscorable and is_jigsaws and complete:
                # Published results use every trial, and a robot arm that is parked reads as frozen.
                warnings.append(f"{name} is kept despite a finding: {glove.unscorable}")
                glove = glove.model_copy(update={"unscorable": None})
        if input_kind != "glove" and not (glove and glove.unscorable):
            share = part_of(progress, number / len(usable), (number + 1) / len(usable))
            video = reader.video(entry, share)
        summary = combine_summaries(glove, video)
        if summary.unscorable:
            warnings.append(f"{name} is left out: {summary.unscorable}")
            continue
        first = glove_of(examples[0].summary) if examples else None
        if glove and first and glove.layout != first.layout:
            raise InputError(
                f"{name} has other channels than {examples[0].id}. List the files of one device."
            )
        examples.append(Example(name, entry.subject, entry.level, entry.rating, summary))
    if warnings and not examples:
        raise InputError(f"No session in {source.name} can be used. {warnings[0]}")
    return _measured_alike(examples, warnings)


def _measured_alike(examples: list[Example[SessionSummary]], warnings: list[str]) -> Study:
    """Without the few whose recordings cannot be set beside the others'."""
    key, gloves = PATH_LENGTH.key, [glove_of(each.summary) for each in examples]
    usual = most_common_basis(key, (glove.basis for glove in gloves if glove))
    kept = []
    for example, glove in zip(examples, gloves, strict=True):
        if glove and usual and (because := why_unlike(key, usual, glove.basis)):
            warnings.append(
                f"{example.id} is left out: its figures and the others' cannot be compared, "
                f"because {because}."
            )
        else:
            kept.append(example)
    return Study(kept, warnings)


def _most_common_input(entries: Sequence[ManifestEntry]) -> InputKind:
    counts = Counter(kind for entry in entries for kind in entry.input_kinds)
    return max(BEST_INFORMED_FIRST, key=lambda kind: counts[kind]) if counts else "glove"


def _check_videos(entries: Sequence[ManifestEntry]) -> None:
    """A file that is no video is refused before the others take their hours."""
    from surehand.video.io.decoding import probe

    for entry in entries:
        for clip in entry.clips:
            probe(clip.path, name=clip.path.name)
