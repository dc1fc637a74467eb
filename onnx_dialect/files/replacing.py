"""Replacing a model and its data file, so that the model's name always holds a whole old or a whole new model.

Two files cannot be renamed in one step. If FILE.data exists, the old model may need it for as long as it is in place,
so the switch takes a detour, and each step reaches the disk before the next:

1. The new weights get an interim name.
2. FILE becomes the new model, pointing at the interim name. Nothing that existed has changed before this step.
3. FILE.data, which FILE no longer needs, is removed and becomes a copy of the new weights.
4. FILE becomes the new model, pointing at FILE.data.
5. The interim file is removed.

A hard link would be quicker than the copy, but the onnx package refuses a data file that has two names.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeAlias

from onnx_dialect.errors import ModelError
from onnx_dialect.files.staging import Staging, permissions_of, uninterrupted

Serializer: TypeAlias = Callable[[str], Iterable[bytes]]
"""Gives the bytes of a model whose weights are in the data file of the given name."""


def data_path_of(model: Path) -> Path:
    return model.with_name(f"{model.name}.data")


def data_permissions(model: Path) -> int | None:
    """A data file is no more accessible than its model, or than the data file that it replaces."""
    of_model, of_data = permissions_of(model), permissions_of(data_path_of(model))
    return of_model if of_model is None or of_data is None else of_model & of_data


def replace_model(staging: Staging, path: Path, serialize: Serializer, data: IO[bytes] | None) -> None:
    """Put a model at `path`, with the staged file `data` beside it. An `OSError` means that nothing was changed."""
    data_path, data_mode = data_path_of(path), data_permissions(path)

    def staged_model(location: Path) -> IO[bytes]:
        stream = staging.create(permissions_of(path))
        stream.writelines(serialize(location.name))
        staging.finish(stream)
        return stream

    final = staged_model(data_path)
    if data is None:
        staging.publish(final, path)
        return
    staging.finish(data)
    takes_detour = os.path.lexists(data_path)
    location = path.with_name(f"onnx-opt-{os.urandom(6).hex()}.data") if takes_detour else data_path
    first = staged_model(location) if takes_detour else final
    with uninterrupted():
        staging.publish(data, location)
        try:
            staging.publish(first, path)
        except OSError:
            with suppress(OSError):
                location.unlink()
            raise
        if not takes_detour:
            return
        try:
            data_path.unlink()  # Removing it first makes room for the copy.
            copy = staging.create(data_mode)
            with location.open("rb") as source:
                shutil.copyfileobj(source, copy, 1 << 20)
            staging.publish(copy, data_path)
            staging.publish(final, path)
        except OSError as error:
            raise ModelError(
                f"the new model is written and whole, but its weights are in '{location.name}', "
                f"because they could not be moved to '{data_path.name}': {error.strerror}",
                file=str(path),
            ) from error
        with suppress(OSError):
            location.unlink()
