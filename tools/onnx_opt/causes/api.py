"""`bisect` and `reduce`, for scripts."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import Unpack, overload

from onnx import ModelProto

from onnx_dialect.files.formats import format_of
from onnx_dialect.proto.exporter import export_model
from onnx_opt.api import AnyModel, Settings, _cleared, _require, pipeline_from, temporary_module
from onnx_opt.causes.bisecting import Cause, find_cause
from onnx_opt.causes.reduction.output import Output
from onnx_opt.causes.reduction.search import Reducer
from onnx_opt.causes.trials import Test, Trials
from onnx_opt.inspection import summarize
from onnx_opt.options import AnyPath
from onnx_opt.report import Report, timed


def bisect(
    model: AnyModel,
    test: Test,
    *,
    match: str | None = None,
    timeout: float | None = None,
    **settings: Unpack[Settings],
) -> Cause:
    """The step of `optimize(model, **settings)` after which `test` starts to fail."""
    pipeline, trials = pipeline_from(settings), Trials(test, match, timeout)
    with temporary_module(model, pipeline, Report()) as module:
        return find_cause(module, pipeline, trials)


@overload
def reduce(
    model: AnyModel,
    test: Test,
    *,
    output: None = None,
    match: str | None = None,
    timeout: float | None = None,
    report: Report | None = None,
) -> ModelProto: ...
@overload
def reduce(
    model: AnyModel,
    test: Test,
    *,
    output: AnyPath,
    match: str | None = None,
    timeout: float | None = None,
    report: Report | None = None,
) -> None: ...
def reduce(
    model: AnyModel,
    test: Test,
    *,
    output: AnyPath | None = None,
    match: str | None = None,
    timeout: float | None = None,
    report: Report | None = None,
) -> ModelProto | None:
    """Return the smallest model on which `test` still fails or, with `output`, keep the best so far in that file."""
    trials, record = Trials(test, match, timeout), _cleared(report)
    if output is not None:
        _require("output", output, (str, PathLike))
        format_of(Path(output))
    with temporary_module(model, pipeline_from({"passes": []}), record) as module, timed(record, "reduce"):
        source = Path(model) if isinstance(model, str | PathLike) else None
        file = None if output is None else Output(Path(output), source, module)
        reducer = Reducer(module, trials)
        if file:
            file.keep_up_with(reducer)
        else:
            reducer.run()
        result = reducer.best.module()
        record.before, record.after, record.warnings = summarize(module), summarize(result), reducer.warnings()
        return None if file else export_model(result)
