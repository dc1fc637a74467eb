"""Checking that each item of a new batch gives what the model gave for it before it was rebatched."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.dtypes import Array
from onnx_dialect.labels import input_labels
from onnx_opt.options import Options
from onnx_opt.report import OutputError, Report, Verification
from onnx_opt.verification import randomness, rounding
from onnx_opt.verification.comparing import Tolerance, distance
from onnx_opt.verification.errors import ASK_FOR_INPUTS, CouldNotVerify, OutputsDiffer
from onnx_opt.verification.graphs import main_block
from onnx_opt.verification.judging import Finding, Judge
from onnx_opt.verification.runtime import Feed, Rejected, Runtime
from onnx_opt.verification.sampling import Sample, Sampler
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps
from onnx_opt_passes.transforms.surgery.rebatching.places import BatchLayout, Place


def check_items(
    before: ModuleOp, layout: BatchLayout, after: ModuleOp, options: Options, report: Report, declared_ops: DeclaredOps
) -> str:
    """Raises unless the items agree. Returns a line that says what was seen."""
    try:
        with _ItemByItem(before, layout, after) as runtime:
            samples = _record(runtime, after, options, declared_ops)
            found = _compare(runtime, samples, after, options, declared_ops)
    except CouldNotVerify as reason:
        report.verification = Verification("could not check", reason.message)
        raise CouldNotVerify(f"could not check the new batch: {reason.message}") from None
    if found:
        report.verification = found
        lines = [f"  {output.describe()}" for output in found.outputs]
        raise OutputsDiffer("\n".join(["the items of the new batch differ from the original's", *lines, found.message]))
    counts = ", ".join(map(str, sorted({runtime.count_items(sample.feed) for sample in samples})))
    return f"each item gives what it gave before, in batches of {counts}"


def _record(original: _ItemByItem, after: ModuleOp, options: Options, declared_ops: DeclaredOps) -> list[Sample]:
    """Inputs for the new batch, with what the original gives for their items."""
    try:
        original.load(original.module)
        sampler = Sampler(after, original, declared_ops)
        samples = sampler.given(options.verify_inputs) if options.verify_inputs else sampler.made_up()
    except Rejected as reason:
        advice = "" if options.verify_inputs else f"; {ASK_FOR_INPUTS}"
        raise CouldNotVerify(f"the original does not run on the items: {reason}{advice}") from None
    counts = sorted({original.count_items(sample.feed) for sample in samples if sample.has_substance})
    is_open = original.has_open_batch(sampler.inputs.open_sizes(samples[0].feed))
    if not counts or (counts == [original.layout.old_size] and is_open and not options.verify_inputs):
        raise CouldNotVerify(f"no run with another batch size gave anything to compare; {ASK_FOR_INPUTS}")
    return samples


def _compare(
    runtime: _ItemByItem, samples: list[Sample], after: ModuleOp, options: Options, declared_ops: DeclaredOps
) -> Verification | None:
    """The first difference, if there is one."""
    rtol = rounding.default_rtol(after) if options.rtol is None else options.rtol
    judge = Judge(runtime, Tolerance(rtol, options.atol), options.rtol is None and options.atol is None, declared_ops)
    try:
        table = judge.findings(after, samples, lambda: rounding.with_reordered_sums(runtime.module, declared_ops))
    except Rejected as reason:
        return Verification("different", f"the new batch does not run: {reason}")
    doubtful = []
    for sample, row in zip(samples, table):
        if not all(finding.is_explained for finding in row):
            if any(randomness.random_ops(after)):
                raise CouldNotVerify("the model draws random numbers, and draws others for another batch")
            errors = [*map(_error, runtime.outputs, row)]
            return Verification("different", f"on the inputs {sample.describe()}", len(samples), errors)
        if any(map(judge.is_blurred, row)):
            raise CouldNotVerify("the model amplifies rounding so much that it would hide a real fault")
        doubtful += [sample] * any(map(judge.is_doubtful, row))
    if doubtful:
        _require_no_hidden_fault(judge, runtime, doubtful)
    return None


def _require_no_hidden_fault(judge: Judge, runtime: _ItemByItem, doubtful: list[Sample]) -> None:
    """Two runs on batches of one size add up in the same order, so these need no allowance for another."""
    old_size, counts = runtime.layout.old_size, {sample: runtime.count_items(sample.feed) for sample in doubtful}
    if like_the_original := [sample for sample in doubtful if counts[sample] == old_size]:
        table = judge.findings(runtime.rebatched, like_the_original, lambda: runtime.module)
        if not all(finding.is_explained for row in table for finding in row):
            raise CouldNotVerify("at the old batch size, it differs by more than rounding explains")
    if others := [sample for sample in doubtful if counts[sample] != old_size]:
        feed = min(others, key=counts.__getitem__).feed
        runtime.load(runtime.rebatched)
        for name, alone, together in zip(runtime.outputs, runtime.run_among_copies(feed), runtime.run(feed)):
            if not distance(alone, together, judge.tolerance).is_close:
                raise CouldNotVerify(f"what an item gives for '{name}' depends on the other items, or on its position")


def _error(name: str, finding: Finding) -> OutputError:
    return OutputError(
        name, finding.error.absolute, finding.error.relative, finding.is_explained, finding.error.mismatch
    )


class _ItemByItem(Runtime):
    """Takes the rebatched model's inputs. Any other model runs on them one old batch at a time."""

    def __init__(self, before: ModuleOp, layout: BatchLayout, after: ModuleOp) -> None:
        super().__init__()
        self.module, self.layout = before, layout
        self.rebatched, self._holds_rebatched = after, False
        self._labels = [*zip(input_labels(main_block(before)), input_labels(main_block(after)), layout.inputs)]
        self._old_names: dict[str, str] = {}
        self._places: dict[str, Place] = {}

    def load(self, module: ModuleOp) -> None:
        """Inputs may have been renamed since, and in text they need have no name."""
        super().load(module)
        self._holds_rebatched = module is self.rebatched
        if self._holds_rebatched:
            return
        required, self.inputs = iter(self.inputs), []
        for old, new, place in self._labels:
            old_name = old.name if old.default else next(required)
            self._old_names[name := new.name or old_name] = old_name
            self.inputs += [] if old.default else [name]
            self._places |= {name: place} if place else {}

    def has_open_batch(self, open_sizes: dict[str, dict[int, int]]) -> bool:
        return any(place.axis in open_sizes.get(name, ()) for name, place in self._places.items())

    def count_items(self, feed: Feed) -> int:
        shapes = ((np.shape(feed.get(name, ())), place.axis) for name, place in self._places.items())
        counts = {shape[axis] if axis < len(shape) else 0 for shape, axis in shapes}
        if len(counts) > 1 or 0 in counts:
            raise Rejected("the inputs do not hold one batch of items")
        return counts.pop()

    def run(self, feed: Feed, seconds: float | None = None) -> list[Any]:
        if self._holds_rebatched:
            return super().run(feed, seconds)
        count, size, runs = self.count_items(feed), self.layout.old_size, []
        for start in range(0, count, size):
            part = self._with_items(feed, np.arange(start, start + size) % count)
            runs.append(super().run({self._old_names[name]: each for name, each in part.items()}, seconds))
        return self._outputs_of(runs, size, count)

    def run_among_copies(self, feed: Feed) -> list[Any]:
        """What the rebatched model gives for each item as the first in a batch of its own copies."""
        count = self.count_items(feed)
        runs = (self.run(self._with_items(feed, np.full(count, item))) for item in range(count))
        firsts = [[_first_item(each, place, count) for each, place in zip(run, self.layout.outputs)] for run in runs]
        return self._outputs_of(firsts, 1, count)

    def _with_items(self, feed: Feed, items: Array) -> Feed:
        return feed | {name: np.take(feed[name], items, place.axis) for name, place in self._places.items()}

    def _outputs_of(self, runs: list[list[Any]], size: int, count: int) -> list[Any]:
        outputs = zip(zip(*runs), self.layout.outputs)
        return [_joined(parts, place, size, count) if place else parts[0] for parts, place in outputs]


def _first_item(output: Any, place: Place | None, count: int) -> Any:
    if place is None:
        return output
    return output[0] if place.is_extra else _joined([output], place, count, 1)


def _joined(parts: Sequence[Any], place: Place, size: int, count: int) -> Any:
    """One output for `count` items, from those for `size` items each."""
    if isinstance(parts[0], list):
        return [_joined(each, place, size, count) for each in zip(*parts)]
    if place.is_extra:
        return np.stack(parts)
    if not isinstance(outer := place.outer, int):
        raise CouldNotVerify("an output has the batch inside an axis whose size is open")
    shape = parts[0].shape
    before, inner, after = shape[: place.axis], shape[place.axis] // (outer * size), shape[place.axis + 1 :]
    items: Array = np.concatenate([each.reshape(*before, outer, size, inner, *after) for each in parts], place.axis + 1)
    return items.take(range(count), place.axis + 1).reshape(*before, outer * count * inner, *after)
