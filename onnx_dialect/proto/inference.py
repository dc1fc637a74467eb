"""ONNX's own type and shape inference, for one op at a time."""

from __future__ import annotations

from collections.abc import Sequence

import onnx
from xdsl.ir import Attribute

from onnx_dialect import ops
from onnx_dialect.attributes import ElidedTensor, SparseTensor
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import ModelError
from onnx_dialect.fast_ir import operands_of
from onnx_dialect.model import Opsets
from onnx_dialect.operation import Node, is_absent
from onnx_dialect.proto.attributes import export_attribute
from onnx_dialect.proto.tensors import TensorWriter
from onnx_dialect.proto.types import export_type, import_type
from onnx_dialect.schemas import Schema
from onnx_dialect.structure import terminator_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import UNKNOWN, SeqType, dtype_of, is_tensor, tensor_type, without_shape


def standalone_node(op: Node, schema: Schema) -> onnx.NodeProto:
    """`op` without its regions, as a node whose inputs are named `i0`, `i1`, ... and whose outputs `o0`, `o1`, ..."""
    node = onnx.NodeProto(op_type=op.op_type, domain=op.domain)
    node.input.extend("" if is_absent(value) else f"i{index}" for index, value in enumerate(operands_of(op)))
    node.output.extend("" if is_absent(value) else f"o{index}" for index, value in enumerate(op.results))
    tensors = TensorWriter()
    for name, attribute in op.properties.items():
        if name in schema.attributes:
            export_attribute(attribute, node.attribute.add(name=name), tensors, schema.attributes[name])
    tensors.inline_deferred()
    return node


def infer_with_onnx(
    op: Node, opsets: Opsets, types: Sequence[onnx.TypeProto], values: Sequence[Tensor | None] = ()
) -> list[onnx.TypeProto]:
    """The result types for these operand types and constant values. A type that ONNX cannot infer is empty."""
    schema = op.schema(opsets[op.domain])
    data = {f"i{index}": onnx.TensorProto() for index, value in enumerate(values) if value is not None}
    for tensor, proto in zip(filter(None, values), data.values()):
        TensorWriter().write(tensor, proto, may_defer=False)
    found = {}
    try:
        node = standalone_node(op, schema)
        named = {name: type_ for name, type_ in zip(node.input, types) if name}
        is_typed = all(type_.ByteSize() for type_ in named.values())
        if schema.native and is_typed and not any(a.ref_attr_name for a in node.attribute):
            imports = [onnx.helper.make_opsetid(domain, version) for domain, version in opsets.items()]
            found = onnx.shape_inference.infer_node_outputs(schema.native, node, named, data, opset_imports=imports)
    except Exception:  # ONNX reports an op that it cannot make sense of by many kinds of exception.
        pass
    return [found.get(f"o{index}", onnx.TypeProto()) for index in range(len(op.results))]


def result_types(op: Node, opsets: Opsets) -> list[Attribute]:
    """The types of `op`'s results without their shapes, as far as its operands' types tell."""
    if op.regions:
        return _region_result_types(op)
    operands, schema = operands_of(op), op.schema(opsets[op.domain])
    if len(operands) not in schema.operand_counts or len(op.results) not in schema.result_counts:
        return [UNKNOWN] * len(op.results)
    found: list[Attribute] = []
    for index in range(len(op.results)):
        source = schema.type_source(index)
        if source is not None and source < len(operands) and not is_absent(operands[source]):
            found.append(without_shape(operands[source].type))
        elif dtype := schema.result(index).fixed_dtype or _stated_dtype(op):
            found.append(tensor_type(dtype))
        else:
            protos = [onnx.TypeProto() for _ in operands]
            for value, proto in zip(operands, protos):
                export_type(without_shape(value.type), proto)
            return [without_shape(_imported(each)) for each in infer_with_onnx(op, opsets, protos)]
    return found


def _imported(proto: onnx.TypeProto) -> Attribute:
    try:
        return import_type(proto)
    except ModelError:
        return UNKNOWN


def constant_type(op: ops.Constant) -> Attribute:
    if op.tensor:
        return op.tensor.type
    value = next(iter(op.properties.values()), None)
    return value.type if isinstance(value, Tensor | SparseTensor | ElidedTensor) else UNKNOWN


def _stated_dtype(op: Node) -> DType | None:
    """A shortcut for the two common ops whose attributes give their element type."""
    if isinstance(op, ops.Cast) and isinstance(dtype := getattr(op, "to", None), DType):
        return dtype
    if isinstance(op, ops.ConstantOfShape) and isinstance(value := op.properties.get("value"), Tensor):
        return value.dtype
    return None


def _region_result_types(op: Node) -> list[Attribute]:
    yielded = terminator_of(op.regions[0].block).operand_types[isinstance(op, ops.Loop) :]
    types = [*map(without_shape, yielded), *[UNKNOWN] * len(op.results)][: len(op.results)]
    if isinstance(op, ops.SequenceMap):
        return [SeqType(each) if is_tensor(each) and dtype_of(each) else UNKNOWN for each in types]
    return types
