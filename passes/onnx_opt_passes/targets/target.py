"""The questions that the optimizer may ask about the runtime that will run the model."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_opt_passes.targets.cost import Cost
from onnx_opt_passes.targets.harms import AvoidedRule, Defect, Fusion, MissingOps, ValueFacts

ANY_OPSET = ops.OPSETS[""]
"""The opsets of a target that does not state its own."""


class Speed(NamedTuple):
    """Rough times in nanoseconds, for one CPU core. Only their ratios matter."""

    per_node: float = 1000
    per_multiply_add: float = 0.04
    per_byte: float = 0.08
    per_costly_element: float = 0.5


class Behavior(Enum):
    """Something that a runtime does, and that decides whether a correct rewrite is safe or worthwhile there."""

    # Patterns that it replaces with a faster kernel, and that a rewrite must not hide from it.
    FUSES_GELU = auto()
    """It recognizes a written-out Gelu by its constants."""
    FUSES_NORMALIZATION = auto()
    """It recognizes a written-out normalization over one axis, together with its scale and bias."""
    FUSES_ATTENTION = auto()
    """It recognizes attention by the division of the queries."""
    FUSES_QUANTIZED_OPS = auto()
    """It runs an op between DequantizeLinear and QuantizeLinear as one integer kernel."""
    FUSES_TRANSPOSE_INTO_PRODUCT = auto()
    """It multiplies by a transposed matrix without copying it."""

    # What is slow.
    PREPACKS_RIGHT_OPERAND = auto()
    """It prepares a product's weight in advance, but only if that is the right operand."""
    REDUCES_SCATTERED_AXES_SLOWLY = auto()
    COMPARES_FLOAT16_AS_FLOAT = auto()
    RESIZES_ONLY_IMAGES_WELL = auto()
    """It has every mode of Resize, and runs it fast, only if the first two of four axes keep their sizes."""
    IS_SLOWER_WITH_SIZE_NAMES = auto()
    """Named sizes lead it to a fusion that is slower than the ops that it replaces."""

    # Where it departs from the specification.
    REFUSES_CONSTANT_ZERO_DIVISOR = auto()
    """It does not load an integer division by a constant with a zero, even in a branch that never runs."""
    REFUSES_WINDOWS_WITHOUT_DATA = auto()
    """A pool fails on an empty image, and if a window may hold nothing but padding."""
    WHERE_KEEPS_ZERO_SIGN_IN_ONE_ARM = auto()
    RNN_SKIPS_ABSENT_STATE = auto()
    """Without an initial state, it skips the product in which that zero would meet an infinite weight."""
    NEEDS_NORMALIZATION_BIAS = auto()
    """It does not load a LayerNormalization without a bias."""


@dataclass(frozen=True, eq=False)
class Target:
    name: str
    has_kernel: Callable[[type[ops.Node], int, tuple[DType, ...]], bool]
    """Whether it implements an op in an opset, for these element types of the operands."""
    release: str = ""
    """The runtime and the version that this data was found with."""
    defects: Sequence[Defect] = ()
    unwanted_forms: Sequence[Defect] = ()
    """Those of the defects that are also decomposed, as far as possible, where the model has them already."""
    fusions: Sequence[Fusion] = ()
    whole_fusions: Sequence[Fusion] = ()
    """Patterns that are only fused if they compute all positions, so that no Slice may move into them."""
    avoided_rules: Sequence[AvoidedRule] = ()
    missing_ops: Sequence[MissingOps] = ()
    """For a target that stands for several runtimes, what each of them lacks. The model may still have those ops."""
    behaviors: frozenset[Behavior] = frozenset()
    own_domains: frozenset[str] = frozenset()
    """The domains in which it has kernels of its own, which it prefers to a local function of the same name."""
    opsets: range = ANY_OPSET
    """The versions of the default domain that it loads."""
    has_op: Callable[[type[ops.Node], int], bool] | None = None
    """Whether it has an op in an opset at all. With `None`, no op of the model is held against it."""
    decomposed: frozenset[str] = frozenset()
    """The types of the ops that the result must not contain, whether the runtime has them or not."""
    speed: Speed = Speed()  # noqa: RUF009 (it is immutable)
    lifting_gain: Callable[[int, int, int, int], float] | None = None
    """The share of a 1-D float Conv's time that it saves as a 2-D one, by the shape of its weight and its groups."""

    @property
    def may_object(self) -> bool:
        return bool(self.has_op or self.decomposed)

    def objection_to(self, cls: type[ops.Node], opset: int) -> str | None:
        """Why the result must not contain this op, if it must not."""
        if cls.op_type in self.decomposed:
            return "it is to be decomposed"
        if self.has_op and cls is not ops.Constant and opset in cls.versions and not self.has_op(cls, opset):
            return f"target '{self.name}' does not have it in opset {opset}"
        return None

    def has(self, behavior: Behavior) -> bool:
        return behavior in self.behaviors

    def defects_of(self, op: ops.Node, facts: ValueFacts) -> list[Defect]:
        return [defect for defect in self._defects_by_class.get(type(op), ()) if defect.applies(op, facts)]

    def time(self, cost: Cost) -> float:
        """An estimate of how long ops of this cost take to run."""
        amounts = cost.nodes, cost.multiply_adds, cost.bytes_moved, cost.costly_elements
        return sum(amount * time for amount, time in zip(amounts, self.speed))

    @cached_property
    def avoided_rules_by_name(self) -> dict[str, AvoidedRule]:
        return {rule.name: rule for rule in self.avoided_rules}

    @cached_property
    def fusions_by_root(self) -> dict[str, list[Fusion]]:
        found: dict[str, list[Fusion]] = {}
        for fusion in self.fusions:
            for op_type in fusion.roots:
                found.setdefault(op_type, []).append(fusion)
        return found

    @cached_property
    def _defects_by_class(self) -> dict[type, list[Defect]]:
        found: dict[type, list[Defect]] = {}
        for defect in self.defects:
            for cls in ops.FAMILIES[defect.op.op_type]:
                if issubclass(cls, defect.op):
                    found.setdefault(cls, []).append(defect)
        return found
