"""`surehand steps`: teaching a model the steps of a stitch, and finding them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from app.cli.options import (
    DeviceOption,
    RateOption,
    StitchesOption,
    WeightsOption,
    check_output,
    model_cache,
)
from app.cli.output import JsonFlag, progress_bar, show
from surehand.progress import part_of

if TYPE_CHECKING:
    from surehand.steps import MarkedStudy, MovementReader

commands = typer.Typer(no_args_is_help=True)

Manifest = Annotated[Path, typer.Argument(help="A manifest with a `steps` column.")]
Purpose = Annotated[
    Literal["sensors", "video"] | None,
    typer.Option("--for", help="What the model will read. Default: video, if any is listed."),
]
Batches = Annotated[
    int | None, typer.Option(min=1, help="How long to train. Fewer are less accurate.")
]


@commands.command()
def train(
    manifest: Manifest,
    out: Annotated[Path, typer.Option(help="The model file to write.")],
    purpose: Purpose = None,
    batches: Batches = None,
    rate: RateOption = None,
    device: DeviceOption = None,
    weights: WeightsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Teach a step model from marked attempts."""
    from surehand.steps import BATCHES, load_marked, train_step_model

    check_output(out, [manifest])
    with progress_bar("Training") as progress:
        study = load_marked(
            manifest, _reader(device, rate, weights), progress=part_of(progress, 0, 0.1)
        )
        check_output(out, study.files)
        model = train_step_model(
            study.attempts,
            for_video=_for_video(purpose, study),
            batches=batches or BATCHES,
            progress=part_of(progress, 0.1, 1),
        )
    model.save(out)
    result = {
        "model": str(out),
        "steps": model.spec.steps,
        "last_step": model.spec.last_step,
        "inputs": model.spec.inputs,
    }
    show(result | _about(study), as_json=as_json)


@commands.command()
def find(
    file: Annotated[Path, typer.Argument(help="A recording or a video.")],
    model: Annotated[Path, typer.Option(help="From `surehand steps train`.")],
    stitches: StitchesOption = None,
    left_handed: Annotated[bool, typer.Option("--left-handed")] = False,
    out: Annotated[
        Path | None, typer.Option(help="Also write the steps here, as marks to correct.")
    ] = None,
    rate: RateOption = None,
    device: DeviceOption = None,
    weights: WeightsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the steps and stitches in one attempt."""
    from surehand.steps import find_steps, load_step_model, write_steps

    if out:
        check_output(out, [file, model])
    taught = load_step_model(model)
    with progress_bar("Reading") as progress:
        movement = _reader(device, rate, weights).read(
            file, left_handed=left_handed, progress=progress
        )
    found = find_steps(taught, movement, stitches=stitches)
    if out:
        with out.open("w", encoding="utf-8", newline="") as marks:
            write_steps(found.steps, marks)
    show(found.model_dump(), as_json=as_json)


@commands.command()
def evaluate(
    manifest: Manifest,
    model: Annotated[
        Path | None, typer.Option(help="Without one, a model is trained for each fold of people.")
    ] = None,
    stitches: StitchesOption = None,
    purpose: Purpose = None,
    batches: Batches = None,
    rate: RateOption = None,
    device: DeviceOption = None,
    weights: WeightsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Compare found steps with marked ones."""
    from surehand.steps import (
        BATCHES,
        cross_validate_steps,
        evaluate_step_model,
        load_marked,
        load_step_model,
    )

    taught = load_step_model(model) if model else None
    with progress_bar("Evaluating") as progress:
        study = load_marked(
            manifest, _reader(device, rate, weights), progress=part_of(progress, 0, 0.1)
        )
        rest = part_of(progress, 0.1, 1)
        if taught:
            scores = evaluate_step_model(taught, study.attempts, stitches=stitches, progress=rest)
        else:
            scores = cross_validate_steps(
                study.attempts,
                for_video=_for_video(purpose, study),
                stitches=stitches,
                batches=batches or BATCHES,
                progress=rest,
            )
    show(scores.model_dump() | _about(study), as_json=as_json)


def _reader(device: str | None, rate: float | None, weights: Path | None) -> "MovementReader":
    from surehand.glove import load_device
    from surehand.steps import MovementReader

    return MovementReader(load_device(device) if device else None, rate, weights, model_cache())


def _for_video(purpose: str | None, study: "MarkedStudy") -> bool:
    return purpose == "video" if purpose else study.has_video


def _about(study: "MarkedStudy") -> dict[str, object]:
    people = {each.subject for each in study.attempts}
    return {"attempts": len(study.attempts), "people": len(people), "warnings": study.warnings}
