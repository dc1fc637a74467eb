"""Creating ops in the spelling that a model's opset asks for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from xdsl.ir import Attribute, Operation, Region, SSAValue

from onnx_dialect import ops
from onnx_dialect.attributes import Kind, string_attr, to_attribute, to_python
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.errors import Error
from onnx_dialect.fast_ir import Value, new_op
from onnx_dialect.model import Opsets, canonical_domain
from onnx_dialect.operation import Attr, Node, constant_of, is_absent
from onnx_dialect.schemas import Parameter
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import UNKNOWN, dtype_of

Input: TypeAlias = Value | Tensor | Array | Sequence[int] | float
"""An operand. Python numbers become a constant of the element type that the op needs there."""


class Unavailable(Error):
    """The op that was asked for cannot be had in this model."""


class BaseBuilder:
    """Makes detached ops, and lists them in `built` in an order in which they can be inserted."""

    def __init__(self, opsets: Opsets) -> None:
        self.opsets = opsets
        self.built: list[Operation] = []

    @property
    def opset(self) -> int:
        """The version of the default domain."""
        return self.opsets.get("", 0)

    def has(self, cls: type[Node]) -> bool:
        """Whether the model's opset has the op, in this or an equivalent spelling."""
        spelled = ops.class_for(cls.domain, cls.op_type, self.opsets.get(cls.domain))
        return spelled is not None and issubclass(spelled, cls)

    def dtype(self, value: Value) -> DType:
        return dtype_of(value.type)

    def constant(self, value: Tensor | Array | Sequence[float] | float, dtype: DType | None = None) -> Value:
        """A constant. Without `dtype`, an array keeps its type and Python numbers become int64 or float."""
        if not isinstance(value, Tensor):
            with np.errstate(over="ignore"):  # A number beyond the range of a float type is infinite in it.
                array = np.asarray(value, dtype.numpy if dtype else None)
            if not dtype and not isinstance(value, np.ndarray | np.generic) and array.dtype == np.float64:
                array = array.astype(np.float32 if array.size else np.int64)
            value = self.store(array)
        return self.add(ops.Constant.of(value))[0]

    def store(self, array: Array) -> Tensor:
        return Tensor.from_array(array)

    def add(self, op: Operation) -> Sequence[Value]:
        """Take a detached op that was made by other means."""
        self.built.append(op)
        return op.results

    def build(
        self,
        cls: type[Node],
        inputs: Sequence[Input | Sequence[float] | None],
        attributes: Mapping[str, Any],
        results: int = 1,
        regions: Sequence[Region] = (),
    ) -> Sequence[Value]:
        """The results of a new op with `cls`'s meaning. An input or attribute that is `None` is omitted."""
        opset = self.opsets.get(cls.domain)
        spelled = ops.class_for(cls.domain, cls.op_type, opset)
        if spelled is None or not issubclass(spelled, cls):
            raise Unavailable(f"opset {opset} has no {cls.__name__}")
        schema = spelled.schema(opset)
        given = {name: value for name, value in attributes.items() if value is not None}
        operands = [None if isinstance(each, SSAValue) and is_absent(each) else each for each in inputs]
        while len(operands) > schema.operand_counts[0] and operands[-1] is None:
            operands.pop()
        while len(operands) not in schema.operand_counts and len(operands) > len(schema.operands):
            given |= _as_attribute(spelled, len(operands) - 1, operands.pop())
        if len(operands) not in schema.operand_counts:
            raise Unavailable(f"{cls.op_type} cannot have {len(operands)} operands in opset {opset}")
        if spelled is ops.Split:
            # From opset 18 on, exactly one of the sizes and their count is given.
            given.pop("num_outputs", None)
            if len(operands) == 1 and "num_outputs" in schema.attributes:
                given["num_outputs"] = results

        properties: dict[str, Attribute] = {}
        for name, value in given.items():
            if name in schema.attributes:
                properties[name] = spelled.spell(name, to_attribute(value, schema.attributes[name]))
            elif not is_default(spelled, name, to_attribute(value)):
                raise Unavailable(f"{cls.op_type} has no attribute '{name}' in opset {opset}")
        known = {
            schema.operand(index).variable: each for index, each in enumerate(operands) if isinstance(each, SSAValue)
        }
        values = [self._operand(each, schema.operand(index), known) for index, each in enumerate(operands)]
        return self.add(new_op(spelled, values, [UNKNOWN] * results, properties, {}, regions))

    def Custom(
        self, domain: str, op_type: str, *inputs: Input | None, results: Sequence[Attribute], **attributes: Any
    ) -> Sequence[Value]:
        """An op of another domain. No schema describes it, so `results` gives its result types."""
        if canonical_domain(domain) in ops.OPSETS:
            raise Unavailable(f"{op_type} is not a custom op: '{domain}' is a standard domain")
        identity = {"function_name": string_attr(op_type), "domain_name": string_attr(domain)}
        values = [self._operand(each, None, {}) for each in inputs]
        converted = {name: to_attribute(value) for name, value in attributes.items()}
        return self.add(new_op(ops.Custom, values, results, identity, converted))

    def _operand(self, given: Any, parameter: Parameter | None, known: Mapping[str | None, Value]) -> Value:
        if given is None:
            return self.add(ops.NoValue.new())[0]
        if isinstance(given, SSAValue):
            return given
        if isinstance(given, Tensor | np.ndarray) or parameter is None:
            return self.constant(given)
        if parameter.variable is None or parameter.variable not in known:
            return self.constant(given, parameter.fixed_dtype)
        if not (dtype := self.dtype(known[parameter.variable])):
            raise Unavailable(f"the element type for operand '{parameter.name}' is not known")
        return self.constant(given, dtype)


def is_default(cls: type[Node], name: str, attribute: Attribute) -> bool:
    """Whether stating this attribute says the same as leaving it out, bit for bit."""
    accessor = getattr(cls, name, None)
    return isinstance(accessor, Attr) and accessor.name == name and repr(accessor.default) == repr(to_python(attribute))


def _as_attribute(cls: type[Node], index: int, operand: Any) -> dict[str, Attribute]:
    """An operand of the newest spelling, as the attribute that it is in `cls`."""
    name: str = cls.__match_args__[index]
    if operand is None:
        return {}
    if isinstance(operand, SSAValue):
        operand = constant_of(operand)
    if operand is None:
        raise Unavailable(f"{cls.op_type} needs a constant '{name}' before opset {cls.versions.stop}")
    items = np.asarray(operand.array() if isinstance(operand, Tensor) else operand).reshape(-1).tolist()
    accessor = getattr(cls, name)
    if not isinstance(accessor, Attr):
        if name == "steps" and set(items) <= {1}:
            return {}
        raise Unavailable(f"{cls.op_type} has no '{name}' before opset {cls.versions.stop}")
    kind = cls.schema().attributes[accessor.name]
    if kind in (Kind.INTS, Kind.FLOATS):
        return {accessor.name: to_attribute(items, kind)}
    if len(items) != 1:
        raise Unavailable(f"the '{name}' of {cls.op_type} must be one number")
    attribute = to_attribute(items[0], kind)
    if to_python(attribute) != items[0]:
        raise Unavailable(f"the '{name}' of {cls.__name__} cannot hold {items[0]}")
    return {accessor.name: attribute}
