"""Writing a model to a file, a weight at a time."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import onnx
from google.protobuf.message import EncodeError
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_dialect.errors import ModelError
from onnx_dialect.files.formats import Format, format_of
from onnx_dialect.files.onnx_text import format_onnx_text
from onnx_dialect.files.protobuf_text import format_protobuf_text
from onnx_dialect.files.replacing import Serializer, data_path_of, data_permissions, replace_model
from onnx_dialect.files.sources import files_in_use, protect_inputs, recorded_data_files
from onnx_dialect.files.staging import Staging, open_stream
from onnx_dialect.paths import is_replaced_by, is_stream
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.proto.tensors import TensorWriter
from onnx_dialect.proto.wire import total_size, with_weights
from onnx_dialect.storage import DataFile
from onnx_dialect.tensor import Tensor

PROTOBUF_LIMIT = (1 << 31) - 1

_PAGE = 4096
_MAPPING_GRANULE = 1 << 16
"""Windows maps files at multiples of this. Only tensors large enough to be worth mapping are padded to it."""


def write_model(
    module: ModuleOp,
    path: Path,
    *,
    file_format: Format | None = None,
    external_data: bool | None = None,
    generic: bool = False,
    elide: bool = False,
    is_last_use: bool = False,
) -> list[Path]:
    """Write `path` and, if the model needs one, `path.data`; return the files written.

    Unless `external_data` decides, ONNX files get a data file if the model came with one or exceeds protobuf's limit,
    and MLIR files if they have large tensors. Unless this is the module's last use, the weights that it has in a file
    that is being replaced are first copied to a temporary file.
    """
    file_format = file_format or format_of(path)
    in_use = [file for file in files_in_use(module) if isinstance(file, DataFile)]
    inputs = [*recorded_data_files(module), *in_use]
    try:
        protect_inputs(inputs, path, path)
        if is_stream(path):
            external_data = False
        with Staging(path.parent) as staging:
            data = _DataWriter(path, staging, inputs)
            if file_format is Format.MLIR:
                serialize = _as_mlir(module, None if external_data is False else data, generic, elide)
            else:
                if external_data is None and model.EXTERNAL_DATA in module.attributes:
                    external_data = True
                serialize = _as_onnx(module, data, file_format, external_data)
            if is_stream(path):
                with open_stream(path) as stream:
                    stream.writelines(serialize(""))
                return [path]
            written = [path, data.path] if data.stream else [path]
            for file in () if is_last_use else in_use:
                if any(is_replaced_by(file.path, each) for each in written):
                    file.detach()
            replace_model(staging, path, serialize, data.stream)
    except BrokenPipeError:
        raise
    except (EncodeError, RecursionError):
        raise ModelError("the model is too large or nested too deeply for this format", file=str(path)) from None
    except OSError as error:
        outcome = "" if os.path.exists(path) and is_stream(path) else "; nothing was changed"
        raise ModelError(f"cannot write the file: {error.strerror}{outcome}", file=str(path)) from None
    return written


class _DataWriter:
    """The data file beside a model, created when the first tensor is placed in it."""

    def __init__(self, model_path: Path, staging: Staging, inputs: list[DataFile]) -> None:
        self.path = data_path_of(model_path)
        self.stream: IO[bytes] | None = None
        self._model_path = model_path
        self._staging = staging
        self._inputs = inputs

    def place(self, tensor: Tensor) -> int:
        """Append the tensor's bytes, and return their offset."""
        if self.stream is None:
            self._check_destination()
            self.stream = self._staging.create(data_permissions(self._model_path))
        alignment = _MAPPING_GRANULE if tensor.nbytes >= 16 * _MAPPING_GRANULE else _PAGE
        self.stream.write(bytes(-self.stream.tell() % alignment))
        offset = self.stream.tell()
        self.stream.writelines(tensor.chunks())
        return offset

    def _check_destination(self) -> None:
        protect_inputs(self._inputs, self.path, self._model_path)
        if self.path.is_dir():
            raise ModelError("this is a folder, so it cannot hold the weights", file=str(self.path))
        try:
            self.path.name.encode()
        except UnicodeEncodeError:
            problem = "a model can only refer to a data file whose name is UTF-8; choose another output"
            raise ModelError(problem, file=str(self.path)) from None


def _as_mlir(module: ModuleOp, data: _DataWriter | None, generic: bool, elide: bool) -> Serializer:
    # Importing xDSL's parser and printer takes time that a run on .onnx files should not spend.
    from onnx_dialect.literal_printing import quote
    from onnx_dialect.text.printer import print_module

    text, placeholder = io.StringIO(), os.urandom(16).hex()
    place = (lambda tensor: (placeholder, data.place(tensor))) if data else None
    print_module(module, text, generic=generic, elide=elide, place=place)
    return lambda location: [text.getvalue().replace(quote(placeholder), quote(os.fsencode(location))).encode()]


def _as_onnx(module: ModuleOp, data: _DataWriter, file_format: Format, external_data: bool | None) -> Serializer:
    tensors = TensorWriter()
    proto = export_model(module, tensors)
    pieces = [] if external_data else with_weights(proto.SerializeToString, tensors.deferred)
    if total_size(pieces) > PROTOBUF_LIMIT:
        if external_data is False:
            raise ModelError("the model exceeds protobuf's limit of 2 GB, so it needs external data")
        external_data = True
    locations = []
    if external_data:
        for target, tensor in tensors.deferred:
            target.ClearField("raw_data")
            target.data_location = onnx.TensorProto.EXTERNAL
            locations.append(target.external_data.add(key="location"))
            target.external_data.add(key="offset", value=str(data.place(tensor)))
            target.external_data.add(key="length", value=str(tensor.nbytes))
        tensors.deferred.clear()

    def serialize(location: str) -> Iterator[bytes]:
        for entry in locations:
            entry.value = location
        if file_format is Format.ONNX_TEXT:
            tensors.inline_deferred()
            yield format_onnx_text(proto).encode()
        elif file_format is not Format.ONNX:
            tensors.inline_deferred()
            yield format_protobuf_text(proto, file_format)
        elif external_data:
            yield proto.SerializeToString()
        else:
            for piece in pieces:
                yield from [piece] if isinstance(piece, bytes) else piece.chunks()

    return serialize
