"""Replacing files all at once or not at all."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self

_DESCRIPTOR_FOLDERS = ("/dev", "/dev/fd", "/proc/self/fd")
TERMINATING = tuple(number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP"))
"""The requests to end that a process can clean up after. Windows has no SIGHUP."""


def is_stream(path: Path) -> bool:
    """Whether `path` can only be written through. /dev/stdout looks like a plain file when it is redirected to one."""
    return path.exists() and (not path.is_file() or str(path.absolute().parent) in _DESCRIPTOR_FOLDERS)


class Staging:
    """Files that are written beside their destinations, and take their places only if the `with` block succeeds."""

    def __init__(self) -> None:
        self._files: list[tuple[IO[bytes], Path, Path]] = []

    def __enter__(self) -> Self:
        return self

    def open(self, destination: Path) -> IO[bytes]:
        """Later files are put in place first, so a model should be opened before its data."""
        if is_stream(destination):
            self._files.insert(0, (destination.open("wb"), destination, destination))
            return self._files[0][0]
        path = destination.with_name(f".onnx-opt-{os.urandom(6).hex()}.tmp")
        with _uninterrupted():
            stream = path.open("xb")
            self._files.insert(0, (stream, path, destination))
        if destination.is_file() and not destination.is_symlink():
            path.chmod(destination.stat().st_mode & 0o777)
        return stream

    def __exit__(self, failure: object, *details: object) -> None:
        with _uninterrupted():
            try:
                if failure is None:
                    for stream, _, _ in self._files:
                        stream.close()
                    for _, path, destination in self._files:
                        if path != destination:
                            path.replace(destination)
            finally:
                for stream, path, destination in self._files:
                    with suppress(OSError):
                        stream.close()
                    if path != destination:
                        path.unlink(missing_ok=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and a request to terminate until the block is done."""
    numbers = (signal.SIGINT, *TERMINATING) if threading.current_thread() is threading.main_thread() else ()
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda caught, _: received.append(caught))
        for number in numbers
        if signal.getsignal(number) is not None
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for caught in received:
            signal.raise_signal(caught)
