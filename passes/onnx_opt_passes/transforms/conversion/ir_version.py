"""The IR version that goes with a model's opset."""

from __future__ import annotations

from collections.abc import Iterator

import onnx
from xdsl.dialects.builtin import IntegerAttr, ModuleOp, i64
from xdsl.dialects.func import FuncOp

from onnx_dialect import labels, model
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import walk
from onnx_dialect.residue import restore
from onnx_dialect.schemas import ir_version_for
from onnx_dialect.types import OptType, SeqType, dtype_of

_WITHOUT_INITIALIZER_INPUTS = 4
"""Below this version, every initializer must also be an input, and is a constant nevertheless."""
_WITH_SPARSE_TENSORS = 6
_WITH_FUNCTIONS = 8
_WITH_ATTRIBUTE_DEFAULTS = 9
_WITH_OVERLOADS = 10
_WITH_CONTAINER: dict[type, int] = {SeqType: 6, OptType: 8}
_WITH_DTYPES_FROM = {
    DType.FLOAT8E4M3FN: 9,
    DType.UINT4: 10,
    DType.FLOAT4E2M1: 11,
    DType.FLOAT8E8M0: 12,
    DType.UINT2: 13,
    DType.FLOAT6E2M3: 14,
}
"""Element types are numbered in the order in which they were added."""


def update_ir_version(module: ModuleOp) -> None:
    """Give the model the oldest IR version that has all it uses, so that the tools of its opset's time load it."""
    needed = [ir_version_for(model.opsets_of(module)), _WITHOUT_INITIALIZER_INPUTS]
    needed += (version for function in model.functions_of(module) for version in _versions_needed_by(function))
    module.attributes[model.IR_VERSION] = IntegerAttr(max(needed), i64)


def _versions_needed_by(function: FuncOp) -> Iterator[int]:
    if model.is_local(function):
        yield _WITH_FUNCTIONS
        if restore(function.attributes.get(labels.EXTRA), onnx.FunctionProto()).attribute_proto:
            yield _WITH_ATTRIBUTE_DEFAULTS
        if model.function_key(function)[2]:
            yield _WITH_OVERLOADS
    body = [*walk(function.body.block)]
    if any("sparse_value" in op.properties for op in body):
        yield _WITH_SPARSE_TENSORS
    values = (*function.body.block.args, *(result for op in body for result in op.results))
    for type_ in {id(value.type): value.type for value in values}.values():
        yield _WITH_CONTAINER.get(type(type_), 0)
        yield from (version for first, version in _WITH_DTYPES_FROM.items() if dtype_of(type_) >= first)
