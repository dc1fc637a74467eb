"""OpenCV's dnn module, with its default engine."""

from onnx_opt_passes.targets.baseline import runtime_target
from onnx_opt_passes.targets.harms import AvoidedRule

_LACKS = """
    Bernoulli Col2Im ConcatFromSequence DeformConv DequantizePacked Expm1 GeGLU GlobalLpPool GroupedMatMul Log1p
    LogCumSumExp MaxRoiPool MeanVarianceNormalization MelWeightMatrix Multinomial Optional OptionalGetElement
    OptionalHasElement Pack RandomNormal RandomUniform RandomUniformLike RegexFullMatch ReverseSequence STFT
    SequenceAt SequenceConstruct SequenceEmpty SequenceErase SequenceInsert SequenceLength SequenceMap
    SplitToSequence StringConcat StringNormalizer StringSplit SwiGLU TensorScatter TfIdfVectorizer Unpack
"""

OPENCV = runtime_target(
    "opencv",
    "OpenCV 5.1",
    lacks=_LACKS.split(),
    avoided_rules=[
        AvoidedRule(
            "pick_from_shape",
            "may fail on its second run if sizes are picked from a shape in one step",
            evidence="torchvision's Mask R-CNN",
        ),
    ],
)
