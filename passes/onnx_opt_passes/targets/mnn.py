"""MNN's converter and its CPU backend."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_opt_passes.targets.baseline import runtime_target
from onnx_opt_passes.targets.forms import has_other_slope_than_per_channel, is_cube, is_padded_unevenly
from onnx_opt_passes.targets.harms import Defect, ValueFacts

_LACKS = """
    AffineGrid Attention Bernoulli BitCast BitwiseAnd BitwiseNot BitwiseOr BitwiseXor BlackmanWindow
    CausalConvWithState CenterCropPad Col2Im ConvInteger CumProd DFT DeformConv DequantizePacked GeGLU
    GroupNormalization GroupedMatMul HammingWindow HannWindow Hardmax ImageDecoder IsInf IsNaN LinearAttention
    LogCumSumExp MatMulInteger MelWeightMatrix Mish Multinomial Optional OptionalGetElement OptionalHasElement Pack
    QLinearConv QLinearMatMul RMSNormalization RegexFullMatch RotaryEmbedding SequenceMap StringConcat
    StringNormalizer StringSplit SwiGLU Swish TensorScatter TfIdfVectorizer Unpack
"""


def _casts_to_bool(op: ops.Cast, facts: ValueFacts) -> bool:
    return (
        facts.dtype(op.result) is DType.BOOL
        and facts.dtype(op.input) is not DType.BOOL
        and not facts.is_constant(op.input)
    )


def _transposes_input_of_layer(op: ops.Gemm, facts: ValueFacts) -> bool:
    return bool(op.transA) and facts.is_constant(op.B)


def _adds_column_to_layer(op: ops.Gemm, facts: ValueFacts) -> bool:
    sizes = facts.static_sizes(op.C) if op.C else None
    return facts.is_constant(op.B) and sizes is not None and len(sizes) == 2 and sizes[0] != 1 and sizes[1] == 1


MNN = runtime_target(
    "mnn",
    "MNN 3.6.1",
    lacks=_LACKS.split(),
    defects=[
        Defect(ops.Cast, _casts_to_bool, "keeps the number in a Cast to bool", evidence="nonzero_test"),
        Defect(ops.Gemm, _transposes_input_of_layer, "misreads transA if B is a constant", evidence="transposed_input"),
        Defect(ops.Gemm, _adds_column_to_layer, "takes a column C for a row", evidence="column_bias"),
        Defect(ops.AveragePool, is_padded_unevenly, "averages uneven padding wrongly", evidence="uneven_padding"),
        Defect(ops.PRelu, has_other_slope_than_per_channel, "has PRelu only by channel", evidence="slope_per_column"),
        Defect(ops.Pow, is_cube, "is several times slower with Pow(x, 3) than with products", evidence="gelu"),
    ],
)
