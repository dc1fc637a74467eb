"""The ops that ONNX Runtime's quantizer, its graph optimizers and its model builder emit. Each has one entry here.

A size is stated only where the kernels leave no doubt about it. The tests compare each entry with a run.
"""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.match_failure import Mismatch
from onnx_opt_passes.analysis.custom_ops.declaration import Condition, Facts, OpDeclaration, ResultType, ResultTypes
from onnx_opt_passes.analysis.custom_ops.operands import (
    has_operand,
    integer,
    integers,
    operand,
    operand_shape,
    positive,
)
from onnx_opt_passes.analysis.shapes.computing import kernel_windows
from onnx_opt_passes.analysis.shapes.elementwise import broadcast_shapes
from onnx_opt_passes.analysis.shapes.facts import Shape, as_ints, normal_axis
from onnx_opt_passes.analysis.sizes.expressions import Dim, total

DECLARATIONS: dict[tuple[str, str], OpDeclaration] = {}

_UNKNOWN: ResultType = None, None
_INT8_ACCURACY = 4
"""The `accuracy_level` at which a product with quantized weights also quantizes its input."""


def _declares(
    op_types: str,
    *,
    domain: str = "com.microsoft",
    pure: Condition = True,
    quantizes: Condition = False,
    mergeable: bool = True,
) -> Callable[[ResultTypes], ResultTypes]:
    def register(function: ResultTypes) -> ResultTypes:
        versions = ops.OPSETS.get(domain, (1,))
        for name in op_types.split():
            DECLARATIONS[domain, name] = OpDeclaration(domain, name, function, pure, quantizes, versions, mergeable)
        return function

    return register


def _dtype(op: ops.Custom, facts: Facts, index: int = 0) -> DType:
    return facts.dtype(operand(op, index))


def _shaped_like_input(op: ops.Custom, facts: Facts, dtype: DType | None) -> ResultType:
    return dtype, facts.like(operand(op, 0))[1]


def _quantizes_input(op: ops.Custom) -> bool:
    return integer(op, "accuracy_level", 0) == _INT8_ACCURACY


# Ops that keep or broadcast shapes


@_declares("Gelu FastGelu BiasGelu QuickGelu BiasAdd GroupNorm RotaryEmbedding MRotaryEmbedding MoE")
@_declares("QLinearSigmoid QLinearLeakyRelu QLinearSoftmax")
@_declares("QMoE", quantizes=_quantizes_input)
def _like_input(op: ops.Custom, facts: Facts) -> ResultType:
    return facts.like(operand(op, 0))


@_declares("BiasSplitGelu")
def _bias_split_gelu(op: ops.Custom, facts: Facts) -> ResultType:
    *leading, width = operand_shape(op, facts, 0, rank=3)
    return _dtype(op, facts), [*leading, facts.sizes.floor_div(width, 2)]


@_declares("QuantizeLinear", quantizes=True, mergeable=False)
def _quantize(op: ops.Custom, facts: Facts) -> ResultType:
    return _shaped_like_input(op, facts, _dtype(op, facts, 2) if has_operand(op, 2) else DType.UINT8)


@_declares("DequantizeLinear", mergeable=False)
def _dequantize(op: ops.Custom, facts: Facts) -> ResultType:
    return _shaped_like_input(op, facts, _dtype(op, facts, 1))


@_declares("QLinearAdd QLinearMul")
def _quantized_binary(op: ops.Custom, facts: Facts) -> ResultType:
    return _dtype(op, facts), broadcast_shapes(facts.sizes, [operand_shape(op, facts, index) for index in (0, 3)])


@_declares("QLinearWhere")
def _quantized_where(op: ops.Custom, facts: Facts) -> ResultType:
    shapes = [operand_shape(op, facts, index) for index in (0, 1, 4)]
    return _dtype(op, facts, 1), broadcast_shapes(facts.sizes, shapes)


@_declares("QLinearConcat")
def _quantized_concat(op: ops.Custom, facts: Facts) -> ResultType:
    """The result's scale and zero point come first, and then each part with its own."""
    first = operand_shape(op, facts, 2)
    parts = [operand_shape(op, facts, index, rank=len(first)) for index in range(2, len(op.operands), 3)]
    axis = normal_axis(integer(op, "axis"), len(first))
    return _dtype(op, facts, 1), [*first[:axis], total(part[axis] for part in parts), *first[axis + 1 :]]


# Normalizations and embeddings


@_declares("SimplifiedLayerNormalization", domain="")
def _simplified_layer_norm(op: ops.Custom, facts: Facts) -> ResultType:
    return _shaped_like_input(op, facts, _dtype(op, facts, 1))


