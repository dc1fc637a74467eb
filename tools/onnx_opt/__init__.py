"""An MLIR-style optimizer for ONNX models. The names below, and `onnx_opt.compat`, are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from onnx_opt.version import VERSION as __version__

if TYPE_CHECKING:
    from onnx_dialect.dtypes import DType
    from onnx_dialect.errors import Error, ModelError, UsageError
    from onnx_dialect.fast_ir import Value
    from onnx_opt import ops
    from onnx_opt.api import load, optimize, run_passes, save, to_proto
    from onnx_opt.causes.api import bisect, reduce
    from onnx_opt.looking.api import compare, inspect
    from onnx_opt.own_targets import define_target
    from onnx_opt.report import Report
    from onnx_opt.verification.errors import CouldNotVerify, OutputsDiffer
    from onnx_opt_passes.analysis.custom_ops.declaration import declare_op
    from onnx_opt_passes.rewriting.builder import Builder
    from onnx_opt_passes.rewriting.log import RewriteError
    from onnx_opt_passes.rewriting.rule import Rule, rewrite
    from onnx_opt_passes.transforms.conversion.converter import ConversionError

__all__ = [
    "Builder",
    "ConversionError",
    "CouldNotVerify",
    "DType",
    "Error",
    "ModelError",
    "OutputsDiffer",
    "Report",
    "RewriteError",
    "Rule",
    "UsageError",
    "Value",
    "__version__",
    "bisect",
    "compare",
    "declare_op",
    "define_target",
    "inspect",
    "load",
    "ops",
    "optimize",
    "reduce",
    "rewrite",
    "run_passes",
    "save",
    "to_proto",
]

_HOMES = {
    "onnx_dialect.dtypes": ("DType",),
    "onnx_dialect.errors": ("Error", "ModelError", "UsageError"),
    "onnx_dialect.fast_ir": ("Value",),
    "onnx_opt.api": ("load", "optimize", "run_passes", "save", "to_proto"),
    "onnx_opt.causes.api": ("bisect", "reduce"),
    "onnx_opt.looking.api": ("compare", "inspect"),
    "onnx_opt.own_targets": ("define_target",),
    "onnx_opt.report": ("Report",),
    "onnx_opt.verification.errors": ("CouldNotVerify", "OutputsDiffer"),
    "onnx_opt_passes.analysis.custom_ops.declaration": ("declare_op",),
    "onnx_opt_passes.rewriting.builder": ("Builder",),
    "onnx_opt_passes.rewriting.rule": ("Rule", "rewrite"),
    "onnx_opt_passes.rewriting.log": ("RewriteError",),
    "onnx_opt_passes.transforms.conversion.converter": ("ConversionError",),
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `onnx-opt --help` does not wait for onnx."""
    if name in ("ops", "compat"):
        return import_module(f"onnx_opt.{name}")
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module 'onnx_opt' has no attribute '{name}'")
