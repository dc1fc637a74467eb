"""Drops inner names, doc strings and metadata. The interface and the model's own metadata stay."""

from dataclasses import dataclass

import onnx
from google.protobuf.message import Message
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block, Operation

from onnx_dialect import labels, model, ops
from onnx_dialect.attributes import UNIT
from onnx_dialect.fast_ir import NO_LOCATION, walk
from onnx_dialect.residue import Residue, items_of, restore
from onnx_dialect.structure import AS_NODE
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.rewriting.session import Session

_NOTES = ("doc_string", "metadata_props")


@dataclass(frozen=True)
class StripDebugInfo(Pass):
    name = "onnx-strip-debuginfo"

    def transform(self, module: ModuleOp, session: Session) -> None:
        # Annotations and training steps refer to values by name.
        keeps_values = model.is_for_training(module) or any(map(_has_annotations, walk(module.body.block)))
        for op in walk(module.body.block):
            op.location = NO_LOCATION
            if op.attributes.pop(labels.NODE_NAME, None) and isinstance(op, ops.Constant):
                op.attributes[AS_NODE] = UNIT
            _strip_residue(op.attributes)
            found = [*map(labels.result_label, op.results)]
            labels.set_result_labels(op, [_stripped(label, keeps_values) for label in found])
            if isinstance(op, ops.Terminator) and op.parent:
                _strip_ports(op.parent, keeps_values or isinstance(op.parent_op(), FuncOp))


def _has_annotations(op: Operation) -> bool:
    return bool(restore(op.attributes.get(labels.EXTRA), onnx.GraphProto()).quantization_annotation)


def _strip_ports(block: Block, keeps_names: bool) -> None:
    labels.set_input_labels(block, [_stripped(label, keeps_names) for label in labels.input_labels(block)])
    labels.set_output_labels(block, [_stripped(label, keeps_names) for label in labels.output_labels(block)])


def _stripped(label: labels.Label, keeps_name: bool) -> labels.Label:
    value_info = label.value_info and Residue.of(_without_notes(restore(label.value_info, onnx.ValueInfoProto())))
    return label._replace(name=label.name if keeps_name else "", value_info=value_info)


def _strip_residue(attributes: dict[str, Attribute]) -> None:
    if isinstance(residue := attributes.pop(labels.EXTRA, None), Residue):
        message = _without_notes(restore(residue, getattr(onnx, residue.data[0])()))
        if message.ByteSize():
            attributes[labels.EXTRA] = Residue.of(message)


def _without_notes(message: Message) -> Message:
    for field, value in message.ListFields():
        if field.name in _NOTES:
            message.ClearField(field.name)
        elif field.message_type:
            for item in items_of(value):
                _without_notes(item)
    return message
