"""The axes along which an op treats every position alike and apart from the others. The batch may lie on those.

As in an Einsum, a signature labels the axes of operands and results, and axes with one label run together.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from xdsl.ir import Operation

from onnx_dialect import ops, traits
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import Unknown
from onnx_dialect.op_groups import BROADCASTING, REDUCTIONS, UNARY, group_with, spellings
from onnx_dialect.operation import is_absent
from onnx_opt_passes.analysis.custom_ops.operands import integer
from onnx_opt_passes.analysis.shapes.computing import resize_scales
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import NO_ELEMENTS, normal_axes, normal_axis
from onnx_opt_passes.analysis.shapes.indexing import Window, pad_amounts, slice_windows
from onnx_opt_passes.analysis.sizes.expressions import product
from onnx_opt_passes.transforms.surgery.rebatching.places import tensor_shape

Labels: TypeAlias = Sequence[Hashable]
"""By axis. One along which the op works has `None`, or lies beyond the end."""


class Signature(NamedTuple):
    operands: Mapping[int, Labels]
    results: Sequence[Labels]
    broadcasting: Collection[int] = ()
    """The operands in which a size of 1 stands for any."""
    unread: Collection[int] = ()
    """The operands whose elements do not matter."""


Describe: TypeAlias = Callable[[Any, FactTable], Signature]
_SIGNATURES: dict[type | tuple[str, str], Describe] = {}
RECURRENT = (ops.LSTM, ops.GRU, ops.RNN)
_FIRST: Labels = ("batch",)


def signature_of(op: Operation, known: FactTable) -> Signature:
    """Raises a `MatchFailure` that says why there is none."""
    describe = _SIGNATURES.get((op.domain, op.op_type) if isinstance(op, ops.Custom) else type(op))
    if describe is None:
        raise Unknown("it is not known to treat the items separately")
    return describe(op, known)


def _describes(*classes: type[ops.Node], runtime: str = "") -> Callable[[Describe], Describe]:
    """`runtime` names ONNX Runtime's own ops. A later entry takes the place of that for a trait."""

    def register(describe: Describe) -> Describe:
        _SIGNATURES.update(dict.fromkeys(spellings(classes), describe))
        _SIGNATURES.update({("com.microsoft", name): describe for name in runtime.split()})
        return describe

    return register


def _rank(known: FactTable, value: Value) -> int:
    return len(tensor_shape(known, value))


def _present(op: Operation, indices: Iterable[int] | None = None) -> dict[int, Value]:
    operands = operands_of(op)
    wanted = range(len(operands)) if indices is None else indices
    return {index: operands[index] for index in wanted if index < len(operands) and not is_absent(operands[index])}


def _except(known: FactTable, value: Value, axes: Iterable[int]) -> list[Hashable]:
    rank = _rank(known, value)
    worked = normal_axes([*axes], rank)
    return [None if axis in worked else axis for axis in range(rank)]


def _along(op: Operation, known: FactTable, axes: Iterable[int], operands: Sequence[int] = (0,)) -> Signature:
    """For an op that works along `axes`, and whose operands and results have one rank."""
    labels = _except(known, op.operands[operands[0]], axes)
    return Signature(dict.fromkeys(_present(op, operands), labels), [labels] * len(op.results))


def _aligned(known: FactTable, operands: Mapping[int, Value], labels: Labels) -> dict[int, Labels]:
    """The labels of operands that broadcast to an array with `labels`."""
    return {index: labels[len(labels) - _rank(known, value) :] for index, value in operands.items()}


def _is_single(known: FactTable, value: Value) -> bool:
    return product(known.shape(value)) == 1


# Elementwise


@_describes(*UNARY, ops.Identity, ops.Dropout, ops.BitCast, ops.Bernoulli, ops.RandomNormalLike, ops.RandomUniformLike)
@_describes(ops.SequenceAt, ops.SequenceErase, runtime="Gelu QuickGelu QLinearSigmoid QLinearLeakyRelu")
def _unary(op: Operation, known: FactTable) -> Signature:
    return _along(op, known, ())


