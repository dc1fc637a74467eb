"""Sorting the nodes of a graph that lists some before their inputs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from onnx import GraphProto, NodeProto

from onnx_dialect.errors import ModelError


def sorted_nodes(nodes: Sequence[NodeProto]) -> list[NodeProto]:
    """The nodes in their order, except that each is moved up to stand before its first user."""
    producers = {name: index for index, node in enumerate(nodes) for name in node.output if name}
    order: list[NodeProto] = []
    placed: dict[int, bool] = {}
    for root in range(len(nodes)):
        stack = [] if root in placed else [(root, _names_read(nodes[root]))]
        while stack:
            index, names = stack[-1]
            placed[index] = False
            name = next((name for name in names if name in producers and not placed.get(producers[name])), None)
            if name is None:
                placed[index] = True
                order.append(nodes[stack.pop()[0]])
            elif producers[name] in placed:
                raise ModelError(f"the graph has a cycle: value '{name}' depends on itself")
            else:
                stack.append((producers[name], _names_read(nodes[producers[name]])))
    return order


def _names_read(node: NodeProto) -> Iterator[str]:
    yield from node.input
    for attribute in node.attribute:
        for graph in [attribute.g] if attribute.HasField("g") else attribute.graphs:
            yield from _captures(graph)


def _captures(graph: GraphProto) -> Iterator[str]:
    own = {each.name for each in graph.input} | {each.name for each in graph.initializer}
    own.update(each.values.name for each in graph.sparse_initializer)
    own.update(name for node in graph.node for name in node.output)
    yield from (name for node in graph.node for name in _names_read(node) if name not in own)
    yield from (output.name for output in graph.output if output.name not in own)
