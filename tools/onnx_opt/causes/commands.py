"""Running a user's command on a model file."""

from __future__ import annotations

import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from shutil import which
from typing import IO, NamedTuple

from onnx_dialect.errors import UsageError

PLACEHOLDER = "{}"

_SHELL_OPERATORS = {"|", "||", "&&", "<", ">", ">>", "2>", "2>&1", ">/dev/null", "2>/dev/null"}
_CHUNK_BYTES = 1 << 16
_TAIL_BYTES = 1024
_MAX_LINE = 200
_DRAIN_SECONDS = 2
"""A process that has left the command's group may keep the output open for ever."""


class Run(NamedTuple):
    status: int | None
    """The exit status, the negated number of a signal, or `None` after a timeout."""
    has_match: bool
    last_line: str


class Command:
    def __init__(self, command: str | Sequence[str | os.PathLike[str]], match: str | None) -> None:
        self._words = _split(command) if isinstance(command, str) else [str(word) for word in command]
        self._match = os.fsencode(match or "")
        if not any(PLACEHOLDER in word for word in self._words[1:]):
            raise UsageError("the command needs {} in place of the model's path, as in 'trtexec --onnx={}'")
        if not which(self._words[0]):
            raise UsageError(f"cannot run '{self._words[0]}': there is no such program, or it is not executable")

    def run(self, model: Path, seconds: float) -> Run:
        words = [word.replace(PLACEHOLDER, str(model)) for word in self._words]
        try:
            process = subprocess.Popen(
                words,
                bufsize=0,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot run '{words[0]}': {getattr(error, 'strerror', error)}") from None
        try:
            assert process.stdout
            output = _Output(process.stdout, self._match)
            output.start()
            status: int | None = process.wait(seconds)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            _kill_group(process)
        output.join(_DRAIN_SECONDS)
        return Run(status, output.has_match, output.last_line())


def _split(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise UsageError(f"cannot split the command into words: {str(error).lower()}") from None
    for word in words:
        if word in _SHELL_OPERATORS and f"'{word}'" not in command and f'"{word}"' not in command:
            raise UsageError(f"the command is not run by a shell, so '{word}' cannot work; put it into a script")
    return words


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    """Also after a normal exit, since the command may have left children behind."""
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class _Output(threading.Thread):
    """Searches what a command prints as it comes, and keeps only its end."""

    def __init__(self, stream: IO[bytes], match: bytes) -> None:
        super().__init__(daemon=True)
        self._stream, self._match, self._tail = stream, match, b""
        self.has_match = not match

    def run(self) -> None:
        with self._stream:
            while chunk := self._stream.read(_CHUNK_BYTES):
                text = self._tail + chunk
                self.has_match = self.has_match or self._match in text
                self._tail = text[-max(_TAIL_BYTES, len(self._match)) :]

    def last_line(self) -> str:
        return self._tail.decode(errors="replace").strip().rpartition("\n")[2][-_MAX_LINE:]
