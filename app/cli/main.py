"""The entry point: the tree of commands, and how bad input ends one."""

import sys

import typer

from app.cli import (
    detector,
    detector_datasets,
    detector_pretraining,
    glove_features,
    glove_files,
    glove_record,
    glove_simulate,
    operations,
    server,
    skill,
    steps,
    video,
)
from surehand.errors import InputError

glove = typer.Typer(help="Read, record and simulate glove recordings.", no_args_is_help=True)
for part in (glove_features, glove_files, glove_record, glove_simulate):
    glove.add_typer(part.commands)

for part in (detector_datasets, detector_pretraining):
    detector.commands.add_typer(part.commands)

cli = typer.Typer(
    help="Measure surgical skill from hand motion.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
cli.add_typer(server.commands)
cli.add_typer(operations.commands)
cli.add_typer(glove, name="glove")
cli.add_typer(skill.commands, name="skill", help="Validate skill models.")
cli.add_typer(steps.commands, name="steps", help="Find the steps of a stitch.")
cli.add_typer(video.commands, name="video", help="Track hands in video.")
cli.add_typer(detector.commands, name="detector", help="Train, refine and compare hand detectors.")


def main() -> None:
    try:
        cli(prog_name="surehand")
    except (InputError, OSError) as error:
        cause = str(error)
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}."
        typer.echo(f"surehand: {' '.join(cause.split())}", err=True)
        sys.exit(2)
