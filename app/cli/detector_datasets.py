"""`surehand detector`: commands that make one dataset from another."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from app.cli.options import checked
from app.cli.output import JsonFlag, progress_bar, show
from surehand.errors import InputError

if TYPE_CHECKING:
    from surehand.detector import Picture

commands = typer.Typer()

DatasetArgument = Annotated[
    Path, typer.Argument(help="A folder or zip with YOLO, COCO, mask or EgoHands labels.")
]
OutOption = Annotated[Path, typer.Option(help="A new or empty folder to write the dataset to.")]
FormatOption = Annotated[
    Literal["yolo", "coco"],
    typer.Option("--format", help="YOLO keeps boxes. COCO keeps outlines and landmarks too."),
]
SeedOption = Annotated[int, typer.Option(min=0)]


@commands.command()
def gloves(
    dataset: DatasetArgument,
    out: OutOption,
    colour: Annotated[
        list[str] | None,
        typer.Option(help="white, latex, blue, dark-blue, violet, green, brown or black. Repeat."),
    ] = None,
    opacity: Annotated[float | None, typer.Option(help="Of painted gloves. Default: 0.6.")] = None,
    blood: Annotated[
        float | None, typer.Option(help="The share of hands with blood. Default: 0.25.")
    ] = None,
    method: Annotated[
        Literal["auto", "mask", "3d"],
        typer.Option(help="auto paints outlined hands, and models those with only landmarks."),
    ] = "auto",
    landmarks: Annotated[
        Path | None, typer.Option(help="An ONNX or TFLite model for hands with only a box.")
    ] = None,
    export_format: FormatOption = "yolo",
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Copy a dataset with artificial gloves on its hands."""
    from surehand.detector import (
        GloveStyle,
        LandmarkModel,
        can_wear_gloves,
        gloved_pictures,
        open_dataset,
        with_landmarks,
    )
    from surehand.progress import part_of

    style = checked(GloveStyle, colours=colour, opacity=opacity, blood=blood, method=method)
    _check_folder(out)
    model = LandmarkModel(landmarks, name=str(landmarks)) if landmarks else None
    with progress_bar("Gloving") as progress, open_dataset(dataset, name=str(dataset)) as bare:
        posed = with_landmarks(bare, model, part_of(progress, 0, 0.5)) if model else bare
        pictures = gloved_pictures(
            posed, style, seed=seed, progress=part_of(progress, 0.5 * bool(model), 1)
        )
        result = _write(pictures, out, export_format)
    wearing = [
        can_wear_gloves(hand, style) for each in posed.targets() for hand in each.annotations
    ]
    show(result | {"gloved": sum(wearing), "left_bare": wearing.count(False)}, as_json=as_json)


@commands.command()
def synthesise(
    out: OutOption,
    count: Annotated[int, typer.Option(min=1, help="How many pictures to draw.")] = 2000,
    backgrounds: Annotated[
        Path | None, typer.Option(help="Photographs without hands. Default: random shapes.")
    ] = None,
    export_format: FormatOption = "yolo",
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Draw a dataset of synthetic hands in random poses, colours and light."""
    from contextlib import nullcontext

    from surehand.detector import open_dataset, synthetic_pictures

    _check_folder(out)
    opening = backgrounds and open_dataset(backgrounds, name=str(backgrounds), split=False)
    with progress_bar("Drawing") as progress, opening or nullcontext() as photographs:
        pictures = synthetic_pictures(count, photographs, seed=seed, progress=progress)
        show(_write(pictures, out, export_format), as_json=as_json)


@commands.command()
def export(
    dataset: DatasetArgument,
    out: OutOption,
    export_format: FormatOption = "yolo",
    as_json: JsonFlag = False,
) -> None:
    """Check a dataset, split it by scene, and write it as YOLO or COCO."""
    from surehand.detector import open_dataset, original_pictures

    _check_folder(out)
    with progress_bar("Exporting") as progress, open_dataset(dataset, name=str(dataset)) as source:
        result = _write(original_pictures(source, progress), out, export_format)
    show(result | {"read_as": source.read_as}, as_json=as_json)


def _check_folder(out: Path) -> None:
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise InputError(f"{out} is already in use. Give --out a new or empty folder.")


def _write(
    pictures: Iterable["Picture"], out: Path, export_format: Literal["yolo", "coco"]
) -> dict[str, object]:
    """A failure half way leaves nothing that could pass for a dataset."""
    from surehand.detector import write_dataset

    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=out) as partial:
        written = write_dataset(pictures, Path(partial), formats=[export_format])
        for path in list(Path(partial).iterdir()):
            path.rename(out / path.name)
    return written.summary().model_dump(exclude={"read_as"})
