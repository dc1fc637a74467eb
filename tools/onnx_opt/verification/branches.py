"""Which branches were rewritten, which of them the inputs take, and finding inputs for the others."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, takewhile

import numpy as np
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation

from onnx_dialect import model, ops
from onnx_dialect.diagnostics import clone_with_origins, describe
from onnx_dialect.fast_ir import Value, operands_of, walk
from onnx_dialect.labels import value_name
from onnx_dialect.op_groups import COMPARISONS
from onnx_dialect.operation import constant_of
from onnx_opt.verification.graphs import blocks_of, data_sources_of, fingerprint, main_block
from onnx_opt.verification.input_sizes import Equality
from onnx_opt.verification.inputs import InputMaker
from onnx_opt.verification.runtime import Feed, Rejected, Runtime
from onnx_opt.verification.sampling import SECONDS_PER_RUN
from onnx_opt.verification.tracing import traced
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps
from onnx_opt_passes.analysis.sizes.expressions import Function, arguments_of
from onnx_opt_passes.passes.inline import Inline
from onnx_opt_passes.rewriting.session import Session

_MAX_SOLVED_RUNS = 4
"""For one branch. Only runs that the model accepts count, since rejections are quick."""
_MAX_RUNS = 128
_MAX_ATTEMPTS = 1000


class Branches:
    """The regions of the original, loop bodies included, that the result does not have in the same form."""

    def __init__(
        self,
        original: ModuleOp,
        result: ModuleOp,
        input_names: Sequence[str],
        runtime: Runtime,
        declared_ops: DeclaredOps,
    ) -> None:
        self._module = _without_calls(original)
        self._input_names = input_names
        self._runtime = runtime
        self._declared_ops = declared_ops
        kept = set(map(_fingerprint, _regions(_without_calls(result))))
        self._rewritten = [block for block in _regions(self._module) if _fingerprint(block) not in kept]
        self._traced: list[Block] = []
        self._runs = self._attempts = 0
        self._was_solved: set[Block] = set()
        self._entered: list[tuple[Feed, set[Block]]] = []

    def aim(self, feeds: Sequence[Feed], may_make_up: bool) -> list[Feed]:
        """Trace `feeds`, and return more that take the rewritten branches which those leave out."""
        if not self._rewritten:
            return []
        probe, self._traced = traced(self._module)
        try:
            self._runtime.load(probe)
        except Rejected:
            return []
        taken = {main_block(self._module)}
        for feed in feeds:
            if not taken.issuperset(self._rewritten):
                self._entered.append((feed, entered := self._trace(feed)))
                taken |= entered
        aimed = []
        # A branch that no input takes must not use up the runs before the others have had their best chance.
        # Moving data may open a branch in which there are more to solve for.
        for candidates in (self._solved, self._moved_data, self._solved) if may_make_up else ():
            for block in self._rewritten:
                if self._is_missed(block, taken) and (found := self._find(block, candidates(block))):
                    aimed.append(found[0])
                    taken |= found[1]
        return aimed

    def untaken(self, feeds: Sequence[Feed]) -> list[str]:
        """The outermost rewritten regions that none of these traced feeds enters, unless no input could."""
        taken = {main_block(self._module)}.union(
            *(blocks for traced_feed, blocks in self._entered if any(traced_feed is feed for feed in feeds))
        )
        return [_describe(block) for block in self._rewritten if self._is_missed(block, taken)]

    def _trace(self, feed: Feed) -> set[Block]:
        self._attempts += 1
        with suppress(Rejected):
            (marks,) = self._runtime.run(feed, SECONDS_PER_RUN)
            self._runs += 1
            return {block for block, mark in zip(self._traced, marks) if mark}
        return set()

    def _find(self, block: Block, candidates: Iterable[Feed]) -> tuple[Feed, set[Block]] | None:
        for feed in candidates:
            if self._runs >= _MAX_RUNS or self._attempts >= _MAX_ATTEMPTS:
                break
            if block in (entered := self._trace(feed)):
                self._entered.append((feed, entered))
                return feed, entered
        return None

    def _solved(self, block: Block) -> Iterator[Feed]:
        """Inputs that meet the block's conditions as far as the analysis can solve them."""
        if block in self._was_solved:
            return
        self._was_solved.add(block)
        limit = self._runs + _MAX_SOLVED_RUNS
        feeds = self._inputs.feeds_assuming([*_simple_conditions(self._conditions(block))])
        yield from takewhile(lambda _: self._runs < limit, feeds)

    def _moved_data(self, block: Block) -> Iterator[Feed]:
        """Inputs that reach the block's op, with the data in its condition at and beyond the constants in it."""
        reaching = (feed for feed, entered in self._entered if _parent_block(block) in entered)
        base = self._inputs.with_defaults(next(reaching, {}))
        sources = [*data_sources_of(operands_of(_owner(block))[:1])]
        names = [self._inputs.names[value] for value in sources if value in self._inputs.names]
        arrays = {name: base[name] for name in names if isinstance(base.get(name), np.ndarray)}
        for level in dict.fromkeys([*islice(_thresholds(sources), 3), 0]) if arrays else ():
            margin = abs(level) / 2 + 1
            moves = ((margin, 0.1), (-margin, 0.1), (0, 0), (100 * margin, 1), (-100 * margin, 1))
            moved = [
                {name: _moved(array, level + offset, spread) for name, array in arrays.items()}
                for offset, spread in moves
            ]
            # Moved data has a single sign, which hides faults, so that is the second choice.
            if any(map(_can_mix_signs, arrays.values())):
                for each in (each for each, (offset, _) in zip(moved, moves) if offset):
                    yield base | {name: _with_both_signs(array) for name, array in each.items()}
            yield from (base | each for each in moved)

    @cached_property
    def _inputs(self) -> InputMaker:
        return InputMaker(self._module, self._input_names, self._declared_ops)

    def _conditions(self, block: Block) -> list[Equality]:
        """What holds, in terms of the analysis, whenever `block` runs."""
        conditions: list[Equality] = []
        while not isinstance(op := _owner(block), FuncOp):
            if isinstance(op, ops.If) and (flag := self._inputs.known.fact(op.cond).content):
                conditions.append((flag[0], int(block is op.then_branch)))
            block = _parent_block(block)
        return conditions[::-1]

    def _is_missed(self, block: Block, taken: set[Block]) -> bool:
        """Whether the runs reach the block's op but do not enter it, although some input might."""
        if block in taken or _parent_block(block) not in taken:
            return False
        is_excluded = any(isinstance(flag, int) and flag != truth for flag, truth in self._conditions(block))
        return not is_excluded and block not in self._inputs.known.impossible


