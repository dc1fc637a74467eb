"""A line on the terminal that shows what a long run is doing."""

from __future__ import annotations

import os
import sys
import threading
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import IO, Self

from onnx_dialect.errors import printable
from onnx_opt.pipeline import Pipeline

_DELAY_SECONDS = 2.0
_REFRESH_SECONDS = 0.2
_ERASE_LINE = "\r\x1b[K"


@contextmanager
def showing_progress(arguments: Namespace, pipeline: Pipeline) -> Iterator[Progress | None]:
    """Show what the pipeline announces, if stderr is a terminal that nothing else needs."""
    is_wanted = sys.stderr.isatty() and not arguments.quiet and not arguments.print_ir_after_all
    with Progress(sys.stderr) if is_wanted else nullcontext() as progress:
        pipeline.on_progress = progress.update if progress else None
        yield progress


class Progress:
    """The line appears only once the run has taken a while, and is erased at the end."""

    def __init__(self, terminal: IO[str]) -> None:
        self._terminal = terminal
        self._activity = ""
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._show, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def update(self, activity: str) -> None:
        self._activity = activity

    def stop(self) -> None:
        self._done.set()
        self._thread.join()

    def _show(self) -> None:
        start = time.monotonic()
        if self._done.wait(_DELAY_SECONDS):
            return
        while not self._done.is_set():
            width = os.get_terminal_size(self._terminal.fileno()).columns or 80
            # There is no activity while the command waits for stdin. Somebody may be typing there, so stay quiet.
            if self._activity:
                line = f"onnx-opt: {printable(self._activity)} ({time.monotonic() - start:.0f} s)"
                print(_ERASE_LINE + line[: width - 1], end="", file=self._terminal, flush=True)
            self._done.wait(_REFRESH_SECONDS)
        print(_ERASE_LINE, end="", file=self._terminal, flush=True)
