"""Where a tensor's bytes live when they are not in memory."""

from __future__ import annotations

import ntpath
import os
import tempfile
import weakref
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import IO, TypeAlias

from onnx_dialect.errors import ModelError
from onnx_dialect.paths import link_chain

_COPY_BYTES = 1 << 20


class DataFile:
    """A file that tensors point into: a data file of `model`, or the model's own file.

    It is opened for each read, because a model may have more data files than a process has descriptors, and because
    Windows cannot replace an open file. It is read rather than mapped, so that its pages do not count as our memory.
    """

    def __init__(self, name: Path, model: Path) -> None:
        self.name = name.absolute()
        """The path by which the model finds the file. It may be a link."""
        self.path = name.resolve()
        self.model = model.absolute()
        self._copy: SpillFile | None = None
        status = name.stat()
        self.size = status.st_size
        self._identity = _identity(status)

    def detach(self) -> None:
        """Read from a temporary copy from now on, because the file is about to be replaced."""
        if self._copy is None:
            copy = SpillFile()
            for offset in range(0, self.size, _COPY_BYTES):
                copy.append(self.read(offset, _COPY_BYTES))
            self._copy = copy

    def read(self, offset: int, length: int) -> bytes:
        if self._copy is not None:
            return self._copy.read(offset, length)
        with suppress(FileNotFoundError), self.path.open("rb") as stream:
            if _identity(os.fstat(stream.fileno())) == self._identity:
                return _read_at(stream, offset, length)
        raise ModelError("the file changed while its weights were in use; load it again", file=str(self.path))


class SpillFile:
    """An unnamed temporary file for weights. It is closed by `closing_spill_files`, or else when it is collected."""

    def __init__(self) -> None:
        self._stream = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self.close = weakref.finalize(self, self._stream.close)
        if (created := _created_spill_files.get(None)) is not None:
            created.add(self)

    def append(self, data: bytes | memoryview) -> FileRange:
        offset = self._stream.seek(0, os.SEEK_END)
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[self._stream.write(rest) :]
        except OSError as error:
            advice = "set TMPDIR to a folder with more room"
            raise ModelError(f"cannot store a weight in a temporary file: {error.strerror}; {advice}") from error
        return FileRange(self, offset, len(data))

    def read(self, offset: int, length: int) -> bytes:
        if self._stream.closed:
            raise ModelError("a rewritten weight was used after the call that made it; use `load` and `run_passes`")
        with open(self._stream.fileno(), "rb", closefd=False) as stream:
            return _read_at(stream, offset, length)


_created_spill_files: ContextVar[weakref.WeakSet[SpillFile]] = ContextVar("created_spill_files")


@contextmanager
def closing_spill_files(still_needed: Callable[[], Container[object]] = tuple) -> Iterator[None]:
    """On leaving the block, close the spill files that this thread created in it, except those `still_needed`.

    The IR is full of reference cycles, so they would otherwise stay until the garbage collector runs.
    """
    created: weakref.WeakSet[SpillFile] = weakref.WeakSet()
    token = _created_spill_files.set(created)
    try:
        yield
    finally:
        _created_spill_files.reset(token)
        kept = still_needed() if created else ()
        for file in created:
            if file not in kept:
                file.close()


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


@dataclass(frozen=True, eq=False)
class Borrowed:
    """The bytes of another library's tensor, which are asked for whenever they are needed."""

    owner: object
    fetch: Callable[[], memoryview]
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, span: slice) -> bytes:
        return self.fetch()[span].tobytes()


Buffer: TypeAlias = bytes | FileRange | Repeated | Borrowed


class DataFolder:
    """The data files that one model may refer to: those in its own folder."""

    def __init__(self, model: Path | None) -> None:
        self._model = model
        self._files: dict[str, DataFile] = {}

    @property
    def files(self) -> list[DataFile]:
        """Those that have been referred to so far."""
        return [*self._files.values()]

    def range(self, location: str, offset: int, length: int) -> FileRange:
        if location not in self._files:
            self._files[location] = self._find(location)
        file = self._files[location]
        if offset < 0 or length < 0:
            raise ModelError(f"a tensor has a negative offset or length in data file '{location}'")
        if offset + length > file.size:
            raise ModelError(
                f"data file '{location}' is too short: it has {file.size} bytes and a tensor ends at "
                f"{offset + length}; copy or download it again"
            )
        return FileRange(file, offset, length)

    def _find(self, location: str) -> DataFile:
        if self._model is None:
            raise ModelError(
                f"data file '{location}' cannot be found without the model's folder; pass the model's path, "
                "or load the model with its external data"
            )
        if "\0" in location:
            raise ModelError(f"data location {location!r} is not a file name")
        outside = ModelError(f"data location '{location}' is outside the model's folder; move the data next to it")
        if PureWindowsPath(location).anchor or PureWindowsPath(ntpath.normpath(location)).parts[:1] == ("..",):
            raise outside
        chain = link_chain(self._model)
        for folder in (step.parent for step in chain):
            target = Path(os.path.realpath(folder / location))
            if not any(map(target.is_relative_to, _link_targets_allowed(folder, chain[-1].parent))):
                raise outside
            if os.path.isfile(target):
                return DataFile(folder / location, self._model)
        raise ModelError(f"data file '{location}' is missing; put it next to the model")


def _link_targets_allowed(folder: Path, real_folder: Path) -> list[Path]:
    """Where a data file in `folder` may link to, if the model there is a link into `real_folder`.

    A link must not pull an arbitrary file of the user's into the result. In a download cache, though, the model and its
    data both link into a store, so the data may be anywhere in the tree that holds both ends of the model's link.
    """
    if folder == real_folder:
        return [folder]
    tree = next((each for each in (folder, *folder.parents) if real_folder.is_relative_to(each)), real_folder)
    # huggingface_hub keeps some files in a repository's own `blobs`, and others in one that all repositories share.
    return [folder, tree, tree.parent / "blobs"]


def _identity(status: os.stat_result) -> tuple[int, ...]:
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def _read_at(stream: IO[bytes], offset: int, length: int) -> bytes:
    stream.seek(offset)
    return stream.read(length)
