"""Running a model on recorded samples, and deciding for each output whether rounding explains its error."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product

from xdsl.dialects.builtin import ModuleOp

from onnx_opt.verification import rounding
from onnx_opt.verification.comparing import Distance, Tolerance, distance
from onnx_opt.verification.runtime import Rejected, Runtime
from onnx_opt.verification.sampling import Sample
from onnx_opt.verification.segments import Segments
from onnx_opt.verification.shared_names import names_with_two_sizes, without_input_size_names
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS, DeclaredOps

_NUDGES = 3
_BATCH_BYTES = 1 << 28
_DOUBTFUL = 5
"""In multiples of the relative tolerance."""
_BLURRED = 0.02
"""As a share of the value."""


@dataclass
class Finding:
    """About one output in one run."""

    error: Distance
    noise: Distance = field(default_factory=Distance)
    """How far rounding alone moves the original's value. It is measured only where the error is out of tolerance."""

    @property
    def is_explained(self) -> bool:
        return self.error.is_close or rounding.explains(self.noise, self.error)


@dataclass
class Judge:
    runtime: Runtime
    tolerance: Tolerance
    allows_for_noise: bool
    declared_ops: DeclaredOps = BUILT_IN_OPS
    has_made_up_sizes: bool = False
    dropped_names: set[str] = field(default_factory=set)
    """The names of sizes that a model ran without, because the runtime failed where one name had two sizes."""

    def findings(
        self, module: ModuleOp, samples: Sequence[Sample], reference: Callable[[], ModuleOp]
    ) -> list[list[Finding]]:
        """By sample and output. `reference` gives the model that the samples were recorded from."""
        table = [[*map(Finding, row)] for row in self.errors(module, samples)]
        if self.allows_for_noise and not all(finding.is_explained for row in table for finding in row):
            with suppress(Rejected):
                self._measure_noise(reference(), samples, table)
        return table

    def segment_findings(
        self, segments: Segments, original: ModuleOp, result: ModuleOp, samples: Sequence[Sample]
    ) -> Iterator[tuple[Sample, Sample, list[Finding]]]:
        """Each sample, its counterpart for the isolated segments, and the findings at their ends."""
        pending = [*samples] if segments.ends else []
        while pending:
            # Loading is slow and inner values are large, so the samples go in batches.
            self.runtime.load(segments.recorder(original))
            batch, size = dict[Sample, Sample](), 0
            while pending and size < _BATCH_BYTES:
                sample = pending.pop(0)
                recorded = self.runtime.run(sample.feed, sample.patience)
                size += sum(getattr(value, "nbytes", 0) for value in recorded)
                wanted, starts = segments.split(recorded)
                batch[sample] = Sample(sample.feed | starts, wanted, sample.seconds)
            table = self.findings(segments.isolated(result), [*batch.values()], lambda: segments.isolated(original))
            yield from zip(batch, batch.values(), table)

    def errors(self, module: ModuleOp, samples: Sequence[Sample]) -> list[list[Distance]]:
        self.runtime.load(module)
        if (count := len(self.runtime.outputs)) != len(samples[0].outputs):
            raise Rejected(f"it has {count} outputs instead of {len(samples[0].outputs)}")
        table = []
        for index, sample in enumerate(samples):
            try:
                table.append(self._row(sample, self.runtime.run(sample.feed, sample.patience)))
            except Rejected:
                if not self.has_made_up_sizes or not (names := names_with_two_sizes(module, sample.feed)):
                    raise
                table += self.errors(without_input_size_names(module), samples[index:])
                self.dropped_names |= names
                break
        return table

    def is_doubtful(self, finding: Finding) -> bool:
        """Whether the error only passes by an allowance far beyond the tolerance."""
        return not finding.error.is_close and rounding.allowance(finding.noise) > _DOUBTFUL * self.tolerance.rtol

    def is_blurred(self, finding: Finding) -> bool:
        """Whether the error only passes by an allowance that would hide a real fault as well."""
        return self.is_doubtful(finding) and rounding.allowance(finding.noise) > _BLURRED

    def _measure_noise(self, reference: ModuleOp, samples: Sequence[Sample], table: list[list[Finding]]) -> None:
        self.runtime.load(rounding.nudged_model(reference, self.declared_ops, self.tolerance.mixes_floats))
        for seed, (sample, row) in product(range(_NUDGES), zip(samples, table)):
            if not all(finding.is_explained for finding in row):
                feed = rounding.nudged_feed(sample.feed, seed, self.tolerance.mixes_floats)
                outputs = self.runtime.run(feed, sample.patience)
                for finding, noise in zip(row, self._row(sample, outputs)):
                    finding.noise |= noise

    def _row(self, sample: Sample, outputs: Sequence[object]) -> list[Distance]:
        return [distance(wanted, found, self.tolerance) for wanted, found in zip(sample.outputs, outputs)]


@dataclass
class Witness:
    """Runs that show a difference, for trying other models on."""

    judge: Judge
    samples: Sequence[Sample]
    findings: Sequence[Sequence[Finding | None]] = ()
    """By sample and output, with `None` for an output that says nothing. If empty, a model only has to run."""
    segments: Segments | None = None

    def refutes(self, module: ModuleOp) -> bool:
        if self.segments:
            if not self.segments.are_in(module):
                return False
            module = self.segments.isolated(module)
        try:
            table = self.judge.errors(module, self.samples)
        except Rejected:
            return True
        pairs = (pair for rows in zip(self.findings, table) for pair in zip(*rows))
        return any(finding and not replace(finding, error=error).is_explained for finding, error in pairs)
