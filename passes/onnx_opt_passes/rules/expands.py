"""Expand, and the other ops that only repeat elements as broadcasting would."""

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch
from onnx_dialect.op_groups import BROADCASTING
from onnx_opt_passes.analysis.shapes.elementwise import broadcast_shapes
from onnx_opt_passes.analysis.shapes.facts import as_ints
from onnx_opt_passes.analysis.sizes.expressions import product
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.elementwise_trees import ELEMENTWISE, Tree, data_operands, is_elementwise
from onnx_opt_passes.rules.matching.reshaping import reshaped

_REPEATING = (ops.Expand, ops.ConstantOfShape)
_MAX_GATHER_INDICES = 128
_MIN_SLICE_LENGTH = 32


def _unexpanded(b: Builder, value: Value) -> Value:
    """The value that `value` repeats, or else itself."""
    match value.owner:
        case ops.Expand(source):
            return source
        case ops.ConstantOfShape() as op:
            if op.value is None:
                return b.constant(0.0)
            if op.value.size != 1:
                raise Mismatch("the value of a ConstantOfShape is not a single element")
            return b.constant(op.value.reshaped(()))
    return value


@rewrite
def tile_to_expand(op: ops.Tile, b: Builder) -> Value | None:
    """Tile(x, repeats) -> Expand(x, repeats), if only axes of size 1 are repeated"""
    shape, repeats = b.shape(op.input), b.entries(op.repeats)
    is_broadcast = len(shape) == len(repeats) and all(1 in pair for pair in zip(shape, repeats))
    return b.Expand(op.input, op.repeats) if is_broadcast else None


@rewrite
def expand_to_view(op: ops.Expand, b: Builder) -> Value | None:
    """Expand(x, s) -> Unsqueeze(x), if it only adds leading axes of size 1"""
    source, shape = b.shape(op.input), b.shape(op.result)
    return reshaped(b, op.input, shape) if (1,) * (len(shape) - len(source)) + source == shape else None


@rewrite
def fuse_expands(op: ops.Expand, b: Builder) -> Value | None:
    """Expand(Expand(x, s), t) -> Expand(x, t), or Expand(x, constant) if s and t are both constant"""
    inner = op.input.owner
    if not isinstance(inner, _REPEATING):
        return None
    source, target = _unexpanded(b, op.input), b.content(op.shape)
    if broadcast_shapes(b.sizes, [b.shape(source), target]) == b.shape(op.result):
        return b.Expand(source, op.shape)
    both = as_ints(broadcast_shapes(b.sizes, [b.content(operands_of(inner)[-1]), target]))
    return None if both is None else b.Expand(source, both)  # Only saves time: the builder would refuse None.


@rewrite(if_cheaper=True)
def repeat_by_gather(op: ops.Reshape, b: Builder) -> Value | None:
    """Reshape(Expand(Unsqueeze(x))) -> Gather(x, [0, 0, 1, 1, ...]), if one static axis of x is repeated

    Grouped-query attention repeats its keys and values in this way.
    """
    match op.data.owner:
        case ops.Expand(value):
            source = view.data if isinstance(view := value.owner, ops.Unsqueeze | ops.Reshape) else value
            wide = b.shape(op.data)
            narrow = (1,) * (len(wide) - b.rank(value)) + b.shape(value)
        case _:
            return None
    before, after = b.shape(source), b.shape(op.result)
    if len(before) != len(after):  # Only saves time: the driver would refuse a result of another rank.
        return None
    axes = [axis for axis, (old, new) in enumerate(zip(before, after)) if old != new]
    if len(axes) != 1:
        return None
    (axis,) = axes
    if (sizes := as_ints([before[axis], after[axis]])) is None:
        return None
    (size, repeated), inner = sizes, product(before[axis + 1 :])
    if not 0 < size < repeated <= _MAX_GATHER_INDICES:
        return None
    # Gather copies slice by slice, which is only as fast as Expand where slices are long.
    if isinstance(inner, int) and inner < _MIN_SLICE_LENGTH:
        return None
    times, head, tail = repeated // size, before[:axis], before[axis + 1 :]
    if (narrow, wide) == ((*head, size, 1, *tail), (*head, size, times, *tail)):
        return b.Gather(source, [index // times for index in range(repeated)], axis=axis)
    if (narrow, wide) == ((*head, 1, size, *tail), (*head, times, size, *tail)):
        return b.Gather(source, [index % size for index in range(repeated)], axis=axis)
    return None


@rewrite(on=BROADCASTING)
def absorb_expand(op: ops.Node, b: Builder) -> Value | None:
    """Add(Expand(x, s), y) -> Add(x, y), if y brings the same sizes; likewise for any op that broadcasts"""
    operands = [*operands_of(op)]
    for index, value in enumerate(operands[:3]):
        if isinstance(value.owner, _REPEATING):
            smaller = [*operands[:index], _unexpanded(b, value), *operands[index + 1 :]]
            if broadcast_shapes(b.sizes, [*map(b.shape, smaller)]) == b.shape(op.result):
                return b.like(op, *smaller)
    return None


@rewrite(rounds=True)
def absorb_expand_in_matmul(op: ops.MatMul, b: Builder) -> Value | None:
    """MatMul(Expand(x, s), y) -> MatMul(x, y), if only batch axes are expanded and y brings their sizes"""
    for index, value in enumerate((op.A, op.B)):
        if isinstance(value.owner, ops.Expand):
            operands = [op.A, op.B]
            operands[index] = value.owner.input
            shapes = [*map(b.shape, operands)]
            if min(map(len, shapes)) < 2:  # Only saves time: the driver would refuse a result of another rank.
                continue
            if shapes[index][-2:] != b.shape(value)[-2:]:
                continue
            batch = broadcast_shapes(b.sizes, [shape[:-2] for shape in shapes])
            if batch == b.shape(op.result)[:-2]:
                return b.MatMul(*operands)
    return None


@rewrite(on=ELEMENTWISE, if_no_larger=True, late=True)
def sink_expand(op: ops.Node, b: Builder) -> Value | None:
    """f(Expand(x, s), y) -> Expand(f(x, y), s), for any tree f of elementwise ops

    It is then computed on fewer elements, and a later op may absorb the Expand.
    """
    if not any(isinstance(value.owner, _REPEATING) or _reads_shared_value(value) for value in data_operands(op)):
        return None
    tree = Tree(op)
    repeated = [leaf for leaf in tree.leaves if isinstance(leaf.owner, _REPEATING) and tree.owns(leaf)]
    if not repeated:
        return None
    target = operands_of(repeated[0].owner)[-1]  # type: ignore[arg-type]
    sunk = {leaf for leaf in repeated if operands_of(leaf.owner)[-1] is target}  # type: ignore[arg-type]
    # An integer division cannot fail on an empty tensor, but it may on the source that was expanded to it.
    if any(isinstance(each, ops.Div | ops.Mod) and not b.dtype(each.result).is_float for each in tree.ops):
        return None
    return b.Expand(tree.rebuild(b, lambda leaf: _unexpanded(b, leaf) if leaf in sunk else leaf), target)


def _reads_shared_value(value: Value) -> bool:
    """Whether `value` comes from an elementwise op with an operand that other ops read too.

    An Expand with several users can only sink from the op at which their results join again.
    """
    step = value.owner
    return is_elementwise(step) and any(each.has_more_than_one_use() for each in data_operands(step))
