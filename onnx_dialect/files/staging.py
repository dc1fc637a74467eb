"""Writing files beside their destinations and renaming them, so that no name ever holds half a file."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self

from onnx_dialect.paths import descriptor_behind, is_stream

TERMINATING = tuple(number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP"))
"""The requests to end that a process can clean up after. Windows has no SIGHUP."""


class Staging:
    """Temporary files in one folder. Those that have not been published are removed when the `with` block ends."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths: dict[IO[bytes], Path] = {}

    def __enter__(self) -> Self:
        return self

    def create(self, mode: int | None) -> IO[bytes]:
        """A new file with these permissions, or with the usual ones. It never has wider ones, even for a moment."""
        path = self._folder / f".onnx-opt-{os.urandom(6).hex()}.tmp"
        initial = 0o666 if mode is None else mode
        with uninterrupted():
            stream = open(path, "xb", opener=lambda name, flags: os.open(name, flags, initial))  # noqa: SIM115
            self._paths[stream] = path
        if mode is not None:
            path.chmod(mode)  # The umask may have taken some away.
        return stream

    def finish(self, stream: IO[bytes]) -> None:
        """Close the file, and wait until its contents are on the disk."""
        if not stream.closed:
            stream.flush()
            os.fsync(stream.fileno())
            stream.close()

    def publish(self, stream: IO[bytes], destination: Path) -> None:
        """Rename the file. The rename reaches the disk after the file's contents, and before any later rename."""
        self.finish(stream)
        self._paths[stream].replace(destination)
        del self._paths[stream]
        # Windows, some network file systems, and folders that we may not list do not allow this.
        with suppress(OSError):
            folder = os.open(self._folder, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def __exit__(self, *_: object) -> None:
        with uninterrupted():
            for stream, path in self._paths.items():
                with suppress(OSError):
                    stream.close()
                with suppress(OSError):
                    path.unlink()


def permissions_of(path: Path) -> int | None:
    return path.stat().st_mode & 0o777 if path.is_file() else None


def open_stream(path: Path) -> IO[bytes]:
    """Opening /dev/stdout by its name would truncate a file that it is redirected to, so its descriptor is used."""
    descriptor = descriptor_behind(path)
    return path.open("wb") if descriptor is None else open(descriptor, "wb", closefd=False)


def write_file(path: Path, contents: bytes) -> None:
    """Replace the file in one step, or write to the stream."""
    if is_stream(path):
        with open_stream(path) as stream:
            stream.write(contents)
        return
    with Staging(path.parent) as staging:
        stream = staging.create(permissions_of(path))
        stream.write(contents)
        staging.publish(stream, path)


@contextmanager
def uninterrupted() -> Iterator[None]:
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
