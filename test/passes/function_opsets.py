# RUN: %pytest %s
"""What a rule adds to a local function must be valid in the model's opset too."""

import onnx_opt
from models import parse
from runtime import assert_equivalent

MODEL = """
g (float[N,4] x) => (float[N,4] y) {{ t = local.F(x)  y = local.F(t) }}
<domain: "local", opset_import: ["{domain}" : {opset}]>
F (x) => (y) {{
  shape = Constant<value_ints=[-1,4]>()  f = Cast<to=1>(x)  r = Reshape(f, shape)
  {body}
}}"""
MEAN = """axes = Constant<value_ints=[1]>()  four = Constant<value_float=4.0>()
  s = ReduceSum(r, axes)  m = Div(s, four)  y = Sub(r, m)"""


def test_a_new_op_is_spelled_for_the_model():
    model = parse(MODEL.format(domain="", opset=17, body=MEAN), opset=18)
    result = onnx_opt.optimize(model, skip=["inline"])
    (mean,) = (node for node in result.functions[0].node if node.op_type == "ReduceMean")
    assert len(mean.input) == 2
    assert_equivalent(model, result)


def test_an_import_with_the_long_domain_name_follows():
    model = parse(MODEL.format(domain="ai.onnx", opset=17, body=MEAN), opset=18)
    result = onnx_opt.optimize(model, skip=["inline"])
    assert [(each.domain, each.version) for each in result.functions[0].opset_import] == [("ai.onnx", 18)]


def test_a_function_whose_ops_differ_from_the_models_is_left_alone():
    body = "n = Neg(r)  p = Neg(n)  y = ReduceMax<axes=[1]>(p)"
    result = onnx_opt.optimize(parse(MODEL.format(domain="", opset=17, body=body), opset=18))
    assert [node.op_type for node in result.functions[0].node].count("Neg") == 2
