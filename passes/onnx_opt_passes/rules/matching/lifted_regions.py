"""Connected ops on sequences [N, C, L] that can work on images of one row, [N, C, 1, L], instead."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from xdsl.ir import Block, Operation

from onnx_dialect import labels, ops, traits
from onnx_dialect.fast_ir import Value, operands_of, producers_of, users_of
from onnx_dialect.match_failure import MatchFailure, Mismatch
from onnx_dialect.op_groups import REDUCTIONS, UNARY, VIEWS, classes_with
from onnx_dialect.operation import constant_of
from onnx_opt_passes.analysis.liveness import has_at_most_uses
from onnx_opt_passes.analysis.shapes.facts import Shape, as_ints
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.affine_maps import BatchNorm, is_inference
from onnx_opt_passes.rules.matching.layout_ops import data_operands
from onnx_opt_passes.rules.matching.reshaping import target_for

_ELEMENTWISE = classes_with(traits.Unary, traits.Broadcasting, traits.BroadcastsToFirst)
_LAYERS = classes_with(traits.Layer)
_NEW_AXIS = 2
_MANY_USES = 64
"""A value with more uses, such as a mask, is taken to have some both inside and outside a region."""


class _Form(NamedTuple):
    """How to run an op on images."""

    data: Sequence[Value]
    """The first operands, which get the new axis."""
    parameters: Sequence[Any]
    attributes: dict[str, Any]


def _lifted_form(op: ops.Node, b: Builder) -> _Form:
    data = data_operands(op)
    parameters = operands_of(op)[len(data) :]
    if {b.rank(op.result), max(map(b.rank, data))} != {3}:
        raise Mismatch("the op does not work on sequences")
    if type(op) in _LAYERS and b.must_stay_exact(op):
        raise Mismatch("the layer must keep its last bits, and so its kernel")
    if type(op) in _ELEMENTWISE or isinstance(op, ops.InstanceNormalization):
        return _Form(data, parameters, {})
    if isinstance(op, BatchNorm) and is_inference(op):
        return _Form(data, parameters, {})
    if isinstance(op, REDUCTIONS) and type(op) not in (ops.ReduceMax, ops.ReduceMin):
        return _Form(data, [[*map(_lifted_axis, b.reduced_axes(op))]], {})
    match op:
        case ops.Conv() | ops.ConvTranspose() if b.is_constant(op.W):
            return _Form([op.X, op.W], [op.B], _lifted_window(op))
        case ops.Concat() | ops.Split():
            return _Form(data, parameters, {"axis": _lifted_axis(op.axis)})
        case ops.Slice():
            starts, ends = op.operand("starts") or op.starts, op.operand("ends") or op.ends
            axes = op.axes or range(len(b.dims(op, "starts") or ()))
            return _Form(data, [starts, ends, [*map(_lifted_axis, axes)], op.operand("steps")], {})
        case ops.Pad():
            before, after = zip(*_inserted(b.pad_amounts(op), (0, 0)))
            if pads := as_ints(before + after):
                return _Form(data, [pads, op.operand("constant_value")], {})
    raise Mismatch(f"{op.op_type} has no form for images")


def _lifted_axis(axis: int) -> int:
    return (0, 1, 3)[axis]


def _inserted(items: Sequence[Any], new: Any) -> tuple[Any, ...]:
    """A shape, or another list by axis, with an entry for the new axis."""
    return *items[:-1], new, items[-1]


def _lifted_window(op: ops.Conv | ops.ConvTranspose) -> dict[str, Any]:
    of_one_row = {"kernel_shape": 1, "strides": 1, "dilations": 1, "output_padding": 0}
    if getattr(op, "output_shape", None):
        raise Mismatch("the ConvTranspose states its output shape")
    lifted = {name: (first, *own) for name, first in of_one_row.items() if (own := getattr(op, name, None))}
    return lifted | ({"pads": (0, op.pads[0], 0, op.pads[1])} if op.pads else {})


def _reached(starts: Iterable[Operation], step: Callable[[Operation], Iterable[Operation]]) -> list[Operation]:
    found = [*starts]
    seen = set(found)
    for op in found:
        new = dict.fromkeys(each for each in step(op) if each not in seen)
        seen.update(new)
        found += new
    return found


class Lifter:
    """Finds and rebuilds regions in one block."""

    def __init__(self, block: Block, b: Builder) -> None:
        self.block = block
        self.b = b
        self._forms: dict[Operation, _Form | None] = {}

    def _can_lift(self, op: Operation) -> bool:
        if op.parent is not self.block or not isinstance(op, ops.Node) or not operands_of(op):
            return False
        if op not in self._forms:  # Only saves time
            try:
                self._forms[op] = _lifted_form(op, self.b)
            except MatchFailure:
                self._forms[op] = None
        return self._forms[op] is not None

    def _form(self, op: Operation) -> _Form:
        form = self._forms[op]
        assert form is not None
        return form

    def _producers(self, op: Operation) -> Iterator[Operation]:
        return filter(self._can_lift, producers_of(self._form(op).data))

    def _users(self, op: Operation) -> Iterator[Operation]:
        return (user for result in op.results for user in users_of(result) if self._can_lift(user))

    def _neighbors(self, op: Operation) -> list[Operation]:
        return [*self._producers(op), *self._users(op)]

    # Choosing regions

    def connected_to(self, op: Operation) -> list[Operation]:
        """All the ops that could share a region with `op`."""
        return _reached(filter(self._can_lift, [op]), self._neighbors)

    def regions_around(self, seeds: Sequence[Operation]) -> Iterator[dict[Operation, None]]:
        """Disjoint regions of the seeds, the ops on the paths between them, and the neighbors that cost nothing."""
        between = set(_reached(seeds, self._users)) & set(_reached(seeds, self._producers))
        taken = set(between)
        for seed in seeds:
            if seed in between:  # Only saves time, since another region has the seed otherwise.
                core = _reached([seed], lambda op: filter(between.__contains__, self._neighbors(op)))
                between.difference_update(core)
                yield self._extended(core, taken)

    def _extended(self, core: list[Operation], taken: set[Operation]) -> dict[Operation, None]:
        """Take in each neighbor that adds no view, such as the activation that a runtime fuses with the last Conv."""
        region, pending = dict.fromkeys(core), [*core]
        for member in pending:
            for op in self._neighbors(member):
                if op in taken:
                    continue
                before = self._views_for([op], region)
                region[op] = None
                # A view in front of a unary op is no better than one after it, and would hide its operand from rules.
                leads_in = isinstance(op, UNARY) and operands_of(op)[0].owner not in region
                if self._views_for([op], region) + leads_in > before:
                    del region[op]
                else:
                    taken.add(op)
                    pending.append(op)
        return region

    def touches_image(self, op: Operation) -> bool:
        """Whether `op` reads a view of an image, or its result is viewed as one."""
        return any(map(self._image_behind, self._form(op).data)) or any(map(self._images_of, op.results))

    def _image_behind(self, value: Value) -> Value | None:
        """The operand of the view that computes `value`, if it has the new axis already."""
        source = value.owner.operands[0] if isinstance(value.owner, VIEWS) else None
        return source if source and self.b.fact(source).shape == self._lifted_shape(value) else None

    def _images_of(self, value: Value) -> list[Value]:
        """The views of `value` that only add the new axis."""
        views = [user for user in users_of(value) if isinstance(user, VIEWS)]
        return [each.result for each in views if self.b.fact(each.result).shape == self._lifted_shape(value)]

    def _lifted_shape(self, value: Value) -> Shape:
        shape = self.b.shape(value)
        return (*shape[:-1], 1, *shape[-1:])

    def added_nodes(self, region: Collection[Operation]) -> int:
        """How many more views the model would have. This may be negative."""
        return self._views_for(region, region)

    def _views_for(self, some: Iterable[Operation], region: Collection[Operation]) -> int:
        """The views that come and go on the region's border, for the values that `some` ops read or compute."""
        values = {value for op in some for value in (*self._form(op).data, *op.results)}
        return sum((self._exit_views if each.owner in region else self._entry_views)(each, region) for each in values)

    def _entry_views(self, value: Value, region: Collection[Operation]) -> int:
        inside = [user in region for user in users_of(value)] if has_at_most_uses(value, _MANY_USES) else [True, False]
        if not any(inside) or constant_of(value) or self.b.rank(value) < 2:
            return 0
        if self._image_behind(value):
            return -all(inside)
        if isinstance(view := value.owner, VIEWS) and all(inside):
            return not self._is_one_view(self.b.fact(view.operands[0]).shape, self._lifted_shape(value))
        return 1

    def _exit_views(self, value: Value, region: Collection[Operation]) -> int:
        images, shape = self._images_of(value), self._lifted_shape(value)
        needs_view = any(
            not (isinstance(user, VIEWS) and self._is_one_view(shape, self.b.fact(user.result).shape))
            for user in users_of(value)
            if user not in region
        )
        return needs_view - len(images)

    def _is_one_view(self, source: Shape | None, shape: Shape | None) -> bool:
        """Whether two views that lead from `source` to `shape` will merge."""
        return shape is not None and as_ints(target_for(self.b, source, shape)) is not None

    # Rewriting

    def rebuild(self, region: Collection[Operation], root: Operation) -> dict[Value, Value]:
        """Build the region on images. Returns replacements for the results of `root`, and for those read outside."""
        b, lifted, replacements = self.b, dict[Value, Value](), dict[Value, Value]()
        sources = {op: [each for each in self._producers(op) if each in region] for op in region}
        for op in TopologicalSorter(sources).static_order():
            assert isinstance(op, ops.Node)
            data, parameters, attributes = self._form(op)
            lifted |= {value: self._entering(value) for value in dict.fromkeys(data) if value not in lifted}
            with b.before(op):
                new = b.like(op, *(lifted[value] for value in data), *parameters, **attributes).owner
                assert isinstance(new, Operation)
                new.location = op.location
                if labels.NODE_NAME in op.attributes:
                    new.attributes[labels.NODE_NAME] = op.attributes[labels.NODE_NAME]
                for old, result in zip(op.results, new.results):
                    lifted[old] = result
                    replacements |= dict.fromkeys(self._images_of(old), result)
                    if op is root or any(user not in region for user in users_of(old)):  # Only saves time
                        replacements[old] = b.Squeeze(result, [_NEW_AXIS])
        return replacements

    def _entering(self, value: Value) -> Value:
        """A value from outside the region, with the new axis. A vector or a scalar broadcasts as it is."""
        b, rank = self.b, self.b.rank(value)
        if rank < 2:
            return value
        if image := self._image_behind(value):
            return image
        is_local = value.owner.parent is self.block  # The parent of an argument's owner is a region.
        place = value.owner.next_op if is_local else self.block.first_op  # type: ignore[union-attr]
        assert place is not None
        with b.before(place):
            if tensor := constant_of(value):
                return b.constant(tensor.reshaped(_inserted(tensor.shape, 1)))
            return b.Unsqueeze(value, [rank - 1])
