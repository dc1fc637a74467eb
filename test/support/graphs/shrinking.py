"""Handing a failing graph to `onnx_opt.reduce`. Its candidates have other inputs, so each needs feeds of its own."""

from contextlib import suppress

import numpy as np
import onnx

import onnx_opt
from graphs.properties import examine, inner_values
from graphs.recipes import Case
from graphs.sandbox import Died


def shrink(sandbox, recipe, outcome, rule_files):
    """The outcome for the smallest model that has the same fault."""
    trials = outcome.case.feeds
    with suppress(Died):
        trials = sandbox.call(inner_values, outcome.case.model, trials) or trials
    best = outcome

    def has_fault(path):
        nonlocal best
        model = onnx.load(path)
        found = examine(sandbox, recipe, rule_files, Case(model, [_feed(model, values) for values in trials]))
        if is_same := found.fault == outcome.fault:
            best = found
        return is_same

    with suppress(onnx_opt.Error):  # The fault may be that the model cannot be read, or it may not show twice.
        onnx_opt.reduce(outcome.case.model, has_fault)
    return best


def _feed(model, values):
    """For each input, what the original had there, cut to size. An input under a new name gets fresh values."""
    defaults, feed = {each.name for each in model.graph.initializer}, {}
    for each in model.graph.input:
        value, tensor = values.get(each.name), each.type.tensor_type
        if value is None and tensor.elem_type and each.name not in defaults:
            numbers = np.random.default_rng(len(feed)).uniform(0, 3, [1 + len(feed) % 2] * len(tensor.shape.dim))
            value = np.asarray(numbers).astype(onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type))
        if isinstance(value, np.ndarray) and value.ndim == len(tensor.shape.dim):
            sizes = zip(tensor.shape.dim, value.shape)
            value = np.resize(value, [dim.dim_value if dim.HasField("dim_value") else size for dim, size in sizes])
        if value is not None:
            feed[each.name] = value
    return feed