@_declares("SkipLayerNormalization SkipSimplifiedLayerNormalization")
def _skip_layer_norm(op: ops.Custom, facts: Facts) -> list[ResultType]:
    """The last result is the sum before it is normalized. The two statistics are only computed in training."""
    like_input = facts.like(operand(op, 0))
    return [like_input, _UNKNOWN, _UNKNOWN, like_input]


@_declares("SkipGroupNorm")
def _skip_group_norm(op: ops.Custom, facts: Facts) -> list[ResultType]:
    return [facts.like(operand(op, 0))] * 2


@_declares("EmbedLayerNormalization QEmbedLayerNormalization")
def _embed_layer_norm(op: ops.Custom, facts: Facts) -> list[ResultType]:
    batch, length = operand_shape(op, facts, 0, rank=2)
    _, hidden = operand_shape(op, facts, 2, rank=2)
    embedded = _dtype(op, facts, 8 if op.op_type.startswith("Q") else 2), [batch, length, hidden]
    return [embedded, (DType.INT32, [batch]), embedded]


@_declares("GatherBlockQuantized")
def _gather_block_quantized(op: ops.Custom, facts: Facts) -> ResultType:
    data, indices = [*operand_shape(op, facts, 0, min_rank=1)], operand_shape(op, facts, 1)
    axis = normal_axis(integer(op, "gather_axis", 0), len(data))
    if not (stored := _dtype(op, facts)):
        raise Mismatch("the type of the table is unknown")
    if stored is DType.UINT8:
        # Each byte of the last axis holds several elements.
        data[-1] *= 8 // positive(op, "bits", 4)
    return _dtype(op, facts, 2), [*data[:axis], *indices, *data[axis + 1 :]]


# Matrix products


def _product_shape(facts: Facts, left: Shape, right: Shape) -> Shape:
    if not left or not right:
        raise Mismatch("a factor is a scalar")
    return *broadcast_shapes(facts.sizes, [left[:-2], right[:-2]]), *left[-2:-1], *right[1:][-1:]


@_declares("GemmFastGelu")
@_declares("DynamicQuantizeMatMul", quantizes=True)
def _mat_mul(op: ops.Custom, facts: Facts) -> ResultType:
    return _dtype(op, facts), _product_shape(facts, operand_shape(op, facts, 0), operand_shape(op, facts, 1))


@_declares("MatMulIntegerToFloat")
def _mat_mul_integer_to_float(op: ops.Custom, facts: Facts) -> ResultType:
    return _dtype(op, facts, 2), _product_shape(facts, operand_shape(op, facts, 0), operand_shape(op, facts, 1))


@_declares("FusedMatMul TransposeMatMul")
def _fused_mat_mul(op: ops.Custom, facts: Facts) -> ResultType:
    def factor(index: int, name: str) -> Shape:
        shape = operand_shape(op, facts, index)
        if len(shape) > 1 and integer(op, f"transBatch{name}", 0):
            shape = *shape[1:-1], shape[0], shape[-1]
        return (*shape[:-2], *shape[-2:][::-1]) if integer(op, f"trans{name}", 0) else shape

    return _dtype(op, facts), _product_shape(facts, factor(0, "A"), factor(1, "B"))


@_declares("MatMulNBits", quantizes=_quantizes_input)
def _mat_mul_n_bits(op: ops.Custom, facts: Facts) -> ResultType:
    return _dtype(op, facts), [*operand_shape(op, facts, 0, min_rank=1)[:-1], positive(op, "N")]


@_declares("MatMulBnb4")
def _mat_mul_bnb4(op: ops.Custom, facts: Facts) -> ResultType:
    columns = positive(op, "N") if integer(op, "transB", 1) else None
    return _dtype(op, facts), [*operand_shape(op, facts, 0, min_rank=1)[:-1], columns]


def _gemm_shape(op: ops.Custom, facts: Facts, right_index: int) -> Shape:
    left, right = (operand_shape(op, facts, index, rank=2) for index in (0, right_index))
    return left[1 if integer(op, "transA", 0) else 0], right[0 if integer(op, "transB", 0) else 1]


@_declares("FusedGemm")
def _fused_gemm(op: ops.Custom, facts: Facts) -> ResultType:
    return _dtype(op, facts), _gemm_shape(op, facts, 1)


@_declares("QGemm")
def _quantized_gemm(op: ops.Custom, facts: Facts) -> ResultType:
    """The result is quantized only if it is given a scale and a zero point."""
    dtype = _dtype(op, facts, 8) if has_operand(op, 7) or has_operand(op, 8) else DType.FLOAT
    return dtype, _gemm_shape(op, facts, 3)


