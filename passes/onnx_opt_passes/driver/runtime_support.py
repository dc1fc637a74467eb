"""Whether runtimes implement an op for given element types. The specification allows far more than they do."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from onnx_dialect.dtypes import DType
from onnx_dialect.operation import Node

_UNIVERSAL = (DType.FLOAT, DType.FLOAT16)
"""An op without a kernel is expanded into others; and float16 is computed as float where it has none."""


def is_implemented(op: Node, opset: int, dtypes: Sequence[DType]) -> bool:
    """Judged by ONNX Runtime's CPU kernels. An unknown element type passes only where a kernel takes all."""
    return bool(op.domain) or _is_implemented(type(op), opset, tuple(dtypes))


@cache
def _is_implemented(cls: type[Node], opset: int, dtypes: tuple[DType, ...]) -> bool:
    from onnx_opt_passes.targets.onnxruntime_kernels import KERNELS

    schema = cls.schema(opset)
    kernels = [types for first, last, types in KERNELS.get(cls.op_type, ()) if first <= schema.version <= last]
    if not kernels:
        return not dtypes or dtypes[0] in _UNIVERSAL or cls.op_type.endswith("OrEqual")
    for index, dtype in enumerate(dtypes):
        parameter = schema.operand(index)
        taken = {name for types in kernels for name in types.get(parameter.variable or "", "").split()}
        if not taken or parameter.fixed_dtype or str(dtype) in taken or (dtype is DType.FLOAT16 and "float" in taken):
            continue
        if dtype or not (parameter.is_optional or "string" in taken):
            return False
    return True
