"""Removing what nothing uses. A failure may hang on just that, so it is never removed without a trial."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager

from onnx import FunctionProto, GraphProto, ModelProto, NodeProto

from onnx_opt.causes.reduction.draft import Draft, Reduction
from onnx_opt.causes.reduction.protos import (
    Body,
    all_nodes,
    bodies,
    defined_names,
    initializer_names,
    input_names,
    keep_only,
    remove_named,
    roots,
    used_names,
)


@contextmanager
def tidying(proto: ModelProto) -> Iterator[None]:
    """On leaving the block, remove what has become unused in it."""
    before = set(_unused(proto))
    yield
    while fresh := set(_unused(proto)) - before:
        _remove(proto, fresh)
        before |= fresh
    for body in bodies(proto):
        remove_named(body.value_info, {each.name for each in body.value_info}.difference(defined_names(body)))


def _unused(proto: ModelProto) -> list[Hashable]:
    """Inputs and constants by their names, functions by their keys, and opsets by their domains in a tuple."""
    found: list[Hashable] = []
    for root in roots(proto):
        used = set(used_names(root))
        names = input_names(proto.graph) if isinstance(root, GraphProto) else []
        names += [name for body in bodies(root) for name in initializer_names(body)]
        names += [name for node in all_nodes(root) if node.op_type == "Constant" for name in node.output]
        found += [(_scope(root), name) for name in names if name not in used]
    callees = set(map(_callee, all_nodes(proto)))
    domains = {"", "ai.onnx", *(domain for domain, *_ in callees), *(each.domain for each in proto.functions)}
    found += [_key(function) for function in proto.functions if _key(function) not in callees]
    found += [(each.domain,) for each in proto.opset_import if each.domain not in domains]
    return [*dict.fromkeys(found)]


def _remove(proto: ModelProto, unused: Collection[Hashable]) -> None:
    keep_only(proto.functions, lambda each: _key(each) not in unused)
    keep_only(proto.opset_import, lambda each: (each.domain,) not in unused)
    keep_only(proto.graph.input, lambda each: (None, each.name) not in unused)
    for root in roots(proto):
        _remove_constants(root, unused)


def _remove_constants(root: Body, unused: Collection[Hashable]) -> None:
    scope = _scope(root)
    for body in bodies(root):
        keep_only(body.node, lambda node: node.op_type != "Constant" or (scope, *node.output) not in unused)
        if isinstance(body, GraphProto):
            keep_only(body.initializer, lambda each: (scope, each.name) not in unused)
            keep_only(body.sparse_initializer, lambda each: (scope, each.values.name) not in unused)


def _scope(root: Body) -> Hashable:
    return _key(root) if isinstance(root, FunctionProto) else None


def _key(function: FunctionProto) -> tuple[str, str, str]:
    return function.domain, function.name, function.overload


def _callee(node: NodeProto) -> tuple[str, str, str]:
    return node.domain, node.op_type, node.overload


def _remove_unused(draft: Draft, unused: Sequence[Hashable]) -> None:
    with tidying(draft.proto):
        _remove(draft.proto, set(unused))


REMOVE_UNUSED = Reduction("removing what is unused", lambda draft: _unused(draft.proto), _remove_unused)
