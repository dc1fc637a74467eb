"""Describing one model. No weight is read."""

from __future__ import annotations

from collections.abc import Sequence

from onnx import ModelProto
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import labels, model, ops
from onnx_dialect.fast_ir import walk
from onnx_dialect.files.sources import recorded_data_files, tensors_in
from onnx_dialect.residue import restore
from onnx_opt.inspection import multiply_adds_of, summarize
from onnx_opt.looking.findings import Inspection, Weights
from onnx_opt.looking.lacks import lacks_of
from onnx_opt_passes.rewriting.session import PassOptions


def inspect_module(module: ModuleOp, size: int | None, options: PassOptions, warnings: Sequence[str]) -> Inspection:
    graph, summary = model.main_graph(module), summarize(module, size)
    summary.multiply_adds = multiply_adds_of(module, options.declared_ops)
    header = restore(module.attributes.get(labels.EXTRA), ModelProto())
    is_analyzed = graph in model.supported_functions(module)
    return Inspection(
        **vars(summary),
        ir_version=model.ir_version_of(module),
        opsets={domain or "ai.onnx": version for domain, version in sorted(model.opsets_of(graph).items())},
        producer=f"{header.producer_name} {header.producer_version}".strip(),
        inputs_with_defaults=sum(label.default is not None for label in labels.input_labels(graph.body.block)),
        functions=len(model.local_functions(module)),
        subgraphs=sum(len(op.regions) for op in walk(module.body.block) if isinstance(op, ops.Node | ops.Custom)),
        weights=_weights_by_type(module),
        data_files=[str(file.name) for file in recorded_data_files(module)],
        target=options.target.name,
        lacks=lacks_of(module, options),
        is_analyzed=is_analyzed,
        warnings=[*warnings] if is_analyzed else [*warnings, _why_not_analyzed(module)],
    )


def _weights_by_type(module: ModuleOp) -> dict[str, Weights]:
    found: dict[str, Weights] = {}
    for tensor in tensors_in(module):
        weights = found.setdefault(str(tensor.dtype), Weights())
        weights.tensors += 1
        weights.elements += tensor.size
        weights.bytes += tensor.nbytes
    return dict(sorted(found.items(), key=lambda entry: -entry[1].bytes))


def _why_not_analyzed(module: ModuleOp) -> str:
    cause = "has training steps" if model.is_for_training(module) else "is in an opset that onnx-opt does not know"
    return f"the model {cause}, so its multiply-adds are not counted and no op is checked against a target"
