"""The built-in targets, by name."""

from dataclasses import replace

from onnx_dialect import ops
from onnx_opt_passes.targets.onnxruntime import ONNXRUNTIME

PORTABLE = replace(
    ONNXRUNTIME,
    name="portable",
    has_op=None,
    opsets=ops.OPSETS[""],
    avoided_rules=frozenset({"recompose_rotary_embedding"}),
)
"""The default. It makes no rewrite that harms one of the runtimes that were tested."""

TARGETS = {target.name: target for target in (PORTABLE, ONNXRUNTIME)}
