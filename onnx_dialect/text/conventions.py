"""Accepting the other spellings, and the omissions, of hand-written text and of text written for onnx-mlir."""

from __future__ import annotations

import re
from collections.abc import Sequence

from xdsl.dialects import func
from xdsl.dialects.builtin import ArrayAttr, BytesAttr, DictionaryAttr, IntegerAttr, ModuleOp
from xdsl.ir import Attribute, Operation

from onnx_dialect import labels, model, ops
from onnx_dialect.attributes import UNIT, array_attr, int_attr, string_attr, to_python
from onnx_dialect.building import BaseBuilder, Unavailable, is_default
from onnx_dialect.diagnostics import copy_origin, error_at
from onnx_dialect.fast_ir import erase_op, replace_uses, set_name_hint, set_type
from onnx_dialect.labels import Label
from onnx_dialect.operation import Attr, DialectOp, is_absent
from onnx_dialect.schemas import Schema
from onnx_dialect.structure import AS_NODE
from onnx_dialect.types import schema_spelling
from onnx_dialect.verifier import node_fault


class _Dim(DialectOp):
    """onnx-mlir's op that gives the size of one axis of a tensor."""

    name = "onnx.Dim"


_ALIASES: dict[str, type[Operation]] = {
    "onnx.MaxPoolSingleOut": ops.MaxPool,
    "onnx.BatchNormalizationInferenceMode": ops.BatchNormalization,
    _Dim.name: _Dim,
}
_PORT_LISTS = ("input_names", "input_dim_params", "output_names", "output_dim_params")


def alias_for(name: str) -> type[Operation] | None:
    """The class behind another name for an op, such as `onnx.PadV13`."""
    if found := re.fullmatch(r"onnx\.(\w+)V(\d{1,3})", name):
        family, version = ops.FAMILIES.get(found[1], []), int(found[2])
        return next((cls for cls in family if max(version, ops.OPSETS[cls.domain][0]) in cls.versions), None)
    return _ALIASES.get(name)


def normalize_parsed(module: ModuleOp) -> None:
    """Bring a freshly parsed module into the form that an imported one has."""
    functions = {function.sym_name.data: function for function in model.functions_of(module)}
    for op in list(module.walk()):
        if isinstance(op, func.CallOp | _Dim) and op.regions:
            raise error_at(op, "takes no regions")
        if isinstance(op, func.ReturnOp | ops.Return):
            terminator = ops.Yield if isinstance(op.parent_op(), DialectOp) else ops.Return
            if type(op) is not terminator and not op.results and not op.regions:
                _replace(op, terminator.create(operands=op.operands, attributes=op.attributes))
        elif isinstance(op, func.CallOp):
            _replace(op, _call(op, functions))
        elif isinstance(op, _Dim):
            _replace(op, _dim_as_shape(op))
        elif isinstance(op, ops.Constant) and "sparse_value" in op.properties and labels.NAMES not in op.attributes:
            op.attributes[AS_NODE] = UNIT  # ONNX's checker types a sparse initializer as sparse, but a node as dense.
        elif isinstance(op, ops.Node) and op.attributes and (older := _older_spelling(op)):
            _replace(op, older)
    for op in module.walk():
        if op.regions:
            _adopt_port_names(op)
    if model.OPSETS not in module.attributes:
        _choose_opsets(module)


def normalize_from_xdsl(module: ModuleOp) -> None:
    """Normalize a module that xDSL's own parser may have read. That parser reads non-ASCII strings as bytes."""
    for op in module.walk():
        for holder in (op.properties, op.attributes):
            holder.update({name: _decoded(value) for name, value in holder.items()})
    normalize_parsed(module)


def _decoded(attribute: Attribute) -> Attribute:
    match attribute:
        case BytesAttr():
            return string_attr(attribute.data)
        case ArrayAttr():
            return array_attr([*map(_decoded, attribute.data)])
        case DictionaryAttr():
            return DictionaryAttr({name: _decoded(item) for name, item in attribute.data.items()})
    return attribute


def _call(op: func.CallOp, functions: dict[str, func.FuncOp]) -> Operation:
    target = op.properties.get("callee")
    callee = functions.get(str(getattr(getattr(target, "root_reference", None), "data", "")))
    if callee is None:
        raise error_at(op, f"calls {target}, which is not defined")
    callee.attributes.setdefault(model.DOMAIN, string_attr(model.LOCAL_DOMAIN))
    identity = zip(("domain_name", "function_name", "overload"), model.function_key(callee))
    properties = {key: string_attr(text) for key, text in identity if text}
    return ops.Custom.create(
        operands=op.operands, result_types=op.result_types, properties=properties, attributes=op.attributes
    )


def _dim_as_shape(op: _Dim) -> Operation:
    attributes = op.properties | op.attributes
    axis = attributes.pop("axis", int_attr(0))
    if not isinstance(axis, IntegerAttr) or not -64 <= axis.value.data < 64:
        raise error_at(op, "needs an axis")
    attributes["start"] = axis
    if axis.value.data != -1:
        attributes["end"] = int_attr(axis.value.data + 1)
    return ops.Shape.create(operands=op.operands, result_types=op.result_types, attributes=attributes)


def _older_spelling(op: ops.Node) -> Operation | None:
    """Older text lacks the version suffix that its attributes call for: `"onnx.Squeeze"(%x) {axes = [0]}`."""
    for cls in ops.FAMILIES[op.op_type]:
        if cls is not type(op) and issubclass(cls, type(op)) and not op.regions:
            schema = cls.schema()
            if len(op.operands) in schema.operand_counts and not schema.attributes.keys().isdisjoint(op.attributes):
                return cls.create(
                    operands=op.operands,
                    result_types=op.result_types,
                    properties=op.properties,
                    attributes=op.attributes,
                )
    return None


