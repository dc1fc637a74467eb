"""What is known about one value, and how an op's inference is written."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from onnx_dialect.dtypes import DType
from onnx_dialect.operation import Node
from onnx_opt_passes.op_groups import spellings
from onnx_opt_passes.shapes.expressions import Dim
from onnx_opt_passes.shapes.sizes import Impossible

if TYPE_CHECKING:
    from onnx_opt_passes.shapes.analysis import Analysis

Shape: TypeAlias = "tuple[Dim, ...]"

MAX_CONTENT = 64
"""The most elements that a tensor may have for each of them to be tracked."""
TRACKED_DTYPES = (DType.INT64, DType.INT32, DType.BOOL)

VARIES = -1
"""In the shape of a sequence's elements, a size that they need not share."""


class Fact(NamedTuple):
    """True of a value in every run of the original model that reaches it and succeeds."""

    dtype: DType = DType.UNDEFINED
    shape: Shape | None = None
    content: Shape | None = None
    """The elements of a small integer or boolean tensor, flattened."""
    element: Fact | None = None
    """Of a sequence or optional, what holds for each tensor in it. The fields above are then unknown."""

    @property
    def static_shape(self) -> tuple[int, ...] | None:
        return None if self.shape is None else as_ints(self.shape)


NOTHING = Fact()
NO_ELEMENTS = Fact(content=())
"""The `element` of a sequence that is empty, for which everything holds."""


class Result(NamedTuple):
    """What an inference function found. A size that is `None` gets a fresh symbol; the element type, the schema's."""

    shape: Sequence[Dim | None] | None = None
    content: Sequence[Dim | None] | None = None
    dtype: DType | None = None


Inferred: TypeAlias = "Result | Fact | list[Result | Fact]"
Inference: TypeAlias = "Callable[[Any, Analysis], Inferred]"
InferenceT = TypeVar("InferenceT", bound=Inference)

INFERENCES: dict[type, Inference] = {}


def infers(*classes: type[Node]) -> Callable[[InferenceT], InferenceT]:
    """Register the inference for these ops and their older spellings.

    For the ops listed in `premises.py` it may read only attributes, facts of operands and integer constants.
    """

    def register(function: InferenceT) -> InferenceT:
        INFERENCES.update(dict.fromkeys(spellings(classes), function))
        return function

    return register


def as_ints(dims: Sequence[Dim | None]) -> tuple[int, ...] | None:
    """The same, if all are numbers."""
    for dim in dims:
        if type(dim) is not int:
            return None
    return tuple(dims)  # type: ignore[arg-type]


def normal_axis(axis: int, rank: int) -> int:
    """`axis` counted from the front."""
    if not -rank <= axis < rank:
        raise Impossible
    return axis % rank


def normal_axes(axes: Sequence[int], rank: int) -> list[int]:
    return [normal_axis(axis, rank) for axis in axes]
