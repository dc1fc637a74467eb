# RUN: %pytest %s
"""What the passes make of custom ops that are declared, by us or by a user."""

import subprocess
import sys
from collections import Counter

import onnx
import pytest

import onnx_opt
from models import parse
from onnx_opt import DType, UsageError, declare_op
from runtime import assert_equivalent


def model_of(body, results="float[?, ?] y", version=1, functions="", inputs="float[N, 4] x"):
    header = f'<ir_version: 10, opset_import: ["" : 18, "com.microsoft" : {version}, "vendor" : {version}]>'
    return parse(f"{header} g ({inputs}) => ({results}) {{ {body} }} {functions}")


def ops_left(model, **settings):
    return Counter(node.op_type for node in onnx_opt.optimize(model, **settings).graph.node if node.input)


def twins(op, operands="x", **details):
    """Two equal ops, and a third that is unused."""
    return model_of(f"a = {op}({operands}) b = {op}({operands}) dead = {op}({operands}) y = Mul(a, b)", **details)


def shape_of(op, **details):
    return model_of(f"a = {op}(x) y = Shape<start = 1>(a)", "int64[?] y", **details)


def like_input(op, facts):
    return facts.like(op.operands[0])


def declared(function=like_input, **traits):
    return declare_op("vendor", "Op", **traits)(function)


# ONNX Runtime's ops


def test_twins_and_dead_ops_go():
    model = twins("com.microsoft.Gelu")
    assert ops_left(model)["Gelu"] == 1
    assert_equivalent(model, onnx_opt.optimize(model))


def test_ops_with_other_attributes_stay_apart():
    body = "a = com.microsoft.QuickGelu<alpha = 1.0>(x) b = com.microsoft.QuickGelu<alpha = 2.0>(x) y = Mul(a, b)"
    assert ops_left(model_of(body))["QuickGelu"] == 2


@pytest.mark.parametrize(
    ("op", "operands", "left"),
    [
        ("Attention<num_heads = 2>", "x, x", 1),
        ("Attention<num_heads = 2, past_present_share_buffer = 1>", "x, x", 3),
        ("MultiHeadAttention<num_heads = 2>", "x, x, x", 1),
        ("MultiHeadAttention<num_heads = 2>", "x, x, x, , , , x, x, x", 3),
        ("GroupQueryAttention<num_heads = 2>", "x", 1),
        ("GroupQueryAttention<num_heads = 2, sliding_window_cache = 1>", "x", 3),
        ("PagedAttention<num_heads = 2>", "x", 3),
        ("BiasDropout", "x, x", 3),
        ("QuantizeLinear", "x, x", 2),
        ("DequantizeLinear", "x, x", 2),
    ],
)
def test_only_pure_ops_are_merged(op, operands, left):
    assert ops_left(twins(f"com.microsoft.{op}", operands))[op.partition("<")[0]] == left


@pytest.mark.parametrize(("op", "weights"), [("DequantizeLinear", 2), ("Other", 1)])
def test_equal_quantized_weights_stay_apart(op, weights):
    weight = "Constant<value = int8[1, 2] {1, 2}>()"
    reading = f"s = Constant<value_float = 0.5>() a = com.microsoft.{op}(v, s) b = com.microsoft.{op}(w, s)"
    graph = onnx_opt.optimize(model_of(f"v = {weight} w = {weight} {reading} y = Mul(a, b)")).graph
    assert len({node.input[0] for node in graph.node if node.op_type == op}) == weights


def test_another_version_of_the_domain_is_unknown():
    assert ops_left(twins("com.microsoft.Gelu", version=2))["Gelu"] == 3
    assert ops_left(shape_of("com.microsoft.Gelu", version=2))["Shape"] == 1
    assert not ops_left(shape_of("com.microsoft.Gelu"))


def test_a_local_function_of_the_same_name_is_not_the_op():
    random = '<domain: "com.microsoft", opset_import: ["" : 18]> Gelu (v) => (w) { w = RandomNormalLike(v) }'
    assert ops_left(twins("com.microsoft.Gelu", functions=random), passes=["cse", "dce"])["Gelu"] == 2


def test_an_overload_is_not_the_op():
    assert ops_left(twins("com.microsoft.Gelu:other"))["Gelu"] == 3


