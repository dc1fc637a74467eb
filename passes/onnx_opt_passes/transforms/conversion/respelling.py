"""The operands and attributes of an op in its newest form, from which the builder can spell it for any opset."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from onnx_dialect import ops
from onnx_dialect.attributes import AttributeRef
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch
from onnx_dialect.operation import Attr
from onnx_opt_passes.analysis.shapes.facts import normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.queries import Queries

_DFT_AXIS = -2
"""The default from opset 20 on. Before, it is 1."""


def newest_form(op: ops.Node, b: Queries) -> tuple[list[Any], dict[str, Any]]:
    inputs: list[Any] = [*operands_of(op)]
    attributes: dict[str, Any] = dict(op.properties)
    for index, name in enumerate(getattr(op.newest_spelling(), "__match_args__", ())):
        accessor = getattr(type(op), name, None)
        if isinstance(accessor, Attr) and (attributes.pop(accessor.name, None) or _has_own_default(op, b)):
            inputs += [None] * (index + 1 - len(inputs))
            inputs[index] = getattr(op, name)
    if isinstance(op, ops.TopK) and isinstance(inputs[1], int):
        inputs[1] = [inputs[1]]
    if type(op) is ops.DFT and not op.operand("axis"):
        inputs = [op.input, op.dft_length, _DFT_AXIS]
    if type(op) is ops.Split and op.num_outputs and not _splits_evenly(op, b):
        raise Mismatch("its last part may be smaller than the others")
    return inputs, attributes


def rebuilt(op: ops.Node, b: Builder, **changes: Any) -> Sequence[Value]:
    """The results of an op like `op`, with some operands or attributes changed. `None` leaves one out."""
    inputs, attributes = newest_form(op, b)
    newest = op.newest_spelling()
    for index, name in enumerate(getattr(newest, "__match_args__", ())):
        if name in changes:
            inputs += [None] * (index + 1 - len(inputs))
            inputs[index] = changes.pop(name)
    return b.build(newest, inputs, attributes | changes, op.result_count)


def has_attribute_reference(op: ops.Node) -> bool:
    """Whether the op is in a local function, and takes an attribute from the caller."""
    return any(type(attribute) is AttributeRef for attribute in op.properties.values())


def _has_own_default(op: ops.Node, b: Queries) -> bool:
    """Whether leaving out an attribute says something else than leaving out the operand that it became."""
    return type(op) is ops.DFTV17 or (type(op) is ops.ClipV6 and b.dtype(op.result) in (DType.DOUBLE, DType.FLOAT16))


def _splits_evenly(op: ops.Split, b: Queries) -> bool:
    size, count = b.shape(op.input)[normal_axis(op.axis, b.rank(op.input))], len(op.results)
    return b.sizes.floor_div(size, count) * count == size
