"""Whether a proposed rewrite would do one of the harms that the target lists."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from xdsl.ir import Block, Operation

from onnx_dialect import ops
from onnx_dialect.fast_ir import walk
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.targets.harms import Defect, Fusion, Harm, MissingOps


class HarmCheck:
    """It looks for the target's fusions once, so it serves for one sweep over one function."""

    def __init__(self, builder: Builder, body: Block) -> None:
        self._builder = builder
        self._body = body

    def harm_of(self, built: Sequence[Operation], dying: Sequence[Operation], *, is_users: bool = False) -> Harm | None:
        """A user's own rule need not spare the runtimes that the default target avoids harming as a precaution."""
        checks = self._new_defects, self._new_missing_ops, self._hidden_fusions
        harms = (harm for check in checks for harm in check(built, dying))
        return next((harm for harm in harms if not (is_users and harm.runtime)), None)

    def note_rewrite(self, built: Sequence[Operation], dying: Sequence[Operation]) -> None:
        """The ops that are rebuilt take the places of the old ones in their patterns."""
        for old in dying:
            if fusion := self._fusions.pop(old, None):
                self._fusions.update((new, fusion) for new in built if _op_type(new) == _op_type(old))

    def _new_defects(self, built: Sequence[Operation], dying: Sequence[Operation]) -> Iterator[Defect]:
        builder = self._builder
        for defect in [defect for new in built for defect in builder.defects.get(new, ())] if builder.defects else ():
            old_ops = (each for outer in dying for each in outer.walk() if isinstance(each, defect.op))
            if not defect.may_carry_over or not any(defect.applies(each, builder) for each in old_ops):
                yield defect

    def _new_missing_ops(self, built: Sequence[Operation], dying: Sequence[Operation]) -> Iterator[MissingOps]:
        new_types = set(map(_op_type, built))
        for missing in self._builder.target.missing_ops:
            old_types = (_op_type(each) for outer in dying for each in outer.walk())
            if (introduced := missing.op_types & new_types) and missing.op_types.isdisjoint(old_types):
                yield replace(missing, op_types=introduced)

    def _hidden_fusions(self, built: Sequence[Operation], dying: Sequence[Operation]) -> Iterator[Fusion]:
        if not (members := [op for op in dying if op in self._fusions]):
            return
        lost = Counter(map(_op_type, members)) - Counter(map(_op_type, built))
        for fusion in (self._fusions[op] for op in members if _op_type(op) in lost):
            if not fusion.standard_op or not any(isinstance(new, fusion.standard_op) for new in built):
                yield fusion

    @cached_property
    def _fusions(self) -> dict[Operation, Fusion]:
        """For each op that is part of a pattern that the target fuses, which pattern that is."""
        by_root = self._builder.target.fusions_by_root
        return {
            member: fusion
            for op in (walk(self._body) if by_root else ())
            if isinstance(op, ops.Node)
            for fusion in by_root.get(op.op_type, ())
            for member in fusion.members(op)
        }


def _op_type(op: Operation) -> str:
    return op.op_type if isinstance(op, ops.Node) else op.name
