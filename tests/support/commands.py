"""Running a lab's commands inside the tests' process, which saves a second of imports on each."""

import io
import os
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from app.cli.main import main
from tests.support.databases import pointed_at


def operate(*arguments, env=None):
    """Like the `surehand` fixture. Nothing that the command sets for its process stays."""
    out, errors = io.StringIO(), io.StringIO()
    with ExitStack() as undo:
        for context in (
            pointed_at(env or {}, clear=bool(env)),
            patch("sys.argv", ["surehand", *map(str, arguments)]),
            patch("signal.signal"),
            patch("app.core.logs.start_logging"),
            redirect_stdout(out),
            redirect_stderr(errors),
        ):
            undo.enter_context(context)
        undo.callback(os.umask, os.umask(0o022))
        with pytest.raises(SystemExit) as ended:
            main()
    return CompletedProcess(arguments, ended.value.code, out.getvalue(), errors.getvalue())
