"""Checking an op's operands and results against a schema."""

from __future__ import annotations

from collections.abc import Iterator

from xdsl.dialects.builtin import NoneType
from xdsl.ir import Operation

from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.schemas import Parameter, Schema
from onnx_dialect.types import is_onnx_type, is_tensor, schema_spelling


def value_faults(op: Operation, schema: Schema) -> Iterator[str]:
    operands = operands_of(op)
    for what, values, counts in (
        ("operands", operands, schema.operand_counts),
        ("results", op.results, schema.result_counts),
    ):
        if len(values) not in counts:
            most = "or more" if counts[-1] > 1 << 20 else f"to {counts[-1]}"
            yield f"needs {counts[0]}{f' {most}' if len(counts) > 1 else ''} {what}, not {len(values)}"
    bound: dict[str, str] = {}
    for index, value in enumerate(operands):
        yield from _type_faults("operand", value, schema.operand(index), bound)
    for index, value in enumerate(op.results):
        yield from _type_faults("result", value, schema.result(index), bound)


def _type_faults(what: str, value: Value, parameter: Parameter, bound: dict[str, str]) -> Iterator[str]:
    if type(value.type) is NoneType:
        if not parameter.is_optional and not (what == "result" and parameter.is_variadic):
            yield f"needs {what} '{parameter.name}'"
    elif (spelling := schema_spelling(value.type)) is None:
        if not is_onnx_type(value.type):
            yield f"has {what} '{parameter.name}' of type {value.type}, which ONNX lacks"
    elif spelling not in parameter.types:
        yield f"does not take {spelling} as {what} '{parameter.name}'"
    # Sequences may disagree, so that --infer-sequence-types gets to repair them.
    elif parameter.variable and is_tensor(value.type) and bound.setdefault(parameter.variable, spelling) != spelling:
        yield f"needs {what} '{parameter.name}' to be {bound[parameter.variable]}, not {spelling}"
