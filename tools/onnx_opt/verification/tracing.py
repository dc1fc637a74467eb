"""A model that tells which of another's branches and loop bodies a run enters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute, Block, Operation, OpResult

from onnx_dialect import model, ops
from onnx_dialect.attributes import to_attribute, to_python
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Results, Value, insert_before, new_op, operands_of
from onnx_dialect.structure import terminator_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import tensor_type
from onnx_opt.verification.graphs import blocks_of, main_block, show_only

_TRACED = ops.If, ops.Loop, ops.Scan


class _Trace(NamedTuple):
    marks: Value
    """A vector with a 1 for each of the blocks that was entered, and a 0 for the others."""
    blocks: list[Block]


def traced(module: ModuleOp) -> tuple[ModuleOp, list[Block]]:
    """A copy whose only output has a mark for each of the returned blocks of `module`: 1 if it was entered."""
    originals: dict[Block, Block] = {}
    copy = module.clone(block_mapper=originals)
    originals = {clone: block for block, clone in originals.items()}
    trace = _Tracer(model.opsets_of(model.main_graph(copy)).get("", 1)).block(main_block(copy))
    show_only(copy, [trace.marks], [trace.marks.type])
    return copy, [originals[block] for block in trace.blocks]


class _Tracer:
    def __init__(self, opset: int) -> None:
        self._opset = opset

    def block(self, block: Block) -> _Trace:
        inner = [self._op(op) for op in [*block.ops] if isinstance(op, _TRACED)]
        blocks = [block, *(each for trace in inner for each in trace.blocks)]
        parts = [_constant(block, np.ones(1, np.float32)), *(trace.marks for trace in inner)]
        return _Trace(self._build(block, "Concat", parts, [len(blocks)], axis=0), blocks)

    def _op(self, op: Operation) -> _Trace:
        assert op.parent is not None
        traces = {block: self.block(block) for block in blocks_of(op)}
        blocks = [each for trace in traces.values() for each in trace.blocks]
        for block in traces:
            parts = [
                trace.marks if other is block else _constant(block, np.zeros(len(trace.blocks), np.float32))
                for other, trace in traces.items()
            ]
            marks, terminator = self._build(block, "Concat", parts, [len(blocks)], axis=0), terminator_of(block)
            terminator.operands = [*operands_of(terminator), marks]
        if isinstance(op, ops.If):
            return _Trace(_add_result(op, _floats([len(blocks)])), blocks)
        # A loop gives one row for each trip, and there may be none.
        for name in {"scan_output_axes", "scan_output_directions"} & op.properties.keys():
            op.properties[name] = to_attribute([*to_python(op.properties[name]), 0])
        rows = [_add_result(op, _floats(None)), _constant(op.parent, np.zeros((1, len(blocks)), np.float32))]
        table = self._build(op.parent, "Concat", rows, None, axis=0)
        if self._opset < 18:
            return _Trace(self._build(op.parent, "ReduceMax", [table], [len(blocks)], axes=[0], keepdims=0), blocks)
        axes = _constant(op.parent, np.zeros(1, np.int64))
        return _Trace(self._build(op.parent, "ReduceMax", [table, axes], [len(blocks)], keepdims=0), blocks)

    def _build(
        self, block: Block, op_type: str, operands: Sequence[Value], shape: Sequence[int] | None, **attributes: Any
    ) -> Value:
        cls = ops.class_for("", op_type, self._opset) or getattr(ops, op_type)
        op = new_op(cls, operands, [_floats(shape)], {key: to_attribute(each) for key, each in attributes.items()}, {})
        insert_before(op, terminator_of(block))
        return op.result


def _constant(block: Block, array: Any) -> Value:
    insert_before(op := ops.Constant.of(Tensor.from_array(array)), terminator_of(block))
    return op.result


def _floats(shape: Sequence[int] | None) -> Attribute:
    return tensor_type(DType.FLOAT, None if shape is None else tuple(shape))


def _add_result(op: Operation, type_: Attribute) -> Value:
    op.results = Results([*op.results, OpResult(type_, op, len(op.results))])
    return op.results[-1]
