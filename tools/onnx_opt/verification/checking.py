"""Comparing a result with its original, and naming the rewrite at fault."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import product
from operator import or_
from typing import TypeAlias

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.diagnostics import clone_with_origins
from onnx_dialect.errors import ModelError
from onnx_opt.options import Options
from onnx_opt.report import OutputError, Report, Verification
from onnx_opt.verification import randomness, rounding
from onnx_opt.verification.bisection import first_bad
from onnx_opt.verification.comparing import Distance, Tolerance, distance, has_substance
from onnx_opt.verification.errors import CouldNotVerify, OutputsDiffer
from onnx_opt.verification.runtime import Rejected, Runtime
from onnx_opt.verification.sampling import ASK_FOR_INPUTS, Sample, Sampler
from onnx_opt_passes.passes.infer_sequence_types import InferSequenceTypes
from onnx_opt_passes.session import Session

Replay: TypeAlias = Callable[[ModuleOp, int], Session]
"""Runs the passes on a module, stopping after so many rewrites."""

_NUDGES = 3
_UNRELATED = 2 / 3
"""Two outputs so far apart might have nothing to do with each other, even if rounding explains it."""


def check_result(
    original: ModuleOp,
    result: ModuleOp,
    steps: int,
    replay: Replay,
    options: Options,
    report: Report,
    on_progress: Callable[[str], None] | None = None,
) -> None:
    """Set `report.verification`, and raise unless the outputs are the same. Neither module is changed."""
    try:
        with Runtime() as runtime:
            found = _Check(original, replay, options, runtime, on_progress or (lambda _: None)).run(result, steps)
    except CouldNotVerify as reason:
        found = Verification("could not check", reason.message)
    report.verification = found
    if found.outcome == "could not check":
        raise CouldNotVerify(f"could not check the result: {found.message}")
    if found.outcome == "different":
        lines = [f"  {output.describe()}" for output in found.outputs]
        raise OutputsDiffer("\n".join(["the result is different from the original", *lines, found.message]))


class _Check:
    def __init__(
        self, original: ModuleOp, replay: Replay, options: Options, runtime: Runtime, announce: Callable[[str], None]
    ) -> None:
        self.original = original
        self.replay = replay
        self.options = options
        self.runtime = runtime
        self.announce = announce
        rtol = rounding.default_rtol(original) if options.rtol is None else options.rtol
        self.tolerance = Tolerance(rtol, options.atol)
        self.is_repaired = False
        self.names: list[str] = []
        self.samples: list[Sample] = []

    def run(self, result: ModuleOp, steps: int) -> Verification:
        self.announce("running the original")
        self._sample_original()
        self.announce("running the result")
        found = Verification("same", runs=len(self.samples))
        try:
            table = self._distances(self._seeded_result(result, steps), self.samples)
        except Rejected as reason:
            if self.is_repaired and _repaired(result):
                raise CouldNotVerify(
                    "it only runs with its sequence types repaired; add --infer-sequence-types"
                ) from None
            found.message = f"the result does not run where the original does: {reason}"
            return self._blame(found, steps, self.samples)

        if self.options.rtol is None and self.options.atol is None and not all(map(_agrees, self.samples, table)):
            self.announce("measuring the original's own rounding")
            self._measure_noise(table)
        columns = [[*zip(self.samples, column)] for column in zip(*table)]
        found.outputs = [self._summarize(index, column) for index, column in enumerate(columns)]
        if failing := [sample for sample, row in zip(self.samples, table) if not _agrees(sample, row)]:
            found.message = f"on the inputs {failing[0].describe()}" if failing[0].describe() else ""
            return self._blame(found, steps, failing[:1])
        if not any(_is_evidence(sample, index, error) for index, each in enumerate(columns) for sample, error in each):
            found.outcome = "could not check"
            notes = "; ".join(f"{output.name}: {output.note}" for output in found.outputs)
            found.message = f"no output says anything ({notes}); {ASK_FOR_INPUTS}"
        elif self.is_repaired:
            found.message = "the original only runs with its sequence types repaired, and was compared so"
        return found

    # The original

    def _sample_original(self) -> None:
        try:
            self._sample()
        except CouldNotVerify:
            if not (repaired := _repaired(self.original)):
                raise
            self.original, self.is_repaired = repaired, True
            self._sample()

    def _sample(self) -> None:
        try:
            self.runtime.load(self._seeded_original())
        except Rejected as reason:
            advice = "only a model that it loads can be verified, so leave out --verify"
            raise CouldNotVerify(f"ONNX Runtime cannot load the original: {reason}; {advice}") from None
        self.names = self.runtime.outputs
        sampler, given = Sampler(self.original, self.runtime), self.options.verify_inputs
        try:
            self.samples = sampler.given(given) if given else sampler.made_up()
        except Rejected as reason:
            if given:
                raise CouldNotVerify(f"the original rejects the given inputs: {reason}") from None
            raise CouldNotVerify(f"the original rejects all made-up inputs: {reason}; {ASK_FOR_INPUTS}") from None

    def _measure_noise(self, table: Sequence[Sequence[Distance]]) -> None:
        with suppress(Rejected):
            self.runtime.load(rounding.nudged_model(self._seeded_original()))
            for seed, (sample, row) in product(range(_NUDGES), zip(self.samples, table)):
                if not _agrees(sample, row):
                    outputs = self.runtime.run(rounding.nudged_feed(sample.feed, seed), _patience(sample))
                    sample.noise = [*map(or_, sample.noise, self._row(sample, outputs))]

    # Random ops

    def _seeded_original(self) -> ModuleOp:
        if not randomness.lacks_seeds(self.original):
            return self.original
        randomness.give_seeds(module := self.original.clone())
        return module

    def _seeded_result(self, result: ModuleOp, steps: int) -> ModuleOp:
        if not randomness.lacks_seeds(result):
            return result
        self.replay(guide := self._seeded_original().clone(), steps)
        randomness.copy_seeds(guide, module := result.clone())
        return module

    # Judging

    def _distances(self, module: ModuleOp, samples: Sequence[Sample]) -> list[list[Distance]]:
        """By sample and output."""
        self.runtime.load(module)
        if len(self.runtime.outputs) != len(self.names):
            raise Rejected(f"it has {len(self.runtime.outputs)} outputs instead of {len(self.names)}")
        return [self._row(sample, self.runtime.run(sample.feed, _patience(sample))) for sample in samples]

    def _row(self, sample: Sample, outputs: Sequence[object]) -> list[Distance]:
        return [distance(wanted, found, self.tolerance) for wanted, found in zip(sample.outputs, outputs)]

    def _summarize(self, index: int, column: Sequence[tuple[Sample, Distance]]) -> OutputError:
        wrong = [error for sample, error in column if not _is_same(sample, index, error)]
        telling = [(sample, error) for sample, error in column if _is_evidence(sample, index, error)]
        worst = reduce(or_, wrong or [error for _, error in telling or column])
        if wrong:
            note = worst.mismatch
        elif noises := [sample.noise[index] for sample, error in telling or column if not error.is_close]:
            noise = reduce(or_, noises)
            effect = "changes it altogether" if noise.mismatch else f"moves it by {noise.absolute:.2g}"
            note = f"the original amplifies rounding: one unit in the last place {effect}"
        else:
            note = "" if telling else "always empty or NaN"
        return OutputError(self.names[index], worst.absolute, worst.relative, not wrong, note)

    def _blame(self, found: Verification, steps: int, samples: Sequence[Sample]) -> Verification:
        def is_bad(count: int) -> bool:
            self.announce(f"bisecting: {count} of {steps} rewrites")
            self.replay(module := self.original.clone(), count)
            try:
                return not all(map(_agrees, samples, self._distances(self._seeded_result(module, count), samples)))
            except Rejected:
                return True

        count = first_bad(steps, is_bad)
        if count and (step := self.replay(clone_with_origins(self.original), count).last_step):
            found.rule, found.node = step
            verdict = f"rewrite {count} of {steps} is at fault: rule '{step.rule}' on {step.node}"
            verdict += f"; --skip={step.rule} avoids it"
        else:
            verdict = "no rule is at fault: the difference is there without any rewrite"
        found.outcome, found.message = "different", "\n".join(filter(None, [found.message, verdict]))
        return found


def _is_same(sample: Sample, index: int, error: Distance) -> bool:
    return error.is_close or rounding.explains(sample.noise[index], error)


def _agrees(sample: Sample, row: Sequence[Distance]) -> bool:
    return all(_is_same(sample, index, error) for index, error in enumerate(row))


def _is_evidence(sample: Sample, index: int, error: Distance) -> bool:
    return has_substance(sample.outputs[index]) and (error.is_close or error.overall < _UNRELATED)


def _patience(sample: Sample) -> float:
    """A wrong rewrite may keep a loop from ending."""
    return 60 + 20 * sample.seconds


def _repaired(module: ModuleOp) -> ModuleOp | None:
    """A copy with the types of its sequences repaired, if any need it."""
    try:
        InferSequenceTypes().run(copy := clone_with_origins(module), Session())
    except ModelError:
        return None
    return None if copy.is_structurally_equivalent(module) else copy
