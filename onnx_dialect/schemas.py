"""What ONNX's op schemas say, in a form that is quick to consult."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property
from typing import cast

from onnx import defs

from onnx_dialect.attributes import Kind
from onnx_dialect.dtypes import DType

_Option = defs.OpSchema.FormalParameterOption
_DTYPES = {f"tensor({dtype})": dtype for dtype in DType}


@dataclass(frozen=True)
class Parameter:
    """An operand or result. Those with one `variable` have one type, unless it is `None`."""

    name: str
    variable: str | None
    types: frozenset[str]
    is_optional: bool
    is_variadic: bool

    @cached_property
    def fixed_dtype(self) -> DType | None:
        return _DTYPES.get(next(iter(self.types))) if len(self.types) == 1 else None


class Schema:
    """One version of one op."""

    def __init__(self, native: defs.OpSchema) -> None:
        self.native = native
        self.version = native.since_version
        allowed = {each.type_param_str: each.allowed_type_strs for each in native.type_constraints}

        def parameter(formal: defs.OpSchema.FormalParameter) -> Parameter:
            return Parameter(
                formal.name,
                formal.type_str if formal.is_homogeneous else None,
                frozenset(allowed.get(formal.type_str, [formal.type_str])),
                formal.option == _Option.Optional,
                formal.option == _Option.Variadic,
            )

        self.operands = tuple(map(parameter, native.inputs))
        self.results = tuple(map(parameter, native.outputs))
        self.operand_counts = range(native.min_input, native.max_input + 1)
        self.result_counts = range(native.min_output, native.max_output + 1)
        attributes = native.attributes
        kinds = {name: Kind(cast(int, attribute.type).__index__()) for name, attribute in attributes.items()}
        self.attributes: dict[str, Kind] = {name: kind for name, kind in kinds.items() if kind is not Kind.GRAPH}
        self.required = tuple(name for name in self.attributes if attributes[name].required)

        variables = [operand.variable for operand in self.operands]
        self.type_sources = tuple(
            variables.index(result.variable) if result.variable and result.variable in variables else None
            for result in self.results
        )
        """For each result, the operand that has its element type."""

    def operand(self, index: int) -> Parameter:
        return self.operands[min(index, len(self.operands) - 1)]

    def result(self, index: int) -> Parameter:
        return self.results[min(index, len(self.results) - 1)]

    def type_source(self, result_index: int) -> int | None:
        return self.type_sources[min(result_index, len(self.results) - 1)]


@cache
def schema_of(domain: str, op_type: str, version: int) -> Schema:
    return Schema(defs.get_schema(op_type, version, domain))


@cache
def all_versions(domain: str, op_type: str) -> list[Schema]:
    history = defs.get_all_schemas_with_history()
    return [Schema(each) for each in history if (each.domain, each.name) == (domain, op_type)]
