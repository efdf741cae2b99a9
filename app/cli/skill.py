"""`surehand skill`: how well a recipe does on a study's files."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from app.cli.options import DeviceOption, RateOption, StitchesOption, WeightsOption, model_cache
from app.cli.output import JsonFlag, progress_bar, show
from surehand.progress import part_of

commands = typer.Typer(no_args_is_help=True)


@commands.command()
def evaluate(
    source: Annotated[Path, typer.Argument(help="A manifest, or a JIGSAWS task folder.")],
    recipe: Annotated[Literal["default", "paper"], typer.Option(help="The model.")] = "default",
    protocol: Annotated[
        Literal["by-subject", "paper"],
        typer.Option(help="Hold out whole people, or use the paper's optimistic random folds."),
    ] = "by-subject",
    target: Annotated[Literal["level", "rating"], typer.Option(help="What to predict.")] = "level",
    input_kind: Annotated[
        Literal["glove", "video", "both"] | None,
        typer.Option("--input", help="What to learn from. Default: what most sessions have."),
    ] = None,
    level: Annotated[
        list[str] | None, typer.Option(help="Use only this level. Repeat it for each.")
    ] = None,
    steps: Annotated[
        Path | None, typer.Option(help="A step model, to use each step's figures too.")
    ] = None,
    stitches: StitchesOption = None,
    rate: RateOption = None,
    device: DeviceOption = None,
    weights: WeightsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Validate a recipe, beside duration alone and a permutation test."""
    from surehand.glove import load_device
    from surehand.skill import evaluate_recipe, load_study
    from surehand.steps import load_step_model

    with progress_bar("Validating") as progress:
        study = load_study(
            source,
            target=target,
            input_kind=input_kind,
            recipe=recipe,
            levels=level or (),
            device=load_device(device) if device else None,
            rate_hz=rate,
            weights=weights,
            cache_dir=model_cache(),
            step_model=load_step_model(steps) if steps else None,
            stitches=stitches,
            progress=part_of(progress, 0, 0.4),
        )
        card = evaluate_recipe(
            study.examples,
            recipe=recipe,
            target=target,
            protocol=protocol,
            progress=part_of(progress, 0.4, 1),
        )
    keys = (
        ("accuracy", "balanced_accuracy")
        if target == "level"
        else ("spearman", "spearman_within_person", "mean_absolute_error")
    )
    results, baseline = (
        {key: getattr(each, key) for key in keys} for each in (card.results, card.baseline)
    )
    report = {
        **{key: found and found.value for key, found in results.items()},
        "intervals": {key: found and [found.low, found.high] for key, found in results.items()},
        "baseline": {key: found and found.value for key, found in baseline.items()},
        "p_value": card.permutation.p_value,
        **card.model_dump(
            include={
                "input_kind",
                "beats_chance",
                "optimistic",
                "time_only",
                "advice",
                "method",
                "validation",
                "people",
                "sessions",
            }
        ),
        "warnings": [*study.warnings, *card.notes],
    }
    show({**report, "card": card.model_dump()} if as_json else report, as_json=as_json)