def _without_calls(module: ModuleOp) -> ModuleOp:
    """The module, or an inlined copy if its functions have regions."""
    functions = model.local_functions(module).values()
    if any(op.regions for function in functions for op in walk(function.body.block)):
        Inline().run(module := clone_with_origins(module), Session())
    return module


def _regions(module: ModuleOp) -> list[Block]:
    """Each comes before those that it contains."""
    return [block for op in walk(main_block(module)) for block in blocks_of(op)]


def _fingerprint(block: Block) -> Hashable:
    return fingerprint(block, lambda value: constant_of(value) or value_name(value))


def _owner(block: Block) -> Operation:
    op = block.parent_op()
    assert op is not None
    return op


def _parent_block(block: Block) -> Block:
    parent = _owner(block).parent
    assert parent is not None
    return parent


def _describe(block: Block) -> str:
    op = _owner(block)
    part = ("then branch" if block is op.then_branch else "else branch") if isinstance(op, ops.If) else "body"
    return f"the {part} of {describe(op)}"


def _simple_conditions(conditions: Iterable[Equality]) -> Iterator[Equality]:
    """Conditions without And, Or and Not that suffice for these. The analysis spells those as min, max and 1 - x."""
    for flag, truth in conditions:
        if not isinstance(flag, int) and not flag.atom and getattr(1 - flag, "atom", None):
            flag, truth = 1 - flag, 1 - truth
        both, either = arguments_of(flag, Function.MIN), arguments_of(flag, Function.MAX)
        if parts := both or either:
            needs_all = truth == bool(both)
            yield from _simple_conditions((part, truth) for part in (parts if needs_all else parts[:1]))
        else:
            yield flag, truth


def _thresholds(sources: Sequence[Value]) -> Iterator[float]:
    """The numbers that the comparisons among these values compare with."""
    for value in sources:
        for operand in operands_of(value.owner) if isinstance(value.owner, COMPARISONS) else ():
            tensor = constant_of(operand)
            number = tensor.array().item() if tensor and tensor.size == 1 else None
            if isinstance(number, int | float) and abs(number) < 1 << 31:
                yield number


def _moved(array: np.ndarray, center: float, spread: float) -> np.ndarray:
    if array.dtype.kind not in "iuf":
        return array
    with np.errstate(all="ignore"):
        return np.asarray(center + spread * array.astype(np.float64)).astype(array.dtype)


def _can_mix_signs(array: np.ndarray) -> bool:
    return array.dtype.kind in "if" and array.size > 1


def _with_both_signs(array: np.ndarray) -> np.ndarray:
    """A few elements get the other sign, and half their magnitude so that they do not cancel the rest."""
    if _can_mix_signs(array):
        array = array.copy()
        array.flat[::16] = array.flat[::16] / -2
    return array
