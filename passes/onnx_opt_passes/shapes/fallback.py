"""ONNX's own inference, for the ops that have none here."""

from __future__ import annotations

from typing import TYPE_CHECKING

import onnx

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.linking import operands_of
from onnx_dialect.operation import constant_of
from onnx_dialect.proto.inference import infer_with_onnx
from onnx_dialect.proto.types import export_type
from onnx_dialect.types import ELEMENT_TYPES, without_shape
from onnx_opt_passes.shapes.expressions import Dim
from onnx_opt_passes.shapes.facts import Fact, Result

if TYPE_CHECKING:
    from onnx_opt_passes.shapes.analysis import Analysis


def infer_by_onnx(op: ops.Node, known: Analysis) -> list[Result | Fact]:
    """Symbolic sizes go in under made-up names, and come back out where ONNX passes them on."""
    names: dict[Dim, str] = {}
    types = []
    for operand in operands_of(op):
        fact, proto = known.fact(operand), onnx.TypeProto()
        types.append(proto)
        if not fact.dtype:
            export_type(without_shape(operand.type), proto)
            continue
        stated = [n if isinstance(n, int) else names.setdefault(n, f"d{len(names)}") for n in fact.shape or ()]
        proto.CopyFrom(onnx.helper.make_tensor_type_proto(fact.dtype, None if fact.shape is None else stated))
    values = [tensor if tensor and not tensor.is_large else None for tensor in map(constant_of, operands_of(op))]
    dims = {name: dim for dim, name in names.items()}

    def result(tensor: onnx.TypeProto.Tensor) -> Result:
        shape = [dim.dim_value if dim.HasField("dim_value") else dims.get(dim.dim_param) for dim in tensor.shape.dim]
        dtype = DType(tensor.elem_type) if tensor.elem_type in ELEMENT_TYPES else None
        return Result(shape if tensor.HasField("shape") else None, None, dtype or None)

    return [result(proto.tensor_type) for proto in infer_with_onnx(op, known.opsets, types, values)]
