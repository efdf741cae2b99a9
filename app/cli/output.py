"""What commands print: results on standard output, progress on standard error."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from surehand.progress import Progress

if TYPE_CHECKING:
    from surehand.motion import Metric

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def show(result: Mapping[str, object], *, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(result, allow_nan=False))
        return
    for line in _outline(result):
        typer.echo(line)


def by_key(metrics: Sequence["Metric"]) -> dict[str, object]:
    """Metrics as every command prints them: numbers, units and reasons, each by key."""
    return {
        "metrics": {metric.key: metric.value for metric in metrics},
        "units": {metric.key: metric.unit for metric in metrics if metric.unit},
        "withheld": {metric.key: metric.withheld for metric in metrics if metric.withheld},
    }


def _outline(result: Mapping[str, object], indent: str = "") -> Iterator[str]:
    for key, value in result.items():
        if isinstance(value, list) and value and isinstance(value[0], Mapping):
            value = {str(number): item for number, item in enumerate(value, start=1)}
        if isinstance(value, Mapping):
            yield f"{indent}{key}:"
            yield from _outline(value, indent + "  ")
        else:
            yield f"{indent}{key}: {_plain(value)}"


def _plain(value: object) -> str:
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_plain, value)) + "]"
    if isinstance(value, float):
        return f"{value:.5g}"
    return "-" if value is None else str(value)


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import Progress as Bars

    console = Console(stderr=True)
    with Bars(console=console, transient=True, disable=not console.is_terminal) as bars:
        bar = bars.add_task(description, total=1)
        yield lambda share: bars.update(bar, completed=share)
