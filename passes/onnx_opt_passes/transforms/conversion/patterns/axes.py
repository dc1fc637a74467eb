"""Measuring, cutting and regrouping axes whose sizes may be 0, or only known when the model runs."""

from collections.abc import Collection, Sequence
from functools import reduce

import numpy as np

from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.analysis.shapes.facts import as_ints, normal_axis
from onnx_opt_passes.analysis.sizes.expressions import MAX_SIZE
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.permutations import is_identity

END = MAX_SIZE
"""The end of a Slice that takes the rest of an axis."""


def axis_from_front(b: Builder, value: Value, axis: int) -> int:
    """`axis` as a number from 0 on, which every opset takes. It stays as it is if the rank is not known."""
    shape = b.fact(value).shape
    return axis if shape is None else normal_axis(axis, len(shape))


def axes_from(b: Builder, x: Value, axis: int) -> list[int]:
    """`axis` and all later axes."""
    first = axis_from_front(b, x, axis)
    return [*range(first, 0 if first < 0 else b.rank(x))]


def shape_vector(b: Builder, value: Value) -> Value:
    static = b.fact(value).static_shape
    return b.Shape(value) if static is None else b.constant(static, DType.INT64)


def axis_size(b: Builder, value: Value, axis: int) -> Value:
    """The size of an axis, as a vector of one element."""
    sizes = b.static_sizes(value)
    if sizes is not None and (size := sizes[normal_axis(axis, len(sizes))]) is not None:
        return b.constant([size])
    return slice_axis(b, b.Shape(value), 0, axis, axis + 1 or END)


def positions(b: Builder, size: Value) -> Value:
    """The vector 0, 1, ... of a length that `axis_size` gave."""
    if b.is_constant(size):
        return b.constant(np.arange(b.array(size).item(), dtype=np.int64))
    return b.Range(0, b.Squeeze(size, [0]), 1)


def slice_axis(
    b: Builder, value: Value, axis: int, start: int | Value, end: int | Value, step: int | Value = 1
) -> Value:
    starts, ends, steps = ([each] if isinstance(each, int) else each for each in (start, end, step))
    return b.Slice(value, starts, ends, [axis], None if step == 1 else steps)


def unstack(b: Builder, value: Value, axis: int, count: int) -> Sequence[Value]:
    """`count` equal parts of `value`, which keep the axis."""
    return [value] if count == 1 else b.Split(value, axis=axis, results=count)


def transposed(b: Builder, value: Value, perm: Sequence[int]) -> Value:
    return value if is_identity(perm) else b.Transpose(value, perm=perm)


def with_unit_axes(b: Builder, value: Value, axes: Collection[int]) -> Value:
    return b.Unsqueeze(value, [*axes]) if axes else value


def split_axis(b: Builder, value: Value, axis: int, sizes: Sequence[int | Value]) -> Value:
    """`value` with axes of these sizes in place of `axis`. Only the first of them may be 0."""
    after = [size if isinstance(size, int) else 0 for size in b.shape(value)[axis + 1 :]]
    if not all(after):
        # A 0 in the target copies the size at the same position, so the later axes move to their positions first.
        value = with_unit_axes(b, value, range(axis + 1, axis + len(sizes)))
    return b.Reshape(value, _vector(b, [*[0] * axis, *sizes, *after]))


def merge_axes(b: Builder, value: Value, axis: int, count: int) -> Value:
    """`value` with one axis in place of `count` axes from `axis` on."""
    if count == 1:
        return value
    shape, end = b.shape(value), axis + count
    size = reduce(b.Mul, [axis_size(b, value, each) for each in range(axis, end)])
    if b.may_be_empty(value, slice(axis + 1, end)):
        # If the product is 0, the Reshape copies the size of the first axis. This Slice then makes that 0 too.
        value = slice_axis(b, value, axis, 0, size)
    after = as_ints(shape[end:])
    if after is not None and 0 not in after:
        return b.Reshape(value, _vector(b, [*[0] * axis, size, *after]))
    merged = b.Reshape(value, _vector(b, [*[0] * axis, size, *[1] * (count - 1), *[0] * len(shape[end:])]))
    return b.Squeeze(merged, [*range(axis + 1, end)])


def _vector(b: Builder, sizes: Sequence[int | Value]) -> Value:
    return b.Concat(*(b.constant([size]) if isinstance(size, int) else size for size in sizes), axis=0)
