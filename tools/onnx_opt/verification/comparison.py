"""Comparing two models with the same interface. Nothing here knows how the one came from the other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.errors import printable
from onnx_opt.installed import require_loadable_opset
from onnx_opt.options import Options
from onnx_opt.report import Outcome, OutputError, Verification
from onnx_opt.verification import rounding
from onnx_opt.verification.branches import Branches
from onnx_opt.verification.comparing import Tolerance, has_substance
from onnx_opt.verification.errors import ASK_FOR_INPUTS, CouldNotVerify
from onnx_opt.verification.judging import Finding, Judge, Witness
from onnx_opt.verification.runtime import Rejected, Runtime
from onnx_opt.verification.sampling import Sample, Sampler
from onnx_opt.verification.segments import End, changed_segments, outputs_after_selections
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS, DeclaredOps

_MAX_LINES = 6


class Comparison:
    """Random ops must have their seeds already. Neither module is changed."""

    def __init__(
        self,
        original: ModuleOp,
        options: Options,
        runtime: Runtime,
        announce: Callable[[str], None] = lambda _: None,
        declared_ops: DeclaredOps = BUILT_IN_OPS,
    ) -> None:
        """Runs the original, and raises `CouldNotVerify` if that fails."""
        self._original = original
        self._runtime = runtime
        self._declared_ops = declared_ops
        self._announce = announce
        self._given = options.verify_inputs
        rtol = rounding.default_rtol(original, bool(options.float16)) if options.rtol is None else options.rtol
        tolerance = Tolerance(rtol, options.atol, mixes_floats=bool(options.float16 or options.float32))
        allows_for_noise = options.rtol is None and options.atol is None
        self._judge = Judge(runtime, tolerance, allows_for_noise, declared_ops, has_made_up_sizes=not self._given)
        self._selected = outputs_after_selections(original) if allows_for_noise else set()
        self.witness: Witness | None = None
        """Set when `with_result` finds a difference."""
        self.is_result_rejected = False

        announce("running the original")
        try:
            runtime.load(original)
        except Rejected as reason:
            advice = "only a model that it loads can be checked, so leave out --verify or --compare"
            raise CouldNotVerify(f"ONNX Runtime cannot load the original: {reason}; {advice}") from None
        self._input_names, self._output_names = runtime.inputs, runtime.outputs
        self._sampler = Sampler(original, runtime, declared_ops)
        try:
            self._samples = self._sampler.given(self._given) if self._given else self._sampler.made_up()
        except Rejected as reason:
            if self._given:
                raise CouldNotVerify(f"the original rejects the given inputs: {reason}") from None
            raise CouldNotVerify(f"the original rejects all made-up inputs: {reason}; {ASK_FOR_INPUTS}") from None

    def with_result(self, result: ModuleOp) -> Verification:
        untaken = self._take_branches(result)
        found = Verification("same", runs=len(self._samples), untaken_branches=untaken)
        for sample in self._samples:
            found.shapes.append({name: [*sample.feed[name].shape] for name in self._open_sizes(sample)})
        self._announce("running the result")
        try:
            table = self._judge.findings(result, self._samples, lambda: self._original)
        except Rejected as reason:
            require_loadable_opset(result)
            self.witness, self.is_result_rejected = Witness(self._judge, self._samples), True
            return _concluded(found, "different", f"the result does not run where the original does: {reason}")

        found.outputs = [self._summarize(index, column) for index, column in enumerate(zip(*table))]
        runs = dict(zip(self._samples, table))
        for sample, row in runs.items():
            direct = [None if self._may_jump(index, finding) else finding for index, finding in enumerate(row)]
            if not all(finding.is_explained for finding in direct if finding):
                self.witness = Witness(self._judge, [sample], [direct])
                return _concluded(found, "different", _on_inputs(sample))
        doubtful = [sample for sample, row in runs.items() if any(map(self._judge.is_doubtful, row))]
        if samples := self._samples if self._selected else doubtful:
            self._look_inside(result, {sample: runs[sample] for sample in samples}, found)
        if found.outcome == "same" and (gap := self._gap(found)):
            return _concluded(found, "could not check", f"{gap}; {ASK_FOR_INPUTS}")
        if found.outcome != "same":
            return found
        return _concluded(found, "same", *_coverage(found), *map(_must_be_equal, sorted(self._judge.dropped_names)))

    def _may_jump(self, output: int, finding: Finding) -> bool:
        """Whether rounding can move this output further than a few nudges show: by a near tie, or by chaos."""
        return output in self._selected or self._judge.is_blurred(finding)

    def _take_branches(self, result: ModuleOp) -> list[str]:
        """Add samples that take the rewritten branches, and describe those that are left."""
        branches = Branches(self._original, result, self._input_names, self._runtime, self._declared_ops)
        telling = [sample for sample in self._samples if sample.has_substance] or self._samples
        if aimed := branches.aim([sample.feed for sample in telling], may_make_up=not self._given):
            self._runtime.load(self._original)
            self._samples += filter(None, (self._sampler.search([feed]) for feed in aimed))
        return branches.untaken([sample.feed for sample in self._samples if sample.has_substance])

    def _look_inside(self, result: ModuleOp, runs: dict[Sample, list[Finding]], found: Verification) -> None:
        """Settle by the inner values what the outputs of these runs leave open."""
        self._announce("comparing inner values")
        segments = changed_segments(self._original, result, self._declared_ops)
        unsettled = dict.fromkeys(runs, "")
        try:
            for sample, inner, row in self._judge.segment_findings(segments, self._original, result, [*runs]):
                found.inner_values = len(row)
                for end, value, finding in zip(segments.ends, inner.outputs, row):
                    if not finding.is_explained:
                        witness = replace(inner, outputs=[value])
                        self.witness = Witness(self._judge, [witness], [[finding]], replace(segments, ends=[end]))
                        _concluded(found, "different", _first_difference(self._name(end), finding), _on_inputs(sample))
                        return
                    if self._judge.is_blurred(finding):
                        unsettled[sample] = f"no inner value shortly before '{self._name(end)}' kept its name"
        except Rejected as reason:
            unsettled = dict.fromkeys(runs, f"the inner values cannot be compared: {reason}")

        for sample in filter(unsettled.get, runs):
            for output, finding in zip(found.outputs, runs[sample]):
                if not finding.is_explained:
                    self.witness = Witness(self._judge, [sample], [runs[sample]])
                    _concluded(found, "different", _on_inputs(sample))
                    return
                if self._judge.is_blurred(finding):
                    gap = f"{output.name}: {output.note}, which would hide a real fault, and {unsettled[sample]}"
                    _concluded(found, "could not check", gap)
        for index, output in enumerate(found.outputs):
            if not output.same:
                is_tie = index in self._selected
                output.same = True
                output.note = "rounding decides a near tie the other way" if is_tie else "the original is chaotic"

    def _name(self, end: End) -> str:
        return self._output_names[end] if isinstance(end, int) else end

    def _open_sizes(self, sample: Sample) -> dict[str, dict[int, int]]:
        return self._sampler.inputs.open_sizes(sample.feed)

    def _gap(self, found: Verification) -> str:
        """Why the runs say too little, if they do."""
        if not (telling := [sample for sample in self._samples if sample.has_substance]):
            notes = "; ".join(f"{output.name}: {output.note}" for output in found.outputs)
            return f"no output says anything ({notes})"
        sizes = [size for sample in telling for axes in self._open_sizes(sample).values() for size in axes.values()]
        if sizes and max(sizes) <= 1 and not self._given and self._sampler.inputs.sizes.allows_more_than_one:
            return "the original only ran with each open size at 1"
        return ""

    def _summarize(self, index: int, column: Sequence[Finding]) -> OutputError:
        wrong = [finding for finding in column if not finding.is_explained]
        worst = reduce(or_, [finding.error for finding in wrong or column])
        if wrong:
            note = worst.mismatch
        elif noises := [finding.noise for finding in column if not finding.error.is_close]:
            noise = reduce(or_, noises)
            effect = "changes it altogether" if noise.mismatch else f"moves it by {noise.absolute:.2g}"
            note = f"the original amplifies rounding: one unit in the last place {effect}"
        else:
            note = (
                "" if any(has_substance(sample.outputs[index]) for sample in self._samples) else "always empty or NaN"
            )
        return OutputError(self._output_names[index], worst.absolute, worst.relative, not wrong, note)


def _concluded(found: Verification, outcome: Outcome, *lines: str) -> Verification:
    found.outcome, found.message = outcome, "\n".join(filter(None, lines))
    return found


def _first_difference(name: str, finding: Finding) -> str:
    error = OutputError(name, finding.error.absolute, finding.error.relative, False, finding.error.mismatch)
    return f"the first value to differ is {error.describe()}"


def _on_inputs(sample: Sample) -> str:
    return f"on the inputs {inputs}" if (inputs := sample.describe()) else ""


def _must_be_equal(name: str) -> str:
    return f"ONNX Runtime only runs the result where the input sizes called '{printable(name)}' are equal"


def _coverage(found: Verification) -> list[str]:
    """What the runs saw and what they missed, in lines for the user."""
    inputs: dict[str, list[str]] = {}
    for name in dict.fromkeys(name for shapes in found.shapes for name in shapes):
        ran = ", ".join(dict.fromkeys(str(shapes[name]) for shapes in found.shapes if name in shapes))
        inputs.setdefault(ran, []).append(name)
    sizes = [
        f"{names[0]}{f' and {len(names) - 1} more' * (len(names) > 1)} ran as {ran}" for ran, names in inputs.items()
    ]
    if len(sizes) > _MAX_LINES:
        sizes[_MAX_LINES:] = ["the report has the sizes of the other inputs"]
    inner = f"the rewritten parts also agree one by one, at {found.inner_values} inner values"
    untaken = [f"rewritten but never taken: {branch}" for branch in found.untaken_branches]
    return [*map(printable, [*sizes, *[inner] * bool(found.inner_values), *untaken])]
