"""`surehand video`: hands in one video file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from app.cli.options import WeightsOption, check_output, checked, model_cache
from app.cli.output import JsonFlag, by_key, progress_bar, show
from surehand.errors import InputError

if TYPE_CHECKING:
    from surehand.tracking import Stitch

commands = typer.Typer(no_args_is_help=True)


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
    from surehand.detector import STARTER
    from surehand.tracking import VideoCorrections, analyse_video

    weights = weights or STARTER
    for path in filter(None, (out, annotated)):
        check_output(path, [video, weights])
    if annotated and annotated.resolve() == out.resolve():
        raise InputError(f"--out and --annotated both name {out}. Give each a file of its own.")
    corrections = checked(
        VideoCorrections, start_s=start, end_s=end, stitches_s=stitch, speed_factor=speed_factor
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
        from surehand.tracking import write_annotated
        from surehand.video import VideoReader

        with progress_bar("Drawing") as progress:
            write_annotated(
                VideoReader(video, name=video.name), tracks, annotated, progress=progress
            )
    result = analysis.info.model_dump() | analysis.model_dump(exclude={"info"})
    result["coverage"] = {hand.hand: hand.share for hand in analysis.coverage}
    result["stitches"] = [_part(each) for each in analysis.stitches]
    result["remainder"] = _part(analysis.remainder) if analysis.remainder else None
    show(result | by_key(analysis.metrics), as_json=as_json)


def _part(part: "Stitch") -> dict[str, object]:
    return {"span_s": part.span_s, "metrics": by_key(part.metrics)["metrics"]}
