"""Rules for Loop and Scan, which remove needless carried values and loops with a small, known trip count."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from onnx_dialect import ops
from onnx_dialect.copying import copy_op
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import shape_of
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.regions import Liveness, copy_region, rebuild, yielded_by
from onnx_opt_passes.targets.cost import node_count

_MAX_UNROLLED_NODES = 256


class _Layout(NamedTuple):
    """Where the carried values are. Among the results they come first, and the scan outputs follow."""

    first_operand: int
    """The index of the first carried operand, and also of the first carried argument of the body."""
    first_yielded: int
    carried: int

    @staticmethod
    def of(op: ops.Loop | ops.Scan) -> "_Layout":
        if isinstance(op, ops.Loop):
            return _Layout(2, 1, len(op.v_initial))
        return _Layout(0, 0, len(op.operands) - op.num_scan_inputs)


@rewrite
def skip_loop_without_trips(op: ops.Loop, b: Builder) -> Replacement:
    """Loop(0, x) -> x, with empty scan outputs"""
    if b.trip_count(op) != 0:
        return None
    rows = [_empty_scan_output(result, b) if result.first_use else None for result in op.results[len(op.v_initial) :]]
    return [*op.v_initial, *rows]


def _empty_scan_output(result: Value, b: Builder) -> Value:
    """An empty scan output. Its shape must be static, since ONNX does not define the other sizes after no trip."""
    shape, dtype = b.fact(result).static_shape, b.dtype(result)
    if shape is None or not dtype:
        raise Unknown("the type or shape of a scan output is not known")
    return b.constant(np.empty(shape, dtype.numpy))


@rewrite
def inline_single_trip(op: ops.Loop, b: Builder) -> Replacement:
    """Loop(1, x, body) -> body(0, x), with Unsqueeze for a scan output"""
    carried = len(op.v_initial)
    if b.trip_count(op) != 1 or sum(bool(result.first_use) for result in op.results[carried:]) > 1:
        return None
    values = b.inline(op.body, [*_counter_and_condition(op, 0, b), *op.v_initial])[1:]
    return [*values[:carried], *_stack_rows(op, [values[carried:]], b)]


@rewrite(if_smaller=True)
def unroll_short_loop(op: ops.Loop, b: Builder) -> Replacement:
    """Loop(n, x, body) -> body(n - 1, ... body(0, x)), if enough of that folds or merges"""
    trips = b.trip_count(op)
    # The copies of a seeded random op would all draw the same numbers.
    if not isinstance(trips, int) or not 0 < trips * node_count(op) <= _MAX_UNROLLED_NODES or not b.is_pure(op):
        return None
    state, rows = [*op.v_initial], []
    for trip in range(trips):
        mapping: dict[Value, Value] = dict(zip(op.body.args, [*_counter_and_condition(op, trip, b), *state]))
        for each in op.body.ops:
            if type(each) is ops.Identity:
                mapping[each.result] = mapping.get(each.input, each.input)
            elif each is not op.body.last_op:
                mapping.update(zip(each.results, b.add(copy_op(each, mapping))))
        values = [mapping.get(value, value) for value in terminator_of(op.body).operands[1:]]
        state = values[: len(state)]
        rows.append(values[len(state) :])
    return [*state, *_stack_rows(op, rows, b)]


def _counter_and_condition(op: ops.Loop, trip: int, b: Builder) -> list[Value]:
    values = []
    for argument, number, dtype in zip(op.body.args, (trip, True), (DType.INT64, DType.BOOL)):
        shape = b.fact(argument).static_shape if argument.first_use else ()
        if shape is None:
            raise Unknown("the rank of the loop's counter or condition is not known")
        values.append(b.constant(np.full(shape, number, dtype.numpy)))
    if not all(map(b.may_replace, op.body.args, [*values, *op.v_initial])):
        raise Mismatch("the body would divide by a constant zero, which the target does not load")
    return values


def _stack_rows(op: ops.Loop, trips: Sequence[Sequence[Value]], b: Builder) -> list[Value | None]:
    def stacked(rows: Sequence[Value]) -> Value:
        parts = [b.Unsqueeze(row, [0]) for row in rows]
        return parts[0] if len(parts) == 1 else b.Concat(*parts, axis=0)

    outputs = zip(op.results[len(op.v_initial) :], zip(*trips))
    return [stacked(rows) if result.first_use else None for result, rows in outputs]  # Only saves time


@rewrite
def forward_invariant_state(op: ops.Loop | ops.Scan, b: Builder) -> Replacement:
    """Loop(x) or Scan(x) -> x, for a carried value that the body never changes"""
    layout = _Layout.of(op)
    states = zip(
        range(layout.carried),
        operands_of(op)[layout.first_operand :],
        op.body.args[layout.first_operand :],
        yielded_by(op.body)[layout.first_yielded :],
    )
    invariant = {
        index: initial
        for index, initial, argument, yielded in states
        if yielded in (argument, initial) and b.may_replace(argument, initial)
        # After no trip, the rows take their shape from the argument's declaration, which the outer value may lack.
        if shape_of(argument.type) is None or b.fact(initial).shape is not None
    }
    if not invariant:
        return None
    return _with_results(op, b, [index for index in range(len(op.results)) if index not in invariant], invariant)


@rewrite
def drop_unused_loop_results(op: ops.Loop | ops.Scan, b: Builder) -> Replacement:
    """x, unused = Loop(...) or Scan(...) -> x, unless the unused value is state that the rest depends on"""
    kept = {result.index for result in op.results if result.first_use}
    if len(kept) == len(op.results):  # Only saves time
        return None
    layout, yielded = _Layout.of(op), operands_of(terminator_of(op.body))
    states: dict[Value, int] = dict(zip(op.body.args[layout.first_operand :], range(layout.carried)))
    live = Liveness(op.body, b)
    live.need([*yielded[: layout.first_yielded], *(yielded[layout.first_yielded + index] for index in kept)])
    pending = [*live.arguments]
    while pending:
        if (index := states.pop(pending.pop(), None)) is not None:
            kept.add(index)
            pending += live.need([yielded[layout.first_yielded + index]])
    return _with_results(op, b, sorted(kept), {}) if len(kept) < len(op.results) else None


def _with_results(
    op: ops.Loop | ops.Scan, b: Builder, kept: Sequence[int], invariant: Mapping[int, Value]
) -> Replacement:
    """`op` with only the `kept` results, and with values from outside for the `invariant` state."""
    first, first_yielded, carried = _Layout.of(op)
    if not kept:
        return None if b.has_unknown_effects(op) else [*map(invariant.get, range(len(op.results)))]
    states = [first + index for index in kept if index < carried]
    inputs = [*range(first), *states, *range(first + carried, len(op.operands))]
    if len(inputs) not in op.schema(b.opset).operand_counts:
        return None
    attributes = {}
    for name in ("scan_output_axes", "scan_output_directions") if isinstance(op, ops.Scan) else ():
        if (stated := getattr(op, name)) is not None:
            attributes[name] = [each for index, each in enumerate(stated, carried) if index in kept]
    outputs = [*range(first_yielded), *(first_yielded + index for index in kept)]
    given: dict[Value, Value] = {op.body.args[first + index]: value for index, value in invariant.items()}
    body = copy_region(op.body, b, outputs, inputs, given)
    results = rebuild(b, op, [op.operands[index] for index in inputs], [body], kept, **attributes)
    return [invariant.get(index, result) for index, result in enumerate(results)]
