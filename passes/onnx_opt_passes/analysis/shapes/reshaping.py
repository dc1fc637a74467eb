"""Inference for ops that read, make or change shapes."""

from __future__ import annotations

import math

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_dialect.operation import constant_of
from onnx_opt_passes.analysis.shapes.elementwise import broadcast_content, broadcast_shapes
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import MAX_CONTENT, TRACKED_DTYPES, Result, as_ints, normal_axes
from onnx_opt_passes.analysis.shapes.rearranging import rearranged
from onnx_opt_passes.analysis.shapes.registry import infers
from onnx_opt_passes.analysis.sizes.algebra import Impossible, Sizes, without_wrapping
from onnx_opt_passes.analysis.sizes.expressions import Atom, Dim, Expr, Function, Symbol, exact_quotient, product
from onnx_opt_passes.analysis.sizes.idle_broadcasts import learn_idle_broadcasts


@infers(ops.Shape, by_facts_alone=True)
def _shape(op: ops.Shape, known: FactTable) -> Result:
    shape = known.fact(op.data).shape
    if shape is None:
        return Result([None])
    sizes = shape[op.start : op.end]
    return Result([len(sizes)], sizes)


@infers(ops.Size)
def _size(op: ops.Size, known: FactTable) -> Result:
    shape = known.fact(op.data).shape
    return Result((), None if shape is None else [product(shape)])


def literal_size(sizes: Sizes, entry: Expr) -> Dim | None:
    """The size that a computed entry of a Reshape target stands for; `None` if it may be meant as 0 or -1.

    This is the one assumption that the optimizer makes: a size that the graph computes is meant literally.
    """
    size = without_wrapping(entry)
    if isinstance(size, int) or sizes.is_positive(size):
        return size if sizes.is_positive(size) else None
    if not all(symbol.is_size for symbol in size.symbols):
        return None  # It comes from data, and whoever supplies that may mean 0 or -1.
    if any(map(_is_flag, size.atoms())):
        return None  # A Where may pick 0 or -1 for what they mean.
    if sizes.at_most(0, size):
        return size
    grows = all(factor > 0 for monomial, factor in size.terms.items() if monomial)
    return size if grows else None


def _is_flag(atom: Atom) -> bool:
    if isinstance(atom, Symbol):
        return atom.bounds == DType.BOOL.bounds
    return atom.function in (Function.IS_ZERO, Function.IS_NONNEGATIVE)


@infers(ops.Reshape, by_facts_alone=True)
def _reshape(op: ops.Reshape, known: FactTable) -> Result:
    sizes, data = known.sizes, known.fact(op.data)
    target = known.entries(op.shape)
    shape: list[Dim | None] = []
    for axis, entry in enumerate(target):
        if isinstance(entry, Expr):
            if (size := literal_size(sizes, entry)) is not None:
                sizes.learn_equal(entry, size)
                sizes.learn_at_most(0, size)
            shape.append(size)
        elif entry == 0 and not op.allowzero:
            if data.shape is not None and axis >= len(data.shape):
                raise Impossible
            shape.append(None if data.shape is None else data.shape[axis])
        else:
            shape.append(None if entry is None or entry < 0 else entry)
    stated = [size for size in shape if size is not None]
    if data.shape is None or len(stated) < len(shape) - 1:
        return Result(shape)
    total, rest = product(data.shape), product(stated)
    if len(stated) == len(shape):
        # A computed 0 copies a size, so an empty tensor may pass with other counts than those stated.
        if op.allowzero or as_ints(target) or sizes.is_positive(rest):
            sizes.require_equal(total, rest)
        else:
            sizes.learn_equal(total, rest)
    elif rest != 0:
        axis = shape.index(None)
        if target[axis] == -1 and not op.allowzero:
            sizes.learn_at_most(1, rest)
        if target[axis] == -1 or sizes.is_positive(rest):
            is_certain = sizes.is_positive(rest)
            shape[axis] = sizes.divide_exactly(total, rest) if is_certain else exact_quotient(total, rest)
            # A later op may have settled the size by now, as a weight does with the width that merged heads have.
            if isinstance(open_size := shape[axis], Expr) and isinstance(settled := sizes.normal(open_size), int):
                learn_idle_broadcasts(sizes, total, rest * settled)
                sizes.learn_equal(total, rest * settled)
    return Result(shape, data.content)


@infers(ops.Flatten, by_facts_alone=True)
def _flatten(op: ops.Flatten, known: FactTable) -> Result:
    data = known.fact(op.input)
    if data.shape is None:
        return Result([1 if op.axis == 0 else None, None])
    if abs(op.axis) > len(data.shape):
        raise Impossible
    return Result([product(data.shape[: op.axis]), product(data.shape[op.axis :])], data.content)


