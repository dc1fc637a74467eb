# RUN: %pytest %s
"""ONNX's own test cases as an oracle for `-O` and for the shape analysis."""

import copy
from contextlib import suppress

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

import onnx_opt
from graphs.claims import Claims
from models import node_cases
from runtime import run

_MAX_NODES = 40
"""The longer cases are expansions of functions, made of the same ops as the shorter ones."""


def plain(value):
    if isinstance(value, list):
        return [*map(plain, value)]
    value = numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value
    return value if value is None else np.asarray(value)


def cases():
    """Each with its inputs and expected outputs by name."""
    for case in node_cases():
        graph, (inputs, outputs) = case.model.graph, case.data_sets[0]
        if len(graph.node) <= _MAX_NODES:
            ports = ((graph.input, inputs), (graph.output, outputs))
            yield case, *({info.name: plain(each) for info, each in zip(*pair)} for pair in ports)


def assert_close(found, expected, case):
    if isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_close(*pair, case)
    elif expected is None or expected.dtype.kind in "OU":
        np.testing.assert_array_equal(found, expected)
    else:
        assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
        rtol = max(case.rtol, 1e-2 * (expected.dtype.itemsize <= 2)) if "float" in expected.dtype.name else 0
        np.testing.assert_allclose(found.astype(complex), expected.astype(complex), rtol, max(case.atol, rtol / 100))


def gives(model, feed, expected, case):
    try:
        for info, found in zip(model.graph.output, run(model, feed)):
            assert_close(found, expected[info.name], case)
    except Exception:
        return False
    return True


def with_constant_inputs(model, inputs):
    model = copy.deepcopy(model)
    model.ir_version = max(model.ir_version, 4)
    for info in [info for info in model.graph.input if info.type.HasField("tensor_type")]:
        model.graph.initializer.append(numpy_helper.from_array(inputs[info.name], info.name))
        model.graph.input.remove(info)
    return model, {info.name: inputs[info.name] for info in model.graph.input}


def test_constant_inputs():
    folded, wrong = 0, []
    for case, inputs, expected in cases():
        model, feed = with_constant_inputs(case.model, inputs)
        result = onnx_opt.optimize(model)
        constants = {each.name: each for each in result.graph.initializer}
        constants |= {node.output[0]: node.attribute[0].t for node in result.graph.node if node.op_type == "Constant"}
        try:
            for name in expected.keys() & constants.keys():
                assert_close(numpy_helper.to_array(constants[name]), expected[name], case)
            if expected.keys() <= constants.keys():
                folded += 1
            elif [node.op_type for node in result.graph.node] != [node.op_type for node in model.graph.node]:
                assert gives(result, feed, expected, case) or not gives(model, feed, expected, case), "other outputs"
        except AssertionError as error:
            wrong.append(f"{case.name}: {error}")
    assert not wrong, "\n".join(wrong)
    assert folded >= 900


def with_symbolic_sizes(model):
    model = copy.deepcopy(model)
    for info in model.graph.input:
        for axis, dim in enumerate(info.type.tensor_type.shape.dim if info.type.HasField("tensor_type") else ()):
            dim.dim_param = f"{info.name}_{axis}"
    return model


def with_constant_integers(model, inputs):
    """Axes, target shapes and the like, without which little can be inferred."""
    model = copy.deepcopy(model)
    model.ir_version = max(model.ir_version, 4)
    for info in model.graph.input[1:]:
        if isinstance(array := inputs[info.name], np.ndarray) and array.dtype == np.int64 and array.ndim < 2:
            model.graph.initializer.append(numpy_helper.from_array(array, info.name))
            model.graph.input.remove(info)
    return model


@pytest.mark.parametrize("sizes", ["static", "symbolic"])
def test_inferred_shapes(sizes):
    ranked, wrong = 0, []
    for case, inputs, expected in cases():
        model = with_constant_integers(case.model, inputs)
        claims = Claims(onnx_opt.load(with_symbolic_sizes(model) if sizes == "symbolic" else model))
        ranked += all(claims.facts[name].shape is not None for name in expected)
        try:
            claims.check(inputs | expected)
        except AssertionError as error:
            wrong.append(f"{case.name}: {error}")
    assert not wrong, "\n".join(wrong)
    assert ranked >= 1400


@pytest.mark.parametrize(("opset", "first"), [(17, 0), (13, 3), (11, 6)])
def test_lowered_sample(opset, first):
    """tools/survey_opsets.py takes all of the cases."""
    tried, lowered = 0, 0
    for case, inputs, expected in [*cases()][first::10]:
        is_plain = all(
            isinstance(each, np.ndarray) and each.dtype.isbuiltin == 1 for each in (inputs | expected).values()
        )
        if is_plain and case.model.opset_import[0].version > opset and gives(case.model, inputs, expected, case):
            tried += 1
            with suppress(onnx_opt.ConversionError):
                assert gives(onnx_opt.optimize(case.model, opset=opset, passes=[]), inputs, expected, case), case.name
                lowered += 1
    assert lowered >= 0.85 * tried > 0
