"""The element types in which decompositions compute."""

import numpy as np

from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_opt_passes.rewriting.builder import Builder


def element_type(b: Builder, value: Value) -> DType:
    if not (dtype := b.dtype(value)):
        raise Unknown("the element type of an operand is not known")
    return dtype


def widened(b: Builder, value: Value) -> Value:
    """A 16-bit float as a float, for steps that would overflow or lose most of their digits. Other types stay."""
    return b.Cast(value, to=DType.FLOAT) if element_type(b, value) in (DType.FLOAT16, DType.BFLOAT16) else value


def lowest(dtype: DType) -> float:
    """The lowest finite number of a float type."""
    return float(np.nextafter(np.array(-np.inf, dtype.numpy), np.array(0, dtype.numpy)))


def scaled(b: Builder, value: Value, factor: float) -> Value:
    """`value` times the number that an attribute holds."""
    if element_type(b, value).is_integer and not float(factor).is_integer():
        raise Mismatch(f"it multiplies integers by {factor:g}, which is not a whole number")
    return value if factor == 1 else b.Mul(value, factor)
