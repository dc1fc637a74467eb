# RUN: %pytest %s
"""`--float16` and `--float32`. ONNX Runtime computes in float on a CPU, so ONNX's reference runs the results too."""

import itertools
import random
import tracemalloc

import numpy as np
import onnx
import pytest
from onnx import TensorProto, numpy_helper
from onnx.reference import ReferenceEvaluator

import onnx_opt
from onnx_opt.command.arguments import parse_arguments
from onnx_opt.compat import slim
from onnx_opt_passes.transforms.precision.min_cut import source_side
from runtime import run

RNG = np.random.default_rng(0)
X = RNG.standard_normal((4, 32)).astype(np.float32)
W = (RNG.standard_normal((32, 32)) / 6).astype(np.float32)
MASK = np.array([[1] * 32, [1] * 9 + [0] * 23, [0] * 32, [0] * 31 + [1]])
LOWEST = np.finfo(np.float32).min


def model_of(body, inputs="", outputs="float[4,32] y", opset=18, more="", **constants):
    """`h` is the product of the input `x` and the weight `w`."""
    model = onnx.parser.parse_model(
        f'<ir_version: 10, opset_import: ["" : {opset}, "local" : 1]>'
        f"g (float[4,32] x{inputs}) => ({outputs}) {{ [first] h = MatMul(x, w)\n {body} }} {more}"
    )
    for name, value in {"w": W, **constants}.items():
        array = np.asarray(value)
        array = array.astype(np.float32) if array.dtype == np.float64 else array
        model.graph.initializer.append(numpy_helper.from_array(array, name))
    return model


def convert(model, **settings):
    result = onnx_opt.optimize(model, **{"passes": [], "float16": True} | settings)
    onnx.checker.check_model(result, full_check=True)
    return result


def nodes_of(graph):
    for node in graph.node:
        yield node
        for attribute in node.attribute:
            yield from nodes_of(attribute.g)


def casts(model):
    return sum(node.op_type == "Cast" for node in nodes_of(model.graph))


def weights(model):
    return {each.name: each.data_type for each in model.graph.initializer}


def in_float16(model):
    """The types of the main graph's ops that make float16."""
    graph = onnx.shape_inference.infer_shapes(model).graph
    halves = {each.name for each in (*graph.value_info, *graph.output) if each.type.tensor_type.elem_type == 10}
    return {node.op_type for node in graph.node if node.output[0] in halves} - {"Cast"}


def assert_close(before, after, **feed):
    feed = {"x": X, **feed}
    with np.errstate(all="ignore"):
        results = run(after, feed), ReferenceEvaluator(after).run(None, feed)
    for found in results:
        for wanted, output in zip(run(before, feed), found, strict=True):
            assert output.dtype == wanted.dtype
            np.testing.assert_allclose(output, wanted, rtol=1e-2, atol=1e-2 * np.median(np.abs(wanted).max(-1)))


