"""tract, with its optimized plan."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_opt_passes.targets.baseline import runtime_target
from onnx_opt_passes.targets.forms import batch_size, is_cube
from onnx_opt_passes.targets.harms import Defect, ValueFacts

_LACKS = """
    AffineGrid Bernoulli BitCast CausalConvWithState CenterCropPad Col2Im ConcatFromSequence CumProd DeformConv
    DequantizePacked Det Expm1 GeGLU GroupedMatMul ImageDecoder LinearAttention Log1p LogCumSumExp Loop LpPool
    MaxRoiPool MaxUnpool NegativeLogLikelihoodLoss Optional Pack RegexFullMatch ReverseSequence RoiAlign SequenceAt
    SequenceConstruct SequenceEmpty SequenceErase SequenceInsert SequenceLength SequenceMap SoftmaxCrossEntropyLoss
    SplitToSequence StringConcat StringNormalizer StringSplit SwiGLU TensorScatter TfIdfVectorizer Unique Unpack
    Upsample
"""


def _has_dynamic_batch_and_no_state(op: ops.LSTM | ops.GRU | ops.RNN, facts: ValueFacts) -> bool:
    has_state = op.initial_h and (not isinstance(op, ops.LSTM) or op.initial_c)
    return not has_state and batch_size(op, facts) is None


TRACT = runtime_target(
    "tract",
    "tract 0.23.9",
    lacks=_LACKS.split(),
    defects=[
        Defect(ops.Pow, is_cube, "is several times slower with Pow(x, 3) than with products", evidence="gelu"),
        *(
            Defect(
                cls,
                _has_dynamic_batch_and_no_state,
                "aborts on a recurrent op with a dynamic batch and no initial state",
                evidence="zero_state",
                may_stay=True,
                is_avoided_by_default=False,
            )
            for cls in (ops.LSTM, ops.GRU, ops.RNN)
        ),
    ],
)
