"""OpenCV's dnn module, with its default engine."""

from __future__ import annotations

from onnx_dialect import ops
from onnx_opt_passes.targets.baseline import runtime_target
from onnx_opt_passes.targets.forms import batch_size
from onnx_opt_passes.targets.harms import AvoidedRule, Defect, ValueFacts

_LACKS = """
    Bernoulli Col2Im ConcatFromSequence DeformConv DequantizePacked Expm1 GeGLU GlobalLpPool GroupedMatMul Log1p
    LogCumSumExp MaxRoiPool MeanVarianceNormalization MelWeightMatrix Multinomial Optional OptionalGetElement
    OptionalHasElement Pack RandomNormal RandomUniform RandomUniformLike RegexFullMatch ReverseSequence STFT
    SequenceAt SequenceConstruct SequenceEmpty SequenceErase SequenceInsert SequenceLength SequenceMap
    SplitToSequence StringConcat StringNormalizer StringSplit SwiGLU TensorScatter TfIdfVectorizer Unpack
"""

_NEEDS_STATE = "fails on a GRU without an initial state, unless the batch has size 1"


def _has_fixed_batch_and_no_state(op: ops.GRU, facts: ValueFacts) -> bool:
    return not op.initial_h and batch_size(op, facts) not in (1, None)


def _has_dynamic_batch_and_no_state(op: ops.GRU, facts: ValueFacts) -> bool:
    return not op.initial_h and batch_size(op, facts) is None


OPENCV = runtime_target(
    "opencv",
    "OpenCV 5.1",
    lacks=_LACKS.split(),
    defects=[
        Defect(ops.GRU, _has_fixed_batch_and_no_state, _NEEDS_STATE, may_stay=True, evidence="zero_state_of_gru"),
        # A state of a fixed size is a constant, but this one takes several nodes to compute.
        Defect(
            ops.GRU,
            _has_dynamic_batch_and_no_state,
            _NEEDS_STATE,
            may_stay=True,
            is_avoided_by_default=False,
            evidence="zero_state_of_gru",
        ),
    ],
    avoided_rules=[
        AvoidedRule(
            "pick_from_shape",
            "may fail on its second run if sizes are picked from a shape in one step",
            # The failure was seen in torchvision's Mask R-CNN. No small model is known to show it.
            evidence="picked_size",
        ),
    ],
)