MASKED = "m = Cast<to=1>(mask)  n = Sub(one, m)  b = Mul(n, lowest) "
WITH_MASK = {"inputs": ", int64[4,32] mask", "one": 1.0, "lowest": LOWEST}
POSITIONS = "p = Cast<to=1>(at) "
AT = np.array([[1], [2049], [4099], [70001]])
HAZARDS = {
    # The model, its further inputs, and the number of Casts in the result.
    "rms_norm": (
        model_of("s = Pow(h, two) m = ReduceMean(s, last) e = Add(m, eps) r = Sqrt(e) i = Reciprocal(r)"
                 " n = Mul(h, i) y = MatMul(n, w)", two=2.0, last=[-1], eps=1e-6),
        {"x": X * 500}, 4),
    "square_as_product": (model_of("s = Mul(h, h) m = ReduceMean(s, last) r = Sqrt(m) y = Div(h, r)", last=[-1]),
        {"x": X * 500}, 2),
    "tiny_squares": (model_of("r = ReduceL2(h, last) y = Div(h, r)", last=[-1]), {"x": X / 2000}, 2),
    "epsilon": (model_of("a = Abs(h) e = Add(a, eps) q = Div(h, e) y = MatMul(q, w)", eps=1e-12), {"x": X * 0}, 4),
    "clamped_divisor": (model_of("a = Clip(h, eps) r = Relu(h) y = Div(r, a)", eps=1e-9), {}, 2),
    "exponential": (model_of("e = Exp(h) s = ReduceSum(e, last) y = Div(e, s)", last=[-1]), {"x": np.abs(X) * 6}, 2),
    "log_of_softmax": (model_of("s = Softmax(h) y = Log(s)"), {"x": X * 9}, 2),
    "mask": (model_of(MASKED + "s = Add(h, b) t = Softmax(s) y = MatMul(t, w)", **WITH_MASK), {"mask": MASK}, 5),
    "mask_twice": (
        model_of(MASKED + "s = Add(h, b) u = Add(s, b) y = Softmax(u)", **WITH_MASK | {"lowest": -6e4}),
        {"mask": MASK[[0, 1, 3, 3]]}, 3),
    "mask_as_input": (model_of("s = Add(h, b) y = Softmax(s)", ", float[4,32] b"),
        {"b": ((1 - MASK) * LOWEST).astype(np.float32)}, 2),
    "rotary": (
        model_of(POSITIONS + "a = MatMul(p, f) c = Cos(a) r = Mul(h, c) y = MatMul(r, w)", ", int64[4,1] at",
                 f=np.geomspace(1, 1e-3, 32)[None]),
        {"at": AT}, 4),
    "time_step": (model_of("a = Mul(t, f) c = Sin(a) y = Add(h, c)", ", float[4,1] t", f=np.geomspace(1, 1e-3, 32)),
        {"t": np.float32([[999.3], [500.1], [3], [77.7]])}, 2),
    "large_factor": (model_of("a = Mul(h, k) b = Mul(a, k) y = Div(b, k)", k=900.0), {}, 2),
    "tiny_factor": (model_of("a = Mul(h, k) y = Div(a, k)", k=1e-9), {}, 2),
    "one_tiny_divisor": (model_of("y = Div(h, k)", k=[1e-9] + [1.0] * 31), {}, 2),
    "large_weight": (model_of("y = MatMul(h, v)", v=W * 1e6), {}, 2),
    "tiny_weight": (model_of("y = MatMul(h, v)", v=W * 1e-8), {}, 2),
    "tiny_attribute": (model_of("y = Gemm<alpha=1e-9>(h, v)", v=W * 1e3), {}, 2),
    "large_fill": (model_of("s = Shape(h) k = ConstantOfShape<value=float[1]{1e9}>(s) y = Mul(h, k)"), {}, 2),
    "long_sum": (model_of("a = Abs(h) y = ReduceSum(a)", outputs="float[1,1] y"), {"x": X * 2000}, 2),
    "size_arithmetic": (
        model_of("s = Size(x) f = Cast<to=1>(s) g = Mul(f, k) r = Floor(g) i = Cast<to=7>(r) j = Sub(i, most)"
                 " y = Gather(h, j)", outputs="float[32] y", k=15.999, most=2044),
        {}, 4),
    "rounded_input": (model_of("k = CastLike(t, zero) y = Gather(h, k)", ", float[1] t", "float[1,32] y", zero=0),
        {"t": np.float32([1.9999])}, 2),
    "resize_scales": (model_of('y = Resize<mode="nearest">(h, , k)', outputs="float[4,63] y", k=[1, 1.9999]), {}, 2),
    "counter": (
        model_of("c = Loop(n, go, zero) <body = b (int64 i, bool k, float a) => (bool l, float d)"
                 " { l = Identity(k) d = Add(a, step) }> y = Mul(h, c)", n=300, go=True, zero=1.0, step=4e-4),
        {}, 2),
    "odds": (model_of("s = Sigmoid(h) p = Clip(s, eps, c) q = Sub(one, p) y = Div(p, q)", eps=1e-4, c=0.9999, one=1.0),
        {"x": X * 5}, 2),
    "term_above_one": (model_of("s = Sigmoid(h) q = Sub(c, s) y = Reciprocal(q)", c=1.0001), {"x": X * 5}, 2),
    "dot_as_einsum": (model_of('s = Einsum<equation="ij,ij->i">(h, h) y = Sqrt(s)', outputs="float[4] y"),
        {"x": X * 100}, 2),
    "dot_of_views": (
        model_of("a = Unsqueeze(h, one) b = Unsqueeze(h, two) s = MatMul(a, b) y = Sqrt(s)", outputs="float[4,1,1] y",
                 one=[1], two=[2]),
        {"x": X * 100}, 2),
    "gram": (model_of("t = Transpose(h) s = MatMul(h, t) y = Div(s, n)", outputs="float[4,4] y", n=32.0),
        {"x": X * 100}, 2),
    "gram_as_gemm": (model_of("y = Gemm<transB=1>(h, h)", outputs="float[4,4] y"), {"x": X * 100}, 2),
    "scaled_gram": (
        model_of("a = Mul(k, h) d = Div(h, k) b = Mul(d, k) y = Gemm<transB=1>(a, b)", outputs="float[4,4] y", k=2.0),
        {"x": X * 100}, 2),
    "square_of_copy": (model_of("a = Identity(h) s = Mul(h, a) r = Sqrt(s) y = MatMul(r, v)", v=-W), {"x": X * 500}, 2),
}  # fmt: skip


