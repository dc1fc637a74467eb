# RUN: %pytest %s
"""Folding counts the bytes that a model gains, shared weights included."""

import numpy as np
import onnx

import onnx_opt
from models import parse
from onnx_dialect.storage import SpillFile
from runtime import assert_equivalent


def folded(text, **settings):
    """The ops that are left of a model that has a 32 by 32 weight `w`, and the number of its large weights."""
    model = parse(text)
    weight = np.random.default_rng(0).standard_normal((32, 32), np.float32)
    model.graph.initializer.append(onnx.numpy_helper.from_array(weight, "w"))
    result = onnx_opt.optimize(model, passes=["constant-fold"], **settings)
    assert_equivalent(model, result)
    return [node.op_type for node in result.graph.node], sum(
        each.ByteSize() > 1024 for each in result.graph.initializer
    )


SHARED = "g (float[32,32] x) => (float[32,32] y) { t = Transpose(w)  a = Add(x, t)  y = Sub(a, w) }"


def test_a_shared_weight_is_not_copied():
    assert folded(SHARED) == (["Transpose", "Add", "Sub"], 1)


def test_the_limit_can_be_raised():
    assert folded(SHARED, fold_limit=4096) == (["Add", "Sub"], 2)


def test_a_weight_goes_when_all_of_its_users_fold():
    text = """g (float[16,32] x) => (float[16,32] y) <int64[1] a = {0}, int64[1] b = {16}, int64[1] c = {32}> {
        top = Slice(w, a, b)  bottom = Slice(w, b, c)  m = Mul(x, top)  y = Add(m, bottom) }"""
    assert folded(text) == (["Mul", "Add"], 2)


def test_a_huge_value_is_never_computed():
    model = parse(
        "g () => (float y) <int64[2] s = {1000000, 1000000}> { c = ConstantOfShape(s)  y = ReduceMax<keepdims = 0>(c) }"
    )
    assert len(onnx_opt.optimize(model, passes=["constant-fold"]).graph.node) == 2


def test_a_fold_may_spend_what_was_saved():
    def remaining(copies):
        weight = np.arange(2048, dtype=np.float32)
        names = [f"w{index}" for index in range(copies)]
        model = parse(f"""g (float[2048] x) => (float[2048] y, float[32,32] z) <int64[2] s = {{32, 32}}> {{
            y = Sum(x, {", ".join(names)})  z = ConstantOfShape(s) }}""")
        model.graph.initializer.extend(onnx.numpy_helper.from_array(weight, name) for name in names)
        result = onnx_opt.optimize(model, passes=["constant-fold"])
        assert result.ByteSize() < 1.01 * model.ByteSize()
        return [node.op_type for node in result.graph.node]

    assert remaining(copies=1) == ["Sum", "ConstantOfShape"]
    assert remaining(copies=2) == ["Sum"]


def test_declarations_do_not_grow_a_model_that_had_none():
    def declared(length, passes):
        steps = " ".join(f"v{index + 1} = Sin(v{index})" for index in range(length))
        model = parse(f"g (float[batch,3] v0) => (float[batch,3] v{length}) {{ {steps} }}")
        result = onnx_opt.optimize(model, passes=passes)
        assert onnx_opt.optimize(result, passes=passes) == result
        return len(result.graph.value_info)

    assert declared(5, ["optimize"]) == 4
    assert declared(500, ["optimize"]) == 0
    assert declared(500, ["infer-shapes"]) == 499


def test_optimizing_confirms_size_names_and_adds_none():
    text = """g (float[N,M] x) => (float[N,M] y) <float[N,stale] a> { a = Sin(x)  b = Cos(a)  y = Tan(b) }"""

    def names(passes):
        declared = onnx_opt.optimize(parse(text), passes=passes).graph.value_info
        return [[dim.dim_param for dim in each.type.tensor_type.shape.dim] for each in declared]

    assert names(["optimize"]) == [["N", ""], ["", ""]]
    assert names(["optimize", "infer-shapes"]) == [["N", "M"], ["N", "M"]]


def test_a_long_chain_of_folds_stores_few_of_its_steps(monkeypatch):
    steps = [f"t{i + 1} = ScatterND(t{i}, at{i}, one)" for i in range(200)]
    places = ", ".join(f"int64[1,1] at{i} = {{{i}}}" for i in range(200))
    model = parse(f"g () => (float[32768] t200) <float[1] one = {{1}}, {places}> {{ {' '.join(steps)} }}")
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.zeros(32768, np.float32), "t0"))
    written, append = [], SpillFile.append
    monkeypatch.setattr(SpillFile, "append", lambda self, data: written.append(len(data)) or append(self, data))
    result = onnx_opt.optimize(model, passes=["constant-fold"])
    assert len(written) <= 5
    assert not result.graph.node
    assert onnx.numpy_helper.to_array(result.graph.initializer[0]).tolist() == [1] * 200 + [0] * 32568
