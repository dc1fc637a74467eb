"""Finding the ops whose floats must keep their last bit, because a later op would turn another bit into a whole step.

The search starts at each such op and follows its operands backwards. From a quantizer it runs through everything. From
an op that rounds to a whole number it stops at the layers of a network, whose last bits no runtime promises.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto

import numpy as np
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation

from onnx_dialect import model, ops, traits
from onnx_dialect.fast_ir import Value, operands_of, walk
from onnx_dialect.op_groups import VIEWS, classes_with, group_with, spellings
from onnx_dialect.operation import constant_of
from onnx_dialect.types import dtype_of
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS, DeclaredOps

_QUANTIZERS = classes_with(traits.Quantizer)
_ROUNDED_OPERANDS: dict[type, slice] = {
    cls: trait.operands
    for cls in spellings(group_with(traits.RoundsOperands))
    for trait in cls.get_traits_of_type(traits.RoundsOperands)
}
"""For each op that rounds, the operands whose floats become whole numbers, counts or sizes."""
_STARTS = frozenset((*_QUANTIZERS, *_ROUNDED_OPERANDS, ops.Custom))

_PRODUCTS = classes_with(traits.Linear)
_LAYERS = classes_with(traits.Layer)
_DECISIONS = classes_with(traits.Comparison, traits.Decision)
_SCALES_AND_SHIFTS = spellings((ops.Add, ops.Sub, ops.Mul, ops.Div))
_MOVES = spellings((*VIEWS, ops.Transpose))
_MAX_OPS_AFTER_LAYER = 8

_APPROXIMATED = classes_with(traits.Approximated)


class _Reach(Enum):
    """How far back a search runs."""

    TO_INPUTS = auto()
    TO_LAYERS = auto()


class ExactCalls:
    """Where exactness crosses the calls of a module's local functions. All calls of one function are treated alike."""

    def __init__(self, module: ModuleOp, declared_ops: DeclaredOps = BUILT_IN_OPS) -> None:
        self.declared_ops = declared_ops
        self.functions = model.local_functions(module)
        self.with_exact_arguments: dict[_Reach, set[FuncOp]] = {reach: set() for reach in _Reach}
        self.with_exact_results: dict[_Reach, set[FuncOp]] = {reach: set() for reach in _Reach}
        if not self.functions:
            return
        starts = [op for op in walk(module.body.block) if type(op) in _STARTS]
        calls: dict[FuncOp, list[Operation]] = defaultdict(list)
        for op in starts:
            if callee := self.callee(op):
                calls[callee].append(op)
        for reach in _Reach:
            self._propagate([value for op in starts for value in _rounded_operands(op, reach, self)], calls, reach)

    def callee(self, op: Operation) -> FuncOp | None:
        return self.functions.get(op.callee) if type(op) is ops.Custom else None

    def _propagate(self, pending: list[Value], calls: Mapping[FuncOp, Sequence[Operation]], reach: _Reach) -> None:
        for op in _search(pending, reach, self):
            if isinstance(op, FuncOp):
                self.with_exact_arguments[reach].add(op)
                pending += [value for call in calls[op] for value in operands_of(call)]
            elif (callee := self.callee(op)) and callee not in self.with_exact_results[reach]:
                self.with_exact_results[reach].add(callee)
                pending += _yielded(callee)


def exact_ops(function: FuncOp, calls: ExactCalls) -> set[Operation]:
    """The ops of `function` whose floats may not change even by rounding, and the ops in whose regions they are."""
    starts = [op for op in walk(function.body.block) if type(op) in _STARTS]
    found: set[Operation] = set()
    for reach in _Reach:
        pending = _yielded(function) if function in calls.with_exact_results[reach] else []
        for op in starts:
            pending += _rounded_operands(op, reach, calls)
        found.update(_search(pending, reach, calls))
    # When a rule inlines a region, the copies inherit their protection from the op that held it.
    for op in [*found]:
        while (parent := op.parent_op()) and parent not in found:
            found.add(op := parent)
    return found


def is_approximated(op: Operation) -> bool:
    """Whether each library has its own last bit for this op, so that folding it need not give the runtime's."""
    return type(op) in _APPROXIMATED


