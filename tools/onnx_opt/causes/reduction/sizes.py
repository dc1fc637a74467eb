"""Making tensors smaller. A size changes wherever it stands, which keeps operands fitting each other."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from onnx import ModelProto, TensorProto, TensorShapeProto

from onnx_dialect.dtypes import DType
from onnx_dialect.storage import FileRange, Repeated
from onnx_dialect.tensor import Tensor, packed_size
from onnx_opt.causes.reduction.draft import Draft, Reduction
from onnx_opt.causes.reduction.protos import all_nodes, bodies, constants, messages, remove_named
from onnx_opt.causes.reduction.weights import structural_constants

_Dimension = TensorShapeProto.Dimension
_SIZE_ATTRIBUTES = {"group", "hidden_size", "kernel_shape", "split", "shape", "num_groups"}
_SIZE_OPERANDS = {"Reshape": 1, "Expand": 1, "ConstantOfShape": 0, "Split": 1, "Resize": 3, "TopK": 1}


def _data_tensors(draft: Draft) -> list[TensorProto]:
    structure = structural_constants(draft.proto)
    return [tensor for _, tensor in constants(draft.proto) if id(tensor) not in structure]


def _input_dims(proto: ModelProto) -> Iterator[_Dimension]:
    return (dim for each in proto.graph.input for dim in messages(each, _Dimension))


def _sizes_above(draft: Draft, least: int) -> list[int]:
    sizes = {dim.dim_value for dim in _input_dims(draft.proto)}
    sizes.update(size for tensor in _data_tensors(draft) for size in tensor.dims)
    return sorted((size for size in sizes if size > least), reverse=True)


def _shrink(draft: Draft, sizes: Sequence[int], smaller: Callable[[int], int]) -> None:
    proto, new = draft.proto, {size: smaller(size) for size in sizes}
    for tensor in _data_tensors(draft):
        if not new.keys().isdisjoint(tensor.dims):
            shape = tuple(new.get(size, size) for size in tensor.dims)
            draft.weights.write(_cropped(draft.weights.read(tensor), shape), tensor)
    for dim in messages(proto, _Dimension):
        if dim.dim_value in new:
            dim.dim_value = new[dim.dim_value]
    _restate_sizes(draft, new)
    draft.infer_ports()


def _restate_sizes(draft: Draft, new: Mapping[int, int]) -> None:
    """Change the sizes that ops state in their attributes and constant operands."""
    operands = set()
    for node in all_nodes(draft.proto):
        operands.update(node.input[_SIZE_OPERANDS.get(node.op_type, len(node.input)) :])
        for attribute in (each for each in node.attribute if each.name in _SIZE_ATTRIBUTES):
            attribute.ints[:] = [new.get(size, size) for size in attribute.ints]
            if attribute.i in new:
                attribute.i = new[attribute.i]
    for name, tensor in constants(draft.proto):
        if name in operands and tensor.data_type == DType.INT64:
            sizes = [new.get(size, size) for size in draft.weights.read(tensor).array().flat]
            draft.weights.write(Tensor.from_array(np.array(sizes, np.int64).reshape(tensor.dims)), tensor)


def _cropped(tensor: Tensor, shape: tuple[int, ...]) -> Tensor:
    """A tensor of this shape that holds the first elements. None of them is read for it."""
    data, length = tensor.data, packed_size(tensor.dtype, shape)
    if isinstance(data, FileRange | Repeated):
        return Tensor(tensor.dtype, shape, replace(data, length=length))
    return Tensor(tensor.dtype, shape, data[: math.prod(shape) if isinstance(data, tuple) else length])


def _open_dims(draft: Draft) -> list[_Dimension]:
    return [dim for dim in _input_dims(draft.proto) if not dim.HasField("dim_value") or dim.dim_value < 0]


def _pin(draft: Draft, dims: Sequence[_Dimension]) -> None:
    names = {dim.dim_param for dim in dims} - {""}
    for dim in [*dims, *(each for each in messages(draft.proto, _Dimension) if each.dim_param in names)]:
        dim.dim_value = 1
    draft.infer_ports()


def _undeclare(draft: Draft, names: Sequence[str]) -> None:
    for body in bodies(draft.proto):
        remove_named(body.value_info, names)


def _declared(draft: Draft) -> list[str]:
    return [each.name for body in bodies(draft.proto) for each in body.value_info]


def _shrinking(least: int, smaller: Callable[[int], int]) -> Reduction[int]:
    return Reduction(
        "shrinking sizes", partial(_sizes_above, least=least), partial(_shrink, smaller=smaller), may_break=True
    )


PIN_SIZES = Reduction("pinning open sizes", _open_dims, _pin, may_break=True)
SHRINK_SIZES = [_shrinking(1, lambda _: 1), _shrinking(2, lambda _: 2)]
HALVE_SIZES = _shrinking(3, lambda size: (size + 1) // 2)
UNDECLARE = Reduction("dropping declared shapes", _declared, _undeclare)
