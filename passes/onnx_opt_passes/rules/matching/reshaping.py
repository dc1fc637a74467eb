"""Getting a value into a given shape with one op that is exact for empty tensors too."""

from __future__ import annotations

from collections.abc import Sequence

from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_opt_passes.analysis.shapes.facts import Shape, as_ints
from onnx_opt_passes.analysis.sizes.expressions import Dim, exact_quotient, product
from onnx_opt_passes.rewriting.builder import Builder

_ALLOWZERO_OPSET = 14


def reshaped(b: Builder, value: Value, shape: Sequence[Dim]) -> Value:
    """`value`'s elements under `shape`. Raises a `MatchFailure` if no earlier value holds the sizes needed."""
    shape = tuple(shape)
    if b.fact(value).shape == shape:
        return value
    if (view := unit_axes_view(b, value, shape) or constant_view(b, value, shape)) is not None:
        return view
    if (target := b.find(DType.INT64, [len(shape)], shape)) is None:
        raise Unknown("no earlier value holds the sizes for a Reshape target")
    return reshaped_by(b, value, target, shape)


def unit_axes_view(b: Builder, value: Value, shape: Shape) -> Value | None:
    """An Unsqueeze or a Squeeze, if adding or removing axes of size 1 gives `shape`."""
    if (source := b.fact(value).shape) is None:
        return None
    if axes := _unit_axes(shape, source):
        return b.Unsqueeze(value, axes)
    if axes := _unit_axes(source, shape):
        return b.Squeeze(value, axes)
    return None


def constant_view(b: Builder, value: Value, shape: Shape) -> Value | None:
    """A Reshape to a constant target, or a Flatten, if either gives `shape` in every run."""
    source = b.fact(value).shape
    if (target := as_ints(target_for(b, source, shape))) is not None and (0 not in shape or _copies(source, shape, 0)):
        return b.Reshape(value, target)
    if (static := as_ints(shape)) is not None and b.opset >= _ALLOWZERO_OPSET:
        return b.Reshape(value, static, allowzero=1)
    if source is None:
        return None
    if len(shape) != 2:  # Only saves time.
        return None
    cuts = (axis for axis in range(len(source) + 1) if (product(source[:axis]), product(source[axis:])) == shape)
    return next((b.Flatten(value, axis=axis) for axis in cuts), None)


def target_for(b: Builder, source: Shape | None, shape: Shape) -> list[Dim]:
    """A Reshape target for `shape` with as few sizes left to compute as 0 and -1 allow."""
    copied = {axis for axis, size in enumerate(source or ()) if axis < len(shape) and size == shape[axis]}
    dynamic = [axis for axis, size in enumerate(shape) if not isinstance(size, int)]
    target = [0 if axis in copied and axis in dynamic else size for axis, size in enumerate(shape)]
    for axis in reversed(dynamic):
        # Nothing can be inferred for -1 where another size is 0.
        if axis not in copied and all(map(b.sizes.is_positive, shape[:axis] + shape[axis + 1 :])):
            target[axis] = -1
            break
    return target


def reshaped_by(b: Builder, value: Value, target: Value, shape: Shape) -> Value:
    """Reshape `value` to `shape` by `target`, after checking that each 0 in it would copy the right size of `value`.

    The target may have been computed for another tensor. If it has a -1, the caller must know that its other sizes
    are not 0, or that the original model fails when they are.
    """
    source, entries = b.fact(value).shape or (), b.content(target)
    may_copy = [axis for axis, entry in enumerate(entries) if entry != -1 and not b.sizes.is_positive(entry)]
    if any(entry not in (0, -1, size) for entry, size in zip(entries, shape)):
        raise Unknown("a computed entry of the Reshape target may be 0 or -1 rather than a size")
    if all(axis < len(source) and _copy_is_right(entries[axis], source[axis], shape[axis]) for axis in may_copy):
        return b.Reshape(value, target)
    if entries != shape or b.opset < _ALLOWZERO_OPSET:
        raise Mismatch("a 0 in the Reshape target would copy the wrong size")
    return b.Reshape(value, target, allowzero=1)


def _copy_is_right(entry: Dim, copied: Dim, size: Dim) -> bool:
    """Whether a target's `entry` gives `size`, if it copies the size `copied` whenever it is 0.

    A constant 0 always copies. A computed multiple of `copied` is 0 only when `copied` is 0 too.
    """
    return copied == size or (entry != 0 and isinstance(exact_quotient(size, copied), int))


def _copies(source: Shape | None, shape: Shape, size: Dim) -> bool:
    """Whether `source` has `size` on each axis on which `shape` has it."""
    return source is not None and all(source[axis : axis + 1] == (size,) for axis, n in enumerate(shape) if n == size)


def _unit_axes(long: Shape, short: Shape) -> list[int]:
    """The axes of size 1 without which `long` is `short`; empty if there are none."""
    axes: list[int] = []
    for axis, size in enumerate(long):
        if short[axis - len(axes) : axis - len(axes) + 1] != (size,):
            if size != 1:
                return []
            axes.append(axis)
    return axes if len(long) - len(axes) == len(short) else []