@pytest.mark.parametrize("name", HAZARDS)
def test_what_float16_would_get_wrong_stays_right(name):
    model, feed, count = HAZARDS[name]
    result = convert(model)
    assert_close(model, result, **feed)
    assert weights(result)["w"] == TensorProto.FLOAT16
    assert casts(result) == count
    assert len(convert(result).graph.node) == len(result.graph.node)


ALMOST_ONE = {
    # Each keeps `t`, which reaches 1 and -1, away from them.
    "clip": ("p = Clip(t, low, high)", {}),
    "clip_attributes": ("p = Clip<min=-0.9999, max=0.9999>(t)", {"opset": 10}),
    "min_and_max": ("m = Min(t, high) p = Max(m, low)", {}),
    "where": ("a = Abs(t) c = Less(a, one) p = Where(c, t, high)", {}),
    "several_limits": ("a = Abs(t) p = Min(a, k)", {"k": [[0.5], [0.9999], [0.9999], [0.9]]}),
    "factor": ("p = Mul(t, high)", {}),
    "uniform_factor": ("p = Mul(t, k)", {"k": [0.9999] * 32}),
    "filled_factor": ("s = Shape(t) k = ConstantOfShape<value=float[1]{0.9999}>(s) p = Mul(t, k)", {}),
    "cast_factor": ("k = CastLike(high, t) p = Mul(t, k)", {}),
    "divisor": ("p = Div(t, k)", {"k": 1.0001}),
    "unfolded_limits": ("a = Add(k, eps) b = Sub(one, eps) p = Clip(t, a, b)", {"k": -1.0, "eps": 1e-4}),
}


@pytest.mark.parametrize("name", ALMOST_ONE)
def test_a_constant_just_off_one_is_an_epsilon(name):
    body, more = ALMOST_ONE[name]
    body = f"t = Tanh(h) {body} z = Atanh(p) y = MatMul(z, v)"
    model = model_of(body, low=-0.9999, high=0.9999, one=1.0, v=np.eye(32), **more)
    result = convert(model)
    assert_close(model, result, x=X * 3 if name != "where" else X * 1000)
    assert in_float16(result) == {"MatMul"} and casts(result) == 2


def test_a_computed_limit_far_away_does_not_keep_later_layers_in_float():
    body = "low = Neg(huge) p = Clip(h, low, high) a = MatMul(p, v) b = MatMul(a, v) c = MatMul(b, v) y = Gemm(c, u)"
    result = convert(model_of(body, huge=3e38, high=0.9999, v=-W, u=W.T))
    assert "Gemm" in in_float16(result)