@_describes(ops.CastLike)
def _cast_like(op: Operation, known: FactTable) -> Signature:
    return _along(op, known, ())._replace(unread=[1])


@_describes(*BROADCASTING, runtime="QLinearAdd QLinearMul QLinearWhere")
def _broadcasting(op: Operation, known: FactTable) -> Signature:
    labels = range(_rank(known, op.results[0]))
    return Signature(_aligned(known, _present(op), labels), [labels], _present(op))


@_describes(*group_with(traits.BroadcastsToFirst))
def _broadcasting_to_first(op: Operation, known: FactTable) -> Signature:
    return _broadcasting(op, known)._replace(broadcasting=range(1, len(op.operands)))


@_describes(ops.QuantizeLinear, ops.DequantizeLinear, runtime="QuantizeLinear DequantizeLinear")
def _quantization(op: Any, known: FactTable) -> Signature:
    if _is_single(known, op.operands[1]):
        return _along(op, known, ())
    axis = integer(op, "axis", 1) if isinstance(op, ops.Custom) else op.axis
    return _along(op, known, [axis], (0, 1, 2) if _rank(known, op.operands[1]) > 1 else (0,))


# Along some axes


@_describes(*group_with(traits.AlongOneAxis), ops.Hardmax, ops.LpNormalization, ops.TopK)
def _along_axis(op: Any, known: FactTable) -> Signature:
    return _along(op, known, [op.axis])


@_describes(ops.Concat, ops.GatherElements, ops.ScatterElements, ops.Scatter)
def _all_along_axis(op: Any, known: FactTable) -> Signature:
    return _along(op, known, [op.axis], range(len(op.operands)))


@_describes(runtime="QLinearConcat")
def _quantized_concat(op: ops.Custom, known: FactTable) -> Signature:
    return _along(op, known, [integer(op, "axis", 0)], range(2, len(op.operands), 3))


@_describes(ops.CumSum, ops.CumProd)
def _cumulative(op: ops.Node, known: FactTable) -> Signature:
    return _along(op, known, known.ints(op, "axis") or ())


@_describes(ops.SoftmaxV11, ops.LogSoftmaxV11, ops.HardmaxV11, ops.LayerNormalization, ops.RMSNormalization)
def _from_axis_on(op: Any, known: FactTable) -> Signature:
    rank = _rank(known, op.operands[0])
    labels = _except(known, op.operands[0], range(normal_axis(op.axis, rank), rank))
    return Signature(_aligned(known, _present(op), labels), [labels] * len(op.results), (1, 2))


@_describes(runtime="FastGelu BiasGelu MatMulNBits")
def _along_last(op: Operation, known: FactTable) -> Signature:
    return _along(op, known, [-1])


@_describes(runtime="SkipLayerNormalization SkipSimplifiedLayerNormalization")
def _skip_layer_norm(op: Operation, known: FactTable) -> Signature:
    labels = _except(known, op.operands[0], [-1])
    return Signature(_aligned(known, _present(op, (0, 1)), labels), [labels] * len(op.results))


@_describes(ops.Trilu, ops.Det)
def _matrices(op: Operation, known: FactTable) -> Signature:
    return _along(op, known, [-2, -1])


@_describes(ops.MeanVarianceNormalization)
def _mean_variance(op: ops.MeanVarianceNormalization, known: FactTable) -> Signature:
    return _along(op, known, op.axes)


@_describes(ops.BatchNormalization, ops.BatchNormalizationV7)
def _batch_norm(op: Operation, known: FactTable) -> Signature:
    is_training = len(op.results) > 1 or getattr(op, "training_mode", False)
    return Signature({}, []) if is_training else Signature({0: _FIRST}, [_FIRST])


@_describes(ops.DynamicQuantizeLinear, runtime="DynamicQuantizeMatMul DynamicQuantizeLSTM")
def _over_everything(op: Operation, known: FactTable) -> Signature:
    """One scale is found for the whole tensor."""
    return Signature({}, [])


