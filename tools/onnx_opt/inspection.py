"""Describing a module for the report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from onnx import FunctionProto, GraphProto, NodeProto
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute

from onnx_dialect import labels, model, ops
from onnx_dialect.diagnostics import describe
from onnx_dialect.errors import ModelError
from onnx_dialect.fast_ir import users_of, walk
from onnx_dialect.files.sources import recorded_data_files
from onnx_dialect.model import supported_functions
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.proto.tensors import TensorWriter
from onnx_dialect.types import CONTAINERS, dtype_of, is_tensor, shape_of
from onnx_opt.report import ModelSummary, Port, Report
from onnx_opt_passes.analysis.arithmetic import count_multiply_adds
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.rewriting.log import RewriteLog
from onnx_opt_passes.targets.registry import PORTABLE
from onnx_opt_passes.targets.target import Target


def summarize(module: ModuleOp, size: int | None = None) -> ModelSummary:
    counts = Counter(map(qualified_type, _nodes_of(module)))
    del counts["Constant"]
    summary = ModelSummary(ops=dict(counts.most_common()), nodes=counts.total(), bytes=size)
    for graph in model.functions_of(module):
        if not model.is_local(graph):
            block = graph.body.block
            inputs = zip(labels.input_labels(block), block.args)
            summary.inputs += [_port(label, arg.type, arg.name_hint) for label, arg in inputs if not label.default]
            summary.outputs += map(_port, labels.output_labels(block), graph.function_type.outputs)
    return summary


def qualified_type(node: NodeProto | ops.Node | ops.Custom) -> str:
    """Such as `Relu` or `com.microsoft.Attention`."""
    return f"{model.canonical_domain(node.domain)}.{node.op_type}".lstrip(".")


def _nodes_of(module: ModuleOp) -> Iterable[NodeProto | ops.Node | ops.Custom]:
    """Those that its file has. They are more than its ops where an output needs a copy to get its name."""
    try:
        proto = export_model(module, TensorWriter())
    except ModelError:  # It can only be written as MLIR.
        return (op for op in walk(module.body.block) if isinstance(op, ops.Node | ops.Custom))
    return chain(_nodes_in(proto.graph), *map(_nodes_in, proto.functions))


def _nodes_in(body: GraphProto | FunctionProto) -> Iterator[NodeProto]:
    for node in body.node:
        yield node
        for attribute in node.attribute:
            for graph in [attribute.g] if attribute.HasField("g") else attribute.graphs:
                yield from _nodes_in(graph)


def multiply_adds_of(module: ModuleOp, declared_ops: DeclaredOps) -> int:
    functions = model.local_functions(module)
    graphs = (each for each in supported_functions(module) if not model.is_local(each))
    return sum(count_multiply_adds(Analysis(graph, functions, declared_ops)) for graph in graphs)


def _port(label: labels.Label, type_: Attribute, hint: str | None = None) -> Port:
    return Port(label.name or hint or "", type_text(type_, label.size_names))


def type_text(type_: Attribute, size_names: dict[int, str]) -> str:
    if isinstance(type_, CONTAINERS):
        return f"{type_.name.removeprefix('onnx.').lower()}({type_text(type_.element, size_names)})"
    if not is_tensor(type_):
        return "unknown"
    if (shape := shape_of(type_)) is None:
        return f"{dtype_of(type_)}[...]"
    sizes = (size_names.get(axis, "?") if size is None else str(size) for axis, size in enumerate(shape))
    return f"{dtype_of(type_)}[{', '.join(sizes)}]"


def size_on_disk(path: Path, module: ModuleOp) -> int:
    """The bytes of the model that was read from `path`, data files included."""
    sizes = {file.path: file.size for file in recorded_data_files(module)}
    return sum((sizes | {path.resolve(): path.stat().st_size}).values())


def explain(module: ModuleOp, report: Report, declared_ops: DeclaredOps) -> None:
    """Add to the report what keeps the module from getting smaller."""
    functions, supported = model.local_functions(module), supported_functions(module)
    blocking = 0
    for function in model.functions_of(module):
        if function not in supported:
            cause = (
                "has training steps" if model.is_for_training(module) else "is in an opset that onnx-opt does not know"
            )
            report.warnings.append(f"@{function.sym_name.data} is left as it is, since the model {cause}")
            continue
        block = function.body.block
        for argument, label in zip(block.args, labels.input_labels(block)):
            if label.default and (user := next(users_of(argument), None)):
                blocking += 1
                report.remarks.append(
                    f"initializer '{label.name}' is also an input, which callers may override, "
                    f"so it is no constant to {describe(user)}"
                )
        for op in walk(block):
            is_unknown = (
                isinstance(op, ops.Custom) and op.callee not in functions and not declared_ops.find(op, functions)
            )
            if is_unknown and any(result.first_use and shape_of(result.type) is None for result in op.results):
                report.remarks.append(
                    f"{describe(op)}: shape knowledge ends at this unknown op, which declares no shape"
                )
    # Nodes without names, or with one name in several functions, read alike.
    report.remarks = [*dict.fromkeys(report.remarks)]
    if blocking:
        report.suggestions.append(
            f"{blocking} initializer{'s are' if blocking > 1 else ' is'} also listed among the inputs, which blocks "
            "folding; pass --freeze-initializers if callers never override them"
        )


def suggest_target(module: ModuleOp, report: Report, target: Target, log: RewriteLog) -> None:
    """Say so if the default target has kept a hundredth of the nodes or more for the sake of other runtimes."""
    forgone = [
        each for op, each in log.forgone.items() if each.harm.runtime and each.nodes > 0 and module.is_ancestor(op)
    ]
    nodes = sum(each.nodes for each in forgone)
    if target.name == PORTABLE.name and nodes and nodes * 100 >= report.after.nodes:
        runtime = max(forgone, key=lambda each: each.nodes).harm.runtime
        report.suggestions.append(
            f"--target=onnxruntime would remove about {nodes} more node{'s' * (nodes > 1)}, "
            f"which the default keeps for other tools, such as {runtime}"
        )
