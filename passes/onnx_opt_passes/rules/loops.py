"""Rules for Loop and Scan, which remove needless carried values and short loops, and hoist invariant ops."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xdsl.ir import Operation

from onnx_dialect import ops, traits
from onnx_dialect.copying import copy_op
from onnx_dialect.fast_ir import Value, operands_of, users_of
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import shape_of
from onnx_opt_passes.analysis.liveness import values_read
from onnx_opt_passes.analysis.shapes.facts import normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.regions import Liveness, copy_region, rebuild, yielded_by
from onnx_opt_passes.rules.matching.speculation import cannot_fail
from onnx_opt_passes.rules.matching.trips import (
    counter_and_condition,
    empty_scan_output,
    require_loadable,
    stacked_rows,
)
from onnx_opt_passes.targets.cost import node_count

_MAX_UNROLLED_NODES = 256
_LITERALS = (ops.Constant, ops.NoValue)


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
    rows = [empty_scan_output(result, b) if result.first_use else None for result in op.results[len(op.v_initial) :]]
    return [*op.v_initial, *rows]


@rewrite
def inline_single_trip(op: ops.Loop, b: Builder) -> Replacement:
    """Loop(1, x, body) -> body(0, x), with Unsqueeze for a scan output"""
    carried = len(op.v_initial)
    if b.trip_count(op) != 1 or sum(bool(result.first_use) for result in op.results[carried:]) > 1:
        return None
    values = b.inline(op.body, _arguments(op, 0, op.v_initial, b))[1:]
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
        mapping: dict[Value, Value] = dict(zip(op.body.args, _arguments(op, trip, state, b)))
        for each in op.body.ops:
            if type(each) is ops.Identity:
                mapping[each.result] = mapping.get(each.input, each.input)
            elif each is not op.body.last_op:
                mapping.update(zip(each.results, b.add(copy_op(each, mapping))))
        values = [mapping.get(value, value) for value in terminator_of(op.body).operands[1:]]
        state = values[: len(state)]
        rows.append(values[len(state) :])
    return [*state, *_stack_rows(op, rows, b)]


def _arguments(op: ops.Loop, trip: int, state: Sequence[Value], b: Builder) -> list[Value]:
    given = counter_and_condition(op, trip, b)
    require_loadable(op.body, [*given, *op.v_initial], b)
    return [*given, *state]


def _stack_rows(op: ops.Loop, trips: Sequence[Sequence[Value]], b: Builder) -> list[Value | None]:
    outputs = zip(op.results[len(op.v_initial) :], zip(*trips))
    return [stacked_rows(rows, 0, b) if result.first_use else None for result, rows in outputs]  # Only saves time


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


@rewrite(late=True)
def hoist_invariant_ops(op: ops.Loop | ops.Scan, b: Builder) -> Replacement:
    """Loop(body(i, f(x))) -> y = f(x), Loop(body(i, y)), and likewise for Scan

    Where the loop may have no trip, only ops that cannot fail are moved.
    """
    body, is_entered = op.body, _has_a_trip(op, b)
    outside: dict[Value, Value] = {}
    hoisted: dict[Value, Value] = {}
    for each in body.ops:
        # Without this filter, a chain of ops would move out one rewrite at a time.
        unmoved = (value for value in values_read(each) if value not in outside)  # Only saves time
        inner = [value for value in unmoved if _is_defined_in(value, op)]
        if not _may_move(each, b) or not all(type(value.owner) in _LITERALS for value in inner):
            continue
        # After no trip, a scan output takes its shape from what the body declares for it.
        if not is_entered and any(terminator_of(body) in users_of(result) for result in each.results):
            continue
        for literal in dict.fromkeys(inner):
            (outside[literal],) = b.add(copy_op(literal.owner, {}))  # type: ignore[arg-type]
        results = b.add(copy_op(each, {value: outside[value] for value in values_read(each) if value in outside}))
        if is_entered or cannot_fail(results[0].owner, b):
            outside.update(zip(each.results, results))
            hoisted.update(zip(each.results, results))
    if not hoisted:
        return None
    new_body = copy_region(body, b, range(len(yielded_by(body))), range(len(body.args)), hoisted)
    return rebuild(b, op, op.operands, [new_body], range(len(op.results)))


def _is_defined_in(value: Value, loop: ops.Loop | ops.Scan) -> bool:
    owner = value.owner
    return (owner.parent if isinstance(owner, Operation) else owner) is loop.body


def _may_move(op: Operation, b: Builder) -> bool:
    """Runtimes fuse a DequantizeLinear with its users, and ONNX needs the Identity in front of a body's output."""
    stays = type(op) in (*_LITERALS, ops.Identity) or op.has_trait(traits.QuantizePair)
    return bool(op.results) and not stays and b.is_pure(op)


def _has_a_trip(op: ops.Loop | ops.Scan, b: Builder) -> bool:
    """Whether the body is proven to run at least once."""
    if isinstance(op, ops.Scan):
        shape = b.fact(op.operands[-1]).shape
        axis = op.scan_input_axes[-1] if op.scan_input_axes else 0
        return shape is not None and b.sizes.is_positive(shape[normal_axis(axis, len(shape))])
    contents = [b.fact(limit).content for limit in (op.M, op.cond) if limit]
    return all(content and b.sizes.is_positive(content[0]) for content in contents)
