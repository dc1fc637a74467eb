"""ncnn, with pnnx as its converter."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_opt_passes.targets.baseline import runtime_target
from onnx_opt_passes.targets.forms import has_other_slope_than_per_channel, is_padded_unevenly
from onnx_opt_passes.targets.harms import Defect, Fusion, ValueFacts
from onnx_opt_passes.targets.target import Behavior

_LACKS = """
    AffineGrid Attention Bernoulli BitCast BitShift BitwiseAnd BitwiseNot BitwiseOr BitwiseXor BlackmanWindow
    CausalConvWithState CenterCropPad Col2Im Compress ConcatFromSequence ConvInteger CumProd DFT DeformConv
    DequantizeLinear DequantizePacked Det DynamicQuantizeLinear Expm1 EyeLike GatherElements GeGLU GlobalLpPool
    GroupedMatMul HannWindow Hardmax ImageDecoder IsInf IsNaN LinearAttention Log1p LogCumSumExp Loop LpNormalization
    LpPool MatMulInteger MaxRoiPool MaxUnpool Mean MeanVarianceNormalization MelWeightMatrix Multinomial
    NegativeLogLikelihoodLoss NonMaxSuppression NonZero OneHot Optional OptionalGetElement OptionalHasElement Pack
    QLinearConv QLinearMatMul QuantizeLinear RandomNormal RandomNormalLike RandomUniform RandomUniformLike
    RegexFullMatch ReverseSequence RoiAlign RotaryEmbedding STFT Scan Scatter ScatterElements SequenceAt
    SequenceConstruct SequenceEmpty SequenceErase SequenceInsert SequenceLength SequenceMap SoftmaxCrossEntropyLoss
    Softsign SpaceToDepth SplitToSequence StringConcat StringNormalizer StringSplit SwiGLU TensorScatter
    TfIdfVectorizer ThresholdedRelu TopK Unique Unpack
"""
"""The survey lists two more kinds of ops, which count as had.

pnnx folds those that compute sizes and masks, such as Shape, Cast and Where, once it is given the shapes of the inputs.
It converts others, such as Gemm, Gather and LSTM, only in the forms that PyTorch exports, which ONNX's cases lack.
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


def _has_no_bias(op: ops.LayerNormalization, facts: ValueFacts) -> bool:
    return not op.B


NCNN = runtime_target(
    "ncnn",
    "ncnn 1.0.20261020",
    lacks=_LACKS.split(),
    opsets=range(7, 27),
    defects=[
        Defect(ops.Gather, _gathers_several_from_data, "has no Gather of several indices", evidence="roll"),
        Defect(ops.Gemm, _scales_without_addend, "ignores alpha in a Gemm without C", evidence="scaled_product"),
        Defect(ops.Gemm, _is_unfit_for_linear_layer, "does not load this form of Gemm with C", evidence="residual"),
        Defect(ops.AveragePool, is_padded_unevenly, "has no uneven padding in a pool", evidence="uneven_padding"),
        Defect(ops.PRelu, has_other_slope_than_per_channel, "has PRelu only by channel", evidence="slope_per_column"),
        Defect(
            ops.LayerNormalization, _has_no_bias, "needs a bias in LayerNormalization", evidence="norm_without_bias"
        ),
    ],
    behaviors=[Behavior.NEEDS_NORMALIZATION_BIAS],
    fusions=[
        Fusion.along("the directions of a recurrent op", "Reshape", "Transpose LSTM|GRU|RNN", evidence="bidirectional"),
    ],
)
