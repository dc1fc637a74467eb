"""ncnn, with pnnx as its converter."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_opt_passes.targets.baseline import runtime_target
from onnx_opt_passes.targets.forms import has_other_slope_than_per_channel, is_padded_unevenly
from onnx_opt_passes.targets.harms import Defect, Fusion, ValueFacts

_LACKS = """
    ConcatFromSequence Optional OptionalGetElement OptionalHasElement SequenceAt SequenceConstruct SequenceEmpty
    SequenceErase SequenceInsert SequenceLength SequenceMap Softsign SpaceToDepth SplitToSequence
"""


def _gathers_several_from_data(op: ops.Gather, facts: ValueFacts) -> bool:
    """pnnx folds a Gather of sizes or of a constant, and makes a slice of one with a single index."""
    is_single = facts.static_sizes(op.indices) in ([], [1])
    return facts.dtype(op.data).is_float and not facts.is_constant(op.data) and not is_single


def _scales_without_addend(op: ops.Gemm, facts: ValueFacts) -> bool:
    return op.alpha != 1 and not op.C


def _is_unfit_for_linear_layer(op: ops.Gemm, facts: ValueFacts) -> bool:
    """pnnx makes a linear layer of a Gemm that looks like one, but the layer needs a weight and a vector of biases."""
    if not op.C or op.alpha != 1 or op.beta != 1 or op.transA:
        return False
    if not facts.is_constant(op.B):
        return bool(op.transB)
    columns = (facts.static_sizes(op.result) or [None])[-1]
    return not facts.is_constant(op.C) or facts.static_sizes(op.C) != [columns]


NCNN = runtime_target(
    "ncnn",
    "ncnn 1.0.20261020",
    lacks=_LACKS.split(),
    opsets=range(7, 27),
    defects=[
        Defect(ops.Gather, _gathers_several_from_data, "has no Gather of several indices", evidence="@roll"),
        Defect(ops.Gemm, _scales_without_addend, "ignores alpha in a Gemm without C", evidence="@scaled_product"),
        Defect(ops.Gemm, _is_unfit_for_linear_layer, "does not load this form of Gemm with C", evidence="@residual"),
        Defect(ops.AveragePool, is_padded_unevenly, "has no uneven padding in a pool", evidence="@uneven_padding"),
        Defect(ops.PRelu, has_other_slope_than_per_channel, "has PRelu only by channel", evidence="@slope_per_column"),
    ],
    fusions=[
        Fusion.along(
            "the directions of a recurrent op",
            "Reshape",
            "Transpose LSTM|GRU|RNN",
            evidence="@bidirectional",
            is_avoided_by_default=False,
        ),
    ],
)
