"""Checks a module against ONNX's schemas and the dialect's structure."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, FloatAttr, ModuleOp, StringAttr, UnregisteredOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block, Operation

from onnx_dialect import model, ops
from onnx_dialect.attributes import AttributeRef, ElidedTensor, Kind, array_attr, has_kind, int_attr, kind_of, to_python
from onnx_dialect.diagnostics import error_at
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import suggestion
from onnx_dialect.fast_ir import operands_of, walk
from onnx_dialect.labels import NODE_NAME, input_labels
from onnx_dialect.limits import MAX_CALL_DEPTH
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.operation import DialectOp, Node, is_absent
from onnx_dialect.schemas import Schema
from onnx_dialect.signatures import value_faults
from onnx_dialect.structure import terminator_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import UNKNOWN, dtype_of, is_onnx_type, is_tensor, shape_of


def verify(module: ModuleOp, discardable: Collection[str] = ()) -> None:
    """Raise `ModelError` for the first fault. Attributes in `discardable` may be unknown to the schemas."""
    _verify_settings(module)
    for op in module.ops:
        if isinstance(op, FuncOp):
            _verify_settings(op)
            _FunctionVerifier(op, discardable).verify()
        elif not isinstance(op, ops.EntryPoint | UnregisteredOp):
            raise error_at(op, "must be inside a function")
    _verify_calls(module)


def node_fault(op: Node, schema: Schema, discardable: Collection[str] = ()) -> str | None:
    """What keeps `op` from fitting `schema`, if anything."""
    return next(chain(_attribute_faults(op, schema, discardable), value_faults(op, schema), _cast_faults(op)), None)


def _cast_faults(op: Node) -> Iterator[str]:
    target = getattr(op, "to", None) if isinstance(op, ops.Cast) else None
    if isinstance(target, DType) and dtype_of(op.result.type) not in (target, DType.UNDEFINED):
        yield f"casts to {target} but has a result of {dtype_of(op.result.type)}"


def _verify_settings(op: Operation) -> None:
    opsets = op.attributes.get(model.OPSETS, DictionaryAttr({}))
    if not isinstance(opsets, DictionaryAttr) or any(type(to_python(each)) is not int for each in opsets.data.values()):
        raise error_at(op, f'needs {model.OPSETS} in the form {{"ai.onnx" = 21}}')
    numbers = [*opsets.data.values(), op.attributes.get(model.IR_VERSION, int_attr(0))]
    if any(type(to_python(number)) is not int or not 0 <= to_python(number) < 1 << 31 for number in numbers):
        raise error_at(op, "has an opset or IR version that is not a version number")


class _FunctionVerifier:
    def __init__(self, function: FuncOp, discardable: Collection[str]) -> None:
        self.function = function
        self.discardable = discardable
        self.opsets = model.opsets_of(function)
        self.states_opsets = model.declared_opsets(function) is not None
        self.sound: set[object] = set()

    def verify(self) -> None:
        function = self.function
        if not function.body.blocks:
            return
        terminator = self._terminator(function, function.body.blocks, ops.Return)
        block = function.body.block
        declared, returned = function.function_type.outputs.data, terminator.operand_types
        if len(declared) != len(returned) or not all(map(_agree, declared, returned)):
            raise error_at(terminator, f"returns ({_listed(returned)}), not ({_listed(declared)})")
        if block.arg_types != function.function_type.inputs.data:
            raise error_at(function, "has arguments that differ from its type")
        for ports, attributes in ((block.args, function.arg_attrs), (declared, function.res_attrs)):
            if attributes is not None and len(attributes) != len(ports):
                raise error_at(function, f"has attributes for {len(attributes)} values where it has {len(ports)}")
        self._verify_defaults(function, block)
        for op in walk(block):
            self._verify_op(op)

    def _verify_defaults(self, op: Operation, block: Block) -> None:
        if not all(label.default is None or _is_tensor_value(label.default) for label in input_labels(block)):
            raise error_at(op, "has an input whose default is not a tensor")

    def _terminator(self, op: Operation, blocks: Sequence[Block], terminator: type[Operation]) -> Operation:
        if len(blocks) != 1 or not isinstance(last := blocks[0].last_op, terminator):
            raise error_at(op, f"needs each of its regions to be one block that ends in {terminator.name}")
        return last

    def _verify_op(self, op: Operation) -> None:
        if isinstance(op, Node):
            self._verify_node(op)
        elif isinstance(op, ops.Terminator):
            if op.next_op is not None or op.results or op.regions or any(map(is_absent, op.operands)):
                raise error_at(op, "must end its block and list values that exist")
        elif isinstance(op, ops.NoValue):
            if op.operands or op.regions or len(op.results) != 1 or not is_absent(op.results[0]):
                raise error_at(op, "takes nothing and has one result of type none")
        elif isinstance(op, ops.Custom):
            if fault := _custom_fault(op):
                raise error_at(op, fault)
        elif not isinstance(op, UnregisteredOp):
            raise error_at(op, "cannot be used inside a function")
        if op.regions and isinstance(op, DialectOp):
            for region in op.regions:
                self._terminator(op, region.blocks, ops.Yield)
                if not all(map(is_onnx_type, region.block.arg_types)):
                    raise error_at(op, "has a region argument that is not of an ONNX type")
                self._verify_defaults(op, region.block)
            if isinstance(op, Node) and (fault := _region_fault(op)):
                raise error_at(op, fault)

    def _verify_node(self, op: Node) -> None:
        opset = self.opsets.get(op.domain)
        if opset not in op.versions:
            if self.states_opsets and not isinstance(op, ops.Constant):
                other = ops.class_for(op.domain, op.op_type, opset)
                raise error_at(op, f"is not in opset {opset}" + (f", which has {other.name}" if other else ""))
            opset = None
        # Layers repeat, and share their type and attribute objects.
        types = [id(value.type) for value in (*operands_of(op), *op.results)]
        properties = *op.properties, *map(id, op.properties.values())
        key = type(op), len(op.results), len(op.regions), *types, *properties, *op.attributes
        if key in self.sound:
            return
        self.sound.add(key)
        if isinstance(op, ops.Constant):
            fault = _constant_fault(op, self.discardable)
        else:
            fault = node_fault(op, op.schema(opset), self.discardable)
        if fault := fault or _misplaced_attribute(op, self.discardable):
            raise error_at(op, fault)


def _is_tensor_value(attribute: Attribute) -> bool:
    return not isinstance(attribute, AttributeRef) and kind_of(attribute) in (Kind.TENSOR, Kind.SPARSE_TENSOR)


def _misplaced_attribute(op: Node, discardable: Collection[str]) -> str | None:
    """Export drops decorative attributes, so one that looks meant for the schema must not pass for one."""
    for name in op.attributes:
        if "." not in name and name != NODE_NAME and name not in discardable:
            if other := next((cls for cls in ops.FAMILIES[op.op_type] if name in cls.schema().attributes), None):
                return f"has no attribute '{name}', which belongs to {other.name}"
            if near := difflib.get_close_matches(name, op.schema().attributes, 1, cutoff=0.8):
                return f"has no attribute '{name}'; did you mean '{near[0]}'?"
    return None


def _custom_fault(op: ops.Custom) -> str | None:
    texts = [value for name, value in op.properties.items() if name != "region_names"]
    if not op.op_type or any(type(text) is not StringAttr for text in texts):
        return "needs a function_name; it, domain_name and overload are strings"
    names = op.properties.get("region_names", ArrayAttr(()))
    if type(names) is not ArrayAttr or [type(name) for name in names] != [StringAttr] * len(op.regions):
        return "needs one of region_names for each region"
    single = [name for name in op.region_names if not name.endswith("[]")]
    lists = {name.removesuffix("[]") for name in op.region_names if name.endswith("[]")}
    if len({*single, *lists, *op.attributes}) != len(single) + len(lists) + len(op.attributes):
        return "has two regions or attributes of one name"
    return None if all(map(is_onnx_type, op.result_types)) else "has a result that is not of an ONNX type"


def _constant_fault(op: ops.Constant, discardable: Collection[str]) -> str | None:
    if operands_of(op) or op.regions or len(op.results) != 1 or is_absent(op.result):
        return "takes nothing and has one result"
    if len(op.properties) == 1 and type(only := op.properties.get("value")) is Tensor and only.type is op.result.type:
        return None
    if fault := next(_attribute_faults(op, op.schema(), discardable), None):
        return fault
    if sum(name in op.schema().attributes for name in op.properties) != 1:
        return "needs exactly one value"
    value, declared = op.properties.get("value"), op.result.type
    held = value.type if isinstance(value, ElidedTensor) else op.tensor.type if op.tensor else declared
    if not is_onnx_type(declared) or (held is not declared and not (_agree(held, declared) and _fits(held, declared))):
        return f"holds a {held} but has type {declared}"
    return None


def _attribute_faults(op: Node, schema: Schema, discardable: Collection[str]) -> Iterator[str]:
    for name, attribute in op.properties.items():
        kind = schema.attributes.get(name)
        if kind is None:
            # ONNX reserves names that start with two underscores for tools' own notes.
            if name not in discardable and not name.startswith("__"):
                advice = suggestion(name, schema.attributes) or f"; --discardable-attrs={name} removes it"
                yield f"has no attribute '{name}' in version {schema.version}{advice}"
        elif not has_kind(_without_repeats(attribute), kind):
            yield f"needs attribute '{name}' to be {kind.name.lower()}, not {kind_of(attribute).name.lower()}"
    yield from (f"needs attribute '{name}'" for name in schema.required if name not in op.properties)
    if len(op.regions) != len(op.region_names):
        yield f"needs {len(op.region_names)} regions, not {len(op.regions)}"


def _without_repeats(attribute: Attribute) -> Attribute:
    """A tree ensemble's lists have millions of items. One float or string stands for all, and integers repeat."""
    if type(attribute) is not ArrayAttr:
        return attribute
    items = attribute.data
    if {*map(type, items)} in ({FloatAttr}, {StringAttr}):
        return array_attr([items[0]])
    return array_attr([*dict(zip(map(id, items), items)).values()])


