"""Which positions of its operands an op needs in order to compute some positions of its result."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from onnx_dialect import ops, traits
from onnx_dialect.fast_ir import Value, operands_of, users_of
from onnx_dialect.match_failure import MatchFailure, Mismatch
from onnx_dialect.op_groups import REDUCTIONS, VIEWS, classes_with
from onnx_dialect.operation import is_absent
from onnx_opt_passes.analysis.shapes.computing import kernel_windows
from onnx_opt_passes.analysis.shapes.facts import as_ints, normal_axis
from onnx_opt_passes.analysis.sizes.expressions import MAX_SIZE, Dim, Function, arguments_of, product
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.affine_maps import is_inference
from onnx_opt_passes.rules.matching.elementwise_trees import data_operands, is_elementwise
from onnx_opt_passes.rules.matching.permutations import perm_of
from onnx_opt_passes.rules.matching.reshaping import reshaped, reshaped_by, target_for
from onnx_opt_passes.rules.matching.size_vectors import SizeBuilder
from onnx_opt_passes.rules.matching.slicing import Bounds, axis_of, narrowing_windows, slice_of

_ALLOWZERO_OPSET = 14
_FIRST = Bounds(0, 1, 1)
_LAST = Bounds(-1, MAX_SIZE, 1)
_INDEX_REDUCTIONS = classes_with(traits.IndexReduction)


class Demand(NamedTuple):
    """Some positions on one axis of a value. There is at least one, unless the axis is empty."""

    axis: int
    positions: Bounds | Value
    """The bounds of a Slice, or the vector of indices of a Gather. On a static axis, bounds count from the front."""

    def on(self, axis: int) -> Demand:
        return Demand(axis, self.positions)

    @property
    def run(self) -> range | None:
        """The positions, if they are consecutive and count from the front."""
        match self.positions:
            case Bounds(start, end, 1) if 0 <= start < end < MAX_SIZE:
                return range(start, end)
        return None

    @property
    def is_at_an_end(self) -> bool:
        """Whether these are the first or the last few, so that taking them leaves an axis of size 1 as it is."""
        match self.positions:
            case Bounds(start, end, 1):
                return start == 0 < end or (start < 0 and end == MAX_SIZE)
        return False


def taken(b: Builder, value: Value, demand: Demand) -> Value:
    if isinstance(demand.positions, Bounds):
        return slice_of(b, value, {demand.axis: demand.positions})
    return b.Gather(value, demand.positions, axis=demand.axis)


class Needs(NamedTuple):
    operands: Mapping[int, Demand]
    """What is needed of each operand, by its index. The others are needed in full."""
    build: Callable[[Sequence[Value]], Sequence[Value]]
    """Builds the op's results from operands that hold just that."""


def needs_of(b: Builder, op: ops.Node, demand: Demand) -> Needs:
    """What `op` needs for this part of its first result. Raises a `MatchFailure` if it needs all of its operands."""
    axis, rank = demand.axis, b.rank(op.results[0])
    if isinstance(op, ops.Attention):
        return _attention(b, op, demand)
    if len(op.results) != 1:
        raise Mismatch("the op has several results")
    match op:
        case _ if is_elementwise(op):
            return _same_op(b, op, _broadcast(b, op, demand, range(len(data_operands(op)))))
        case ops.LayerNormalization() | ops.RMSNormalization() if axis < normal_axis(op.axis, rank):
            return _same_op(b, op, _broadcast(b, op, demand, range(len(op.operands))))
        case ops.BatchNormalization() if axis != 1 and is_inference(op):
            return _same_op(b, op, {0: demand})
        case ops.Softmax() | ops.LogSoftmax() | ops.Concat() if axis != normal_axis(op.axis, rank):
            return _same_op(b, op, dict.fromkeys(range(len(op.operands)), demand))
        case ops.SoftmaxV11() | ops.LogSoftmaxV11() if axis < normal_axis(op.axis, rank):
            return _same_op(b, op, {0: demand})
        case ops.Transpose():
            return _same_op(b, op, {0: demand.on(perm_of(op, b)[axis])})
        case _ if isinstance(op, REDUCTIONS) or type(op) in _INDEX_REDUCTIONS:
            return _reduction(b, op, demand)
        case _ if isinstance(op, VIEWS):
            return _view(b, op, demand)
        case ops.Slice():
            return _slice(b, op, demand)
        case ops.Gather():
            return _gather(b, op, demand)
        case ops.MatMul() | ops.MatMulInteger():
            return _mat_mul(b, op, demand)
        case ops.Gemm():
            transposed = int(bool(op.transB if axis else op.transA))
            bias = _broadcast(b, op, demand, range(2, len(op.operands)))
            return _same_op(b, op, {axis: demand.on(axis ^ transposed), **bias})
        case ops.Conv():
            return _convolution(b, op, demand)
        case ops.RotaryEmbedding() if axis == rank - 2:
            tables = [3] if op.position_ids else [1, 2]
            return _same_op(b, op, {0: demand, **_lined_up(b, op, demand, dict.fromkeys(tables, 1))})
    raise Mismatch("the op needs all positions of this axis")


