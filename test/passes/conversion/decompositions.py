# RUN: %pytest %s
"""Each decomposition against ONNX Runtime's kernel, with dynamic and empty sizes, NaN and infinity."""

import re

import numpy as np
import onnx
import pytest
from onnx.reference import ReferenceEvaluator

import onnx_opt
from models import parse
from runtime import assert_equivalent, assert_same, draw_feed, run

LOWEST = float(np.finfo(np.float32).min)


def op_types(model):
    """Of all nodes, in regions and functions too."""

    def within(nodes):
        for node in nodes:
            yield node.op_type
            for attribute in node.attribute:
                yield from within(attribute.g.node)

    return [name for holder in (model.graph, *model.functions) for name in within(holder.node)]


def model_of(inputs, body, opset=21, constants=""):
    """The outputs are the values whose names start with `y`."""
    model = parse(f"g ({inputs}) => () {f'<{constants}>' if constants else ''} {{ {body} }}", opset, 10)
    inferred = {each.name: each for each in onnx.shape_inference.infer_shapes(model).graph.value_info}
    for name in dict.fromkeys(re.findall(r"\by\d?\b", body)):
        model.graph.output.append(inferred.get(name, onnx.ValueInfoProto(name=name)))
    return model


def decomposed(model, names, **settings):
    result = onnx_opt.optimize(model, decompose=names.split(","), **settings)
    assert not set(names.split(",")) & set(op_types(result))
    return result


def check(model, names=None):
    """The result agrees with the model, in its own opset and in an old one."""
    for each in (None, 11):
        assert_equivalent(model, decomposed(model, names or model.graph.node[-1].op_type, opset=each))


def check_on(model, feed):
    assert_same(run(model, feed), run(decomposed(model, model.graph.node[-1].op_type), feed))


ACTIVATIONS = [
    *("Gelu", 'Gelu<approximate="tanh">', "HardSwish", "HardSigmoid<alpha=0.3, beta=0.4>", "Mish", "Softplus"),
    *("Softsign", "Elu<alpha=2.0>", "Selu", "Celu<alpha=2.0>", "Celu<alpha=-2.0>", "Relu", "Clip", "LeakyRelu"),
    *("LeakyRelu<alpha=0.0>", "LeakyRelu<alpha=-2.0>", "LeakyRelu<alpha=3.0>", "ThresholdedRelu<alpha=0.9999>"),
    *("Shrink<bias=1.5, lambd=1.0>", "Swish<alpha=1.5>"),
]


@pytest.mark.parametrize(
    "op, dtype", [(op, "float") for op in ACTIVATIONS] + [(op, "float16") for op in ACTIVATIONS if "Celu" not in op]
)
def test_activation_at_the_extremes(op, dtype):
    model = model_of(f"{dtype}[N] x", f"y = {op}(x)", 24 if op.startswith("Swish") else 21)
    numbers = [np.nan, np.inf, -np.inf, 0, 1e-4, -1e-4, 1, -1, 2.5, -2.5, 12, -12, 200, 60000, -60000]
    feed = {"x": np.array(numbers, draw_feed(model, 1)["x"].dtype)}
    (wanted,), (found,) = run(model, feed), run(decomposed(model, op.partition("<")[0]), feed)
    tolerance = 2e-3 if dtype == "float16" else 1e-5
    np.testing.assert_allclose(found, wanted, rtol=tolerance, atol=tolerance, strict=True)


@pytest.mark.parametrize("gated, plain", [("SwiGLU", "Swish"), ("GeGLU", "Gelu")])
def test_gated_activation(gated, plain):
    model = model_of("float[N] a, float[N] b", f"y = {gated}(a, b)", 29)
    written_out = model_of("float[N] a, float[N] b", f"t = {plain}(a) y = Mul(t, b)", 24)
    assert_equivalent(written_out, decomposed(model, gated, opset=11))


