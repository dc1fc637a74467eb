"""The heads of attention: how exporters repeat them, and how they split them from the hidden axis."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, operands_of, users_of
from onnx_dialect.match_failure import MatchFailure, Mismatch
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.analysis.shapes.facts import normal_axis
from onnx_opt_passes.analysis.sizes.expressions import Dim
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.permutations import keeps_order, perm_of, permute
from onnx_opt_passes.rules.matching.reshaping import reshaped, reshaped_by, target_for
from onnx_opt_passes.rules.matching.size_vectors import SizeBuilder

HEADS_AND_POSITIONS = (0, 2, 1, 3)
"""The permutation between (batch, heads, positions, size) and (batch, positions, heads, size), in both directions."""


def unrepeated(value: Value, b: Builder, are_equal: Callable[[Dim, Dim], bool] = operator.eq, axis: int = 1) -> Value:
    """The value whose heads `value` repeats in the order 0, 0, 1, 1, ..., or else `value` itself."""
    shape = b.shape(value)
    heads = shape[axis]
    if not isinstance(heads, int) or heads < 2:
        return value

    def has_shape(other: Value, *middle: Dim) -> bool:
        """Whether `other` is like `value`, with these sizes in place of the heads."""
        sizes, wanted = b.shape(other), (*shape[:axis], *middle, *shape[axis + 1 :])
        return len(sizes) == len(wanted) and all(map(are_equal, sizes, wanted))

    match op := value.owner:
        case ops.Transpose(data):
            source = unrepeated(data, b, are_equal, perm_of(op, b)[axis])
            return value if source is data else b.like(op, source)
        case ops.Expand(source) if has_shape(source, 1):
            return source
        case ops.Concat() if len({*op.inputs}) == 1 and has_shape(op.inputs[0], 1):
            return op.inputs[0]
        case ops.Gather(source, indices) if b.is_constant(indices):
            if isinstance(groups := b.shape(source)[axis], int):
                repeats = [group for group in range(groups) for _ in range(heads // groups)]
                picked = normal_axis(op.axis, b.rank(source)), b.array(indices).tolist()
                return source if picked == (axis, repeats) else value
        case ops.Reshape(wide) if isinstance(repeat := wide.owner, ops.Expand | ops.Concat) and b.rank(wide) > axis:
            narrow, *copies = repeat.inputs if isinstance(repeat, ops.Concat) else [repeat.input]
            groups = b.shape(wide)[axis]
            if not isinstance(groups, int) or not groups or any(each is not narrow for each in copies):
                return value
            if has_shape(wide, groups, heads // groups) and has_shape(narrow, groups, 1):
                source = operands_of(view)[0] if isinstance(view := narrow.owner, VIEWS) else narrow
                return source if has_shape(source, groups) else b.Squeeze(narrow, [axis + 1])
    return value


def in_shape(b: Builder, value: Value, shape: Sequence[Dim], near: Sequence[Value] = ()) -> Value:
    """`value` reshaped. Sizes that no earlier value holds are read from it and from the values in `near`."""
    try:
        return reshaped(b, value, shape)
    except MatchFailure:
        target = SizeBuilder(b, [value, *near]).vector(target_for(b, b.shape(value), tuple(shape)))
        return reshaped_by(b, value, target, tuple(shape))


def is_merged_again(value: Value, b: Builder) -> bool:
    """Whether each user of `value` moves its heads back behind its positions, perhaps after a Cast."""
    return all(
        is_merged_again(user.result, b)
        if isinstance(user, ops.Cast)
        else isinstance(user, ops.Transpose) and perm_of(user, b) == HEADS_AND_POSITIONS
        for user in users_of(value)
    )


class HeadMerger:
    """Gives tensors of (batch, heads, positions, size) as (batch, positions, hidden), where that copies nothing."""

    def __init__(self, b: Builder, normal: Callable[[Dim], Dim]) -> None:
        self._b = b
        self._normal = normal

    def merged(self, value: Value, head_axis: int = 1) -> Value:
        """With a `head_axis` of 2, `value` is (batch, positions, heads, size)."""
        b, op, shape = self._b, value.owner, self._b.shape(value)
        size = self.number(shape[3])
        match op:
            case ops.Transpose(data) if perm_of(op, b) == HEADS_AND_POSITIONS:
                return self.merged(data, HEADS_AND_POSITIONS[head_axis])
            case ops.Cast(data):
                return b.like(op, self.merged(data, head_axis))
            case ops.Expand(data) if b.shape(data)[1:] == shape[1:]:
                batch = SizeBuilder(b, [op.shape]).vector([(1, 1, 1, 1, *b.content(op.shape))[-4], 1, 1])
                return b.Expand(self.merged(data, head_axis), batch)
            case ops.Split() if normal_axis(op.axis, 4) == head_axis:
                widths = [self.number(heads) * size for heads in b.split_sizes(op)]
                parts = b.Split(self.merged(op.input, head_axis), widths, axis=2, results=len(widths))
                return parts[op.results.index(value)]
        if head_axis == 1 and not keeps_order(HEADS_AND_POSITIONS, shape):
            raise Mismatch("the heads of an operand are not split from its hidden axis")
        batch_size, positions, heads, _ = permute(shape, HEADS_AND_POSITIONS) if head_axis == 1 else shape
        wanted = (batch_size, positions, self.number(heads) * size)
        source = operands_of(op)[0] if isinstance(op, VIEWS) else value
        if [*map(self._normal, b.fact(source).shape or ())] == [*map(self._normal, wanted)]:
            return source
        return b.Reshape(value, [0, 0, wanted[2]]) if head_axis == 2 else in_shape(b, value, wanted)

    def number(self, size: Dim) -> int:
        if not isinstance(number := self._normal(size), int) or not number:
            raise Mismatch("the number or the size of the heads is not a positive constant")
        return number
