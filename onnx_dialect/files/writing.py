"""Writing a model to a file, a weight at a time."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import onnx
from google.protobuf.message import EncodeError
from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, ModuleOp
from xdsl.ir import Attribute

from onnx_dialect import model
from onnx_dialect.attributes import SparseTensor
from onnx_dialect.errors import ModelError
from onnx_dialect.files.formats import Format, format_of
from onnx_dialect.files.staging import Staging, is_stream
from onnx_dialect.linking import walk
from onnx_dialect.operation import Node
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.proto.tensors import TensorWriter
from onnx_dialect.proto.wire import total_size, with_weights
from onnx_dialect.storage import DataFile, FileRange
from onnx_dialect.tensor import Tensor

PROTOBUF_LIMIT = (1 << 31) - 1

_PAGE = 4096
_MAPPING_GRANULE = 1 << 16
"""Windows maps files at multiples of this. Only tensors large enough to be worth mapping pay for the padding."""


def write_model(
    module: ModuleOp, path: Path, *, external_data: bool | None = None, generic: bool = False, elide: bool = False
) -> list[Path]:
    """Write `path` and, if the model needs one, `path.data`; return the files written.

    Unless `external_data` decides, ONNX files get a data file if the model came with one or exceeds protobuf's limit,
    and MLIR files if they have large tensors.
    """
    file_format = format_of(path)
    sources = {t.data.file for t in tensors_in(module) if isinstance(t.data, FileRange)}
    inputs = [file for file in sources if isinstance(file, DataFile)]
    try:
        with Staging() as staging:
            stream = staging.open(path)
            data = _DataWriter(path, staging, inputs)
            if is_stream(path):
                external_data = False
            if file_format is Format.MLIR:
                _write_mlir(module, stream, None if external_data is False else data, generic, elide)
            else:
                if external_data is None and model.EXTERNAL_DATA in module.attributes:
                    external_data = True
                _write_onnx(module, stream, data, file_format, external_data)
            written = [path, data.path] if data.is_used else [path]
            for file in inputs:
                if any(map(file.is_at, written)):
                    file.hold()
    except BrokenPipeError:
        raise
    except (EncodeError, RecursionError):
        raise ModelError("the model is too large or nested too deeply for this format", file=str(path)) from None
    except OSError as error:
        raise ModelError(f"cannot write the file: {error.strerror}; nothing was changed", file=str(path)) from None
    return written


def tensors_in(module: ModuleOp) -> Iterator[Tensor]:
    for op in walk(module.body.block):
        yield from _tensors_among(op.properties.values())
        if not isinstance(op, Node):
            yield from _tensors_among(op.attributes.values())


def _tensors_among(attributes: Iterable[Attribute]) -> Iterator[Tensor]:
    for attribute in attributes:
        if type(attribute) is Tensor:
            yield attribute
        elif type(attribute) is SparseTensor:
            yield from _tensors_among(attribute.parameters)
        elif type(attribute) is DictionaryAttr:
            yield from _tensors_among(attribute.data.values())
        elif type(attribute) is ArrayAttr:
            yield from _tensors_among(attribute.data)


class _DataWriter:
    """The data file beside a model, created when the first tensor is placed in it."""

    def __init__(self, model_path: Path, staging: Staging, inputs: list[DataFile]) -> None:
        self.path = model_path.with_name(f"{model_path.name}.data")
        self._model_path = model_path
        self._staging = staging
        self._inputs = inputs
        self._stream: IO[bytes] | None = None

    @property
    def is_used(self) -> bool:
        return self._stream is not None

    def place(self, tensor: Tensor) -> tuple[str, int]:
        if self._stream is None:
            self._refuse_foreign_data()
            self._stream = self._staging.open(self.path)
        alignment = _MAPPING_GRANULE if tensor.nbytes >= 16 * _MAPPING_GRANULE else _PAGE
        self._stream.write(bytes(-self._stream.tell() % alignment))
        offset = self._stream.tell()
        self._stream.writelines(tensor.chunks())
        return self.path.name, offset

    def _refuse_foreign_data(self) -> None:
        for file in self._inputs:
            is_overwritten = file.model and self._model_path.exists() and file.model.samefile(self._model_path)
            if file.is_at(self.path) and not is_overwritten:
                raise ModelError(f"it holds the weights of '{file.model}'; choose another output", file=str(self.path))


def _write_mlir(module: ModuleOp, stream: IO[bytes], data: _DataWriter | None, generic: bool, elide: bool) -> None:
    from onnx_dialect.text.printer import print_module

    text = io.StringIO()
    print_module(module, text, generic=generic, elide=elide, place=data.place if data else None)
    stream.write(text.getvalue().encode())


def _write_onnx(
    module: ModuleOp, stream: IO[bytes], data: _DataWriter, file_format: Format, external_data: bool | None
) -> None:
    tensors = TensorWriter()
    proto = export_model(module, tensors)
    pieces = [] if external_data else with_weights(proto.SerializeToString, tensors.deferred)
    if total_size(pieces) > PROTOBUF_LIMIT:
        if external_data is False:
            raise ModelError("the model exceeds protobuf's limit of 2 GB, so it needs external data")
        external_data = True
    if external_data:
        for target, tensor in tensors.deferred:
            location, offset = data.place(tensor)
            target.ClearField("raw_data")
            target.data_location = onnx.TensorProto.EXTERNAL
            for key, value in (("location", location), ("offset", offset), ("length", tensor.nbytes)):
                target.external_data.add(key=key, value=str(value))
        tensors.deferred.clear()
        pieces = [proto.SerializeToString()]
    if file_format is Format.ONNX_TEXT:
        from onnx_dialect.files.onnx_text import format_onnx_text

        tensors.inline_deferred()
        pieces = [format_onnx_text(proto).encode()]
    for piece in pieces:
        stream.writelines([piece] if isinstance(piece, bytes) else piece.chunks())
