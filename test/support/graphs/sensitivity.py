"""Telling a wrong result from one that rounds otherwise, which a Floor or a comparison can make look the same."""

import copy
import random

import numpy as np
import onnx
import onnx.inliner
from onnx import helper, numpy_helper

from graphs.protos import all_graphs
from graphs.steps import EXACT
from runtime import run

_APPROXIMATED = {"Sigmoid", "Tanh", "Erf", "Softplus", "Gelu", "Mish", "Elu", "Softmax", "LogSoftmax", "Sin", "Log"}
"""The runtime's error in these is absolute rather than relative."""
_ROUNDING = _APPROXIMATED | {
    *("Add", "Sub", "Mul", "Div", "Pow", "Sum", "Mean", "Sqrt", "Reciprocal", "Exp", "HardSigmoid", "HardSwish"),
    *("MatMul", "Gemm", "Einsum", "Conv", "ConvTranspose", "AveragePool", "GlobalAveragePool", "LeakyRelu", "CumSum"),
    *("ReduceSum", "ReduceMean", "ReduceProd", "ReduceL1", "ReduceL2", "ReduceSumSquare"),
    *("BatchNormalization", "InstanceNormalization", "LayerNormalization"),
}
_FLOATS = (onnx.TensorProto.FLOAT16, onnx.TensorProto.FLOAT, onnx.TensorProto.DOUBLE)
_TRIES = 16
_MARGIN = 8


def is_rounding(model, feed, index, wanted, found):
    """Whether each element of output `index` that differs moves about as far when the model's ops round otherwise."""
    model = onnx.shape_inference.infer_shapes(onnx.inliner.inline_local_functions(model))
    if _layout(wanted) is None:
        return False
    reach = np.zeros(_flat(wanted).shape)
    for seed in range(_TRIES):
        try:
            moved = run(_nudged(model, random.Random(seed)), feed)[index]
        except Exception:
            continue
        if _layout(moved) != _layout(wanted):
            return True
        reach = np.maximum(reach, _gap(wanted, moved))
    if _layout(found) != _layout(wanted):
        return False
    allowed = _MARGIN * reach + (1e-5 + 1e-4 * np.nan_to_num(np.abs(_flat(wanted)), posinf=0)) * reach.any()
    return bool((_gap(wanted, found) <= allowed).all())


def _layout(value):
    if isinstance(value, list):
        return [*map(_layout, value)]
    return (value.dtype, value.shape) if isinstance(value, np.ndarray) and value.dtype != object else None


def _flat(value):
    return np.concatenate(
        [np.zeros(0), *(each.reshape(-1) for each in (value if isinstance(value, list) else [value]))]
    )


def _gap(one, other):
    one, other = _flat(one), _flat(other)
    is_equal = (one == other) | (np.isnan(one) & np.isnan(other))
    return np.where(is_equal, 0, np.nan_to_num(np.abs(one - other), nan=np.inf, posinf=np.inf))


def _nudged(model, rng):
    model = copy.deepcopy(model)
    for graph in [*all_graphs(model.graph)][::-1]:
        types = {each.name: each.type.tensor_type.elem_type for each in (*graph.value_info, *graph.output)}
        for at, node in reversed([*enumerate(graph.node)]):
            if EXACT in node.name:
                continue
            code = types.get(node.output[0])
            # The runtime computes float16 in float, and leaves out the rounding between two ops.
            if code in _FLOATS and (node.op_type in _ROUNDING or code == onnx.TensorProto.FLOAT16):
                for extra in reversed(_nudge(graph, node, helper.tensor_dtype_to_np_dtype(code), rng)):
                    graph.node.insert(at + 1, extra)
    return model


def _nudge(graph, node, dtype, rng):
    """The nodes that take the result of `node` slightly off."""
    unit = float(np.finfo(dtype).eps) * rng.choice((-2, -1, 1, 2))
    changes = [("Mul", 1 + unit)]
    if node.op_type in _APPROXIMATED:
        changes.append(("Add", unit))
    if node.op_type in ("Add", "Sub", "Sum") and rng.random() < 0.5:
        changes += [("Mul", -1), ("Add", 0), ("Mul", -1)]  # Every zero becomes -0.
    names = [*(f"{node.output[0]}_{index}" for index in range(len(changes))), node.output[0]]
    node.output[0] = names[0]
    graph.initializer.extend(
        numpy_helper.from_array(np.array(by, dtype), f"{name}_by") for name, (_, by) in zip(names, changes)
    )
    return [helper.make_node(op, [old, f"{old}_by"], [new]) for (op, _), old, new in zip(changes, names, names[1:])]
