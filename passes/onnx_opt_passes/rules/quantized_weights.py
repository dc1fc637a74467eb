"""Layout ops that are done once, on a weight's integers, so that the layer reads its DequantizeLinear directly."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from xdsl.ir import Operation

from onnx_dialect import ops, traits
from onnx_dialect.fast_ir import Value, operands_of, users_of, uses_of
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_dialect.op_groups import VIEWS, classes_with, is_among, spellings
from onnx_dialect.operation import constant_of
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.analysis.shapes.facts import normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.permutations import perm_of
from onnx_opt_passes.targets.target import Behavior

Quantizing = ops.QuantizeLinear | ops.DequantizeLinear
_FusedLayer: TypeAlias = ops.MatMul | ops.Gemm | ops.Conv

_KEEPING_QUANTIZATION = classes_with(traits.Selecting) | spellings((ops.MaxPool,))


class _Move(NamedTuple):
    """What a layout op does to a weight."""

    axis: Callable[[int], int]
    """Where an axis ends up."""
    tensor: Callable[[Tensor, int | None], Tensor]
    """Rearranges the weight or, given the axis along which the blocks lie, their scales or zero points."""


@rewrite
def transpose_quantized_weight(op: ops.Transpose, b: Builder) -> Value | None:
    """Transpose(DequantizeLinear(W)) -> DequantizeLinear(Transpose(W)), also with a QuantizeLinear after W"""
    if not (steps := _steps_from_weight(op.data)):
        return None
    perm = perm_of(op, b)
    return _moved(op, steps, _Move(perm.index, lambda tensor, _: b.store(tensor.array().transpose(perm))), b)


@rewrite(on=VIEWS)
def reshape_quantized_weight(op: ops.Node, b: Builder) -> Value | None:
    """view(DequantizeLinear(W)) -> DequantizeLinear(view(W)), if the view keeps the axis that the scales are for"""
    if not (steps := _steps_from_weight(operands_of(op)[0])):
        return None
    old, new = _tensor_of(steps[0].x).shape, b.fact(op.result).static_shape
    if new is None:
        return None

    def kept(axis: int) -> int:
        for index, size in enumerate(new):
            if size == old[axis] and math.prod(new[:index]) == math.prod(old[:axis]):
                return index
        raise Mismatch("the view merges or splits the axis that the scales are for")

    def viewed(tensor: Tensor, blocked: int | None) -> Tensor:
        shape = [*new]
        if blocked is not None:
            shape[kept(blocked)] = tensor.shape[blocked]
        return tensor.reshaped(tuple(shape))

    return _moved(op, steps, _Move(kept, viewed), b)


def _steps_from_weight(value: Value) -> list[Quantizing]:
    """The ops that lead from a constant to `value`, if they dequantize it and serve nothing else."""
    steps: list[Quantizing] = []
    for kind in ops.DequantizeLinear, ops.QuantizeLinear:
        if not isinstance(step := value.owner, kind) or not value.has_one_use():
            break
        steps.insert(0, step)
        value = step.x
    return steps if constant_of(value) else []  # Only saves time.


def _moved(op: ops.Node, steps: list[Quantizing], move: _Move, b: Builder) -> Value:
    shape = b.shape(steps[0].x)
    changes = [_moved_parameters(step, len(shape), move, b) for step in steps]
    if b.target.has(Behavior.FUSES_QUANTIZED_OPS):
        for user, index, axis in _readers(op.result, changes[-1][1], b):
            if _misreads_scales(user, index, axis, bool(steps[-1].block_size), b):
                raise Mismatch("the target would fuse a user into an integer kernel that misreads these scales")
    value = b.constant(move.tensor(_tensor_of(steps[0].x), None))
    for step, (parameters, axis) in zip(steps, changes):
        value = b.like(step, value, *parameters, axis=axis)
    return value


def _readers(weight: Value, axis: int | None, b: Builder) -> Iterator[tuple[Operation, int, int | None]]:
    """Each use of `weight` with the axis of the scales there, looking through ops that the target removes by itself."""
    pending = [(weight, axis)]
    for value, axis in pending:
        for user, index in uses_of(value):
            if isinstance(user, ops.Transpose):
                pending.append((user.result, None if axis is None else perm_of(user, b).index(axis)))
            elif isinstance(user, ops.Identity):
                pending.append((user.result, axis))
            else:
                yield user, index, axis


def _misreads_scales(user: Operation, index: int, axis: int | None, is_blocked: bool, b: Builder) -> bool:
    """Whether the integer kernel for `user` may be wrong for an operand whose scales lie along `axis`.

    That of a layer takes a vector of scales for one per output channel, and ignores the scale of its bias. Those of
    other ops take a single scale.
    """
    if layer := _layer_with_bias(user, index):
        return _is_dequantized(layer.operands[0])
    if axis is None:
        return False
    if isinstance(user, _FusedLayer):
        is_per_output = (index, axis) == (1, _output_axis(user, b)) and not is_blocked
        return not is_per_output and _is_dequantized(user.operands[1 - index])
    return any(isinstance(each, ops.QuantizeLinear) for result in user.results for each in users_of(result))


def _layer_with_bias(user: Operation, index: int) -> _FusedLayer | None:
    """The layer whose bias this operand of `user` is, or becomes once a MatMul and an Add are a Gemm."""
    if isinstance(user, ops.Add) and isinstance(product := user.operands[1 - index].owner, ops.MatMul):
        return product
    return user if isinstance(user, _FusedLayer) and index == 2 else None


def _is_dequantized(value: Value) -> bool:
    """Whether `value` comes from a DequantizeLinear, or from ops past which the target moves one."""
    while is_among(value.owner, _KEEPING_QUANTIZATION):
        value = value.owner.operands[0]
    return isinstance(value.owner, ops.DequantizeLinear)


def _output_axis(layer: _FusedLayer, b: Builder) -> int:
    """The axis of the layer's weight along which the output channels lie."""
    if isinstance(layer, ops.Conv) or (isinstance(layer, ops.Gemm) and layer.transB):
        return 0
    return b.rank(layer.operands[1]) - 1


def _moved_parameters(step: Quantizing, rank: int, move: _Move, b: Builder) -> tuple[list[Value], int | None]:
    """The scale and the zero point for the new layout, and their axis unless they are for the whole tensor."""
    parameters = [*filter(None, map(step.operand, step.__match_args__[1:]))]
    if not step.block_size and b.shape(parameters[0]) in ((), (1,)):
        return parameters, None
    axis = normal_axis(step.axis, rank)
    if step.block_size:
        if any(b.rank(each) != rank for each in parameters):
            raise Mismatch("the scales of the blocks do not have the weight's rank")
        parameters = [b.constant(move.tensor(_tensor_of(each), axis)) for each in parameters]
        if b.shape(parameters[0]) == (1,):
            raise Mismatch("the scale of a single block would be taken for that of the whole tensor")
    return parameters, move.axis(axis)


def _tensor_of(value: Value) -> Tensor:
    if (tensor := constant_of(value)) is None:
        raise Unknown("the weight, or a scale or zero point of its blocks, is not a constant")
    return tensor
