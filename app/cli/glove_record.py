"""`surehand glove ports` and `surehand glove record`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from app.cli.output import JsonFlag, show
from surehand.errors import InputError

commands = typer.Typer(no_args_is_help=True)


class ProtocolName(StrEnum):
    LINES = "lines"
    CYBERGLOVE = "cyberglove"


@commands.command()
def ports(as_json: JsonFlag = False) -> None:
    """List this computer's serial ports."""
    from serial.tools.list_ports import comports

    found = [{"port": port.device, "description": port.description} for port in sorted(comports())]
    show({"ports": found}, as_json=as_json)


@commands.command()
def record(
    port: Annotated[str, typer.Option(help="For example /dev/ttyUSB0 or COM3.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The CSV file to write.")],
    baud: Annotated[int, typer.Option(min=1)] = 115_200,
    protocol: Annotated[
        ProtocolName, typer.Option(help="Delimited or JSON lines, or CyberGlove's binary replies.")
    ] = ProtocolName.LINES,
    rate: Annotated[
        float, typer.Option(metavar="HZ", min=1, max=1000, help="How often to poll a CyberGlove.")
    ] = 60,
    columns: Annotated[
        str, typer.Option(metavar="NAMES", help="Names for the values, separated by commas.")
    ] = "",
    calibrate: Annotated[
        bool, typer.Option("--calibrate", help="Take two poses first, and record degrees.")
    ] = False,
    duration: Annotated[
        float | None, typer.Option(metavar="SECONDS", min=0, help="Stop after this long.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.1, help="Give up on a glove this silent.")
    ] = 10,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Upload here, with SUREHAND_TOKEN.")
    ] = None,
    session: Annotated[
        str | None, typer.Option(metavar="ID", help="Upload to this session.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Record from a serial port. Space starts and ends a repetition; Q or Ctrl-C stops."""
    from app.cli.glove_terminal import open_terminal
    from surehand.glove import (
        Calibration,
        CyberGloveProtocol,
        LineProtocol,
        connect_glove,
        record_session,
        take_calibration,
    )

    token = os.environ.get("SUREHAND_TOKEN")
    if (server or session) and not (server and session and token):
        raise InputError("To upload, give --server and --session, and set SUREHAND_TOKEN.")
    if out.exists() and out.stat().st_size:
        raise InputError(f"{out} exists already. Choose another name.")
    if not out.parent.is_dir():
        raise InputError(f"There is no folder {out.parent}. Create it, or choose another.")
    speaker = CyberGloveProtocol(rate) if protocol == ProtocolName.CYBERGLOVE else LineProtocol()
    names = [name.strip() for name in columns.split(",")] if columns else []

    with connect_glove(port, speaker, baud=baud, patience_s=timeout) as glove:
        typer.echo(f"Listening on {port}.", err=True)
        first = glove.wait_until_ready(names)
        with open_terminal() as terminal:
            calibration = Calibration()
            if calibrate:
                calibration, first = take_calibration(glove, terminal), []
            with out.open("w", encoding="utf-8", newline="") as file:
                outcome = record_session(
                    glove, file, terminal, first=first, calibration=calibration, duration_s=duration
                )

    warnings = [f"{name} did not move, so it is not in degrees." for name in calibration.unmoved]
    if outcome.cut_off_by:
        warnings.append(f"{outcome.cut_off_by} What arrived is kept, and marked incomplete.")
    if server and session and token:
        _upload(out, server=server, session=session, token=token)
    result = {
        "file": str(out),
        "rows": outcome.rows,
        "columns": calibration.label(glove.names),
        "duration_s": round(outcome.duration_s, 3),
        "marked_repetitions": outcome.repetitions,
        "discarded_lines": glove.discarded,
        "complete": outcome.cut_off_by is None,
        "uploaded": bool(server),
        "warnings": warnings,
    }
    show(result, as_json=as_json)


def _upload(path: Path, *, server: str, session: str, token: str) -> None:
    import httpx

    url = f"{server.rstrip('/')}/api/v1/sessions/{quote(session, safe='')}/recordings"
    try:
        with path.open("rb") as file:
            response = httpx.post(
                url,
                files={"file": (path.name, file, "text/csv")},
                headers={"Authorization": f"Bearer {token}"},
                timeout=120,
            )
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = str(error)
    else:
        if response.status_code == httpx.codes.CREATED:
            return
        is_problem = "json" in response.headers.get("content-type", "")
        cause = (is_problem and response.json().get("detail")) or f"HTTP {response.status_code}"
    raise InputError(
        f"The upload failed: {str(cause).rstrip('.')}. {path} is saved; upload it in the browser."
    )
