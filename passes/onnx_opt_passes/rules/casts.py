"""Conversions between element types."""

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.op_groups import COMPARISONS
from onnx_opt_passes.evaluation import evaluate
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.element_types import fill_value_of, in_narrower_type, is_lossless, is_ordinary
from onnx_opt_passes.targets.target import Behavior


def _can_skip_middle_type(source: DType, middle: DType, target: DType) -> bool:
    """Whether casting from `source` to `target` by way of `middle` gives the same as casting directly."""
    if not all(map(is_ordinary, (source, middle, target))):
        return False
    if source.is_integer and middle.is_float and not target.is_float:
        # An integer that is out of the target's range wraps around, while a float does not. But in a cast to bool,
        # only 0 becomes false, however the float was rounded.
        return target is DType.BOOL or (is_lossless(source, middle) and is_lossless(source, target))
    keeps_low_bits = source.is_integer and middle.is_integer and target.is_integer and target.bits <= middle.bits
    return keeps_low_bits or is_lossless(source, middle)


@rewrite
def drop_same_type_cast(op: ops.Cast | ops.CastLike, b: Builder) -> Value | None:
    """Cast(x) -> x, if the element type stays"""
    source = b.dtype(op.input)
    if source.is_float and source.bits <= 8:
        return None  # Saturation may still change an infinity.
    return op.input if source and source is b.dtype(op.result) else None


@rewrite
def resolve_cast_like(op: ops.CastLike, b: Builder) -> Value | None:
    """CastLike(x, y) -> Cast(x), if the element type of y is known"""
    target = b.dtype(op.target_type)
    return b.build(ops.Cast, [op.input], {**op.properties, "to": target})[0] if target else None


@rewrite
def fuse_casts(op: ops.Cast, b: Builder) -> Value | None:
    """Cast(Cast(x)) -> Cast(x), if the first loses nothing that the second keeps"""
    match op.input.owner:
        case ops.Cast(x, to=middle) if _can_skip_middle_type(b.dtype(x), middle, op.to):
            return x if b.dtype(x) is op.to else b.Cast(x, to=op.to)
    return None


@rewrite(if_cheaper=True)
def cast_fill_value(op: ops.Cast, b: Builder) -> Value | None:
    """Cast(ConstantOfShape(s, v)) -> ConstantOfShape(s, Cast(v))"""
    source = op.input.owner
    if not isinstance(source, ops.ConstantOfShape) or not is_ordinary(op.to):
        return None
    fill = evaluate(op, b.opsets, [fill_value_of(source)])
    return b.ConstantOfShape(source.input, value=fill[0]) if fill else None


@rewrite(if_cheaper=True)
def cast_where_arms(op: ops.Cast, b: Builder) -> Value | None:
    """Cast(Where(c, k, l)) -> Where(c, Cast(k), Cast(l)), for constants k and l"""
    match op.input.owner:
        case ops.Where(condition, x, y) if b.is_constant(x) and b.is_constant(y):  # Only saves time
            first, second = (evaluate(op, b.opsets, [b.array(arm)]) for arm in (x, y))
            return b.Where(condition, first[0], second[0]) if first and second else None
    return None


@rewrite(on=COMPARISONS, if_cheaper=True)
def compare_before_cast(op: ops.Node, b: Builder) -> Value | None:
    """Less(Cast(x), Cast(y)) -> Less(x, y), if the casts lose nothing; likewise with a constant, and for Equal etc."""
    for operand in operands_of(op):
        match operand.owner:
            case ops.Cast(x) if b.dtype(x) is DType.FLOAT16 and b.target.has(Behavior.COMPARES_FLOAT16_AS_FLOAT):
                continue
            case ops.Cast(x) if b.dtype(x) is not DType.BOOL:  # Booleans have no order.
                return b.like(op, *(in_narrower_type(b, each, b.dtype(x)) for each in operands_of(op)))
    return None