def test_a_factor_that_is_cast_from_a_string_is_not_read():
    model = model_of('s = Constant<value=string{"0.5f"}>() k = Cast<to=1>(s) y = Mul(h, k)')
    assert "MatMul" in in_float16(convert(model))


GRAM = {"outputs": "float[4,4] y"}
HARMLESS = {
    "limit_of_one": model_of("y = Clip(h, low, high)", low=-1.0, high=1.0),
    "factor_far_from_one": model_of("y = Mul(h, k)", k=0.99),
    "learned_scales": model_of("y = Mul(h, k)", k=[[0.9999], [1.1], [0.8], [1.0002]]),
    "many_limits": model_of("y = Min(h, k)", k=np.linspace(0.9, 0.9999, 32)),
    "slope_near_one": model_of("y = PRelu(h, k)", k=[0.9999]),
    "attention": model_of("k = MatMul(x, v) t = Transpose(k) s = MatMul(h, t) y = Softmax(s)", v=-W.T, **GRAM),
    "fused_projection": model_of("q, k = Split<axis=1, num_outputs=2>(h) y = Gemm<transB=1>(q, k)", **GRAM),
    "gated_factor": model_of("s = Sigmoid(h) g = Mul(h, s) y = Gemm<transB=1>(g, h)", **GRAM),
    "gate_first": model_of("s = Sigmoid(h) g = Mul(s, h) y = Gemm<transB=1>(g, h)", **GRAM),
    "residual_as_bias": model_of("y = Gemm(h, w, h)"),
    "weight_twice": model_of('y = Einsum<equation="ij,jk,kl->il">(h, w, w)'),
    "bounded_square": model_of("t = Tanh(h) a = Identity(t) y = Mul(t, a)"),
}


@pytest.mark.parametrize("name", HARMLESS)
def test_what_only_resembles_an_epsilon_or_a_square_is_converted(name):
    model = HARMLESS[name]
    result = convert(model)
    assert_close(model, result)
    assert in_float16(result) == {node.op_type for node in model.graph.node} and casts(result) == 2


def test_ordinary_arithmetic_needs_casts_only_at_the_interface():
    body = "c = Pow(h, three) d = Mul(c, k) e = Add(h, d) t = Tanh(e) n = LayerNormalization<epsilon=1e-12>(t, g)"
    body += " s = Shape(n) z = ConstantOfShape(s) m = Max(n, z) y = Softmax(m)"
    model = model_of(body, three=3.0, k=0.044715, g=np.ones(32))
    result = convert(model)
    assert_close(model, result)
    assert casts(result) == 2 and TensorProto.FLOAT not in weights(result).values()
    assert (result.graph.input, result.graph.output) == (model.graph.input, model.graph.output)


def test_a_cheap_op_between_float_ops_stays_in_float_and_a_value_is_cast_once():
    model = model_of("a = Erf(h) b = Relu(a) c = Erf(b) d = Erf(h) y = Add(c, d)")
    result = convert(model, keep_float=["Erf"])
    assert in_float16(result) == {"MatMul"} and casts(result) == 2


def test_a_decision_reads_an_input_unrounded():
    model = model_of("y = ArgMax<axis=1>(x)", outputs="int64[4,1] y, float[4,32] h")
    assert next(node for node in convert(model).graph.node if node.op_type == "ArgMax").input == ["x"]


def test_all_converts_the_interface_and_float32_goes_back():
    model = model_of("s = Mul(h, h) m = ReduceMean(s) y = Div(h, m)")
    half = convert(model, float16="all")
    assert {each.type.tensor_type.elem_type for each in (*half.graph.input, *half.graph.output)} == {10}
    for result in (half, convert(model)):
        back = convert(result, float16=False, float32=True)
        assert (back.graph.input, back.graph.output) == (model.graph.input, model.graph.output)
        assert casts(back) == 0 and weights(back) == weights(model)
        assert_close(model, back)