def test_a_pure_op_on_constants_is_not_evaluated():
    body = """c = Constant<value = float[1, 4] {1, 2, 3, 4}>() n = Constant<value = int64 {300}>()
      r = Loop(n, , c) <body = b (int64 i, bool go, float[1, 4] v) => (bool more, float[1, 4] w) {
        more = Identity(go) w = com.microsoft.Gelu(v) }>
      g = com.microsoft.Gelu(c) s = Add(r, g) y = Add(x, s)"""
    model = model_of(body)
    assert ops_left(model)["Gelu"] == 1
    assert_equivalent(model, onnx_opt.optimize(model))


def test_stale_sizes_give_way_to_inferred_ones():
    model = model_of("a = com.microsoft.Gelu(x) y = Relu(a)", inputs="float[3, 4] x")
    model.graph.value_info.append(onnx.helper.make_tensor_value_info("a", onnx.TensorProto.FLOAT, [1, 4]))
    (inferred,) = onnx_opt.optimize(model).graph.value_info
    assert [dim.dim_value for dim in inferred.type.tensor_type.shape.dim] == [3, 4]


def test_symbolic_sizes_pass_through_a_cache():
    body = """o, k, v = com.microsoft.MultiHeadAttention<num_heads = 2>(x, x, x, , , , past, past)
      whole = Shape<start = 2, end = 3>(k) old = Shape<start = 2, end = 3>(past) new = Shape<start = 1, end = 2>(o)
      sum = Add(old, new) y = Sub(whole, sum)"""
    model = model_of(body, "int64[1] y", inputs="float[B, S, 8] x, float[B, 2, P, 4] past")
    assert not ops_left(model)


@pytest.mark.parametrize(
    ("op", "factors"),
    [
        ("com.microsoft.Gelu", 1),
        ("com.microsoft.QuantizeLinear", 2),
        ("com.microsoft.DynamicQuantizeMatMul", 2),
        ("com.microsoft.MatMulNBits", 1),
        ("com.microsoft.MatMulNBits<accuracy_level = 4>", 2),
        ("vendor.QuantizeUnknown", 2),
        ("vendor.Op", 2),
    ],
)
def test_what_leads_to_a_quantizer_keeps_its_last_bit(op, factors):
    constants = "a = Constant<value = float {1.1}>() b = Constant<value = float {1.3}>()"
    model = model_of(f"{constants} p = Mul(x, a) q = Mul(p, b) y = {op}(q)")
    assert ops_left(model, rules=declared(quantizes=True))["Mul"] == factors


def test_the_table_is_loaded_only_for_custom_ops_and_onnxruntime_never():
    script = """if True:
        import sys, onnx, onnx_opt
        for text in sys.argv[1:]:
            onnx_opt.optimize(onnx.parser.parse_model(text))
            print("onnx_opt_passes.analysis.custom_ops.onnx_runtime" in sys.modules, "onnxruntime" in sys.modules)"""
    texts = [onnx.printer.to_text(twins(op)) for op in ("Relu", "com.microsoft.Gelu")]
    assert subprocess.check_output([sys.executable, "-c", script, *texts], text=True) == "False False\nTrue False\n"


# Users' ops


def test_a_declaration_holds_for_its_own_run_only():
    assert ops_left(twins("vendor.Op"), rules=[declared(pure=True)])["Op"] == 1
    assert ops_left(twins("vendor.Op"))["Op"] == 3


@pytest.mark.parametrize(("flag", "left"), [("cse", 1), ("dce", 2), ("canonicalize", 2)])
def test_each_pass_sees_the_declarations(flag, left):
    assert ops_left(twins("vendor.Op"), rules=declared(pure=True), passes=[flag])["Op"] == left


def test_an_op_is_not_pure_unless_declared_so():
    assert ops_left(twins("vendor.Op"), rules=declared())["Op"] == 3
    assert ops_left(shape_of("vendor.Op"), rules=declared()) == {"Op": 1}


def test_purity_may_depend_on_the_node():
    declaration = declared(pure=lambda op: not op.attribute("training"))
    assert ops_left(twins("vendor.Op"), rules=declaration)["Op"] == 1
    assert ops_left(twins("vendor.Op<training = 1>"), rules=declaration)["Op"] == 3


def test_versions_limit_a_declaration():
    assert ops_left(twins("vendor.Op", version=2), rules=declared(pure=True))["Op"] == 1
    assert ops_left(twins("vendor.Op", version=2), rules=declared(pure=True, versions=[1]))["Op"] == 3


def test_a_declaration_replaces_the_built_in_one():
    assert ops_left(twins("com.microsoft.Gelu"), rules=declare_op("com.microsoft", "Gelu")(like_input))["Gelu"] == 3


