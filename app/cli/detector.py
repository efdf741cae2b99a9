"""`surehand detector`: scoring a hand detector, and teaching it a lab's own videos."""

import tempfile
from pathlib import Path
from typing import Annotated, Literal

import typer

from app.cli.output import JsonFlag, progress_bar, show
from app.cli.video import WeightsOption, check_output, model_cache

commands = typer.Typer(no_args_is_help=True)


@commands.command()
def evaluate(dataset: Path, weights: WeightsOption = None, as_json: JsonFlag = False) -> None:
    """Score a detector on a folder with images/ and YOLO labels/."""
    from surehand.detector.evaluation import evaluate_dataset
    from surehand.detector.weights import STARTER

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
        typer.Option(help="The default starts from the teacher's labels; the paper's never does."),
    ] = "default",
    cycles: Annotated[
        int | None, typer.Option(min=1, help="Default: 2, or 10 for the paper's recipe.")
    ] = None,
    backbone: Annotated[
        Path | None,
        typer.Option(exists=True, help="The teacher's backbone, instead of downloading it."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Refine a detector on unlabelled videos, and keep the cycle that checks best."""
    from surehand.detector.network import load_detector, save_detector
    from surehand.detector.refinement import run_cycle
    from surehand.detector.results import (
        DEFAULT_CYCLES,
        CycleOutcome,
        best_cycle,
        starting_weights_for,
    )
    from surehand.detector.weights import STARTER

    weights_of = [weights or STARTER]
    check_output(out, [*videos, *weights_of])
    outcomes: list[CycleOutcome] = []
    with tempfile.TemporaryDirectory(prefix="surehand-") as folder:
        for number in range(1, (cycles or DEFAULT_CYCLES[recipe]) + 1):
            weights_of.append(Path(folder, f"cycle-{number}"))
            with progress_bar(f"Cycle {number}") as progress:
                outcome = run_cycle(
                    videos,
                    names=[video.name for video in videos],
                    number=number,
                    weights=weights_of[starting_weights_for(outcomes)],
                    out=weights_of[number],
                    work_dir=Path(folder, "work"),
                    recipe=recipe,
                    backbone=backbone,
                    progress=progress,
                )
            outcomes.append(outcome)
        best = best_cycle(outcomes)
        written = len(outcomes) if best is None else best
        save_detector(load_detector(weights_of[written]), out)
    result = {
        "cycles": [outcome.model_dump() for outcome in outcomes],
        "best_cycle": best,
        "written_cycle": written,
        "verdict": _verdict(best),
    }
    show(result, as_json=as_json)


def _verdict(best: int | None) -> str:
    if best is None:
        return "The last cycle's weights are unchecked, and may be worse than the starting ones."
    if best == 0:
        return "No cycle beat the starting detector, so its weights were written unchanged."
    return f"Cycle {best} agrees best with the teacher on frames that were held out."
