"""Adapting each op that the batch passes to its new size."""

from __future__ import annotations

from xdsl.ir import Block, Operation

from onnx_dialect import labels, ops
from onnx_dialect.building import Unavailable
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, erase_op, insert_before, new_op, replace_uses, walk
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.op_groups import BROADCASTING, VIEWS
from onnx_dialect.types import UNKNOWN
from onnx_opt_passes.analysis.shapes.facts import NO_ELEMENTS, normal_axes, normal_axis
from onnx_opt_passes.transforms.surgery.rebatching.arranging import Arranger, Size
from onnx_opt_passes.transforms.surgery.rebatching.places import Obstacle, Place, last_place
from onnx_opt_passes.transforms.surgery.rebatching.signatures import has_sizes, signature_of
from onnx_opt_passes.transforms.surgery.rebatching.tracing import Step, Trace


def rewrite(block: Block, trace: Trace, size: int | str, source: Value) -> None:
    """An open size is read from the input `source`. Ops that are no longer needed stay behind."""
    _Rewriter(trace).run(block, size, source)


class _Rewriter:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.known = trace.known
        self.b = Arranger(trace.known, trace.batch)

    def run(self, block: Block, size: int | str, source: Value) -> None:
        b, originals = self.b, [*walk(block)]
        if isinstance(size, int):
            b.new = size
        elif b.has(ops.Shape):  # A model of classical machine learning may lack the standard ops, and then needs none.
            b.new = b.Gather(b.Shape(source), b.vector([self.trace.places[source].axis]))
        self._insert_before(originals[0])
        # Users come before their producers, so that they still see the original operands and their facts.
        for op in reversed(originals):
            if step := self.trace.steps.get(op):
                try:
                    replacement = self._adapt(op, step)
                except (Unavailable, MatchFailure) as reason:
                    advice = "; convert the model with --opset first" * isinstance(reason, Unavailable)
                    raise Obstacle(op, f"cannot be adapted to another batch: {reason}{advice}") from None
                self._insert_before(op)
                if replacement is not None:
                    _replace(op, replacement)

    def _insert_before(self, anchor: Operation) -> None:
        for op in self.b.built:
            insert_before(op, anchor)
        self.b.built.clear()

    def _adapt(self, op: Operation, step: Step) -> Value | None:
        """Change the op in place, or return what replaces it."""
        if isinstance(op, ops.Shape | ops.Size):
            return self._old_shape(op)
        if isinstance(op, VIEWS):
            return self._view(op, step.operands[0], step.results[0])
        operands = [*op.operands]
        for index, place in step.operands.items():
            operands[index] = self._placed(operands[index], place, may_broadcast=isinstance(op, BROADCASTING))
        if step.lifted:
            assert isinstance(op, ops.Node)
            return self._lowered(self._lifted(op, operands, step), op.result, step.lifted, step.results[0])
        if isinstance(op, ops.Slice):
            return self._slice(op, operands[0], step.results[0].axis)
        if isinstance(op, ops.Expand):
            from_end = step.results[0].axis - len(self.known.shape(op.result))
            target = self.b.entries(op.shape)
            if -from_end <= len(target) and target[from_end] != 1:
                target[from_end] = 1
                operands[1] = self.b.vector(target)
        elif isinstance(op, ops.Resize) and has_sizes(op, self.known):
            operands[3] = self._resize_sizes(op, operands[0], step.results[0].axis)
        op.operands = operands
        return None

    def _item_sizes(self, value: Value) -> list[Size]:
        return self.b.item_sizes(value, self.known.shape(value), self.trace.places[value])

    def _old_sizes(self, value: Value) -> list[Size]:
        item, place = self._item_sizes(value), self.trace.places[value]
        return item if place.is_extra else self.b.with_batch(item, place, self.b.old)

    def _placed(self, value: Value, wanted: Place, may_broadcast: bool) -> Value:
        place = self.trace.places.get(value)
        if place == wanted or self.known.fact(value).element is NO_ELEMENTS:
            return value
        if place is None:
            return self.b.repeated(value, wanted, may_broadcast)
        return self.b.moved(value, self._item_sizes(value), self.known.shape(value), place, wanted)

    def _old_shape(self, op: ops.Shape | ops.Size) -> Value:
        """What is computed from sizes must not change, since each item is to give what it gave before."""
        b, sizes = self.b, self._old_sizes(op.data)
        if isinstance(op, ops.Size):
            return b.Gather(b.vector([b.product(sizes)]), b.constant(0))
        return b.vector(sizes[op.start : op.end])

    def _view(self, op: ops.Node, source: Place, place: Place) -> Value | None:
        b, data = self.b, op.operands[0]
        before = self.known.shape(data)
        if not source.is_extra and not place.is_extra and not isinstance(op, ops.Reshape):
            if isinstance(op, ops.Flatten):
                if place.axis == (source.axis >= (op.axis if op.axis >= 0 else op.axis + len(before))):
                    return None
            elif place.axis == (kept := self._kept_axes(op)).get(source.axis):
                # Without a list of axes, a Squeeze would also take a new batch of 1.
                is_open = isinstance(op, ops.Squeeze) and not self.known.ints(op, "axes")
                squeezed = [axis for axis in range(len(before)) if axis not in kept]
                return None if not is_open else b.Squeeze(data, squeezed) if squeezed else b.Identity(data)
        if place.is_extra:
            return b.Reshape(data, [-1])
        target = self._target(op, source, place)
        if not isinstance(b.new, int) and all(isinstance(size, int) and size > 0 for size in target):
            target[place.axis] = -1
        elif target[place.axis] != -1:
            target[place.axis] = b.times(b.over(target[place.axis], b.old), b.new)
        return (
            b.Reshape(data, b.vector(target), allowzero=op.allowzero or None)
            if isinstance(op, ops.Reshape)
            else b.reshaped(data, target)
        )

    def _kept_axes(self, op: ops.Node) -> dict[int, int]:
        """Where a Squeeze or an Unsqueeze puts each axis that it keeps."""
        (before,), (after,) = (signature := signature_of(op, self.known)).operands.values(), signature.results
        return {axis: after.index(label) for axis, label in enumerate(before) if label is not None}

    def _target(self, op: ops.Node, source: Place, place: Place) -> list[Size]:
        """The original view as the target of a Reshape, in which no 0 copies the size of one of the batch's axes."""
        old = self._old_sizes(op.operands[0])
        if isinstance(op, ops.Flatten):
            return [self.b.product(old[: op.axis]), self.b.product(old[op.axis :])]
        if not isinstance(op, ops.Reshape):
            sizes = {new: old[axis] for axis, new in self._kept_axes(op).items()}
            return [sizes.get(axis, 1) for axis in range(len(self.known.shape(op.result)))]
        target = self.b.entries(op.shape)
        for axis, size in enumerate(self.known.shape(op.result)):
            if isinstance(size, int) and size:
                target[axis] = size
            elif target[axis] == 0 and not op.allowzero and axis in (source.axis, place.axis):
                target[axis] = old[axis]
        return target

    def _slice(self, op: ops.Slice, data: Value, axis: int) -> Value | None:
        """A Slice that names the batch's axis takes all of it."""
        b, count = self.b, len(self.known.dims(op, "starts") or ())
        axes = normal_axes(self.known.ints(op, "axes") or range(count), len(self.known.shape(op.data)))
        if axis not in axes:
            op.operands[0] = data
            return None
        if not (others := [index for index, each in enumerate(axes) if each != axis]):
            return b.Identity(data)
        if op.operand("starts") is None:
            return b.Slice(data, *([each[index] for index in others] for each in (op.starts, op.ends, axes)))
        dtype = self.known.fact(op.operands[1]).dtype
        starts, ends = (b.Gather(each, b.vector(others)) for each in op.operands[1:3])
        steps = self.known.ints(op, "steps") or [1] * count
        return b.Slice(data, starts, ends, *(b.constant([each[at] for at in others], dtype) for each in (axes, steps)))

    def _resize_sizes(self, op: ops.Resize, data: Value, axis: int) -> Value:
        b, rank = self.b, len(self.known.shape(op.X))
        sizes = zip(normal_axes(op.axes or range(rank), rank), b.entries(op.operands[3]))
        return b.vector([b.times(b.over(size, b.old), b.new) if each == axis else size for each, size in sizes])

    def _lifted(self, op: ops.Node, operands: list[Value], step: Step) -> Value:
        """The op on operands that have an extra axis."""
        b = self.b
        if step.indices is not None:
            operands[1] = b.constant(step.indices)
            for index, place in step.operands.items():
                value, shape = operands[index], self.known.shape(op.operands[index])
                operands[index] = b.moved(value, b.item_sizes(value, shape, place), shape, place, last_place(shape))
        if isinstance(op, ops.GatherND) and 1 in step.operands:
            return b.GatherND(*operands, batch_dims=op.batch_dims + 1)
        for index in step.operands if isinstance(op, (*BROADCASTING, ops.Expand, ops.MatMul)) else ():
            if (missing := len(self.known.shape(op.result)) - len(self.known.shape(op.operands[index]))) > 0:
                operands[index] = b.Unsqueeze(operands[index], [*range(1, 1 + missing)])
        if not isinstance(op, ops.Gather):
            return b.add(new_op(type(op), operands, [UNKNOWN], {**op.properties}, {}))[0]
        rank, depth = len(self.known.shape(op.data)), len(self.known.shape(op.indices))
        data, indices = operands
        axis = normal_axis(op.axis, rank) + 1
        if 1 not in step.operands:
            return b.Gather(data, indices, axis=axis)
        # Only a GatherND takes other indices for each item, and it indexes the axis after the batch.
        data = b.Transpose(data, perm=[0, axis, *range(1, axis), *range(axis + 1, rank + 1)])
        picked = b.GatherND(data, b.Unsqueeze(b.Cast(indices, to=DType.INT64), [depth + 1]), batch_dims=1)
        skipped = range(depth + 1, depth + axis)
        return b.Transpose(picked, perm=[0, *skipped, *range(1, depth + 1), *range(depth + axis, depth + rank)])

    def _lowered(self, lifted: Value, original: Value, extra: Place, place: Place) -> Value:
        """`lifted` stands for `original` with an extra axis, which goes to `place`."""
        b, shape = self.b, self.known.shape(original)
        if place.is_extra:
            return lifted
        shape = tuple(
            size // b.old if axis == place.axis and isinstance(size, int) else size for axis, size in enumerate(shape)
        )
        actual, offset = b.Shape(lifted), int(extra.axis == 0)
        item = [
            size if isinstance(size, int) else b.Gather(actual, b.vector([axis + offset]))
            for axis, size in enumerate(shape)
        ]
        return b.moved(lifted, item, shape, extra, place)


def _replace(op: Operation, replacement: Value) -> None:
    """The replacement takes over the names that users know."""
    new = replacement.owner
    assert isinstance(new, Operation)
    labels.set_result_labels(new, [labels.Label(labels.value_name(op.results[0]))])
    if labels.NODE_NAME in op.attributes and not isinstance(new, ops.Constant):
        new.attributes[labels.NODE_NAME] = op.attributes[labels.NODE_NAME]
    replace_uses(op.results[0], replacement)
    erase_op(op)
