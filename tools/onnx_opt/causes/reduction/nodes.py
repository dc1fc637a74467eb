"""Dropping nodes, outputs, operands and control flow."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterable, Sequence
from copy import deepcopy
from functools import partial
from itertools import count
from typing import NamedTuple

from onnx import FunctionProto, GraphProto, NodeProto, TypeProto, ValueInfoProto, defs, helper

from onnx_dialect.proto.naming import UniqueNames
from onnx_opt.causes.reduction.draft import Draft, Reduction
from onnx_opt.causes.reduction.leftovers import tidying
from onnx_opt.causes.reduction.protos import (
    Body,
    all_nodes,
    bodies,
    defined_names,
    graphs,
    has_rank,
    initializer_names,
    input_names,
    keep_only,
    names_read,
    operand_parameters,
    output_names,
    remove_named,
    structural_names,
    subgraphs,
    used_names,
)

_Option = defs.OpSchema.FormalParameterOption


class _Source(NamedTuple):
    """A value that stays. Of two, the later one is the nearer to whatever is computed from both."""

    position: int
    name: str


class _Dropper:
    """Removes nodes from the main graph or a function, and mends the holes.

    A value that is still needed becomes an input of the model. With `bypasses`, the nearest value of its type that it
    was computed from takes its place, if there is one, so that what lies before and after the hole stays connected.
    """

    def __init__(self, root: Body, types: dict[str, TypeProto], dropped: Iterable[NodeProto], bypasses: bool) -> None:
        self.root = root
        self.types = types
        self.dropped = {id(node): node for node in dropped}
        self.bypasses = bypasses
        self.names = UniqueNames([name for body in bodies(root) for name in defined_names(body)])
        self.positions = count()
        self.holes: dict[str, None] = {}

    def run(self) -> None:
        was_used = set(used_names(self.root))
        self._visit(self.root, ChainMap(), ChainMap())
        if isinstance(self.root, GraphProto):
            self._mend_ports(self.root, was_used)

    def _visit(self, body: Body, sources: ChainMap[str, dict[bytes, _Source]], stand_ins: ChainMap[str, str]) -> None:
        """`sources` has for each value, by type, the nearest value that stays among itself and its ancestors."""
        lost: set[str] = set()
        self._keep(sorted(set(input_names(body)) - set(initializer_names(body))), sources)
        for node in body.node:
            if id(node) in self.dropped:
                offers = (each for name in names_read(node) for each in sources.get(name, {}).items())
                nearest = dict(sorted(offers, key=lambda each: each[1]))
                for name in filter(None, node.output):
                    lost.add(name)
                    sources[name] = nearest
                    if self.bypasses and (source := nearest.get(self._kind(name))):
                        stand_ins[name] = source.name
                    else:
                        self.holes[name] = None
            elif node.op_type != "Constant":
                node.input[:] = [stand_ins.get(name, name) for name in node.input]
                for graph in subgraphs(node):
                    self._visit(graph, sources.new_child(), stand_ins.new_child())
                self._keep(node.output, sources)
        keep_only(body.node, lambda node: id(node) not in self.dropped)
        if isinstance(body, GraphProto) and body is self.root:
            remove_named(body.output, lost)
        else:
            self._mend_results(body, lost, stand_ins)

    def _keep(self, names: Iterable[str], sources: ChainMap[str, dict[bytes, _Source]]) -> None:
        for name in names:
            sources[name] = {self._kind(name): _Source(next(self.positions), name)}

    def _kind(self, name: str) -> bytes:
        return self.types[name].SerializeToString() if name in self.types else b""

    def _mend_results(self, body: Body, lost: set[str], stand_ins: ChainMap[str, str]) -> None:
        """A subgraph or a function must still compute each of its results, and each under a name of its own."""
        computed = {name for node in body.node for name in node.output}
        for index, name in enumerate(output_names(body)):
            if name in lost:
                result = source = stand_ins.get(name, name)
                if source not in computed or source in output_names(body):
                    result = self.names.fresh("result")
                    body.node.append(helper.make_node("Identity", [source], [result]))
                    self.types[result] = self.types.get(name, TypeProto())
                if isinstance(body, FunctionProto):
                    body.output[index] = result
                else:
                    body.output[index].name = result

    def _mend_ports(self, graph: GraphProto, was_used: set[str]) -> None:
        used = set(used_names(graph))
        graph.input.extend(_port(name, self.types) for name in self.holes if name in used)
        for node in graph.node:
            if node.op_type != "Constant" and used.isdisjoint(node.output):
                ports = [_port(name, self.types) for name in node.output if name in was_used]
                graph.output.extend(each for each in ports if has_rank(each.type))
        remove_named(graph.value_info, [*input_names(graph), *output_names(graph)])


def _port(name: str, types: dict[str, TypeProto]) -> ValueInfoProto:
    return ValueInfoProto(name=name, type=types.get(name))


def _droppable(draft: Draft) -> list[NodeProto]:
    """Constants go with their last use. A copy that a subgraph or function needs for a result would be made anew."""
    copies: list[NodeProto] = []
    for body in [*bodies(draft.proto)][1:]:
        results = set(output_names(body))
        own = {name for node in body.node for name in node.output} - results
        identities = (node for node in body.node if node.op_type == "Identity")
        copies += [node for node in identities if own.isdisjoint(node.input) and results >= {*node.output}]
    needed = set(map(id, copies))
    return [node for node in all_nodes(draft.proto) if node.op_type != "Constant" and id(node) not in needed]


def _drop(draft: Draft, nodes: Sequence[NodeProto], bypasses: bool) -> None:
    with tidying(draft.proto):
        _Dropper(draft.proto.graph, draft.types(), nodes, bypasses).run()
        for function in draft.proto.functions:
            # A function's values have no types, and it cannot see the model's inputs.
            _Dropper(function, {}, nodes, bypasses=True).run()


def _drop_outputs(draft: Draft, outputs: Sequence[str]) -> None:
    graph = draft.proto.graph
    with tidying(draft.proto):
        remove_named(graph.output, outputs)
        _remove_dead_nodes(graph, outputs)


def _remove_dead_nodes(body: Body, released: Iterable[str]) -> None:
    """Remove the nodes that only served to compute the `released` values."""
    needed, suspects = set(output_names(body)), set(released)
    for index, node in reversed([*enumerate(body.node)]):
        if needed.isdisjoint(node.output) and not suspects.isdisjoint(node.output):
            suspects.update(names_read(node))
            del body.node[index]
        else:
            needed.update(names_read(node))


def _unseen_results(draft: Draft) -> list[str]:
    """One for each node that nothing uses. Once it is an output, no other node has to stay just to provide one."""
    used = set(used_names(draft.proto.graph))
    dead = (node for node in draft.proto.graph.node if node.op_type != "Constant" and used.isdisjoint(node.output))
    return [name for node in dead for name in [*filter(None, node.output)][:1]]


def _expose(draft: Draft, names: Sequence[str]) -> None:
    draft.proto.graph.output.extend(_port(name, draft.types()) for name in names)
    remove_named(draft.proto.graph.value_info, names)


def _spare_results(draft: Draft) -> list[tuple[NodeProto, int]]:
    """The results of Ifs that nothing uses but the main graph's outputs."""
    read = {name for body in bodies(draft.proto) for node in body.node for name in node.input}
    read.update(name for body in [*bodies(draft.proto)][1:] for name in output_names(body))
    choices = (node for node in all_nodes(draft.proto) if node.op_type == "If" and len(node.output) > 1)
    return [(node, index) for node in choices for index, name in enumerate(node.output) if name not in read]