def _adopt_port_names(op: Operation) -> None:
    """onnx-mlir lists the names of a body's inputs and outputs on the op that holds it."""
    if not isinstance(op, func.FuncOp | ops.Loop | ops.Scan | ops.If):
        return
    stated = {key: op.attributes.pop(key) for key in _PORT_LISTS if key in op.attributes}
    block = op.regions[0].first_block
    if not stated or len(op.regions) != 1 or block is None or not isinstance(block.last_op, ops.Terminator):
        return

    def relabelled(ports: list[Label], side: str) -> list[Label]:
        for field, key in (("name", f"{side}_names"), ("dim_params", f"{side}_dim_params")):
            texts = to_python(stated[key]) if key in stated else ()
            if isinstance(texts, tuple) and len(texts) == len(ports) and all(type(text) is str for text in texts):
                ports = [port._replace(**{field: text}) for port, text in zip(ports, texts)]
        return ports

    labels.set_input_labels(block, relabelled(labels.input_labels(block), "input"))
    labels.set_output_labels(block, relabelled(labels.output_labels(block), "output"))


def _replace(old: Operation, new: Operation, helpers: Sequence[Operation] = ()) -> None:
    assert old.parent is not None
    new.location = old.location
    copy_origin(old, new)
    old.parent.insert_ops_before([*helpers, new], old)
    for before, after in zip(old.results, new.results):
        set_type(after, before.type)
        set_name_hint(after, before.name_hint)
        replace_uses(before, after)
    erase_op(old)


def _choose_opsets(module: ModuleOp) -> None:
    """Keep the default opset if it has every op in the version used. Otherwise record the nearest opset that does."""
    nodes = [
        op
        for function in model.functions_of(module)
        if model.OPSETS not in function.attributes
        for op in function.walk()
        if isinstance(op, ops.Node) and not isinstance(op, ops.Constant)
    ]
    chosen = {}
    for domain, default in model.DEFAULT_OPSETS.items():
        own = [op for op in nodes if op.domain == domain]
        candidates = sorted(ops.OPSETS[domain], key=lambda opset: abs(opset - default))
        exact = (opset for opset in candidates if all(_fits(op, opset) for op in own))
        close = (opset for opset in candidates if all(_fits(op, opset) or _is_older(op, opset) for op in own))
        chosen[domain] = next(exact, None) or next(close, default)
    if chosen != model.DEFAULT_OPSETS:
        used = {"", *(op.domain for op in nodes)}
        module.attributes[model.OPSETS] = model.opsets_attr({key: chosen[key] for key in chosen if key in used})
    for op in nodes:
        opset = chosen[op.domain]
        if opset in op.versions:
            _drop_what_says_nothing(op, opset)
        elif _is_older(op, opset) and not node_fault(op, op.schema()):
            _respell(op, BaseBuilder(chosen))


def _fits(op: ops.Node, opset: int) -> bool:
    if opset not in op.versions:
        return False
    schema, newest = op.schema(opset), op.schema()
    if schema.is_deprecated or (schema is not newest and _has_newer_types(op, schema, newest)):
        return False
    return all(map(is_absent, op.operands[schema.operand_counts[-1] : newest.operand_counts[-1]])) and all(
        name in schema.attributes or name not in newest.attributes or is_default(type(op), name, value)
        for name, value in op.properties.items()
    )


def _has_newer_types(op: ops.Node, schema: Schema, newest: Schema) -> bool:
    return any(
        schema_spelling(value.type) in new.types - old.types
        for values, olds, news in (
            (op.operands, schema.operands, newest.operands),
            (op.results, schema.results, newest.results),
        )
        for value, old, new in zip(values, olds, news)
    )


def _is_older(op: ops.Node, opset: int) -> bool:
    """Whether `op` is just another spelling of an op that the opset has."""
    spelled = ops.class_for(op.domain, op.op_type, opset)
    return spelled is not None and spelled is not type(op) and isinstance(op, spelled)


def _drop_what_says_nothing(op: ops.Node, opset: int) -> None:
    schema = op.schema(opset)
    for name, value in [*op.properties.items()]:
        if name not in schema.attributes and is_default(type(op), name, value):
            del op.properties[name]
    most = schema.operand_counts[-1]
    if most < len(op.operands) <= op.schema().operand_counts[-1] and all(map(is_absent, op.operands[most:])):
        op.operands = op.operands[:most]
    if type(op) is ops.Split and "num_outputs" in schema.attributes and op.operand("split") is None:
        op.properties.setdefault("num_outputs", int_attr(len(op.results)))


def _respell(op: ops.Node, builder: BaseBuilder) -> None:
    newest = type(op).__mro__[1]
    assert issubclass(newest, ops.Node)
    moved = {name: each.name for name, each in vars(type(op)).items() if isinstance(each, Attr)}
    names: Sequence[str] = newest.__match_args__
    try:
        inputs = [getattr(op, name) if name in moved else op.operand(name) for name in names]
        kept = {name: value for name, value in op.properties.items() if name not in moved.values()}
        builder.build(newest, inputs, kept, len(op.results))
    except (Unavailable, AttributeError) as error:
        raise error_at(op, f"cannot be spelled in opset {builder.opset}, which other ops need") from error
    *helpers, new = builder.built
    new.attributes |= op.attributes
    _replace(op, new, helpers)
