"""Following facts into and out of regions and calls."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from xdsl.ir import Block

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.operation import constant_of
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import dtype_of, is_tensor, shape_of
from onnx_opt_passes.analysis.shapes.containers import join
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import NOTHING, VARIES, Fact, normal_axis
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.analysis.sizes.expressions import Dim

BlockVisitor = Callable[[Block], None]

_MAX_NESTED_FIXED_POINTS = 3
"""Each level multiplies the passes over the innermost body."""
_MAX_WEAKENINGS = 12
"""Where each carried value feeds the next, a pass over the body weakens only one."""


def infer_regions(op: ops.Node, known: FactTable, visit: BlockVisitor, infer: BlockVisitor) -> Sequence[Fact]:
    """The facts of `op`'s results.

    `visit` goes through each region once, with the facts that hold in it. Before that, `infer` may go through a loop's
    body with facts that are only guesses, so it must change nothing.
    """
    if isinstance(op, ops.If):
        return _if(op, known, visit)
    if isinstance(op, ops.Loop):
        return _loop(op, known, visit, infer)
    if isinstance(op, ops.Scan):
        return _scan(op, known, visit, infer)
    run_block(known, op.regions[0].block, [], visit)
    return []


def run_block(
    known: FactTable, block: Block, arguments: Sequence[Fact], visit: BlockVisitor, given: tuple[Dim, Dim] = (0, 0)
) -> list[Fact]:
    """What is known outside about the values that `block` yields, if the two sizes in `given` are equal in it."""
    with known.inside(block):
        known.sizes.learn_equal(*given)
        for index, argument in enumerate(block.args):
            known.assign(argument, arguments[index] if index < len(arguments) else NOTHING)
        visit(block)
        yielded = [known.fact(value) for value in operands_of(terminator_of(block))]
    return [*map(known.without_inner_symbols, yielded)]


def without_copies(value: Value) -> Value:
    while type(value.owner) is ops.Identity:
        value = value.owner.input
    return value


def _if(op: ops.If, known: FactTable, visit: BlockVisitor) -> Sequence[Fact]:
    flag = _only_element(known, op.cond)
    outcomes = []
    for block, truth in ((op.then_branch, 1), (op.else_branch, 0)):
        facts = run_block(known, block, [], visit, (0, 0) if flag is None else (flag, truth))
        if flag != 1 - truth and block not in known.impossible:
            outcomes.append(facts)
    if not outcomes:
        known.mark_impossible()
    return [*map(join, outcomes[0], outcomes[-1])] if outcomes else []


def _run_loop_body(
    known: FactTable,
    body: Block,
    initial: Iterable[Fact],
    arguments: Callable[[list[Fact]], list[Fact]],
    visit: BlockVisitor,
    infer: BlockVisitor,
) -> tuple[list[Fact], list[Fact]]:
    """What holds in every trip for the carried values, and for the values that the body yields.

    The facts of the initial values are weakened until the body preserves them.
    """
    carried = [fact._replace(content=None) for fact in initial]
    is_preserved = False
    if carried and known.open_fixed_points < _MAX_NESTED_FIXED_POINTS:
        known.open_fixed_points += 1
        for _ in range(_MAX_WEAKENINGS):
            yielded = run_block(known, body, arguments(carried), infer)
            previous, carried = carried, [join(a, b._replace(content=None)) for a, b in zip(carried, yielded)]
            if is_preserved := carried == previous:
                break
        known.open_fixed_points -= 1
    if not is_preserved:
        carried = [Fact(fact.dtype) for fact in carried]
    # Repeating the last pass for nothing would multiply the work at each level of nesting.
    if not is_preserved or visit != infer:
        yielded = run_block(known, body, arguments(carried), visit)
    return carried, yielded


def _loop(op: ops.Loop, known: FactTable, visit: BlockVisitor, infer: BlockVisitor) -> Sequence[Fact]:
    body = op.body
    # ONNX Runtime makes the counter and the first condition scalars or vectors, as the body declares them.
    ranks = [len(shape) if (shape := shape_of(arg.type)) is not None else None for arg in body.args[:2]]
    counter, condition = (
        Fact(dtype, (1,) * n if n in (0, 1) else None) for dtype, n in zip((DType.INT64, DType.BOOL), ranks)
    )
    initial = [condition, *map(known.fact, op.v_initial)]
    (_, *carried), yielded = _run_loop_body(known, body, initial, lambda facts: [counter, *facts], visit, infer)

    count = trip_count(op, known)
    trips = VARIES if count is None else count
    limit = _limit(op, known)
    runs = _start(op, known) == 1 and (op.M is None or (limit is not None and known.sizes.is_positive(limit)))
    rows = zip(yielded[1 + len(carried) :], terminator_of(body).operands[1 + len(carried) :])
    return [*carried, *(_stacked(fact if runs else _if_never_run(fact, value), trips, 0) for fact, value in rows)]


def trip_count(op: ops.Loop, known: FactTable) -> Dim | None:
    """How often the body runs, if that does not depend on what it computes. The body must have been inferred."""
    limit, start = _limit(op, known), _start(op, known)
    # A body that would fail must go: once its sizes are constants, runtimes refuse to load it.
    if start == 0 or op.body in known.impossible or (limit is not None and known.sizes.at_most(limit, 0)):
        return 0
    if start != 1:
        return None
    condition = without_copies(terminator_of(op.body).operands[0])
    flag = known.fact(condition).content if constant_of(condition) else None
    if limit is not None and (limit == 1 or flag == (1,) or condition is op.body.args[1]):
        return known.sizes.max(limit, 0)
    # Without a condition operand, runtimes differ on whether the body's counts.
    is_allowed = op.M is None or (limit is not None and known.sizes.is_positive(limit))
    return 1 if flag == (0,) and op.cond is not None and is_allowed else None


def _limit(op: ops.Loop, known: FactTable) -> Dim | None:
    return _only_element(known, op.M) if op.M else None


def _start(op: ops.Loop, known: FactTable) -> Dim | None:
    return _only_element(known, op.cond) if op.cond else 1


def _only_element(known: FactTable, value: Value) -> Dim | None:
    content = known.fact(value).content
    return content[0] if content and len(content) == 1 else None


def _if_never_run(row: Fact, value: Value) -> Fact:
    """After no trip, a runtime takes the shape of a row from its declaration, with 0 for what that leaves open."""
    declared = shape_of(value.type)
    if declared is None or not is_tensor(value.type):
        return Fact(row.dtype)
    return join(Fact(row.dtype, row.shape), Fact(dtype_of(value.type), tuple(size or VARIES for size in declared)))


def _stacked(row: Fact, count: Dim, axis: int) -> Fact:
    if row.shape is None or not -len(row.shape) - 1 <= axis <= len(row.shape):
        return Fact(row.dtype)
    axis %= len(row.shape) + 1
    return Fact(row.dtype, (*row.shape[:axis], count, *row.shape[axis:]))


def _scan(op: ops.Scan, known: FactTable, visit: BlockVisitor, infer: BlockVisitor) -> Sequence[Fact]:
    operands = op.initial_state_and_scan_inputs
    try:
        count, input_axes, output_axes = op.num_scan_inputs, op.scan_input_axes, op.scan_output_axes
    except MatchFailure:
        run_block(known, op.body, [], visit)
        return []
    trips: Dim = VARIES
    rows = []
    for index, fact in enumerate(map(known.fact, operands[-count:])):
        try:
            axis = normal_axis(input_axes[index] if input_axes else 0, len(fact.shape or ()))
        except (Impossible, IndexError):
            rows.append(Fact(fact.dtype))
            continue
        assert fact.shape is not None
        trips = fact.shape[axis]
        rows.append(Fact(fact.dtype, fact.shape[:axis] + fact.shape[axis + 1 :]))
    initial = map(known.fact, operands[:-count])
    carried, yielded = _run_loop_body(known, op.body, initial, lambda facts: [*facts, *rows], visit, infer)
    yielded = yielded[len(carried) :]
    return [*carried, *(_stacked(row, trips, axis) for row, axis in zip(yielded, output_axes or [0] * len(yielded)))]
