"""The options and the record of one run of passes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from xdsl.ir import Operation

from onnx_dialect.diagnostics import describe
from onnx_dialect.dtypes import Array
from onnx_dialect.errors import Error
from onnx_dialect.storage import SpillFile
from onnx_dialect.tensor import SMALL_BYTES, Tensor

if TYPE_CHECKING:
    from onnx_opt_passes.rewriting.rule import Rule

_SPILL_BYTES = 1 << 16
_MEMORY_BUDGET = 1 << 23
"""For new tensors below `_SPILL_BYTES`, all told."""


class RewriteError(Error):
    """A rule raised an exception, or rules undo each other."""


class Step(NamedTuple):
    """One rewrite that was made."""

    rule: str
    node: str


@dataclass
class Session:
    rules: Sequence[Rule] = ()
    """Users' own, which come before the built-in ones."""
    skip: frozenset[str] = frozenset()
    fold_limit: int | None = None
    rewrite_limit: int | None = None
    on_progress: Callable[[str], None] | None = None

    fired: Counter[str] = field(default_factory=Counter)
    steps: int = 0
    last_step: Step | None = None
    """The rewrite that reached `rewrite_limit`."""
    remarks: dict[str, None] = field(default_factory=dict)
    """Why something was left, in order and without repeats."""
    warnings: dict[str, None] = field(default_factory=dict)
    """The remarks that users get unasked, since they concern their own rules."""
    _bytes_in_memory: int = 0

    def allows(self, rule: str) -> bool:
        return rule not in self.skip and self.steps != self.rewrite_limit

    def count(self, rule: str, op: Operation) -> None:
        self.fired[rule] += 1
        self.steps += 1
        if self.steps == self.rewrite_limit:
            self.last_step = Step(rule, describe(op))

    def take(self, rule: str, op: Operation) -> bool:
        """Whether `rule` may rewrite `op`. If so, it counts as done."""
        if allowed := self.allows(rule):
            self.count(rule, op)
        return allowed

    def remark(self, op: Operation, text: str) -> None:
        self.remarks[f"{describe(op)}: {text}"] = None

    def trial(self) -> Session:
        """A session with the same options whose work does not count, for trying something on a copy."""
        return Session(self.rules, self.skip, self.fold_limit)

    def store(self, array: Array) -> Tensor:
        """A tensor that keeps large values out of memory."""
        if array.nbytes > (_SPILL_BYTES if self._bytes_in_memory < _MEMORY_BUDGET else SMALL_BYTES):
            return Tensor.from_array(array, self._spill)
        self._bytes_in_memory += array.nbytes
        return Tensor.from_array(array)

    @cached_property
    def _spill(self) -> SpillFile:
        return SpillFile()