def _drop_results(draft: Draft, results: Sequence[tuple[NodeProto, int]]) -> None:
    with tidying(draft.proto):
        for node, index in reversed(results):
            if len(node.output) > 1:
                remove_named(draft.proto.graph.output, [node.output[index]])
                del node.output[index]
                for branch in subgraphs(node):
                    released = branch.output[index].name
                    del branch.output[index]
                    _remove_dead_nodes(branch, [released])
        if not draft.proto.graph.output:
            _expose(draft, _unseen_results(draft))


def _spare_operands(draft: Draft) -> list[tuple[NodeProto, int]]:
    """Optional operands, and all but the first of a list such as Concat's. Sizes and axes decide what an op means."""
    structural = structural_names(draft.proto)
    return [
        (node, index)
        for node in all_nodes(draft.proto)
        for index, parameter in enumerate(operand_parameters(node, draft.proto))
        if index and parameter.option != _Option.Single and not subgraphs(node)
        if node.input[index] and node.input[index] not in structural
    ]


def _drop_operands(draft: Draft, operands: Sequence[tuple[NodeProto, int]]) -> None:
    with tidying(draft.proto):
        released = [node.input[index] for node, index in operands]
        for node, index in reversed(operands):
            if operand_parameters(node, draft.proto)[index].option == _Option.Variadic:
                del node.input[index]
            else:
                node.input[index] = ""
        for node, _ in operands:
            while node.input and not node.input[-1]:
                del node.input[-1]
        _remove_dead_nodes(draft.proto.graph, released)
    draft.infer_ports()


