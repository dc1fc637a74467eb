"""`onnx_opt.inspect` and `onnx_opt.compare`."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.errors import UsageError, suggestion
from onnx_dialect.storage import closing_spill_files
from onnx_opt.api import AnyModel, load, naming, pipeline_from, temporary_module
from onnx_opt.inspection import size_on_disk
from onnx_opt.looking.comparing import compare_modules
from onnx_opt.looking.findings import Inspection, ModelComparison
from onnx_opt.looking.inspecting import inspect_module
from onnx_opt.pipeline import Pipeline, paused_collector
from onnx_opt.report import Report
from onnx_opt.surgery import operate

_SURGERY = "set_dims", "input_shapes", "inputs", "outputs", "freeze_initializers", "rebatch", "rename"
INSPECT_SETTINGS = *_SURGERY, "rules", "target"
COMPARE_SETTINGS = *_SURGERY, "rules", "verify", "verify_inputs", "rtol", "atol", "benchmark"


def inspect(model: AnyModel, **settings: Any) -> Inspection:
    """Describe `model` and, with a `target`, what that runtime lacks of it."""
    pipeline = _pipeline("inspect", settings, INSPECT_SETTINGS)
    with temporary_module(model, pipeline, Report()) as module:
        size = _size(model, module)
        surgery = operate(module, pipeline.options, pipeline.pass_options.declared_ops)
        return inspect_module(module, size, pipeline.pass_options, surgery.warnings)


def compare(original: AnyModel, result: AnyModel, **settings: Any) -> ModelComparison:
    """Run both models as `verify` would. A difference is no error here: it is the `verification.outcome`."""
    pipeline = _pipeline("compare", settings, COMPARE_SETTINGS)
    with paused_collector(), closing_spill_files(), naming(None):
        first, second = load(original), load(result)
        return compare_modules(first, second, (_size(original, first), _size(result, second)), pipeline)


def _pipeline(function: str, settings: Mapping[str, Any], known: Collection[str]) -> Pipeline:
    for name in settings.keys() - known:
        raise UsageError(f"{function} has no option '{name}'{suggestion(name, known)}")
    return pipeline_from(settings)


def _size(source: object, module: ModuleOp) -> int | None:
    return size_on_disk(Path(source), module) if isinstance(source, str | PathLike) else None