def test_compat_converts_the_interface_as_onnxslim_does():
    half = slim(model_of("y = Relu(h)"), dtype="fp16", model_check=True)
    assert half.graph.input[0].type.tensor_type.elem_type == TensorProto.FLOAT16 and casts(half) == 0
    assert weights(slim(half, dtype="fp32", model_check=True)) == {"w": TensorProto.FLOAT}


REGIONS = {
    "if": "y = If(go) <then_branch = t () => (float[4,32] a) { a = MatMul(h, w) },"
    " else_branch = e () => (float[4,32] b) { b = Identity(x) }>",
    "loop": "y, rows = Loop(n, go, h) <body = b (int64 i, bool k, float[4,32] a) => (bool l, float[4,32] d,"
    " float[4,32] e) { l = Identity(k) m = MatMul(a, w) d = Tanh(m) e = Neg(m) }>",
    "scan": "y = Scan(h) <num_scan_inputs = 1, body = b (float[32] a) => (float[32] d) { d = MatMul(a, w) }>",
    "sequence": "e = SequenceEmpty() s = Loop(n, go, e) <body = b (int64 i, bool k, seq(float[4,32]) a)"
    " => (bool l, seq(float[4,32]) d) { l = Identity(k) m = MatMul(h, w) d = SequenceInsert(a, m) }>"
    " y = SequenceAt(s, one)",
    "function": "a = local.Layer(h, w) y = local.Layer(a, w)",
}
LAYER = '<domain: "local", opset_import: ["" : 18]> Layer (a, b) => (c) { p = MatMul(a, b) c = Relu(p) }'


@pytest.mark.parametrize("name", REGIONS)
def test_regions_sequences_and_functions_are_converted(name):
    model = model_of(REGIONS[name], more=LAYER * (name == "function"), go=True, n=3, one=1)
    result = convert(model)
    assert_close(model, result)
    assert casts(result) == 2 and weights(result)["w"] == TensorProto.FLOAT16
    assert casts(convert(result, float16=False, float32=True)) == 0


def test_a_sequence_in_the_interface_cannot_be_cast():
    model = model_of("y = SequenceConstruct(h, h)", outputs="seq(float[4,32]) y")
    assert convert(model, verify=True).graph.output == model.graph.output
    element = convert(model, float16="all", verify=True).graph.output[0].type.sequence_type.elem_type
    assert element.tensor_type.elem_type == TensorProto.FLOAT16


def test_unknown_and_quantized_ops_keep_their_types():
    unknown = convert(model_of("u = local.Unknown(h) y = Add(u, h)"))
    assert in_float16(unknown) == {"MatMul"} and casts(unknown) == 2
    quantized = model_of("q = QuantizeLinear(h, s) d = DequantizeLinear(q, s) y = MatMul(d, w)", opset=21, s=0.1)
    report = onnx_opt.Report()
    assert convert(quantized, report=report) == convert(quantized, float16=False)
    assert report.warnings == ["no op could be converted to float16; --remarks says why"]


def test_an_op_without_float16_in_its_schema_keeps_float():
    assert in_float16(convert(model_of("y = Celu(h)", opset=13))) == {"MatMul"}


def test_a_weight_that_both_types_read_is_stored_once():
    result = convert(model := model_of("[second] y = MatMul(h, w)"), keep_float=["second"])
    assert weights(result) == {"w": TensorProto.FLOAT}
    assert_close(model, result)


def test_naming_a_weight_keeps_its_readers():
    result = convert(model_of("y = MatMul(h, v)", v=-W), keep_float=["v"])
    assert weights(result) == {"w": TensorProto.FLOAT16, "v": TensorProto.FLOAT} and casts(result) == 2


