# RUN: %pytest %s
"""The declared element types and shapes of ONNX Runtime's own ops are those that a run gives."""

import numpy as np
import pytest
from onnx import TensorProto, helper

import onnx_opt
from onnx_dialect import model as models
from onnx_opt_passes.analysis.custom_ops.onnx_runtime import DECLARATIONS
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from runtime import run


def filled(dtype):
    return lambda *shape, value=1: np.full(shape, value, dtype)


f32, u8, i8, i32, i64, flags = map(filled, (np.float32, np.uint8, np.int8, np.int32, np.int64, np.bool_))
Q = f32(), u8()
"""A scale and a zero point."""
X = f32(2, 3, 8)


class Case:
    """One node. `results` has a letter for each result: k is known, p partly known, ? unknown, and - absent."""

    def __init__(self, op_type, *operands, results="k", **attributes):
        self.op_type, self.operands, self.results, self.attributes = op_type, operands, results, attributes
        self.feed = {f"x{index}": each for index, each in enumerate(operands) if each is not None}

    def model(self, operands=None):
        operands = self.operands if operands is None else operands
        names = ["" if each is None else f"x{index}" for index, each in enumerate(operands)]
        results = ["" if letter == "-" else f"y{index}" for index, letter in enumerate(self.results)]
        domain = "" if self.op_type == "SimplifiedLayerNormalization" else "com.microsoft"
        node = helper.make_node(self.op_type, names, results, domain=domain, **self.attributes)
        inputs = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(each.dtype), each.shape)
            for name, each in zip(names, operands)
            if name
        ]
        outputs = [helper.make_empty_tensor_value_info(name) for name in results if name]
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(helper.make_graph([node], "g", inputs, outputs), opset_imports=opsets, ir_version=10)


def result_facts(model):
    graph = models.main_graph(onnx_opt.load(model))
    known = Analysis(graph, {})
    known.visit(graph.body.block)
    return [*map(known.fact, graph.body.block.last_op.operands)]


def pool(shape, results="k", **attributes):
    return Case("QLinearAveragePool", u8(*shape), *Q, *Q, results=results, **attributes)


def cache(length, heads=2, size=4):
    return f32(2, heads, length, size)


GROUPED = {"num_heads": 4, "kv_num_heads": 2, "results": "kpp"}
LENGTHS = i32(2, value=5), i32(value=6)
EXPERTS = {"k": 1, "activation_type": "swiglu", "swiglu_fusion": 1}

