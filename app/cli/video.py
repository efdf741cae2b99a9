"""`surehand video`: hands in one video file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from app.cli.output import JsonFlag, by_key, progress_bar, show

if TYPE_CHECKING:
    from surehand.video.corrections import VideoCorrections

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
        raise InputError(f"{out} cannot be written. Name a file in a folder that exists.")
    if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
        raise InputError(f"{out} is also an input. Write to another name.")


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
    start: Annotated[
        float | None, typer.Option(min=0, help="Seconds. Default: the first movement.")
    ] = None,
    end: Annotated[
        float | None, typer.Option(min=0, help="Seconds. Default: the last movement.")
    ] = None,
    stitch: Annotated[
        list[float] | None,
        typer.Option(min=0, help="Seconds at which a stitch ends. Repeatable."),
    ] = None,
    speed_factor: Annotated[
        float, typer.Option(help="Real seconds in a second of video: 0.25 for 4x slow motion.")
    ] = 1,
    mm_per_pixel: Annotated[
        float | None, typer.Option(min=0.001, max=1000, help="Give lengths in millimetres.")
    ] = None,
    annotated: Annotated[
        Path | None, typer.Option(help="An MP4 to write, with the hands drawn on it.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Track both hands through a video, and measure their motion."""
    from surehand.detector.weights import STARTER
    from surehand.video.analysis import analyse_video

    weights = weights or STARTER
    for path in filter(None, (out, annotated)):
        check_output(path, [video, weights])
    corrections = _corrections(
        start_s=start, end_s=end, stitches_s=stitch or [], speed_factor=speed_factor
    )
    with progress_bar("Tracking") as progress:
        analysis, tracks = analyse_video(
            video,
            name=video.name,
            weights=weights,
            left_handed=left_handed,
            viewpoint=viewpoint,
            corrections=corrections,
            mm_per_pixel=mm_per_pixel,
            cache_dir=model_cache(),
            progress=progress,
        )
    with out.open("w", encoding="utf-8", newline="") as file:
        tracks.write_csv(file)
    if annotated:
        from surehand.video.annotation import write_annotated
        from surehand.video.decoding import Video

        with progress_bar("Drawing") as progress:
            write_annotated(Video(video, name=video.name), tracks, annotated, progress=progress)
    result = analysis.info.model_dump() | analysis.model_dump(exclude={"info"})
    result["coverage"] = {hand.hand: hand.share for hand in analysis.coverage}
    result["stitches"] = [
        {"span_s": each.span_s, "metrics": by_key(each.metrics)["metrics"]}
        for each in analysis.stitches
    ]
    show(result | by_key(analysis.metrics), as_json=as_json)


def _corrections(**fields: object) -> "VideoCorrections":
    from pydantic import ValidationError

    from surehand.errors import InputError
    from surehand.video.corrections import VideoCorrections

    try:
        return VideoCorrections.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        options = {"speed_factor": "--speed-factor", "stitches_s": "--stitch", "start_s": "--start"}
        option = options.get(str(first["loc"][0]), "--end") if first["loc"] else "--end"
        raise InputError(f"{option}: {first['msg']}.") from error
