# RUN: %pytest %s
"""`--opset` on whole models: refusals, functions, regions, constants, the IR version, `latest` and `--verify`."""

import numpy as np
import onnx
import pytest
from onnx.reference import ReferenceEvaluator

import onnx_opt
from onnx_opt_passes.transforms.conversion import function_conversion
from runtime import assert_equivalent, run


def parse(opset, text, ir_version=10):
    return onnx.parser.parse_model(f'<ir_version: {ir_version}, opset_import: ["": {opset}, "local": 1]> {text}')


def function(opset, text):
    return f'<domain: "local", opset_import: ["": {opset}, "local": 1]> {text}'


def converted(model, opset, passes=()):
    result = onnx_opt.optimize(model, opset=opset, passes=passes)
    assert {holder.opset_import[0].version for holder in (result, *result.functions)} == {opset}
    onnx.checker.check_model(result, full_check=True)
    assert_equivalent(model, result)
    return result


def op_types(holder):
    return [node.op_type for node in holder.node]


IMAGE = "g (float[1,1,4,4] x) => (float[1,1,?,?] y)"


@pytest.mark.parametrize(
    ("source", "text", "opset", "reason", "nearest"),
    [
        (
            18,
            IMAGE + '<float[4] s={1,1,0.5,0.5}> {y = Resize<mode="linear", antialias=1>(x,"",s)}',
            13,
            "antialias",
            18,
        ),
        (18, IMAGE + '<int64[4] s={1,1,2,2}> {y = Resize<mode="linear", antialias=1>(x,"","",s)}', 11, "antialias", 18),
        (13, IMAGE + '<float[4] s={1,1,1.5,1.5}> {y = Resize(x,"",s)}', 10, "defines it differently", 11),
        (
            19,
            IMAGE
            + '<float[4] s={1,1,1.4,1.4}> {y = Resize<coordinate_transformation_mode="half_pixel_symmetric">(x,"",s)}',
            18,
            "half_pixel_symmetric",
            19,
        ),
        (16, IMAGE + "<float[1,4] r={0,0,1,1}, int64[1] i={0}> {y = RoiAlign(x,r,i)}", 13, "smaller than a pixel", 16),
        (
            18,
            'g (float[3] x, int64[2] i, float[2] u) => (float[3] y) {y = ScatterElements<reduction="max">(x,i,u)}',
            17,
            "the reduction min or max",
            18,
        ),
        (
            16,
            'g (float[3] x, int64[2] i, float[2] u) => (float[3] y) {y = ScatterElements<reduction="add">(x,i,u)}',
            10,
            "does not have it",
            16,
        ),
        (20, "g (float[1,1,2,2,2] x, float[1,1,1,1,3] p) => (float[1,1,1,1,1] y) {y = GridSample(x,p)}", 19, "two", 20),
        (13, "g (float[n] x, float r, bool t) => (float[n] y) {y = Dropout(x,r,t)}", 11, "training mode", 12),
        (15, "g (int64[n] x, int64[n] p) => (int64[n] y) {y = Pow(x,p)}", 11, "int64", 12),
        (13, "g (int32[3] x) => (int32[1] y) <int64[1] k={1}> {y, i = TopK<largest=0>(x,k)}", 9, "largest", 11),
        (21, "g (float[2] x) => (float8e5m2[2] y) {y = Cast<to=19>(x)}", 13, "cannot be float8e5m2", 19),
    ],
)
def test_a_refusal_gives_the_node_the_reason_and_the_nearest_opset(source, text, opset, reason, nearest):
    model = parse(source, text)
    model.graph.node[0].name = "culprit"
    with pytest.raises(onnx_opt.ConversionError) as refusal:
        onnx_opt.optimize(model, opset=opset)
    _, problem, advice = str(refusal.value).splitlines()
    assert f"{model.graph.node[0].op_type} node 'culprit'" in problem and reason in problem
    assert advice == f"the nearest opset that would work is {nearest}"


def test_a_function_takes_its_types_from_its_calls():
    model = parse(
        18,
        "g (int64[n,3] x) => (int64[n,3] y) {y = local.outer(x)}"
        + function(18, "outer (a) => (b) {b = local.inner(a)}")
        + function(18, "inner (a) => (b) {one = Constant<value_int=1>() b = Max(a, one)}"),
    )
    result = converted(model, 11)
    assert [op_types(each) for each in result.functions] == [["inner"], ["Constant", "Greater", "Where"]]
    assert result.ir_version == 8


def test_an_attribute_reference_stays_where_the_opset_keeps_the_attribute():
    body = function(18, "f <slope> (a) => (b) {b = LeakyRelu<alpha: float = @slope>(a)}")
    result = converted(parse(18, "g (float[n] x) => (float[n] y) {y = local.f<slope=0.5>(x)}" + body), 11)
    assert result.functions[0].node[0].attribute[0].ref_attr_name == "slope"


