"""If, Loop and Scan."""

from onnx_dialect import ops
from onnx_opt_passes.driver.builder import Builder
from onnx_opt_passes.driver.rule import Replacement, rewrite


@rewrite
def inline_constant_if(op: ops.If, b: Builder) -> Replacement:
    """If(true, a, b) -> a, and If(false, a, b) -> b"""
    match b.content(op.cond):
        case [int(truth)]:
            return b.inline(op.then_branch if truth else op.else_branch)
    return None
