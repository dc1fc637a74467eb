"""The step that splices in a mutant of a rule's own test case, which aims the generator at every rule there is."""

import copy
import functools
from pathlib import Path

from onnx import helper, numpy_helper

import onnx_opt
from graphs.growing import Misfit
from graphs.mutations import mutate, resize
from graphs.protos import all_graphs, all_nodes, attribute, set_attribute
from onnx_dialect.text.parser import parse_module
from onnx_opt.command.lit_support import split_source

_CASES = Path(__file__).parents[2] / "passes"
_MAX_BYTES = 20_000
_ATTEMPTS = 4


@functools.cache
def specimens():
    """The cases of the rules' FileCheck tests, as models."""
    models = []
    for path in sorted(_CASES.glob("rules/*.mlir")):
        for source in split_source(path.read_text(encoding="utf-8")):
            if "func.func" in source.text and "NOT-RUNNABLE" not in source.text and "expected-error" not in source.text:
                models.append(onnx_opt.to_proto(parse_module(source)))
    return [_loosened(model) for model in models if model.ByteSize() < _MAX_BYTES and not model.functions]


def _loosened(model):
    """Without the declarations that a mutation would make false, and with all constants as initializers."""
    for graph in all_graphs(model.graph):
        del graph.value_info[:]
        for node in [node for node in graph.node if node.op_type == "Constant" and attribute(node, "value")]:
            graph.initializer.add().CopyFrom(attribute(node, "value"))
            graph.initializer[-1].name = node.output[0]
            graph.node.remove(node)
    return model


def _drop_inner_shapes(model):
    for graph in [*all_graphs(model.graph)][1:]:
        for value in (*graph.input, *graph.output):
            if value.type.HasField("tensor_type") and value.type.tensor_type.shape.dim:
                value.type.tensor_type.ClearField("shape")


def splice(g, specimen=None):
    specimen, anchor = (specimen, None) if specimen else _continuation(g)
    for attempt in range(_ATTEMPTS):
        model = copy.deepcopy(specimen)
        if anchor:
            dims = model.graph.input[0].type.tensor_type.shape.dim
            resize(model, {dim.dim_value: size for dim, size in zip(dims, anchor.shape) if dim.dim_value})
        for _ in range(g.random.choice((0, 1, 1, 1, 2, 2, 3)) if attempt < _ATTEMPTS - 1 else 0):
            mutate(g.random, model)
        if anchor or model != specimen:
            _drop_inner_shapes(model)
        try:
            return g.add(_nodes_for(g, model, anchor))
        except Misfit:
            continue
    raise Misfit


def _continuation(g):
    """A specimen, and a value of the graph that may serve as its first input."""
    if g.pool and g.chance(0.75):
        anchor = g.pick()
        if fitting := _by_first_input().get((anchor.type.tensor_type.elem_type, anchor.rank)):
            return g.random.choice(fitting), anchor
    return g.random.choice(specimens()), None


@functools.cache
def _by_first_input():
    table = {}
    for model in specimens():
        for value in model.graph.input[:1]:
            table.setdefault((value.type.tensor_type.elem_type, len(value.type.tensor_type.shape.dim)), []).append(
                model
            )
    return table


def _nodes_for(g, model, anchor):
    """The model's nodes under fresh names, reading values of `g`, and spelled for its opset."""
    graph, names = model.graph, {"": ""}
    for each in all_graphs(graph):
        names |= {tensor.name: g.constant(numpy_helper.to_array(tensor)).name for tensor in each.initializer}
        del each.initializer[:]
    open_size, opening = g.random.choice((2, 3, 4, 6)), g.random.choice((0, 0, 0.3, 0.6))
    sizes = {}
    for index, value in enumerate(graph.input):
        if value.name not in names:
            names[value.name] = (anchor if anchor and not index else _source(g, value, sizes, open_size, opening)).name

    def renamed(name):
        return names[name] if name in names else names.setdefault(name, g.name())

    for each in [*all_graphs(graph)][1:]:
        for value in (*each.input, *each.output):
            value.name = renamed(value.name)
    for node in all_nodes(graph):
        node.input[:], node.output[:] = map(renamed, [*node.input]), map(renamed, [*node.output])
        node.ClearField("name")
        g.respell(node)
        if g.opset < 11 <= model.opset_import[0].version and _needs_opset_11(node):
            raise Misfit
        if node.op_type.startswith(("Random", "Bernoulli", "Multinomial")):
            set_attribute(node, "seed", float(g.random.randrange(1000)))
        elif node.op_type == "Dropout" and len(node.input) > 2:
            set_attribute(node, "seed", g.random.randrange(1000))
    return [*graph.node]


def _needs_opset_11(node):
    """For branches that differ in shape or for negative axes, both of which the runtime accepts earlier."""
    return node.op_type == "If" or min(attribute(node, "axes") or [0]) < 0


def _source(g, value, sizes, open_size, opening):
    """A new input, or now and then a constant. A size is opened with the probability `opening`."""
    tensor = value.type.tensor_type
    if not tensor.elem_type:
        raise Misfit
    dtype, shape = helper.tensor_dtype_to_np_dtype(tensor.elem_type), []
    for dim in tensor.shape.dim:
        if dim.HasField("dim_value"):
            shape.append(g.size(dim.dim_value) if dim.dim_value and g.chance(opening) else dim.dim_value)
        else:
            size = g.size(open_size if g.chance(0.8) else g.random.randint(1, 4))
            is_shared = dim.dim_param and size.name and not g.names_lie
            shape.append(sizes.setdefault(dim.dim_param, size) if is_shared else size)
    if not tensor.HasField("shape"):
        shape = [open_size] * g.random.randint(1, 3)
    if g.chance(0.06):
        return g.constant(g.numbers(dtype, [size if isinstance(size, int) else size.by_trial[0] for size in shape]))
    return g.input(dtype, shape, is_ranked=tensor.HasField("shape") and g.chance(0.98))