def _same_op(b: Builder, op: ops.Node, operands: Mapping[int, Demand], **attributes: Any) -> Needs:
    properties = op.properties | attributes
    return Needs(operands, lambda new: b.build(op.newest_spelling(), new, properties, op.result_count))


def _broadcast(b: Builder, op: ops.Node, demand: Demand, indices: Sequence[int]) -> dict[int, Demand]:
    """The demands on operands whose last axes line up with those of the result."""
    from_end = demand.axis - b.rank(op.results[0])
    return _lined_up(b, op, demand, {index: b.rank(op.operands[index]) + from_end for index in indices})


def _lined_up(b: Builder, op: ops.Node, demand: Demand, axes: Mapping[int, int]) -> dict[int, Demand]:
    """The demands on these axes of operands, which broadcast to the demanded one. A negative axis is a missing one."""
    sizes = {index: b.shape(op.operands[index])[axis] for index, axis in axes.items() if axis >= 0}
    if not demand.is_at_an_end and not set(sizes.values()) <= {1, b.shape(op.results[0])[demand.axis]}:
        raise Mismatch("an operand may or may not be broadcast along the axis")
    return {index: demand.on(axes[index]) for index, size in sizes.items() if size != 1}


def _reduction(b: Builder, op: Any, demand: Demand) -> Needs:
    rank = b.rank(op.data)
    reduced = [normal_axis(op.axis, rank)] if type(op) in _INDEX_REDUCTIONS else b.reduced_axes(op)
    axis = demand.axis if op.keepdims else [axis for axis in range(rank) if axis not in reduced][demand.axis]
    if axis in reduced:
        raise Mismatch("the op reduces the axis")
    return _same_op(b, op, {0: demand.on(axis)})


def _view(b: Builder, op: ops.Node, demand: Demand) -> Needs:
    """A view passes on a demand for an axis that it keeps."""
    source, shape = b.shape(operands_of(op)[0]), b.shape(op.result)
    before, (size, *after) = shape[: demand.axis], shape[demand.axis :]
    kept = (
        axis
        for axis, own in enumerate(source)
        if own == size and (product(source[:axis]) == product(before) or product(source[axis + 1 :]) == product(after))
    )
    if (axis := next(kept, None)) is None:
        return _end_of_merged_axis(b, op, demand)

    def build(new: Sequence[Value]) -> list[Value]:
        data, *target = new
        narrow = (*before, b.shape(data)[axis], *after)
        try:
            return [reshaped(b, data, narrow)]
        except MatchFailure:
            entries = narrow if b.opset >= _ALLOWZERO_OPSET else target_for(b, b.shape(data), narrow)
            return [reshaped_by(b, data, SizeBuilder(b, [*target, data]).vector(entries), narrow)]

    return Needs({0: demand.on(axis)}, build)


def _end_of_merged_axis(b: Builder, op: ops.Node, demand: Demand) -> Needs:
    """A Reshape from `[broadcast(n, m), length, ...]` to `[n, -1, ...]` may merge rows, but keeps their two ends."""
    source, shape = b.shape(operands_of(op)[0]), b.shape(op.result)
    if not isinstance(op, ops.Reshape) or demand not in (Demand(1, _FIRST), Demand(1, _LAST)) or len(source) < 2:
        raise Mismatch("the view splits the axis or merges it with another")
    is_multiple = shape[0] in (1, source[0], *(arguments_of(source[0], Function.BROADCAST) or ()))
    if not is_multiple or b.entries(op.shape)[1] != -1 or product(source[2:]) != product(shape[2:]):
        raise Mismatch("the Reshape may regroup the rows")
    return Needs({0: demand}, lambda new: [taken(b, b.like(op, *new), demand)])


