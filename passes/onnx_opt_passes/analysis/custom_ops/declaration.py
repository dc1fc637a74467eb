"""The declaration of one custom op: whether it is pure, and the element types and shapes of its results."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import UsageError
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Unknown
from onnx_dialect.model import canonical_domain
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import Shape
from onnx_opt_passes.analysis.sizes.expressions import Dim

ResultType: TypeAlias = "tuple[DType | None, Sequence[Dim | None] | None]"
"""An element type and a shape. `None` stands for a type, a shape or a size that is not known."""


class Facts:
    """What a declaration may ask about operands. A question that has no certain answer raises `Unknown`."""

    def __init__(self, known: FactTable) -> None:
        self._known = known
        self.sizes = known.sizes

    def dtype(self, value: Value) -> DType:
        """`DType.UNDEFINED` if it is not known."""
        return self._known.fact(value).dtype

    def shape(self, value: Value) -> Shape:
        return self._known.shape(value)

    def rank(self, value: Value) -> int:
        return len(self.shape(value))

    def content(self, value: Value) -> Shape:
        """The elements of a small integer or boolean tensor, flattened."""
        if (content := self._known.fact(value).content) is None:
            raise Unknown("the elements of an operand are not known")
        return content

    def like(self, value: Value) -> ResultType:
        """The element type and the shape of `value`, as far as they are known."""
        fact = self._known.fact(value)
        return fact.dtype, fact.shape


ResultTypes: TypeAlias = "Callable[[ops.Custom, Facts], ResultType | list[ResultType] | None]"
Condition: TypeAlias = bool | Callable[[ops.Custom], object]
"""A property that all nodes of an op have or lack, or a function that tells for one node."""


@dataclass(frozen=True, eq=False)
class OpDeclaration:
    domain: str
    op_type: str
    result_types: ResultTypes
    pure: Condition = False
    """Its results depend only on its operands and attributes, and it does nothing else."""
    quantizes: Condition = False
    """It turns a change in the last bit of an operand into a whole step."""
    versions: Collection[int] | None = None
    """The versions of the domain in which the declaration holds; `None` for all."""
    mergeable: bool = True
    """False for a pure op that a runtime fuses with its neighbor, so that each neighbor needs its own copy."""

    @property
    def name(self) -> str:
        return f"{self.domain}.{self.op_type}".lstrip(".")


def declare_op(
    domain: str,
    op_type: str,
    *,
    pure: Condition = False,
    quantizes: Condition = False,
    versions: Collection[int] | None = None,
) -> Callable[[ResultTypes], OpDeclaration]:
    """Declare a custom op. The decorated function returns `(dtype, shape)`, or a list of these for several results.

    The declaration counts only in the runs that it is given to, as a rule does.
    """
    if not isinstance(domain, str) or not isinstance(op_type, str) or not op_type:
        raise UsageError('declare_op takes a domain and an op type, as in @declare_op("vendor", "Scale")')
    if not canonical_domain(domain) and op_type in ops.FAMILIES:
        raise UsageError(f"{op_type} is a standard op, which cannot be declared")
    for name, condition in ("pure", pure), ("quantizes", quantizes):
        if not isinstance(condition, bool) and not callable(condition):
            raise UsageError(f"{name} must be True, False or a function of the op, not {condition!r}")
    if versions is not None and not (isinstance(versions, Collection) and all(type(n) is int for n in versions)):
        raise UsageError(f"versions must be a list of numbers, not {versions!r}")
    return lambda function: OpDeclaration(canonical_domain(domain), op_type, function, pure, quantizes, versions)