def _rounded_operands(op: Operation, reach: _Reach, calls: ExactCalls) -> Sequence[Value]:
    """The operands of `op` at which a search of this reach starts."""
    if callee := calls.callee(op):
        return operands_of(op) if callee in calls.with_exact_arguments[reach] else ()
    if reach is _Reach.TO_INPUTS:
        return operands_of(op) if _is_quantizer(op, calls) else ()
    if type(op) not in _ROUNDED_OPERANDS or not _may_round(op):
        return ()
    return operands_of(op)[_ROUNDED_OPERANDS[type(op)]]


def _is_quantizer(op: Operation, calls: ExactCalls) -> bool:
    if type(op) is ops.Custom:
        if declared := calls.declared_ops.find(op, calls.functions):
            return declared.quantizes
        # Of an unknown op there is only the name to go by, and a wrong guess merely costs some rewrites.
        return op.op_type.startswith(("Quantize", "DynamicQuantize"))
    return type(op) in _QUANTIZERS


def _may_round(op: Operation) -> bool:
    """Whether `op` is anything but a cast to a type that is known to be no integer."""
    if isinstance(op, ops.Cast):
        target = getattr(op, "to", None)  # In a function, the caller may choose it.
    else:
        target = dtype_of(op.target_type.type) if isinstance(op, ops.CastLike) else None
    return not target or target.is_integer


def _search(pending: list[Value], reach: _Reach, calls: ExactCalls) -> Iterator[Operation]:
    """Each op that the pending values are computed by, once. The caller may add values while the search runs.

    An argument counts as computed by the op that holds its region, or by its function. Calls are not entered.
    """
    seen: set[Operation] = set()
    while pending:
        value = pending.pop()
        op = value.owner.parent_op() if isinstance(value.owner, Block) else value.owner
        if op is None or op in seen or (reach is _Reach.TO_LAYERS and _ends_search(value)):
            continue
        seen.add(op)
        yield op
        if not isinstance(op, FuncOp) and not calls.callee(op):
            pending += operands_of(op)
            pending += _yielded(op)


def _yielded(op: Operation) -> list[Value]:
    terminators = (region.block.last_op for region in op.regions)
    return [value for terminator in terminators if terminator for value in operands_of(terminator)]


def _ends_search(value: Value) -> bool:
    """Whether `value` is no float, or one whose last bit is not promised anyway."""
    op, dtype = value.owner, dtype_of(value.type)
    if isinstance(op, Block):
        return bool(dtype) and not dtype.is_float
    is_index = isinstance(op, ops.TopK) and value is not op.results[0]
    if is_index or type(op) in _DECISIONS or (dtype and not dtype.is_float):
        return True
    return _is_layer(op) or _is_scale_or_bias_of_layer(op)


def _is_layer(op: Operation) -> bool:
    """A product with a small constant of whole numbers is no layer: it picks and adds, often without any rounding."""
    if isinstance(op, ops.Einsum):
        return _sums(op)
    if type(op) not in _PRODUCTS:
        return type(op) in _LAYERS
    constants = filter(None, map(constant_of, operands_of(op)[:2]))
    return all(tensor.is_large or (tensor.array() != np.floor(tensor.array())).any() for tensor in constants)


def _sums(op: ops.Einsum) -> bool:
    """Without a sum, an Einsum only multiplies and moves, and every runtime gives the same bits."""
    equation = getattr(op, "equation", "")  # In a function, the caller may choose it.
    operands, arrow, result = equation.partition("->")
    letters = [*filter(str.isalpha, operands)]
    return not set(letters) <= set(result) if arrow else len(set(letters)) < len(letters)


def _is_scale_or_bias_of_layer(op: Operation) -> bool:
    """Whether only constant factors, constant terms and moves lead from a layer with constant weights to `op`."""
    for _ in range(_MAX_OPS_AFTER_LAYER):
        if type(op) in _MOVES:
            variables = operands_of(op)[:1]
        elif type(op) in _SCALES_AND_SHIFTS:
            variables = [value for value in operands_of(op) if not constant_of(value)]
        else:
            return _is_layer(op) and any(map(constant_of, operands_of(op)[:2]))
        if len(variables) != 1 or isinstance(variables[0].owner, Block):
            return False
        op = variables[0].owner
    return False
