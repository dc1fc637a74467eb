# RUN: %pytest %s
"""Inlining, for what only whole models show: defaults, overloads, imports, limits, and when `-O` finds that it pays."""

from itertools import pairwise

import onnx
from onnx.helper import make_attribute

import onnx_opt
from runtime import assert_equivalent


def function(signature, body, imports="", header=""):
    return f'<domain: "f", opset_import: ["" : 18, "f" : 1{imports}]{header}> {signature} {{ {body} }}'


def model_of(body, *functions):
    graph = f'<ir_version: 10, opset_import: ["" : 18, "f" : 1]> g (float[N] x) => (float[N] y) {{ {body} }}'
    return onnx.parser.parse_model("\n".join([graph, *functions]))


def transformed(model, flag, **options):
    report = onnx_opt.Report()
    return onnx_opt.optimize(model, passes=[flag], report=report, **options), report


def checked(model, flag):
    result, _ = transformed(model, flag)
    assert_equivalent(model, result)
    assert not transformed(result, flag)[1].rewrites
    return result


def op_types(model):
    return [node.op_type for node in model.graph.node if node.op_type != "Constant"]


def chain(name, count):
    values = ["x", *(f"v{index}" for index in range(count - 1)), "y"]
    return " ".join(f"{after} = f.{name}({before})" for before, after in pairwise(values))


SCALE = function("scale <by> (x) => (y)", "k = Constant<value_float: float = @by>() y = Mul(x, k)")
LAYER = function("layer (x) => (y)", "a = Sin(x) b = Cos(a) c = Tanh(b) y = Add(c, x)")


def test_defaults_and_references_passed_on():
    outer = function("outer <k> (x) => (y)", "y = f.scale<by: float = @k>(x)")
    model = model_of("a = f.scale(x) y = f.outer<k = 3.0>(a)", outer, SCALE)
    del model.functions[1].attribute[:]
    model.functions[1].attribute_proto.append(make_attribute("by", 2.0))
    result = checked(model, "inline")
    assert [node.attribute[0].f for node in result.graph.node if node.op_type == "Constant"] == [2, 3]


def test_overloads():
    sine, cosine = (function("w (x) => (y)", f"y = {op}(x)", header=f', overload: "{op}"') for op in ("Sin", "Cos"))
    assert op_types(checked(model_of("a = f.w:Cos(x) y = f.w:Sin(a)", sine, cosine), "inline")) == ["Cos", "Sin"]


def test_domains_are_imported():
    binarize = function("b (x) => (y)", "y = ai.onnx.ml.Binarizer(x)", ', "ai.onnx.ml" : 2')
    result, _ = transformed(model_of("y = f.b(x)", binarize), "inline")
    onnx.checker.check_model(result, full_check=True)
    assert {each.domain: each.version for each in result.opset_import}["ai.onnx.ml"] == 2


def test_rewrites_can_be_bisected():
    result, report = transformed(model_of(chain("layer", 3), LAYER), "inline", rewrite_limit=2)
    assert report.rewrites == {"inline": 2}
    assert op_types(result).count("layer") == 1


def test_doubling_tree_is_left():
    levels = [function(f"d{level + 1} (x) => (y)", chain(f"d{level}", 2)) for level in range(40)]
    model = model_of(chain("d40", 2), function("d0 (x) => (y)", "y = Sin(x)"), *levels)
    result, report = transformed(model, "inline")
    assert op_types(result) == ["d40", "d40"]
    assert any("limit" in remark for remark in report.remarks)
    result, _ = transformed(model, "optimize")
    assert sum(len(each.node) for each in (result.graph, *result.functions)) <= 2 * 41 + 1


def test_optimize_inlines_a_single_call():
    assert not checked(model_of("y = f.layer(x)", LAYER), "optimize").functions


def test_optimize_keeps_a_repeated_layer():
    assert op_types(checked(model_of(chain("layer", 12), LAYER), "optimize")) == ["layer"] * 12


def test_optimize_inlines_only_what_folds():
    flatten = function("flat (x) => (y)", "s = Shape(x) r = Reshape(x, s) y = CastLike(r, x)")
    body = "a = f.flat(x) b = f.layer(a) c = f.flat(b) d = f.layer(c) e = f.flat(d) y = f.layer(e)"
    assert op_types(checked(model_of(body, flatten, LAYER), "optimize")) == ["layer"] * 3


def test_optimize_does_not_multiply_a_function_through_its_wrapper():
    wrapper = function("wrapper (x) => (y)", "y = f.layer(x)")
    assert len(op_types(checked(model_of(chain("wrapper", 5), wrapper, LAYER), "optimize"))) == 5
