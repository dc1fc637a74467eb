"""The traits of every standard op. Each class of ops stands in exactly one row.

An older spelling that is a subclass, such as `SqueezeV11`, has the traits of the newest. An op that is not listed
has none, so it is never merged, folded or removed, and a test asks for its row.
"""

from __future__ import annotations

from xdsl.traits import Commutative, NoMemoryEffect, OpTrait, RecursiveMemoryEffect

from onnx_dialect.traits import (
    AlongOneAxis,
    Approximated,
    BoundedByOperand,
    Broadcasting,
    BroadcastsToFirst,
    CommutativeOnIntegers,
    Comparison,
    Decision,
    IndexReduction,
    KeepsElementType,
    Layer,
    LayoutAgnostic,
    Linear,
    Normalization,
    QuantizePair,
    Quantizer,
    Random,
    RandomInTraining,
    Reduction,
    RoundsData,
    RoundsOperands,
    RoundsParameters,
    RoundsToWhole,
    Selecting,
    Summing,
    Unary,
    UpdatesStatisticsInTraining,
    View,
)

Traits = tuple[type[OpTrait], ...]


def _pure(*traits: type[OpTrait]) -> Traits:
    return NoMemoryEffect, *traits


ROWS: list[tuple[Traits, str]] = [
    # Elementwise
    (_pure(Unary), "Abs Neg Sign Reciprocal Sqrt Not BitwiseNot IsInf IsNaN"),
    (_pure(Unary), "Clip Relu LeakyRelu ThresholdedRelu Shrink"),
    (_pure(Unary, Approximated), "Exp Expm1 Log Log1p Erf Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh"),
    (_pure(Unary, Approximated), "Elu Celu Selu Gelu Sigmoid HardSigmoid HardSwish Swish Mish Softplus Softsign"),
    (_pure(Unary, RoundsToWhole), "Ceil Floor Round"),
    (_pure(Unary, RoundsData), "Cast"),
    (_pure(Broadcasting), "Sub Div Pow BitShift Where"),
    (_pure(Broadcasting, RoundsOperands), "Mod"),
    (_pure(Broadcasting, Commutative), "Add Mul Sum Mean And Or Xor BitwiseAnd BitwiseOr BitwiseXor"),
    (_pure(Broadcasting, CommutativeOnIntegers), "Min Max"),
    (_pure(Comparison), "Less LessOrEqual Greater GreaterOrEqual"),
    (_pure(Comparison, Commutative), "Equal"),
    (_pure(BroadcastsToFirst), "PRelu"),
    (_pure(RoundsData), "CastLike BitCast"),
    (_pure(Approximated), "GeGLU SwiGLU"),
    # Shapes and data movement
    (_pure(View), "Reshape Flatten"),
    (_pure(View, LayoutAgnostic), "Squeeze Unsqueeze"),
    (_pure(Selecting), "Expand Transpose"),
    (_pure(Selecting, LayoutAgnostic), "Slice Tile"),
    (_pure(Selecting, AlongOneAxis, LayoutAgnostic), "Split Gather"),
    (_pure(AlongOneAxis, LayoutAgnostic), "Concat"),
    (_pure(LayoutAgnostic), "Pad"),
    (_pure(LayoutAgnostic, RoundsParameters), "Resize"),
    (_pure(RoundsParameters), "ResizeV10 Upsample"),
    (_pure(RoundsOperands), "Range OneHot"),
    (_pure(Decision), "Shape Size NonMaxSuppression"),
    (_pure(BoundedByOperand, Decision), "NonZero"),
    (_pure(BoundedByOperand), "Unique Compress"),
    (_pure(), "Identity ConstantOfShape EyeLike Trilu ReverseSequence TopK"),
    (_pure(), "GatherElements GatherND Scatter ScatterElements ScatterND TensorScatter"),
    (_pure(), "DepthToSpace SpaceToDepth Col2Im CenterCropPad"),
    # Reductions
    (_pure(Reduction, Summing, LayoutAgnostic), "ReduceSum ReduceMean ReduceProd ReduceMin ReduceMax"),
    (_pure(Reduction, Summing, LayoutAgnostic), "ReduceL1 ReduceL2 ReduceSumSquare"),
    (_pure(Reduction, Summing, LayoutAgnostic, Approximated), "ReduceLogSum ReduceLogSumExp"),
    (_pure(IndexReduction, AlongOneAxis, LayoutAgnostic, Decision), "ArgMax ArgMin"),
    (_pure(AlongOneAxis, Summing, LayoutAgnostic, Approximated), "Softmax LogSoftmax"),
    (_pure(Approximated), "SoftmaxV11 LogSoftmaxV11 LogCumSumExp"),
    (_pure(), "Hardmax HardmaxV11 CumSum CumProd"),
    # Layers
    (_pure(Linear), "Conv ConvTranspose Gemm MatMul"),
    (_pure(Normalization), "InstanceNormalization GroupNormalization LayerNormalization RMSNormalization"),
    ((UpdatesStatisticsInTraining, Normalization), "BatchNormalization BatchNormalizationV7"),
    (_pure(), "GroupNormalizationV18 LpNormalization LRN MeanVarianceNormalization"),
    (_pure(Layer), "Einsum GroupedMatMul DeformConv CausalConvWithState Attention LinearAttention LSTM GRU RNN"),
    (_pure(), "Det RotaryEmbedding"),
    (_pure(), "AveragePool MaxPool LpPool GlobalAveragePool GlobalMaxPool GlobalLpPool MaxUnpool"),
    (_pure(), "MaxRoiPool RoiAlign RoiAlignV10 AffineGrid GridSample GridSampleV16 ImageDecoder"),
    (_pure(), "NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss"),
    (_pure(), "DFT STFT BlackmanWindow HammingWindow HammingWindowV17 HannWindow MelWeightMatrix"),
    # Quantization
    ((QuantizePair, LayoutAgnostic, Quantizer), "QuantizeLinear"),
    ((QuantizePair, LayoutAgnostic), "DequantizeLinear"),
    (_pure(Quantizer), "DynamicQuantizeLinear"),
    (_pure(), "ConvInteger MatMulInteger QLinearConv QLinearMatMul Pack Unpack DequantizePacked"),
    # Randomness
    ((Random,), "RandomNormal RandomNormalLike RandomUniform RandomUniformLike Bernoulli Multinomial"),
    ((RandomInTraining,), "Dropout"),
    # Control flow, sequences and optionals
    ((RecursiveMemoryEffect,), "If Loop Scan ScanV8 SequenceMap"),
    (_pure(KeepsElementType), "SequenceConstruct SequenceErase SequenceAt SplitToSequence ConcatFromSequence"),
    (_pure(KeepsElementType), "Optional OptionalGetElement"),
    (_pure(), "SequenceEmpty SequenceInsert SequenceLength OptionalHasElement"),
    # Strings, and classical machine learning
    (_pure(), "RegexFullMatch StringConcat StringNormalizer StringSplit TfIdfVectorizer"),
    (_pure(), "ArrayFeatureExtractor Binarizer CastMap CategoryMapper DictVectorizer FeatureVectorizer Imputer"),
    (_pure(), "LabelEncoder LabelEncoderV1 Normalizer OneHotEncoder Scaler ZipMap"),
    (_pure(), "LinearClassifier LinearRegressor SVMClassifier SVMRegressor"),
    (_pure(), "TreeEnsemble TreeEnsembleClassifier TreeEnsembleRegressor"),
]

TRAITS: dict[str, Traits] = {name: traits for traits, names in ROWS for name in names.split()}
"""By the name of the op's class."""