@pytest.mark.parametrize(
    ("source", "opset", "body"),
    [
        (13, 18, "b = ReduceMax<axes: ints = @along>(a)"),
        (13, 11, "axes = Constant<value_ints: ints = @along>() b = ReduceSum(a, axes)"),
    ],
)
def test_a_function_is_inlined_where_an_attribute_reference_is_in_the_way(source, opset, body):
    graph = "g (float[2,3] x) => (float[2,1] y, float[1,3] z) {y = local.f<along=[1]>(x) z = local.f<along=[0]>(x)}"
    result = converted(parse(source, graph + function(source, f"f <along> (a) => (b) {{{body}}}")), opset)
    assert not result.functions


def test_a_function_that_is_called_with_several_types_is_lowered_for_each():
    graph = "g (float[n] x, int32[n] i) => (float[n] y, int32[n] j) {y = local.f(x) j = local.f(i)}"
    result = converted(parse(14, graph + function(14, "f (a) => (b) {b = Relu(a)}")), 13)
    assert op_types(result.graph) == ["Relu", "Max"]


def test_a_function_does_not_turn_into_the_standard_op_of_its_name():
    body = '<domain: "", opset_import: ["": 13]> Mish (a) => (b) {b = Neg(a)}'
    model = parse(13, "g (float[n] x) => (float[n] y) {y = Mish(x)}" + body)
    assert op_types(onnx_opt.optimize(model, opset=18, passes=[]).graph) == ["Neg"]


def test_an_unknown_op_does_not_turn_into_the_standard_op_of_its_name():
    model = parse(8, "g (float[1,2,3,3] x) => (float[1,2,3,3] y) {y = MeanVarianceNormalization<across_channels=1>(x)}")
    with pytest.raises(onnx_opt.ConversionError, match=r"another op of that name\n.* is 8"):
        onnx_opt.optimize(model, opset=13)


def test_an_output_that_identity_cannot_copy_is_refused():
    model = parse(21, "g (float8e5m2[2] x) => (float8e5m2[2] y) {y = Identity(x)}")
    with pytest.raises(onnx_opt.ConversionError, match=r"Identity lacks in opset 17\n.* is 19"):
        onnx_opt.optimize(model, opset=17)


def test_a_sequence_is_copied_without_identity():
    model = parse(14, "g (float[3] x) => (seq(float[3]) y, seq(float[3]) z) {y = SequenceConstruct(x) z = Identity(y)}")
    assert "Identity" not in op_types(converted(model, 13).graph)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (29, "g (float[6] x) => (float[6] y) {y = Expm1(x)}"),
        (29, "g (float[6] x) => (float[6] y) {y = Log1p(x)}"),
        (
            14,
            """g (float[6] x) => (float[2,3,1,1] y, float[2,1,1] h) <int64[3] s={2,3,1}, float[1,1,1] w={0.5}> {
                batches = Reshape(x, s)
                y, h = RNN<hidden_size=1, layout=1>(batches, w, w)
            }""",
        ),
    ],
)
def test_what_onnx_runtime_only_runs_once_it_is_lowered(source, text):
    model, feed = parse(source, text), {"x": np.array([1e-9, -1e-4, 0.3, -0.9, 2, 20], np.float32)}
    found = run(onnx_opt.optimize(model, opset=13), feed)
    for pair in zip(found, ReferenceEvaluator(model).run(None, feed), strict=True):
        np.testing.assert_allclose(*pair, rtol=1e-5, atol=1e-7 * (source < 29), strict=True)


def test_regions_are_converted():
    model = parse(
        18,
        """g (bool c, float[n,3] x) => (float[n,1] y) <int64[1] a = {1}> {
            y = If(c) <then_branch = t () => (float[n,1] p) {p = ReduceMax(x, a)},
                       else_branch = e () => (float[n,1] q) {s = HardSwish(x) q = ReduceSum(s, a)}>
        }""",
    )
    converted(model, 11)


@pytest.mark.parametrize("opset", [7, 11])
def test_constants_are_respelled(opset):
    model = parse(18, "g (float[6] x) => (float[2,3] y) {[shape] s = Constant<value_ints=[2,3]>() y = Reshape(x, s)}")
    converted(model, opset)


@pytest.mark.parametrize(("opset", "ir_version"), [(7, 4), (11, 6), (17, 8), (23, 11)])
def test_the_ir_version_follows_the_opset(opset, ir_version):
    assert converted(parse(21, "g (float[n] x) => (float[n] y) {y = Relu(x)}"), opset).ir_version == ir_version


def test_the_ir_version_covers_the_types_of_the_interface():
    model = parse(21, "g (float[n] x, int4[2] unused) => (float[n] y) {y = Relu(x)}")
    assert onnx_opt.optimize(model, opset=13).ir_version == 10


def test_the_initializers_of_ir_version_3_stay_constants():
    model = parse(8, "g (float[2] x, float[2] w) => (float[2] y) <float[2] w = {1,2}> {y = Add(x, w)}", ir_version=3)
    assert [each.name for each in converted(model, 13).graph.input] == ["x"]


