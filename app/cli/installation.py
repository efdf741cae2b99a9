"""What the commands that work on a lab's own data have in common."""

import os
import signal
from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[Path | None, typer.Option(help="Where the lab keeps its database and files.")]


def prepare(data_dir: Path | None, *, demo: bool = False) -> None:
    """Options become variables, which is how child processes learn of them."""
    from app.core.logs import start_logging
    from app.core.settings import settings

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if data_dir:
        os.environ["SUREHAND_DATA_DIR"] = str(data_dir)
    os.environ["SUREHAND_DEMO"] = str(demo)
    if demo:
        # Simulated people must never reach a real lab's database.
        os.environ["SUREHAND_DATA_DIR"] = str(settings().data_dir / "demo")
        for name in ("DATABASE_URL", "BROKER_URL", "PUBLIC_URL", "SMTP_URL"):
            os.environ[f"SUREHAND_{name}"] = ""
        settings.cache_clear()
    start_logging()
