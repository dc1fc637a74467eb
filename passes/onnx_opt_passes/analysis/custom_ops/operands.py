"""Reading the operands and attributes of a custom op, which no schema has checked. A fault raises `Mismatch`."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch
from onnx_dialect.operation import is_absent
from onnx_opt_passes.analysis.custom_ops.declaration import Facts
from onnx_opt_passes.analysis.shapes.facts import Shape


def has_operand(op: ops.Custom, index: int) -> bool:
    return index < len(op.operands) and not is_absent(op.operands[index])


def operand(op: ops.Custom, index: int) -> Value:
    if not has_operand(op, index):
        raise Mismatch("an operand is missing")
    return op.operands[index]


def operand_shape(op: ops.Custom, facts: Facts, index: int, rank: int | None = None, min_rank: int = 0) -> Shape:
    shape = facts.shape(operand(op, index))
    if len(shape) < min_rank or rank not in (None, len(shape)):
        raise Mismatch("an operand has another rank than the op takes")
    return shape


def integer(op: ops.Custom, name: str, default: int | None = None) -> int:
    """In a local function, the attribute may be one that the caller chooses."""
    if not isinstance(value := op.attribute(name, default), int):
        raise Mismatch(f"'{name}' is not an integer")
    return value


def positive(op: ops.Custom, name: str, default: int | None = None) -> int:
    if (value := integer(op, name, default)) < 1:
        raise Mismatch(f"'{name}' is not positive")
    return value


def integers(op: ops.Custom, name: str) -> list[int]:
    """Empty if the attribute is absent."""
    values = op.attribute(name, ())
    if not isinstance(values, list | tuple) or not all(isinstance(value, int) for value in values):
        raise Mismatch(f"'{name}' is not a list of integers")
    return [*values]
