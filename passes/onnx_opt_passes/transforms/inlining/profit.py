"""Inlining where it leaves fewer nodes, counting each function's body once and each call as a node."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp

from onnx_dialect import model, ops
from onnx_dialect.fast_ir import walk
from onnx_dialect.limits import MAX_INLINED_OPS
from onnx_opt_passes.driver.plan import INLINE
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.targets.cost import cost_of
from onnx_opt_passes.transforms.dead_functions import remove_uncalled_functions
from onnx_opt_passes.transforms.inlining.inliner import inline_calls

Simplify = Callable[[ModuleOp, Session], None]

_SMALL_FUNCTION = 16
_MAX_SINGLE_TRIALS = 6
"""Each trial optimizes the whole model."""
_MAX_TRIAL_GROWTH = 64
"""A model that inlining makes so many times larger is not expected to shrink back."""


def simplify_with_inlining(module: ModuleOp, simplify: Simplify, session: Session) -> None:
    """Run `simplify`, and inline wherever that pays, until neither finds more to do."""
    _inline_for_free(module, session)
    simplify(module, session)
    while _inline_for_free(module, session) or _inline_on_trial(module, simplify, session):
        simplify(module, session)


def _inline_for_free(module: ModuleOp, session: Session) -> bool:
    """Functions that are called once or have one node. Not both at a time: the one may be called by the other."""
    remove_uncalled_functions(module)
    steps = session.log.steps
    while model.local_functions(module) and (
        inline_calls(module, _called_once(module), session)
        or inline_calls(module, {key for key, size in _sizes(module).items() if size <= 1}, session)
    ):
        pass
    return session.log.steps != steps


def _inline_on_trial(module: ModuleOp, simplify: Simplify, session: Session) -> bool:
    """Try small functions, single ones and all of them on a copy, and inline the choice that leaves fewest nodes."""
    sizes = _sizes(module)
    if not sizes or not session.allows(INLINE):
        return False
    by_size = sorted(sizes, key=sizes.__getitem__)
    small = tuple(key for key in by_size if sizes[key] <= _SMALL_FUNCTION)
    choices = [small, *((key,) for key in by_size[:_MAX_SINGLE_TRIALS]), tuple(by_size)]
    best: tuple[model.FunctionKey, ...] = ()
    fewest = _total_nodes(module)
    limit = min(_MAX_TRIAL_GROWTH * sum(1 for _ in walk(module.body.block)), MAX_INLINED_OPS)
    for chosen in filter(None, dict.fromkeys(choices)):
        copy, trial = module.clone(), session.for_trial()
        if inline_calls(copy, chosen, trial, limit):
            simplify(copy, trial)
            remove_uncalled_functions(copy)
            nodes = _total_nodes(copy)
            # Other things being equal, more tools can read a model without functions.
            if nodes < fewest or (nodes == fewest and not model.local_functions(copy)):
                best, fewest = chosen, nodes
    return inline_calls(module, best, session, limit)


def _called_once(module: ModuleOp) -> set[model.FunctionKey]:
    calls = Counter(op.callee for op in walk(module.body.block) if isinstance(op, ops.Custom))
    return {key for key in model.local_functions(module) if calls[key] == 1}


def _sizes(module: ModuleOp) -> dict[model.FunctionKey, int]:
    return {key: _nodes(function) for key, function in model.local_functions(module).items()}


def _total_nodes(module: ModuleOp) -> int:
    return sum(map(_nodes, model.functions_of(module)))


def _nodes(function: FuncOp) -> int:
    return cost_of(function.body.block.ops).nodes