@_declares("DynamicQuantizeLSTM", quantizes=True)
def _quantized_lstm(op: ops.Custom, facts: Facts) -> list[ResultType]:
    length, batch, _ = operand_shape(op, facts, 0, rank=3)
    directions = operand_shape(op, facts, 1, rank=3)[0]
    state = [directions, batch, positive(op, "hidden_size")]
    return [(DType.FLOAT, [length, *state]), (DType.FLOAT, state), (DType.FLOAT, state)]


# Convolutions and pools


def _image(op: ops.Custom, facts: Facts) -> tuple[Dim, Dim, Shape]:
    """The batch size, the channels and the spatial sizes of the input."""
    shape = operand_shape(op, facts, 0, min_rank=3)
    return (shape[0], shape[-1], shape[1:-1]) if _has_channels_last(op) else (shape[0], shape[1], shape[2:])


def _image_shape(op: ops.Custom, batch: Dim, channels: Dim, spatial: list[Dim | None]) -> list[Dim | None]:
    return [batch, *spatial, channels] if _has_channels_last(op) else [batch, channels, *spatial]


def _has_channels_last(op: ops.Custom) -> bool:
    return op.op_type.startswith("Nhwc") or bool(integer(op, "channels_last", 0))


def _window_counts(op: ops.Custom, facts: Facts, spatial: Shape, kernel: Shape) -> list[Dim | None]:
    auto_pad, extents = op.attribute("auto_pad", "NOTSET"), as_ints(kernel)
    if not isinstance(auto_pad, str) or extents is None or len(extents) != len(spatial):
        raise Mismatch("the window is unknown, or does not fit the input's rank")
    lists = {name: integers(op, name) for name in ("pads", "strides", "dilations")}
    windows = kernel_windows(SimpleNamespace(auto_pad=auto_pad, **lists), extents)

    def count(size: Dim, extent: int, stride: int, before: int, after: int) -> Dim | None:
        sizes, span = facts.sizes, size + before + after - extent
        if auto_pad.startswith("SAME"):
            return sizes.ceil_div(size, stride) if extent >= stride and set(lists["dilations"]) <= {1} else None
        # A convolution refuses a window that is larger than its input, but a pool does not.
        if op.op_type.endswith("Pool") and not sizes.at_most(0, span):
            return None
        if integer(op, "ceil_mode", 0) and stride > 1:
            rounded_up = sizes.ceil_div(span, stride)
            # Kernels differ on a last window that starts in the padding.
            return rounded_up + 1 if sizes.at_most(rounded_up * stride + 1, size + before) else None
        return sizes.floor_div(span, stride) + 1 if not isinstance(span, int) or span >= 0 else None

    return [count(size, *window) for size, window in zip(spatial, windows)]


@_declares("FusedConv QLinearConv")
def _conv(op: ops.Custom, facts: Facts) -> ResultType:
    is_quantized = op.op_type == "QLinearConv"
    batch, _, spatial = _image(op, facts)
    weight = operand_shape(op, facts, 3 if is_quantized else 1, min_rank=3)
    counts = _window_counts(op, facts, spatial, weight[2:])
    return _dtype(op, facts, 7 if is_quantized else 0), _image_shape(op, batch, weight[0], counts)


@_declares("QLinearAveragePool NhwcMaxPool")
def _pool(op: ops.Custom, facts: Facts) -> ResultType:
    batch, channels, spatial = _image(op, facts)
    counts = _window_counts(op, facts, spatial, tuple(integers(op, "kernel_shape")))
    return _dtype(op, facts), _image_shape(op, batch, channels, counts)


@_declares("QLinearGlobalAveragePool")
def _global_pool(op: ops.Custom, facts: Facts) -> ResultType:
    batch, channels, spatial = _image(op, facts)
    return _dtype(op, facts), _image_shape(op, batch, channels, [1] * len(spatial))


# Attention. An op whose present cache has to be the buffer of its past one writes to an operand, and is not pure.


def _has_own_present(op: ops.Custom) -> bool:
    return not integer(op, "past_present_share_buffer", 0)


