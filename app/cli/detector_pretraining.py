"""`surehand detector`: training on labelled datasets, and setting detectors side by side."""

import math
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Literal

import typer

from app.cli.options import BackboneOption, WeightsOption, check_output, checked
from app.cli.output import JsonFlag, progress_bar, show
from surehand.errors import InputError
from surehand.progress import reporting

commands = typer.Typer()


@commands.command()
def pretrain(
    datasets: Annotated[
        list[str],
        typer.Argument(help="Folders or zips. DATASET:3 is drawn three times as often as others."),
    ],
    out: Annotated[Path, typer.Option(help="The file to write the weights to.")],
    weights: WeightsOption = None,
    from_nothing: Annotated[
        bool, typer.Option("--from-nothing", help="Begin with random weights.")
    ] = False,
    pictures: Annotated[
        int | None,
        typer.Option(help="How many to show, repeats included. Default: each about 20 times."),
    ] = None,
    size: Annotated[
        int | None, typer.Option(help="The input size. Default: the starting detector's.")
    ] = None,
    batch_size: Annotated[int | None, typer.Option(help="Default: 32.")] = None,
    learning_rate: Annotated[
        float | None, typer.Option(help="Default: 0.003 from nothing, otherwise 0.0005.")
    ] = None,
    augmentation: Annotated[
        Literal["full", "plain"],
        typer.Option(help="full adds gloves, drapes, synthetic hands, instruments and lamps."),
    ] = "full",
    imitate_teacher: Annotated[
        bool, typer.Option("--imitate-teacher", help="Also learn the teacher's features.")
    ] = False,
    backbone: BackboneOption = None,
    seed: int = 0,
    as_json: JsonFlag = False,
) -> None:
    """Train a detector on labelled datasets, and score it on their held-out scenes."""
    from surehand.detector import (
        STARTER,
        PretrainingPlan,
        TrainingSource,
        open_dataset,
        pretrain_detector,
        save_detector,
    )

    if from_nothing and weights:
        raise InputError("--from-nothing and --weights contradict each other. Give one of them.")
    plan = checked(
        PretrainingPlan,
        pictures=pictures,
        input_size=size,
        batch_size=batch_size,
        learning_rate=learning_rate,
        augmentation=augmentation,
        imitate_teacher=imitate_teacher,
        seed=seed,
    )
    weighted = [_weighted(argument) for argument in datasets]
    check_output(out, [weights or STARTER, *(path for path, _ in weighted)])
    with ExitStack() as stack, progress_bar("Pre-training") as progress:
        sources = [
            TrainingSource(stack.enter_context(open_dataset(path, name=str(path))), weight)
            for path, weight in weighted
        ]
        start = None if from_nothing else weights or STARTER
        detector, report = pretrain_detector(
            sources, plan, start=start, backbone=backbone, progress=progress
        )
    save_detector(detector, out)
    show(report.model_dump(), as_json=as_json)


def _weighted(argument: str) -> tuple[Path, float]:
    path, _, ending = argument.rpartition(":")
    if Path(argument).exists() or not path or not Path(path).exists():
        return Path(argument), 1
    try:
        if 0 < float(ending) < math.inf:
            return Path(path), float(ending)
    except ValueError:
        pass
    raise InputError(f"The weight in {argument} is not a number above zero.")


@commands.command()
def compare(
    detectors: Annotated[list[str], typer.Argument(help="Weights files, or the word starter.")],
    on: Annotated[
        list[Path] | None, typer.Option(help="A dataset to score on whole. Repeat it for more.")
    ] = None,
    held_out: Annotated[
        list[Path] | None, typer.Option(help="A dataset to score on its held-out scenes alone.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Score each detector on each dataset, and print a Markdown table."""
    from surehand.detector import (
        STARTER,
        DatasetScore,
        load_detector,
        markdown_table,
        open_dataset,
        score_on_dataset,
    )

    columns = [(path, True) for path in held_out or []] + [(path, False) for path in on or []]
    if not columns:
        raise InputError("There is nothing to score on. Give a dataset with --on or --held-out.")
    loaded = {
        name: load_detector(STARTER if name == "starter" else Path(name)) for name in detectors
    }
    rows: dict[str, list[DatasetScore]] = {name: [] for name in loaded}
    with progress_bar("Comparing") as progress:
        for path, part in reporting(columns, progress):
            with open_dataset(path, name=str(path), split=part) as dataset:
                for name, detector in loaded.items():
                    rows[name].append(score_on_dataset(detector, dataset, held_out_only=part))
    if as_json:
        table = {name: [cell.model_dump() for cell in row] for name, row in rows.items()}
        show({"detectors": table}, as_json=True)
    else:
        typer.echo(markdown_table(rows))
