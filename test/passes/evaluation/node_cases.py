# RUN: env PYTHONPATH=%S/Inputs:%root/test/support %pytest %s
"""The evaluators give the outputs that ONNX's own node tests expect."""

from collections import Counter

import numpy as np
import onnx
from single_op import assert_same, evaluate_first_op

from models import node_cases
from onnx_opt_passes.evaluation.reference import TRUSTED
from onnx_opt_passes.evaluation.registry import EVALUATORS

OP_TYPES = {cls.op_type for cls in [*EVALUATORS, *TRUSTED]}


def as_array(value):
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else np.asarray(value)


def test_node_cases():
    evaluated, wrong = Counter(), []
    for case in node_cases():
        graph = case.model.graph
        node = graph.node[0]
        takes_tensors = all(each.type.HasField("tensor_type") for each in graph.input)
        if len(graph.node) > 1 or node.op_type not in OP_TYPES or not takes_tensors:
            continue
        inputs, outputs = case.data_sets[0]
        feeds = {info.name: as_array(each) for info, each in zip(graph.input, inputs)}
        results = evaluate_first_op(case.model, [feeds.get(name) for name in node.input])
        if results is None:
            continue
        evaluated[node.op_type] += 1
        named = dict(zip(node.output, results))
        try:
            for info, expected in zip(graph.output, outputs, strict=True):
                assert_same(named[info.name], as_array(expected), case.rtol, max(case.atol, 1e-6))
        except AssertionError as error:
            wrong.append(f"{case.name}: {error}")
    assert not wrong, "\n".join(wrong)
    assert set(evaluated) == OP_TYPES - {"Not"}  # Its cases are in opset 1, older than the dialect.
    assert evaluated.total() >= 880