@_describes(*REDUCTIONS, *group_with(traits.IndexReduction))
def _reduction(op: Any, known: FactTable) -> Signature:
    axes = known.ints(op, "axes") if isinstance(op, REDUCTIONS) else [op.axis]
    if not axes and not getattr(op, "noop_with_empty_axes", 0):
        return Signature({}, [])
    labels = _except(known, op.operands[0], axes or ())
    return Signature({0: labels}, [labels if op.keepdims else [each for each in labels if each is not None]])


# Data movement


@_describes(ops.Transpose)
def _transpose(op: ops.Transpose, known: FactTable) -> Signature:
    labels = range(_rank(known, op.data))
    return Signature({0: labels}, [op.perm or labels[::-1]])


@_describes(ops.Squeeze)
def _squeeze(op: ops.Squeeze, known: FactTable) -> Signature:
    ones = [axis for axis, size in enumerate(known.shape(op.data)) if size == 1]
    labels = _except(known, op.data, known.ints(op, "axes") or ones)
    return Signature({0: labels}, [[each for each in labels if each is not None]])


@_describes(ops.Unsqueeze)
def _unsqueeze(op: ops.Unsqueeze, known: FactTable) -> Signature:
    labels = _except(known, op.result, known.ints(op, "axes") or ())
    return Signature({0: [each for each in labels if each is not None]}, [labels])


@_describes(ops.Expand)
def _expand(op: ops.Expand, known: FactTable) -> Signature:
    labels = range(_rank(known, op.result))
    return Signature(_aligned(known, {0: op.input}, labels), [labels], [0])


@_describes(ops.Tile)
def _tile(op: ops.Tile, known: FactTable) -> Signature:
    return _along(op, known, [axis for axis, count in enumerate(known.entries(op.repeats)) if count != 1])


@_describes(ops.Pad)
def _pad(op: ops.Pad, known: FactTable) -> Signature:
    return _along(op, known, [axis for axis, amounts in enumerate(pad_amounts(op, known)) if amounts != (0, 0)])


@_describes(ops.Slice)
def _slice(op: ops.Slice, known: FactTable) -> Signature:
    shape, windows = known.shape(op.data), slice_windows(op, known)
    return _along(op, known, [axis for axis, window in windows.items() if window != Window(0, shape[axis], 1)])


@_describes(ops.Resize, ops.ResizeV10, ops.Upsample)
def _resize(op: Any, known: FactTable) -> Signature:
    if getattr(op, "coordinate_transformation_mode", "") in ("tf_crop_and_resize", "tf_half_pixel_for_nn"):
        raise Unknown(f"its mode '{op.coordinate_transformation_mode}' may shift an axis that keeps its size")
    if not has_sizes(op, known):
        if not (scales := resize_scales(op, known)):
            raise Unknown("its scales are not constant")
        return _along(op, known, [axis for axis, scale in scales.items() if scale != 1])
    before, after = known.shape(op.X), known.shape(op.result)
    if op.keep_aspect_ratio_policy != "stretch":
        return _along(op, known, op.axes or range(len(before)))
    return _along(op, known, [axis for axis, size in enumerate(before) if size != after[axis]])


def has_sizes(op: ops.Node, known: FactTable) -> bool:
    return isinstance(op, ops.Resize) and op.sizes is not None and known.shape(op.sizes) != (0,)


@_describes(ops.Gather)
def _gather(op: ops.Gather, known: FactTable) -> Signature:
    data = _except(known, op.data, [op.axis])
    indices, axis = [("index", each) for each in range(_rank(known, op.indices))], data.index(None)
    return Signature({0: data, 1: indices}, [[*data[:axis], *indices, *data[axis + 1 :]]])


