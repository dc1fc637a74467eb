"""The search for the smallest model on which a command still fails."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from onnx import parser
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.errors import ModelError, UsageError
from onnx_dialect.proto.importer import import_model
from onnx_dialect.verifier import verify
from onnx_opt.causes.reduction import leftovers, names, nodes, sizes, weights
from onnx_opt.causes.reduction.draft import Draft, Reduction, as_a_whole
from onnx_opt.causes.reduction.dry_runs import DryRuns, Health
from onnx_opt.causes.trials import Trial, Trials
from onnx_opt_passes.passes.constant_fold import ConstantFold
from onnx_opt_passes.passes.inline import Inline

_RUNS_FOR_NODES = 300
_RUNS_FOR_EACH_OTHER_STAGE = 50
"""A failure that needs hundreds of nodes would take thousands of runs to prove it, so each stage has a budget."""
_ATTEMPTS_PER_RUN = 10
"""Drafts that are turned down without a run take time too."""
_SHOWN_NAMES = 5
_UNRELATED = '<ir_version: 7, opset_import: ["" : 13]> g (float[1,4] x) => (float[1,4] y) { y = Identity(x) }'

_FOLD = as_a_whole("folding constants", lambda draft: draft.run(ConstantFold()))
_DROPPING = [
    nodes.DROP_OUTPUTS,
    nodes.BYPASS_NODES,
    nodes.CUT_NODES,
    as_a_whole("inlining functions", lambda draft: draft.run(Inline())),
    *nodes.HOIST_SUBGRAPHS,
    nodes.EXPOSE_RESULTS,
    nodes.DROP_RESULTS,
    leftovers.REMOVE_UNUSED,
    nodes.DROP_OPERANDS,
    sizes.PIN_SIZES,
    _FOLD,
]
_INLINE_WEIGHTS = as_a_whole("moving the weights into the model", lambda draft: setattr(draft, "has_data_file", False))


class Reducer:
    """Tries changes to the best model so far, and keeps each after which the command fails as it did at first."""

    def __init__(
        self,
        module: ModuleOp,
        trials: Trials,
        external_data: bool | None = None,
        announce: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.best = Draft.of(module)
        self._trials = trials
        self._external_data = external_data
        self._announce = announce
        announce("reducing: trying the input")
        self.failure = self._try(self.best)
        """What the command does on the best model."""
        if not self.failure.fails:
            raise UsageError(
                f"the command does not fail on the input, so there is nothing to reduce: it {self.failure.description}"
            )
        self._original_nodes = self.best.nodes
        self._seen = {self.best.digest}
        self._last_run = self._attempts_left = 0
        self._on_progress: Callable[[], None] = lambda: None
        self._is_cut_short = self._fails_on_anything = False

    @property
    def external_data(self) -> bool | None:
        """How the best model was written for the command."""
        return self._layout(self.best)

    @property
    def status(self) -> str:
        return f"after run {self._trials.runs}, {self.best.nodes} of {self._original_nodes} nodes are left"

    def run(self, on_progress: Callable[[], None] = lambda: None) -> None:
        """`on_progress` is called whenever there is a new best model."""
        self._on_progress = on_progress
        with ExitStack() as cleanup:
            self._dry_runs = DryRuns(cleanup)
            self._run_stages()
        if self.best.nodes <= 1:
            self._fails_on_anything = self._is_same(self._trials.run(import_model(parser.parse_model(_UNRELATED))))

    def _run_stages(self) -> None:
        # Folding comes first, or a cut could turn what is computed from constants, such as a shape, into an input.
        self._stage([names.MAKE_NAMES_UNIQUE, _FOLD], repeats=False)
        self._stage(_DROPPING, _RUNS_FOR_NODES)
        self._is_cut_short = self._is_spent()
        # Weights come before sizes, since cropping could lose the one element that matters.
        self._stage([*weights.REPLACE_WEIGHTS, weights.BLANK_ATTRIBUTES], repeats=False)
        self._stage([sizes.UNDECLARE, *sizes.SHRINK_SIZES, sizes.HALVE_SIZES])
        # More values have the same type now, so more nodes can be bypassed.
        self._stage([] if self._is_cut_short else [nodes.BYPASS_NODES])
        self._stage([sizes.UNDECLARE, names.DROP_METADATA, names.REPLACE_NAMES], repeats=False)
        if self._external_data is None:
            self._stage([_INLINE_WEIGHTS])

    def warnings(self) -> list[str]:
        """What users should know before they publish the best model."""
        best = self.best
        private = {
            "original weights": [each.name or "a constant" for each in weights.private_tensors(best)],
            "original attributes": [each.name for each in weights.private_attributes(best)],
            "original names": [name.text for name in names.private_names(best)],
            "metadata": [f"{holder.DESCRIPTOR.name}.{field}" for holder, field in names.metadata(best)],
        }
        found = [f"the result still holds {kind}: {_some(items)}" for kind, items in private.items() if items]
        if self._is_cut_short:
            found.append("the search for nodes to drop has used up its runs, so some of those left may be needless")
        if self._fails_on_anything:
            found.append(
                "the command also fails on a model that only copies its input; check it, or set --reduce-match"
            )
        return found

    def _stage(
        self, reductions: Sequence[Reduction[Any]], runs: int = _RUNS_FOR_EACH_OTHER_STAGE, repeats: bool = True
    ) -> None:
        self._last_run, self._attempts_left = self._trials.runs + runs, _ATTEMPTS_PER_RUN * runs
        while True:
            before = self.best
            for reduction in reductions:
                self._apply_where_possible(reduction)
            if self.best is before or not repeats:
                return

    def _apply_where_possible(self, reduction: Reduction[Any]) -> None:
        """Delta debugging: try all parts at once, then halves, quarters and so on.

        If the failure needs k of n parts, that takes about 2k log(n/k) runs.
        """
        width = total = len(reduction.parts(self.best))
        while total:
            start = 0
            while start < total:
                if self._is_spent():
                    return
                rest = max(total - start - width, 0)
                if self._attempt(reduction, slice(start, start + width)):
                    total = len(reduction.parts(self.best))
                    # Those before the gap have been tried. Others may have gone too, or have taken the parts' place.
                    start = min(start + width, max(total - rest, start))
                else:
                    start += width
            if width == 1:
                return
            width = (min(width, total) + 1) // 2

    def _is_spent(self) -> bool:
        return self._trials.runs >= self._last_run or not self._attempts_left

    def _attempt(self, reduction: Reduction[Any], chosen: slice) -> bool:
        self._attempts_left -= 1
        draft = self.best.copy()
        draft.known_types = dict(self.best.types()) if reduction.needs_types else None
        reduction.apply(draft, reduction.parts(draft)[chosen])
        if draft.digest in self._seen:
            return False
        self._seen.add(draft.digest)
        if not self._is_sound(draft) or self._is_broken(draft, reduction):
            return False
        self._announce(f"reducing: {self.status}; {reduction.activity}")
        if not self._is_same(trial := self._try(draft)):
            return False
        self.best, self.failure = draft, trial
        self._on_progress()
        return True

    def _is_sound(self, draft: Draft) -> bool:
        """Many tools fail on an empty or an invalid model, and that is never the failure that was asked about."""
        graph, before = draft.proto.graph, self.best.proto.graph
        if (
            (before.node and not graph.node)
            or (before.output and not graph.output)
            or draft.validity < self.best.validity
        ):
            return False
        try:
            verify(draft.module())
        except ModelError:
            return False
        return True

    def _is_broken(self, draft: Draft, reduction: Reduction[Any]) -> bool:
        if reduction.may_break and not draft.may_run and self.best.may_run:
            return True
        return self._dry_runs.is_worse(draft, self.best, Health.RUNS if reduction.may_break else Health.LOADS)

    def _try(self, draft: Draft) -> Trial:
        return self._trials.run(draft.module(), self._layout(draft))

    def _layout(self, draft: Draft) -> bool | None:
        return (draft.has_data_file or None) if self._external_data is None else self._external_data

    def _is_same(self, trial: Trial) -> bool:
        return trial.fails and trial.status == self.failure.status


def _some(items: Sequence[str]) -> str:
    distinct = [*dict.fromkeys(items)]
    more = len(distinct) - _SHOWN_NAMES
    return ", ".join(distinct[:_SHOWN_NAMES]) + (f" and {more} more" if more > 0 else "")
