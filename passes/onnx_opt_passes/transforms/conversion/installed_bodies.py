"""Which function bodies can be taken from the installed onnx, which may be older than the dialect."""

import onnx

from onnx_dialect import ops
from onnx_dialect.match_failure import Unknown
from onnx_dialect.schemas import Schema
from onnx_dialect.verifier import node_fault

_WITH_CORRECTED_BODY = (
    *(ops.Attention, ops.RotaryEmbedding, ops.RMSNormalization, ops.MeanVarianceNormalization),
    *(ops.DynamicQuantizeLinear, ops.Range, ops.Mish, ops.Elu, ops.Selu, ops.Celu),
)
"""An older onnx has other bodies for these, such as one that divides by zero for an input of zeros."""


def installed_schema(op: ops.Node) -> Schema:
    """The newest version of the op for which the installed onnx has a body. It must take all that the op has."""
    schemas = (op.schema(opset) for opset in reversed(op.versions))
    schema = next((each for each in schemas if each.has_body and each.native), None)
    if schema is None or (schema is not op.schema() and node_fault(op, schema)) or _has_outdated_body(op):
        raise Unknown(f"onnx {onnx.__version__} is too old to have its function body; install a newer onnx")
    return schema


def _has_outdated_body(op: ops.Node) -> bool:
    if onnx.defs.onnx_opset_version() >= ops.OPSETS[""][-1]:
        return False
    # The older bodies of the reductions ignore this attribute.
    return isinstance(op, _WITH_CORRECTED_BODY) or bool(getattr(op, "noop_with_empty_axes", False))
