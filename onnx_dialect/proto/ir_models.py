"""From and to an `onnx_ir.Model`. Only a caller who holds one imports this, since onnx_ir need not be installed.

The graph goes by way of a `ModelProto`, in which stand-ins take the place of the large tensors. So their bytes are not
copied, and protobuf's limit of 2 GB does not apply.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx_ir as ir
from onnx import TensorProto
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.attributes import UNIT
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import Error, ModelError
from onnx_dialect.files.sources import record_data_files
from onnx_dialect.model import EXTERNAL_DATA
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.proto.importer import import_model
from onnx_dialect.proto.tensors import TensorReader, TensorWriter
from onnx_dialect.proto.types import import_dtype
from onnx_dialect.storage import Borrowed, Buffer, DataFile, DataFolder, FileRange
from onnx_dialect.tensor import Tensor, packed_size

_Replacement = Callable[[Any, str], Any]
"""Gives the tensor to use in place of one of onnx_ir's, under the given name."""


def import_ir_model(model: ir.Model) -> ModuleOp:
    """The model as a module, unverified. `model` is not changed, and its large tensors stay where they are."""
    tensors = _Lender()
    with _failing_as("onnx_ir cannot serialize the model"):
        proto = ir.serde.serialize_model(_view_of(model, tensors.stand_in_for))
    module = import_model(proto, tensors)
    if files := [file for folder in tensors.folders.values() for file in folder.files]:
        module.attributes[EXTERNAL_DATA] = UNIT
        record_data_files(module, files)
    return module


def export_ir_model(module: ModuleOp) -> ir.Model:
    """The module as a model. It shares the large tensors that did not change with the model that they came from."""
    writer = TensorWriter()
    proto = export_model(module, writer)
    for index, (target, _) in enumerate(writer.deferred):
        target.data_location = TensorProto.EXTERNAL
        target.external_data.add(key="location", value=str(index))

    def filled(stand_in: Any, name: str) -> Any:
        if not isinstance(stand_in, ir.ExternalTensor):
            return stand_in
        return _ir_tensor(writer.deferred[int(os.fspath(stand_in.location))][1], stand_in)

    model = ir.serde.deserialize_model(proto)
    _replace_tensors(model, filled)
    return model


class _Lender(TensorReader):
    """Swaps onnx_ir's tensors for stand-ins, and reads each stand-in as the tensor that it stands for."""

    def __init__(self) -> None:
        super().__init__()
        self.folders: dict[Path, DataFolder] = {}
        self._originals: list[tuple[Any, str]] = []
        # Weights are read a chunk at a time, so the last one is kept. No others are, since they may be lazy.
        self._bytes_at = lru_cache(maxsize=1)(lambda index: _bytes_of(*self._originals[index]))

    def stand_in_for(self, tensor: Any, name: str) -> Any:
        self._originals.append((tensor, name))
        index = len(self._originals) - 1
        return ir.ExternalTensor(str(index), None, None, tensor.dtype, shape=tensor.shape, **_notes(tensor, name))

    def read(self, proto: TensorProto) -> Tensor:
        index = int(proto.external_data[0].value)
        original, name = self._originals[index]
        dtype, shape = import_dtype(proto.data_type), tuple(proto.dims)
        if dtype is DType.STRING:
            with _failing_as(f"cannot read tensor '{name}'"):
                return Tensor(dtype, shape, tuple(ir.serde.serialize_tensor(original).string_data))
        size = packed_size(dtype, shape)
        data: Buffer = Borrowed(original, partial(self._bytes_at, index), size)
        if isinstance(original, ir.ExternalTensor):
            base = Path(original.base_dir)
            folder = self.folders.setdefault(base, DataFolder(base / "onnx_ir.Model"))
            data = folder.range(os.fspath(original.location), original.offset or 0, original.length or size)
        tensor = Tensor(dtype, shape, data)
        return tensor if tensor.is_large else Tensor(dtype, shape, data[:])


def _bytes_of(tensor: Any, name: str) -> memoryview:
    """Most tensors, torch's among them, give an array without a copy. Narrow types only come packed as bytes."""
    with _failing_as(f"cannot read tensor '{name}'"):
        if DType(tensor.dtype).bits < 8:
            data = memoryview(tensor.tobytes())
        else:
            data = np.ascontiguousarray(tensor.numpy()).reshape(-1).view(np.uint8).data
    if len(data) != tensor.nbytes:
        raise ModelError(f"the values of tensor '{name}' do not match its type and shape")
    return data


