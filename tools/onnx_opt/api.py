"""The functions that scripts call."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, TypeGuard, Unpack, overload

from onnx import ModelProto
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import RewritePattern

from onnx_dialect.errors import Error, ModelError, UsageError, suggestion
from onnx_dialect.files.formats import Format, format_of
from onnx_dialect.files.reading import read_model
from onnx_dialect.files.sources import files_in_use
from onnx_dialect.files.writing import write_model
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.proto.importer import import_model
from onnx_dialect.storage import closing_spill_files
from onnx_dialect.verifier import verify
from onnx_opt.inspection import size_on_disk
from onnx_opt.options import AnyPath, Options
from onnx_opt.pipeline import Pipeline, paused_collector
from onnx_opt.report import Report, timed
from onnx_opt_passes.analysis.custom_ops.declaration import OpDeclaration
from onnx_opt_passes.targets.target import Target

if TYPE_CHECKING:
    import onnx_ir

AnyModel: TypeAlias = "ModelProto | onnx_ir.Model | AnyPath"


class Settings(TypedDict, total=False):
    """The fields of `Options`, as keyword arguments."""

    passes: Sequence[str | ModulePass]
    skip: Sequence[str]
    rules: Sequence[RewritePattern | OpDeclaration | AnyPath]
    fold_limit: int | None
    rewrite_limit: int | None
    set_dims: Mapping[str, int | str]
    input_shapes: Mapping[str, Sequence[int | str | None]]
    inputs: Sequence[str]
    outputs: Sequence[str]
    freeze_initializers: bool
    rebatch: int | str | None
    rename: Mapping[str, str]
    verify: bool
    verify_inputs: Sequence[Mapping[str, Any] | AnyPath]
    rtol: float | None
    atol: float | None
    explain: Sequence[str]
    target: str | Target
    opset: int | str | None
    decompose: Sequence[str]
    float16: bool | str
    keep_float: Sequence[str]
    float32: bool
    benchmark: bool


_PATH = (str, PathLike)
_ITEM_KINDS: dict[str, tuple[type, ...]] = {
    "passes": (str, ModulePass),
    "rules": (RewritePattern, OpDeclaration, *_PATH),
    "verify_inputs": (Mapping, *_PATH),
    **dict.fromkeys(("skip", "explain", "decompose", "keep_float", "inputs", "outputs"), (str,)),
}
_VALUE_KINDS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("fold_limit", "rewrite_limit", "rtol", "atol"), (Real,)),
    "target": (str, Target),
    **dict.fromkeys(("opset", "rebatch"), (Integral, str)),
    "float16": (bool, str),
    "float32": (bool,),
    **dict.fromkeys(("set_dims", "input_shapes", "rename"), (Mapping,)),
}


@overload
def optimize(
    model: ModelProto | AnyPath, *, output: None = None, report: Report | None = None, **settings: Unpack[Settings]
) -> ModelProto: ...
@overload
def optimize(
    model: onnx_ir.Model, *, output: None = None, report: Report | None = None, **settings: Unpack[Settings]
) -> onnx_ir.Model: ...
@overload
def optimize(
    model: AnyModel,
    *,
    output: AnyPath,
    external_data: bool | None = None,
    report: Report | None = None,
    **settings: Unpack[Settings],
) -> None: ...
def optimize(
    model: AnyModel,
    *,
    output: AnyPath | None = None,
    external_data: bool | None = None,
    report: Report | None = None,
    **settings: Unpack[Settings],
) -> ModelProto | onnx_ir.Model | None:
    """Return an optimized copy of `model` or, with `output`, write it there a weight at a time."""
    pipeline, record = pipeline_from(settings), _cleared(report)
    if output is not None:
        _require("output", output, _PATH)
        format_of(Path(output))
    elif external_data:
        raise UsageError("external_data needs an output file")
    with temporary_module(model, pipeline, record) as module:
        if report is not None and isinstance(model, _PATH):
            record.before.bytes = size_on_disk(Path(model), module)
        pipeline.run(module, record, describe=report is not None)
        with timed(record, "export"):
            if output is None and _is_ir_model(model):
                from onnx_dialect.proto.ir_models import export_ir_model

                return export_ir_model(module)
            if output is None:
                return export_model(module)
            written = write_model(module, Path(output), external_data=external_data, is_last_use=True)
    record.after.bytes = sum(path.stat().st_size for path in written)
    return None


@contextmanager
def temporary_module(
    model: AnyModel, pipeline: Pipeline, report: Report, file_format: Format | None = None
) -> Iterator[ModuleOp]:
    """The model, read and checked. The temporary files of its rewritten weights are closed when the block ends."""
    with paused_collector(), closing_spill_files(), naming(model):
        with timed(report, "import"):
            module = _read(model, file_format=file_format)
            pipeline.check(module)
        yield module


def load(model: AnyModel, *, allow_unregistered_dialect: bool = False) -> ModuleOp:
    """The model as a verified xDSL module. Large weights stay in their files, which must not change meanwhile."""
    with paused_collector(), naming(model):
        module = _read(model, allow_unregistered_dialect)
        verify(module)
    return module


def run_passes(module: ModuleOp, passes: Sequence[str | ModulePass] = ("optimize",), **settings: Any) -> Report:
    """Transform `module` in place. The other keyword arguments are those of `optimize`, except those for its output."""
    _require("module", module, (ModuleOp,))
    pipeline, report = pipeline_from({"passes": passes, **settings}), Report()
    with paused_collector(), naming(module), closing_spill_files(still_needed=lambda: files_in_use(module)):
        pipeline.check(module)
        pipeline.run(module, report)
    return report


def save(module: ModuleOp, path: AnyPath, *, external_data: bool | None = None) -> None:
    """Verify `module`, and write it in the format that the extension names."""
    _require("module", module, (ModuleOp,))
    with paused_collector():
        verify(module)
        write_model(module, Path(path), external_data=external_data)


def to_proto(module: ModuleOp) -> ModelProto:
    """Verify `module`, and return it as a model that holds all of its weights."""
    _require("module", module, (ModuleOp,))
    with paused_collector():
        verify(module)
        return export_model(module)


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Report what goes wrong as an error of the model, with the name of its file if it has one."""
    try:
        try:
            yield
        except OverflowError as error:
            raise ModelError("a size in the model, or a product of sizes, does not fit into 64 bits") from error
    except Error as error:
        if isinstance(source, str | PathLike) and not error.file:
            error.file = str(source)
        raise


