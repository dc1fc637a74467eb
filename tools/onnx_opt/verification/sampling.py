"""Finding inputs that a model accepts, and recording what it makes of them."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.errors import printable
from onnx_opt.verification.comparing import has_substance
from onnx_opt.verification.inputs import GivenInputs, InputMaker
from onnx_opt.verification.runtime import Feed, Rejected, Runtime
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS, DeclaredOps

SECONDS_PER_RUN = 120
"""Made-up inputs may keep a loop going for ever."""
_SECONDS_OF_REJECTIONS = 90
_MAX_HOLLOW_RUNS = 3


@dataclass(eq=False)
class Sample:
    feed: Feed
    outputs: list[Any]
    seconds: float

    @staticmethod
    def of(runtime: Runtime, feed: Feed, patience: float | None = None) -> Sample:
        start = time.monotonic()
        outputs = runtime.run(feed, patience)
        return Sample(feed, outputs, time.monotonic() - start)

    @property
    def patience(self) -> float:
        """The seconds to wait for another model on the same inputs. A wrong rewrite may keep a loop from ending."""
        return 60 + 20 * self.seconds

    @property
    def has_substance(self) -> bool:
        return any(map(has_substance, self.outputs))

    def describe(self) -> str:
        """Such as `x [2, 3], flag = True`."""
        parts = [
            f"{name} = {value.item()!r}" if value.shape == () else f"{name} {list(value.shape)}"
            for name, value in self.feed.items()
            if isinstance(value, np.ndarray)
        ]
        return printable(", ".join(parts[:6] + ["..."] * (len(parts) > 6)))


class Sampler:
    """The runtime must hold the module. Both ways to sample raise `Rejected` if it does not run."""

    def __init__(self, module: ModuleOp, runtime: Runtime, declared_ops: DeclaredOps = BUILT_IN_OPS) -> None:
        self.inputs = InputMaker(module, runtime.inputs, declared_ops)
        self._runtime = runtime
        self._rejections: list[Rejected] = []
        self._wasted = 0.0

    def given(self, sources: Sequence[GivenInputs]) -> list[Sample]:
        return [Sample.of(self._runtime, self.inputs.given(source)) for source in sources]

    def made_up(self) -> list[Sample]:
        samples = [sample for trial in self.inputs.trials if (sample := self.search(self.inputs.feeds(trial)))]
        if not samples:
            raise self._rejections[0]
        corners = map(self.search, self.inputs.corner_cases(samples[0].feed))
        return samples + [sample for sample in corners if sample and sample.has_substance]

    def search(self, feeds: Iterable[Feed]) -> Sample | None:
        """The first run with something to compare in every output, or else the best of a few."""
        hollow: list[Sample] = []
        for feed in feeds:
            if self._wasted > _SECONDS_OF_REJECTIONS or len(hollow) == _MAX_HOLLOW_RUNS:
                break
            start = time.monotonic()
            try:
                sample = Sample.of(self._runtime, feed, SECONDS_PER_RUN)
            except Rejected as reason:
                self._rejections.append(reason)
                self._wasted += time.monotonic() - start
                continue
            if all(map(has_substance, sample.outputs)):
                return sample
            hollow.append(sample)
        return max(hollow, key=lambda sample: sum(map(has_substance, sample.outputs)), default=None)
