"""`surehand video`: hands in one video file."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from app.cli.output import JsonFlag, by_key, progress_bar, show

commands = typer.Typer(no_args_is_help=True)

WeightsOption = Annotated[
    Path | None,
    typer.Option(help="A refined detector, or an ultralytics .pt file. Default: the starter."),
]


def model_cache() -> Path:
    """Where converted detectors are kept from one command to the next."""
    from platformdirs import user_cache_path

    return user_cache_path("surehand")


def check_output(out: Path, inputs: list[Path]) -> None:
    """Refuse before the long work, and never write over what it reads."""
    from surehand.errors import InputError

    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"{out} cannot be written. Give --out a file in a folder that exists.")
    if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
        raise InputError(f"{out} is also an input. Give --out another name.")


@commands.command()
def track(
    video: Path,
    out: Annotated[Path, typer.Option(help="The CSV file to write the boxes to.")],
    weights: WeightsOption = None,
    left_handed: Annotated[
        bool, typer.Option("--left-handed", help="The subject's left hand is dominant.")
    ] = False,
    viewpoint: Annotated[
        Literal["facing", "behind"] | None,
        typer.Option(help="Where the camera stands. Default: judged from the arms."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Track both hands through a video, and measure their motion."""
    from surehand.detector.weights import STARTER
    from surehand.video.analysis import analyse_video

    weights = weights or STARTER
    check_output(out, [video, weights])
    with progress_bar("Tracking") as progress:
        analysis, tracks = analyse_video(
            video,
            name=video.name,
            weights=weights,
            left_handed=left_handed,
            viewpoint=viewpoint,
            cache_dir=model_cache(),
            progress=progress,
        )
    with out.open("w", encoding="utf-8", newline="") as file:
        tracks.write_csv(file)
    result = analysis.info.model_dump() | analysis.model_dump(exclude={"info"})
    result["coverage"] = {hand.hand: hand.share for hand in analysis.coverage}
    show(result | by_key(analysis.metrics), as_json=as_json)