@_describes(ops.GatherND, ops.ScatterND)
def _indexed(op: Any, known: FactTable) -> Signature:
    *rows, depth = known.shape(op.indices)
    if not isinstance(depth, int):
        raise Unknown("the length of an index is unknown")
    shared = getattr(op, "batch_dims", 0)
    data = _except(known, op.data, range(shared, shared + depth))
    if isinstance(op, ops.ScatterND):
        return Signature({0: data, 2: [*[None] * len(rows), *data[depth:]]}, [data])
    indices = [*data[:shared], *(("index", each) for each in range(shared, len(rows)))]
    return Signature({0: data, 1: indices}, [[*indices, *data[shared + depth :]]])


@_describes(ops.OneHot)
def _one_hot(op: ops.OneHot, known: FactTable) -> Signature:
    labels = _except(known, op.result, [op.axis])
    return Signature({0: [each for each in labels if each is not None]}, [labels])


@_describes(ops.ReverseSequence)
def _reverse_sequence(op: ops.ReverseSequence, known: FactTable) -> Signature:
    labels = _except(known, op.input, [op.time_axis])
    return Signature({0: labels, 1: [op.batch_axis]}, [labels])


# Sequences. The labels are those of the tensors in them.


@_describes(ops.SequenceConstruct)
def _sequence_construct(op: Operation, known: FactTable) -> Signature:
    return _along(op, known, (), range(len(op.operands)))


@_describes(ops.SequenceInsert)
def _sequence_insert(op: ops.SequenceInsert, known: FactTable) -> Signature:
    return _along(op, known, (), (1,) if known.fact(op.input_sequence).element is NO_ELEMENTS else (1, 0))


@_describes(ops.SplitToSequence)
def _split_to_sequence(op: ops.SplitToSequence, known: FactTable) -> Signature:
    labels = _except(known, op.input, [op.axis])
    keeps_axis = op.keepdims or op.operand("split")
    return Signature({0: labels}, [labels if keeps_axis else [each for each in labels if each is not None]])


@_describes(ops.ConcatFromSequence)
def _concat_from_sequence(op: ops.ConcatFromSequence, known: FactTable) -> Signature:
    labels = _except(known, op.result, [op.axis])
    return Signature({0: [each for each in labels if each is not None] if op.new_axis else labels}, [labels])


@_describes(ops.SequenceLength)
def _sequence_length(op: Operation, known: FactTable) -> Signature:
    return Signature({}, [], unread=[0])


# Layers


@_describes(ops.Conv, ops.ConvTranspose, ops.ConvInteger, ops.QLinearConv, ops.LRN, ops.STFT, ops.Col2Im)
@_describes(ops.InstanceNormalization, ops.GroupNormalization, ops.GroupNormalizationV18)
@_describes(ops.MaxPool, ops.AveragePool, ops.LpPool, ops.GlobalMaxPool, ops.GlobalAveragePool, ops.GlobalLpPool)
@_describes(ops.DepthToSpace, ops.SpaceToDepth, runtime="FusedConv QLinearConv NhwcMaxPool GroupNorm")
@_describes(runtime="QLinearAveragePool QLinearGlobalAveragePool")
def _batch_first(op: Operation, known: FactTable) -> Signature:
    """A MaxPool's indices count through the whole batch, so they get no label."""
    return Signature({0: _FIRST}, [_FIRST])


@_describes(ops.Scaler, ops.Normalizer, ops.Binarizer, ops.Imputer, ops.LinearClassifier, ops.LinearRegressor)
@_describes(
    ops.SVMClassifier, ops.SVMRegressor, ops.TreeEnsemble, ops.TreeEnsembleClassifier, ops.TreeEnsembleRegressor
)
def _rows_of_features(op: Operation, known: FactTable) -> Signature:
    return Signature({0: _FIRST if _rank(known, op.operands[0]) == 2 else ()}, [_FIRST] * len(op.results))


@_describes(ops.DFT)
def _dft(op: ops.DFT, known: FactTable) -> Signature:
    return _along(op, known, [-2 if op.axis is None else op.axis, -1])


@_describes(ops.GridSample, ops.GridSampleV16)
def _grid_sample(op: Operation, known: FactTable) -> Signature:
    return Signature({0: _FIRST, 1: _FIRST}, [_FIRST])