def _read(model: AnyModel, allow_unregistered: bool = False, file_format: Format | None = None) -> ModuleOp:
    if isinstance(model, ModelProto):
        return import_model(model)
    if isinstance(model, _PATH):
        return read_model(Path(model), allow_unregistered, file_format)
    if not _is_ir_model(model):
        raise UsageError(f"model: expected ModelProto or onnx_ir.Model or a path, not {type(model).__name__}")
    from onnx_dialect.proto.ir_models import import_ir_model

    return import_ir_model(model)


def _is_ir_model(model: object) -> TypeGuard[onnx_ir.Model]:
    """onnx_ir need not be installed, and whoever has such a model has imported it."""
    return isinstance(model, getattr(sys.modules.get("onnx_ir"), "Model", ()))


def pipeline_from(settings: Mapping[str, Any]) -> Pipeline:
    """Check the keyword arguments. One that is `None` takes its default."""
    for name in settings.keys() - Settings.__annotations__.keys():
        raise UsageError(f"there is no option '{name}'{suggestion(name, Settings.__annotations__)}")
    return Pipeline(Options(**{name: _checked(name, value) for name, value in settings.items() if value is not None}))


def _checked(name: str, value: Any) -> Any:
    if name not in _ITEM_KINDS:
        _require(name, value, _VALUE_KINDS.get(name, (object,)))
        # NumPy's integers are welcome, but the IR only holds Python's.
        return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value
    # A single name or path is accepted for a list. Iterating over it would give its characters.
    items = [value] if isinstance(value, _ITEM_KINDS[name]) or not isinstance(value, Iterable) else [*value]
    for item in items:
        if name == "rules" and isinstance(item, type):
            raise UsageError(f"{item.__name__} is a class; pass an instance of it")
        if name == "rules" and callable(item) and not isinstance(item, RewritePattern):
            raise UsageError(f"{getattr(item, '__name__', item)} is not a rule; decorate it with @rewrite")
        _require(name, item, _ITEM_KINDS[name])
    return items


def _require(name: str, value: object, kinds: tuple[type, ...]) -> None:
    if not isinstance(value, kinds):
        raise UsageError(f"{name}: expected {' or '.join(kind.__name__ for kind in kinds)}, not {type(value).__name__}")


def _cleared(report: Report | None) -> Report:
    if report is None:
        return Report()
    _require("report", report, (Report,))
    vars(report).update(vars(Report()))
    return report
