"""What ONNX's op schemas say, in a form that is quick to consult.

They come from a generated table, so that a model means the same whichever version of onnx is installed.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from onnx import defs

from onnx_dialect.attributes import Kind
from onnx_dialect.dtypes import DType
from onnx_dialect.generated.schemas import IR_VERSIONS, SCHEMAS, TYPE_SETS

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

    def __init__(self, domain: str, op_type: str, version: int) -> None:
        self.domain, self.op_type, self.version = domain, op_type, version
        operands, results, counts, attributes, required, notes = SCHEMAS[op_type][version]
        self.operands = tuple(_parameter(*each) for each in operands)
        self.results = tuple(_parameter(*each) for each in results)
        self.operand_counts = range(counts[0], counts[1] + 1)
        self.result_counts = range(counts[2], counts[3] + 1)
        self.attributes: dict[str, Kind] = {name: Kind[kind] for name, kind in attributes}
        """Those that are not graphs."""
        self.required = required
        self.has_body = "function" in notes
        self.is_deprecated = "deprecated" in notes

        variables = [operand.variable for operand in self.operands]
        self.type_sources = tuple(
            variables.index(result.variable) if result.variable and result.variable in variables else None
            for result in self.results
        )
        """For each result, the operand that has its element type."""

    @cached_property
    def native(self) -> defs.OpSchema | None:
        """The same in the installed onnx, which has its inference and its function body, unless that is too old."""
        if not defs.has(self.op_type, self.version, self.domain):
            return None
        found = defs.get_schema(self.op_type, self.version, self.domain)
        return found if found.since_version == self.version else None

    def operand(self, index: int) -> Parameter:
        return self.operands[min(index, len(self.operands) - 1)]

    def result(self, index: int) -> Parameter:
        return self.results[min(index, len(self.results) - 1)]

    def type_source(self, result_index: int) -> int | None:
        return self.type_sources[min(result_index, len(self.results) - 1)]


@cache
def _parameter(name: str, variable: str | None, type_set: int, option: str) -> Parameter:
    return Parameter(name, variable, frozenset(TYPE_SETS[type_set].split()), option == "?", option == "*")


@cache
def schema_of(domain: str, op_type: str, opset: int) -> Schema:
    version = max(each for each in SCHEMAS[op_type] if each <= opset)
    return Schema(domain, op_type, version) if version == opset else schema_of(domain, op_type, version)


@cache
def all_versions(domain: str, op_type: str) -> list[Schema]:
    return [schema_of(domain, op_type, version) for version in SCHEMAS[op_type]]


def ir_version_for(opsets: Mapping[str, int]) -> int:
    """The oldest IR version that came with these opsets."""
    return max((IR_VERSIONS.get(entry, 3) for entry in opsets.items()), default=3)
