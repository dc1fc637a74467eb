"""TensorRT's ONNX parser. This was not run: the data is from the table in onnx-tensorrt's docs/operators.md."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_opt_passes.targets.baseline import runtime_target
from onnx_opt_passes.targets.harms import Defect, ValueFacts

_OPSETS = range(9, 25)
_UNSUPPORTED = """
    AffineGrid Bernoulli BitShift BitwiseAnd BitwiseNot BitwiseOr BitwiseXor CenterCropPad Col2Im Compress
    ConcatFromSequence ConvInteger DFT Det DynamicQuantizeLinear ImageDecoder MatMulInteger MaxRoiPool MaxUnpool
    MelWeightMatrix Multinomial NegativeLogLikelihoodLoss Optional OptionalGetElement OptionalHasElement QLinearConv
    QLinearMatMul RegexFullMatch SequenceAt SequenceConstruct SequenceEmpty SequenceErase SequenceInsert
    SequenceLength SequenceMap SoftmaxCrossEntropyLoss SplitToSequence StringConcat StringNormalizer StringSplit Swish
    TfIdfVectorizer Unique
"""
_UNLISTED = [
    op_type
    for op_type, family in ops.FAMILIES.items()
    if all(cls.domain or cls.versions[0] > _OPSETS[-1] for cls in family)
]


def _exceeds_plain_attention(op: ops.Attention, facts: ValueFacts) -> bool:
    ranks = {len(facts.static_sizes(each) or ()) for each in (op.Q, op.K, op.V, op.attn_mask) if each}
    has_cache = op.past_key or op.past_value or op.nonpad_kv_seqlen
    return bool(ranks != {4} or has_cache or op.softcap or op.result_count > 1)


TENSORRT = runtime_target(
    "tensorrt",
    "TensorRT 10.15",
    lacks=[*_UNSUPPORTED.split(), *_UNLISTED],
    opsets=_OPSETS,
    defects=[
        Defect(
            ops.Attention,
            _exceeds_plain_attention,
            "has Attention only for operands of rank 4, without a cache, a softcap or further results",
        ),
    ],
)
