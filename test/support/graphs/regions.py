"""Steps that put other steps into branches, loops and functions. `grow` takes a few steps in a nested graph."""

from functools import partial

import numpy as np
from onnx import TensorProto, defs, helper, numpy_helper

from graphs.growing import TRIALS, Misfit, Val
from graphs.protos import all_nodes, free_names
from graphs.steps import compare_sizes, ints, some_size


def _condition(g):
    match g.random.randrange(4):
        case 0:
            return g.constant(g.chance(0.5))
        case 1:
            compare_sizes(g)
            return g.op("Squeeze", g.pool[-1], ints([0]))
    return g.input(bool, [])


def _yielded(inner, like):
    """A result of the same element type that has a node of its own."""
    value = inner.pick(where=lambda each: each.dtype == like.dtype and (each.rank == like.rank or inner.chance(0.1)))
    return value if value in inner.leaves() and inner.chance(0.5) else inner.op("Identity", value)


def _body(inner, inputs, outputs):
    if len({each.name for each in outputs}) < len(outputs):
        raise Misfit
    return helper.make_graph(inner.nodes, inner.name("body"), inputs, outputs)


def _argument(inner, like):
    """It has the values of the first trip."""
    inner.pool.append(value := inner.define(Val(inner.name("a"), like.type, like.by_trial)))
    return value


def _is_static(value):
    return len(value.by_trial) == len(TRIALS) and len({each.shape for each in value.by_trial.values()}) == 1


def _with_shape(value):
    return helper.make_tensor_value_info(value.name, value.type.tensor_type.elem_type, value.shape)


def _make_fail(g, body):
    """Have a branch read far beyond the end of its first result, which only shows if it runs."""
    result, beyond = body.output[0], g.constant(ints([9999]))
    body.node.append(helper.make_node("Gather", [result.name, beyond.name], [name := g.name()]))
    result.name = name


def branch(g, grow):
    condition = _condition(g)
    grow(first := g.nested())
    grow(second := g.nested())
    likes = [first.pick() for _ in range(g.random.randint(1, 2))]
    yielded = [[_yielded(each, like) for like in likes] for each in (first, second)]
    if g.opset < 11 and any(one.shape != other.shape for one, other in zip(*yielded)):
        raise Misfit
    one, other = (_body(each, [], [v.info() for v in values]) for each, values in zip((first, second), yielded))
    if g.opset >= 11 and likes[0].rank and g.chance(0.15):
        _make_fail(g, g.random.choice((one, other)))
    g.op("If", condition, then_branch=one, else_branch=other, results=len(likes))


def loop(g, grow):
    trips = g.op("Squeeze", some_size(g), ints([0])) if g.chance(0.25) else ints(g.random.choice((0, 1, 1, 2, 3)))
    if isinstance(trips, Val) and any(each > 20 for each in trips.by_trial.values()):
        raise Misfit
    starts = _condition(g) if g.chance(0.3) else np.array(True) if g.chance(0.7) else None
    initial = [g.pick() for _ in range(g.random.randint(1, 2))]
    inner = g.nested()
    counter, going, *state = (_argument(inner, each) for each in (g.constant(ints(0)), g.constant(True), *initial))
    grow(inner)
    goes_on = inner.op("Identity", going) if g.chance(0.8) else inner.op("Less", counter, ints(1))
    carried = [inner.op("Identity", each) if g.chance(0.3) else _yielded(inner, each) for each in state]
    keeps_shapes = all(new.shape == old.shape for old, new in zip(state, carried))
    rows = [inner.op("Identity", inner.pick())] if keeps_shapes and g.chance(0.6) else []
    fixed = [
        helper.make_tensor_value_info(counter.name, TensorProto.INT64, []),
        helper.make_tensor_value_info(going.name, TensorProto.BOOL, []),
    ]
    is_steady = all(map(_is_static, carried))
    outputs = [each.info() for each in (goes_on, *carried)]
    outputs += [_with_shape(row) if is_steady and _is_static(row) else row.info() for row in rows]
    body = _body(inner, [*fixed, *(each.info() for each in state)], outputs)
    g.op("Loop", trips, starts, *initial, body=body, results=len(carried) + len(rows))


def call(g, grow):
    grow(inner := g.nested())
    results, read = inner.leaves(), [g.values[name] for name in free_names(inner.nodes)]
    if not results:
        raise Misfit
    # Constant changes in most opsets, so a function that holds one can seldom have an older opset.
    is_older = g.chance(0.5)
    own = [value for value in read if value.is_constant and g.chance(0.2 if is_older else 0.8)]
    constants = [
        helper.make_node("Constant", [], [each.name], value=numpy_helper.from_array(each.array)) for each in own
    ]
    operands = [value for value in read if value not in own]
    inputs, outputs = ([each.name for each in values] for values in (operands, results))
    nodes = [*constants, *inner.nodes]
    function = helper.make_function("local", g.name("F"), inputs, outputs, nodes, g.opset_imports())
    if is_older:
        function.opset_import[0].version = _oldest_opset(function, g.opset)
    passed = _refer_to_caller(g, function)
    g.functions.append(function)
    try:
        g.op(function.name, *operands, domain="local", results=len(results), **passed)
    except Misfit:
        g.functions.pop()
        raise
    if g.chance(0.4):
        others = [g.pick(where=partial(_is_like, each)) if g.chance(0.5) else each for each in operands]
        g.op(function.name, *others, domain="local", results=len(results), **passed)


def _oldest_opset(function, opset):
    """ONNX lets a function import an older opset than its model, if none of its ops has changed since."""
    op_types = [node.op_type for node in all_nodes(function) if not node.domain]
    # ONNX Runtime has a few ops, such as LayerNormalization, in opsets in which ONNX does not.
    versions = [defs.get_schema(each, opset).since_version if defs.has(each, opset) else opset for each in op_types]
    return max([7, *versions])


def _is_like(one, other):
    """The body was only checked for undefined runs with these shapes."""
    return one.type == other.type and all(
        np.shape(one.by_trial[t]) == a.shape for t, a in other.by_trial.items() if t in one.by_trial
    )


def _refer_to_caller(g, function):
    """Turn some attributes into references; return the values that a call must pass."""
    passed = {}
    for each in (each for node in function.node for each in node.attribute):
        if each.type in (each.INT, each.FLOAT) and g.chance(0.2):
            name, kind, key = each.name, each.type, g.name("p")
            passed[key] = helper.get_attribute_value(each)
            each.CopyFrom(helper.make_attribute_ref(name, kind))
            each.ref_attr_name = key
    function.attribute.extend(passed)
    return passed


REGION_STEPS = (branch, branch, loop, loop, call, call)
