"""ONNX's own inference, for the ops that have none here."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain, repeat

import onnx

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import operands_of
from onnx_dialect.operation import constant_of, is_absent
from onnx_dialect.proto.inference import infer_with_onnx
from onnx_dialect.proto.types import export_type
from onnx_dialect.types import ELEMENT_TYPES, without_shape
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import Fact, Result
from onnx_opt_passes.analysis.sizes.expressions import Dim

_STAND_IN = 5040
"""A size that most head counts and block sizes divide."""


def infer_by_onnx(op: ops.Node, known: FactTable) -> list[Result | Fact]:
    """Symbolic sizes go in under made-up names, and come back out where ONNX passes them on."""
    names: dict[Dim, str] = {}
    found = _infer(op, known, lambda size: names.setdefault(size, f"d{len(names)}"))
    # For some ops ONNX computes with 0 in place of a name. Such a number changes when the names become numbers.
    checks = _infer(op, known, lambda _: _STAND_IN) if names else found
    dims = {name: dim for dim, name in names.items()}
    is_static = all(known.fact(each).static_shape is not None for each in operands_of(op) if not is_absent(each))

    def size(dim: onnx.TensorShapeProto.Dimension, check: onnx.TensorShapeProto.Dimension | None) -> Dim | None:
        if not dim.HasField("dim_value"):
            return dims.get(dim.dim_param)
        is_refuted = check is not None and check.dim_value != dim.dim_value
        return None if is_refuted or not (dim.dim_value or is_static) else dim.dim_value

    def result(tensor: onnx.TypeProto.Tensor, check: onnx.TypeProto.Tensor) -> Result:
        shape = [*map(size, tensor.shape.dim, chain(check.shape.dim, repeat(None)))]
        dtype = DType(tensor.elem_type) if tensor.elem_type in ELEMENT_TYPES else None
        return Result(shape if tensor.HasField("shape") else None, None, dtype or None)

    return [*map(result, found, checks)]


def _infer(op: ops.Node, known: FactTable, spell: Callable[[Dim], int | str]) -> list[onnx.TypeProto.Tensor]:
    types = []
    for operand in operands_of(op):
        fact, proto = known.fact(operand), onnx.TypeProto()
        types.append(proto)
        if not fact.dtype:
            export_type(without_shape(operand.type), proto)
            continue
        stated = [size if isinstance(size, int) else spell(size) for size in fact.shape or ()]
        proto.CopyFrom(onnx.helper.make_tensor_type_proto(fact.dtype, None if fact.shape is None else stated))
    values = [tensor if tensor and not tensor.is_large else None for tensor in map(constant_of, operands_of(op))]
    return [proto.tensor_type for proto in infer_with_onnx(op, known.opsets, types, values)]
