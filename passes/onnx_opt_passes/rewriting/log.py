"""The record of what a run has rewritten, and of why it left something alone."""

from __future__ import annotations

from collections import Counter, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from xdsl.ir import Operation

from onnx_dialect.diagnostics import describe
from onnx_dialect.errors import Error
from onnx_opt_passes.targets.harms import Harm


class RewriteError(Error):
    """A rule raised an exception, or rules undo each other."""


CONVERSION = "convert"
"""The name of the one step in which all ops are converted."""


class Step(NamedTuple):
    """One rewrite that was made."""

    rule: str
    node: str


class Forgone(NamedTuple):
    """A rewrite that would have paid, but for a harm that the target lists."""

    harm: Harm
    nodes: int
    """How many nodes it would have removed."""


@dataclass
class RewriteLog:
    fired: Counter[str] = field(default_factory=Counter)
    steps: int = 0
    last_step: Step | None = None
    """The rewrite that reached the rewrite limit."""
    recent_rules: deque[str] = field(default_factory=lambda: deque(maxlen=32))
    """The last rules that fired, without the driver's own steps. A cycle is among them."""
    remarks: dict[str, None] = field(default_factory=dict)
    """Why something was left, in order and without repeats."""
    warnings: dict[str, None] = field(default_factory=dict)
    """The remarks that users get without asking, since they concern their own rules."""
    explanations: dict[tuple[str, Operation], str] = field(default_factory=dict)
    """For each rule to be explained and each op that it was tried on, why it last declined."""
    forgone: dict[Operation, Forgone] = field(default_factory=dict)

    def remark(self, op: Operation, text: str) -> None:
        self.remarks[f"{describe(op)}: {text}"] = None

    def remark_once(self, op: Operation, text: str) -> None:
        """For a remark that speaks for all ops of a kind: only the first of them gets it."""
        if not any(remark.endswith(text) for remark in self.remarks):
            self.remark(op, text)

    def cycle_error(self, op: Operation | None = None) -> RewriteError:
        names = sorted(set(self.recent_rules))
        where = f" at {describe(op)}" if op else ""
        return RewriteError(
            f"rewriting never ends{where}: {', '.join(names)} keep firing; --skip={names[0]} may end it"
        )


def rule_failure(rule: str, op: Operation, problem: str) -> RewriteError:
    return RewriteError(f"rule '{rule}' failed on {describe(op)}: {problem}; --skip={rule} avoids it")
