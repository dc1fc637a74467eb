"""Whether a model can afford to declare the shapes of its inner values."""

from __future__ import annotations

from collections.abc import Iterator

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import OpResult

from onnx_dialect import labels, ops
from onnx_dialect.fast_ir import set_type, users_of, walk
from onnx_dialect.types import shape_of, without_shape
from onnx_opt_passes.analysis.shapes.attention_width import is_attended

_SLACK_BYTES = 2048
_SLACK_SHARE = 100
_FIELD_BYTES = 4


def estimated_bytes(module: ModuleOp) -> int:
    """About what the model's weights, nodes and declarations take in a file."""
    total = 0
    for op in walk(module.body.block):
        if isinstance(op, (ops.Node, ops.Custom)):
            tensor = op.tensor
            total += (tensor.nbytes if tensor else len(op.op_type)) + len(labels.node_name(op))
            total += _FIELD_BYTES * (2 + 3 * len(op.properties))
            for result in op.results:
                name = len(labels.result_name(result)) + 2
                total += 2 * name
                if not tensor and (shape := shape_of(result.type)) is not None:
                    total += name + _FIELD_BYTES * (3 + len(shape)) + len(labels.result_label(result).dim_params)
    return total


def inner_declarations(module: ModuleOp) -> Iterator[OpResult]:
    """The values with a declared shape that a reader could infer, and that are no graph's outputs."""
    for op in walk(module.body.block):
        for result in op.results if type(op) is not ops.Constant else ():
            is_declared = shape_of(result.type) is not None and isinstance(op, ops.Node) and not is_attended(result)
            if is_declared and not any(isinstance(user, ops.Terminator) for user in users_of(result)):
                yield result


def undeclare_beyond(module: ModuleOp, budget: int) -> None:
    """Drop the inner declarations if they make the model noticeably larger than `budget` bytes."""
    if estimated_bytes(module) > budget + max(_SLACK_BYTES, budget // _SLACK_SHARE):
        declared = [*inner_declarations(module)]
        for result in declared:
            set_type(result, without_shape(result.type))
        labels.relabel({result: labels.result_label(result)._replace(dim_params="") for result in declared})
