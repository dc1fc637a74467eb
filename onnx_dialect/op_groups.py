"""Groups of ops that analyses and rules treat alike. Older spellings are subclasses, so `isinstance` covers them."""

from typing import TypeGuard

from onnx_dialect import ops

OpGroup = tuple[type[ops.Node], ...]


def spellings(group: OpGroup) -> frozenset[type]:
    """Every class in a group. For a large group, `type(op) in` this is much quicker than `isinstance`."""
    return frozenset(each for cls in group for each in (cls, *cls.__subclasses__()))


def is_among(op: object, classes: frozenset[type]) -> TypeGuard[ops.Node]:
    return type(op) in classes


UNARY: OpGroup = (
    *(ops.Abs, ops.Neg, ops.Sign, ops.Ceil, ops.Floor, ops.Round, ops.Reciprocal, ops.Sqrt, ops.Erf),
    *(ops.Exp, ops.Expm1, ops.Log, ops.Log1p, ops.Not, ops.BitwiseNot, ops.IsInf, ops.IsNaN),
    *(ops.Sin, ops.Cos, ops.Tan, ops.Asin, ops.Acos, ops.Atan),
    *(ops.Sinh, ops.Cosh, ops.Tanh, ops.Asinh, ops.Acosh, ops.Atanh),
    *(ops.Relu, ops.LeakyRelu, ops.ThresholdedRelu, ops.Elu, ops.Celu, ops.Selu, ops.Gelu, ops.Shrink),
    *(ops.Sigmoid, ops.HardSigmoid, ops.HardSwish, ops.Swish, ops.Mish, ops.Softplus, ops.Softsign),
    *(ops.Cast, ops.Clip),
)
"""Each element of the result depends only on the same element of the first operand, and on scalars."""

COMPARISONS: OpGroup = (ops.Equal, ops.Less, ops.LessOrEqual, ops.Greater, ops.GreaterOrEqual)

BROADCASTING: OpGroup = (
    *(ops.Add, ops.Sub, ops.Mul, ops.Div, ops.Mod, ops.Pow, ops.Min, ops.Max, ops.Sum, ops.Mean, ops.Where),
    *(ops.And, ops.Or, ops.Xor, ops.BitwiseAnd, ops.BitwiseOr, ops.BitwiseXor, ops.BitShift),
    *COMPARISONS,
)
"""Elementwise over all operands, which broadcast against each other."""

REDUCTIONS: OpGroup = (
    *(ops.ReduceSum, ops.ReduceMean, ops.ReduceProd, ops.ReduceMin, ops.ReduceMax),
    *(ops.ReduceL1, ops.ReduceL2, ops.ReduceSumSquare, ops.ReduceLogSum, ops.ReduceLogSumExp),
)

VIEWS: OpGroup = (ops.Reshape, ops.Squeeze, ops.Unsqueeze, ops.Flatten)
"""The first operand's elements in the same order, under another shape."""

RANDOM: OpGroup = (
    *(ops.RandomNormal, ops.RandomNormalLike, ops.RandomUniform, ops.RandomUniformLike),
    *(ops.Bernoulli, ops.Multinomial),
)
