"""The process's standard streams, and the messages that go to stderr."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterable

from onnx_dialect.errors import Error, printable


def prepare_standard_streams() -> None:
    """Make the output UTF-8, and give each closed stream a stand-in, so that no other file gets its descriptor."""
    # Opened in the wrong direction, the stand-ins for stdin and stdout fail when they are used. Messages are dropped.
    for name, mode, flags in (("stdin", "r", os.O_WRONLY), ("stdout", "w", os.O_RDONLY), ("stderr", "w", os.O_WRONLY)):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", write_through=False)


def print_lines(lines: Iterable[str]) -> None:
    sys.stderr.writelines(f"{printable(line)}\n" for line in lines)


def print_error(error: Error) -> None:
    print_lines(error.lines(f"{error.place or 'onnx-opt'}: error: "))