def test_an_op_with_a_graph_stays_unknown():
    op = "vendor.Op<body = b () => (float[1] r) { r = RandomNormal<shape = [1]>() }>"
    assert ops_left(twins(op), rules=declared(pure=True))["Op"] == 3


def test_an_attribute_that_the_caller_chooses_is_not_shown_to_a_declaration():
    function = """<domain: "vendor", opset_import: ["" : 18, "vendor" : 1]>
      F <wide> (v) => (w) { w = vendor.Op<wide : int = @wide>(v) }"""
    declaration = declared(lambda op, facts: (DType.FLOAT, [1, 9 if op.attribute("wide") else 4]))
    model = shape_of("vendor.F<wide = 0>", functions=function)
    assert ops_left(model, rules=declaration, passes=["constant-fold"])["Shape"] == 1


@pytest.mark.parametrize("answer", [None, (None, None), (DType.FLOAT, [None, 4])])
def test_what_is_left_open_keeps_the_declaration_of_the_model(answer):
    model = model_of("a = vendor.Op(x) y = Relu(a)")
    model.graph.value_info.append(onnx.helper.make_tensor_value_info("a", onnx.TensorProto.FLOAT, [7, 4]))
    assert onnx_opt.optimize(model, rules=declared(lambda op, facts: answer)).graph.value_info == model.graph.value_info


def test_a_question_without_an_answer_leaves_the_result_unknown():
    model = model_of("u = vendor.Other(x) a = vendor.Op(u) y = Shape(a)", "int64[?] y")
    declaration = declared(lambda op, facts: (DType.FLOAT, [1] * facts.rank(op.operands[0])))
    assert ops_left(model, rules=declaration)["Shape"] == 1


def test_a_cut_takes_its_type_from_the_declaration():
    model = model_of("a = vendor.Op(x) y = Relu(a)", inputs="float[3, 4] x")
    cut = onnx_opt.optimize(model, rules=declared(), inputs=["a"], passes=[])
    assert cut.graph.input[0].type == model.graph.input[0].type


def test_verification_sees_the_declarations():
    asked = []
    declaration = declare_op("com.microsoft", "Gelu")(lambda op, facts: asked.append(op.op_type))
    onnx_opt.optimize(twins("com.microsoft.Gelu"), rules=declaration, passes=[])
    assert not asked
    onnx_opt.optimize(twins("com.microsoft.Gelu"), rules=declaration, passes=[], verify=True)
    assert asked


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("op.operands[3]", "IndexError"),
        ("facts.shape(op.operands[0])", "expected a tuple of a DType and a shape"),
        ("[DType.FLOAT, [1, 4]]", "expected a tuple of a DType and a shape"),
        ("'float', [1, 4]", "expected a tuple of a DType and a shape"),
        ("DType.FLOAT, [-1, 4]", "a size must be .* not -1"),
        ("DType.FLOAT, ['N', 4]", "a size must be .* not 'N'"),
        ("DType.INT64, [1, 4]", "the type int64, but the model says float"),
    ],
)
def test_a_mistake_is_reported_with_its_place(answer, message, tmp_path):
    (path := tmp_path / "ops.py").write_text(f'@declare_op("vendor", "Op")\ndef op(op, facts):\n    return {answer}\n')
    with pytest.raises(UsageError, match=f"the declaration of vendor.Op failed on .*{message}") as caught:
        onnx_opt.optimize(model_of("y = vendor.Op(x)"), rules=path)
    assert (caught.value.file, caught.value.position.line) == (str(path), 3 if message == "IndexError" else 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "missing 1 required"),
        ('("vendor", 3)', "takes a domain and an op type"),
        ('("ai.onnx", "Relu")', "Relu is a standard op"),
        ('("vendor", "Op", pure="no")', "pure must be True, False or a function"),
        ('("vendor", "Op", versions=1)', "versions must be a list"),
    ],
)
def test_wrong_arguments_are_refused(arguments, message, tmp_path):
    (path := tmp_path / "ops.py").write_text(f"@declare_op{arguments}\ndef op(op, facts): ...\n")
    with pytest.raises(UsageError, match=message):
        onnx_opt.optimize(twins("Relu"), rules=path)


def test_two_declarations_of_one_op_are_refused():
    with pytest.raises(UsageError, match=r"two declarations of vendor\.Op"):
        onnx_opt.optimize(twins("Relu"), rules=[declared(), declared()])
