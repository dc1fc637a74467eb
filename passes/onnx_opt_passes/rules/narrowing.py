"""Computing only the positions that a Slice or a Gather reads."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import cast

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import MatchFailure, Mismatch, Unprofitable
from onnx_opt_passes.analysis.liveness import has_at_most_uses
from onnx_opt_passes.analysis.sizes.estimates import typical_size
from onnx_opt_passes.analysis.sizes.expressions import MAX_SIZE, Dim, product
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.demands import Demand, Needs, needs_of, taken
from onnx_opt_passes.rules.matching.slicing import (
    Bounds,
    axis_of,
    constant_bounds,
    narrowing_windows,
    sliced,
    starts_quantized_ops,
)

_MAX_SHARE = 0.5
_MAX_OPS = 512
"""The most ops that are narrowed in one step. The Slices that are left in front of them then move on."""


@rewrite(if_cheaper=True, late=True, rounds=True)
def compute_only_what_is_read(op: ops.Slice | ops.Gather, b: Builder) -> Value | None:
    """Slice(f(x, y)) -> f(Slice(x), y), for any ops f of which nothing else is read, and likewise for Gather

    The ops are elementwise ones, views, reductions, normalizations, products, convolutions and attention.
    """
    if not op.data.has_one_use():  # Only saves time
        return None
    for demand in _demands_of(op, b):
        if not (region := _Region(b, op, demand)).steps:  # Only saves time
            continue
        is_squeezed = b.rank(op.result) < b.rank(op.data)
        # Without a product to shorten, the saving depends too much on the real sizes to be worth more nodes.
        if region.cut_count() + is_squeezed > 1 and not b.work(region.steps).multiply_adds:
            raise Unprofitable("the model would have more nodes, and as many multiply-adds")
        narrow = region.rebuild()
        if isinstance(op, ops.Gather):
            return b.Squeeze(narrow, [demand.axis]) if is_squeezed else narrow
        return sliced(b, narrow, {axis: each for axis, each in narrowing_windows(op, b).items() if axis != demand.axis})
    return None


def _demands_of(op: ops.Slice | ops.Gather, b: Builder) -> Iterator[Demand]:
    """What `op` reads on each axis of which it reads at most half, the smallest share first."""
    shape = b.shape(op.data)

    def share(count: Dim, axis: int) -> float:
        return typical_size(count, b.sizes) / max(typical_size(shape[axis], b.sizes), 1)

    if isinstance(op, ops.Slice):
        windows = narrowing_windows(op, b)
        for axis, window in sorted(windows.items(), key=lambda each: share(each[1].count, each[0])):
            if share(window.count, axis) <= _MAX_SHARE:
                demand = Demand(axis, constant_bounds(b, shape[axis], window))
                # Some kernels refuse an empty tensor.
                if demand.is_at_an_end or b.sizes.is_positive(window.count):
                    yield demand
        return
    axis, count = axis_of(op, b), product(b.shape(op.indices))
    match b.shape(op.indices):
        case _ if share(count, axis) > _MAX_SHARE or not b.sizes.is_positive(count):
            return
        case () | (1,) if bounds := _bounds_of_index(b.content(op.indices)[0], shape[axis]):
            yield Demand(axis, bounds)
        case ():
            yield Demand(axis, b.Unsqueeze(op.indices, [0]))
        case (_,):
            yield Demand(axis, op.indices)


def _bounds_of_index(index: Dim, size: Dim) -> Bounds | None:
    if isinstance(index, int) and isinstance(size, int):
        return Bounds(index % size, index % size + 1, 1)
    number = -1 if index == size - 1 else index
    return Bounds(number, number + 1 or MAX_SIZE, 1) if isinstance(number, int) else None


class _Region:
    """The ops that exist only for what `root` reads, each with the part of its result that is needed."""

    def __init__(self, b: Builder, root: ops.Slice | ops.Gather, demand: Demand) -> None:
        self._b = b
        self._root = root.data, demand
        self.steps: dict[ops.Node, tuple[Demand, Needs]] = {}
        """Each op comes after all of its users."""
        self._demands: dict[Value, list[Demand]] = defaultdict(list)
        pending = [self._root]
        for value, each in pending:
            self._demands[value].append(each)
            op = value.owner
            if len(self.steps) == _MAX_OPS or not isinstance(op, ops.Node):  # Only saves time
                continue
            is_all_known = has_at_most_uses(value, len(self._demands[value]))
            if is_all_known and op.parent is root.parent:
                with suppress(MatchFailure):
                    pending += self._add(op, _union(self._demands[value]))

    def _add(self, op: ops.Node, demand: Demand) -> list[tuple[Value, Demand]]:
        if any(fusion.ends_in(op) for fusion in self._b.target.whole_fusions):
            raise Mismatch("the next optimizer only fuses the ops up to here if they compute all positions")
        needs = needs_of(self._b, op, demand)
        demands = [(op.operands[index], each) for index, each in needs.operands.items()]
        if any(starts_quantized_ops(value, self._b) for value, _ in demands):
            raise Mismatch("a Slice after DequantizeLinear would keep the target from fusing it")
        self.steps[op] = demand, needs
        return demands

    def cut_count(self) -> int:
        """How many Slices or Gathers the narrowed ops need in front of them."""
        inputs = (value for value in self._demands if value.owner not in self.steps)
        return sum(len({*self._demands[value]}) for value in inputs if not self._b.is_constant(value))

    def rebuild(self) -> Value:
        """Build the narrowed ops, and return the part that the root reads."""
        b = self._b
        parts: dict[tuple[Value, Demand], Value] = {}

        def part(value: Value, demand: Demand) -> Value:
            if (value, demand) not in parts:
                if step := self.steps.get(cast(ops.Node, value.owner)):
                    whole, _ = step
                    parts[value, demand] = taken(b, parts[value, whole], _within(whole, demand))
                else:
                    parts[value, demand] = taken(b, value, demand)
            return parts[value, demand]

        for op, (demand, needs) in reversed(self.steps.items()):
            operands = [*operands_of(op)]
            for index, each in needs.operands.items():
                operands[index] = part(operands[index], each)
            parts[op.results[0], demand], *others = needs.build(operands)
            for old, new in zip(op.results[1:], others):
                b.replace(old, new)
        return part(*self._root)


def _union(demands: Sequence[Demand]) -> Demand:
    """One demand that covers them all, as when a convolution and a residual connection read the same value."""
    if len({*demands}) == 1:
        return demands[0]
    runs = [run for demand in demands if (run := demand.run)]
    if len(runs) < len(demands) or len({demand.axis for demand in demands}) > 1:
        raise Mismatch("the users of a value read different parts of it")
    return Demand(demands[0].axis, Bounds(min(run.start for run in runs), max(run.stop for run in runs), 1))


def _within(whole: Demand, part: Demand) -> Demand:
    """Where the positions of `part` lie among those of `whole`, which is a union that covers it."""
    outer, inner = cast(range, whole.run), cast(range, part.run)
    return Demand(part.axis, Bounds(inner.start - outer.start, inner.stop - outer.start, 1))
