"""Timing the original and the result in ONNX Runtime."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic

import numpy as np
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.errors import Error
from onnx_dialect.types import dtype_of, shape_of
from onnx_opt.report import Benchmark, Duration, Timings, Workload
from onnx_opt.verification.errors import CouldNotVerify
from onnx_opt.verification.input_sizes import Preference
from onnx_opt.verification.inputs import GivenInputs, InputMaker
from onnx_opt.verification.runtime import Feed, Rejected, Runtime
from onnx_opt.verification.sampling import SECONDS_PER_RUN, Sampler
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps

_LOADS = range(3, 10)
_RUNS = range(5, 1000)
"""The fewest and the most rounds. Between them, the time that they take decides."""
_SECONDS_OF_LOADS = 1
_SECONDS_OF_RUNS = 3

_TOKENS = 128
_LENGTH_BY_RANK = {1: 16000, 2: 16000, 3: 256, 4: 224}
"""For floats: a second of sound, a sequence of features, and the side of an image."""
_VOLUME_SIDE = 64


def benchmark(
    original: ModuleOp,
    result: ModuleOp,
    given: Sequence[GivenInputs],
    declared_ops: DeclaredOps,
    announce: Callable[[str], None],
) -> Benchmark:
    """Time both models on each set of `given` inputs, or else on one that is made up. Neither module is changed."""
    try:
        with Runtime() as before, Runtime() as after:
            announce("benchmark: loading")
            _load(before, original, "original")
            sampler = Sampler(original, before, declared_ops)
            feeds = [*map(sampler.inputs.given, given)] or [_realistic_feed(sampler)]
            _load(after, result, "result")
            load = _in_turns(before.time_load, after.time_load, _LOADS, _SECONDS_OF_LOADS)
            announce("benchmark: running")
            return Benchmark(load, [_workload(before, after, feed) for feed in feeds])
    except (Rejected, CouldNotVerify) as reason:
        raise Error(f"could not benchmark: {reason}") from None


def _load(runtime: Runtime, module: ModuleOp, title: str) -> None:
    try:
        runtime.load(module)
    except Rejected as reason:
        raise Rejected(f"ONNX Runtime does not load the {title}: {reason}") from None


def _realistic_feed(sampler: Sampler) -> Feed:
    preference = Preference(batch=1, length=_usual_length(sampler.inputs), varies=False)
    sample = sampler.search(sampler.inputs.feeds(0, preference))
    if sample is None:
        raise Rejected("the original runs on none of the made-up inputs; give it some with --verify-inputs")
    return sample.feed


def _usual_length(inputs: InputMaker) -> int:
    """A size for the open axes other than the batch, going by the first input that has one."""
    for value in inputs.names:
        if None in (shape := shape_of(value.type) or ())[len(shape) > 1 :]:
            return _TOKENS if dtype_of(value.type).is_integer else _LENGTH_BY_RANK.get(len(shape), _VOLUME_SIDE)
    return _TOKENS


def _workload(before: Runtime, after: Runtime, feed: Feed) -> Workload:
    runs = [partial(runtime.time_run, feed, SECONDS_PER_RUN) for runtime in (before, after)]
    for warm_up in runs:
        warm_up()
    shapes = {name: [*value.shape] for name, value in feed.items() if isinstance(value, np.ndarray)}
    return Workload(shapes, _in_turns(runs[0], runs[1], _RUNS, _SECONDS_OF_RUNS))


def _in_turns(before: Callable[[], float], after: Callable[[], float], rounds: range, seconds: float) -> Timings:
    """Taking turns exposes both to the same changes in the machine's load. Each goes first in every other round."""
    times: tuple[list[float], list[float]] = [], []
    deadline = monotonic() + seconds
    for index in range(rounds.stop):
        if index >= rounds.start and monotonic() > deadline:
            break
        for side in (1, 0) if index % 2 else (0, 1):
            times[side].append((before, after)[side]())
    speedup = statistics.median(old / new for old, new in zip(*times))
    return Timings(_duration(times[0]), _duration(times[1]), speedup, len(times[0]))


def _duration(times: Sequence[float]) -> Duration:
    low, median, high = statistics.quantiles(times, method="inclusive")
    return Duration(median, low, high)
