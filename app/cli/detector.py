"""`surehand detector`: scoring a hand detector, and teaching it a lab's own videos."""

import tempfile
from pathlib import Path
from typing import Annotated, Literal

import typer

from app.cli.options import BackboneOption, WeightsOption, check_output, model_cache
from app.cli.output import JsonFlag, progress_bar, show

commands = typer.Typer(no_args_is_help=True)


@commands.command()
def evaluate(dataset: Path, weights: WeightsOption = None, as_json: JsonFlag = False) -> None:
    """Score a detector on a folder with images/ and YOLO labels/."""
    from surehand.detector import STARTER, evaluate_dataset

    with progress_bar("Evaluating") as progress:
        score = evaluate_dataset(
            dataset,
            name=str(dataset),
            weights=weights or STARTER,
            cache_dir=model_cache(),
            progress=progress,
        )
    show(score.model_dump(), as_json=as_json)


@commands.command()
def refine(
    videos: list[Path],
    out: Annotated[Path, typer.Option(help="The file to write the best weights to.")],
    weights: WeightsOption = None,
    recipe: Annotated[
        Literal["default", "paper"],
        typer.Option(help="The default learns from the teacher's labels; the paper's never does."),
    ] = "default",
    filters: Annotated[
        Literal["spatial", "tracking", "both"],
        typer.Option("--filter", help="Which filters the paper's recipe applies."),
    ] = "both",
    cycles: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="Run exactly this many. Default: stop when the check no longer improves, "
            "or after 3 (10 for the paper's recipe).",
        ),
    ] = None,
    check: Annotated[
        Path | None,
        typer.Option(help="A dataset that people labelled, to score the cycles against."),
    ] = None,
    backbone: BackboneOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Refine a detector on unlabelled videos, and keep the cycle that checks best."""
    from surehand.detector import (
        STARTER,
        RefinementRun,
        RefinementSetup,
        best_cycle,
        load_detector,
        read_checks,
        refinement_verdict,
        save_detector,
    )

    start = weights or STARTER
    check_output(out, [*videos, start])
    corrections = read_checks(check, load_detector(start).spec, name=str(check)) if check else []
    names = [video.name for video in videos]
    with tempfile.TemporaryDirectory(prefix="surehand-") as folder:
        setup = RefinementSetup(videos, names, Path(folder), recipe, filters, corrections, backbone)
        run = RefinementRun(setup, start)
        run.run(cycles, progress_bar)
        save_detector(load_detector(run.weights_after(run.kept_cycle)), out)
    result = {
        "cycles": [outcome.model_dump() for outcome in run.outcomes],
        "best_cycle": best_cycle(run.outcomes),
        "written_cycle": run.kept_cycle,
        "verdict": refinement_verdict(run.outcomes),
    }
    show(result, as_json=as_json)


@commands.command("filters")
def compare_filters(
    videos: list[Path],
    dataset: Annotated[Path, typer.Option(help="Labelled pictures to score each result on.")],
    weights: WeightsOption = None,
    cycles: Annotated[int, typer.Option(min=1, help="How many to run with tracking.")] = 10,
    backbone: BackboneOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Run the paper's recipe with each choice of filters, and score each (RoHan's Table 3)."""
    from surehand.detector import STARTER, RefinementSetup, ablate_filters

    with tempfile.TemporaryDirectory(prefix="surehand-") as folder:
        setup = RefinementSetup(
            videos, [video.name for video in videos], Path(folder), backbone=backbone
        )
        rows = ablate_filters(setup, weights or STARTER, dataset, cycles=cycles, watch=progress_bar)
        show({"rows": [row.model_dump() for row in rows]}, as_json=as_json)
