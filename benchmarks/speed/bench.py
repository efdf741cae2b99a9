"""What each part is given: a stopwatch, a folder, and a lab and a browser if it asks for them."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any
from uuid import uuid4

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.speed.table import Table
from tests.support.lab import PASSWORD, SUREHAND, Client, Lab

PAGE, API, COMMAND = "Page", "API", "Command line"
PATIENCE_S = 240
_REPEATS, _REPEATING_S = 5, 1
_LOADED = (
    """() => document.querySelector("h1") && !document.querySelector("[aria-label=Loading]")"""
)


class Bench(ExitStack):
    def __init__(self, table: Table, seed: int) -> None:
        super().__init__()
        self.table, self.seed = table, seed
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.settings: dict[str, str] = {}
        """For the lab, if set before its first use."""
        self.times, self.size = 1, ""
        self._failed_before: set[str] = set()

    def sizes(self, usual: int, unit: str, *, warm_up: bool = False) -> Iterator[int]:
        """A warm-up is a round at the usual size, whose figures the next round replaces."""
        self.size = f"{usual:,} {unit}"
        for times in [1] * warm_up + sorted({1, self.table.times}):
            self.times = times
            yield usual * times

    def record(self, feature: str, interface: str, figure: float, **details: Any) -> None:
        row = self.table.rows[feature, interface]
        row.figures[self.times] = figure
        vars(row).update({"size": self.size} | details)
        print(f"{feature}, {interface}, x{self.times}: {figure:.3f}", file=sys.stderr)

    @contextmanager
    def timing(self, feature: str, interface: str, **details: Any) -> Iterator[None]:
        with self.table.surviving(feature, interface):
            started = time.perf_counter()
            yield
            self.record(feature, interface, time.perf_counter() - started, **details)

    def repeat(self, feature: str, interface: str, work: Callable[[], Any], **details: Any) -> None:
        """The median of a few runs, if they are short."""
        with self.table.surviving(feature, interface):
            seconds: list[float] = []
            while len(seconds) < _REPEATS and sum(seconds) < _REPEATING_S:
                started = time.perf_counter()
                work()
                seconds.append(time.perf_counter() - started)
            self.record(feature, interface, statistics.median_low(seconds), **details)

    def new_path(self, suffix: str = "") -> Path:
        return self.folder / f"{uuid4().hex[:8]}{suffix}"

    def run(self, *arguments: object, environment: dict[str, str] | None = None) -> None:
        command = [*SUREHAND, *map(str, arguments)]
        ended = subprocess.run(
            command, env=environment, capture_output=True, timeout=PATIENCE_S, check=False
        )
        assert ended.returncode == 0, ended.stdout[-1000:] + ended.stderr[-1000:]

    @cached_property
    def lab(self) -> Lab:
        self.callback((lab := Lab(self.folder, **self.settings)).stop)
        return lab

    @property
    def api(self) -> Client:
        return self.lab.admin

    @property
    def credentials(self) -> dict[str, str]:
        return {"email": self.api.account["email"], "password": PASSWORD}

    def finish_jobs(self) -> None:
        self.api.wait_for_jobs(PATIENCE_S)
        failed = {
            job["id"]: job["error"] for job in self.api.read("/jobs", state="failed")["items"]
        }
        causes = [failed[each] for each in failed.keys() - self._failed_before]
        self._failed_before = set(failed)
        assert not causes, causes

    @cached_property
    def browser(self) -> Browser:
        chromium = self.enter_context(sync_playwright()).chromium
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        return chromium.launch(executable_path=path, args=["--enable-unsafe-swiftshader"])

    def new_page(self) -> Page:
        """The admin's, with nothing in its cache."""
        context = self.browser.new_context(base_url=self.lab.url, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE_S * 1000 / 2)
        form, headers = self.credentials, {"X-Requested-With": "benchmark"}
        assert context.request.post("/api/v1/auth/sign-in", data=form, headers=headers).ok
        return context.new_page()

    @contextmanager
    def timing_page(self, feature: str, path: str) -> Iterator[Page]:
        """From a page that has loaded. It is closed afterwards, lest it slow other rows."""
        with self.new_page() as page:
            load(page, path)
            with self.timing(feature, PAGE):
                yield page


def load(page: Page, path: str) -> None:
    page.goto(path)
    page.wait_for_function(_LOADED)


def wait_for_text(page: Page, text: str) -> None:
    """A locator's own waiting looks only twice a second."""
    shown = "(text) => document.body.textContent.includes(text)"
    page.wait_for_function(shown, arg=text, polling=50)