def _ir_tensor(tensor: Tensor, stand_in: ir.ExternalTensor) -> Any:
    data, dtype, shape, notes = tensor.data, stand_in.dtype, stand_in.shape, _notes(stand_in, stand_in.name or "")
    if isinstance(data, FileRange) and isinstance(data.file, DataFile):
        folder = data.file.model.parent
        location = os.path.relpath(data.file.name, folder)
        return ir.ExternalTensor(location, data.offset, data.length, dtype, shape=shape, base_dir=folder, **notes)
    if isinstance(data, Borrowed):
        # The original itself would not do: onnx_ir renames a tensor after its value whenever it saves one.
        return ir.LazyTensor(lambda: ir.Tensor(_shared_array(data.owner, tensor), dtype), dtype, shape, **notes)
    return ir.Tensor(tensor.array(), dtype, **notes)


def _shared_array(original: Any, tensor: Tensor) -> Any:
    return np.asarray(original.numpy()).view(tensor.dtype.numpy).reshape(tensor.shape)


def _notes(tensor: Any, name: str) -> dict[str, Any]:
    return {"name": name, "doc_string": tensor.doc_string, "metadata_props": dict(tensor.metadata_props)}


class _View:
    """An object of onnx_ir with some fields replaced, for its serializer, which goes by protocols."""

    def __init__(self, base: Any, nodes: Iterable[Any] = (), **replaced: Any) -> None:
        self._base, self._nodes = base, nodes
        vars(self).update(replaced)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._base, name)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._nodes)


def _view_of(model: ir.Model, replacement: _Replacement) -> Any:
    """The model with other tensors. `Model.clone` would do, but older versions lack it or lose the values' types."""

    def of_graph(graph: ir.Graph) -> _View:
        initializers = {}
        for name, value in graph.initializers.items():
            if value.const_value is None:
                raise ModelError(f"initializer '{name}' has no values")
            initializers[name] = _View(value, const_value=replacement(value.const_value, name))
        return _View(graph, [*map(with_attributes, graph)], initializers=initializers)

    def with_attributes(holder: ir.Node | ir.Function, nodes: Iterable[_View] = ()) -> _View:
        attributes = {name: _mapped(each, replacement, of_graph) for name, each in holder.attributes.items()}
        return _View(holder, nodes, attributes=attributes)

    functions = {key: with_attributes(each, [*map(with_attributes, each)]) for key, each in model.functions.items()}
    return _View(model, graph=of_graph(model.graph), functions=functions)


def _replace_tensors(model: ir.Model, replacement: _Replacement) -> None:
    def in_graph(graph: ir.Graph) -> ir.Graph:
        for name, value in graph.initializers.items():
            value.const_value = replacement(value.const_value, name)
        in_attributes(graph)
        return graph

    def in_attributes(holders: Iterable[ir.Node | ir.Function]) -> None:
        for holder in holders:
            for name, attribute in [*holder.attributes.items()]:
                holder.attributes[name] = _mapped(attribute, replacement, in_graph)

    in_graph(model.graph)
    for function in model.functions.values():
        in_attributes([function, *function])


def _mapped(attribute: ir.Attr, replacement: _Replacement, map_graph: Callable[[ir.Graph], Any]) -> ir.Attr:
    """The attribute with each of its tensors and graphs replaced."""
    value = attribute.value
    match None if value is None else attribute.type:
        case ir.AttributeType.GRAPH:
            value = map_graph(value)
        case ir.AttributeType.GRAPHS:
            value = [*map(map_graph, value)]
        case ir.AttributeType.TENSOR:
            value = replacement(value, value.name or "")
        case ir.AttributeType.TENSORS:
            value = [replacement(each, each.name or "") for each in value]
        case _:
            return attribute
    return ir.Attr(attribute.name, attribute.type, value, doc_string=attribute.doc_string)


@contextmanager
def _failing_as(problem: str) -> Iterator[None]:
    """onnx_ir wraps the cause in an exception for each enclosing object, and a lazy tensor may raise anything."""
    try:
        yield
    except (Error, MemoryError):
        raise
    except Exception as error:
        cause: BaseException = error
        while cause.__cause__:
            cause = cause.__cause__
        raise ModelError(f"{problem}: {cause}") from error
