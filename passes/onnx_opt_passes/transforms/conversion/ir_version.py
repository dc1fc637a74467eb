"""The IR version that goes with a model's opset."""

from __future__ import annotations

import onnx
from xdsl.dialects.builtin import IntegerAttr, ModuleOp, i64

from onnx_dialect import model

_WITHOUT_INITIALIZER_INPUTS = 4
"""Below this version, every initializer must also be an input, and is a constant nevertheless."""
_WITH_FUNCTIONS = 8


def update_ir_version(module: ModuleOp) -> None:
    """Give the model the oldest IR version that has its opsets, so that the tools of that opset's time load it."""
    imports = [onnx.helper.make_opsetid(domain, version) for domain, version in model.opsets_of(module).items()]
    needed = [onnx.helper.find_min_ir_version_for(imports, ignore_unknown=True), _WITHOUT_INITIALIZER_INPUTS]
    if model.local_functions(module):
        needed.append(_WITH_FUNCTIONS)
    module.attributes[model.IR_VERSION] = IntegerAttr(max(needed), i64)