def test_going_up_recomposes():
    model = parse(
        13,
        """g (float[n] x) => (float[n] y) {
            gate = HardSigmoid<alpha=0.16666667, beta=0.5>(x)
            y = Mul(x, gate)
        }""",
    )
    assert op_types(converted(model, 14, ["optimize"]).graph) == ["HardSwish"]


@pytest.mark.parametrize(("op_type", "latest"), [("Relu", 28), ("RandomNormalLike", 21)])
@pytest.mark.parametrize("target", ["portable", "onnxruntime"])
def test_latest_is_the_newest_opset_that_runs_the_model(op_type, latest, target):
    model = parse(13, f"g (float[n] x) => (float[n] y) {{y = {op_type}(x)}}")
    assert onnx_opt.optimize(model, opset="latest", target=target).opset_import[0].version == latest


@pytest.mark.parametrize(
    ("opset", "body", "latest"),
    [
        (13, "w = Softmax(x) y = MatMul(w, x)", 24),
        (23, "y = Attention(x, x, x)", 24),
        (25, "w = Softmax(x) y = MatMul(w, x)", 28),
        (13, "w = MatMul(x, x) y = Softmax(w)", 28),
    ],
)
def test_latest_keeps_the_kernel_for_attention(opset, body, latest):
    model = parse(opset, f"g (float[1,2,4,4] x) => (float[1,2,4,4] y) {{{body}}}")
    assert onnx_opt.optimize(model, opset="latest", target="onnxruntime").opset_import[0].version == latest


def test_a_rewrite_limit_does_not_leave_the_old_opset():
    model = parse(18, "g (float[n] x) => (float[n] y) {y = Mish(x)}")
    assert onnx_opt.optimize(model, opset=13, rewrite_limit=0).opset_import[0].version == 13


def test_verification_blames_the_conversion(monkeypatch):
    @onnx_opt.rewrite
    def careless(op: onnx_opt.ops.Mish, b):
        return b.Relu(op.X)

    monkeypatch.setattr(function_conversion, "conversion_patterns", lambda: [careless])
    model = parse(18, "g (float[8] x) => (float[8] y) {same = Identity(x) y = Mish(same)}")
    with pytest.raises(onnx_opt.OutputsDiffer, match="comes with the conversion for opset 13"):
        onnx_opt.optimize(model, opset=13, verify=True)


@pytest.mark.parametrize("opset", [9, 10, 13])
@pytest.mark.parametrize(("source", "dtype"), [(7, "float"), (10, "bool"), (12, "bool")])
def test_the_mask_of_dropout_keeps_its_type_and_values(source, dtype, opset):
    converted(parse(source, f"g (float[n] x) => (float[n] y, {dtype}[n] mask) {{y, mask = Dropout(x)}}"), opset)


def test_scales_that_are_no_vector_are_read_in_order():
    converted(parse(13, IMAGE + '<float[1,4] s={1,1,2,2}> {y = Resize(x,"",s)}'), 9)


@pytest.mark.parametrize("passes", [[], ["optimize"]], ids=str)
@pytest.mark.parametrize(("dtype", "op"), [("int64", "Relu"), ("double", "HardSigmoid"), ("double", "LeakyRelu")])
def test_an_op_that_only_ran_through_its_function_body_still_runs(dtype, op, passes):
    converted(parse(18, f"g ({dtype}[n] x) => ({dtype}[n] y) {{y = {op}(x)}}"), 28, passes)


def test_an_op_without_a_kernel_or_a_body_stays():
    model = parse(20, "g (double[1,2,n] x, double[2] s) => (double[1,2,n] y) {y = InstanceNormalization(x, s, s)}")
    assert op_types(onnx_opt.optimize(model, opset=22, passes=[]).graph) == ["InstanceNormalization"]


@pytest.mark.parametrize("dtype", ["double", "bfloat16"])
def test_an_op_that_never_ran_here_stays(dtype):
    model = parse(20, f"g ({dtype}[n] x) => ({dtype}[n] y) {{y = Gelu(x)}}")
    assert op_types(onnx_opt.optimize(model, opset=21, passes=[]).graph) == ["Gelu"]


def test_branches_that_are_declared_with_other_sizes_need_opset_11():
    text = """g (bool c, float[n] x, float[m] z) => (float[?] y) {
        y = If<then_branch = a () => (float[2] p) {p = Neg(x)}, else_branch = b () => (float[6] q) {q = Neg(z)}>(c)}"""
    with pytest.raises(onnx_opt.ConversionError, match="branches that give different shapes"):
        onnx_opt.optimize(parse(21, text), opset=9, passes=[])


def test_a_branch_with_an_undeclared_size_goes_below_opset_11():
    text = """g (bool c, float[2] x) => (float[?] y) {
        y = If<then_branch = a () => (float[?] p) {p = Neg(x)}, else_branch = b () => (float[2] q) {q = Abs(x)}>(c)}"""
    converted(parse(21, text), 9)
