"""The kinds of op that analyses and rules tell apart. `op_table.py` says which op is of which kind."""

from __future__ import annotations

from collections.abc import Set

from xdsl.ir import Operation
from xdsl.traits import EffectInstance, MemoryEffect, MemoryEffectKind, OpTrait

# Effects. An op that merely computes has xDSL's `NoMemoryEffect`. None has `Pure`, because any op can fail on
# operands of the wrong shape, so it may not be moved to where it would not have run.


def _allocates_its_result(op: Operation) -> Set[EffectInstance]:
    """To xDSL's passes, this means that the op may be removed when it is unused, but never merged."""
    return {EffectInstance(MemoryEffectKind.ALLOC, result) for result in op.results}


class Random(MemoryEffect):
    """Two runs on the same operands may give different results."""

    @classmethod
    def applies_to(cls, op: Operation) -> bool:
        return True

    @classmethod
    def get_effects(cls, op: Operation) -> Set[EffectInstance]:
        return _allocates_its_result(op) if cls.applies_to(op) else frozenset()


class RandomInTraining(Random):
    """It is random unless its third operand, the training mode, is absent or a constant false."""

    @classmethod
    def applies_to(cls, op: Operation) -> bool:
        if len(op.operands) < 3 or op.operands[2].type.name == "none":
            return False
        flag = getattr(op.operands[2].owner, "tensor", None)
        return flag is None or bool(flag.array().any())


class UpdatesStatisticsInTraining(Random):
    """With more than one result it is in training, and a runtime may write the new statistics over its operands."""

    @classmethod
    def applies_to(cls, op: Operation) -> bool:
        return len(op.results) > 1


class QuantizePair(MemoryEffect):
    """It only computes, but belongs to the op next to it, with which it forms a quantized op. It is never merged."""

    @classmethod
    def get_effects(cls, op: Operation) -> Set[EffectInstance]:
        return _allocates_its_result(op)


# How the elements of the result follow from those of the operands


class Unary(OpTrait):
    """Each element of the result depends only on the same element of the first operand, and on scalars."""


class Broadcasting(OpTrait):
    """It is elementwise over all operands, which broadcast against each other."""


class Comparison(Broadcasting):
    pass


class BroadcastsToFirst(OpTrait):
    """It is elementwise over all operands, and the others broadcast to the shape of the first."""


class Selecting(OpTrait):
    """Each element of the results is an element of the first operand."""


class View(Selecting):
    """The result has the first operand's elements in the same order, under another shape."""


class Reduction(OpTrait):
    """It combines the elements along its `axes`, and has `keepdims`."""


class IndexReduction(OpTrait):
    """It gives a position along its `axis`, and has `keepdims`."""


class AlongOneAxis(OpTrait):
    """It works along its `axis`, and treats each position on the other axes alike."""


class Layer(OpTrait):
    """A layer of a network. It makes long sums, in an order that no runtime promises."""


class Linear(Layer):
    """It multiplies its first operand by a weight, which is its second, and may add a bias."""


class Normalization(Layer):
    """It normalizes its first operand, and then applies a scale, which is its second, and may add a bias."""


# What becomes of the last bit of a float


class Quantizer(OpTrait):
    """It turns a change in the last bit of its operands into a whole step of its result."""


class RoundsOperands(OpTrait):
    """The floats in some of its operands become whole numbers, counts or sizes."""

    operands = slice(None)


class RoundsData(RoundsOperands):
    operands = slice(1)


class RoundsParameters(RoundsOperands):
    operands = slice(1, None)


class RoundsToWhole(RoundsOperands):
    """Its result is the whole number next to its operand."""


class Decision(OpTrait):
    """Its result changes with the last bit of an operand only at a tie, if at all. So does a comparison's."""


class Approximated(OpTrait):
    """Each library has its own last bit for it."""


class Summing(OpTrait):
    """It adds up floats, so the last bits of its result depend on their order in memory."""


# Other properties


class CommutativeOnIntegers(OpTrait):
    """For floats, the order of the operands decides which of 0.0 and -0.0 wins."""


class LayoutAgnostic(OpTrait):
    """Given transposed data and adjusted axes, it gives the transposed result. All elementwise ops do so too."""


class BoundedByOperand(OpTrait):
    """The size of its result depends on the data, but is in proportion to its operand's."""


class KeepsElementType(OpTrait):
    """Its result holds the element type of its first operand, although its schema does not say so."""
