"""What the packages that are installed beside us can load."""

from __future__ import annotations

from contextlib import suppress
from functools import cache

from onnx import TensorProto, defs, helper
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_dialect.proto.importer import import_model
from onnx_dialect.schemas import ir_version_for
from onnx_opt.verification.errors import CouldNotVerify
from onnx_opt.verification.runtime import Rejected, Runtime
from onnx_opt_passes.targets.onnxruntime import ONNXRUNTIME
from onnx_opt_passes.targets.target import ANY_OPSET, Target


def newest_installed_opset(target: Target) -> int:
    """The newest opset that onnx knows and, for a target that goes by ONNX Runtime, that the installed one loads."""
    if target.opsets is ANY_OPSET or target.opsets is ONNXRUNTIME.opsets:
        return _newest_that_runs()
    return defs.onnx_opset_version()


@cache
def _newest_that_runs() -> int:
    known = defs.onnx_opset_version()
    with suppress(CouldNotVerify), Runtime() as runtime:
        for opset in reversed(range(ONNXRUNTIME.opsets[0], known + 1)):
            if _loads(runtime, opset):
                return opset
    return known


def require_loadable_opset(module: ModuleOp) -> None:
    """A model is not at fault if the installed ONNX Runtime loads nothing at its opset."""
    if (opset := model.opsets_of(module).get("", 0)) > ONNXRUNTIME.opsets[0]:
        with Runtime() as runtime:
            if not _loads(runtime, opset):
                advice = "install a newer onnxruntime, or choose an older opset"
                raise CouldNotVerify(f"the installed ONNX Runtime loads no model of opset {opset}; {advice}")


def _loads(runtime: Runtime, opset: int) -> bool:
    try:
        runtime.load(_probe(opset))
    except Rejected:
        return False
    return True


def _probe(opset: int) -> ModuleOp:
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [1]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Neg", ["x"], ["y"])], "probe", [x], [y])
    imports = [helper.make_opsetid("", opset)]
    return import_model(helper.make_model(graph, opset_imports=imports, ir_version=ir_version_for({"": opset})))
