"""Rules for If, which remove branches that cannot be taken, move ops out of branches, and fuse Ifs."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal, TypeGuard

from xdsl.ir import Block, Operation, Region

from onnx_dialect import labels, ops
from onnx_dialect.copying import copy_op
from onnx_dialect.fast_ir import Value, append_op, new_op, users_of, walk
from onnx_dialect.operation import constant_of
from onnx_dialect.structure import terminator_of
from onnx_opt_passes.analysis.liveness import values_read
from onnx_opt_passes.analysis.numbering import op_key
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.regions import copy_region, rebuild, yielded_by
from onnx_opt_passes.targets.cost import is_node, node_count

_SEARCH_DISTANCE = 64
"""How many ops before or after an If are looked at."""
_SMALL_IF = 12
"""An If with at most this many nodes is cheap to copy, so it can always be fused into a later one."""
_LARGE_IF = 128
"""An If with more nodes than this is never fused into a later one."""


@rewrite
def inline_constant_if(op: ops.If, b: Builder) -> Replacement:
    """If(true, a, b) -> a, and If(false, a, b) -> b"""
    match b.content(op.cond):
        case [int(truth)]:
            return b.inline(op.then_branch if truth else op.else_branch)
    return None


@rewrite
def drop_failing_branch(op: ops.If, b: Builder) -> Replacement:
    """If(c, a, b) -> a, if an op in b fails whenever it runs"""
    viable = [block for block in _branches(op) if not b.always_fails(block)]
    return b.inline(viable[0]) if len(viable) == 1 else None


@rewrite
def drop_branch_of_wrong_rank(op: ops.If, b: Builder) -> Replacement:
    """If(c, a, b) -> a, if they differ in rank and what follows fails on b's

    PyTorch exports `squeeze` of a dynamic axis as such an If, although the next layer accepts only one of the ranks.
    """
    shapes = ([b.fact(value).shape for value in terminator_of(block).operands] for block in _branches(op))
    if all(first is None or second is None or len(first) == len(second) for first, second in zip(*shapes)):
        return None
    viable = [block for block in _branches(op) if not _fails_after(op, block, b)]
    return b.inline(viable[0]) if len(viable) == 1 else None


def _fails_after(op: ops.If, branch: Block, b: Builder) -> bool:
    """Whether the ops after `op` fail if it takes `branch`. Inference runs on a copy of them."""
    scratch = Block()
    mapping: dict[Value, Value] = dict(zip(op.results, _copy_into(scratch, branch, {})))
    budget = _SEARCH_DISTANCE
    for following in _neighbors(op, "next_op"):
        budget -= node_count(following)
        if budget < 0 or isinstance(following, ops.Terminator):
            break
        append_op(scratch, copy_op(following, mapping))
    append_op(scratch, new_op(ops.Yield, (), (), {}, {}))
    try:
        return b.would_always_fail(scratch)
    finally:
        scratch.drop_all_references()


@rewrite
def drop_unused_if_results(op: ops.If, b: Builder) -> Replacement:
    """x, unused = If(c, a, b) -> x = If(c, a, b)"""
    used = _used_results(op)
    return _with_results(op, b, used) if 0 < len(used) < len(op.results) else None


@rewrite
def forward_common_results(op: ops.If, b: Builder) -> Replacement:
    """If(c, x, x) -> x, and If(c, true, false) -> c, result by result"""
    forwarded: dict[int, Value] = {}
    for index, (first, second) in enumerate(zip(*map(yielded_by, _branches(op)))):
        if first is second:
            forwarded[index] = first
        elif _is_flag(first, True, op.cond, b) and _is_flag(second, False, op.cond, b):
            forwarded[index] = op.cond
    return _without_results(op, b, forwarded) if forwarded else None


def _is_flag(value: Value, truth: bool, like: Value, b: Builder) -> bool:
    """Whether `value` is the constant `truth`, with the type and shape of `like`."""
    tensor, fact = constant_of(value), b.fact(like)
    return tensor is not None and (tensor.dtype, tensor.shape) == (fact.dtype, fact.shape) and b.splat(value) is truth


@rewrite
def merge_equal_results(op: ops.If, b: Builder) -> Replacement:
    """x, y = If(c, (p, p), (q, q)) -> x = y = If(c, p, q)"""
    firsts: dict[tuple[Value, ...], int] = {}
    sources = [firsts.setdefault(pair, index) for index, pair in enumerate(zip(*map(yielded_by, _branches(op))))]
    if len(firsts) == len(sources):
        return None
    results = _with_results(op, b, [*firsts.values()])
    return [results[source] for source in sources]


@rewrite
def hoist_common_ops(op: ops.If, b: Builder) -> Replacement:
    """If(c, g(f(x)), h(f(x))) -> y = f(x); If(c, g(y), h(y)), and If(c, a, a) -> a"""
    twins = _twin_ops(op, b)
    partner: dict[Value, Value] = {
        old: new for second, first in twins.items() for old, new in zip(second.results, first.results)
    }
    common = dict.fromkeys(twins.values())
    pairs = [*zip(*map(yielded_by, _branches(op)))]
    alike = [index for index, (first, second) in enumerate(pairs) if partner.get(second, second) is first]
    # A branch that yields a hoisted value needs an Identity for it, which counts against the gain.
    copies = sum(
        value.owner in twins or value.owner in common
        for index in set(range(len(pairs))).difference(alike)
        for value in pairs[index]
    )
    if b.cost(twins).nodes <= copies:
        return None
    hoisted: dict[Value, Value] = {}
    for each in op.then_branch.ops:
        if each in common:
            b.copy(each, hoisted)
    given: dict[Value, Value] = {value: hoisted[value] for each in common for value in each.results}
    given |= {second: hoisted[first] for second, first in partner.items()}
    return _without_results(op, b, {index: given.get(pairs[index][0], pairs[index][0]) for index in alike}, given)


def _twin_ops(op: ops.If, b: Builder) -> dict[Operation, Operation]:
    """The ops of the else branch that the then branch has too, each with its twin there."""
    kinds = {type(each) for each in op.then_branch.ops} & {type(each) for each in op.else_branch.ops}
    # Equal constants have already been merged, unless they must stay apart.
    kinds -= {ops.Identity, ops.Constant}
    candidates = (
        [each for each in block.ops if each.results and type(each) in kinds and b.is_pure(each)]
        for block in _branches(op)
    )
    by_key: dict[Hashable, Operation] = {op_key(each): each for each in reversed(next(candidates))}
    twins: dict[Operation, Operation] = {}
    partner: dict[Value, Value] = {}
    for each in next(candidates):
        if twin := by_key.get(op_key(each, lambda value: id(partner.get(value, value)))):
            twins[each] = twin
            partner.update(zip(each.results, twin.results))
    return twins


@rewrite
def swap_negated_if(op: ops.If, b: Builder) -> Replacement:
    """If(Not(c), a, b) -> If(c, b, a)"""
    match op.cond.owner:
        case ops.Not(condition):
            results = range(len(op.results))
            regions = [copy_region(block, b, results) for block in reversed(_branches(op))]
            return rebuild(b, op, [condition], regions, results)
    return None


@rewrite
def fuse_ifs(op: ops.If, b: Builder) -> Replacement:
    """x = If(c, p, q); y = If(c, r, s) -> x, y = If(c, (p, r), (q, s)), if nothing in between needs x"""
    if op.cond.has_one_use() or _will_be_fused_later(op, b):  # Only saves time
        return None
    if b.has_unknown_effects(op):
        return None
    earlier = _earlier_ifs(op, b)
    if not earlier:
        return None
    # What only the later Ifs read need not leave the branches.
    inside = {inner for each in (*earlier, op) for block in _branches(each) for inner in walk(block)}
    results = [result for each in earlier for result in each.results]
    kept = [result for result in results if not inside.issuperset(users_of(result))]  # Only saves time
    regions = []
    for side, last in enumerate(_branches(op)):
        block = Block()
        passed: dict[Value, Value] = {}
        ports: dict[Value, labels.Label] = {}
        for each in earlier:
            passed.update(zip(each.results, _copy_into(block, _branches(each)[side], passed)))
            ports.update(zip(each.results, labels.output_labels(_branches(each)[side])))
        values = [*_copy_into(block, last, passed), *(passed[result] for result in kept)]
        append_op(block, new_op(ops.Yield, values, (), {}, {**terminator_of(last).attributes}))
        labels.set_output_labels(block, [*labels.output_labels(last), *(ports[result] for result in kept)])
        regions.append(Region(block))
    fused = b.build(ops.If, [op.cond], {}, len(op.results) + len(kept), regions)
    for old, new in zip(kept, fused[len(op.results) :]):
        b.replace(old, new)
    return fused[: len(op.results)]


def _shares_condition(other: Operation, op: ops.If, b: Builder) -> TypeGuard[ops.If]:
    return type(other) is ops.If and other.cond is op.cond and not b.has_unknown_effects(other)


def _earlier_ifs(op: ops.If, b: Builder) -> list[ops.If]:
    """The earlier Ifs on the same condition that can be moved down to `op`, in order."""
    found: list[ops.If] = []
    read: set[Value] = set()
    size, distance = node_count(op), 0
    for other in filter(is_node, _neighbors(op, "prev_op")):
        if _shares_condition(other, op, b) and read.isdisjoint(other.results):
            # Fusing copies both Ifs. A large one that grew by one small If at a time would take quadratic time.
            if node_count(other) > min(max(_SMALL_IF, 2 * size), _LARGE_IF):
                break
            found.append(other)
            size, distance = size + node_count(other), 0
        elif (distance := distance + 1) < _SEARCH_DISTANCE:  # Only saves time
            read.update(values_read(other))
        else:
            break
    return found[::-1]


def _will_be_fused_later(op: ops.If, b: Builder) -> bool:
    """Whether `op` will be fused into a later If. Waiting for that copies a run of small Ifs only once."""
    if node_count(op) <= _SMALL_IF:  # Only saves time
        for other in islice(filter(is_node, _neighbors(op, "next_op")), _SEARCH_DISTANCE):
            if _shares_condition(other, op, b):
                return True
            if any(value.owner is op for value in values_read(other)):  # Only saves time
                break
    return False


def _neighbors(op: Operation, direction: Literal["prev_op", "next_op"]) -> Iterator[Operation]:
    while (op := getattr(op, direction)) is not None:
        yield op


def _branches(op: ops.If) -> tuple[Block, Block]:
    return op.then_branch, op.else_branch


def _used_results(op: ops.If) -> list[int]:
    return [result.index for result in op.results if result.first_use]


def _copy_into(target: Block, branch: Block, mapping: dict[Value, Value]) -> list[Value]:
    """Append a copy of `branch`'s ops, and return the values that it yields."""
    for op in branch.ops:
        if op is not branch.last_op:
            append_op(target, copy_op(op, mapping))
    return [mapping.get(value, value) for value in terminator_of(branch).operands]


def _with_results(op: ops.If, b: Builder, kept: Sequence[int], given: Mapping[Value, Value] = {}) -> list[Value | None]:
    regions = [copy_region(block, b, kept, given=given) for block in _branches(op)]
    return rebuild(b, op, [op.cond], regions, kept)


def _without_results(
    op: ops.If, b: Builder, forwarded: Mapping[int, Value], given: Mapping[Value, Value] = {}
) -> Replacement:
    """Replace some results of `op` by the `forwarded` outer values. If no other result is used, `op` is removed."""
    kept = [index for index in _used_results(op) if index not in forwarded]
    if not kept and b.has_unknown_effects(op):
        return None
    results = _with_results(op, b, kept, given) if kept else [None] * len(op.results)
    return [forwarded.get(index, result) for index, result in enumerate(results)]
