"""Rotary position embeddings that an exporter has written out.

The rotation is recomposed first. Other rules then absorb the lanes that it leaves alone, and the split into heads.
"""

from __future__ import annotations

from collections.abc import Sequence

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.analysis.shapes.facts import Shape
from onnx_opt_passes.analysis.shapes.indexing import Window
from onnx_opt_passes.analysis.sizes.expressions import Dim
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.permutations import perm_of
from onnx_opt_passes.rules.matching.reshaping import reshaped
from onnx_opt_passes.rules.matching.rotations import Selection, rotation_of
from onnx_opt_passes.rules.matching.size_vectors import SizeBuilder
from onnx_opt_passes.rules.matching.slicing import Part, parts_of, sliced

_SWAP_HEADS_AND_POSITIONS = (0, 2, 1, 3)


# The rule is late because only the ops after a rotation prove that its tables do not broadcast x.
@rewrite(on=(ops.Add, ops.Sub, ops.Concat, ops.Reshape), late=True, rounds=True)
def recompose_rotary_embedding(op: ops.Node, b: Builder) -> Value | None:
    """x * cos + Concat(-x[half:], x[:half]) * sin -> RotaryEmbedding(x, cos[:half], sin[:half])

    Any spelling is found that rotates pairs of lanes, whether those are neighbours or lie in the two halves.
    """
    if not b.has(ops.RotaryEmbedding) or not b.dtype(op.result).is_float:  # Only saves time
        return None
    shape = b.shape(op.result)
    if len(shape) not in (3, 4) or not (rotation := rotation_of(b, op.result)):
        return None
    *lead, width = shape
    heads_axis = _heads_axis(lead, {*rotation.cos.source.axes, *rotation.sin.source.axes})
    rows = [axis for axis in range(len(lead)) if axis != heads_axis]
    x = _taken(b, rotation.x, range(len(lead)))
    x, cos, sin = _broadcast(b, x, _taken(b, rotation.cos, rows), _taken(b, rotation.sin, rows), rows)
    if b.shape(x) != shape:
        raise Mismatch("an operand that is neither x nor a table may broadcast the result")
    interleaved = int(rotation.is_interleaved) or None
    if heads_axis == 1:
        return b.RotaryEmbedding(x, cos, sin, interleaved=interleaved)
    heads = lead[heads_axis] if heads_axis else 1
    assert isinstance(heads, int)
    x = reshaped(b, x, [*lead[:2], heads * width])
    return reshaped(b, b.RotaryEmbedding(x, cos, sin, interleaved=interleaved, num_heads=heads), shape)


def _heads_axis(lead: Sequence[Dim], table_axes: set[int]) -> int | None:
    """The axis along which the tables stay the same. There is none if only batch and sequence lead the rows."""
    if len(lead) == 2:
        return None
    if 1 not in table_axes:
        return 1
    if 2 not in table_axes and isinstance(lead[2], int) and lead[2]:
        return 2
    raise Mismatch("the angles differ between heads, or the number of heads is not known")


def _taken(b: Builder, selection: Selection, axes: Sequence[int]) -> Value:
    """The selected lanes as the last axis of a value whose other axes stand for these axes of the root."""
    (value, own_axes, lanes), positions, signs = selection
    sizes = [size for size in b.shape(value) if size != 1][: len(own_axes)]
    size_of = dict(zip(own_axes, sizes))
    if [*own_axes] != sorted(own_axes):  # Only saves time
        value = b.Transpose(
            reshaped(b, value, [*sizes, len(lanes)]), perm=[*map(own_axes.index, sorted(own_axes)), len(sizes)]
        )
    value = reshaped(b, value, [*(size_of.get(axis, 1) for axis in axes), len(lanes)])
    step = positions[1] - positions[0] if len(positions) > 1 else 1
    if step > 0 and positions == [*range(positions[0], positions[-1] + 1, step)]:
        value = sliced(b, value, {len(axes): Window(positions[0], len(positions), step)})
    else:
        value = b.Gather(value, positions, axis=-1)
    return b.Mul(value, b.constant(signs, b.dtype(value))) if -1 in signs else value