SCALES = "float[4] s = {1, 2, -3, 0.5}, float[4] t = {0.5, 1, 2, 3}"
CASES = [
    ("float[N,4] x", "y = PRelu(x, s)", 21, SCALES),
    ("float[N,2] x", "y = PRelu(x, s)", 21, "float[2] s = {inf, 1}"),
    ("float[N,4] x, float[4] s", "y = PRelu(x, s)"),
    ("float[N] x, float high", "y = Clip(x, , high)"),
    ("float[N] x", "y = Clip<min=1.0>(x)", 10),
    ("int32[N] x", "y = Shrink<bias=1.5, lambd=1.5>(x)"),
    ("float[N,M,3] x", "y = Softmax<axis=1>(x)"),
    ("float16[N,M] x", "y = LogSoftmax(x)"),
    ("float[N,M,4] x", "y, , y2 = LayerNormalization(x, s, t)", 21, SCALES),
    ("float16[N,M,4] x, float16[M,4] s", "y = LayerNormalization<axis=1>(x, s)"),
    ("float[N,M,4] x", "y = RMSNormalization(x, s)", 23, SCALES),
    ("float[N,4,H,W] x", "y = GroupNormalization<num_groups=2>(x, s, t)", 21, SCALES),
    ("float[N,4,3,2] x", "y = InstanceNormalization(x, s, t)", 21, SCALES),
    ("float[N,4,H] x", "y = BatchNormalization(x, s, t, s, t)", 21, SCALES),
    ("float[N,4] x", "y = BatchNormalization(x, s, t, s, t)", 8, SCALES),
    ("float[N,3] x", "y = LpNormalization(x)"),
    ("float[2,N] x", "y = LpNormalization<p=1, axis=0>(x)"),
    ("float[N,3,2,2] x", "y = MeanVarianceNormalization(x)"),
    ("float[K,N] a, float[4,K] b", "y = Gemm<transA=1, transB=1, alpha=0.5, beta=2.0>(a, b, s)", 21, SCALES),
    ("float[B,N,M] x", "y = Trilu(x)"),
    ("float16[3,4] x, int64 k", "y = Trilu<upper=0>(x, k)"),
    ("bool[N,M] x", "y = Trilu(x, k)", 21, "int64 k = {-1}"),
    ("bool[N,1] c, float[M] a, float[B,1,1] b", "y = Where(c, a, b)"),
    ("bool[N] c, float16[N] a, float16[N] b", "y = Where(c, a, b)"),
    ("bool[N] c, int64[N] a, int64 b", "y = Where(c, a, b)"),
    ("bool[N] c, string[N] a, string b", "y = Where(c, a, b)"),
    ("bool[N,4] c", "y = Where(c, s, t)", 21, SCALES),
    ("bool[N,4] c", "y = Where(c, s, t)", 21, "float s = {0}, float t = {-inf}"),
    ("float[N,1] x", "y = Expand(x, s)", 21, "int64[3] s = {2, 1, 3}"),
    ("bool[2,N,1] x, int64[2] s", "y = Expand(x, s)"),
    ("float[1,1] x, int64[N] s", "y = Expand(x, s)"),
    ("float[N,6] x", "y = Gather<axis=1>(x, i)", 21, "int64[7] i = {0, 2, 4, 4, -1, 1, 0}"),
    ("float[N,M,K] x", "y = Gather<axis=-2>(x, i)", 21, "int32[2,2] i = {-2, -1, 0, 1}"),
    ("float[N,M] x", "y = Gather(x, i)", 21, "int64 i = {-1}"),
    ("float[3,M] x", "y = Gather(x, i)", 21, "int64[0] i = {}"),
    ("float[4,N] x, float[2,N] u", "y = ScatterND(x, i, u)", 21, "int64[2,1] i = {1, 2}"),
    ("float[N,M] x, float[2] u", "y = ScatterND(x, i, u)", 21, "int64[2,2] i = {1, 0, 1, 1}"),
    ("float[5,N] x, float[3,N] u", 'y = ScatterND<reduction="add">(x, i, u)', 21, "int64[3,1] i = {4, 2, 0}"),
    ("float[3,4] x, float[2,2] u", "y = ScatterND(x, i, u)", 21, "int64[2,2,2] i = {1, 0, 1, 2, 2, 0, 2, 2}"),
    ("float[B,S,8] x, float[B,S,2] c, float[B,S,2] s", "y = RotaryEmbedding<num_heads=2>(x, c, s)", 23),
    (
        "float[B,2,S,6] x, float[9,2] c, float[9,2] s, int64[B,S] p",
        "y = RotaryEmbedding<interleaved=1, rotary_embedding_dim=4>(x, c, s, p)",
        23,
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[1])
def test_decomposition(case):
    check(model_of(*case))


@pytest.mark.parametrize("op", ["LayerNormalization", "RMSNormalization"])
def test_squares_do_not_overflow_float16(op):
    result = decomposed(model_of("float16[1,2] x, float16[2] s", f"y = {op}(x, s)", 23), op)
    # ONNX Runtime would compute in float whatever the model says.
    feed = {"x": np.array([[-1000, 1000]], np.float16), "s": np.ones(2, np.float16)}
    assert ReferenceEvaluator(result).run(None, feed)[0].tolist() == [[-1, 1]]


def test_lp_normalization_of_zeros():
    check_on(model_of("float[2,2] x", "y = LpNormalization(x)"), {"x": np.array([[0, 0], [1e-30, 0]], np.float32)})


@pytest.mark.parametrize("exponent", [0, 1, 2, 3, 7, -1, -2, 0.5, -0.5, 1.5])
def test_pow(exponent):
    model = model_of("float[N] x", "y = Pow(x, n)", 21, f"float[1,1] n = {{{exponent}}}")
    check_on(model, {"x": np.array([np.nan, np.inf, -np.inf, 0.0, -0.0, -2, 3, LOWEST], np.float32)})


@pytest.mark.parametrize(
    "equation",
    [
        *("ij,jk", "bhid,bhjd->bhij", "bqc,bchw->bqhw", "abcd,cde->abe", "i,i", "i,j->ji", "ij,j->i", "ij,kl->li"),
        *("ii->i", "iji", "ij->", "Ba", "ij,jk,kl->il", "bi,ijk,bj->bk", "...ij,...jk", "i...,i...->..."),
    ],
)
def test_einsum(equation):
    terms = [term.replace("...", "xz"[index:]) for index, term in enumerate(equation.partition("->")[0].split(","))]
    inputs = ", ".join(f"float[{','.join(term)}] x{index}" for index, term in enumerate(terms))
    model = model_of(inputs, f'y = Einsum<equation="{equation}">({", ".join(f"x{n}" for n in range(len(terms)))})')
    result, letters = decomposed(model, "Einsum", opset=11), sorted({*"".join(terms)})
    for empty in (None, *letters):
        sizes = {letter: 0 if letter == empty else 2 + index for index, letter in enumerate(letters)}
        rng = np.random.default_rng(0)
        operands = [rng.standard_normal([sizes[letter] for letter in term], np.float32) for term in terms]
        feed = {f"x{index}": operand for index, operand in enumerate(operands)}
        assert_same([np.asarray(np.einsum(equation, *operands))], run(result, feed))


HEADS = "float[B,4,S,2] q, float[B,2,T,2] k, float[B,2,T,3] v"
ATTENTION = [
    (HEADS, "y = Attention<is_causal=1>(q, k, v)"),
    (f"{HEADS}, bool[S,T] m", "y = Attention<scale=0.1>(q, k, v, m)"),
    (f"{HEADS}, int64[B] n", "y = Attention<is_causal=1>(q, k, v, , , , n)"),
    ("float[B,S,8] q, float[B,T,2] k, float[B,T,3] v", "y = Attention<q_num_heads=4, kv_num_heads=1>(q, k, v)"),
    ("float[1,H,S,D] q, float[1,G,T,D] k, float[1,G,T,3] v", "y = Attention(q, k, v)"),
    (f"{HEADS}, float[B,2,P,2] pk, float[B,2,P,3] pv", "y, y1, y2 = Attention<is_causal=1>(q, k, v, , pk, pv)"),
    *(
        (f"{HEADS}, float[S,T] m", f"y, , , y3 = Attention<softcap=2.0, qk_matmul_output_mode={mode}>(q, k, v, m)")
        for mode in range(4)
    ),
]


@pytest.mark.parametrize("inputs, body", ATTENTION)
def test_attention(inputs, body):
    check(model_of(inputs, body, 24))


@pytest.mark.parametrize("is_causal", [0, 1])
@pytest.mark.parametrize("masked", [-np.inf, LOWEST, LOWEST / 2, np.nan])
def test_attention_with_a_row_that_sees_no_key(masked, is_causal):
    model = model_of(f"{HEADS}, float[S,T] m", f"y = Attention<is_causal={is_causal}>(q, k, v, m)", 23)
    mask = np.array([[masked, 0, 0], [masked, masked, masked], [masked, 0, 0]], np.float32)
    check_on(model, draw_feed(model, 3) | {"m": mask})


@pytest.mark.parametrize(
    "case",
    [
        (HEADS, "y = Attention<left_window_size=0, right_window_size=1>(q, k, v)", 25),
        (f"{HEADS}, float[S,2] m", "y = Attention(q, k, v, m)", 24),
        ("float[B,3,2] x, float[1,8,2] w", "y, y1 = LSTM<hidden_size=2, layout=1>(x, w, w)"),
    ],
    ids=lambda case: case[1],
)
def test_forms_that_onnx_runtime_lacks(case):
    model = model_of(*case)
    feed, result = draw_feed(model, None), decomposed(model, model.graph.node[-1].op_type, opset=11)
    assert_same(ReferenceEvaluator(model).run(None, feed), run(result, feed))


def recurrent(op, attributes="", directions=1, optional="b, , h"):
    width = {"RNN": 2, "GRU": 6, "LSTM": 8}[op]
    shapes = {"x": "3,B,4", "w": f"D,{width},4", "r": f"D,{width},2", "b": f"D,{2 * width}", "p": "D,6"}
    names = ["x", "w", "r", *re.findall(r"\w", optional)]
    inputs = ", ".join("int32[B] n" if n == "n" else f"float[{shapes.get(n, 'D,B,2')}] {n}" for n in names)
    outputs = "y, y1, y2" if op == "LSTM" else "y, y1"
    body = f"{outputs} = {op}<hidden_size=2{attributes and ', '}{attributes}>(x, w, r{optional and ', '}{optional})"
    return model_of(inputs.replace("D", str(directions)), body)


@pytest.mark.parametrize(
    "case",
    [
        *((op, "", 1, "") for op in ("RNN", "GRU", "LSTM")),
        *((op, 'direction="bidirectional", clip=2.0', 2, "b, n, h") for op in ("RNN", "GRU", "LSTM")),
        ("GRU", 'direction="reverse", linear_before_reset=1'),
        ("LSTM", "", 1, "b, , h, c, p"),
        ("LSTM", "input_forget=1"),
        ("GRU", 'activations=["HardSigmoid", "ScaledTanh"], activation_alpha=[0.1, 2.0], activation_beta=[0.4, 0.5]'),
        ("RNN", 'activations=["Affine"], activation_alpha=[0.1], activation_beta=[0.4]'),
    ],
    ids=str,
)
def test_recurrence(case):
    model = recurrent(*case)
    feed = draw_feed(model, 4)
    feed = {name: np.array([3, 0, 1, 2], np.int32) if name == "n" else each / 3 for name, each in feed.items()}
    assert_same(run(model, feed), run(decomposed(model, case[0], opset=11), feed))


@pytest.mark.parametrize("op", ["RNN", "GRU", "LSTM"])
def test_absent_state_meets_an_infinite_weight(op):
    model = recurrent(op, optional="")
    feed = draw_feed(model, 2)
    check_on(model, feed | {"r": np.full_like(feed["r"], np.inf)})


def loop(trips="n", condition="Identity(c)", step="Gather(x, i)"):
    return f"""y, y1 = Loop({trips}, go, h) <
        body = body (int64 i, bool c, float[N] s) => (bool d, float[N] t, float[N] u) {{
        d = {condition}  u = {step}  t = Add(s, u) }}>"""


LOOP_INPUTS = "float[4,N] x, float[N] h"
LOOP_CONSTANTS = "int64 n = {3}, int64 two = {2}, int64 many = {1000000000}, bool go = {1}"


@pytest.mark.parametrize("names", ["Loop", "Loop,Gather"])
@pytest.mark.parametrize("body", [loop(), loop("", "Less(i, two)"), loop("two", "Less(i, many)")])
def test_loop(body, names):
    check(model_of(LOOP_INPUTS, body, 21, LOOP_CONSTANTS), names)


def test_loop_without_trips():
    check(model_of("float[4,2] x, float[2] h", loop().replace("[N]", "[2]"), 21, "int64 n = {0}, bool go = {1}"))


def test_loop_that_carries_an_optional():
    body = """o = Optional(x)  y = Loop(n, go, o) <
        body = body (int64 i, bool c, optional(float[2]) s) => (bool d, float[2] t) {
            d = Identity(c)  e = OptionalGetElement(s)  t = Neg(e) }>"""
    model = parse(f"g (float[2] x) => (float[2] y) <{LOOP_CONSTANTS}> {{ {body} }}", 16)
    result = decomposed(model, "Loop")
    onnx.checker.check_model(result, full_check=True)
    assert run(result, {"x": np.array([1, 2], np.float32)})[0].tolist() == [-1, -2]


def scan(attributes=""):
    return f"""y, y1 = Scan<num_scan_inputs=1, {attributes}
        body = body (float[N] s, float[N] e) => (float[N] t, float[N] u) {{
        t = Add(s, e)  u = Neg(t) }}>(h, x)"""


def test_scan():
    for attributes in ("scan_{0}_axes=[-1],", "scan_{0}_directions=[1],"):
        for side in ("input", "output"):
            check(model_of("float[3,3] x, float[3] h", scan(attributes.format(side))))


TOGETHER = """
g (float[2,3,4] x, bool c) => (float[2,3,4] y) <float[4] s = {1, 2, 3, 4}, int64 n = {2}, bool go = {1}> {
    y = If(c) <
        then_branch = a () => (float[2,3,4] p) { p = local.block(x, s) },
        else_branch = b () => (float[2,3,4] q) {
            q = Loop(n, go, x) <body = body (int64 i, bool d, float[2,3,4] h) => (bool e, float[2,3,4] k) {
                e = Identity(d)  f = Mish(h)  k = LayerNormalization(f, s) }> }>
}
<domain: "local", opset_import: ["" : 23]>
block (x, s) => (y) {
    a = RMSNormalization(x, s)  b = Gelu(a)  c = HardSwish(b)  d = Trilu(c)  e = LeakyRelu(d)
    f = Attention<q_num_heads=2, kv_num_heads=2, is_causal=1>(e, x, x)
    y = Einsum<equation="bij,bkj,bkl->bil">(f, x, x)
}"""


@pytest.mark.parametrize("needed_by_others", ["", ",HardSigmoid,Clip,Relu,Softplus,Softmax,Where,Expand,Pow,Gemm"])
def test_many_ops_stay_gone_from_regions_and_functions(needed_by_others):
    names = "Loop,Mish,LayerNormalization,RMSNormalization,Gelu,HardSwish,Trilu,LeakyRelu,Attention,Einsum"
    check(parse(TOGETHER, 23, 10), names + needed_by_others)
