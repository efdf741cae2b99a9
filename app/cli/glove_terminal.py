"""The recorder's keys and live meter."""

import math
import os
import select
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.text import Text

from surehand.glove import RecorderCommand

_KEYS: dict[str, RecorderCommand] = {
    " ": "mark",
    "\n": "mark",
    "\r": "mark",
    "q": "stop",
    "Q": "stop",
}
_BAR_WIDTH = 16


class Terminal:
    def __init__(self) -> None:
        self._interrupted = False
        self._message = "Waiting for the glove."
        self._meters: dict[str, tuple[float, float, float]] = {}

    def commands(self) -> list[RecorderCommand]:
        commands = [_KEYS[key] for key in _typed() if key in _KEYS]
        return [*commands, "stop"] if self._interrupted else commands

    def interrupt(self, *_: object) -> None:
        self._interrupted = True

    def show(self, message: str, names: Sequence[str], values: Sequence[float]) -> None:
        meters = {}
        for name, value in zip(names, values, strict=True):
            low, _, high = self._meters.get(name, (math.inf, 0, -math.inf))
            meters[name] = (min(low, value), value, max(high, value))
        self._message, self._meters = message, meters

    def __rich__(self) -> RenderableType:
        """Each bar spans what its sensor has read so far, so a dead one stays empty."""
        bars = []
        for name, (low, value, high) in self._meters.items():
            share = (value - low) / (high - low) if high > low else 0
            bar = "#" * round(share * _BAR_WIDTH) if math.isfinite(share) else ""
            bars.append(Text(f"{name[:18]:>18} [{bar:{_BAR_WIDTH}}] {value:<9.5g}"))
        return Group(Text(self._message, style="bold"), Columns(bars))


@contextmanager
def open_terminal() -> Iterator[Terminal]:
    """Ctrl-C and SIGTERM become the stop command, so that the file is closed properly."""
    terminal, console = Terminal(), Console(stderr=True)
    with ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, terminal.interrupt))
        if sys.platform != "win32" and sys.stdin.isatty():
            import termios
            import tty

            stack.callback(termios.tcsetattr, 0, termios.TCSADRAIN, termios.tcgetattr(0))
            tty.setcbreak(0)
        if console.is_terminal:
            stack.enter_context(
                Live(terminal, console=console, refresh_per_second=10, transient=True)
            )
        yield terminal


def _typed() -> str:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.getwch() if msvcrt.kbhit() else ""
    ready, _, _ = select.select([sys.stdin], [], [], 0)
    return os.read(sys.stdin.fileno(), 64).decode(errors="ignore") if ready else ""
