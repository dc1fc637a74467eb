"""ONNX Runtime 1.32 with its CPU kernels.

It runs Swish, Softplus, ReduceL1, ReduceL2, ReduceSumSquare and ReduceLogSum faster when they are written out, so no
rule recomposes those.
"""

from __future__ import annotations

from functools import cache

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.operation import has_integer_zero
from onnx_opt_passes.targets.harms import Defect, ValueFacts
from onnx_opt_passes.targets.onnxruntime_kernels import KERNELS
from onnx_opt_passes.targets.target import Behavior, Target

_OPSETS = range(7, 29)
_LAST_ATTENTION_KERNEL = 24


@cache
def _has_op(cls: type[ops.Node], opset: int) -> bool:
    """It expands an op without a kernel into its function body, if ONNX gives one."""
    if cls.domain:
        return True
    if cls is ops.Bernoulli:  # Its body draws from RandomUniformLike.
        return _has_op(ops.RandomUniformLike, opset)
    if cls is ops.SwiGLU:  # It does not expand the Swish in its body.
        return False
    schema = cls.schema(opset)
    # A kernel whose versions have no end serves only the version at which it starts.
    spans = (
        range(first, last + 1 if last in _OPSETS else first + 1) for first, last, _ in KERNELS.get(cls.op_type, ())
    )
    return schema.has_body or any(schema.version in span for span in spans)


@cache
def _has_kernel(cls: type[ops.Node], opset: int, dtypes: tuple[DType, ...]) -> bool:
    """An unknown element type passes only where a kernel takes every type."""
    if cls.domain:
        return True
    schema = cls.schema(opset)
    if cls is ops.Attention and schema.version > _LAST_ATTENTION_KERNEL:
        return False  # It would run the function body, which is slower than attention that is written out.
    kernels = [types for first, last, types in KERNELS.get(cls.op_type, ()) if first <= schema.version <= last]
    if not kernels:
        # An op without a kernel is expanded into its function body, whose ops may only have kernels for floats.
        return not dtypes or dtypes[0] in (DType.FLOAT, DType.FLOAT16) or cls.op_type.endswith("OrEqual")
    for index, dtype in enumerate(dtypes):
        parameter = schema.operand(index)
        taken = {name for types in kernels for name in types.get(parameter.variable or "", "").split()}
        is_computed_as_float = dtype is DType.FLOAT16 and "float" in taken
        if not taken or parameter.fixed_dtype or str(dtype) in taken or is_computed_as_float:
            continue
        if dtype or not (parameter.is_optional or "string" in taken):
            return False
    return True


def _divides_by_zero(op: ops.Div | ops.Mod, facts: ValueFacts) -> bool:
    return has_integer_zero(op.B)


def _has_empty_instances(op: ops.InstanceNormalization, facts: ValueFacts) -> bool:
    return facts.may_be_empty(op.input, slice(2, None))


def _is_double(op: ops.Node, facts: ValueFacts) -> bool:
    return facts.dtype(op.result) is DType.DOUBLE


def _interpolates_integers(op: ops.Resize, facts: ValueFacts) -> bool:
    return op.mode != "nearest" and facts.dtype(op.X).is_integer


def _lifting_gain(outputs: int, inputs: int, kernel: int, groups: int) -> float:
    """Only 2-D convolutions get the layout with blocks of up to 16 channels, which needs no copy of the windows."""
    if groups > 1 and (outputs, inputs) == (groups, 1):
        return 0.5 if groups % 4 == 0 else 0
    is_blocked = inputs % 4 == 0 if groups == 1 else inputs % 16 == outputs // groups % 16 == 0
    if min(outputs, inputs) < 16:
        return -0.1
    return 0.15 if is_blocked and kernel > 1 else 0


ONNXRUNTIME = Target(
    name="onnxruntime",
    release="ONNX Runtime 1.32",
    opsets=_OPSETS,
    has_op=_has_op,
    has_kernel=_has_kernel,
    defects=[
        Defect(ops.Div, _divides_by_zero, "does not load an integer division by a constant zero"),
        Defect(ops.Mod, _divides_by_zero, "does not load an integer division by a constant zero"),
        Defect(ops.InstanceNormalization, _has_empty_instances, "crashes on an empty instance"),
        Defect(ops.LogSoftmax, _is_double, "turns some NaN into numbers in a LogSoftmax of doubles"),
        Defect(ops.LogSoftmaxV11, _is_double, "turns some NaN into numbers in a LogSoftmax of doubles"),
        Defect(
            ops.Resize,
            _interpolates_integers,
            "interpolates integers in fixed point in one layout, and in float in the others",
            may_carry_over=False,
        ),
    ],
    behaviors=frozenset(Behavior) - {Behavior.NEEDS_NORMALIZATION_BIAS},
    lifting_gain=_lifting_gain,
    own_domains=frozenset({"com.microsoft"}),
)
