# RUN: %pytest %s
"""What keeps time linear and memory flat on large models. The times themselves are the benchmark's business."""

import tracemalloc

import numpy as np
import onnx
from onnx import helper, numpy_helper

import onnx_opt
from runtime import assert_equivalent

MEBIBYTE = 1 << 20


def chain(op_type, weights, shape, transposed=False):
    nodes = [helper.make_node("Transpose", [f"w{i}"], [f"t{i}"]) for i in range(len(weights) * transposed)]
    for i in range(len(weights)):
        nodes.append(helper.make_node(op_type, [f"v{i}", f"t{i}" if transposed else f"w{i}"], [f"v{i + 1}"]))
    ends = [helper.make_tensor_value_info(f"v{i}", onnx.TensorProto.FLOAT, shape) for i in (0, len(weights))]
    tensors = [numpy_helper.from_array(weight, f"w{i}") for i, weight in enumerate(weights)]
    graph = helper.make_graph(nodes, "g", ends[:1], ends[1:], tensors)
    return helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 18)])


def optimized_with_peak(model, folder, **settings):
    onnx.save(model, folder / "m.onnx")
    onnx_opt.optimize(chain("Mul", [np.ones(1, np.float32)], [1]))  # Imports do not count.
    tracemalloc.start()
    try:
        onnx_opt.optimize(folder / "m.onnx", output=folder / "o.onnx", **settings)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    return onnx.load(folder / "o.onnx"), peak


def test_constants_with_one_sample_merge_only_if_equal():
    masks = np.eye(4096, dtype=np.float32)[[1000, 1001, 1002, 1001, 1000, 1002]]
    model = chain("PRelu", masks, [4096])
    result = onnx_opt.optimize(model)
    assert [node.input[1] for node in result.graph.node] == ["w0", "w1", "w2", "w1", "w0", "w2"]


def test_a_weight_of_one_number_is_not_held_whole(tmp_path):
    result, peak = optimized_with_peak(chain("Mul", [np.ones(8 * MEBIBYTE, np.float32)], [8 * MEBIBYTE]), tmp_path)
    assert not result.graph.initializer
    assert peak < 8 * MEBIBYTE


def test_many_small_new_weights_leave_memory(tmp_path):
    weights = np.random.default_rng(0).random((768, 128, 128), np.float32)
    model = chain("MatMul", weights, [1, 128], transposed=True)
    result, peak = optimized_with_peak(model, tmp_path, skip="merge_consecutive_layers")
    assert np.array_equal([*map(numpy_helper.to_array, result.graph.initializer)], weights.transpose(0, 2, 1))
    assert peak < weights.nbytes / 2


def test_a_region_of_thousands_of_ops_is_lifted_at_once():
    model = chain("Conv", np.random.default_rng(0).random((1100, 16, 16, 3), np.float32), [1, 16, "length"])
    result = onnx_opt.optimize(model, target="onnxruntime", report=(report := onnx_opt.Report()))
    assert report.rewrites["lift_convolutions"] == 1
    weights = [each for each in result.graph.initializer if each.data_type == onnx.TensorProto.FLOAT]
    assert {len(weight.dims) for weight in weights} == {4}


def test_a_size_that_changes_only_in_a_late_trip_is_not_taken_for_constant():
    count = 20
    carried, passed = (", ".join(f"float[?] {stem}{i}" for i in range(count)) for stem in "ab")
    shifts = " ".join(f"b{i + 1} = Neg(a{i})" for i in range(count - 1))
    model = onnx.parser.parse_model(
        f"""<ir_version: 8, opset_import: ["" : 18]> g (float[1] x) => (int64[1] y) <int64 n = {{{count}}}> {{
          {", ".join(f"r{i}" for i in range(count))} = Loop(n, "", {", ".join("x" * count)})
            <body = trip (int64 i, bool c, {carried}) => (bool go, {passed}) {{
              go = Identity(c) b0 = Concat<axis = 0>(a0, x) {shifts} }}>
          y = Shape(r{count - 1}) }}"""
    )
    assert_equivalent(model, onnx_opt.optimize(model))
