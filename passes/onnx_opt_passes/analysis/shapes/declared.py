"""How much of a declared type is believed. Size names never are: exporters give one name to sizes that differ."""

from __future__ import annotations

from xdsl.ir import Attribute

from onnx_dialect.types import OptType, SeqType, dtype_of, is_tensor, shape_of
from onnx_opt_passes.analysis.shapes.facts import NOTHING, VARIES, Fact


def fact_of_type(type_: Attribute) -> Fact:
    """Everything that the type says."""
    if not is_tensor(type_):
        return NOTHING
    shape = shape_of(type_)
    return Fact(dtype_of(type_), None if shape is None else tuple(VARIES if size is None else size for size in shape))


def fact_of_input(type_: Attribute) -> Fact:
    """Runtimes refuse a tensor that does not have the declared sizes, but they do not look into sequences."""
    if isinstance(type_, OptType):
        return Fact(element=fact_of_input(type_.element))
    return fact_of_type(type_) if is_tensor(type_) else fact_of_unchecked_type(type_)


def fact_of_unchecked_type(type_: Attribute) -> Fact:
    """The element type and the rank. Sizes that nothing checks go stale when somebody changes the batch size."""
    if isinstance(type_, SeqType | OptType):
        return Fact(element=fact_of_unchecked_type(type_.element))
    dtype, shape, _, _ = fact_of_type(type_)
    # An empty list of sizes is often written where the shape is unknown.
    return Fact(dtype, (VARIES,) * len(shape) if shape else None)
