# RUN: %pytest %s
"""Inference gives up on an op whose attributes do not fit its operands, and does not hide its own bugs."""

import random
from contextlib import suppress

import numpy as np
import onnx
import onnx.parser
import pytest
from onnx import AttributeProto, helper, numpy_helper

import onnx_opt
from onnx_dialect import ops
from onnx_dialect.errors import ModelError
from onnx_opt_passes.analysis.shapes import analysis
from onnx_opt_passes.analysis.shapes.registry import INFERENCES

TRIALS = 8
NUMBERS = [-5, -1, 0, 0, 1, 1, 1, 2, 2, 3, 2**63 - 1]
WORDS = ["NOTSET", "SAME_UPPER", "VALID", "stretch", "ij,jk->ik", "...i->", "abcde", "a...b,b->c"]
NAMES = sorted({cls.op_type for cls in INFERENCES if not cls.domain})


def draw_attribute(rng, kind):
    return {
        AttributeProto.INT: rng.choice(NUMBERS),
        AttributeProto.INTS: rng.choices(NUMBERS, k=rng.choice([1, 1, 2, 2, 4])),
        AttributeProto.FLOAT: 0.5,
        AttributeProto.FLOATS: rng.choices([0.0, 2.0, np.inf], k=rng.randint(1, 3)),
        AttributeProto.STRING: rng.choice(WORDS),
        AttributeProto.TENSOR: numpy_helper.from_array(np.ones(rng.randint(0, 2), np.int64)),
    }.get(kind)


def draw_model(rng, name):
    opset = rng.choice([opset for opset in (9, 10, 11, 13, 18, ops.OPSETS[""][-1]) if onnx.defs.has(name, opset)])
    schema = onnx.defs.get_schema(name, opset)
    inputs, constants = [], []
    for index in range(rng.randint(schema.min_input, min(schema.max_input, schema.min_input + 3))):
        allowed = schema.inputs[min(index, len(schema.inputs) - 1)].types
        is_integer = "tensor(int64)" in allowed and ("tensor(float)" not in allowed or rng.random() < 0.5)
        shape = rng.choices([0, 1, 1, 2, 2, 3], k=rng.choice([0, 1, 1, 1, 2, 3, 3, 4]))
        if rng.random() < 0.5:
            numbers = rng.choices(NUMBERS if is_integer else [0, 1, 2, 1e-45, 3e38, np.nan], k=int(np.prod(shape)))
            array = np.array(numbers, np.int64 if is_integer else np.float32).reshape(shape)
            constants.append(numpy_helper.from_array(array, f"x{index}"))
        else:
            dtype = onnx.TensorProto.INT64 if is_integer else onnx.TensorProto.FLOAT
            inputs.append(helper.make_tensor_value_info(f"x{index}", dtype, [rng.choice([n, None]) for n in shape]))
    wanted = (each for each in schema.attributes.values() if each.required or rng.random() < 0.4)
    attributes = {each.name: draw_attribute(rng, int(each.type)) for each in wanted}
    results = [f"y{index}" for index in range(rng.randint(schema.min_output, min(schema.max_output, 3)))]
    node = helper.make_node(name, [f"x{i}" for i in range(len(inputs) + len(constants))], results, **attributes)
    graph = helper.make_graph([node], "g", inputs, [onnx.ValueInfoProto(name="y0")], constants)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)])


@pytest.mark.parametrize("name", NAMES)
def test_a_malformed_op_stays(name, monkeypatch):
    monkeypatch.setattr(analysis, "IS_STRICT", True)
    rng = random.Random(name)
    for _ in range(TRIALS):
        with suppress(ModelError):
            result = onnx_opt.optimize(draw_model(rng, name), passes=["infer-shapes"])
            assert result.graph.node[-1].op_type == name


def test_a_bug_is_an_error_only_in_strict_mode(monkeypatch):
    model = onnx.parser.parse_model(
        '<ir_version: 8, opset_import: ["" : 18]> g (float[2] x) => (float[?] y) {y = Sin(x)}'
    )
    monkeypatch.setitem(INFERENCES, ops.Sin, lambda op, known: [][0])
    monkeypatch.setattr(analysis, "IS_STRICT", False)
    assert [node.op_type for node in onnx_opt.optimize(model).graph.node] == ["Sin"]
    monkeypatch.setattr(analysis, "IS_STRICT", True)
    with pytest.raises(IndexError):
        onnx_opt.optimize(model)