def _region_fault(op: Node) -> str | None:
    operands, results = len(op.operands), len(op.results)
    match op:
        case ops.If():
            wanted = 0, results
        case ops.Loop():
            wanted = operands, results + 1
        case ops.ScanV8():
            wanted = operands - 1, results
        case _:
            wanted = operands, results
    for name, region in zip(op.region_names, op.regions):
        found = len(region.block.args), len(terminator_of(region.block).operands)
        if found != wanted:
            return "needs its {} to take {} values and yield {}, not {} and {}".format(name, *wanted, *found)
    try:
        carried = operands - op.num_scan_inputs if isinstance(op, ops.Scan) else 0
    except MatchFailure:
        return None
    if not 0 <= (operands - 2 if isinstance(op, ops.Loop) else carried) <= results:
        return "needs a result for each value that it carries"
    return None


def _agree(first: Attribute, second: Attribute) -> bool:
    """Whether two types may describe one value. Declared shapes are often stale, so they are not compared."""
    if UNKNOWN in (first, second):
        return is_onnx_type(first) and is_onnx_type(second)
    if not is_tensor(first) or not is_tensor(second):
        return type(first) is type(second)
    dtypes = dtype_of(first), dtype_of(second)
    return is_onnx_type(first) == is_onnx_type(second) and (dtypes[0] is dtypes[1] or not all(dtypes))


