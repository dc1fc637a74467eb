"""Trying a model on the user's command or function, and deciding whether that counts as the failure."""

from __future__ import annotations

import math
import os
import signal
import tempfile
import time
from collections.abc import Callable, Sequence
from numbers import Real
from pathlib import Path
from typing import NamedTuple, TypeAlias

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.errors import UsageError
from onnx_dialect.files.writing import write_model
from onnx_opt.causes.commands import Command, Run

Test: TypeAlias = str | Sequence[str | os.PathLike[str]] | Callable[[Path], object]
"""A command with `{}` for the model's path, or a function of that path which returns true for a failure."""

_FIRST_RUN_SECONDS = 120.0
_MIN_SECONDS = 10.0
_SLOWDOWN = 10
"""Unless users set a timeout, a run may take this many times as long as the first."""


class Trial(NamedTuple):
    fails: bool
    status: int | None
    """As in `Run`."""
    description: str
    """What the command did, such as "exits with status 1"."""


class Trials:
    def __init__(self, test: Test, match: str | None = None, timeout: float | None = None) -> None:
        if timeout is not None and not (isinstance(timeout, Real) and 0 < timeout < math.inf):
            raise UsageError(f"the command's timeout must be a positive number of seconds, not {timeout!r}")
        if match is not None and not (isinstance(match, str) and match):
            raise UsageError(f"expected some text to match, not {match!r}")
        if callable(test) and (match or timeout):
            raise UsageError("match and timeout only apply to a command, not to a function")
        if not isinstance(test, str | Sequence) and not callable(test):
            raise UsageError(f"expected a command or a function, not {type(test).__name__}")
        self._test = test if callable(test) else Command(test, match)
        self._match = match
        self._seconds: float | None = timeout
        self.runs = 0

    def run(self, module: ModuleOp, external_data: bool | None = None) -> Trial:
        # Each run gets a folder of its own, so that what a converter leaves beside the model cannot affect the next.
        with tempfile.TemporaryDirectory(prefix="onnx-opt-", ignore_cleanup_errors=True) as folder:
            write_model(module, path := Path(folder, "model.onnx").absolute(), external_data=external_data)
            self.runs += 1
            if isinstance(self._test, Command):
                return self._judge(self._run_in_time(self._test, path))
            return Trial(True, 1, "fails") if self._test(path) else Trial(False, 0, "succeeds")

    def _run_in_time(self, command: Command, path: Path) -> Run:
        if self._seconds is not None:
            return command.run(path, self._seconds)
        start = time.monotonic()
        if (run := command.run(path, _FIRST_RUN_SECONDS)).status is None:
            raise UsageError(
                f"the command timed out after {_FIRST_RUN_SECONDS:g} s on the input; "
                "set --command-timeout to give it longer, or to look for the cause of a hang"
            )
        self._seconds = max(_MIN_SECONDS, math.ceil(_SLOWDOWN * (time.monotonic() - start)))
        return run

    def _judge(self, run: Run) -> Trial:
        if run.status is None:
            text = f"times out after {self._seconds:g} s"
        elif run.status < 0:
            text = f"is killed by signal {-run.status} ({signal.strsignal(-run.status)})"
        else:
            text = f"exits with status {run.status}"
        if not run.has_match:
            text += f" without printing '{self._match}'"
        if run.last_line:
            text += f" (its last line: {run.last_line})"
        return Trial(run.status != 0 and run.has_match, run.status, text)
