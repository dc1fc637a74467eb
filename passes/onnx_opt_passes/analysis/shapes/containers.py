"""Inference for sequences and optionals: what holds for every tensor in them."""

from __future__ import annotations

from contextlib import suppress
from functools import reduce

from xdsl.ir import OpResult

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.match_failure import MatchFailure, Mismatch, Unknown
from onnx_dialect.types import OptType
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import NO_ELEMENTS, NOTHING, VARIES, Fact, Result, normal_axis
from onnx_opt_passes.analysis.shapes.registry import infers
from onnx_opt_passes.analysis.sizes.expressions import Dim


def join(first: Fact, second: Fact) -> Fact:
    """What is true of a value that is one or the other. Sizes on which they differ are `VARIES`."""
    if first == second or second is NO_ELEMENTS:
        return first
    if first is NO_ELEMENTS:
        return second
    if first.element and second.element:
        return Fact(element=join(first.element, second.element))
    dtype = first.dtype if first.dtype is second.dtype else DType.UNDEFINED
    if first.shape is None or second.shape is None or len(first.shape) != len(second.shape):
        return Fact(dtype)
    return Fact(dtype, tuple(a if a == b else VARIES for a, b in zip(first.shape, second.shape)))


def _holding(*tensors: Fact) -> Fact:
    return Fact(
        element=reduce(join, (fact if fact is NO_ELEMENTS else Fact(fact.dtype, fact.shape) for fact in tensors))
    )


def _element(sequence: Fact) -> Fact:
    return NOTHING if sequence.element is NO_ELEMENTS else sequence.element or NOTHING


@infers(ops.SequenceEmpty)
def _empty(op: ops.SequenceEmpty, known: FactTable) -> Fact:
    return Fact(element=NO_ELEMENTS)


@infers(ops.SequenceConstruct)
def _construct(op: ops.SequenceConstruct, known: FactTable) -> Fact:
    return _holding(*map(known.fact, op.inputs))


@infers(ops.SequenceInsert)
def _insert(op: ops.SequenceInsert, known: FactTable) -> Fact:
    item = known.fact(op.item)
    return _holding(known.fact(op.input_sequence).element or Fact(item.dtype), item)


@infers(ops.SequenceErase)
def _erase(op: ops.SequenceErase, known: FactTable) -> Fact:
    return known.fact(op.input_sequence)


@infers(ops.SequenceAt)
def _at(op: ops.SequenceAt, known: FactTable) -> Fact:
    return _element(known.fact(op.input_sequence))


@infers(ops.SequenceLength)
def _length(op: ops.SequenceLength, known: FactTable) -> Result:
    length: Dim | None = None
    match op.input_sequence.owner:
        case ops.SequenceEmpty() | ops.SequenceConstruct() as source:
            length = len(source.operands)
        case ops.SplitToSequence() as source:
            with suppress(MatchFailure):
                length = part_count(source, known)
    return Result((), [known.fresh_size(op.result, "length") if length is None else length])


def part_count(op: ops.SplitToSequence, known: FactTable) -> Dim:
    if op.split and len(sizes := known.shape(op.split)) == 1:
        return sizes[0]
    shape = known.shape(op.input)
    return known.sizes.ceil_div(shape[normal_axis(op.axis, len(shape))], part_size(op, known))


def part_size(op: ops.SplitToSequence, known: FactTable) -> int:
    """The size of all parts but the last, unless each has its own."""
    if op.split is None:
        return 1
    match known.fact(op.split):
        case Fact(shape=(), content=[int(size)]) if size > 0:
            return size
    raise Unknown("the size of the parts is not one known number")


def keeps_axis(op: ops.SplitToSequence, known: FactTable) -> bool:
    if op.keepdims or op.split is None:
        return bool(op.keepdims)
    if not known.shape(op.split):
        raise Mismatch("runtimes differ on whether keepdims counts when a single size is given")
    return True


@infers(ops.SplitToSequence)
def _split(op: ops.SplitToSequence, known: FactTable) -> Fact:
    try:
        shape, is_kept = known.shape(op.input), keeps_axis(op, known)
    except MatchFailure:
        return _holding(Fact(known.fact(op.input).dtype))
    axis = normal_axis(op.axis, len(shape))
    middle: list[Dim] = [VARIES if op.split else 1] * is_kept
    return _holding(Fact(known.fact(op.input).dtype, (*shape[:axis], *middle, *shape[axis + 1 :])))


@infers(ops.ConcatFromSequence)
def _concat(op: ops.ConcatFromSequence, known: FactTable) -> Fact:
    element = _element(known.fact(op.input_sequence))
    if element.shape is None:
        return element
    axis = normal_axis(op.axis, len(element.shape) + bool(op.new_axis))
    return Fact(element.dtype, (*element.shape[:axis], VARIES, *element.shape[axis + (not op.new_axis) :]))


@infers(ops.Optional)
def _optional(op: ops.Optional, known: FactTable) -> Fact:
    held = known.fact(op.input) if op.input else NO_ELEMENTS
    return Fact(element=held) if held.element else _holding(held)


@infers(ops.OptionalHasElement)
def _has_element(op: ops.OptionalHasElement, known: FactTable) -> Result:
    if op.input is None:
        return Result((), [0])
    if isinstance(source := op.input.owner, ops.Optional):
        # A function's caller may omit the operand.
        is_certain = (
            source.input is None or isinstance(source.input, OpResult) or known.fact(source.input).shape is not None
        )
        return Result((), [int(source.input is not None) if is_certain else None])
    return Result((), [None if known.fact(op.input).shape is None else 1])


@infers(ops.OptionalGetElement)
def _get_element(op: ops.OptionalGetElement, known: FactTable) -> Fact:
    # From opset 18 on the operand may be a plain tensor or sequence, which only its type tells from an optional.
    return _element(known.fact(op.input)) if isinstance(op.input.type, OptType) else NOTHING
