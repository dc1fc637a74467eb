"""How values pass into and out of regions, and which element type they have."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from xdsl.ir import Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import dtype_of
from onnx_opt_passes.analysis.shapes.analysis import Analysis

Use = tuple[Operation, int]
"""An op and the index of one of its operands."""


class Channel(NamedTuple):
    """Operands, region arguments and results that all have one element type, such as those of a carried value."""

    uses: Sequence[Use]
    """The operands that feed it: that of the op itself first, and then those of the regions' terminators."""
    arguments: Sequence[Value] = ()
    results: Sequence[Value] = ()

    @property
    def sources(self) -> list[Value]:
        return [operands_of(op)[index] for op, index in self.uses]


def channels_of(op: Operation) -> list[Channel]:
    """Empty for an op without regions, and for one whose regions are not understood."""
    if isinstance(op, ops.If):
        ends = [terminator_of(region.block) for region in op.regions]
        return [Channel([(end, result.index) for end in ends], (), [result]) for result in op.results]
    if isinstance(op, ops.Loop):
        return _body_channels(op, first_operand=2, first_yielded=1, carried=len(op.v_initial))
    if isinstance(op, ops.Scan):
        return _body_channels(op, first_operand=0, first_yielded=0, carried=len(op.operands) - op.num_scan_inputs)
    if isinstance(op, ops.SequenceMap):
        return _body_channels(op, first_operand=0, first_yielded=0, carried=0)
    return []


def _body_channels(op: Operation, first_operand: int, first_yielded: int, carried: int) -> list[Channel]:
    body = op.regions[0].block
    end = terminator_of(body)
    inward = [Channel([(op, index)], [body.args[index]]) for index in range(first_operand, len(op.operands))]
    outward = [
        Channel([(end, index)], (), tuple(op.results)[index - first_yielded :][:1])
        for index in range(first_yielded, len(end.operands))
    ]
    both = [Channel([*a.uses, *b.uses], a.arguments, b.results) for a, b in zip(inward[:carried], outward)]
    return [*both, *inward[carried:], *outward[carried:]]


def element_type(value: Value, known: Analysis) -> DType:
    """Of a tensor, or of the tensors in a sequence or an optional."""
    if isinstance(value.owner, ops.SequenceEmpty):
        return value.owner.dtype or DType.FLOAT
    fact = known.fact(value)
    while fact.element is not None:
        fact = fact.element
    return fact.dtype or dtype_of(value.type)