def test_an_input_with_a_default_belongs_to_the_interface():
    model, report = model_of("y = Mul(h, k)", ", float[32,32] w, float k", k=1e9), onnx_opt.Report()
    assert weights(convert(model, report=report)) == {"w": TensorProto.FLOAT, "k": TensorProto.FLOAT}
    assert "--freeze-initializers" in report.warnings[0]
    assert weights(convert(model, float16="all", report=report)) == {"w": TensorProto.FLOAT16, "k": TensorProto.FLOAT}
    assert [text[:15] for text in report.warnings] == ["output 'y' may ", "'k' stays float"]


def test_an_old_model_declares_its_initializers_anew():
    model = model_of("y = Relu(h)", ", float[32,32] w", opset=8)
    model.ir_version = 3
    result = convert(model)
    assert weights(result) == {"w": TensorProto.FLOAT16}
    assert_close(model, result)


def test_rules_see_the_model_in_float_and_names_survive_them():
    model = model_of("a = Mul(h, k) r = Relu(a) [second] y = MatMul(r, v)", k=1.0, v=-W)
    result = convert(model, passes=["O", "strip-debuginfo"], keep_float=["second"])
    assert [node.op_type for node in result.graph.node] == ["Cast", "MatMul", "Relu", "Cast", "MatMul"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"float16": "some"}, "only value"),
        ({"float32": True}, "exclude each other"),
        ({"float16": False, "keep_float": ["Relu"]}, "only applies"),
        ({"keep_float": ["frist"]}, "did you mean 'first'"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(onnx_opt.UsageError, match=message):
        convert(model_of("y = Relu(h)"), **settings)


def test_the_flag_takes_its_value_only_after_an_equals_sign():
    arguments = parse_arguments(["--float16", "all"])
    assert (arguments.float16, arguments.input) == (True, "all")
    assert parse_arguments(["--float16=all"]).float16 == "all"


def test_verification_reports_the_error_and_finds_an_overflow():
    model, report = model_of("y = ArgMax<axis=1>(h)", outputs="float[4,32] h, int64[4,1] y"), onnx_opt.Report()
    convert(model, float16="all", verify=True, report=report)
    assert 1e-5 < report.verification.outputs[0].relative < 1e-2
    with pytest.raises(onnx_opt.OutputsDiffer, match="float16 causes the difference"):
        convert(model_of("y = Relu(h)"), float16="all", verify_inputs=[{"x": X * 1e5}])


def test_an_input_too_large_to_make_up_cannot_be_checked():
    type_ = f"float[{1 << 40},{1 << 40}]"
    model = onnx.parser.parse_model(
        f'<ir_version: 8, opset_import: ["" : 17]> g ({type_} x) => ({type_} y) {{ y = Relu(x) }}'
    )
    with pytest.raises(onnx_opt.CouldNotVerify, match="too large to make up"):
        onnx_opt.optimize(model, verify=True)


def test_a_weight_is_converted_a_chunk_at_a_time(tmp_path):
    weight = RNG.standard_normal((32, 1 << 18), np.float32)
    model = model_of("y = MatMul(h, v)", outputs=f"float[4,{1 << 18}] y", v=weight)
    onnx.save(model, tmp_path / "in.onnx", save_as_external_data=True)
    tracemalloc.start()
    onnx_opt.optimize(tmp_path / "in.onnx", output=tmp_path / "out.onnx", passes=[], float16=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < weight.nbytes / 3
    found = next(each for each in onnx.load(tmp_path / "out.onnx").graph.initializer if each.name == "v")
    assert np.array_equal(numpy_helper.to_array(found), weight.astype(np.float16))


def test_the_cut_is_minimal():
    rng = random.Random(0)
    for _ in range(200):
        nets = [set(rng.sample(range(9), rng.randint(2, 3))) for _ in range(9)]

        def cost(side, nets=nets):
            return sum(bool(net & side) and bool(net - side) for net in nets)

        sides = [{0, 1, 2, *more} for count in range(5) for more in itertools.combinations(range(3, 7), count)]
        assert source_side(nets, [0, 1, 2], {7, 8}) & {*range(9)} == min(sides, key=cost)