def _hoistable(draft: Draft, which: int) -> list[NodeProto]:
    return [node for node in all_nodes(draft.proto.graph) if len(subgraphs(node)) > which]


def _hoist(draft: Draft, nodes: Sequence[NodeProto], which: int) -> None:
    """Replace each node with one of its subgraphs: an If with a branch, a Loop or a Scan with one trip."""
    main, types, chosen = draft.proto.graph, draft.types(), set(map(id, nodes))
    with tidying(draft.proto):
        for graph in reversed(graphs(main)):
            if not chosen.isdisjoint(map(id, graph.node)):
                parts = (
                    _unwrap(each, which, graph, main, types) if id(each) in chosen else [each] for each in graph.node
                )
                flat = [deepcopy(node) for part in parts for node in part]
                del graph.node[:]
                graph.node.extend(flat)


def _unwrap(
    node: NodeProto, which: int, outer: GraphProto, main: GraphProto, types: dict[str, TypeProto]
) -> list[NodeProto]:
    """The nodes to stand in its place. Unless it is an If, what crosses its border becomes an input or an output."""
    inner = subgraphs(node)[which]
    outer.initializer.extend(inner.initializer)
    outer.sparse_initializer.extend(inner.sparse_initializer)
    outer.value_info.extend(inner.value_info)
    if node.op_type == "If":
        copies = [
            helper.make_node("Identity", [old], [new]) for old, new in zip(output_names(inner), node.output) if new
        ]
        return [*inner.node, *copies]
    main.input.extend(_port(name, types) for name in (*input_names(inner), *node.output) if name)
    remove_named(main.output, node.output)
    if outer is main:
        results = dict.fromkeys(output_names(inner))
        main.output.extend(_port(name, types) for name in results if name not in input_names(inner))
    return [*inner.node]


DROP_OUTPUTS = Reduction("dropping outputs", lambda draft: output_names(draft.proto.graph), _drop_outputs)
BYPASS_NODES = Reduction("bypassing nodes", _droppable, partial(_drop, bypasses=True), needs_types=True)
CUT_NODES = Reduction("cutting nodes out", _droppable, partial(_drop, bypasses=False), needs_types=True)
EXPOSE_RESULTS = Reduction("making outputs of unused results", _unseen_results, _expose, needs_types=True)
DROP_RESULTS = Reduction("dropping results of Ifs", _spare_results, _drop_results, needs_types=True)
DROP_OPERANDS = Reduction("dropping operands", _spare_operands, _drop_operands, may_break=True)
HOIST_SUBGRAPHS = [
    Reduction("dropping control flow", partial(_hoistable, which=which), partial(_hoist, which=which), needs_types=True)
    for which in (0, 1)
]