def _broadcast(b: Builder, x: Value, cos: Value, sin: Value, rows: Sequence[int]) -> tuple[Value, Value, Value]:
    """Expand x and the tables to each other's batch size and length, since RotaryEmbedding does not broadcast.

    The layers of a model share the expanded tables.
    """
    places = range(len(rows))

    def expanded(value: Value, axes: Sequence[int], other: Value, other_axes: Sequence[int]) -> Value:
        target: list[Dim] = [1] * b.rank(value)
        for axis, other_axis in zip(axes, other_axes):
            own, size = b.shape(value)[axis], b.shape(other)[other_axis]
            target[axis] = 1 if b.sizes.broadcast(own, size) == own else size
        return value if set(target) == {1} else b.Expand(value, SizeBuilder(b, [other]).vector(target))

    if b.shape(cos) != b.shape(sin):  # Only saves time
        cos, sin = b.Expand(cos, b.Shape(sin)), b.Expand(sin, b.Shape(cos))
    return expanded(x, rows, cos, places), expanded(cos, places, x, rows), expanded(sin, places, x, rows)


def _behind_view(value: Value) -> Value:
    return operands_of(value.owner)[0] if isinstance(value.owner, VIEWS) else value


@rewrite
def absorb_unrotated_lanes(op: ops.Concat, b: Builder) -> Value | None:
    """Concat(RotaryEmbedding(x[:n]), x[n:]) -> RotaryEmbedding(x, rotary_embedding_dim=n), along the last axis"""
    if len(op.inputs) != 2:
        return None
    front, rest = op.inputs
    rotary = _behind_view(front).owner
    if not isinstance(rotary, ops.RotaryEmbedding) or not (front.has_one_use() and rotary.result.has_one_use()):
        return None
    shape, axis, width = b.shape(op.result), b.rank(op.result) - 1, b.shape(front)[-1]
    rotated = rotary.X if front is rotary.result else _behind_view(rotary.X)
    if b.shape(front) != _shape_by_heads(b, rotary):
        return None
    first, second, size = _part(b, rotated), _part(b, rest), shape[-1]
    if not isinstance(width, int) or not isinstance(size, int) or size % 2:
        return None
    if first.axis != axis:  # Only saves time, since the last axis would be too short for the Slice below.
        return None
    if first.step != 1 or second != first._replace(start=first.start + width, length=size - width):
        return None
    x = sliced(b, first.source, {axis: Window(first.start, size, 1)})
    if b.rank(rotary.X) == 3:
        assert rotary.num_heads
        x = reshaped(b, x, [*shape[:2], rotary.num_heads * size])
    whole = b.like(rotary, x, *operands_of(rotary)[1:], rotary_embedding_dim=rotary.rotary_embedding_dim or width)
    return reshaped(b, whole, shape)


def _part(b: Builder, value: Value) -> Part:
    if not (parts := parts_of(value.owner, b)):
        raise Mismatch("an operand of the Concat is not a part of another value")
    return parts[value.owner.results.index(value)]  # type: ignore[union-attr]


def _shape_by_heads(b: Builder, op: ops.RotaryEmbedding) -> Shape:
    """The shape of `op`'s result, seen so that the last axis is one head."""
    shape = b.shape(op.X)
    if len(shape) != 3 or op.num_heads == 1:
        return shape
    if not op.num_heads:
        raise Unknown("the number of heads is not stated")
    return *shape[:2], op.num_heads, b.sizes.floor_div(shape[2], op.num_heads)


@rewrite
def rotate_before_head_split(op: ops.RotaryEmbedding, b: Builder) -> Value | None:
    """RotaryEmbedding(Transpose(Reshape(x))) -> Transpose(Reshape(RotaryEmbedding(x))), if they split x into heads

    Attention can then absorb the split.
    """
    swap = op.X.owner
    if not isinstance(swap, ops.Transpose) or not op.X.has_one_use() or perm_of(swap, b) != _SWAP_HEADS_AND_POSITIONS:
        return None
    split = swap.data.owner
    if not isinstance(split, ops.Reshape) or not swap.data.has_one_use():
        return None
    batch, length, heads, size = b.shape(swap.data)
    if not isinstance(heads, int) or not heads or b.shape(split.data) != (batch, length, heads * size):
        return None
    rotated = b.like(op, split.data, *operands_of(op)[1:], num_heads=heads)
    return b.like(swap, b.like(split, rotated, split.shape))