def _fits(exact: Attribute, declared: Attribute) -> bool:
    sizes, stated = shape_of(exact) or (), shape_of(declared)
    return stated is None or (len(sizes) == len(stated) and all(b in (a, None) for a, b in zip(sizes, stated)))


def _listed(types: Sequence[Attribute]) -> str:
    return ", ".join(map(str, types))


def _verify_calls(module: ModuleOp) -> None:
    functions = model.local_functions(module)
    if not functions:
        return
    if len(functions) != sum(map(model.is_local, model.functions_of(module))):
        twice = next(
            each for each in model.functions_of(module) if model.is_local(each) and each not in functions.values()
        )
        raise error_at(twice, f"defines function '{model.function_key(twice)[1]}' a second time")
    depths: dict[FuncOp, int] = {}

    def depth_of(function: FuncOp, callers: list[FuncOp]) -> int:
        if function not in depths:
            depth = 0
            for op in walk(function.body.block):
                if isinstance(op, ops.Custom) and (callee := functions.get(op.callee)):
                    if callee in callers:
                        raise error_at(op, f"makes function '{op.op_type}' call itself, which ONNX forbids")
                    if len(op.operands) > len(callee.args) or len(op.results) > len(callee.function_type.outputs):
                        raise error_at(op, f"has more operands or results than function '{op.op_type}'")
                    if len(callers) <= MAX_CALL_DEPTH:
                        depth = max(depth, 1 + depth_of(callee, [*callers, callee]))
                    if max(depth, len(callers)) > MAX_CALL_DEPTH:
                        raise error_at(op, f"nests calls deeper than the limit of {MAX_CALL_DEPTH}")
            depths[function] = depth
        return depths[function]

    for function in model.functions_of(module):
        depth_of(function, [function])
