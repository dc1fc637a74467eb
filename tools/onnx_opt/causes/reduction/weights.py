"""Replacing weights, and other data that a model carries, with values that give nothing away."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
from onnx import AttributeProto, ModelProto, NodeProto, SparseTensorProto, TensorProto

from onnx_dialect.dtypes import Array, DType
from onnx_dialect.model import canonical_domain
from onnx_dialect.storage import Repeated
from onnx_dialect.tensor import Tensor, packed_size
from onnx_opt.causes.reduction.draft import Draft, Reduction
from onnx_opt.causes.reduction.protos import all_nodes, constants, messages, structural_names

_MAX_STRUCTURE = 16
"""A longer list of sizes, axes or indices is taken for data."""
_NOISE_PERIOD = 8 * 61
"""Whole bytes for every type, with a prime factor, so that the rows of a weight differ."""
_SETTINGS = {
    *("activations", "nodes_modes", "post_transform", "aggregate_function", "kernel_type", "norm"),
    *("scales", "split"),
}
"""Attributes of ONNX's own ops that look like data, but choose among fixed alternatives or give sizes."""


def structural_constants(proto: ModelProto) -> dict[int, TensorProto]:
    """The short lists of sizes, axes and indices, by their identity. They are part of the graph rather than data."""
    names = structural_names(proto)
    found = (tensor for name, tensor in constants(proto) if name in names and len(tensor.dims) < 2)
    return {id(tensor): tensor for tensor in found if math.prod(tensor.dims) <= _MAX_STRUCTURE}


def private_tensors(draft: Draft) -> list[TensorProto]:
    structure = structural_constants(draft.proto)
    structure |= {id(each.indices): each.indices for each in messages(draft.proto, SparseTensorProto)}
    tensors = (each for each in messages(draft.proto, TensorProto) if id(each) not in structure)
    return [each for each in tensors if not _is_made_up(draft.weights.read(each))]


def _is_made_up(tensor: Tensor) -> bool:
    if isinstance(tensor.data, tuple):
        return not any(tensor.data)
    return any(tensor == _filled(tensor, pattern(tensor)) for pattern in (_plain, _opposite, _noise))


def _plain(tensor: Tensor) -> Array:
    """One is a safe scale or variance, and zero a safe index."""
    return np.full(8, tensor.dtype.is_float)


def _opposite(tensor: Tensor) -> Array:
    return ~_plain(tensor)


def _noise(tensor: Tensor) -> Array:
    """For failures that need values to differ, such as a wrong result."""
    return _fractions() if tensor.dtype.is_float else (_fractions() * 4).astype(np.int64)


@cache
def _fractions() -> Array:
    return np.resize(np.random.default_rng(0).integers(1, 64, _NOISE_PERIOD // 8) / 64, _NOISE_PERIOD)


def _extreme(tensor: Tensor) -> Array:
    """A NaN or else the element furthest from zero, for failures that need just that. The rest is not given away."""
    if isinstance(tensor.data, tuple) or tensor.dtype.bits < 8:
        return _plain(tensor)

    def furthest(values: Array) -> Array:
        return values[[np.argmax(np.abs(values.astype(np.complex128)))]]

    return furthest(np.concatenate([furthest(np.frombuffer(each, tensor.dtype.numpy)) for each in tensor.chunks()]))


def _filled(like: Tensor, pattern: Array) -> Tensor:
    if like.dtype is DType.STRING:
        return Tensor(like.dtype, like.shape, (b"",) * like.size)
    unit = b"".join(Tensor.from_array(pattern.astype(like.dtype.numpy)).chunks())
    return Tensor(like.dtype, like.shape, Repeated(unit, packed_size(like.dtype, like.shape)))


def _fill(draft: Draft, protos: Sequence[TensorProto], pattern: Callable[[Tensor], Array]) -> None:
    for proto in protos:
        tensor = draft.weights.read(proto)
        draft.weights.write(_filled(tensor, pattern(tensor)), proto)


def private_attributes(draft: Draft) -> list[AttributeProto]:
    """Attributes that hold data: a Constant's, a vocabulary, the trees of a classifier, a custom op's blob."""
    structure = structural_names(draft.proto)
    pairs = ((node, each) for node in all_nodes(draft.proto) for each in node.attribute)
    return [each for node, each in pairs if not _is_blank(each) and _holds_data(node, each, structure)]


def _is_blank(attribute: AttributeProto) -> bool:
    numbers = {attribute.f, attribute.i, *attribute.floats, *attribute.ints}
    return numbers <= {0, 1} and not any([attribute.s, *attribute.strings])


def _holds_data(node: NodeProto, attribute: AttributeProto, structure: set[str]) -> bool:
    if attribute.name in _SETTINGS:
        return False
    if attribute.floats or attribute.strings or len(attribute.ints) > _MAX_STRUCTURE:
        return True
    if node.op_type == "Constant":
        return attribute.name == "value_float" or node.output[0] not in structure
    return bool(canonical_domain(node.domain) and (attribute.s or attribute.f))


def _blank(_: Draft, attributes: Sequence[AttributeProto]) -> None:
    for each in attributes:
        each.floats[:] = [1] * len(each.floats)
        each.ints[:] = [1] * len(each.ints)
        each.strings[:] = [b""] * len(each.strings)
        for field, blank in ("f", 1), ("i", 1), ("s", b""):
            if each.HasField(field):
                setattr(each, field, blank)


REPLACE_WEIGHTS = [
    Reduction("replacing weights", private_tensors, partial(_fill, pattern=pattern), may_break=True)
    for pattern in (_plain, _opposite, _noise, _extreme)
]
BLANK_ATTRIBUTES = Reduction("blanking attributes", private_attributes, _blank)