@infers(ops.Squeeze, by_facts_alone=True)
def _squeeze(op: ops.Squeeze, known: FactTable) -> Result:
    shape, stated = known.shape(op.data), known.ints(op, "axes")
    if stated == ():
        raise Mismatch("runtimes and ONNX disagree on what an empty list of axes means")
    if stated is None:
        if not all(size == 1 or known.sizes.differ(size, 1) for size in shape):
            raise Unknown("it is unknown which sizes are 1")
        stated = tuple(axis for axis, size in enumerate(shape) if size == 1)
    axes = normal_axes(stated, len(shape))
    for axis in axes:
        known.sizes.require_equal(shape[axis], 1)
    return Result([size for axis, size in enumerate(shape) if axis not in axes], known.fact(op.data).content)


@infers(ops.Unsqueeze, by_facts_alone=True)
def _unsqueeze(op: ops.Unsqueeze, known: FactTable) -> Result:
    shape, axes = list(known.shape(op.data)), known.ints(op, "axes") or ()
    for axis in sorted(normal_axes(axes, len(shape) + len(axes))):
        shape.insert(axis, 1)
    return Result(shape, known.fact(op.data).content)


def _stated_sizes(known: FactTable, entries: list[Dim | None]) -> list[Dim | None]:
    for entry in entries:
        if isinstance(entry, int) and entry < 0:
            raise Impossible
        if entry is not None:
            known.sizes.learn_at_most(0, entry)
    return entries


@infers(ops.Expand, by_facts_alone=True)
def _expand(op: ops.Expand, known: FactTable) -> Result:
    data, target = known.fact(op.input), _stated_sizes(known, known.entries(op.shape))
    stated = tuple(known.fresh_size(op.shape, ("entry", axis)) if n is None else n for axis, n in enumerate(target))
    shape = broadcast_shapes(known.sizes, [known.shape(op.input), stated])
    static = as_ints(shape)
    is_small = data.content is not None and static is not None and math.prod(static) <= MAX_CONTENT
    return Result(shape, broadcast_content(data, static) if is_small and static is not None else None)


@infers(ops.Tile)
def _tile(op: ops.Tile, known: FactTable) -> Result:
    repeats = _stated_sizes(known, known.entries(op.repeats))
    if len(repeats) != len(known.shape(op.input)):
        raise Impossible
    pairs = zip(known.shape(op.input), repeats)
    return rearranged(op, known, [None if count is None else size * count for size, count in pairs])


@infers(ops.ConstantOfShape, by_facts_alone=True)
def _constant_of_shape(op: ops.ConstantOfShape, known: FactTable) -> Result:
    dtype = op.value.dtype if op.value else DType.FLOAT
    if known.fact(op.input).static_shape is None:
        return Result(dtype=dtype)
    shape = _stated_sizes(known, known.entries(op.input))
    static = as_ints(shape)
    is_small = static is not None and math.prod(static) <= MAX_CONTENT
    if op.value and op.value.size == 1 and dtype in TRACKED_DTYPES and static is not None and is_small:
        return Result(shape, [int(op.value.array().item())] * math.prod(static), dtype)
    return Result(shape, None, dtype)


@infers(ops.Range)
def _range(op: ops.Range, known: FactTable) -> Result:
    operands, sizes = (op.start, op.limit, op.delta), known.sizes
    contents = [known.fact(operand).content for operand in operands]
    if not all(contents):
        tensors = [tensor.array().reshape(()) for tensor in map(constant_of, operands) if tensor and tensor.size == 1]
        if len(tensors) < 3 or not tensors[2] or tensors[0].dtype.kind not in "if":
            return Result([None])
        # Implementations subtract in different precisions.
        spans = float(tensors[1]) - float(tensors[0]), float(tensors[1] - tensors[0])
        quotients = (span / float(tensors[2]) for span in spans)
        counts = {max(math.ceil(quotient), 0) if math.isfinite(quotient) else None for quotient in quotients}
        return Result([counts.pop() if len(counts) == 1 else None])
    start, limit, delta = (content[0] for content in contents if content)
    if delta == 0:
        raise Impossible
    if not isinstance(delta, int):
        return Result([None])
    count = sizes.max(sizes.ceil_div(limit - start if delta > 0 else start - limit, abs(delta)), 0)
    is_small = isinstance(count, int) and count <= MAX_CONTENT
    return Result([count], [start + delta * step for step in range(count)] if is_small else None)  # type: ignore[arg-type]