def _slice(b: Builder, op: ops.Slice, demand: Demand) -> Needs:
    if demand.axis not in b.slice_windows(op):
        return _same_op(b, op, {0: demand})
    windows, run = narrowing_windows(op, b), demand.run
    if [*windows] != [demand.axis] or not run:
        raise Mismatch("the two selections cannot be combined")
    if (window := as_ints(windows[demand.axis])) is None or window[2] != 1:
        raise Mismatch("the Slice does not take a static run of positions")
    start = window[0]
    return Needs({0: Demand(demand.axis, Bounds(start + run.start, start + run.stop, 1))}, lambda new: new[:1])


def _gather(b: Builder, op: ops.Gather, demand: Demand) -> Needs:
    axis, index_rank = axis_of(op, b), b.rank(op.indices)
    if axis <= demand.axis < axis + index_rank:
        return _same_op(b, op, {1: demand.on(demand.axis - axis)})
    return _same_op(b, op, {0: demand if demand.axis < axis else demand.on(demand.axis - index_rank + 1)})


def _mat_mul(b: Builder, op: ops.MatMul | ops.MatMulInteger, demand: Demand) -> Needs:
    from_end = demand.axis - b.rank(op.result)
    if min(b.rank(op.A), b.rank(op.B)) < 2:
        raise Mismatch("an operand of the product is a vector")
    operands = _broadcast(b, op, demand, {-2: [0], -1: [1]}.get(from_end, [0, 1]))
    zero_points = (op.operands[index + 2] for index in operands if index + 2 < len(op.operands))
    if any(not is_absent(each) and product(b.shape(each)) != 1 for each in zero_points):
        raise Mismatch("the operand has more than one zero point")
    return _same_op(b, op, operands)


def _convolution(b: Builder, op: ops.Conv, demand: Demand) -> Needs:
    if demand.axis == 0:
        return _same_op(b, op, {0: demand})
    if demand.axis == 1 and op.group == 1:
        return _same_op(b, op, dict.fromkeys([1, 2] if op.B else [1], demand.on(0)))
    kernel = as_ints(b.shape(op.W)[2:])
    if demand.axis == 1 or not kernel or op.auto_pad.startswith("SAME"):
        raise Mismatch("the convolution has groups, or its windows are not known")
    windows, spatial = kernel_windows(op, kernel), demand.axis - 2
    if windows[spatial] == (1, 1, 0, 0):
        return _same_op(b, op, {0: demand})
    bounds, padding = _receptive_field(demand, b.shape(op.X)[demand.axis], *windows[spatial])
    paddings = [padding if axis == spatial else window[2:] for axis, window in enumerate(windows)]
    pads = [each[side] for side in (0, 1) for each in paddings]
    return _same_op(b, op, {0: Demand(demand.axis, bounds)}, **({"pads": pads} if op.pads else {}))


def _receptive_field(
    demand: Demand, size: Dim, extent: int, stride: int, before: int, after: int
) -> tuple[Bounds, tuple[int, int]]:
    """The positions that the demanded windows cover, and how much of the padding on either side."""
    if (run := demand.run) and isinstance(size, int):
        start, end = run.start * stride - before, (run.stop - 1) * stride + extent - before
        if start < size and end > 0:
            return Bounds(max(start, 0), min(end, size), 1), (max(-start, 0), max(end - size, 0))
    match demand.positions:
        case Bounds(start, _, _) if demand.is_at_an_end and start < 0 and (stride, before, after) == (1, 0, 0):
            return Bounds(start - extent + 1, MAX_SIZE, 1), (0, 0)
    raise Mismatch("it is not known which positions the windows cover")


def _attention(b: Builder, op: ops.Attention, demand: Demand) -> Needs:
    """Each query is answered on its own, unless the op works out a mask from the query's position."""
    if demand.axis != b.rank(op.Q) - 2:
        raise Mismatch("the axis is not that of the queries")
    if op.nonpad_kv_seqlen or op.left_window_size >= 0 or op.right_window_size >= 0:
        raise Mismatch("the keys that a query sees depend on its position")
    # The cache does not depend on the queries, but the new op may stand after other ops.
    if len(op.results) > 3 or not all(
        isinstance(user, ops.Terminator) for each in op.results[1:] for user in users_of(each)
    ):
        raise Mismatch("other ops read the scores or the cache")
    length = b.shape(op.Q)[-2]
    last = Bounds(length - 1, length, 1) if isinstance(length, int) else _LAST
    if op.is_causal and (demand.positions != last or b.shape(op.K)[-2] != length):
        raise Mismatch("only the last query of a causal attention sees all keys")
    mask = _lined_up(b, op, demand, {3: b.rank(op.attn_mask) - 2}) if op.attn_mask else {}
    return _same_op(b, op, {0: demand, **mask}, is_causal=None)
