"""Finding inputs that the original accepts, and recording what it makes of them."""

from __future__ import annotations

import time
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import UsageError, suggestion
from onnx_dialect.labels import Label, input_labels
from onnx_dialect.linking import Value
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import dtype_of, is_tensor, shape_of
from onnx_opt.options import AnyPath
from onnx_opt.verification.comparing import Distance, has_substance
from onnx_opt.verification.errors import CouldNotVerify
from onnx_opt.verification.input_sizes import Shapes, SizeChooser
from onnx_opt.verification.input_values import Drawer, Style, usage_of
from onnx_opt.verification.runtime import Feed, Rejected, Runtime
from onnx_opt_passes.shapes.analysis import Analysis

ASK_FOR_INPUTS = "pass real inputs with --verify-inputs=FILE.npz"

_SECONDS_PER_RUN = 120
"""Made-up inputs may keep a loop going for ever."""
_SECONDS_OF_REJECTIONS = 90
_MAX_HOLLOW_RUNS = 3


@dataclass
class Sample:
    feed: Feed
    outputs: list[Any]
    seconds: float
    noise: list[Distance]
    """For each output, how far rounding alone moves it. Measured only once something differs."""

    def describe(self) -> str:
        """Such as `x [2, 3], flag = True`."""
        parts = [
            f"{name} = {value.item()!r}" if value.shape == () else f"{name} {list(value.shape)}"
            for name, value in self.feed.items()
            if isinstance(value, np.ndarray)
        ]
        return ", ".join(parts[:6] + ["..."] * (len(parts) > 6))


class Sampler:
    """The runtime must hold the original. Both ways to sample raise `Rejected` if it does not run."""

    def __init__(self, original: ModuleOp, runtime: Runtime) -> None:
        self._original = original
        self._runtime = runtime
        body = model.main_graph(original).body.block
        labels: dict[Value, Label] = dict(zip(body.args, input_labels(body)))
        self._required = {value: label for value, label in labels.items() if label.default is None}
        self._defaults = {label.name: label.default for label in labels.values() if label.default is not None}
        self._names = dict(zip(self._required, runtime.inputs))
        self._types = {self._names.get(value, label.name): value.type for value, label in labels.items()}
        self._drawers: dict[Value, Drawer] = {}
        self._rejections: list[Rejected] = []
        self._wasted = 0.0

    def given(self, sources: Sequence[Mapping[str, Any] | AnyPath]) -> list[Sample]:
        return [self._run(self._checked(source), None) for source in sources]

    def made_up(self) -> list[Sample]:
        function = model.main_graph(self._original)
        known = Analysis(function, model.local_functions(self._original))
        known.visit(function.body.block)
        chooser = SizeChooser(self._required, known)
        singles = [value for value in self._required if all(size == 1 for size in shape_of(value.type) or ())]
        singles.sort(key=lambda value: dtype_of(value.type) is not DType.BOOL)
        self._drawers = {
            value: Drawer(name, usage_of(value, known), singles.index(value) if value in singles else 0)
            for value, name in self._names.items()
        }
        flags = sum(dtype_of(value.type) is DType.BOOL for value in singles)
        trials = range(8 if flags > 2 else 4 if self._types else 1)
        samples = [sample for trial in trials if (sample := self._search(self._feeds(chooser, trial)))]
        if not samples:
            raise self._rejections[0]
        return samples

    def _search(self, feeds: Iterator[Feed]) -> Sample | None:
        """The first run with something to compare in every output, or else the best of a few."""
        hollow: list[Sample] = []
        for feed in feeds:
            if self._wasted > _SECONDS_OF_REJECTIONS or len(hollow) == _MAX_HOLLOW_RUNS:
                break
            start = time.monotonic()
            try:
                sample = self._run(feed, _SECONDS_PER_RUN)
            except Rejected as reason:
                self._rejections.append(reason)
                self._wasted += time.monotonic() - start
                continue
            if all(map(has_substance, sample.outputs)):
                return sample
            hollow.append(sample)
        return max(hollow, key=lambda sample: sum(map(has_substance, sample.outputs)), default=None)

    def _feeds(self, chooser: SizeChooser, trial: int) -> Iterator[Feed]:
        if trial % 2 and (overrides := self._overrides()):
            yield self._feed(next(chooser.choices(trial)), trial, Style.VARIED) | overrides
        if not self._required:
            yield {}
            return
        attempts = chain(
            ((shapes, style) for shapes in chooser.choices(trial) for style in (Style.VARIED, Style.TAME)),
            ((shapes, style) for shapes in islice(chooser.choices(trial), 8) for style in (Style.ONES, Style.ZEROS)),
        )
        for shapes, style in attempts:
            yield self._feed(shapes, trial, style)

    def _feed(self, shapes: Shapes, trial: int, style: Style) -> Feed:
        length = next((shape[1] for shape in shapes.values() if len(shape) > 1), 1)
        return {
            drawer.name: drawer.draw(value.type, shapes[value], trial, style, length)
            for value, drawer in self._drawers.items()
        }

    def _overrides(self) -> Feed:
        """Other values for small inputs that have a default, which a result must not have taken for constants."""
        tensors = {name: each for name, each in self._defaults.items() if isinstance(each, Tensor)}
        arrays = {name: each.array() for name, each in tensors.items() if not each.is_large}
        return {
            name: np.asarray(~array if array.dtype == bool else array + 1, array.dtype)
            for name, array in arrays.items()
            if array.dtype.kind in "bf" or (array.dtype.kind in "iu" and array.size == 1)
        }

    def _run(self, feed: Feed, seconds: float | None) -> Sample:
        start = time.monotonic()
        outputs = self._runtime.run(feed, seconds)
        return Sample(feed, outputs, time.monotonic() - start, [Distance()] * len(outputs))

    def _checked(self, source: Mapping[str, Any] | AnyPath) -> Feed:
        feed = dict(source) if isinstance(source, Mapping) else _read_arrays(source)
        where = "the given inputs" if isinstance(source, Mapping) else f"'{source}'"
        for name, value in feed.items():
            if name not in self._types:
                raise CouldNotVerify(f"'{name}' in {where} is no input of the model{suggestion(name, self._types)}")
            if is_tensor(self._types[name]) and (dtype := dtype_of(self._types[name])):
                array = np.asarray(value)
                is_convertible = dtype is DType.STRING or np.can_cast(array.dtype, dtype.numpy, "same_kind")
                feed[name] = array.astype(dtype.numpy, copy=False) if is_convertible else array
        return feed


def _read_arrays(path: AnyPath) -> Feed:
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            return dict(arrays)
    except OSError as error:
        raise UsageError(f"cannot read the inputs: {error.strerror}", file=str(path)) from None
    except (ValueError, EOFError, zipfile.BadZipFile):
        raise UsageError("this is no .npz file of plain arrays; write it with numpy.savez", file=str(path)) from None
