"""The files that a module was read from, which no output may destroy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, ModuleOp
from xdsl.ir import Attribute

from onnx_dialect.attributes import SparseTensor
from onnx_dialect.errors import ModelError
from onnx_dialect.fast_ir import walk
from onnx_dialect.operation import Node
from onnx_dialect.paths import is_replaced_by, is_same_file, is_stream
from onnx_dialect.storage import DataFile, FileRange, SpillFile
from onnx_dialect.tensor import Tensor

_HOLDERS = {Tensor, SparseTensor, DictionaryAttr, ArrayAttr}


def record_data_files(module: ModuleOp, files: list[DataFile]) -> None:
    """Remember the input's data files. The input still needs them when no tensor of the module points there."""
    vars(module)["_data_files"] = files


def recorded_data_files(module: ModuleOp) -> list[DataFile]:
    return list(vars(module).get("_data_files", ()))


def files_in_use(module: ModuleOp) -> set[DataFile | SpillFile]:
    """The files that the module's tensors point into."""
    return {tensor.data.file for tensor in tensors_in(module) if isinstance(tensor.data, FileRange)}


def protect_inputs(files: Iterable[DataFile], destination: Path, output: Path) -> None:
    """Refuse to write `destination`, a file of the model `output`, if an input that stays would lose its weights."""
    overwrites = is_same_file if is_stream(destination) else is_replaced_by
    for file in files:
        # What goes to a stream is added to the file behind it, so a stream never replaces the input as a whole.
        if overwrites(file.name, destination) and (is_stream(output) or not is_replaced_by(file.model, output)):
            raise ModelError(
                f"it holds the weights of '{file.model.name}'; choose another output", file=str(destination)
            )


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
        elif type(attribute) is ArrayAttr and not _HOLDERS.isdisjoint(map(type, attribute.data)):
            yield from _tensors_among(attribute.data)