@_declares("Attention QAttention", pure=_has_own_present)
def _attention(op: ops.Custom, facts: Facts) -> list[ResultType]:
    """The op projects its input itself, and keeps keys and values in one cache."""
    dtype, past_index = (_dtype(op, facts, 2), 8) if op.op_type == "QAttention" else (_dtype(op, facts), 4)
    batch, length, _ = operand_shape(op, facts, 0, rank=3)
    widths = integers(op, "qkv_hidden_sizes")
    width = widths[-1] if widths else facts.sizes.floor_div(operand_shape(op, facts, 1, rank=2)[1], 3)
    heads = positive(op, "num_heads")
    past = operand_shape(op, facts, past_index, rank=5)[3] if has_operand(op, past_index) else 0
    cached = past + length if _has_own_present(op) else None
    head_size = facts.sizes.floor_div(width, heads) if len(set(widths)) <= 1 else None
    return [(dtype, [batch, length, width]), (dtype, [2, batch, heads, cached, head_size])]


_PAST_SEQUENCE_LENGTH = 8
"""The operand of MultiHeadAttention that says how much of a shared cache is filled."""


@_declares("MultiHeadAttention", pure=lambda op: not has_operand(op, _PAST_SEQUENCE_LENGTH))
def _multi_head_attention(op: ops.Custom, facts: Facts) -> list[ResultType]:
    dtype, heads, query = _dtype(op, facts), positive(op, "num_heads"), operand_shape(op, facts, 0, min_rank=3)
    batch, length = query[:2]
    if not has_operand(op, 2):
        # The values are packed with the keys, or with the keys and the queries.
        packed = operand_shape(op, facts, 1 if has_operand(op, 1) else 0, rank=5)
        return [(dtype, [batch, length, heads * packed[4]])]
    value = operand_shape(op, facts, 2, min_rank=3)
    if len(value) != 3:
        # The keys and values of a cross-attention come split into heads already.
        return [(dtype, [batch, length, heads * value[3]])]
    past = operand_shape(op, facts, 6, rank=4)[2] if has_operand(op, 6) else 0
    cached = None if has_operand(op, _PAST_SEQUENCE_LENGTH) else past + value[1]
    key_size, value_size = (facts.sizes.floor_div(width, heads) for width in (query[2], value[2]))
    caches = [(dtype, [batch, heads, cached, size]) for size in (key_size, value_size)]
    return [(dtype, [batch, length, value[2]]), *caches]


@_declares("DecoderMaskedMultiHeadAttention", pure=False)
def _decoder_masked_attention(op: ops.Custom, facts: Facts) -> ResultType:
    batch, length, width = operand_shape(op, facts, 0, rank=3)
    return _dtype(op, facts), [batch, length, width if has_operand(op, 1) else facts.sizes.floor_div(width, 3)]


def _quantizes_cache(op: ops.Custom) -> bool:
    return any(op.attribute(name, "NONE") != "NONE" for name in ("k_quant_type", "v_quant_type"))


@_declares(
    "GroupQueryAttention", pure=lambda op: not integer(op, "sliding_window_cache", 0), quantizes=_quantizes_cache
)
@_declares("SparseAttention", pure=False)
def _group_query_attention(op: ops.Custom, facts: Facts) -> list[ResultType]:
    """The length of the present cache is left open: it depends on whether the caller binds it to the past one."""
    heads, kv_heads = positive(op, "num_heads"), positive(op, "kv_num_heads")
    batch, length, width = operand_shape(op, facts, 0, rank=3)
    # Without keys, the first operand holds the queries, the keys and the values.
    head_size = facts.sizes.floor_div(width, heads if has_operand(op, 1) else heads + 2 * kv_heads)
    output = _dtype(op, facts), [batch, length, width if has_operand(op, 1) else heads * head_size]
    if _quantizes_cache(op):
        return [output]
    cache = _dtype(op, facts, 3 if has_operand(op, 3) else 0), [batch, kv_heads, None, head_size]
    return [output, cache, cache]


@_declares("PagedAttention", pure=False)
def _paged_attention(op: ops.Custom, facts: Facts) -> ResultType:
    """The tokens of all sequences are on one axis."""
    heads, kv_heads = positive(op, "num_heads"), positive(op, "kv_num_heads")
    tokens, width = operand_shape(op, facts, 0, rank=2)
    if integer(op, "v_head_size", 0):
        return _dtype(op, facts), [tokens, None]
    unpacked = width if has_operand(op, 1) else heads * facts.sizes.floor_div(width, heads + 2 * kv_heads)
    return _dtype(op, facts), [tokens, unpacked]


@_declares("LinearAttention")
def _linear_attention(op: ops.Custom, facts: Facts) -> ResultType:
    heads, kv_heads = positive(op, "q_num_heads"), positive(op, "kv_num_heads")
    batch, length, _ = operand_shape(op, facts, 0, rank=3)
    head_size = facts.sizes.floor_div(operand_shape(op, facts, 2, rank=3)[2], kv_heads)
    return _dtype(op, facts), [batch, length, max(heads, kv_heads) * head_size]
