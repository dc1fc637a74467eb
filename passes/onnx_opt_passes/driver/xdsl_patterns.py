"""Applying users' plain xDSL patterns. They change the IR in place, so they run between analyses, not in a sweep."""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter, PatternRewriteWalker, RewritePattern

from onnx_dialect.errors import ModelError
from onnx_dialect.fast_ir import walk
from onnx_dialect.verifier import verify
from onnx_opt_passes.rewriting.log import RewriteError, rule_failure
from onnx_opt_passes.rewriting.session import Session

_MAX_REWRITES_PER_OP = 200


def pattern_name(pattern: RewritePattern) -> str:
    return type(pattern).__name__


def apply_patterns(patterns: Sequence[RewritePattern], function: FuncOp, module: ModuleOp, session: Session) -> bool:
    """Apply the patterns until none fires. Returns whether one did."""
    if not patterns:
        return False
    counted = _CountedPatterns(patterns, session, _MAX_REWRITES_PER_OP * sum(1 for _ in walk(function.body.block)))
    PatternRewriteWalker(counted).rewrite_region(function.body)
    if counted.error:
        raise counted.error
    if counted.fired:
        try:
            verify(module)
        except ModelError as error:
            raise RewriteError(f"the model is not valid after {', '.join(counted.fired)}: {error.message}") from error
    return bool(counted.fired)


class _CountedPatterns(RewritePattern):
    """Asks the session before each pattern, so that patterns are skipped, limited and bisected like rules."""

    def __init__(self, patterns: Sequence[RewritePattern], session: Session, budget: int) -> None:
        self._patterns = patterns
        self._session = session
        self._budget = budget
        self.fired: dict[str, None] = {}
        self.error: RewriteError | None = None
        """It is kept for later, because the walker would add the whole module to its message."""

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        for pattern in self._patterns:
            name = pattern_name(pattern)
            if self.error or not self._session.allows(name):
                continue
            try:
                pattern.match_and_rewrite(op, rewriter)
            except Exception as error:
                self.error = rule_failure(name, op, f"{type(error).__name__}: {error}")
                self.error.__cause__ = error
            if rewriter.has_done_action:
                self._count(name, op)
                return

    def _count(self, name: str, op: Operation) -> None:
        self._session.count(name, op)
        self._session.log.recent_rules.append(name)
        self.fired[name] = None
        self._budget -= 1
        if self._budget < 0:
            self.error = self._session.log.cycle_error(op)