# fmt: off
CASES = [
    *(Case(name, X) for name in ("Gelu", "FastGelu", "QuickGelu")),
    Case("BiasGelu", X, f32(8)),
    Case("RotaryEmbedding", X, i64(2, 3), f32(9, 2), f32(9, 2)),
    Case("RotaryEmbedding", f32(2, 5, 3, 4), i64(1), f32(9, 2), f32(9, 2)),
    Case("MRotaryEmbedding", f32(2, 5, 3, 6), i64(3, 2, 3), f32(9, 3), f32(9, 3), mrope_section=[1, 1, 1]),
    Case("MoE", X, f32(6, 2), f32(2, 32, 8), None, f32(2, 8, 16), **EXPERTS),
    Case("QMoE", X, f32(6, 2), u8(2, 32, 4), f32(2, 32), None, u8(2, 8, 8), f32(2, 8), **EXPERTS),
    *(Case(name, u8(2, 3), *Q, *Q) for name in ("QLinearSigmoid", "QLinearLeakyRelu")),
    Case("QLinearSoftmax", u8(2, 3), *Q, *Q, opset=13),
    Case("QuantizeLinear", X, f32(), i8()),
    Case("QuantizeLinear", X, f32()),
    Case("DequantizeLinear", u8(2, 3), *Q),
    *(Case(name, u8(2, 1), *Q, u8(4, 1, 3), *Q, *Q) for name in ("QLinearAdd", "QLinearMul")),
    Case("QLinearWhere", flags(5, 1, 1), u8(2, 1), *Q, u8(3), *Q, *Q),
    Case("QLinearConcat", *Q, u8(2, 3), *Q, u8(2, 4), *Q, axis=-1),
    Case("SimplifiedLayerNormalization", X, f32(8)),
    Case("SimplifiedLayerNormalization", X.astype(np.float16), f32(8).astype(np.float16)),
    Case("SkipLayerNormalization", X, f32(3, 8), f32(8), f32(8), results="k--k"),
    Case("SkipSimplifiedLayerNormalization", X, X, f32(8), results="k--k"),
    Case("EmbedLayerNormalization", i32(2, 3), None, f32(5, 8), f32(4, 8), None, f32(8), f32(8), results="kkk"),
    Case("EmbedLayerNormalization", i32(2, 3), None, f32(5, 8), f32(4, 8), None, f32(8), f32(8), results="kk",
         mask_index_type=0),
    Case("QEmbedLayerNormalization", i32(2, 3), i32(2, 3), u8(5, 8), u8(4, 8), u8(2, 8), u8(8), u8(8), i32(2, 3),
         *[f32()] * 5, *[u8()] * 5, results="kk"),
    *(Case("GatherBlockQuantized", u8(5, 4 * bits), i64(2, 3), f32(5, 2), bits=bits, block_size=16)
      for bits in (2, 4, 8)),
    Case("DynamicQuantizeMatMul", X, u8(8, 5), *Q),
    Case("MatMulIntegerToFloat", u8(2, 3, 8), u8(8, 5), f32(), f32()),
    Case("TransposeMatMul", X, f32(5, 8), transB=1),
    Case("FusedMatMul", f32(8), f32(2, 8, 5), transA=1),
    Case("FusedMatMul", X, f32(8), transB=1),
    Case("FusedMatMul", f32(2, 1, 8, 3), f32(4, 8, 5), transA=1),
    Case("FusedMatMul", f32(3, 2, 4, 8), f32(5, 2, 4, 8), transBatchA=1, transBatchB=1, transB=1),
    Case("FusedMatMul", f32(8, 2, 3), f32(8, 2, 5), transBatchA=1, transBatchB=1, transA=1),
    Case("MatMulNBits", f32(2, 3, 16), u8(5, 1, 8), f32(5, 1), K=16, N=5, bits=4, block_size=16),
    Case("MatMulBnb4", f32(2, 3, 16), u8(40), f32(5), K=16, N=5, block_size=16, quant_type=1),
    Case("FusedGemm", f32(8, 3), f32(8, 5), transA=1, activation="Relu"),
    Case("QGemm", u8(3, 8), *Q, u8(5, 8), *Q, transB=1),
    Case("QGemm", u8(8, 3), *Q, u8(8, 5), *Q, None, *Q, transA=1),
    Case("DynamicQuantizeLSTM", X, u8(2, 8, 20), u8(2, 5, 20), *[None] * 5, f32(2), u8(2), f32(2), u8(2),
         hidden_size=5, direction="bidirectional", results="kkk"),
    Case("FusedConv", f32(2, 4, 9, 8), f32(6, 2, 3, 2), group=2, strides=[2, 1], pads=[1, 0, 0, 2], dilations=[1, 3],
         activation="Relu"),
    Case("FusedConv", f32(2, 4, 9), f32(6, 4, 3), strides=[2], auto_pad="SAME_UPPER", activation="Relu"),
    Case("QLinearConv", u8(2, 9, 8, 4), *Q, u8(6, 4, 3, 2), *Q, *Q, channels_last=1),
    Case("NhwcMaxPool", u8(2, 9, 8, 4), kernel_shape=[2, 3], strides=[2, 2], dilations=[2, 1]),
    pool([2, 4, 9, 8], kernel_shape=[2, 3], strides=[2, 2], ceil_mode=1),
    pool([2, 9, 8, 4], kernel_shape=[3, 3], strides=[2, 1], pads=[1, 0, 1, 2], channels_last=1),
    pool([2, 4, 9], kernel_shape=[3], strides=[2], auto_pad="SAME_LOWER"),
    pool([2, 4, 9], kernel_shape=[3], strides=[2], auto_pad="VALID"),
    pool([2, 4, 5], kernel_shape=[2], strides=[2], pads=[1, 1], ceil_mode=1, results="p"),
    pool([2, 4, 2], kernel_shape=[3], strides=[2], results="p"),
    *(Case("QLinearGlobalAveragePool", u8(2, 3, 4, 5), *Q, *Q, channels_last=last) for last in (0, 1)),
    Case("Attention", X, f32(8, 36), f32(36), num_heads=2),
    Case("Attention", X, f32(8, 14), f32(14), num_heads=2, qkv_hidden_sizes=[4, 4, 6]),
    Case("Attention", X, f32(8, 24), f32(24), None, f32(2, 2, 2, 5, 4), num_heads=2, results="kk"),
    Case("QAttention", u8(2, 3, 8), u8(8, 24), f32(24), f32(), f32(), None, u8(), u8(), f32(2, 2, 2, 5, 4),
         num_heads=2, results="kk"),
    Case("MultiHeadAttention", X, f32(2, 5, 8), f32(2, 5, 12), num_heads=2, results="kkk"),
    Case("MultiHeadAttention", X, cache(5), cache(5), num_heads=2),
    Case("MultiHeadAttention", X, X, X, None, None, None, cache(5), cache(5), num_heads=2, results="kkk"),
    Case("DecoderMaskedMultiHeadAttention", *[f32(2, 1, 8)] * 3, None, None, cache(5), cache(5), i32(1),
         num_heads=2, past_present_share_buffer=1, results="k??"),
    Case("GroupQueryAttention", f32(2, 1, 32), f32(2, 1, 16), f32(2, 1, 16), cache(5, size=8), cache(5, size=8),
         *LENGTHS, **GROUPED),
    *(Case("LinearAttention", f32(2, 3, 4 * heads), X, f32(2, 3, 10), q_num_heads=heads, kv_num_heads=2,
           update_rule="linear", results="k?") for heads in (1, 4)),
    Case("GroupQueryAttention", f32(2, 6, 64), None, None, None, None, *LENGTHS, **GROUPED),
]
# These have no kernel for the CPU, or need buffers that the caller binds, so the shapes are the documented ones.
DOCUMENTED = [
    (Case("BiasAdd", X, f32(8), X), [(2, 3, 8)]),
    (Case("BiasSplitGelu", X, f32(8)), [(2, 3, 4)]),
    (Case("GemmFastGelu", X, f32(8, 5)), [(2, 3, 5)]),
    (Case("GroupNorm", f32(2, 3, 3, 8), f32(8), f32(8), groups=2), [(2, 3, 3, 8)]),
    (Case("SkipGroupNorm", f32(2, 3, 3, 8), f32(8), f32(8), f32(2, 8), groups=2, results="kk"), [(2, 3, 3, 8)] * 2),
    (Case("SparseAttention", f32(2, 3, 32), num_heads=4, kv_num_heads=2), [(2, 3, 16)]),
    (Case("PagedAttention", f32(6, 32), num_heads=4, kv_num_heads=2), [(6, 16)]),
    (Case("MultiHeadAttention", f32(2, 3, 2, 3, 4), num_heads=2), [(2, 3, 8)]),
    (Case("MultiHeadAttention", X, f32(2, 5, 2, 2, 4), num_heads=2), [(2, 3, 8)]),
]
# fmt: on


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.op_type)
def test_a_run_gives_the_declared_types(case):
    model = case.model()
    arrays = run(model, case.feed)
    for letter, fact, array in zip(case.results.replace("-", ""), result_facts(model), arrays, strict=True):
        if letter == "?":
            assert fact.shape is None
            continue
        assert fact.dtype.numpy == array.dtype
        assert all(size == real for size, real in zip(fact.shape, array.shape, strict=True) if isinstance(size, int))
        assert (fact.static_shape is not None) == (letter == "k")


