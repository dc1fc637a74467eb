"""Where a tensor's bytes live when they are not in memory."""

from __future__ import annotations

import os
import tempfile
import weakref
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import IO, TypeAlias

from onnx_dialect.errors import ModelError


class DataFile:
    """A file that tensors point into.

    It is opened for each read, since a model may have more data files than a process has descriptors,
    and read rather than mapped, so that its pages never count as ours.
    """

    def __init__(self, path: Path, model: Path | None = None) -> None:
        self.path = path
        self.model = model
        self._held: IO[bytes] | None = None
        status = path.stat()
        self.size = status.st_size
        self._identity = _identity(status)

    def hold(self) -> None:
        """Keep the present contents readable after the path is given to another file."""
        if self._held is None:
            self._held = self._open()
            weakref.finalize(self, self._held.close)

    def is_at(self, path: Path) -> bool:
        return path.exists() and _identity(path.stat()) == self._identity

    def read(self, offset: int, length: int) -> bytes:
        if self._held is not None:
            return _read_at(self._held, offset, length)
        with self._open() as stream:
            return _read_at(stream, offset, length)

    def _open(self) -> IO[bytes]:
        with suppress(FileNotFoundError):
            stream = self.path.open("rb")
            if _identity(os.fstat(stream.fileno())) == self._identity:
                return stream
            stream.close()
        raise ModelError("the file changed while its weights were in use; load it again", file=str(self.path))


class SpillFile:
    """An unnamed temporary file for the weights that rewrites produce."""

    def __init__(self) -> None:
        self._stream = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._stream.close)

    def append(self, data: bytes | memoryview) -> FileRange:
        offset = self._stream.seek(0, os.SEEK_END)
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[self._stream.write(rest) :]
        except OSError as error:
            advice = "set TMPDIR to a folder with more room"
            raise ModelError(f"cannot store a rewritten weight: {error.strerror}; {advice}") from error
        return FileRange(self, offset, len(data))

    def read(self, offset: int, length: int) -> bytes:
        with open(self._stream.fileno(), "rb", closefd=False) as stream:
            return _read_at(stream, offset, length)


@dataclass(frozen=True)
class FileRange:
    file: DataFile | SpillFile
    offset: int
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, span: slice) -> bytes:
        start, stop, _ = span.indices(self.length)
        return self.file.read(self.offset + start, stop - start)


@dataclass(frozen=True)
class Repeated:
    """`length` bytes that repeat `unit`."""

    unit: bytes
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, span: slice) -> bytes:
        start, stop, _ = span.indices(self.length)
        phase = start % len(self.unit)
        return (self.unit * ((stop - start) // len(self.unit) + 2))[phase : phase + stop - start]


Buffer: TypeAlias = bytes | FileRange | Repeated


class DataFolder:
    """The data files that one model may refer to: those in its own folder."""

    def __init__(self, model: Path | None) -> None:
        self._model = model
        self._files: dict[str, DataFile] = {}

    @property
    def used(self) -> bool:
        return bool(self._files)

    def range(self, location: str, offset: int, length: int) -> FileRange:
        if location not in self._files:
            self._files[location] = DataFile(self._resolve(location), self._model)
        file = self._files[location]
        if offset < 0 or length < 0:
            raise ModelError(f"a tensor has a negative offset or length in data file '{location}'")
        if offset + length > file.size:
            raise ModelError(
                f"data file '{location}' is too short: it has {file.size} bytes and a tensor ends at "
                f"{offset + length}; copy or download it again"
            )
        return FileRange(file, offset, length)

    def _resolve(self, location: str) -> Path:
        if self._model is None:
            raise ModelError(
                f"data file '{location}' cannot be found without the model's folder; pass the model's path, "
                "or load the model with its external data"
            )
        if "\0" in location:
            raise ModelError(f"data location {location!r} is not a file name")
        # In a download cache the model and its data are both links into one other folder.
        folders = [self._model.parent.resolve(), self._model.resolve().parent]
        for folder in folders:
            path = Path(os.path.realpath(folder / location))
            if PureWindowsPath(location).anchor or not any(map(path.is_relative_to, folders)):
                raise ModelError(f"data location '{location}' is outside the model's folder; move the data next to it")
            if os.path.isfile(path):
                return path
        raise ModelError(f"data file '{location}' is missing; put it next to the model")


def _identity(status: os.stat_result) -> tuple[int, ...]:
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def _read_at(stream: IO[bytes], offset: int, length: int) -> bytes:
    stream.seek(offset)
    return stream.read(length)