@_describes(ops.DeformConv)
def _deform_conv(op: Operation, known: FactTable) -> Signature:
    return Signature(dict.fromkeys(_present(op, (0, 2, 4)), _FIRST), [_FIRST])


@_describes(ops.RotaryEmbedding)
def _rotary_embedding(op: ops.RotaryEmbedding, known: FactTable) -> Signature:
    return Signature(dict.fromkeys((0, 3) if op.position_ids else (0, 1, 2), _FIRST), [_FIRST])


@_describes(ops.Attention)
def _attention(op: ops.Attention, known: FactTable) -> Signature:
    mask = _aligned(known, _present(op, [3]), [*_FIRST, None, None, None])
    return Signature(dict.fromkeys(_present(op), _FIRST) | mask, [_FIRST] * len(op.results), [3])


@_describes(*RECURRENT)
def _recurrent(op: Any, known: FactTable) -> Signature:
    data = _FIRST if op.layout else [None, *_FIRST]
    operands = dict.fromkeys(_present(op, (0, 5, 6)), data) | dict.fromkeys(_present(op, [4]), _FIRST)
    return Signature(operands, [_FIRST if op.layout else [None, *data], data, data])


@_describes(ops.MatMul, ops.MatMulInteger, ops.QLinearMatMul)
def _mat_mul(op: ops.Node, known: FactTable) -> Signature:
    right = 3 if isinstance(op, ops.QLinearMatMul) else 1
    ranks = _rank(known, op.operands[0]), _rank(known, op.operands[right])
    stack = range(max(*ranks, 2) - 2)
    rows, columns = ["row"] * (ranks[0] > 1), ["column"] * (ranks[1] > 1)
    left_labels = [*stack[len(stack) + 2 - ranks[0] :], *rows]
    right_labels = [*stack[len(stack) + 2 - ranks[1] :], None, *columns]
    varying = {index for index, value in _present(op).items() if not _is_single(known, value)} - {0, right}
    if not varying:
        return Signature({0: left_labels, right: right_labels}, [[*stack, *rows, *columns]], (0, right))
    if ranks[1] > 2 or not varying <= ({3} if right == 1 else {4, 5}):
        raise Unknown("it has a scale or a zero point for each row")
    return Signature({0: left_labels}, [left_labels])


@_describes(ops.Gemm)
def _gemm(op: ops.Gemm, known: FactTable) -> Signature:
    labels = ["row", "column"]
    factors: dict[int, Labels] = {
        0: [None, "row"] if op.transA else ["row"],
        1: ["column"] if op.transB else [None, "column"],
    }
    return Signature(factors | _aligned(known, _present(op, [2]), labels), [labels], [2])


@_describes(runtime="QGemm FusedGemm")
def _runtime_gemm(op: ops.Custom, known: FactTable) -> Signature:
    labels, bias = ["row", None], 6 if op.op_type == "QGemm" else 2
    left: dict[int, Labels] = {0: labels[::-1] if integer(op, "transA", 0) else labels}
    return Signature(left | _aligned(known, _present(op, [bias]), labels), [labels], [bias])


@_describes(ops.Einsum)
def _einsum(op: ops.Einsum, known: FactTable) -> Signature:
    left, arrow, right = op.equation.replace(" ", "").partition("->")
    if not arrow:
        once = sorted(letter for letter, count in Counter(left).items() if letter.isalpha() and count == 1)
        right = "..." * ("..." in left) + "".join(once)

    def labels(term: str, value: Value) -> Labels:
        before, _, after = term.partition("...")
        hidden = range(len(before) + len(after) - _rank(known, value), 0)
        return [*before, *hidden, *after]

    operands = dict(enumerate(map(labels, left.split(","), op.Inputs)))
    if any(len(set(each)) != len(each) for each in operands.values()):
        raise Unknown("it takes a diagonal")
    return Signature(operands, [labels(right, op.result)])