@pytest.mark.parametrize(("case", "shapes"), DOCUMENTED, ids=[case.op_type for case, _ in DOCUMENTED])
def test_the_documentation_gives_the_declared_shapes(case, shapes):
    assert [fact.shape for fact in result_facts(case.model())] == shapes


def test_each_declaration_has_a_case():
    tested = {case.op_type for case in CASES} | {case.op_type for case, _ in DOCUMENTED}
    assert tested == {op_type for _, op_type in DECLARATIONS}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.op_type)
def test_a_malformed_op_is_no_fault(case):
    """Under test, an exception in a declaration is not swallowed."""
    assert result_facts(case.model([]))[0].shape is None
    for shape in (), (2,), (2,) * 6:
        operands = [None if each is None else np.ones(shape, each.dtype) for each in case.operands]
        assert len(result_facts(case.model(operands))) == len(case.results.replace("-", ""))


def test_a_table_of_four_bit_elements_is_not_unpacked():
    case = Case("GatherBlockQuantized", u8(5, 32), i64(3), f32(5, 2), block_size=16)
    model = case.model()
    del model.graph.input[0], case.feed["x0"]
    model.graph.initializer.append(helper.make_tensor("x0", TensorProto.UINT4, [5, 32], bytes(80), raw=True))
    assert result_facts(model)[0].shape == run(model, case.feed)[0].shape == (3, 32)
