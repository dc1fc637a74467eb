"""Element types that an op, or the target's kernel for it, only has in other opsets."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from onnx_dialect import ops, traits
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch
from onnx_dialect.op_groups import OpGroup, group_with
from onnx_dialect.operation import is_absent
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.element_types import is_lossless
from onnx_opt_passes.transforms.conversion.idioms import cast
from onnx_opt_passes.transforms.conversion.patterns.precision import element_type
from onnx_opt_passes.transforms.conversion.respelling import newest_form

_HALVES = (DType.FLOAT16, DType.BFLOAT16)
_WIDER = (DType.UINT8, DType.INT32, DType.INT64, DType.FLOAT, DType.DOUBLE)

_ORDER_ONLY: OpGroup = (
    *group_with(traits.Selecting, traits.View, traits.Comparison, traits.IndexReduction),
    *(ops.Concat, ops.Pad, ops.Where, ops.Trilu, ops.DepthToSpace, ops.SpaceToDepth, ops.Sign, ops.NonZero),
    *(ops.Min, ops.Max, ops.Clip, ops.ReduceMin, ops.ReduceMax, ops.MaxPool, ops.TopK),
)
"""These only move and compare integers, so any type that holds them all gives the same."""
_WRAPPING: OpGroup = (
    *(ops.Add, ops.Sub, ops.Mul, ops.Div, ops.Mod, ops.Neg, ops.Abs, ops.MatMul, ops.CumSum, ops.CumProd),
    *(ops.GatherND, ops.ScatterND),
)
"""These give the same in a wider integer type, once the Cast back has dropped the upper bits."""


def _is_taken(op: ops.Node, b: Builder, dtypes: Sequence[DType]) -> bool:
    """Whether the opset and the target have an op of this name for operands of these types."""
    spelled = ops.class_for(op.domain, op.op_type, opset := b.opsets[op.domain])
    if spelled is None or b.target.objection_to(spelled, opset):
        return False
    schema = spelled.schema(opset)
    dtypes = tuple(dtypes[: schema.operand_counts[-1]])
    is_valid = all(not dtype or f"tensor({dtype})" in schema.operand(index).types for index, dtype in enumerate(dtypes))
    return is_valid and b.target.has_kernel(spelled, opset, dtypes)


def _computed_in(op: ops.Node, b: Builder, dtypes: Sequence[DType]) -> list[Value | None]:
    inputs, attributes = newest_form(op, b)
    for index, (value, dtype) in enumerate(zip(operands_of(op), dtypes)):
        inputs[index] = value if dtype is b.dtype(value) else b.Cast(value, to=dtype)
    results = [*b.build(op.newest_spelling(), inputs, attributes, op.result_count)]
    if isinstance(op, ops.ReduceMin | ops.ReduceMax) and b.may_be_empty(op.data, slice(None)):
        results = [_within_bounds(b, results[0], b.dtype(op.data))]
    return [
        None if is_absent(old) else cast(b, new, b.dtype(old))  # Only saves time, since nothing reads such a result.
        for old, new in zip(op.results, results)
    ]


def _within_bounds(b: Builder, extreme: Value, dtype: DType) -> Value:
    """The extreme of no integers is the bound of their type, and the wider type has another."""
    return extreme if dtype.is_float else b.Clip(extreme, *dtype.bounds)


@rewrite(on=[cls for cls in ops.NODE_CLASSES if not cls.region_names and cls not in (ops.BitCast, ops.CastLike)])
def widen_floats(op: ops.Node, b: Builder) -> Replacement:
    """An op on float16 or bfloat16 -> the op on float, between Casts"""
    present = [*map(b.dtype, operands_of(op))]
    wider = [DType.FLOAT if dtype in _HALVES else dtype for dtype in present]
    if _is_taken(op, b, present) or not _is_taken(op, b, wider):
        return None
    return _computed_in(op, b, wider)


@rewrite(on=[*_ORDER_ONLY, *_WRAPPING])
def widen_integers(op: ops.Node, b: Builder) -> Replacement:
    """An op on integers or booleans -> the op on a type that holds them all, between Casts"""
    present = [*map(b.dtype, operands_of(op))]
    if _is_taken(op, b, present):
        return None
    variables = [op.schema().operand(index).variable for index in range(len(present))]
    for variable, dtype in dict.fromkeys(zip(variables, present)):
        for wide in _WIDER:
            wider = [wide if each == variable and old else old for each, old in zip(variables, present)]
            is_exact = is_lossless(dtype, wide) and (wide.is_integer or isinstance(op, _ORDER_ONLY))
            if is_exact and _is_taken(op, b, wider):
                return _computed_in(op, b, wider)
    return None


@rewrite
def unify_power_types(op: ops.Pow, b: Builder) -> Replacement:
    """Pow(x, y) of other types than one float type -> Pow in a float type that holds both, between Casts"""
    base, exponent = element_type(b, op.X), element_type(b, op.Y)
    if base.is_integer and base.bits == 64:
        raise Mismatch("no float type holds every power of an int64")
    is_small = b.is_constant(op.Y) and bool((b.array(op.Y).astype(np.float32) == b.array(op.Y)).all())
    fits_float = base in (DType.FLOAT, *_HALVES) and (is_small or is_lossless(exponent, DType.FLOAT))
    common = DType.FLOAT if fits_float else DType.DOUBLE
    return cast(b, b.Pow(cast(b, op.X, common), cast(b, op.Y, common)), base)
