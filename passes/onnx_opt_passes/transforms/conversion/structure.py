"""What an opset asks of the parts of a function that no pattern rewrites: constants, outputs and unknown ops."""

from __future__ import annotations

from typing import NamedTuple

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from onnx_dialect import labels, model, ops
from onnx_dialect.fast_ir import Value, operands_of, walk
from onnx_dialect.proto.exporter import node_attributes
from onnx_dialect.structure import AS_NODE
from onnx_dialect.types import SeqType, schema_spelling


class Obstacle(NamedTuple):
    op: Operation
    reason: str


def structural_obstacles(function: FuncOp, opset: int) -> list[Obstacle]:
    is_lowered, obstacles = opset < model.opsets_of(function).get("", 0), []
    for op in walk(function.body.block):
        if isinstance(op, ops.Custom) and _clashes_with_standard_op(op, opset):
            obstacles.append(Obstacle(op, f"it is not a standard op, and opset {opset} has another op of that name"))
        elif is_lowered and isinstance(op, ops.Terminator) and not _can_copy_outputs(op, opset):
            obstacles.append(Obstacle(op, f"it passes on a value of a type that Identity lacks in opset {opset}"))
        elif is_lowered and type(op) is ops.Constant and model.is_local(function) and not _can_be_node(op, opset):
            obstacles.append(Obstacle(op, f"a function cannot hold such a constant in opset {opset}"))
    return obstacles


def respell_constants(function: FuncOp, opset: int) -> None:
    """A short form such as `value_ints` becomes a tensor, and what no Constant node can hold an initializer."""
    for op in (op for op in walk(function.body.block) if type(op) is ops.Constant):
        if op.tensor and not _has_spelling(op, opset):
            op.properties = {"value": op.tensor}
        if not _can_be_node(op, opset):
            op.attributes.pop(AS_NODE, None)
            op.attributes.pop(labels.NODE_NAME, None)


def _clashes_with_standard_op(op: ops.Custom, opset: int) -> bool:
    """Runtimes had some ops before ONNX did. With the same attributes, such an op is taken to be ONNX's."""
    standard = None if op.domain else ops.class_for("", op.op_type, opset)
    return standard is not None and not node_attributes(op).keys() <= standard.schema(opset).attributes.keys()


def _can_copy_outputs(terminator: ops.Terminator, opset: int) -> bool:
    """The exporter copies an output that no node of its graph makes, or that is listed twice. It can copy sequences."""
    seen: set[Value] = set()
    for value in operands_of(terminator):
        is_copied = value in seen or value.owner.parent is not terminator.parent
        if is_copied and not isinstance(value.type, SeqType) and not _can_make(ops.Identity, value, opset):
            return False
        seen.add(value)
    return True


def _can_be_node(op: ops.Constant, opset: int) -> bool:
    return _can_make(ops.Constant, op.result, opset) and bool(op.tensor or _has_spelling(op, opset))


def _can_make(cls: type[ops.Node], value: Value, opset: int) -> bool:
    spelling = schema_spelling(value.type)
    return spelling is None or spelling in cls.schema(opset).results[0].types


def _has_spelling(op: ops.Constant, opset: int) -> bool:
    return op.properties.keys() <= op.schema(opset).attributes.keys()
