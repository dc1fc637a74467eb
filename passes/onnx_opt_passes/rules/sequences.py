"""Sequences and optionals that are built and read at known positions."""

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, users_of
from onnx_dialect.match_failure import Unknown
from onnx_opt_passes.analysis.shapes.facts import normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite

_MAX_ITEMS = 512
"""Each insert copies the list of items, so a long chain of them is quadratic."""


@rewrite
def construct_sequence(op: ops.SequenceInsert | ops.SequenceErase, b: Builder) -> Value | None:
    """SequenceInsert(SequenceConstruct(x), y) -> SequenceConstruct(x, y), and likewise SequenceErase"""
    items = _items(op.input_sequence)
    if len(items) >= _MAX_ITEMS:  # Only saves time
        return None
    if isinstance(op, ops.SequenceInsert):
        position = _position(op.position, b) if op.position else len(items)
        if not -len(items) <= position <= len(items):
            return None
        items.insert(position, op.item)
        return b.SequenceConstruct(*items)
    position = _position(op.position, b) if op.position else -1
    if not -len(items) <= position < len(items):
        return None
    dtype = b.dtype(items.pop(position))
    if items:
        return b.SequenceConstruct(*items)
    return b.SequenceEmpty(dtype=dtype) if dtype else None


@rewrite
def read_known_item(op: ops.SequenceAt, b: Builder) -> Value | None:
    """SequenceAt(SequenceConstruct(x, y), 1) -> y, and SequenceAt(SequenceInsert(s, y), -1) -> y"""
    position = _position(op.position, b)
    match op.input_sequence.owner:
        case ops.SequenceConstruct(operands=items) if -len(items) <= position < len(items):
            return items[position]
        case ops.SequenceInsert(item=item, position=None) if position == -1:
            return item
    return None


@rewrite(if_smaller=True)
def stack_known_items(op: ops.ConcatFromSequence, b: Builder) -> Value | None:
    """ConcatFromSequence(SequenceConstruct(x, y), new_axis) -> Concat(Unsqueeze(x), Unsqueeze(y))"""
    items = _items(op.input_sequence)
    if not op.new_axis:
        return None
    parts = [b.Unsqueeze(item, [op.axis]) for item in items]
    return parts[0] if len(parts) == 1 else b.Concat(*parts, axis=op.axis)


@rewrite
def concat_known_items(op: ops.ConcatFromSequence, b: Builder) -> Value | None:
    """ConcatFromSequence(SequenceConstruct(x, y)) -> Concat(x, y)"""
    items = _items(op.input_sequence)
    return None if op.new_axis else b.Concat(*items, axis=op.axis)


@rewrite
def rejoin_split_sequence(op: ops.ConcatFromSequence, b: Builder) -> Value | None:
    """ConcatFromSequence(SplitToSequence(x)) -> x, along the same axis"""
    match op.input_sequence.owner:
        case ops.SplitToSequence(x) as split if b.keeps_axis(split) != bool(op.new_axis):
            return x if op.axis == split.axis or abs(op.axis - split.axis) == b.rank(x) else None
    return None


@rewrite
def split_known_parts(op: ops.SplitToSequence, b: Builder) -> Value | None:
    """SplitToSequence(x) -> SequenceConstruct(Split(x)), if it is only read at constant positions"""
    if not all(isinstance(user, ops.SequenceAt) and b.is_constant(user.position) for user in users_of(op.result)):
        return None
    count = b.part_count(op)
    if not isinstance(count, int) or not 0 < count <= _MAX_ITEMS or not b.keeps_axis(op):
        return None
    sizes: Value | list[int]
    if op.split and b.rank(op.split) == 1:
        sizes = op.split if b.dtype(op.split) is DType.INT64 else b.array(op.split).tolist()
    else:
        size, length = b.part_size(op), b.shape(op.input)[normal_axis(op.axis, b.rank(op.input))]
        if not isinstance(length, int):
            return None
        sizes = [min(size, length - start) for start in range(0, length, size)]
    return b.SequenceConstruct(*b.build(ops.Split, [op.input, sizes], {"axis": op.axis}, count))


@rewrite
def read_part_directly(op: ops.SequenceAt, b: Builder) -> Value | None:
    """SequenceAt(SplitToSequence(x), i) -> Gather(x, i) or Slice(x)"""
    split = op.input_sequence.owner
    if not isinstance(split, ops.SplitToSequence):
        return None
    if not b.keeps_axis(split):
        return b.Gather(split.input, op.position, axis=split.axis) if b.rank(op.position) == 0 else None
    size, position = b.part_size(split), _position(op.position, b)
    start, end = position * size, (position + 1) * size
    return b.Slice(split.input, [start], [end], [split.axis]) if 0 <= start < end < 1 << 63 else None


@rewrite
def unwrap_optional(op: ops.OptionalGetElement, b: Builder) -> Value | None:
    """OptionalGetElement(Optional(x)) -> x, and OptionalGetElement(x) -> x for a tensor"""
    if isinstance(source := op.input.owner, ops.Optional):
        return source.input
    return None if b.fact(op.input).shape is None else op.input


def _items(sequence: Value) -> list[Value]:
    if not isinstance(source := sequence.owner, ops.SequenceConstruct | ops.SequenceEmpty):
        raise Unknown("the items of the sequence are not known")
    return [*source.operands]


def _position(value: Value, b: Builder) -> int:
    match b.content(value):
        case [int(position)]:
            return position
    raise Unknown("the position is not a constant")
