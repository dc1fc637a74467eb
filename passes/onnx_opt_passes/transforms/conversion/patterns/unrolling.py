"""Loop and Scan, as one copy of the body for each trip."""

import math
from collections.abc import Sequence
from itertools import count, repeat

from xdsl.ir import Block

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import OptType
from onnx_opt_passes.analysis.shapes.facts import normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.trips import (
    counter_and_condition,
    empty_scan_output,
    require_loadable,
    stacked_rows,
)
from onnx_opt_passes.targets.cost import node_count
from onnx_opt_passes.transforms.conversion.legalizer import Invalid
from onnx_opt_passes.transforms.conversion.patterns.axes import axis_from_front, unstack

MAX_UNROLLED_NODES = 20_000
_MAX_SIMULATED_TRIPS = 256


def require_within_limit(trips: int, nodes_per_trip: int) -> None:
    if (nodes := trips * nodes_per_trip) > MAX_UNROLLED_NODES:
        raise Mismatch(f"unrolling {trips} steps would make about {nodes} nodes, and the limit is {MAX_UNROLLED_NODES}")


def static_length(b: Builder, sequence: Value, axis: int) -> int:
    if not isinstance(length := b.shape(sequence)[axis], int):
        raise Unknown("the length of its sequence is not static; give the model's inputs fixed shapes")
    return length


@rewrite
def unroll_loop(op: ops.Loop, b: Builder) -> Replacement:
    """Loop(n, x, body) -> body(n - 1, ... body(0, x))"""
    _require_pure(b, op)
    if isinstance(trips := b.trip_count(op), int):
        require_within_limit(trips, node_count(op))
    condition, state, rows = op.cond, [*op.v_initial], []
    mapping: dict[Value, Value] = {}
    for trip in count():
        if not (trip < trips if isinstance(trips, int) else _goes_on(b, op, trip, condition)):
            break
        condition, *values = _run_body(b, op.body, [*counter_and_condition(op, trip, b), *state], mapping)
        state = values[: len(state)]
        rows.append(values[len(state) :])
    outputs = enumerate(op.results[len(state) :])
    return [*state, *(_stacked(b, result, [row[index] for row in rows], 0) for index, result in outputs)]


def _goes_on(b: Builder, op: ops.Loop, trip: int, condition: Value | None) -> bool:
    """Whether a loop whose body computes the condition makes this trip, as far as the earlier copies show."""
    limit = _number(b, op.M) if op.M else math.inf
    if limit is not None and trip >= limit:
        return False
    # Without a condition operand, runtimes differ on whether the body's counts.
    flag = _number(b, condition) if condition else None
    if limit is None or flag is None:
        raise Unknown("its trip count is not constant")
    if flag and trip == _MAX_SIMULATED_TRIPS:
        raise Mismatch(f"its condition still holds after {trip} trips, which is the limit for a computed condition")
    require_within_limit(trip + flag, node_count(op))
    return bool(flag)


def _number(b: Builder, value: Value) -> int | None:
    match b.fact(value).content:
        case (int(number),):
            return number
    return None


@rewrite
def unroll_scan(op: ops.Scan, b: Builder) -> Replacement:
    """Scan(x, sequence, body) -> body(... body(x, sequence[0]), sequence[n - 1])"""
    _require_pure(b, op)
    if not 0 < op.num_scan_inputs <= len(op.operands):
        raise Invalid("its number of scan inputs does not fit its operands")
    carried = len(op.operands) - op.num_scan_inputs
    state, sequences = [*op.operands[:carried]], op.operands[carried:]
    axes = [normal_axis(axis, b.rank(each)) for each, axis in zip(sequences, op.scan_input_axes or repeat(0))]
    # The sequences have one length, so it is enough that one of them shows it.
    known = max(zip(sequences, axes), key=lambda each: isinstance(b.shape(each[0])[each[1]], int))
    trips = static_length(b, *known)
    require_within_limit(trips, node_count(op) + len(sequences))
    columns = [
        [b.Squeeze(part, [axis]) for part in unstack(b, sequence, axis, trips)][:: -1 if is_reversed else 1]
        for sequence, axis, is_reversed in zip(sequences if trips else (), axes, op.scan_input_directions or repeat(0))
    ]
    rows = []
    mapping: dict[Value, Value] = {}
    for elements in zip(*columns):
        values = _run_body(b, op.body, [*state, *elements], mapping)
        state = values[:carried]
        rows.append(values[carried:])
    layouts = zip(op.results[carried:], op.scan_output_axes or repeat(0), op.scan_output_directions or repeat(0))
    outputs = [
        _stacked(b, result, [row[index] for row in rows][:: -1 if is_reversed else 1], axis)
        for index, (result, axis, is_reversed) in enumerate(layouts)
    ]
    return [*state, *outputs]


def _require_pure(b: Builder, op: ops.Node) -> None:
    # The copies of a seeded random op would all draw the same numbers.
    if not b.is_pure(op):
        raise Mismatch("its body has a random or unknown op, whose copies may not behave as one op that runs again")


def _run_body(b: Builder, body: Block, arguments: Sequence[Value], mapping: dict[Value, Value]) -> list[Value]:
    """Build one trip, and return what it yields. The trips share `mapping`, and through it the body's constants."""
    require_loadable(body, arguments, b)
    for argument, value in zip(body.args, arguments, strict=True):
        # A body that takes an optional may yield the bare value for the next trip.
        is_bare = isinstance(argument.type, OptType) and not isinstance(value.type, OptType)
        mapping[argument] = b.Optional(value) if is_bare else value
    for op in body.ops:
        if type(op) is ops.Identity:
            mapping[op.result] = mapping.get(op.input, op.input)
        elif op is not body.last_op and not (type(op) is ops.Constant and op.result in mapping):
            b.copy(op, mapping)
            b.infer_early(b.built[-1])
    return [mapping.get(value, value) for value in terminator_of(body).operands]


def _stacked(b: Builder, result: Value, rows: Sequence[Value], axis: int) -> Value:
    return stacked_rows(rows, axis_from_front(b, result, axis), b) if rows else empty_scan_output(result, b)
