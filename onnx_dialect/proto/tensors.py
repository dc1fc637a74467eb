"""Tensors, from and to protobuf."""

from __future__ import annotations

import math

import numpy as np
from onnx import SparseTensorProto, TensorProto

from onnx_dialect.attributes import SparseTensor
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import ModelError
from onnx_dialect.packing import pack
from onnx_dialect.proto.types import import_dtype
from onnx_dialect.proto.wire import IN_PLACE
from onnx_dialect.residue import residue_of
from onnx_dialect.storage import Buffer, DataFile, DataFolder, FileRange
from onnx_dialect.tensor import SMALL_BYTES, Tensor, packed_size
from onnx_dialect.types import shape_of, tensor_type

_CONTENT = (
    *("dims", "data_type", "raw_data", "external_data", "data_location"),
    *("float_data", "int32_data", "string_data", "int64_data", "double_data", "uint64_data"),
)


class TensorReader:
    """Converts `TensorProto`s to tensors, leaving large ones in the model's file or its data files."""

    def __init__(self, folder: DataFolder | None = None, model_file: DataFile | None = None) -> None:
        self.folder = folder or DataFolder(None)
        self.model_file = model_file

    def read(self, proto: TensorProto) -> Tensor:
        try:
            dtype, shape = import_dtype(proto.data_type), tuple(proto.dims)
            if not dtype:
                raise ModelError("a tensor has no element type")
            if dtype is DType.STRING:
                return Tensor(dtype, shape, tuple(proto.string_data))
            return Tensor(dtype, shape, self._buffer(proto, dtype, shape))
        except ModelError as error:
            error.message += f" (tensor '{proto.name}')" if proto.name else ""
            raise

    def read_sparse(self, proto: SparseTensorProto) -> SparseTensor:
        values = self.read(proto.values)
        if min(proto.dims, default=0) < 0:
            raise ModelError(f"sparse tensor '{proto.values.name}' has a negative size")
        return SparseTensor(values, self.read(proto.indices), tensor_type(values.dtype, tuple(proto.dims)))

    def _buffer(self, proto: TensorProto, dtype: DType, shape: tuple[int, ...]) -> Buffer:
        if proto.external_data and (found := self._range(proto, packed_size(dtype, shape))) is not None:
            return found if len(found) > SMALL_BYTES else found[:]
        if proto.HasField("raw_data"):
            return proto.raw_data
        if not packed_size(dtype, shape):
            return b""
        data = _listed_values(proto, dtype, shape)
        if len(data) != packed_size(dtype, shape) or proto.HasField("segment"):
            raise ModelError(f"the values of a {dtype} tensor do not match its shape {list(shape)}")
        return data

    def _range(self, proto: TensorProto, size: int) -> FileRange | None:
        entries = {entry.key: entry.value for entry in proto.external_data}
        try:
            if proto.data_location == TensorProto.EXTERNAL:
                location = entries.get("location", "")
                length = int(entries.get("length", 0)) or size  # To ONNX Runtime, 0 means that it is not stated.
                return self.folder.range(str(location), int(entries.get("offset", 0)), length)
            if self.model_file and IN_PLACE in entries:
                offset, length = map(int, entries[IN_PLACE].split())
                if 0 <= offset <= offset + length <= self.model_file.size:
                    return FileRange(self.model_file, offset, length)
        except ValueError as error:
            raise ModelError("the offset or length of external data is not a number") from error
        return None


def _listed_values(proto: TensorProto, dtype: DType, shape: tuple[int, ...]) -> bytes:
    """The raw data for the list of numbers that holds the values of this type."""
    match dtype:
        case DType.FLOAT | DType.COMPLEX64:
            return np.array(proto.float_data, np.float32).tobytes()
        case DType.DOUBLE | DType.COMPLEX128:
            return np.array(proto.double_data, np.float64).tobytes()
        case DType.INT64:
            return np.array(proto.int64_data, np.int64).tobytes()
        case DType.UINT32 | DType.UINT64:
            return np.array(proto.uint64_data, np.uint64).astype(dtype.numpy).tobytes()
    # Each number gives the bits of one element, or of one byte if the type fits into that several times.
    units = np.array(proto.int32_data, np.int32).astype(f"u{dtype.numpy.itemsize}")
    if dtype.bits == 6:
        return pack(units, dtype.bits) if units.size == math.prod(shape) else b""
    return units.tobytes()


def tensor_residue(proto: TensorProto) -> TensorProto:
    """The tensor's name and metadata."""
    return residue_of(proto, *_CONTENT) if proto.doc_string or proto.metadata_props else _named(proto.name)


def sparse_residue(proto: SparseTensorProto) -> SparseTensorProto:
    return SparseTensorProto(values=tensor_residue(proto.values), indices=tensor_residue(proto.indices))


def _named(name: str) -> TensorProto:
    return TensorProto(name=name) if name else TensorProto()


class TensorWriter:
    """Fills `TensorProto`s. Large tensors get no bytes, and are listed in `deferred` for the caller to place."""

    def __init__(self) -> None:
        self.deferred: list[tuple[TensorProto, Tensor]] = []

    def write(self, tensor: Tensor, proto: TensorProto, may_defer: bool = True) -> None:
        proto.data_type = tensor.dtype
        proto.dims.extend(tensor.shape)
        if isinstance(tensor.data, tuple):
            proto.string_data.extend(tensor.data)
        elif tensor.is_large and may_defer:
            self.deferred.append((proto, tensor))
        else:
            proto.raw_data = tensor.data[:]

    def write_sparse(self, sparse: SparseTensor, proto: SparseTensorProto) -> None:
        for part, target in zip(sparse.parts, (proto.values, proto.indices)):
            self.write(part, target, may_defer=False)
        proto.dims.extend(size or 0 for size in shape_of(sparse.type) or ())

    def inline_deferred(self) -> None:
        for proto, tensor in self.deferred:
            proto.raw_data = b"".join(tensor.chunks())
        self.deferred.clear()
