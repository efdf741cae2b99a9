"""`surehand glove inspect`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.glove_options import LeftOption, RightOption, UnitOption, chosen_device, with_remedy
from app.cli.options import DeviceOption, RateOption, check_output
from app.cli.output import JsonFlag, show

commands = typer.Typer(no_args_is_help=True)


@commands.command()
def inspect(
    file: Path,
    rate: RateOption = None,
    device: DeviceOption = None,
    left: LeftOption = None,
    right: RightOption = None,
    unit: UnitOption = None,
    save_device: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write this reading as a device, to edit.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show how a glove file is read, with its repetitions and faults."""
    from surehand.glove import check_quality, find_repetitions, inspect_file, sensor_settings

    if save_device:
        check_output(save_device, [file])
    chosen = chosen_device(file, device, rate, left=left, right=right, unit=unit)
    preview, recording = inspect_file(file, name=file.name, device=chosen, rate_hz=rate)
    if save_device:
        save_device.write_text(preview.device.model_dump_json(indent=2), encoding="utf-8")
    repetitions = find_repetitions(recording) if recording else ()
    findings = check_quality(recording, repetitions) if recording else []
    questions = map(with_remedy, preview.questions)
    result = {
        "rows": preview.rows,
        "channels": [channel.name for channel in preview.device.channels],
        "sensors": [each.model_dump() for each in sensor_settings(preview.device.channels)],
        "rate_hz": preview.rate_hz,
        "duration_s": round(float(recording.time_s[-1]), 3) if recording else None,
        "repetitions": [[round(start, 3), round(end, 3)] for start, end in repetitions],
        "warnings": [*questions, *preview.warnings, *(finding.message for finding in findings)],
    }
    show(result, as_json=as_json)
