"""`surehand glove features`: one recording's metrics and features."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.glove_options import LeftOption, RightOption, UnitOption, chosen_device, with_remedy
from app.cli.options import DeviceOption, RateOption
from app.cli.output import JsonFlag, by_key, show
from surehand.errors import InputError

commands = typer.Typer(no_args_is_help=True)


@commands.command()
def features(
    file: Annotated[Path, typer.Argument(help="A glove recording.")],
    rate: RateOption = None,
    device: DeviceOption = None,
    left: LeftOption = None,
    right: RightOption = None,
    unit: UnitOption = None,
    left_handed: Annotated[bool, typer.Option("--left-handed", help="Mirror the hand.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Print a recording's motion metrics, and with --json the paper's features too."""
    from surehand.glove import preview_reading, summarise_files

    chosen = chosen_device(file, device, rate, left=left, right=right, unit=unit)
    questions = preview_reading(file, name=file.name, device=chosen, rate_hz=rate).questions
    advice = [with_remedy(question) for question in questions]
    if any(question.required for question in questions):
        raise InputError(" ".join(advice))
    summary = summarise_files([file], left_handed=left_handed, device=chosen, rate_hz=rate)
    if not summary.repetition_durations_s:
        raise InputError(f"{file.name} gives no features. {summary.unscorable}")
    result = {
        "repetitions": len(summary.repetition_durations_s),
        **by_key(summary.metrics),
        "unscorable": summary.unscorable,
        "warnings": advice,
    }
    show({"features": summary.paper_features, **result} if as_json else result, as_json=as_json)
